//! One thread's loop: take a lane, run a slice of it, put it back.

use std::sync::Mutex;

use super::lane::{Ending, Pace, Report, SLICE, Team, Tools};
use super::schedule::Schedule;
use crate::outcome::Limit;
use crate::runtime::cost::MS;
use crate::runtime::lock;

/// A slice in which a lane betters its best position is charged at this fraction, which shifts
/// the mix toward lanes that make progress.
const PROGRESS_DISCOUNT: u64 = 2;

/// What a lane with nothing to try is charged, so that its share goes to the others for a while.
const IDLE_CHARGE: u64 = 1000 * MS;

pub(super) struct Worker<'w, 's, const N: usize> {
    team: Team<'s, N>,
    schedule: &'w Mutex<Schedule<'s, N>>,
    tools: Tools<'s, N>,
}

impl<'w, 's, const N: usize> Worker<'w, 's, N> {
    pub fn new(team: Team<'s, N>, schedule: &'w Mutex<Schedule<'s, N>>) -> Self {
        let meter = team.context.budget.meter();
        Self { team, schedule, tools: Tools { meter, detectors: [None, None], opened: Vec::new() } }
    }

    /// Runs lanes as one of so many `threads` until the solve ends, none is free, or this thread has
    /// done `work` in all. Without such an end, it returns when more threads are granted.
    pub async fn run(&mut self, work: u64, threads: usize) {
        let Self { team, ref mut tools, .. } = *self;
        while tools.meter.work_done() < work && (work < u64::MAX || threads == team.threads()) {
            let Some(mut slot) = lock(self.schedule).take() else { return };
            let (spec, before) = (slot.spec, tools.meter.work_done());
            tools.opened.clear();
            let lane = slot.lane.get_or_insert_with(|| spec.start(team, slot.first));
            let report = lane.advance(tools).await;
            let spent = tools.meter.work_done() - before;
            let mut schedule = lock(self.schedule);
            if report.is_ok() {
                schedule.count_useful_work(spent);
            }
            let charge = match report {
                Ok(Report::Went(Pace::Progressed)) => spent / PROGRESS_DISCOUNT,
                Ok(Report::Went(Pace::Idle)) => spent + IDLE_CHARGE,
                Ok(Report::Went(_)) => spent,
                Ok(Report::Retired) => {
                    schedule.retire(slot, threads);
                    continue;
                }
                Ok(Report::Ended(ending)) => {
                    tracing::debug!(lane = spec.name, "answered");
                    return schedule.end(ending);
                }
                Err(Limit::Memory) => {
                    // Tables that failed to grow may be half updated, so none is used again.
                    lane.restart();
                    tools.detectors = [None, None];
                    schedule.count_eviction();
                    spent + SLICE
                }
                Err(limit) => return schedule.end(Ending::Stopped(limit)),
            };
            schedule.charge(&mut slot, charge);
            schedule.put_back(slot, &tools.opened);
        }
    }
}
