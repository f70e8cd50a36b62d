//! Running the jobs of a batch, and handing over their levels in order.
//!
//! A job knows nothing of the others, so it finds the same on any thread at any time. Only if an
//! earlier level has its fingerprint is it run again, knowing exactly the earlier levels.

use std::collections::{BTreeMap, HashSet};
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::Duration;

use sokoban_search::{CancelHandle, Limit, Options, ProgressCallback};
use web_time::Instant;

use super::job::{Job, JobResult, shorten_walks};
use super::request::Request;
use super::result::{Event, Shortfall};
use super::{evolve, hardest, scramble};
use crate::fingerprint::Fingerprint;

const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);
/// How many finished jobs may wait for a caller who is slow to take levels.
const BACKLOG: usize = 256;
/// As much as a main thread has.
const STACK_BYTES: usize = 8 << 20;

/// Makes the levels, and says why if it cannot make them all.
pub fn run(
    request: &Request,
    options: &Options,
    each: &mut dyn FnMut(Event) -> ControlFlow<()>,
) -> Option<Shortfall> {
    // WebAssembly cannot start threads.
    let threads = if cfg!(target_family = "wasm") { 1 } else { options.threads.max(1) };
    let jobs = threads.min(request.count).max(1);
    // The jobs have their own handle, since ending them must not cancel the caller's other work.
    let stop = CancelHandle::new();
    let (asked, passed_on) = (options.cancel.clone().unwrap_or_default(), stop.clone());
    let pass_on = ProgressCallback::new(move |_| {
        if asked.is_cancelled() {
            passed_on.cancel();
        }
    });
    let job_options = Options::default()
        .with_time_limit(options.time_limit)
        .with_node_limit(options.node_limit)
        .with_work_limit(options.work_limit)
        .with_memory_limit(options.memory_limit.map(|bytes| bytes / jobs))
        .with_threads(if request.hardest { threads / jobs } else { 1 })
        .with_cancel(stop.clone())
        .with_progress(pass_on);
    let mut collector = Collector {
        request,
        options: &job_options,
        taken: HashSet::new(),
        caller: Caller {
            each,
            asked: options.cancel.clone().unwrap_or_default(),
            stop,
            has_left: false,
            last_progress: Instant::now(),
        },
    };
    if jobs > 1
        && let Break(shortfall) = collector.run_on_threads(jobs)
    {
        return Some(shortfall);
    }
    // Nothing is left to do here after the threads, unless the system refused them.
    (collector.taken.len()..request.count).try_for_each(|_| collector.run_here()).break_value()
}

/// Gives each method its turn at one level.
fn search(mut job: Job) -> JobResult {
    // On a large board the rooms that fit a table are the dull ones, where boxes are penned in.
    if evolve::run(&mut job) {
        job.change_method();
    }
    scramble::run(&mut job);
    if job.end_warm_up() {
        hardest::run(&mut job);
        scramble::run(&mut job);
    }
    job.finish()
}

/// The one who asked for the levels.
struct Caller<'a> {
    each: &'a mut dyn FnMut(Event) -> ControlFlow<()>,
    asked: CancelHandle,
    stop: CancelHandle,
    has_left: bool,
    last_progress: Instant,
}

impl Caller<'_> {
    fn tell(&mut self, event: Event) {
        self.has_left = self.has_left || (self.each)(event).is_break();
    }

    /// Tells of progress if it is time to, and stops the jobs if the caller wants that.
    fn poll(&mut self, longest: u32) {
        if self.last_progress.elapsed() >= PROGRESS_INTERVAL {
            self.last_progress = Instant::now();
            self.tell(Event::Progress { longest: (longest > 0).then_some(longest) });
        }
        if self.has_left || self.asked.is_cancelled() {
            self.stop.cancel();
        }
    }
}

/// Takes the result of each job in turn.
struct Collector<'a, 'b> {
    request: &'a Request,
    options: &'a Options,
    /// The fingerprints of the levels handed over, and so the index of the next.
    taken: HashSet<Fingerprint>,
    caller: Caller<'b>,
}

impl Collector<'_, '_> {
    fn run_here(&mut self) -> ControlFlow<Shortfall> {
        self.caller.poll(0);
        let (index, report) = (self.taken.len(), &mut |longest| self.caller.poll(longest));
        let result = search(Job::new(self.request, self.options, index, &HashSet::new(), report));
        self.take(result)
    }

    fn run_on_threads(&mut self, jobs: usize) -> ControlFlow<Shortfall> {
        let (request, options, stop) = (self.request, self.options, self.caller.stop.clone());
        let next = AtomicUsize::new(0);
        // By index: the longest optimum that each running job has seen.
        let running = Mutex::new(BTreeMap::new());
        let (sender, receiver) = mpsc::sync_channel(BACKLOG);
        let work = |sender: mpsc::SyncSender<_>| {
            let indices = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            for index in indices.take_while(|&index| index < request.count) {
                let report = &mut |longest| {
                    running.lock().map(|mut running| running.insert(index, longest)).ok();
                };
                let result = search(Job::new(request, options, index, &HashSet::new(), report));
                running.lock().map(|mut running| running.remove(&index)).ok();
                // The batch ends with a job that finds nothing, so no later one need start.
                let is_last = result.levels.is_empty() || stop.is_cancelled();
                if sender.send((index, result)).is_err() || is_last {
                    break;
                }
            }
        };
        thread::scope(|scope| {
            for sender in std::iter::repeat_n(sender, jobs) {
                let _ = thread::Builder::new()
                    .stack_size(STACK_BYTES)
                    .spawn_scoped(scope, move || work(sender));
            }
            let longest = || running.lock().ok()?.first_key_value().map(|(_, &longest)| longest);
            let flow = self.receive(receiver, &longest);
            if flow.is_break() {
                stop.cancel();
            }
            flow
        })
    }

    /// Takes results in order, until the threads have ended.
    fn receive(
        &mut self,
        receiver: mpsc::Receiver<(usize, JobResult)>,
        longest: &dyn Fn() -> Option<u32>,
    ) -> ControlFlow<Shortfall> {
        let mut early = BTreeMap::new();
        loop {
            match receiver.recv_timeout(PROGRESS_INTERVAL) {
                Ok((index, result)) => drop(early.insert(index, result)),
                Err(mpsc::RecvTimeoutError::Timeout) => {}
                Err(mpsc::RecvTimeoutError::Disconnected) => return Continue(()),
            }
            while let Some(result) = early.remove(&self.taken.len()) {
                self.take(result)?;
            }
            self.caller.poll(longest().unwrap_or(0));
        }
    }

    /// Hands over the next level.
    fn take(&mut self, mut result: JobResult) -> ControlFlow<Shortfall> {
        let made = self.taken.len();
        let best = result.levels.first().map(|level| level.fingerprint);
        result.levels.retain(|level| !self.taken.contains(&level.fingerprint));
        if let Some(next) = result.levels.first_mut() {
            if best != Some(next.fingerprint) {
                shorten_walks(next, result.shortening, self.options);
            }
        } else if best.is_some() {
            let report = &mut |longest| self.caller.poll(longest);
            result = search(Job::new(self.request, self.options, made, &self.taken, report));
        }
        // A level that was cut short is not the one that its seed stands for. Only a long evolution
        // is worth keeping in spite of that.
        let is_unwanted = result.limit == Some(Limit::Cancelled) && !self.request.hardest;
        match result.levels.into_iter().next() {
            Some(level) if !is_unwanted && !self.caller.has_left => {
                self.taken.insert(level.fingerprint);
                self.caller.tell(Event::Level(level));
                Continue(())
            }
            _ => Break(Shortfall {
                limit: result.limit.unwrap_or(Limit::Cancelled),
                made,
                nearest: result.nearest,
                met_repeats: result.met_repeats,
            }),
        }
    }
}
