//! One run of a lane: how it is set up, and what it hands on to the next.

use super::best_paths::{Best, BestPaths};
use super::chase;
use super::lanes::MS;
use super::spec::{LaneSpec, Opening, Steering};
use crate::board::{Bits, State, Way};
use crate::budget::Meter;
use crate::outcome::Limit;
use crate::plan::find_plan;
use crate::strategy::guided::{
    Fess, Guide, LooseningGuide, MatchingGuide, PackingGuide, Repair, flaws,
};
use crate::strategy::{Context, Turn, restart_length};
use crate::task::Boxed;

/// The share of an attempt's work that the search for its plan may take, and the most: while it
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
    pub latest: Turn,
    next: Turn,
    /// The repairs in a row that removed no flaw.
    failures: u32,
}

impl History {
    pub fn new(copy: u32) -> Self {
        Self { latest: Turn::first(copy), next: Turn::first(copy), failures: 0 }
    }

    /// Begins another attempt.
    pub fn advance(&mut self) -> Turn {
        self.latest = self.next.take();
        self.latest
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
    /// What its allowance is raised to whenever it reaches a better cell.
    pub patience: u64,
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
        let turn = history.advance();
        let Context { tables, board, budget, .. } = context;
        let (lease, seed) = (budget.lease(), turn.seed());
        let (steering, style) = spec.method(turn, board);
        let course = tables.course(spec.way);
        if style.thorough {
            tables.build_pairs(spec.way, meter).boxed().await?;
        }
        let Best { path, aim } = match (spec.aims_at, spec.opening) {
            (Some(lane), Opening::Chase(sources)) => {
                chase::pair(best_paths, (lane, sources), (spec.way, turn))
            }
            (Some(lane), _) => Best { path: Vec::new(), aim: best_paths.get(lane, turn.copy).path },
            (None, _) => Best::default(),
        };
        let targets = aim.last().map_or(course.targets, |state| state.boxes);

        let (length, repair) = match spec.opening {
            Opening::Fresh | Opening::Chase(_) => {
                (turn.length(spec.methods) * steering.scale(board), Repair::default())
            }
            Opening::Repair => {
                let length = restart_length(history.failures / FAILURES_PER_ROUND);
                let flawed = (best_paths.get(spec.name, turn.copy).path, targets);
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
        search.follow(&path);
        if spec.opening == Opening::Repair {
            search.confine(&repair, meter)?;
        }
        // Starting again would throw away a plan that still works.
        let patience = if matches!(steering, Steering::Plan { .. }) { allowance } else { 0 };
        Ok(Self { search, allowance, patience, aim, targets })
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
        let (board, Turn { copy, count: number }) = (context.board, history.latest);
        // The macro evaluates its arguments only if it logs them.
        tracing::trace!(
            lane = spec.name,
            "restarting; its best position was\n{}",
            self.search.best_path().last().map(|best| board.picture(best)).unwrap_or_default()
        );
        if spec.opening == Opening::Repair {
            let path = self.search.best_path();
            let count = |path: &[State<N>]| Some(flaws(board, self.targets, path.last()?));
            let (old, new) = (count(&best_paths.get(spec.name, copy).path), count(&path));
            let beats = |margin| new.is_some_and(|new| old.is_none_or(|old| new < old + margin));
            history.failures = if beats(0) { 0 } else { history.failures.saturating_add(1) };
            if beats(1 + u32::from(number.is_multiple_of(SETBACK_PERIOD))) {
                best_paths.set(spec, copy, Best { path, aim: self.aim }, context);
            }
        }
    }
}
