//! The policy in training: it sees the positions of a given path just as it would in a search.

use super::expansion::Expansion;
use super::{MatchingGuide, MatchingStyle};
use crate::board::{Bits, Course, State};
use crate::deadlock::Detector;
use crate::moves::MacroMove;
use crate::outcome::Limit;
use crate::policy::{History, Input, Network, squares_moved};
use crate::runtime::Budget;
use crate::solve::methods::LEARNED;

pub(crate) struct Pupil<'a, const N: usize> {
    course: Course<'a, N>,
    guide: MatchingGuide<'a, N>,
    expansion: Expansion<'a>,
}

impl<'a, const N: usize> Pupil<'a, N> {
    pub async fn new(
        course: Course<'a, N>,
        targets: Bits<N>,
        network: &'a Network,
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let (lease, meter) = (&budget.lease(), &mut budget.meter());
        let guide = MatchingGuide::new(
            &course,
            targets,
            (MatchingStyle::PLAIN, 0),
            Some(network),
            lease,
            meter,
        )
        .await?;
        Ok(Self { course, guide, expansion: Expansion::new(&course, LEARNED) })
    }

    /// Judges the moves at the end of `path`. Returns the place of the one that leads to `next`.
    pub fn face(
        &mut self,
        path: &[State<N>],
        next: &State<N>,
        detector: &Detector<N>,
    ) -> Option<usize> {
        let (course, board) = (&self.course, self.course.board);
        let (state, reach) = board.normalise(*path.last()?);
        let position =
            self.expansion.generate(course, (state, reach), course.live, None, detector, &mut 0)?;
        let moves = path.windows(2).rev().map(|pair| squares_moved(board, &pair[0], &pair[1]));
        let history = History::new(board, path.len().checked_sub(2).map(|last| &path[last]), moves);
        self.expansion.judge(&mut self.guide, &position, false, &mut 0);
        self.expansion.weigh(&mut self.guide, &position, &history, &mut 0);
        let ([from, to], arrival) = (squares_moved(board, &state, next), board.reach(next));
        let is_played = |step: &MacroMove| {
            let is_round_trip = from == to && step.from == step.to;
            (is_round_trip || [step.from, step.to] == [from, to])
                && arrival.contains(board.grid.next(step.to, step.side))
        };
        self.expansion.moves.iter().position(is_played).filter(|_| self.guide.is_matched())
    }

    pub fn logits(&self) -> &[i32] {
        &self.expansion.logits
    }

    /// Appends the inputs of the move with this `index`.
    pub fn inputs(&self, index: usize, inputs: &mut Vec<Input>) {
        self.guide.inputs(&self.expansion.moves, index, inputs);
    }
}
