//! How a lane of feature-space searches is described.

use super::{MatchingStyle, PlanStyle, Style};
use crate::board::{Board, Way};
use crate::runtime::Restart;
use crate::solve::profile::{is_small, most_macro_moves};

/// With more macro moves than this, a plan would take seconds to make.
const MAX_PLANNED_MOVES: u32 = 1_000_000;

/// A plan, and each position along it, take longer on a large level. So attempts with one get their
/// work once more for each so many macro moves.
const MACRO_MOVES_PER_UNIT: u32 = 60_000;

/// What guides an attempt.
#[derive(Clone, Copy)]
pub(crate) enum Steering {
    Near(MatchingStyle),
    Plan { plan: PlanStyle, prefers_far: bool },
}

pub(crate) type Method = (Steering, Style);

pub(crate) struct Recipe {
    pub way: Way,
    /// Attempts take these in turn.
    pub methods: &'static [Method],
    /// The most pushes in one move on a small level, whatever the method.
    pub small_range: u16,
    /// The work in the shortest attempt. With `None`, the first attempt never ends.
    pub restart_unit: Option<u64>,
}

impl Recipe {
    /// The method of an attempt, its moves cut to the length that `board` suits.
    pub fn method<const N: usize>(&self, restart: Restart, board: &Board<N>) -> Method {
        let (steering, mut style) = restart.method(self.methods);
        if is_small(board) {
            style.range = style.range.min(self.small_range);
        }
        (steering, style)
    }

    pub fn suits<const N: usize>(&self, board: &Board<N>) -> bool {
        most_macro_moves(board) <= MAX_PLANNED_MOVES
            || !self.methods.iter().any(|(steering, _)| steering.has_plan())
    }
}

impl Steering {
    pub fn has_plan(&self) -> bool {
        matches!(self, Steering::Plan { .. })
    }

    /// What the work of an attempt on `board` is multiplied by.
    pub fn scale<const N: usize>(&self, board: &Board<N>) -> u64 {
        if self.has_plan() {
            u64::from(1 + most_macro_moves(board) / MACRO_MOVES_PER_UNIT)
        } else {
            1
        }
    }
}
