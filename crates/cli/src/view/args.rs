//! The options that the views of both puzzles share.

use std::num::NonZeroU32;
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, bail, ensure};
use hanoi::BigUint;
use picture::Format;

/// The most moves a second that can be asked for.
pub const MAX_SPEED: u32 = 1 << 16;

/// How fast moves are shown.
#[derive(clap::Args)]
pub struct Speed {
    /// Moves a second
    #[arg(long, value_name = "S", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_SPEED)))]
    speed: Option<u32>,
}

impl Speed {
    /// The speed asked for, or else `default`.
    pub fn or(&self, default: u32) -> u32 {
        self.speed.unwrap_or(default)
    }

    /// The speed asked for, if any.
    pub fn asked(&self) -> Option<NonZeroU32> {
        self.speed.and_then(NonZeroU32::new)
    }
}

/// What `render` draws, and where.
#[derive(clap::Args)]
pub struct Drawing {
    /// The file to write: .png or .svg for a position, .gif or .html for a solution
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// For .png and .svg: draw the position after this many moves, or at the `end` [default: 0]
    #[arg(long, value_name = "STEP")]
    pub at: Option<At>,
    /// For .png, .svg and .gif: the most pixels across
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u32).range(64..=16_384))]
    pub width: Option<u32>,
    #[command(flatten)]
    pub speed: Speed,
}

impl Drawing {
    /// The kind of picture, if it suits the other options.
    pub fn format(&self) -> anyhow::Result<Format> {
        let extension = self.output.extension().unwrap_or_default().to_string_lossy();
        let format = Format::from_extension(&extension).with_context(|| {
            format!(
                "cannot tell what to draw in {}: end its name with .gif, .png, .svg or .html",
                self.output.display()
            )
        })?;
        ensure!(
            self.at.is_none() || format.max_moves().is_none(),
            "--at picks the position for a .png or .svg; a .gif or .html shows every move"
        );
        Ok(format)
    }

    /// Whether `--at` needs no move to be made.
    pub fn is_at_start(&self) -> bool {
        self.at.as_ref().is_none_or(|at| *at == At::Step(BigUint::ZERO))
    }

    /// How many of `moves` moves come before the position to draw.
    pub fn step_within(&self, moves: BigUint) -> anyhow::Result<BigUint> {
        match &self.at {
            None => Ok(BigUint::ZERO),
            Some(At::End) => Ok(moves),
            Some(At::Step(step)) if *step <= moves => Ok(step.clone()),
            Some(At::Step(step)) => bail!("--at {step} is past the end: the last step is {moves}"),
        }
    }

    /// Refuses an animation of more moves than its format can bear.
    pub fn check_length(&self, moves: BigUint) -> anyhow::Result<()> {
        match self.format()?.max_moves() {
            Some(most) if moves > most.into() => bail!(
                "{moves} moves would make an enormous file: the most for this format is {most}. \
                 A .png or .svg can show any one position, with --at"
            ),
            _ => Ok(()),
        }
    }
}

/// The value of `--at`.
#[derive(Clone, PartialEq, Eq)]
pub enum At {
    /// After this many moves.
    Step(BigUint),
    /// After the last move.
    End,
}

impl FromStr for At {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<At, Self::Err> {
        match text {
            "end" => Ok(At::End),
            _ => text.parse().map(At::Step).map_err(|_| "expected a number of moves, or `end`"),
        }
    }
}
