//! The moves that the packing guide's advisors recommend.

use super::{Position, Score};
use crate::board::{Board, Way};
use crate::moves::{MacroMove, legal};
use crate::runtime::cost;

/// An advisor names this many moves, best first. The later ones stand in if the earlier are dead.
pub(super) const CHOICES: usize = 3;

/// Indices of one advisor's moves.
pub(super) type Choices = [Option<u32>; CHOICES];

/// The scored moves of a position, and the advice given on them so far.
pub(crate) struct Advice<'a> {
    pub(super) moves: &'a [MacroMove],
    pub(super) scores: &'a [Score],
    pub(super) given: &'a mut Vec<Choices>,
    pub(super) work: &'a mut u64,
}

impl Advice<'_> {
    /// Advises the best-scoring move that `wanted` accepts. Returns whether there was one.
    #[inline]
    pub fn best(&mut self, wanted: impl Fn(&MacroMove, Score) -> bool) -> bool {
        self.lowest(|step, score| wanted(step, score).then_some(score.0), |_| true)
    }

    /// Advises the best `wanted` move that lets the worker into an area where it can move another
    /// box, even if the floor is then in more pieces.
    pub fn opening_a_door<const N: usize>(
        &mut self,
        board: &Board<N>,
        position: &Position<N>,
        wanted: impl Fn(&MacroMove, Score) -> bool,
    ) {
        let boxes = position.state.boxes;
        let unreached = board.floor - boxes - position.reach;
        if unreached.is_empty() {
            return;
        }
        *self.work += cost::DOOR_ADVICE.once(N);
        let doors = board.beside(unreached);
        self.lowest(
            |step, score| (doors.contains(step.from) && wanted(step, score)).then_some(score.0),
            |step| {
                let gained = board.reach(&step.apply(board, boxes)) & unreached;
                let others = boxes.without(step.from);
                let pushes = legal(board, Way::Push, others, gained, board.live);
                pushes.iter().any(|set| !set.is_empty())
            },
        );
    }

    /// Advises the move of lowest `rank` that passes `confirm`, which is called only for contenders.
    #[inline]
    pub fn lowest(
        &mut self,
        rank: impl Fn(&MacroMove, Score) -> Option<u64>,
        confirm: impl Fn(&MacroMove) -> bool,
    ) -> bool {
        *self.work += cost::ADVISED_MOVE.each(self.moves.len());
        let mut best = [(u64::MAX, None); CHOICES];
        for (index, (step, &score)) in (0..).zip(self.moves.iter().zip(self.scores)) {
            if let Some(rank) = rank(step, score)
                && rank < best[CHOICES - 1].0
                && confirm(step)
            {
                let mut entry = (rank, Some(index));
                for slot in &mut best {
                    if entry.0 < slot.0 {
                        std::mem::swap(slot, &mut entry);
                    }
                }
            }
        }
        let choices = best.map(|entry| entry.1);
        if choices[0].is_some() && !self.given.iter().any(|given| given[0] == choices[0]) {
            self.given.push(choices);
        }
        choices[0].is_some()
    }
}
