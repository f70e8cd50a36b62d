//! How a lane is described, and which levels it suits.

use super::factor;
use super::ladder::{is_nearly_packed, is_train};
use super::shares::{SHORT_HAUL, Shares, is_small};
use crate::board::{Board, Way};
use crate::plan::PlanStyle;
use crate::strategy::Turn;
use crate::strategy::guided::{Loosening, MatchingStyle, Style};

/// Boxes times floor bounds the macro moves of a position. Above this a level is huge: only the
/// lanes with a packing plan make long moves, since the others would get through too few positions.
const MAX_MACRO_MOVES: u32 = 60_000;

/// Above this even those would take seconds to plan, so they do not run.
const MAX_PLANNED_MOVES: u32 = 1_000_000;

/// A plan, and each position along it, take longer on a large level. So attempts with one get their
/// work once more for each so many boxes times floor.
const MACRO_MOVES_PER_UNIT: u32 = 60_000;

/// The most pushes in one move on a huge level.
const SHORT_RANGE: u16 = 3;

/// A kind of level on which one lane gets much farther than the others.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Forte {
    Train,
    /// Huge, with boxes far from the goals.
    Haulage,
    /// Huge, with boxes among the goals.
    Lattice,
}

/// What guides an attempt.
#[derive(Clone, Copy)]
pub(super) enum Steering {
    Near(MatchingStyle),
    Open(Loosening),
    Plan { plan: PlanStyle, prefers_far: bool },
}

pub(super) type Method = (Steering, Style);

/// A search that a lane owns whole.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Nest {
    Splice,
    Relay,
    Ladder,
    Factor,
}

impl Nest {
    /// Whether its ending without a solution proves that there is none. The others then retire.
    pub fn refutes(self) -> bool {
        self == Nest::Splice
    }
}

pub(super) struct LaneSpec {
    pub name: &'static str,
    /// With this, the lane has no methods and makes no attempts of its own.
    pub nest: Option<Nest>,
    pub way: Way,
    /// Attempts take these in turn.
    pub methods: &'static [Method],
    /// The most pushes in one move on a small level, whatever the method.
    pub small_range: u16,
    /// The lane of the other direction whose best position is the target.
    pub aims_at: Option<&'static str>,
    /// If there are any, the lane is one of a [`chase`](super::chase), which now and then takes a new
    /// pair of paths from one of them. Otherwise its attempts begin at the start of the course.
    pub chase_sources: &'static [&'static str],
    /// The lane joins when the others have done this much work for each unit of their shares.
    pub joins: u64,
    /// The same on a crowded level, if it differs.
    pub joins_if_crowded: Option<u64>,
    pub shares: Shares,
    /// What its share is multiplied by on some kinds of level.
    pub fortes: &'static [(Forte, u64)],
    /// The work in the shortest attempt. With `None`, the first attempt never ends.
    pub restart_unit: Option<u64>,
}

fn macro_moves<const N: usize>(board: &Board<N>) -> u32 {
    board.goals.count() * board.floor.count()
}

impl LaneSpec {
    /// The method of an attempt, its moves cut to the length that `board` suits.
    pub fn method<const N: usize>(&self, turn: Turn, board: &Board<N>) -> Method {
        let (steering, mut style) = turn.method(self.methods);
        if is_small(board) {
            style.range = style.range.min(self.small_range);
        }
        if macro_moves(board) > MAX_MACRO_MOVES && !matches!(steering, Steering::Plan { .. }) {
            style.range = style.range.min(SHORT_RANGE);
        }
        (steering, style)
    }

    /// The lane's share of the work on a board with this `haul`.
    pub fn share<const N: usize>(&self, board: &Board<N>, haul: u64) -> u64 {
        let is_huge = macro_moves(board) > MAX_MACRO_MOVES;
        let applies = |forte| match forte {
            Forte::Train => is_train(board),
            Forte::Haulage => is_huge && haul > SHORT_HAUL,
            Forte::Lattice => is_huge && haul <= SHORT_HAUL,
        };
        let forte = self.fortes.iter().find(|forte| applies(forte.0));
        self.shares.on(board, haul) * forte.map_or(1, |forte| forte.1)
    }

    pub fn suits<const N: usize>(&self, board: &Board<N>) -> bool {
        let plans = self.methods.iter().any(|method| matches!(method.0, Steering::Plan { .. }));
        match self.nest {
            Some(Nest::Ladder) => is_nearly_packed(board),
            Some(Nest::Factor) => board.goals.count() <= factor::MAX_BOXES,
            _ => !plans || macro_moves(board) <= MAX_PLANNED_MOVES,
        }
    }
}

impl Steering {
    /// What the work of an attempt on `board` is multiplied by.
    pub fn scale<const N: usize>(&self, board: &Board<N>) -> u64 {
        match self {
            Steering::Plan { .. } => u64::from(1 + macro_moves(board) / MACRO_MOVES_PER_UNIT),
            _ => 1,
        }
    }
}
