//! The ways in which `convert` can order and turn a collection.

use pushpeg::{Entry, Limits, Metric, Status, saved};
use sokoban_design::Unrated;
use sokoban_model::Symmetry;

use super::measure;
use crate::exit::Exit;
use crate::output::{self, count};

/// The arguments that change a collection.
#[derive(clap::Args)]
pub struct Arrangement {
    /// Put the levels in rising order; those that cannot be measured come last
    ///
    /// Equal levels keep their order. Where an optimum is not proved in time, the shortest known
    /// solution stands in, with a warning. Last come the levels with no solution yet (exit code 3),
    /// the unsolvable ones and the invalid ones.
    #[arg(long, value_name = "BY")]
    pub sort: Option<Order>,
    /// Turn the boards clockwise, with their solutions
    ///
    /// Here and with --mirror, a level whose saved moves cannot be read is copied as it is, with
    /// exit code 2.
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

impl Arrangement {
    /// Whether rows become columns.
    pub fn swaps_axes(&self) -> bool {
        self.turn.is_some_and(|turn| turn != Turn::Half)
    }

    /// How the boards are to be turned, if they are.
    pub fn symmetry(&self) -> Option<Symmetry> {
        (self.mirror || self.turn.is_some())
            .then(|| Symmetry::new(self.mirror, self.turn.map_or(0, |turn| turn as u8)))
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
pub fn sort(
    entries: Vec<Entry>,
    order: Order,
    limits: Limits,
) -> anyhow::Result<(Vec<Entry>, Exit)> {
    let mut ranked = measure::each(entries, limits, move |entry, limits| {
        Ok((rank(&entry, order, limits)?, entry))
    })?;
    let with_rank = |wanted| ranked.iter().filter(|((rank, _), _)| *rank == wanted).count();
    let (unknown, unsolvable) = (with_rank(Rank::Unknown), with_rank(Rank::Unsolvable));
    let unsure = ranked.iter().filter(|((_, is_exact), _)| !is_exact).count();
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
    ranked.sort_by_key(|&((rank, _), _)| rank);
    let exit = if unknown > 0 { Exit::Limit } else { Exit::Success };
    Ok((ranked.into_iter().map(|(_, entry)| entry).collect(), exit))
}

/// A level's rank, and whether that is more than an estimate.
fn rank(entry: &Entry, order: Order, limits: &Limits) -> anyhow::Result<(Rank, bool)> {
    let Ok(level) = &entry.level else { return Ok((Rank::Invalid, true)) };
    let by_length = |metric| {
        let outcome = measure::shortest(entry, metric, limits)?;
        Ok(match (&outcome.solution, outcome.status) {
            (Some(moves), status) => {
                (Rank::Measured(saved::lengths(moves, metric).0), status == Status::Solved)
            }
            (None, Status::Unsolvable) => (Rank::Unsolvable, true),
            (None, _) => (Rank::Unknown, true),
        })
    };
    match order {
        Order::Boxes => Ok((Rank::Measured(level.boxes().len()), true)),
        Order::Moves => by_length(Metric::Moves),
        Order::Pushes => by_length(Metric::Pushes),
        Order::Difficulty => match measure::difficulty(entry, level, limits) {
            Ok(rating) => Ok((Rank::Measured(rating.score.into()), !rating.is_estimate)),
            Err(Unrated::Unsolvable) => Ok((Rank::Unsolvable, true)),
            Err(Unrated::Limit(_)) => Ok((Rank::Unknown, true)),
            Err(error) => Err(error.into()),
        },
    }
}
