//! How a lane is described, and which levels it suits.

use crate::board::{Board, Way};
use crate::plan::PlanStyle;
use crate::strategy::guided::{Loosening, NearnessStyle, Style};

/// A level with at most this much floor is small: single pushes then serve better than macro moves.
const SMALL_FLOOR: u32 = 70;

/// A larger level with this many boxes is crowded: a whole position is then dear to expand, and
/// repairs do best.
const CROWDED_BOXES: u32 = 50;

/// Boxes times floor bounds the macro moves of a position. Above this a level is huge: moves are
/// kept short and no packing is planned, or one expansion could overrun the time limit.
const MAX_MACRO_MOVES: u32 = 60_000;

/// What guides an attempt.
#[derive(Clone, Copy)]
pub(super) enum Steering {
    Near(NearnessStyle),
    Open(Loosening),
    Plan { plan: PlanStyle, prefers_far: bool },
}

pub(super) type Method = (Steering, Style);

/// Where a lane's attempts begin.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Opening {
    /// At the start of the course.
    Fresh,
    /// There, and at every position on the way to the previous attempt's best.
    Resume,
    /// At the lane's best position, with a [`Repair`](crate::strategy::guided::Repair) of one flaw.
    Repair,
}

pub(super) struct Recipe {
    pub name: &'static str,
    pub way: Way,
    /// Attempts take these in turn.
    pub methods: &'static [Method],
    /// The lane of the other direction whose best position is the target.
    pub aims_at: Option<&'static str>,
    pub opening: Opening,
    /// The lane joins when the others have done this much work for each unit of their shares.
    pub joins: u64,
    /// Its share of the work on small, ordinary and crowded levels.
    pub shares: [u64; 3],
    /// The work in the shortest attempt; for repairs, that for each box of the level. With `None`,
    /// the first attempt never ends.
    pub restart_unit: Option<u64>,
}

pub(super) fn is_huge<const N: usize>(board: &Board<N>) -> bool {
    board.goals.count() * board.floor.count() > MAX_MACRO_MOVES
}

impl Recipe {
    pub fn share<const N: usize>(&self, board: &Board<N>) -> u64 {
        let [small, ordinary, crowded] = self.shares;
        match (board.floor.count(), board.goals.count()) {
            (..=SMALL_FLOOR, _) => small,
            (_, CROWDED_BOXES..) => crowded,
            _ => ordinary,
        }
    }

    pub fn suits<const N: usize>(&self, board: &Board<N>) -> bool {
        let plans = self.methods.iter().any(|method| matches!(method.0, Steering::Plan { .. }));
        !(plans && is_huge(board))
    }
}
