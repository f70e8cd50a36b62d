//! One run of a lane: how it is set up, and what it hands on to the next.

use super::best_paths::BestPaths;
use super::lanes::MS;
use super::spec::{LaneSpec, Opening, Steering};
use crate::board::{Bits, State, Way};
use crate::budget::Meter;
use crate::outcome::Limit;
use crate::plan::find_plan;
use crate::strategy::Context;
use crate::strategy::guided::{
    Fess, Guide, LooseningGuide, MatchingGuide, PackingGuide, Repair, flaws,
};
use crate::task::Boxed;

/// The share of an attempt's work that its plan may take, and the most in any case: while it
/// plans, its thread runs no other lane.
const PLANNING_PERCENT: u64 = 60;
const MAX_PLANNING: u64 = 400 * MS;

/// A position costs about as much to expand as it has boxes, plus this many.
const OVERHEAD_IN_BOXES: u64 = 10;

/// This many repairs in a row must fail before the next gets another length.
const FAILURES_PER_ROUND: u32 = 4;

/// Every so many repairs, one that leaves one flaw more is kept too, to get out of a dead end.
const SETBACK_PERIOD: u32 = 11;

/// What a lane remembers from one attempt to the next.
pub(super) struct History {
    /// The number of the latest attempt, which seeds its tie-breaks, and of the next.
    latest: u32,
    next: u32,
    step: u32,
    /// The repairs in a row that removed no flaw.
    failures: u32,
}

impl History {
    /// The history of one of several `copies` of a lane. They have no attempt in common.
    pub fn new(copy: u32, copies: u32) -> Self {
        // A step that shares no factor with the number of methods takes each copy through all.
        let is_coprime = |step: &u32| [2, 3, 5].iter().all(|&prime| !step.is_multiple_of(prime));
        let step = (copies..).find(is_coprime).unwrap_or(1);
        Self { latest: copy, next: copy, step, failures: 0 }
    }

    /// Whether one of the last few repairs removed a flaw.
    pub fn is_mending(&self) -> bool {
        self.failures < FAILURES_PER_ROUND
    }
}

pub(super) struct Attempt<'s, const N: usize> {
    pub search: Fess<'s, N>,
    /// The work that it may still take.
    pub allowance: u64,
    /// The other direction's path to the position aimed at, if any.
    pub aim: Vec<State<N>>,
    /// The squares that it tries to fill.
    targets: Bits<N>,
}

impl<'s, const N: usize> Attempt<'s, N> {
    /// Prepares a lane's next attempt.
    pub async fn begin(
        spec: &LaneSpec,
        history: &mut History,
        context: Context<'s, N>,
        best_paths: &BestPaths<N>,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Limit> {
        (history.latest, history.next) = (history.next, history.next.wrapping_add(history.step));
        let Context { tables, board, budget, .. } = context;
        let (lease, seed) = (budget.lease(), history.latest.into());
        let methods = spec.methods.len() as u32;
        let (steering, style) = spec.method(history.latest, board);
        let course = tables.course(spec.way);
        if style.thorough {
            tables.build_pairs(spec.way, meter).boxed().await?;
        }
        let aim = spec.aims_at.map(|lane| best_paths.get(lane)).unwrap_or_default();
        let targets = aim.last().map_or(course.targets, |state| state.boxes);

        let (length, repair) = match spec.opening {
            Opening::Fresh => (restart_length(history.latest / methods), Repair::default()),
            Opening::Repair => {
                let length = restart_length(history.failures / FAILURES_PER_ROUND);
                let flawed = (best_paths.get(spec.name), targets);
                let repair =
                    Repair::choose(&course, flawed, (length.ilog2(), seed), meter).boxed().await?;
                (length * (u64::from(targets.count()) + OVERHEAD_IN_BOXES), repair)
            }
        };
        let allowance = spec.restart_unit.map_or(u64::MAX, |unit| unit * length);

        let guide: Box<dyn Guide<N>> = match steering {
            Steering::Near(matching) => {
                let task = (targets, &repair);
                Box::new(
                    MatchingGuide::new(&course, task, (matching, seed), &lease, meter)
                        .boxed()
                        .await?,
                )
            }
            Steering::Open(loosening) => Box::new(LooseningGuide::new(&course, loosening, seed)),
            Steering::Plan { plan, prefers_far } => {
                let (lone_box, backward) =
                    (tables.lone_box(meter).boxed().await?, &tables.course(Way::Pull));
                let effort = (allowance / 100 * PLANNING_PERCENT).min(MAX_PLANNING);
                let order = find_plan(backward, lone_box, (plan, seed), effort, &lease, meter)
                    .boxed()
                    .await?;
                Box::new(PackingGuide::new(board, lone_box, order, prefers_far, seed))
            }
        };
        let mut search = Fess::new(course, guide, style, lease);
        if spec.opening == Opening::Repair {
            search.confine(&repair, meter)?;
        }
        Ok(Self { search, allowance, aim, targets })
    }

    /// Ends an attempt that has had its work. A repair's best position replaces the lane's,
    /// unless it has more flaws.
    pub fn end(
        self,
        spec: &LaneSpec,
        history: &mut History,
        context: Context<N>,
        best_paths: &BestPaths<N>,
    ) {
        let board = context.board;
        // The macro evaluates its arguments only if it logs them.
        tracing::trace!(
            lane = spec.name,
            "restarting; its best position was\n{}",
            self.search.best_path().last().map(|best| board.picture(best)).unwrap_or_default()
        );
        if spec.opening == Opening::Repair {
            let path = self.search.best_path();
            let count = |path: &[State<N>]| Some(flaws(board, self.targets, path.last()?));
            let (old, new) = (count(&best_paths.get(spec.name)), count(&path));
            let beats = |margin| new.is_some_and(|new| old.is_none_or(|old| new < old + margin));
            history.failures = if beats(0) { 0 } else { history.failures.saturating_add(1) };
            if beats(1 + u32::from(history.latest.is_multiple_of(SETBACK_PERIOD))) {
                best_paths.set(spec, path, context);
            }
        }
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

    #[test]
    fn restarts_follow_the_luby_sequence() {
        let lengths: Vec<_> = (0..15).map(restart_length).collect();
        assert_eq!(lengths, [1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8]);
    }
}
