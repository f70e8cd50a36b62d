//! Jobs that take levels in turn, and share the threads and the memory.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, Thread};
use std::time::Duration;

use anyhow::{Context, anyhow, ensure};
use sokoban_search::{CancelHandle, ProgressCallback};

use super::feed::{self, Feed};
use super::shares::Shares;
use crate::request::Limits;
use crate::tasks::surviving_panics;

/// The stack of a thread that searches: the same as a main thread's.
pub const STACK_BYTES: usize = 8 << 20;
/// The bytes of results that may wait to be handed over before the jobs wait too. Each counts as
/// at least `RESULT_BYTES`.
const BACKLOG_BYTES: usize = 4 << 20;
const RESULT_BYTES: usize = 1 << 10;
/// How long results gather. One sync and one write then serve them all, and no job has to wake
/// the caller, which would cost more than an easy level does.
const TICK: Duration = Duration::from_millis(10);

/// How work is spread over levels.
///
/// Jobs start with equal shares, and those that run out of levels leave theirs to the rest.
///
/// ```
/// use pushpeg::batch::Pool;
/// use pushpeg::{Entry, Limits, Solve};
///
/// let levels = ["5#|#@$.#|5#", "6#|#@$-.#|6#"].map(|board| Entry::new(board.parse().unwrap()));
/// let pool = Pool::new(Limits { threads: Some(2), ..Limits::default() });
/// let outcomes = pool.map(levels, |entry, limits| pushpeg::solve(&entry, &Solve::default(), limits))?;
/// assert_eq!(outcomes[1].pushes, Some(2));
/// # Ok::<(), anyhow::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pool {
    /// The threads and the memory are for all the jobs, and the other limits for each level. If the
    /// run fails, `cancel` is used.
    pub limits: Limits,
    /// The most levels at a time. Default: one for each thread.
    pub jobs: usize,
    /// Whether results keep the order of the levels, or come as they are finished. Default: true.
    pub in_order: bool,
    /// Whether the next level may be long in coming, as from a pipe. A job that waits for one is
    /// then left behind when the run is cancelled. Otherwise no thread outlives the run.
    pub may_block: bool,
}

/// One of a pool's threads, as its work sees it.
pub struct Job {
    /// Its share of the pool's limits.
    pub limits: Limits,
    /// Its number, from 0.
    pub index: usize,
    shares: Arc<Shares>,
}

impl Job {
    /// How many jobs share the threads and the memory by now, this one included.
    pub fn sharers(&self) -> usize {
        self.shares.running()
    }
}

/// What has happened in the last hundredth of a second.
#[non_exhaustive]
pub struct Tick<R> {
    /// The results that are ready.
    pub results: Vec<R>,
    /// The states that the running searches have stored.
    pub nodes: u64,
}

/// A level's place in the order, the size of its result, and the result or the cause of a panic.
type Finished<R> = (usize, usize, Result<R, String>);
type Work<T, R> = dyn Fn(T, &Job) -> (R, usize) + Send + Sync;

/// What the jobs have in common.
struct Shared<T, R> {
    feed: Mutex<Feed<(usize, T)>>,
    work: Box<Work<T, R>>,
    cancel: CancelHandle,
    /// Jobs that hold a level. The others may be waiting on standard input, perhaps for ever.
    busy: AtomicUsize,
    backlog_bytes: AtomicUsize,
    caller: Thread,
}

impl Pool {
    /// A pool with a job for each thread of `limits`.
    pub fn new(limits: Limits) -> Pool {
        Pool { jobs: limits.threads.unwrap_or(1), limits, in_order: true, may_block: false }
    }

    /// What `work` makes of each level, given its job's limits. If the run is cancelled, the last
    /// levels are missing.
    pub fn map<T: Send + 'static, R: Send + 'static>(
        &self,
        levels: impl IntoIterator<Item = T, IntoIter: Send + 'static>,
        work: impl Fn(T, &Limits) -> R + Send + Sync + 'static,
    ) -> anyhow::Result<Vec<R>> {
        let mut results = Vec::new();
        let work = move |level, job: &Job| (work(level, &job.limits), 0);
        self.run(levels.into_iter(), work, |tick| {
            results.extend(tick.results);
            Ok(())
        })?;
        Ok(results)
    }

    /// Does `work` on each level, and calls `receive` on this thread a hundred times a second.
    /// Beside its result, `work` gives the bytes that it holds, if they may be many.
    pub fn run<T: Send + 'static, R: Send + 'static>(
        &self,
        levels: impl Iterator<Item = T> + Send + 'static,
        work: impl Fn(T, &Job) -> (R, usize) + Send + Sync + 'static,
        receive: impl FnMut(Tick<R>) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let (feed, jobs) = match (Box::new(levels.enumerate()), self.jobs.max(1)) {
            (feed, most @ 2..) if self.may_block => feed::count_jobs_on_pipe(feed, most)?,
            (feed, most) => feed::count_jobs(feed, most),
        };
        let Limits { threads, memory_limit, .. } = self.limits;
        tracing::info!(jobs, threads, memory_limit, "starting");
        let shared = Arc::new(Shared {
            feed: Mutex::new(feed),
            work: Box::new(work),
            cancel: self.limits.cancel.clone().unwrap_or_default(),
            busy: 0.into(),
            backlog_bytes: 0.into(),
            caller: thread::current(),
        });
        let (shares, limits) = Shares::new(&self.limits, jobs);
        let (shares, (sender, receiver)) = (Arc::new(shares), mpsc::channel());
        let (mut threads, mut counters) = (Vec::new(), Vec::new());
        for (index, mut limits) in limits.into_iter().enumerate() {
            let nodes = Arc::new(AtomicU64::new(0));
            let counter = nodes.clone();
            limits.cancel = Some(shared.cancel.clone());
            limits.progress =
                Some(ProgressCallback::new(move |now| counter.store(now.nodes, SeqCst)));
            counters.push(nodes.clone());
            let job = Job { limits, index, shares: shares.clone() };
            let (shared, sender) = (shared.clone(), sender.clone());
            let body = move || shared.serve(&job, &nodes, sender);
            match thread::Builder::new().stack_size(STACK_BYTES).spawn(body) {
                Ok(thread) => threads.push(thread),
                Err(error) if index == 0 => return Err(error).context("cannot start a thread"),
                // The jobs that have started take its levels.
                Err(error) => tracing::warn!(%error, "cannot start another job"),
            }
        }
        drop(sender);

        let gathered = self.gather(&shared, &receiver, &counters, receive);
        if gathered.is_err() {
            shared.cancel.cancel();
        }
        if !(self.may_block && shared.cancel.is_cancelled()) {
            let failed = threads.into_iter().filter_map(|thread| thread.join().err()).count();
            ensure!(failed == 0, "internal error: a job failed");
        }
        gathered
    }

    /// Hands over results until the jobs are done, or are cancelled and hold no level.
    fn gather<T, R>(
        &self,
        shared: &Shared<T, R>,
        finished: &Receiver<Finished<R>>,
        counters: &[Arc<AtomicU64>],
        mut receive: impl FnMut(Tick<R>) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let (mut early, mut arrived, mut handed) = (BTreeMap::new(), 0, 0);
        loop {
            let mut is_last = shared.cancel.is_cancelled() && shared.busy.load(SeqCst) == 0;
            loop {
                match finished.try_recv() {
                    Ok((place, bytes, result)) => {
                        early.insert(if self.in_order { place } else { arrived }, (bytes, result));
                        arrived += 1;
                    }
                    Err(why) => break is_last |= why == TryRecvError::Disconnected,
                }
            }
            let mut results = Vec::new();
            while let Some((bytes, result)) = early.remove(&handed) {
                shared.backlog_bytes.fetch_sub(bytes, SeqCst);
                results.push(result.map_err(|cause| anyhow!("internal error: {cause}"))?);
                handed += 1;
            }
            receive(Tick { results, nodes: counters.iter().map(|it| it.load(SeqCst)).sum() })?;
            if is_last {
                return Ok(());
            }
            thread::park_timeout(TICK);
        }
    }
}

impl<T, R> Shared<T, R> {
    /// Works until the levels run out or the run is cancelled.
    fn serve(&self, job: &Job, nodes: &AtomicU64, finished: Sender<Finished<R>>) {
        while !self.cancel.is_cancelled() {
            if self.backlog_bytes.load(SeqCst) > BACKLOG_BYTES {
                self.caller.unpark();
                thread::sleep(TICK / 4);
                continue;
            }
            let next = self.feed.lock().unwrap_or_else(PoisonError::into_inner).next();
            let Some((place, level)) = next else { break };
            self.busy.fetch_add(1, SeqCst);
            let result = surviving_panics(|| (self.work)(level, job));
            let bytes = RESULT_BYTES + result.as_ref().map_or(0, |(_, bytes)| *bytes);
            nodes.store(0, SeqCst);
            self.backlog_bytes.fetch_add(bytes, SeqCst);
            // The receiver goes only when the run is over.
            let _ = finished.send((place, bytes, result.map(|(result, _)| result)));
            self.busy.fetch_sub(1, SeqCst);
        }
        job.shares.retire(job.index);
        drop(finished);
        self.caller.unpark();
    }
}
