//! Closing in on the optimum from both sides.
//!
//! Two provers, one forward and one backward, raise the lower bound, while the shortener lowers the
//! upper. Whichever has had the least counted work for its share goes next, so one thread always
//! does the same thing.

use super::shortener::Shortener;
use super::threads::side_by_side;
use crate::board::Way;
use crate::options::Metric;
use crate::outcome::Limit;
use crate::strategy::optimal::{Bounds, Prover, Tables};

/// A slice is an eighth of the work so far, within these limits.
const SLICES: (u64, u64) = (40_000, 20_000_000);

/// Other threads start only after this much work, which an easy level never needs.
const SOLO_WORK: u64 = 5_000_000;

/// The jobs, as indices: the provers by [`Way`], then this.
const SHORTENER: usize = 2;

/// How the work is divided among the jobs.
pub(super) struct Plan {
    pub shares: [u64; 3],
    /// The work that goes by before each job starts.
    pub delays: [u64; 3],
}

/// What a job reports: its index, the bounds as it left them, and its work.
type Report = (usize, Bounds, Result<u64, Limit>);

pub(super) struct Pincer<'a, const N: usize> {
    tables: &'a Tables<'a, N>,
    metric: Metric,
    plan: Plan,
    threads: usize,
    pub bounds: Bounds,
    /// A job that ran out of memory is dropped, which leaves its memory to the others.
    provers: [Option<Prover<'a, N>>; 2],
    shortener: Option<Shortener<'a, N>>,
    is_shortener_done: bool,
    /// Each job's work.
    spent: [u64; 3],
}

impl<'a, const N: usize> Pincer<'a, N> {
    pub fn new(tables: &'a Tables<'a, N>, metric: Metric, plan: Plan, threads: usize) -> Self {
        Self {
            tables,
            metric,
            plan,
            threads,
            bounds: Bounds::new(metric),
            provers: [Way::Push, Way::Pull].map(|way| Some(Prover::new(tables, way, metric))),
            shortener: None,
            is_shortener_done: false,
            spent: [0; 3],
        }
    }

    pub fn work(&self) -> u64 {
        self.spent.iter().sum()
    }

    pub fn can_prove(&self) -> bool {
        self.provers.iter().any(Option::is_some)
    }

    pub fn can_shorten(&self) -> bool {
        !self.is_shortener_done && self.bounds.best().is_some()
    }

    /// Runs one slice on each thread.
    pub fn advance(&mut self) -> Result<(), Limit> {
        let (work, budget) = (self.work(), self.tables.budget);
        let is_able =
            |job: usize| self.provers.get(job).map_or(self.can_shorten(), Option::is_some);
        let mut due: Vec<usize> = (0..3).filter(|&job| is_able(job)).collect();
        due.sort_by_key(|&job| {
            (work < self.plan.delays[job], self.spent[job] / self.plan.shares[job])
        });
        let threads = if work < SOLO_WORK { 1 } else { self.threads };
        // The shortener takes all the threads when its turn comes; the provers take one each.
        match due.first() {
            Some(&SHORTENER) => due.truncate(1),
            _ => due.retain(|&job| job != SHORTENER),
        }
        due.truncate(threads);
        if due.contains(&SHORTENER) {
            self.brief_shortener()?;
        }
        let slice = (work / 8).clamp(SLICES.0, SLICES.1);
        let mut jobs: Vec<Box<dyn FnOnce() -> Report + Send>> = Vec::new();
        for (job, prover) in self.provers.iter_mut().enumerate() {
            if let Some(prover) = prover.as_mut().filter(|_| due.contains(&job)) {
                let mut bounds = self.bounds.clone();
                jobs.push(Box::new(move || {
                    let work = prover.advance(&mut bounds, slice);
                    (job, bounds, work)
                }));
            }
        }
        if let Some(shortener) = self.shortener.as_mut().filter(|_| due.contains(&SHORTENER)) {
            let mut bounds = self.bounds.clone();
            jobs.push(Box::new(move || {
                let work = shortener.advance(u64::MAX, threads, budget);
                bounds.offer(shortener.best.clone());
                (SHORTENER, bounds, work)
            }));
        }
        let mut outcome = Ok(());
        for (job, bounds, work) in side_by_side(jobs) {
            self.bounds.merge(bounds);
            match work {
                Ok(work) => self.spent[job] += work,
                Err(Limit::Memory) => self.retire(job),
                Err(limit) => outcome = Err(limit),
            }
        }
        if self.shortener.as_ref().is_some_and(Shortener::is_exhausted) {
            self.retire(SHORTENER);
        }
        outcome
    }

    /// Tells the shortener what the others have found.
    fn brief_shortener(&mut self) -> Result<(), Limit> {
        let Some(best) = self.bounds.best() else { return Ok(()) };
        let potential = self.tables.potential(&mut self.tables.budget.meter())?;
        let start = || Shortener::new(self.tables.board, potential, self.metric, best.clone());
        let shortener = self.shortener.get_or_insert_with(start);
        shortener.adopt(best);
        shortener.bound_pushes(self.bounds.lower);
        Ok(())
    }

    fn retire(&mut self, job: usize) {
        match self.provers.get_mut(job) {
            Some(prover) => *prover = None,
            None => (self.shortener, self.is_shortener_done) = (None, true),
        }
    }
}
