//! One thread of a batch: it takes levels, works on them and sends back what to print and save.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc::SyncSender;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use sokoban_model::limits::MAX_MOVES;
use sokoban_model::{Level, Notation};
use sokoban_search::record::{RecordStatus, Request};
use sokoban_search::{CancelHandle, Limit, Options};

use super::answer::Answer;
use super::feed::Feed;
use super::shares::Shares;
use super::{BACKLOG_BYTES, TICK, Work};
use crate::output;
use crate::sokoban::input::Item;
use crate::sokoban::journal;
use crate::sokoban::store::Place;

/// A level that a job is done with, as text, so that the jobs and not the reporting thread do the
/// formatting.
pub struct Report {
    /// The status and what to print, unless the search was abandoned.
    pub result: Option<(RecordStatus, String)>,
    pub journal_records: String,
}

impl Report {
    /// The size of its text.
    pub fn bytes(&self) -> usize {
        self.result.as_ref().map_or(0, |(_, text)| text.len()) + self.journal_records.len()
    }
}

/// What the jobs of a batch have in common.
pub struct Shared {
    pub feed: Mutex<Feed>,
    pub work: Box<Work>,
    pub request: Request,
    pub actions: Option<Notation>,
    pub json: bool,
    pub saves: bool,
    /// For each job, the journal record that counts its running search as a try. The reporter takes
    /// it if the search lasts, so that it counts even after `kill -9`, while easy levels cost none.
    pub attempts: Vec<Mutex<Option<String>>>,
    pub shares: Shares,
    pub cancel: CancelHandle,
    /// Jobs that hold a level. The others may be waiting on standard input, perhaps for ever.
    pub busy: AtomicUsize,
    /// The size of the reports that the reporter has yet to take.
    pub backlog_bytes: AtomicUsize,
}

impl Shared {
    /// Whether fruitless searches are counted, for `--resume`.
    pub fn counts_tries(&self) -> bool {
        self.saves && self.request != Request::Optimize
    }

    /// Puts `record` in the place of job `index`'s attempt, and returns what was there.
    pub fn swap_attempt(&self, index: usize, record: Option<String>) -> Option<String> {
        let mut attempt = self.attempts[index].lock().unwrap_or_else(PoisonError::into_inner);
        std::mem::replace(&mut attempt, record)
    }
}

pub struct Job {
    pub index: usize,
    pub shared: Arc<Shared>,
    pub options: Options,
    pub running_nodes: Arc<AtomicU64>,
    pub reports: SyncSender<anyhow::Result<Report>>,
}

impl Job {
    /// Works until the levels run out or the batch is cancelled.
    pub fn run(self) {
        let shared = &self.shared;
        while !shared.cancel.is_cancelled() {
            if shared.backlog_bytes.load(SeqCst) > BACKLOG_BYTES {
                std::thread::sleep(TICK);
                continue;
            }
            let Some(item) = shared.feed.lock().unwrap_or_else(PoisonError::into_inner).next()
            else {
                break;
            };
            shared.busy.fetch_add(1, SeqCst);
            let report = item.map(|(item, place)| self.report(&item, place));
            shared.backlog_bytes.fetch_add(report.as_ref().map_or(0, Report::bytes), SeqCst);
            // The receiver goes only when the batch is over.
            let _ = self.reports.send(report);
            shared.busy.fetch_sub(1, SeqCst);
        }
        shared.shares.retire(self.index);
    }

    fn report(&self, item: &Item, place: Place) -> Report {
        let _span = tracing::info_span!("level", file = ?item.file, number = item.number).entered();
        let shared = &self.shared;
        let level = item.entry.level.as_ref().ok().filter(|_| shared.saves);
        if let Some(level) = level.filter(|_| shared.counts_tries()) {
            let attempt = journal::tried(level, place.copy, place.tries.saturating_add(1));
            shared.swap_attempt(self.index, Some(attempt));
        }
        let started = Instant::now();
        let mut answer = self.answer(item);
        let record = &mut answer.record;
        (record.request, record.elapsed) = (shared.request, started.elapsed());
        if let (Some(message), Some(Limit::Memory), jobs @ 2..) =
            (&mut record.message, answer.limit, shared.shares.running())
        {
            *message += &format!(" (this level had 1/{jobs} of it; --jobs 1 gives each level all)");
        }
        tracing::info!(
            status = record.status.name(),
            nodes = record.nodes,
            memory = answer.peak_memory,
            elapsed = ?record.elapsed
        );
        self.running_nodes.store(0, SeqCst);
        Report {
            result: (!answer.is_abandoned())
                .then(|| (answer.record.status, answer.show(item, shared.json, shared.actions))),
            journal_records: level
                .map(|level| self.journal_records(item, level, place, &answer))
                .unwrap_or_default(),
        }
    }

    fn journal_records(&self, item: &Item, level: &Level, place: Place, answer: &Answer) -> String {
        let mut records = String::new();
        match answer.to_save.as_ref().filter(|_| !answer.is_resumed || place.borrows) {
            Some(solution) if solution.moves.len() > MAX_MOVES => output::warn(format_args!(
                "{}: level {}: the solution is not saved, since more than {MAX_MOVES} steps could not be read back",
                item.file, item.number
            )),
            Some(solution) => records = journal::solved(level, place.copy, solution),
            None => {}
        }
        if self.shared.counts_tries() {
            let unwritten = self.shared.swap_attempt(self.index, None);
            if answer.record.status != RecordStatus::Solved {
                records.extend(unwritten);
            } else if unwritten.is_none() || place.tries > 0 {
                records += &journal::tried(level, place.copy, 0);
            }
        }
        records
    }

    fn answer(&self, item: &Item) -> Answer {
        let level = match item.level() {
            Ok(level) => level,
            Err(error) => return Answer::failed(RecordStatus::Invalid, error),
        };
        let work = || {
            // Lets the tests of the real binary see a panic. Release builds have no such switch.
            #[cfg(debug_assertions)]
            if std::env::var("PUSHPEG_TEST_PANIC")
                .is_ok_and(|number| number == item.number.to_string())
            {
                panic!("as the test asked");
            }
            (self.shared.work)(&item.entry, level, &self.options)
        };
        surviving_panics(work).unwrap_or_else(|cause| Answer::failed(RecordStatus::Error, cause))
    }
}

/// The result of `search`, or else a message about its panic.
pub fn surviving_panics<T>(search: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(search))
        .map_err(|panic| format!("the search panicked: {}", panic_message(&*panic)))
}

fn panic_message(panic: &(dyn Any + Send)) -> &str {
    let owned = || panic.downcast_ref::<String>().map(String::as_str);
    panic.downcast_ref::<&str>().copied().or_else(owned).unwrap_or("no message")
}
