//! Single moves and the cheap tests on them, for the searches that prove deadlocks.

use super::patterns::Patterns;
use super::pi_corral::restrict_to_corral_filling;
use super::{Freeze, Pairs};
use crate::board::{Bits, Course, Dir, Sides, Sq, State, Way};
use crate::moves::legal;

/// The tests that are cheap enough for every generated move.
pub(super) struct QuickTests<'a, const N: usize> {
    pub course: Course<'a, N>,
    pub freeze: Freeze<N>,
    pub pairs: Option<&'a Pairs<N>>,
    pub patterns: Patterns<N>,
}

impl<'a, const N: usize> QuickTests<'a, N> {
    pub fn new(course: Course<'a, N>) -> Self {
        let freeze = Freeze::new(course.board, course.way, course.live, course.targets);
        Self { course, freeze, pairs: None, patterns: Patterns::default() }
    }

    /// The pushes or pulls of some of the level's boxes, by direction, less those that PI-corral
    /// pruning puts off if `pruned`.
    #[inline]
    pub fn moves(&self, boxes: Bits<N>, reach: Bits<N>, pruned: bool) -> [Bits<N>; 4] {
        let Course { board, way, live, .. } = self.course;
        let mut moves = legal(board, way, boxes, reach, live);
        if pruned && way == Way::Push {
            // With some boxes missing, an empty goal is no sign of work to do.
            restrict_to_corral_filling(
                board,
                &self.freeze,
                (boxes, reach),
                Bits::EMPTY,
                &mut moves,
            );
        }
        moves
    }

    /// The position after one push or pull.
    #[inline]
    pub fn moved(&self, boxes: Bits<N>, from: Sq, dir: Dir) -> State<N> {
        let grid = &self.course.board.grid;
        let to = grid.next(from, dir);
        State {
            boxes: boxes.moved(from, to),
            worker: grid.next(to, self.course.way.worker_side(dir)),
        }
    }

    /// Whether the box just `moved` is frozen or one of a dead pair.
    #[inline]
    pub fn is_stuck(&self, state: &State<N>, moved: Sq) -> bool {
        let grid = &self.course.board.grid;
        let side = Sides::matching(|side| grid.next(moved, side) == state.worker).iter().next();
        let is_paired = |(pairs, side): (&Pairs<N>, Dir)| {
            pairs.forbidden_from(moved, side).intersects(state.boxes)
        };
        self.pairs.zip(side).is_some_and(is_paired)
            || self.freeze.is_dead_after(self.course.board, state.boxes, moved)
    }

    /// Whether it is stuck, or part of a learned pattern.
    #[inline]
    pub fn is_dead_after(&self, state: &State<N>, moved: Sq, work: &mut u64) -> bool {
        self.is_stuck(state, moved) || self.patterns.matches_with(state, moved, work)
    }
}
