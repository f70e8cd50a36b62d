//! The ways in which `convert` can order, thin out and turn a collection.

use std::collections::HashSet;

use sokoban_design::{Fingerprint, Unrated, fingerprint};
use sokoban_model::{Entry, Level, Symmetry};
use sokoban_search::{Metric, Options};

use super::measure::{self, Length};
use crate::exit::Exit;
use crate::output::{self, count};

/// The arguments that change a collection.
#[derive(clap::Args)]
pub struct Arrangement {
    /// Put the levels in rising order; those that cannot be measured come last
    #[arg(long, value_name = "BY")]
    pub sort: Option<Order>,
    /// Leave out each level that repeats an earlier one, even if turned or mirrored
    #[arg(long)]
    unique: bool,
    /// Turn the boards clockwise, with their solutions
    #[arg(long, value_name = "DEGREES")]
    turn: Option<Turn>,
    /// Swap left and right, before any turn
    #[arg(long)]
    mirror: bool,
}

/// The value of `--sort`.
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Order {
    Difficulty,
    Moves,
    Pushes,
    Boxes,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Turn {
    #[value(name = "90")]
    Quarter = 1,
    #[value(name = "180")]
    Half = 2,
    #[value(name = "270")]
    ThreeQuarters = 3,
}

/// What has become of the entries so far.
#[derive(Default)]
pub struct Tally {
    seen: HashSet<Fingerprint>,
    /// The levels left out.
    pub repeats: usize,
    /// The move lists that could not be read, and so stay as they were.
    pub unturned: usize,
}

impl Arrangement {
    /// Whether rows become columns.
    pub fn swaps_axes(&self) -> bool {
        self.turn.is_some_and(|turn| turn != Turn::Half)
    }

    /// The entry as it is to be written, if it is to be. An invalid one stays as it is.
    pub fn apply(&self, mut entry: Entry, tally: &mut Tally) -> Option<Entry> {
        let Ok(level) = &mut entry.level else { return Some(entry) };
        if self.unique && !tally.seen.insert(fingerprint(level)) {
            tally.repeats += 1;
            return None;
        }
        if self.mirror || self.turn.is_some() {
            let symmetry = Symmetry::new(self.mirror, self.turn.map_or(0, |turn| turn as u8));
            *level = level.transformed(symmetry);
            for saved in &mut entry.solutions {
                match saved.transformed(symmetry) {
                    Ok(turned) => *saved = turned,
                    Err(_) => tally.unturned += 1,
                }
            }
        }
        Some(entry)
    }
}

/// A place in the order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Measured(usize),
    Unknown,
    Unsolvable,
    Invalid,
}

/// Sorts `entries`, keeping equal ones in their order, and tells of any whose place is in doubt.
pub fn sort(entries: &mut Vec<Entry>, order: Order, options: &Options) -> anyhow::Result<Exit> {
    let ranks = measure::each(entries, options, |entry, options| match &entry.level {
        Ok(level) => rank(entry, level, order, options),
        Err(_) => Ok((Rank::Invalid, true)),
    })?;
    let ranked = |wanted| ranks.iter().filter(|(rank, _)| *rank == wanted).count();
    let (unknown, unsolvable) = (ranked(Rank::Unknown), ranked(Rank::Unsolvable));
    let unsure = ranks.iter().filter(|(_, is_exact)| !is_exact).count();
    let basis = match order {
        Order::Difficulty => "sorted by an estimate",
        _ => "sorted by the shortest solution known, which is not proved",
    };
    for (levels, fate) in [
        (unsure, basis),
        (unknown, "not solved within the limits, and put last"),
        (unsolvable, "unsolvable, and put last"),
    ] {
        if levels > 0 {
            output::warn(format_args!("{}: {fate}", count(levels, "level")));
        }
    }
    let mut sorted = Vec::from_iter(ranks.into_iter().zip(entries.drain(..)));
    sorted.sort_by_key(|&((rank, _), _)| rank);
    entries.extend(sorted.into_iter().map(|(_, entry)| entry));
    Ok(if unknown > 0 { Exit::Limit } else { Exit::Success })
}

/// A level's rank, and whether that is more than an estimate.
fn rank(
    entry: &Entry,
    level: &Level,
    order: Order,
    options: &Options,
) -> anyhow::Result<(Rank, bool)> {
    let length = match order {
        Order::Boxes => Length::Proved(level.boxes().len()),
        Order::Moves => measure::length(entry, level, Metric::Moves, options)?,
        Order::Pushes => measure::length(entry, level, Metric::Pushes, options)?,
        Order::Difficulty => match measure::difficulty(entry, level, options) {
            Ok(rating) => return Ok((Rank::Measured(rating.score.into()), !rating.is_estimate)),
            Err(Unrated::Unsolvable) => Length::Unsolvable,
            Err(Unrated::Limit(_)) => Length::Unknown,
            Err(error) => return Err(error.into()),
        },
    };
    Ok(match length {
        Length::Proved(length) => (Rank::Measured(length), true),
        Length::AtMost(length) => (Rank::Measured(length), false),
        Length::Unknown => (Rank::Unknown, true),
        Length::Unsolvable => (Rank::Unsolvable, true),
    })
}
