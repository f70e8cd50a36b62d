//! One thread's loop: take a lane, run a slice of it, put it back.

use std::sync::Mutex;

use super::attempt::Attempt;
use super::best_paths::{Best, BestPaths};
use super::lanes::MS;
use super::nested::{Nested, Pace};
use super::schedule::{Ending, Lane, Schedule};
use super::spec::Nest;
use super::usable_threads;
use crate::board::Way;
use crate::budget::{Meter, lock};
use crate::deadlock::Detector;
use crate::outcome::Limit;
use crate::strategy::Context;
use crate::strategy::guided::Step;
use crate::task::Boxed;

/// The work in one slice: long enough to keep a lane's tables in the cache.
const SLICE: u64 = MS;

/// A slice in which a lane betters its best position is charged at this fraction, which shifts
/// the mix toward lanes that make progress.
const PROGRESS_DISCOUNT: u64 = 2;

/// What a lane with nothing to try is charged, so that its share goes to the others for a while.
const IDLE_CHARGE: u64 = 1000 * MS;

/// The deadlock caches of one direction, over all threads, may take one part in this of the memory.
const CACHE_PARTS: usize = 6;

/// How a slice ended.
enum Slice<const N: usize> {
    Went(Pace),
    Answered(Ending<N>),
    /// The lane has ended without an answer.
    Retired,
}

pub(super) struct Worker<'w, 's, const N: usize> {
    context: Context<'s, N>,
    best_paths: &'s BestPaths<N>,
    schedule: &'w Mutex<Schedule<'s, N>>,
    detectors: [Option<Detector<'s, N>>; 2],
    /// The hash and number of each node opened in this slice.
    opened: Vec<(u32, u32)>,
    meter: Meter<'s>,
}

impl<'w, 's, const N: usize> Worker<'w, 's, N> {
    pub fn new(
        context: Context<'s, N>,
        best_paths: &'s BestPaths<N>,
        schedule: &'w Mutex<Schedule<'s, N>>,
    ) -> Self {
        Self {
            context,
            best_paths,
            schedule,
            detectors: [None, None],
            opened: Vec::new(),
            meter: context.budget.meter(),
        }
    }

    /// Runs lanes as one of so many `threads` until the solve ends, none is free, or this thread has
    /// done `work` in all. Without such an end, it returns when more threads are granted.
    pub async fn run(&mut self, work: u64, threads: usize) {
        while self.meter.work_done() < work
            && (work < u64::MAX || threads == usable_threads(self.context))
        {
            let Some(mut lane) = lock(self.schedule).take() else { return };
            let before = self.meter.work_done();
            self.opened.clear();
            let slice = match lane.spec.nest {
                Some(nest) => self.run_nested(&mut lane, nest).boxed().await,
                None => self.run_slice(&mut lane).boxed().await,
            };
            let spent = self.meter.work_done() - before;
            let mut schedule = lock(self.schedule);
            if slice.is_ok() {
                schedule.pardon(spent);
            }
            match slice {
                // The opening lane runs alone, so a discount would only keep the others waiting.
                Ok(Slice::Went(Pace::Progressed)) if lane.spec.joins > 0 => {
                    schedule.charge(&mut lane, spent / PROGRESS_DISCOUNT)
                }
                Ok(Slice::Went(Pace::Idle)) => schedule.charge(&mut lane, spent + IDLE_CHARGE),
                Ok(Slice::Retired) => {
                    schedule.retire(lane, threads);
                    continue;
                }
                Ok(Slice::Went(_)) => schedule.charge(&mut lane, spent),
                Ok(Slice::Answered(ending)) => {
                    tracing::debug!(lane = lane.spec.name, "answered");
                    return schedule.end(ending);
                }
                Err(Limit::Memory) => {
                    // Tables that failed to grow may be half updated, so none is used again.
                    (lane.attempt, lane.nested, self.detectors) = (None, None, [None, None]);
                    schedule.charge(&mut lane, spent + SLICE);
                    schedule.count_eviction();
                }
                Err(limit) => return schedule.end(Ending::Stopped(limit)),
            }
            schedule.put_back(lane, &self.opened);
        }
    }

    async fn run_nested(&mut self, lane: &mut Lane<'s, N>, nest: Nest) -> Result<Slice<N>, Limit> {
        let start = || Nested::new(nest, lane.turn.take(), self.context, self.best_paths);
        let nested = lane.nested.get_or_insert_with(start);
        let answer = nested.advance(SLICE, &mut self.meter).await.transpose()?;
        Ok(match answer {
            None => Slice::Went(nested.take_pace()),
            Some(Some(pushes)) => Slice::Answered(Ending::Pushed(pushes)),
            Some(None) if nest.refutes() => Slice::Answered(Ending::Unsolvable),
            Some(None) => Slice::Retired,
        })
    }

    async fn run_slice(&mut self, lane: &mut Lane<'s, N>) -> Result<Slice<N>, Limit> {
        let (context, best_paths, meter, spec) =
            (self.context, self.best_paths, &mut self.meter, lane.spec);
        if let Some(spent) = lane.attempt.take_if(|attempt| attempt.allowance == 0) {
            // The macro evaluates its arguments only if it logs them.
            let picture =
                || spent.search.best_path().last().map(|best| context.board.picture(best));
            tracing::trace!(
                lane = spec.name,
                "restarting; its best position was\n{}",
                picture().unwrap_or_default()
            );
        }
        let Attempt { search, allowance, patience, aim, turn } = &mut **match &mut lane.attempt {
            Some(attempt) => attempt,
            none => none.insert(Box::new(
                Attempt::begin(spec, lane.turn.take(), context, best_paths, meter).boxed().await?,
            )),
        };
        let detector = &mut self.detectors[spec.way as usize];
        let detector =
            detector.get_or_insert_with(|| context.tables.detector(spec.way, context.budget));
        detector
            .trim_caches(context.budget.memory().limit() / CACHE_PARTS / usable_threads(context));
        detector.catch_up()?;

        let (start, best, cell) = (meter.work_done(), search.best_score(), search.best_cell());
        while meter.work_done() - start < SLICE {
            meter.checkpoint().await?;
            let mut path = match search.step(detector, meter).await? {
                Step::Nothing => continue,
                Step::Exhausted => return Ok(Slice::Answered(Ending::Unsolvable)),
                Step::Finished(path) => path,
                Step::Opened(node) if aim.last() == Some(search.state(node)) => {
                    search.path(node).into_iter().chain(aim.iter().rev().copied()).collect()
                }
                Step::Opened(node) => {
                    self.opened.push((search.state(node).hash() as u32, node));
                    continue;
                }
            };
            if spec.way == Way::Pull {
                path.reverse();
            }
            return Ok(Slice::Answered(Ending::Solved(path)));
        }
        *allowance = allowance.saturating_sub(meter.work_done() - start);
        if search.best_cell() != cell {
            *allowance = (*allowance).max(*patience);
        }
        if search.best_score() == best {
            return Ok(Slice::Went(Pace::Stalled));
        }
        let best = Best { path: search.best_path(), aim: aim.clone() };
        best_paths.set(spec, turn.copy, best, context);
        Ok(Slice::Went(Pace::Progressed))
    }
}
