//! Closing in on the optimum from both sides.
//!
//! Provers raise the lower bound while the vicinity search lowers the upper. Whichever has had the least
//! counted work for its share goes next, so one thread always does the same thing.

use super::{AtBound, BidirectionalDijkstra, Bounds, OneWay, Prover, TangleBound};
use crate::board::Way;
use crate::context::Context;
use crate::moves::Order;
use crate::options::Metric;
use crate::outcome::Limit;
use crate::runtime::{Boxed, FairShare, Task, side_by_side};
use crate::shorten::VicinitySearch;

/// A prover's slice is an eighth of the work so far, within these limits.
const SLICES: (u64, u64) = (40_000, 20_000_000);

/// Other threads start only after this much work, which an easy level never needs.
const SOLO_WORK: u64 = 5_000_000;

/// More threads than this find nothing to do.
const MAX_THREADS: usize = 64;

/// For so many threads there is one copy of each prover that can share its work.
const THREADS_PER_COPY: usize = 4;

/// The vicinity search's share when it is the main job. While pushes might be saved it depends on how
/// far the bound is: near it, the provers often find a solution that meets it, and far from it never.
const SHORTENING_SHARE: u64 = 60;
const NARROW_GAP: u32 = 10;
const NARROW_GAP_SHARE: u64 = 40;
const WIDE_GAP_SHARE: u64 = 800;

/// When a job runs.
#[derive(Clone, Copy)]
struct Clock {
    share: u64,
    /// The work done before it starts, by the others.
    delay: u64,
    had: FairShare,
}

impl Clock {
    fn new(share: u64, delay_in_millions: u64) -> Self {
        Self { share, delay: delay_in_millions * 1_000_000, had: FairShare::default() }
    }

    /// The job with the least goes next.
    fn reading(&self, work: u64) -> (bool, FairShare) {
        (work < self.delay, self.had)
    }
}

/// Not generic, so that it is compiled once.
fn sort(provers: &mut [(Box<dyn Prover + '_>, Clock)], work: u64) {
    provers.sort_by_key(|(_, clock)| clock.reading(work));
}

/// What the search is for, which decides the vicinity search's share of the work.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Proof,
    /// The provers are there to end the search on a level that is small enough, or to meet the bound.
    Shortness,
}

impl Purpose {
    /// Whether a given solution is to have fewer pushes.
    fn seeks_pushes(self, metric: Metric) -> bool {
        self == Purpose::Shortness && Order::of(metric) == Order::PushesFirst
    }
}

pub(super) struct Anytime<'a, const N: usize> {
    context: Context<'a, N>,
    metric: Metric,
    purpose: Purpose,
    pub bounds: Bounds,
    /// A job that runs out of memory is dropped, which leaves its memory to the others.
    provers: Vec<(Box<dyn Prover + 'a>, Clock)>,
    vicinity: Option<Box<VicinitySearch<'a, N>>>,
    /// `None` once the vicinity search is done.
    vicinity_clock: Option<Clock>,
    pub work: u64,
}

impl<'a, const N: usize> Anytime<'a, N> {
    pub fn new(context: Context<'a, N>, metric: Metric, purpose: Purpose) -> Self {
        let Context { tables, board, budget, .. } = context;
        let one_way = |way, clock| {
            Some((Box::new(OneWay::new(tables, way, metric)) as Box<dyn Prover>, clock))
        };
        let two_way = |clock| {
            let new = || Box::new(BidirectionalDijkstra::new(tables, Order::of(metric), budget));
            // On a level that starts solved, its halves would meet before the first push.
            (!board.is_solved(board.start.boxes)).then(|| (new() as Box<dyn Prover>, clock))
        };
        let provers = match metric {
            Metric::Pushes => [
                one_way(Way::Push, Clock::new(4, 0)),
                one_way(Way::Pull, Clock::new(3, 3)),
                two_way(Clock::new(2, 30)),
            ],
            Metric::Moves => [
                two_way(Clock::new(8, 0)),
                one_way(Way::Push, Clock::new(1, 100)),
                one_way(Way::Pull, Clock::new(1, 100)),
            ],
            Metric::PushesMoves | Metric::MovesPushes => {
                [one_way(Way::Push, Clock::new(5, 0)), one_way(Way::Pull, Clock::new(4, 3)), None]
            }
        };
        let mut provers = Vec::from_iter(provers.into_iter().flatten());
        if metric == Metric::Pushes || purpose.seeks_pushes(metric) {
            // Together they often meet the bound, so they matter more where no proof is asked for.
            let clock = |share: u64, delay| {
                Clock::new(share * if purpose == Purpose::Proof { 1 } else { 6 }, delay)
            };
            let copies = context.threads.min(MAX_THREADS).div_ceil(THREADS_PER_COPY);
            for prover in TangleBound::copies(tables, copies) {
                provers.push((Box::new(prover), clock(4, 30)));
            }
            // Few of the widest boards would suit it, so it is not compiled for them.
            if const { N <= 12 } {
                let copies = if AtBound::suits(board) { copies } else { 0 };
                for (copy, way) in
                    (0..copies).flat_map(|copy| [(copy, Way::Push), (copy, Way::Pull)])
                {
                    provers.push((Box::new(AtBound::new(tables, way, copy)), clock(3, 60)));
                }
            }
        }
        let vicinity_clock = Some(match (purpose, Order::of(metric)) {
            (Purpose::Shortness, _) => Clock::new(SHORTENING_SHARE, 0),
            (Purpose::Proof, Order::PushesFirst) => Clock::new(4, 0),
            (Purpose::Proof, Order::MovesFirst) => Clock::new(1, 100),
        });
        let bounds = Bounds::new(metric);
        Self { context, metric, purpose, bounds, provers, vicinity: None, vicinity_clock, work: 0 }
    }

    pub fn can_prove(&self) -> bool {
        !self.provers.is_empty()
    }

    pub fn can_shorten(&self) -> bool {
        self.vicinity_clock.is_some() && self.bounds.best().is_some()
    }

    /// Shows the bounds to the search's owner.
    pub fn show(&self) {
        self.context.scoreboard.show_bound(self.bounds.lower);
        self.bounds.best().inspect(|best| self.context.scoreboard.show_solution(best));
    }

    /// Runs one slice of the jobs that are furthest behind.
    pub async fn advance(&mut self) -> Result<(), Limit> {
        self.show();
        self.context.budget.meter().checkpoint().await?;
        let work = self.work;
        let threads = if work < SOLO_WORK { 1 } else { self.context.threads.min(MAX_THREADS) };
        sort(&mut self.provers, work);
        let theirs = self.provers.first().map(|(_, clock)| clock.reading(work));
        let is_behind = |ours: Clock| theirs.is_none_or(|theirs| ours.reading(work) <= theirs);
        if self.can_shorten() && self.vicinity_clock.is_some_and(is_behind) {
            match self.shorten(threads).boxed().await {
                Err(Limit::Memory) if self.purpose == Purpose::Shortness && self.can_prove() => {
                    self.provers.clear()
                }
                Err(Limit::Memory) => (self.vicinity, self.vicinity_clock) = (None, None),
                other => other?,
            }
            Ok(())
        } else {
            self.prove(threads).boxed().await
        }
    }

    async fn shorten(&mut self, threads: usize) -> Result<(), Limit> {
        let Context { tables, board, budget, .. } = self.context;
        let (Some(best), Some(clock)) = (self.bounds.best(), &mut self.vicinity_clock) else {
            return Ok(());
        };
        let (potential, _) = tables.potential(&mut budget.meter()).boxed().await?;
        let start =
            || Box::new(VicinitySearch::new(board, potential, self.metric, best.clone(), budget));
        let vicinity = self.vicinity.get_or_insert_with(start);
        vicinity.adopt(best);
        vicinity.bound_pushes(self.bounds.lower);
        let work = vicinity.advance(threads, budget).boxed().await;
        self.bounds.offer(vicinity.best.clone());
        let gap = vicinity.best.length().pushes.saturating_sub(self.bounds.lower);
        let share = match gap {
            _ if gap == 0 || !self.purpose.seeks_pushes(self.metric) => clock.share,
            ..=NARROW_GAP => NARROW_GAP_SHARE,
            _ => WIDE_GAP_SHARE,
        };
        clock.had.charge(work?, share);
        self.work += work?;
        if vicinity.is_exhausted() {
            (self.vicinity, self.vicinity_clock) = (None, None);
        }
        Ok(())
    }

    /// Runs a prover on each thread, each on its own copy of the bounds.
    async fn prove(&mut self, threads: usize) -> Result<(), Limit> {
        let (budget, slice) = (self.context.budget, (self.work / 8).clamp(SLICES.0, SLICES.1));
        let jobs = self.provers.iter_mut().take(threads).map(|(prover, _)| {
            let mut bounds = self.bounds.clone();
            Box::pin(async move {
                let mut meter = budget.meter();
                let result = prover.advance(&mut bounds, slice, &mut meter).boxed().await;
                (bounds, result, meter.work_done())
            }) as Task<Report>
        });
        let jobs = jobs.collect();
        let reports = side_by_side(jobs).await;
        let mut outcome = Ok(());
        for (index, (bounds, result, work)) in reports.into_iter().enumerate().rev() {
            self.bounds.merge(bounds);
            let clock = &mut self.provers[index].1;
            clock.had.charge(work, clock.share);
            self.work += work;
            match result {
                Ok(()) if self.provers[index].0.is_spent() => drop(self.provers.remove(index)),
                Ok(()) => {}
                Err(Limit::Memory) => drop(self.provers.remove(index)),
                Err(limit) => outcome = Err(limit),
            }
        }
        // The others might go on for ever.
        if self.purpose == Purpose::Proof
            && !self.provers.iter().any(|(prover, _)| prover.is_complete())
        {
            self.provers.clear();
        }
        outcome
    }
}

/// The bounds as a prover left them, how its slice ended, and its work.
type Report = (Bounds, Result<(), Limit>, u64);
