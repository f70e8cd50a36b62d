//! The searches.

pub(crate) mod blind;
pub(crate) mod guided;
pub(crate) mod optimal;

use crate::board::Dir;
use crate::options::Metric;
use crate::outcome::{Limit, Status};

/// What a search found, in the grid's terms and not yet replayed.
pub(crate) struct Finding {
    pub status: Status,
    pub steps: Option<Vec<Dir>>,
    pub optimal: Option<Metric>,
    /// A proved lower bound on the length that the search minimises.
    pub lower_bound: u32,
}

impl Finding {
    /// A solution with nothing proved about it.
    pub fn solved(steps: Vec<Dir>) -> Self {
        Self { steps: Some(steps), ..Self::without_solution(Status::Solved) }
    }

    pub fn unsolvable() -> Self {
        Self::without_solution(Status::Unsolvable)
    }

    pub fn stopped(limit: Limit) -> Self {
        Self::without_solution(Status::Limit(limit))
    }

    fn without_solution(status: Status) -> Self {
        Self { status, steps: None, optimal: None, lower_bound: 0 }
    }
}
