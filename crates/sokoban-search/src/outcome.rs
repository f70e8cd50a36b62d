//! What a search returns.

use std::fmt;
use std::time::Duration;

use sokoban_model::{IllegalStep, Moves};

use crate::options::{Algorithm, Metric};

/// The most squares in a trimmed board that the searches on bitboards take.
pub(crate) const MAX_SQUARES: usize = 4096;

/// The result of a search.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// How the search ended.
    pub status: Status,
    /// A solution, already replayed on the level. Always present when solved; at a limit, a
    /// search for an optimum gives the best that it found.
    pub solution: Option<Moves>,
    /// The measure by which the solution is proved best, if any.
    pub optimal: Option<Metric>,
    /// With [`Options::optimal`](crate::Options::optimal), a proved lower bound on the first
    /// criterion.
    pub lower_bound: Option<u32>,
    /// Every state ever stored, over all lanes and sub-searches.
    pub nodes: u64,
    /// The work counted on all threads, in the unit of [`Search::advance`](crate::Search::advance).
    /// For an answer found on one thread, it is the same on every machine.
    pub work: u64,
    /// Wall time, preparation included. For a [`Search`](crate::Search), the time spent in
    /// [`run`](crate::Search::run) and [`run_for`](crate::Search::run_for).
    pub elapsed: Duration,
    /// The most bytes that the search's tables held at once.
    pub peak_memory: usize,
}

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// It found what was asked for.
    Solved,
    /// It proved that the level has no solution.
    Unsolvable,
    /// It stopped before it had an answer.
    Limit(Limit),
}

/// Why a search stopped without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// The time limit was reached.
    Time,
    /// The node limit was reached.
    Nodes,
    /// The memory limit was reached, or the system refused more memory.
    Memory,
    /// The [`CancelHandle`](crate::CancelHandle) was used.
    Cancelled,
    /// The rectangle around the worker's area has more than 4,096 squares, which is too large for
    /// the provers, the blind searches and a distance table. A plain solve takes any board.
    BoardSize,
    /// The work limit was reached.
    Work,
}

impl Limit {
    /// The name used in JSON. Counted work is a measure of time, and has its name.
    pub const fn name(self) -> &'static str {
        match self {
            Limit::Time | Limit::Work => "time",
            Limit::Nodes => "nodes",
            Limit::Memory => "memory",
            Limit::BoardSize => "size",
            Limit::Cancelled => "cancelled",
        }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Limit::Time => f.write_str("the time limit was reached"),
            Limit::Work => f.write_str("the work limit was reached"),
            Limit::Nodes => f.write_str("the node limit was reached"),
            Limit::Memory => f.write_str("the memory limit was reached"),
            Limit::Cancelled => f.write_str("the search was cancelled"),
            Limit::BoardSize => write!(
                f,
                "the board is too large for this kind of search: trimmed, it has more than {MAX_SQUARES} squares"
            ),
        }
    }
}

impl std::error::Error for Limit {}

/// A search could not be run, or went wrong.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The options ask for a proof that the chosen algorithm cannot give.
    #[error("{algorithm} cannot prove a solution optimal in {metric}; use auto")]
    CannotProve {
        /// The algorithm that was chosen.
        algorithm: Algorithm,
        /// The proof that was asked for.
        metric: Metric,
    },
    /// The solution given to [`optimize`](crate::optimize()) has a step that cannot be made.
    #[error("the solution fails at {0}")]
    IllegalStep(IllegalStep),
    /// The moves given to [`optimize`](crate::optimize()) are legal but do not solve the level.
    #[error("the solution ends with {boxes_off_goal} of the boxes off the goals")]
    Unfinished {
        /// How many boxes are not on a goal after the last step.
        boxes_off_goal: usize,
    },
    /// A fault in this crate, such as a solution that does not replay, or a proof that a known
    /// solution refutes. Please report it.
    #[error("internal error: {0}")]
    Internal(String),
    /// The moves given to [`optimize`](crate::optimize()) have no push, and
    /// [`Options::require_push`](crate::Options::require_push) asks for one.
    #[error("the solution has no push, and one is required")]
    NoPush,
    /// The [`Part`](crate::Part) does not fit the level, for this reason.
    #[error("{0}")]
    Part(String),
}
