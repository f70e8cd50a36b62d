//! What every search is given, and what it gives back.

mod scoreboard;
mod tables;

pub(crate) use scoreboard::Scoreboard;
pub(crate) use tables::Tables;

use crate::board::{Board, Way};
use crate::moves::Solution;
use crate::options::Metric;
use crate::outcome::{Limit, Status};
use crate::runtime::{Budget, Meter, cost};

/// The table of dead pairs is built once the solve has done this many times the work that it will take.
const PAIR_PATIENCE: u64 = 3;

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

impl<const N: usize> Context<'_, N> {
    /// Builds the table of dead pairs for searches that go `way`, if the solve has run long enough to repay it.
    pub async fn build_pairs_when_due(self, way: Way, meter: &mut Meter<'_>) -> Result<(), Limit> {
        let pairs = self.tables.course(way).live.len().pow(2);
        if self.budget.work() >= PAIR_PATIENCE * cost::PAIR.times(N, pairs) {
            self.tables.build_pairs(way, meter).await?;
        }
        Ok(())
    }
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
