//! One thread's count of nodes and work.

use std::sync::atomic::Ordering::Relaxed;

use super::Budget;
use crate::outcome::Limit;

/// Nodes drawn from the shared limit at a time, so that threads rarely touch a shared counter.
const NODES_PER_DRAW: u64 = 1024;

/// Work between looks at the clock.
const WORK_PER_CHECK: u64 = 200_000;

/// Counts nodes and work against a [`Budget`].
///
/// A unit of work is an estimate of a nanosecond. Unlike the clock it is the same on every run,
/// so searches may base decisions on it.
pub(crate) struct Meter<'b> {
    budget: &'b Budget,
    drawn: u64,
    unused: u64,
    work: u64,
    next_check: u64,
}

impl<'b> Meter<'b> {
    pub(super) fn new(budget: &'b Budget) -> Self {
        Self { budget, drawn: 0, unused: 0, work: 0, next_check: WORK_PER_CHECK }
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

    /// Counts work, and now and then checks the time limit and the cancel handle.
    #[inline]
    pub fn work(&mut self, amount: u64) -> Result<(), Limit> {
        self.work += amount;
        if self.work < self.next_check {
            return Ok(());
        }
        self.next_check = self.work + WORK_PER_CHECK;
        self.budget.check()
    }

    /// All the work counted on this meter.
    #[inline]
    pub fn work_done(&self) -> u64 {
        self.work
    }

    #[cold]
    fn draw(&mut self) -> Result<(), Limit> {
        self.settle();
        let limit = self.budget.node_limit;
        let share = |drawn: u64| (limit - drawn).div_ceil(16).min(NODES_PER_DRAW);
        let before = (self.budget.nodes_drawn)
            .fetch_update(Relaxed, Relaxed, |drawn| (drawn < limit).then(|| drawn + share(drawn)))
            .map_err(|_| Limit::Nodes)?;
        self.drawn = share(before);
        self.unused = self.drawn;
        Ok(())
    }

    /// Reports the nodes stored and hands back the rest of the draw.
    fn settle(&mut self) {
        self.budget.nodes.fetch_add(self.drawn - self.unused, Relaxed);
        self.budget.nodes_drawn.fetch_sub(self.unused, Relaxed);
        (self.drawn, self.unused) = (0, 0);
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.settle();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Options;

    #[test]
    fn the_node_limit_is_exact_across_meters() {
        let budget = Budget::new(&Options { node_limit: Some(5000), ..Options::default() });
        budget.meter().node().unwrap();
        let mut meter = budget.meter();
        let granted = std::iter::from_fn(|| meter.node().ok()).count();
        assert_eq!((granted, budget.nodes()), (4999, 5000));
    }
}
