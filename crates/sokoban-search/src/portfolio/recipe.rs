//! How a lane is described, and how one attempt of it is set up.

use super::lanes::MS;
use super::shared::Shared;
use crate::board::{Board, State, Way};
use crate::budget::Meter;
use crate::outcome::Limit;
use crate::plan::{PlanStyle, find_plan};
use crate::strategy::guided::{
    Explorer, Guide, Loosening, Nearness, NearnessStyle, Openness, Packer, Style,
};

/// A level with at most this much floor is small: single pushes then serve better than macro moves.
const SMALL_FLOOR: u32 = 70;

/// Boxes times floor bounds the macro moves of a position. Above this, moves are kept short and no
/// packing is planned, or one expansion could overrun the time limit.
const MAX_MACRO_MOVES: u32 = 60_000;
const SHORT_RANGE: u16 = 3;

/// The share of an attempt's work that its plan may take, and the most in any case: planning
/// is one slice, during which its thread runs no other lane.
const PLANNING_PERCENT: u64 = 60;
const MAX_PLANNING: u64 = 400 * MS;

/// What guides an attempt.
#[derive(Clone, Copy)]
pub(super) enum Steering {
    Near(NearnessStyle),
    Open(Loosening),
    Plan { plan: PlanStyle, prefers_far: bool },
}

pub(super) type Method = (Steering, Style);

pub(super) struct Recipe {
    pub name: &'static str,
    pub way: Way,
    /// Attempts take these in turn.
    pub methods: &'static [Method],
    /// The lane of the other direction whose best position is the target.
    pub aims_at: Option<&'static str>,
    /// Whether an attempt begins with the path to the previous one's best position.
    pub resumes: bool,
    /// The lane joins when the others have done this much work for each unit of their shares.
    pub joins: u64,
    /// Its share of the work on small levels, and on others.
    pub shares: [u64; 2],
    /// The work in the shortest attempt. With `None`, the first attempt never ends.
    pub restart_unit: Option<u64>,
}

/// One run of a lane.
pub(super) struct Attempt<'s, const N: usize> {
    pub explorer: Explorer<'s, N>,
    /// The work that it may still take.
    pub allowance: u64,
    /// The other direction's path to the position aimed at, if any.
    pub aim: Vec<State<N>>,
}

fn is_huge<const N: usize>(board: &Board<N>) -> bool {
    board.goals.count() * board.floor.count() > MAX_MACRO_MOVES
}

impl Recipe {
    pub fn share<const N: usize>(&self, board: &Board<N>) -> u64 {
        self.shares[usize::from(board.floor.count() > SMALL_FLOOR)]
    }

    pub fn suits<const N: usize>(&self, board: &Board<N>) -> bool {
        !(is_huge(board)
            && self.methods.iter().any(|method| matches!(method.0, Steering::Plan { .. })))
    }

    /// Prepares attempt `number`, counted from 0, which also seeds its tie-breaks.
    pub fn begin<'s, const N: usize>(
        &self,
        shared: &'s Shared<'_, N>,
        number: u32,
        meter: &mut Meter,
    ) -> Result<Attempt<'s, N>, Limit> {
        let (board, lease, seed) = (shared.board, shared.budget.lease(), u64::from(number));
        let (round, method) =
            (number as usize / self.methods.len(), number as usize % self.methods.len());
        let (steering, mut style) = self.methods[method];
        if is_huge(board) {
            style.range = style.range.min(SHORT_RANGE);
        }
        let allowance =
            self.restart_unit.map_or(u64::MAX, |unit| unit * restart_length(round as u32));
        let knowledge = shared.knowledge(self.way);
        let course = knowledge.course;
        if style.thorough {
            knowledge.build_pairs(shared.budget, meter)?;
        }
        let aim = self.aims_at.map(|lane| shared.beacon(lane)).unwrap_or_default();
        let guide: Box<dyn Guide<N>> = match steering {
            Steering::Near(nearness) => {
                let targets = aim.last().map_or(course.targets, |state| state.boxes);
                Box::new(Nearness::new(&course, targets, (nearness, seed), &lease, meter)?)
            }
            Steering::Open(loosening) => Box::new(Openness::new(&course, loosening, seed)),
            Steering::Plan { plan, prefers_far } => {
                let (survey, backward) =
                    (shared.survey(meter)?, &shared.knowledge(Way::Pull).course);
                let effort = (allowance / 100 * PLANNING_PERCENT).min(MAX_PLANNING);
                let order = find_plan(backward, survey, (plan, seed), effort, &lease, meter)?;
                Box::new(Packer::new(board, survey, order, prefers_far, seed))
            }
        };
        let mut explorer = Explorer::new(course, guide, style, lease);
        if self.resumes {
            explorer.follow(&shared.beacon(self.name));
        }
        Ok(Attempt { explorer, allowance, aim })
    }
}

/// The sequence of Luby, Sinclair and Zuckerman, 1 1 2 1 1 2 4 ..., which spends about as much on
/// short attempts as on long ones.
fn restart_length(round: u32) -> u64 {
    let mut position = u64::from(round) + 1;
    while !(position + 1).is_power_of_two() {
        position -= (1 << position.ilog2()) - 1;
    }
    position.div_ceil(2)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::portfolio::lanes::LANES;

    #[test]
    fn restarts_follow_the_luby_sequence() {
        let lengths: Vec<_> = (0..15).map(restart_length).collect();
        assert_eq!(lengths, [1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8]);
    }

    #[test]
    fn lanes_aim_only_at_the_other_direction() {
        for (lane, target) in LANES.iter().filter_map(|lane| Some((lane, lane.aims_at?))) {
            let target = LANES.iter().find(|other| other.name == target).unwrap();
            assert_eq!(target.way, lane.way.reverse());
        }
    }
}
