//! One thread's count of nodes and work, and the points at which it pauses.

use std::future::poll_fn;
use std::sync::atomic::Ordering::Relaxed;
use std::task::Poll;

use super::Budget;
use crate::outcome::Limit;

/// Nodes drawn from the shared limit at a time, so that threads rarely touch a shared counter.
const NODES_PER_DRAW: u64 = 1024;

/// Work between looks at the budget.
const WORK_PER_CHECK: u64 = 50_000;

/// Counts nodes and work against a [`Budget`].
///
/// A unit of work is an estimate of a nanosecond. Unlike the clock it is the same on every run,
/// so searches may base decisions on it.
pub(crate) struct Meter<'b> {
    budget: &'b Budget,
    drawn: u64,
    unused: u64,
    work: u64,
    /// The part of `work` that the budget knows of.
    reported: u64,
    next_check: u64,
    is_paused: bool,
}

impl<'b> Meter<'b> {
    pub(super) fn new(budget: &'b Budget) -> Self {
        Self { budget, drawn: 0, unused: 0, work: 0, reported: 0, next_check: 0, is_paused: false }
    }

    pub fn budget(&self) -> &'b Budget {
        self.budget
    }

    /// Counts a state that is about to be stored.
    #[inline]
    pub fn node(&mut self) -> Result<(), Limit> {
        if self.unused == 0 {
            self.draw()?;
        }
        self.unused -= 1;
        Ok(())
    }

    /// Counts work.
    #[inline]
    pub fn work(&mut self, amount: u64) {
        self.work += amount;
    }

    /// All the work counted on this meter.
    #[inline]
    pub fn work_done(&self) -> u64 {
        self.work
    }

    /// Pauses here if the work allowed is done, and fails if the search must stop. Every loop that
    /// can run for long awaits this. It nearly always costs one comparison.
    #[inline]
    pub fn checkpoint(&mut self) -> impl Future<Output = Result<(), Limit>> + Send {
        poll_fn(|_| if self.work < self.next_check { Poll::Ready(Ok(())) } else { self.check() })
    }

    /// As [`checkpoint`](Self::checkpoint), but looks at the budget however little was done.
    pub fn checkpoint_now(&mut self) -> impl Future<Output = Result<(), Limit>> + Send {
        poll_fn(|_| self.check())
    }

    #[cold]
    fn check(&mut self) -> Poll<Result<(), Limit>> {
        self.report();
        let verdict = self.budget.check();
        // A resumed meter always goes on, so that every slice makes some progress.
        self.is_paused = !self.is_paused && verdict.is_ok() && self.budget.work_left() == 0;
        if self.is_paused {
            return Poll::Pending;
        }
        self.next_check = (self.work + 1).next_multiple_of(WORK_PER_CHECK);
        Poll::Ready(verdict)
    }

    #[cold]
    fn draw(&mut self) -> Result<(), Limit> {
        self.report_nodes();
        let limit = self.budget.limits.node_limit;
        let share = |drawn: u64| (limit - drawn).div_ceil(16).min(NODES_PER_DRAW);
        let before = (self.budget.limits.nodes_drawn)
            .fetch_update(Relaxed, Relaxed, |drawn| (drawn < limit).then(|| drawn + share(drawn)))
            .map_err(|_| Limit::Nodes)?;
        self.drawn = share(before);
        self.unused = self.drawn;
        Ok(())
    }

    /// Brings the budget up to date, and hands back the nodes drawn but not used.
    pub fn report(&mut self) {
        self.budget.work.fetch_add(self.work - self.reported, Relaxed);
        self.reported = self.work;
        self.report_nodes();
    }

    fn report_nodes(&mut self) {
        if self.drawn > 0 {
            self.budget.limits.nodes.fetch_add(self.drawn - self.unused, Relaxed);
            self.budget.limits.nodes_drawn.fetch_sub(self.unused, Relaxed);
            (self.drawn, self.unused) = (0, 0);
        }
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.report();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Options;

    #[test]
    fn the_node_limit_is_exact_across_meters() {
        let budget = Budget::new(&Options { node_limit: Some(5000), ..Options::default() });
        budget.nested().meter().node().unwrap();
        let mut meter = budget.meter();
        let granted = std::iter::from_fn(|| meter.node().ok()).count();
        assert_eq!((granted, budget.nodes()), (4999, 5000));
    }
}
