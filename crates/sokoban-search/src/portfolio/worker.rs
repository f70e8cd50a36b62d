//! One thread's loop: take a lane, run a slice of it, put it back.

use std::sync::Mutex;

use super::schedule::{Ending, Lane, Schedule, lock};
use super::shared::Shared;
use crate::board::Way;
use crate::budget::Meter;
use crate::deadlock::Detector;
use crate::outcome::Limit;
use crate::strategy::guided::Step;

/// The work in one slice: long enough to keep a lane's tables in the cache.
const SLICE: u64 = 1_000_000;

pub(super) struct Worker<'w, 's, 'a, const N: usize> {
    shared: &'w Shared<'s, 'a, N>,
    schedule: &'w Mutex<Schedule<'s, N>>,
    detectors: [Option<Detector<'s, N>>; 2],
    /// The hash and number of each node opened in this slice.
    opened: Vec<(u32, u32)>,
    meter: Meter<'a>,
}

impl<'w, 's, 'a, const N: usize> Worker<'w, 's, 'a, N> {
    pub fn new(shared: &'w Shared<'s, 'a, N>, schedule: &'w Mutex<Schedule<'s, N>>) -> Self {
        Self { shared, schedule, detectors: [None, None], opened: Vec::new(), meter: shared.budget.meter() }
    }

    /// Runs lanes until the solve ends, none is free, or this thread has done `work` in all.
    pub fn run(&mut self, work: u64) {
        while self.meter.work_done() < work {
            let Some(mut lane) = lock(self.schedule).take() else { return };
            let before = self.meter.work_done();
            self.opened.clear();
            let result = self.run_slice(&mut lane);
            let spent = self.meter.work_done() - before;
            lane.clock += spent * 4 / lane.recipe.share();
            let mut schedule = lock(self.schedule);
            match result {
                Ok(None) => {}
                Ok(Some(ending)) => schedule.end(ending),
                Err(Limit::Memory) => {
                    lane.explorer = None;
                    lane.clock += SLICE;
                    self.detectors = [None, None];
                    schedule.count_eviction();
                }
                Err(limit) => schedule.end(Ending::Stopped(limit)),
            }
            if !schedule.is_over() {
                schedule.put_back(lane, &self.opened);
            } else if let Some(explorer) = &lane.explorer {
                tracing::debug!(lane = lane.recipe.name, lane.attempt, nodes = explorer.len(), work = self.meter.work_done() / 1_000_000, "last");
            }
        }
    }

    fn run_slice(&mut self, lane: &mut Lane<'s, N>) -> Result<Option<Ending<N>>, Limit> {
        let (shared, meter) = (self.shared, &mut self.meter);
        if let Some(old) = lane.explorer.take_if(|_| lane.allowance == 0) {
            let (score, node) = old.best();
            tracing::debug!(lane = lane.recipe.name, lane.attempt, nodes = old.len(), best = format_args!("{:x}", score.0), "gave up");
            tracing::trace!("best position:\n{}", shared.board.picture(old.state(node)));
        }
        let explorer = match &mut lane.explorer {
            Some(explorer) => explorer,
            empty => {
                let attempt = lane.attempt;
                lane.attempt += lane.attempt_step;
                let (explorer, allowance) = lane.recipe.begin(shared, attempt, meter)?;
                lane.allowance = allowance;
                empty.insert(explorer)
            }
        };
        let way = explorer.way();
        let detector = &mut self.detectors[way as usize];
        // The caches refill quickly; the patterns that they led to are kept.
        detector.take_if(|detector| detector.memory() > shared.budget.memory_limit() / 6);
        let detector = detector.get_or_insert_with(|| Detector::new(shared.knowledge(way), shared.budget));
        detector.catch_up()?;
        let (start, slice) = (meter.work_done(), SLICE.min(lane.allowance));
        while meter.work_done() - start < slice {
            match explorer.step(detector, meter)? {
                Step::Nothing => {}
                Step::Opened(node) => self.opened.push((explorer.state(node).hash() as u32, node)),
                Step::Exhausted => return Ok(Some(Ending::Unsolvable)),
                Step::Finished(node) => {
                    let mut path = explorer.path(node);
                    if way == Way::Pull {
                        path.reverse();
                    }
                    return Ok(Some(Ending::Solved(path)));
                }
            }
        }
        lane.allowance = lane.allowance.saturating_sub(meter.work_done() - start);
        Ok(None)
    }
}
