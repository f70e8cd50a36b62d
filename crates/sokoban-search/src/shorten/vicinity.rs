//! Pass after pass, many narrow and a few wide.

use super::beam::Beam;
use super::bias::Tolls;
use super::pass::run_pass;
use crate::board::Board;
use crate::bound::Potential;
use crate::moves::{Order, Solution};
use crate::options::Metric;
use crate::outcome::Limit;
use crate::runtime::{Boxed, Budget, FairShare, Task, cost, side_by_side};

/// The usual passes keep some tens of positions for each leg, and the widest some tens of thousands.
const BASE_STAGE: u32 = 3;
const LAST_STAGE: u32 = 13;

/// The tolls shift so many times after so many passes in a row that gain nothing, but not in the
/// first few.
const SHIFTS: u64 = 3;
const STALLS_PER_TOLL: u32 = 2;
const TURNS_BEFORE_TOLLS: u64 = 10;

/// Before this stage a pass is too short to be worth a thread.
const FIRST_PARALLEL_STAGE: u32 = 3;

/// While pushes can still be saved, they get this many times the work that the tie-break gets.
const PUSHES_SHARE: u64 = 20;

/// What a pass found, and its work.
type PassResult = Result<(Option<Solution>, u64), Limit>;

/// One series of passes that all count alike.
struct Series {
    order: Option<Order>,
    /// The turns taken, and how many of them in a row have not improved on the best.
    turns: u64,
    idle: u64,
    passes: u64,
    had: FairShare,
}

impl Series {
    fn new(order: Option<Order>) -> Self {
        Self { order, turns: 0, idle: 0, passes: 0, had: FairShare::default() }
    }

    /// After a narrow start, each stage comes half as often as the one below, so that all get about
    /// the same work. A pass forward and one backward go together.
    fn stage(&self) -> u32 {
        let pair = self.turns / 2;
        match pair.checked_sub(BASE_STAGE.into()) {
            None => pair as u32,
            Some(count) => (BASE_STAGE + (count + 1).trailing_zeros()).min(LAST_STAGE),
        }
    }

    /// Whether even the widest passes have failed.
    fn is_spent(&self) -> bool {
        self.idle > 4 << (LAST_STAGE - BASE_STAGE)
    }
}

/// A resumable search for shorter solutions near a given one.
pub(crate) struct VicinitySearch<'a, const N: usize> {
    board: &'a Board<N>,
    potential: &'a Potential,
    order: Order,
    pub best: Solution,
    /// The solution that the passes for pushes follow. Tolls may have made it longer than the best.
    current: Solution,
    tolls: Tolls,
    /// Passes in a row that have not made it cheaper.
    stalls: u32,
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
            tolls: Tolls::new(&board.grid),
            stalls: 0,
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
            (Some(pushes), Some(moves)) => moves.had < pushes.had,
            (pushes, _) => pushes.is_none(),
        };
        let slot = if is_moves_turn { &mut self.by_moves } else { &mut self.by_pushes };
        let Some(series) = slot else { return Ok(0) };
        let (board, potential, tolls) = (self.board, self.potential, &self.tolls);
        let followed = if is_moves_turn { &self.best } else { &self.current };
        let (order, stage) = (series.order, series.stage());
        let run = |pass: u64| -> Task<PassResult> {
            Box::pin(async move {
                let (beam, mut meter) = (Beam::new(order, stage, pass), budget.meter());
                meter.checkpoint().await?;
                let pushes = &followed.pushes;
                let found = run_pass(board, potential, pushes, beam, tolls, allowance, &mut meter)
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
        let price = |solution: &Solution| tolls.price(&solution.pushes);
        let (mut work, mut stopped) = (0, Ok(()));
        (series.turns, series.idle, self.stalls) =
            (series.turns + 1, series.idle + 1, self.stalls + u32::from(!is_moves_turn));
        for result in results {
            let (found, spent) = result.unwrap_or_else(|limit| {
                stopped = Err(limit);
                (None, 0)
            });
            work = work.max(spent);
            let Some(found) = found else { continue };
            let (new, old) = (key(&found), key(&self.best));
            if new < old {
                self.best = found.clone();
                if is_moves_turn || new >> 32 < old >> 32 {
                    series.idle = 0;
                }
            }
            if !is_moves_turn && price(&found) < price(&self.current) {
                self.stalls = 0;
            }
            if new >> 32 < old >> 32 || !is_moves_turn && price(&found) <= price(&self.current) {
                self.current = found;
            }
        }
        if self.stalls >= STALLS_PER_TOLL && series.turns > TURNS_BEFORE_TOLLS {
            for shift in 0..SHIFTS {
                self.tolls.shift(
                    &board.grid,
                    potential,
                    &self.current.pushes,
                    series.passes + (shift << 32),
                );
            }
            self.stalls = 0;
        }
        series.had.charge(work, if is_moves_turn { 1 } else { PUSHES_SHARE });
        slot.take_if(|series| series.is_spent());
        self.bound_pushes(self.potential.at_start());
        stopped.map(|()| work)
    }
}
