//! The policy in training: it sees the positions of a given path just as it would in a search.

use super::{Expander, Shortlist};
use crate::board::{Bits, Sq, State, Way};
use crate::context::Tables;
use crate::deadlock::Detector;
use crate::moves::MacroMove;
use crate::outcome::Limit;
use crate::policy::{History, Input, Network, Stage, squares_moved};
use crate::runtime::Budget;

pub(crate) struct Pupil<'a, const N: usize> {
    stage: Stage,
    expander: Expander<'a, N>,
    detector: Detector<'a, N>,
}

impl<'a, const N: usize> Pupil<'a, N> {
    /// One that heads for `targets`, and makes the choices of one `stage` by `network`.
    pub async fn new(
        tables: &'a Tables<N>,
        (way, targets): (Way, Bits<N>),
        (stage, network): (Stage, &'a Network),
        budget: &Budget,
    ) -> Result<Self, Limit> {
        let (lease, meter) = (&budget.lease(), &mut budget.meter());
        let moves = (u16::MAX, Some([network; 2]));
        let expander = Expander::new(tables, (way, targets), moves, lease, meter).await?;
        Ok(Self { stage, expander, detector: tables.detector(way, budget) })
    }

    /// The logit of each candidate at the end of `path`.
    pub fn face(&mut self, path: &[State<N>]) -> Option<&[i32]> {
        let Self { stage, expander, detector } = self;
        let (course, work) = (expander.course, &mut 0);
        let (board, state) = (course.board, *path.last()?);
        let position = expander.survey(board.normalise(state), course.live, detector, work)?;
        position.distance?;
        let moves = path.windows(2).rev().map(|pair| squares_moved(board, &pair[0], &pair[1]));
        let history = History::new(board, path.len().checked_sub(2).map(|last| &path[last]), moves);
        expander.look(&position, &history, work);
        if *stage == Stage::Boxes {
            return Some(expander.policy.as_mut()?.judge.boxes(&expander.movers, work));
        }
        expander.list(&position, Shortlist::All, detector, work);
        Some(&expander.listing.logits)
    }

    /// The box of the candidate with this `index`, and its move if it is one.
    pub fn candidate(&self, index: usize) -> (Sq, Option<&MacroMove>) {
        match self.stage {
            Stage::Boxes => (self.expander.movers[index], None),
            Stage::Moves => {
                let step = &self.expander.listing.moves[index];
                (step.from, Some(step))
            }
        }
    }

    /// Appends the inputs of that candidate.
    pub fn inputs(&self, index: usize, inputs: &mut Vec<Input>) {
        let (from, step) = self.candidate(index);
        let step = step.map(|step| (step, self.expander.listing.distances[index]));
        if let Some(policy) = &self.expander.policy {
            policy.judge.inputs(from, step, inputs);
        }
    }
}
