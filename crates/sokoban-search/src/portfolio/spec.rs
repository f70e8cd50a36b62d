//! How a lane is described, and which levels it suits.

use super::shares::{Shares, is_small};
use crate::board::{Board, Way};
use crate::plan::PlanStyle;
use crate::strategy::guided::{Loosening, MatchingStyle, Style};

/// Boxes times floor bounds the macro moves of a position. Above this a level is huge: moves are
/// kept short and no packing is planned, or one expansion could overrun the time limit.
const MAX_MACRO_MOVES: u32 = 60_000;

/// The most pushes in one move on a huge level.
const SHORT_RANGE: u16 = 3;

/// What guides an attempt.
#[derive(Clone, Copy)]
pub(super) enum Steering {
    Near(MatchingStyle),
    Open(Loosening),
    Plan { plan: PlanStyle, prefers_far: bool },
}

pub(super) type Method = (Steering, Style);

/// Where a lane's attempts begin.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Opening {
    /// At the start of the course.
    Fresh,
    /// At the lane's best position, with a [`Repair`](crate::strategy::guided::Repair) of one flaw.
    Repair,
}

pub(super) struct LaneSpec {
    pub name: &'static str,
    pub way: Way,
    /// Attempts take these in turn.
    pub methods: &'static [Method],
    /// The most pushes in one move on a small level, whatever the method.
    pub small_range: u16,
    /// The lane of the other direction whose best position is the target.
    pub aims_at: Option<&'static str>,
    pub opening: Opening,
    /// The lane joins when the others have done this much work for each unit of their shares.
    pub joins: u64,
    pub shares: Shares,
    /// The work in the shortest attempt; for repairs, that for each box of the level. With `None`,
    /// the first attempt never ends.
    pub restart_unit: Option<u64>,
}

fn is_huge<const N: usize>(board: &Board<N>) -> bool {
    board.goals.count() * board.floor.count() > MAX_MACRO_MOVES
}

impl LaneSpec {
    /// The method of the attempt with this number, its moves cut to the length that `board` suits.
    pub fn method<const N: usize>(&self, attempt: u32, board: &Board<N>) -> Method {
        let (steering, mut style) = self.methods[attempt as usize % self.methods.len()];
        if is_small(board) {
            style.range = style.range.min(self.small_range);
        }
        if is_huge(board) {
            style.range = style.range.min(SHORT_RANGE);
        }
        (steering, style)
    }

    pub fn suits<const N: usize>(&self, board: &Board<N>) -> bool {
        let plans = self.methods.iter().any(|method| matches!(method.0, Steering::Plan { .. }));
        !(plans && is_huge(board))
    }
}
