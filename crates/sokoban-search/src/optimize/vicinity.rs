//! Pass after pass, wider whenever they stop paying.

use super::beam::Beam;
use super::pass::run_pass;
use crate::cost;
use crate::task::Boxed;

use crate::board::Board;
use crate::bound::Potential;
use crate::budget::Budget;
use crate::options::Metric;
use crate::outcome::Limit;
use crate::strategy::optimal::{Order, Solution};
use crate::task::{Task, side_by_side};

/// Passes stop widening here, at some tens of thousands of positions for each leg.
const LAST_STAGE: u32 = 13;

/// Before this stage a pass is too short to be worth a thread.
const FIRST_PARALLEL_STAGE: u32 = 4;

/// While pushes can still be saved, they get this many times the work that the tie-break gets.
const PUSHES_SHARE: u64 = 5;

/// What a pass found, and its work.
type PassResult = Result<(Option<Solution>, u64), Limit>;

/// One series of passes that all count alike.
struct Series {
    order: Option<Order>,
    stage: u32,
    passes: u64,
    /// Passes in a row that found nothing.
    failures: u32,
    work: u64,
}

impl Series {
    fn new(order: Option<Order>) -> Self {
        Self { order, stage: 0, passes: 0, failures: 0, work: 0 }
    }

    fn record(&mut self, has_improved: bool) {
        self.failures = if has_improved { 0 } else { self.failures + 1 };
        if self.failures > self.stage / 2 {
            (self.stage, self.failures) = (self.stage + 1, 0);
        }
    }
}

/// A resumable search for shorter solutions near a given one.
pub(super) struct VicinitySearch<'a, const N: usize> {
    board: &'a Board<N>,
    potential: &'a Potential,
    order: Order,
    pub best: Solution,
    /// The solution that passes follow. It ties with the best on the first criterion; letting it
    /// drift among such ties gives each pass a new vicinity.
    current: Solution,
    by_pushes: Option<Series>,
    by_moves: Option<Series>,
}

impl<'a, const N: usize> VicinitySearch<'a, N> {
    /// With [`Metric::Pushes`], no work goes into the moves.
    pub fn new(
        board: &'a Board<N>,
        potential: &'a Potential,
        metric: Metric,
        solution: Solution,
    ) -> Self {
        let order = Order::of(metric);
        Self {
            board,
            potential,
            order,
            current: solution.clone(),
            best: solution,
            by_pushes: (order == Order::PushesFirst).then(|| Series::new(None)),
            by_moves: (metric != Metric::Pushes).then(|| Series::new(Some(order))),
        }
    }

    /// Goes on from `solution` if it is better than the best.
    pub fn adopt(&mut self, solution: &Solution) {
        if self.order.key(solution.length()) < self.order.key(self.best.length()) {
            (self.best, self.current) = (solution.clone(), solution.clone());
        }
    }

    /// Stops looking for fewer pushes if the best solution has no more than this proved bound.
    pub fn bound_pushes(&mut self, lower_bound: u32) {
        self.by_pushes.take_if(|_| self.best.length().pushes <= lower_bound);
    }

    /// Whether nothing is left to try.
    pub fn is_exhausted(&self) -> bool {
        self.by_pushes.is_none() && self.by_moves.is_none()
    }

    /// Runs one pass on each thread, for no more than about `allowance`. Returns the work of one.
    pub async fn advance(
        &mut self,
        allowance: u64,
        threads: usize,
        budget: &Budget,
    ) -> Result<u64, Limit> {
        let is_moves_turn = match (&self.by_pushes, &self.by_moves) {
            (Some(pushes), Some(moves)) => moves.work * PUSHES_SHARE < pushes.work,
            (pushes, _) => pushes.is_none(),
        };
        let slot = if is_moves_turn { &mut self.by_moves } else { &mut self.by_pushes };
        let Some(series) = slot else { return Ok(0) };
        let (board, potential) = (self.board, self.potential);
        let followed = if is_moves_turn { &self.best } else { &self.current };
        let (order, stage) = (series.order, series.stage);
        let run = |pass: u64| -> Task<PassResult> {
            Box::pin(async move {
                let (beam, mut meter) = (Beam::new(order, stage, pass), budget.meter());
                meter.checkpoint().await?;
                let (pushes, lease) = (&followed.pushes, budget.lease());
                let found = run_pass(board, potential, pushes, beam, allowance, lease, &mut meter)
                    .boxed()
                    .await?;
                meter.work(cost::SOLUTION_STEP.each(followed.steps.len()));
                Ok((
                    found.map(|pushes| Solution::from_pushes(&board.grid, pushes)),
                    meter.work_done(),
                ))
            })
        };
        let threads = if stage < FIRST_PARALLEL_STAGE { 1 } else { threads as u64 };
        let passes = (series.passes..series.passes + threads).map(run).collect();
        let results = side_by_side(passes).boxed().await;
        // An odd step, so that the first thread alternates between forward and backward.
        series.passes += threads | 1;

        let key = |solution: &Solution| self.order.key(solution.length());
        let (mut work, mut has_improved, mut stopped) = (0, false, Ok(()));
        for result in results {
            let (found, spent) = result.unwrap_or_else(|limit| {
                stopped = Err(limit);
                (None, 0)
            });
            work = work.max(spent);
            let Some(found) = found else { continue };
            let (new, old) = (key(&found), key(&self.best));
            has_improved |= if is_moves_turn { new < old } else { new >> 32 < old >> 32 };
            if new < old {
                self.best = found.clone();
            }
            if new < old || !is_moves_turn && new >> 32 == old >> 32 {
                self.current = found;
            }
        }
        series.work += work;
        series.record(has_improved);
        slot.take_if(|series| series.stage > LAST_STAGE);
        self.bound_pushes(self.potential.at_start());
        stopped.map(|()| work)
    }
}
