//! The arguments that every Hanoi command but `grade` takes.

use std::fmt::Display;
use std::str::FromStr;

use anyhow::anyhow;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use hanoi::{BigUint, Error, Method, Puzzle, Rules, Variant};

/// The methods that can be traced.
pub const METHODS: &[Method] = &[Method::Recursive, Method::Stack, Method::Pattern];

/// Which puzzle is meant.
#[derive(clap::Args)]
pub struct PuzzleArgs {
    /// The number of discs: up to 10000, or 64 to replay, play or render
    #[arg(value_name = "N", value_parser = disc_count, allow_negative_numbers = true)]
    discs: usize,
    /// The number of pegs, 3 to 16
    #[arg(long, value_name = "P", default_value_t = 3, help_heading = "Puzzle")]
    pegs: usize,
    /// Which moves are allowed: any, only on round the pegs, or only between neighbours
    #[arg(long, default_value_t, value_parser = one_of(Variant::ALL, Variant::name), help_heading = "Puzzle")]
    variant: Variant,
    /// The start: one peg for a full tower, or each disc's peg, smallest first, as in AAB, or the stacks, as in '[[2,1],[3],[]]'. A peg is a letter, a name such as source, or a number, from 1 unless --from or --to has a 0 [default: A]
    #[arg(long, value_name = "STATE|PEG", help_heading = "Puzzle")]
    from: Option<String>,
    /// The goal, written as the start is [default: the last peg]
    #[arg(long, value_name = "STATE|PEG", help_heading = "Puzzle")]
    to: Option<String>,
}

impl PuzzleArgs {
    /// The puzzle, or what is wrong with the arguments.
    pub fn resolve(&self) -> anyhow::Result<Puzzle> {
        let rules = Rules::new(self.pegs, self.variant)?;
        Puzzle::between(rules, self.discs, self.from.as_deref(), self.to.as_deref()).map_err(
            |error| match error {
                Error::BadState { end: "start", reason } => anyhow!("--from: {reason}"),
                Error::BadState { reason, .. } => anyhow!("--to: {reason}"),
                error => error.into(),
            },
        )
    }
}

/// Parses one of the library's named choices, and lists them in the help.
pub fn one_of<T>(all: &'static [T], name: fn(T) -> &'static str) -> impl TypedValueParser<Value = T>
where
    T: Copy + FromStr<Err = Error> + Display + Send + Sync,
{
    PossibleValuesParser::new(all.iter().copied().map(name)).try_map(|name| name.parse::<T>())
}

/// Parses a number of any size.
pub fn whole_number(text: &str) -> Result<BigUint, &'static str> {
    text.parse().map_err(|_| "expected a whole number, 0 or more")
}

fn disc_count(text: &str) -> Result<usize, String> {
    let discs = text.parse().ok().filter(|&discs| discs <= hanoi::MAX_DISCS);
    discs.ok_or_else(|| format!("expected a number of discs from 0 to {}", hanoi::MAX_DISCS))
}
