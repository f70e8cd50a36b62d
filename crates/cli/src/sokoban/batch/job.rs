//! One thread of a batch: it takes levels, works on them and sends back what to print and save.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc::SyncSender;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use sokoban_search::{CancelHandle, Options};

use super::answer::{Answer, Status, Style};
use super::{Feed, Work};
use crate::sokoban::input::Item;
use crate::sokoban::journal;

/// A finished level, as text, so that the jobs and not the reporting thread do the formatting.
pub struct Report {
    pub status: Status,
    pub text: String,
    pub journal_record: Option<String>,
}

/// What the jobs of a batch have in common.
pub struct Shared {
    pub feed: Mutex<Feed>,
    pub work: Box<Work>,
    pub style: Style,
    pub saves: bool,
    /// How many jobs share the threads and the memory.
    pub jobs: usize,
    pub cancel: CancelHandle,
    /// Jobs that hold a level. The others may be waiting on standard input, perhaps for ever.
    pub busy: AtomicUsize,
}

pub struct Job {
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
            let Some(item) = shared.feed.lock().unwrap_or_else(PoisonError::into_inner).next()
            else {
                break;
            };
            shared.busy.fetch_add(1, SeqCst);
            if let Some(report) = item.map(|item| self.report(&item)).transpose() {
                // The receiver goes only when the batch is over.
                let _ = self.reports.send(report);
            }
            shared.busy.fetch_sub(1, SeqCst);
        }
    }

    fn report(&self, item: &Item) -> Option<Report> {
        let _span = tracing::info_span!("level", file = ?item.file, number = item.number).entered();
        let started = Instant::now();
        let mut answer = self.answer(item);
        let elapsed = started.elapsed();
        let jobs = self.shared.jobs;
        if let Some(message) = answer.message.as_mut().filter(|_| answer.out_of_memory && jobs > 1)
        {
            *message += &format!(" (this level had 1/{jobs} of it; --jobs 1 gives each level all)");
        }
        tracing::info!(
            status = answer.status.name(),
            nodes = answer.nodes,
            memory = answer.peak_memory,
            ?elapsed
        );
        self.running_nodes.store(0, SeqCst);
        let to_save = answer.to_save.as_ref().filter(|_| self.shared.saves);
        (!answer.abandoned).then(|| Report {
            status: answer.status,
            text: answer.show(item, elapsed, self.shared.style),
            journal_record: to_save
                .and_then(|solution| Some(journal::record(item.level().ok()?, solution))),
        })
    }

    fn answer(&self, item: &Item) -> Answer {
        let level = match item.level() {
            Ok(level) => level,
            Err(error) => return Answer::failed(Status::Invalid, error),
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
        match catch_unwind(AssertUnwindSafe(work)) {
            Ok(Ok(answer)) => answer,
            Ok(Err(error)) => Answer::failed(Status::Error, error),
            Err(panic) => Answer::failed(
                Status::Error,
                format!("the search panicked: {}", panic_message(&*panic)),
            ),
        }
    }
}

fn panic_message(panic: &(dyn Any + Send)) -> &str {
    let owned = || panic.downcast_ref::<String>().map(String::as_str);
    panic.downcast_ref::<&str>().copied().or_else(owned).unwrap_or("no message")
}
