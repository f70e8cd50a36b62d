//! One thread's loop: take a lane, run a slice of it, put it back.

use std::sync::Mutex;

use super::lanes::MS;
use super::recipe::Attempt;
use super::schedule::{Ending, Lane, Schedule};
use super::shared::{Shared, lock};
use crate::board::Way;
use crate::budget::Meter;
use crate::deadlock::Detector;
use crate::outcome::Limit;
use crate::strategy::guided::Step;

/// The work in one slice: long enough to keep a lane's tables in the cache.
const SLICE: u64 = MS;

/// A slice in which a lane betters its best position is charged at this fraction, which shifts
/// the mix toward lanes that make progress.
const PROGRESS_DISCOUNT: u64 = 2;

/// How a slice ended.
enum Slice<const N: usize> {
    Stalled,
    Progressed,
    Answered(Ending<N>),
}

/// Ends the solve if its thread panics, which is not noticed until all the others have stopped.
struct StopOnPanic<'w, 's, const N: usize>(&'w Mutex<Schedule<'s, N>>);

impl<const N: usize> Drop for StopOnPanic<'_, '_, N> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            lock(self.0).end(Ending::Stopped(Limit::Cancelled));
        }
    }
}

pub(super) struct Worker<'w, 's, 'a, const N: usize> {
    shared: &'s Shared<'a, N>,
    schedule: &'w Mutex<Schedule<'s, N>>,
    detectors: [Option<Detector<'s, N>>; 2],
    /// The most that one of this thread's detectors may cache.
    cache_limit: usize,
    /// The hash and number of each node opened in this slice.
    opened: Vec<(u32, u32)>,
    meter: Meter<'a>,
}

impl<'w, 's, 'a, const N: usize> Worker<'w, 's, 'a, N> {
    pub fn new(
        shared: &'s Shared<'a, N>,
        schedule: &'w Mutex<Schedule<'s, N>>,
        threads: usize,
    ) -> Self {
        let (cache_limit, meter) =
            (shared.budget.memory_limit() / 6 / threads, shared.budget.meter());
        Self { shared, schedule, detectors: [None, None], cache_limit, opened: Vec::new(), meter }
    }

    /// Runs lanes until the solve ends, none is free, or this thread has done `work` in all.
    pub fn run(&mut self, work: u64) {
        let _stop_others = StopOnPanic(self.schedule);
        while self.meter.work_done() < work {
            let Some(mut lane) = lock(self.schedule).take() else { return };
            let before = self.meter.work_done();
            self.opened.clear();
            let slice = self.run_slice(&mut lane);
            let spent = self.meter.work_done() - before;
            let mut schedule = lock(self.schedule);
            match slice {
                Ok(Slice::Stalled) => lane.charge(spent),
                Ok(Slice::Progressed) if lane.recipe.joins > 0 => {
                    lane.charge(spent / PROGRESS_DISCOUNT)
                }
                Ok(Slice::Progressed) => lane.charge(spent),
                Ok(Slice::Answered(ending)) => {
                    tracing::debug!(lane = lane.recipe.name, "answered");
                    return schedule.end(ending);
                }
                Err(Limit::Memory) => {
                    // Tables that failed to grow may be half updated, so none is used again.
                    (lane.attempt, self.detectors) = (None, [None, None]);
                    lane.charge(spent + SLICE);
                    schedule.count_eviction();
                }
                Err(limit) => return schedule.end(Ending::Stopped(limit)),
            }
            schedule.put_back(lane, &self.opened);
        }
    }

    fn run_slice(&mut self, lane: &mut Lane<'s, N>) -> Result<Slice<N>, Limit> {
        let (shared, meter, recipe) = (self.shared, &mut self.meter, lane.recipe);
        if let Some(spent) = lane.attempt.take_if(|attempt| attempt.allowance == 0) {
            let best = spent.explorer.state(spent.explorer.best().1);
            tracing::trace!(
                lane = recipe.name,
                "restarting; its best position was\n{}",
                shared.board.picture(best)
            );
        }
        let Attempt { explorer, allowance, aim } = &mut **match &mut lane.attempt {
            Some(attempt) => attempt,
            none => none.insert(Box::new(recipe.begin(
                shared,
                lane.numbers.next().unwrap_or(0),
                meter,
            )?)),
        };
        let detector = &mut self.detectors[recipe.way as usize];
        let detector = detector
            .get_or_insert_with(|| Detector::new(shared.knowledge(recipe.way), shared.budget));
        detector.trim_caches(self.cache_limit);
        detector.catch_up()?;

        let (start, best) = (meter.work_done(), explorer.best());
        while meter.work_done() - start < SLICE {
            let mut path = match explorer.step(detector, meter)? {
                Step::Nothing => continue,
                Step::Exhausted => return Ok(Slice::Answered(Ending::Unsolvable)),
                Step::Finished(node) => explorer.path(node),
                Step::Opened(node) if aim.last() == Some(explorer.state(node)) => {
                    explorer.path(node).into_iter().chain(aim.iter().rev().copied()).collect()
                }
                Step::Opened(node) => {
                    self.opened.push((explorer.state(node).hash() as u32, node));
                    continue;
                }
            };
            if recipe.way == Way::Pull {
                path.reverse();
            }
            return Ok(Slice::Answered(Ending::Solved(path)));
        }
        *allowance = allowance.saturating_sub(meter.work_done() - start);
        if explorer.best() == best {
            return Ok(Slice::Stalled);
        }
        shared.set_beacon(recipe.name, explorer.path(explorer.best().1));
        Ok(Slice::Progressed)
    }
}
