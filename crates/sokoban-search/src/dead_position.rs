//! Telling a player at once that a position is lost, and which boxes are at fault.

use std::fmt;

use sokoban_model::{Level, Position, Square};

use crate::board::{Bits, Board, Course, Grid, State, Way, with_words};
use crate::budget::Budget;
use crate::deadlock::{Detector, SharedDeadlocks};
use crate::options::Options;

/// The positions that one check may search, which keeps it to a few milliseconds.
const NODE_LIMIT: u64 = 20_000;

/// A corral is searched harder each time it is examined. This many rounds reach the node limit.
const ROUNDS: usize = 64;

/// The proof that a position cannot be solved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Deadlock {
    /// The boxes at fault.
    pub boxes: Vec<Square>,
    /// What is wrong with them.
    pub kind: DeadlockKind,
}

/// Why a position is dead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DeadlockKind {
    /// Each box could reach no goal even if it were alone.
    DeadSquare,
    /// The boxes hold each other in place, and not all are on goals.
    Frozen,
    /// The boxes cannot each be given a goal of their own.
    Unmatched,
    /// A search has shown that no pushes can free these boxes, as when they fence off a corner.
    Trapped,
}

impl fmt::Display for Deadlock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.kind {
            DeadlockKind::DeadSquare => "a box can no longer reach any goal",
            DeadlockKind::Frozen => "boxes block each other for good",
            DeadlockKind::Unmatched => "the boxes can no longer fill every goal",
            DeadlockKind::Trapped => "no pushes can free these boxes",
        })
    }
}

/// Checks the positions of one level, quickly enough to run after every move.
///
/// A verdict is a proof. No verdict proves nothing: only [`hint`](crate::hint) or
/// [`solve`](crate::solve) can tell that a position is alive.
pub struct DeadlockDetector {
    /// `None` for a board too large to search, on which nothing is ever reported.
    grid: Option<Grid>,
    /// Boxes off goal that the worker can never touch.
    stranded: Vec<Square>,
}

impl DeadlockDetector {
    /// Prepares to check positions of `level`.
    pub fn new(level: &Level) -> Self {
        let is_stranded = |&square: &Square| !level.is_floor(square) && !level.is_goal(square);
        Self {
            grid: Grid::new(level),
            stranded: level.boxes().iter().copied().filter(is_stranded).collect(),
        }
    }

    /// Looks for a deadlock in `position`, which should be a position of this detector's level.
    pub fn check(&mut self, position: &Position) -> Option<Deadlock> {
        if !self.stranded.is_empty() {
            return Some(Deadlock { boxes: self.stranded.clone(), kind: DeadlockKind::DeadSquare });
        }
        let grid = self.grid.as_ref()?;
        let worker =
            grid.floor_squares().find(|&square| grid.level_square(square) == position.worker())?;
        let boxes =
            grid.floor_squares().filter(|&square| position.has_box(grid.level_square(square)));
        with_words!(grid, N => {
            let (kind, boxes) = diagnose(&Board::<N>::new(grid), State { boxes: boxes.collect(), worker })?;
            Some(Deadlock { boxes: boxes.iter().map(|square| grid.level_square(square)).collect(), kind })
        })
    }
}

impl fmt::Debug for DeadlockDetector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DeadlockDetector").finish_non_exhaustive()
    }
}

fn diagnose<const N: usize>(board: &Board<N>, state: State<N>) -> Option<(DeadlockKind, Bits<N>)> {
    let astray = state.boxes - board.goals;
    if !astray.is_subset(board.live) {
        return Some((DeadlockKind::DeadSquare, astray - board.live));
    }
    let budget = Budget::new(&Options { node_limit: Some(NODE_LIMIT), ..Options::default() });
    let knowledge = SharedDeadlocks::new(Course::new(board, Way::Push), &budget);
    let mut detector = Detector::new(&knowledge, &budget);
    let frozen = detector.freeze().frozen(board, state.boxes);
    if frozen.intersects(astray) {
        return Some((DeadlockKind::Frozen, board.flood(frozen & astray, frozen)));
    }
    let (reach, mut meter) = (board.reach(&state), budget.meter());
    // Here the node limit is the only bound on the searches.
    detector.grant(i64::from(i32::MAX));
    for _ in 0..ROUNDS {
        if detector.examine((&state, reach), state.boxes, &mut meter).ok()?.is_none() {
            return Some(match knowledge.last_pattern() {
                Some(boxes) => (DeadlockKind::Trapped, boxes),
                None => (DeadlockKind::Unmatched, detector.unmatched_boxes(&state, frozen)),
            });
        }
    }
    None
}
