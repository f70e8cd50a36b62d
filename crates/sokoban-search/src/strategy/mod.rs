//! The searches.

pub(crate) mod blind;
pub(crate) mod guided;
pub(crate) mod optimal;
mod restarts;
mod scoreboard;
pub(crate) mod shuffle;
pub(crate) mod splice;

pub(crate) use restarts::{Turn, restart_length};
pub(crate) use scoreboard::Scoreboard;

use crate::board::Board;
use crate::budget::Budget;
use crate::options::Metric;
use crate::outcome::{Limit, Status};
use crate::tables::Tables;
use optimal::Solution;

/// What every search is given.
///
/// Each looks for a solution with at least one push, and may take it that every box starts on a
/// live square.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a, const N: usize> {
    pub tables: &'a Tables<N>,
    /// That of the tables.
    pub board: &'a Board<N>,
    pub budget: &'a Budget,
    pub scoreboard: &'a Scoreboard,
    /// At least 1.
    pub threads: usize,
}

/// What a search found, in the grid's terms and not yet replayed.
pub(crate) struct Finding {
    pub status: Status,
    pub solution: Option<Solution>,
    pub optimal: Option<Metric>,
    /// A proved lower bound on the length that the search minimises.
    pub lower_bound: u32,
    /// Whether a solution has turned up that the search had proved impossible.
    pub is_refuted: bool,
}

impl Finding {
    /// A solution with nothing proved about it.
    pub fn solved(solution: Solution) -> Self {
        Self { solution: Some(solution), ..Self::without_solution(Status::Solved) }
    }

    pub fn unsolvable() -> Self {
        Self::without_solution(Status::Unsolvable)
    }

    pub fn stopped(limit: Limit) -> Self {
        Self::without_solution(Status::Limit(limit))
    }

    fn without_solution(status: Status) -> Self {
        Self { status, solution: None, optimal: None, lower_bound: 0, is_refuted: false }
    }
}
