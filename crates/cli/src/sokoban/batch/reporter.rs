//! The main thread of a batch: it gathers results, saves them, prints them and watches for Ctrl-C.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::atomic::Ordering::SeqCst;
use std::sync::mpsc::{Receiver, TryRecvError};
use std::time::Instant;

use sokoban_search::record::RecordStatus;

use super::answer::{exit_of, show_duration};
use super::job::{Report, Shared};
use super::progress::Progress;
use super::{BACKLOG, TICK};
use crate::exit::Exit;
use crate::interrupt::Deferred;
use crate::output::{self, count};
use crate::sokoban::store::Store;

pub struct Reporter<'a> {
    shared: &'a Shared,
    store: Option<Store>,
    progress: Progress,
    started: Instant,
    /// Levels reported so far, by status.
    counts: BTreeMap<RecordStatus, usize>,
    exit: Exit,
}

impl<'a> Reporter<'a> {
    pub fn new(
        shared: &'a Shared,
        store: Option<Store>,
        progress: Progress,
        started: Instant,
    ) -> Reporter<'a> {
        Reporter {
            shared,
            store,
            progress,
            started,
            counts: Default::default(),
            exit: Exit::Success,
        }
    }

    /// Reports until the jobs are done, something cannot be written, or Ctrl-C is pressed.
    /// `takes_all` says whether the batch was given every level of its inputs.
    pub fn run(
        mut self,
        reports: &Receiver<anyhow::Result<Report>>,
        takes_all: bool,
    ) -> anyhow::Result<Exit> {
        let interrupt = Deferred::begin();
        let reported = self.report_all(reports, &interrupt);
        self.shared.cancel.cancel();
        let summary = self.summary(interrupt.is_requested());
        drop(self.progress);
        // Once every level has had its turn, the counts of tries only tell them from those left out.
        let is_through =
            reported.is_ok() && !interrupt.is_requested() && self.shared.counts_tries();
        let most_tries = if is_through { u32::from(!takes_all) } else { u32::MAX };
        let saved = self.store.map_or(Ok(()), |store| store.finish(most_tries));
        let mut ending = match (reported, saved) {
            (Err(first), Err(second)) => {
                if !output::is_closed_pipe(&first) {
                    output::error(&first);
                }
                Err(second)
            }
            (reported, saved) => reported.and(saved),
        };
        if let (Ok(()), Some(summary)) = (&ending, summary) {
            ending = print(self.shared, &format!("\n{summary}\n")).map_err(Into::into);
        }
        if !interrupt.is_requested() {
            return ending.map(|()| self.exit);
        }
        ending.err().iter().filter(|error| !output::is_closed_pipe(error)).for_each(output::error);
        Ok(Exit::Interrupted)
    }

    fn report_all(
        &mut self,
        reports: &Receiver<anyhow::Result<Report>>,
        interrupt: &Deferred,
    ) -> anyhow::Result<()> {
        loop {
            let mut last = false;
            if interrupt.is_requested() {
                self.shared.cancel.cancel();
                last = self.shared.busy.load(SeqCst) == 0;
            }
            let mut group = Vec::new();
            while last || group.len() < BACKLOG {
                match reports.try_recv() {
                    Ok(report) => group.push(report),
                    Err(why) => {
                        last |= why == TryRecvError::Disconnected;
                        break;
                    }
                }
            }
            let behind = group.len() >= BACKLOG;
            self.report(group)?;
            if last {
                return Ok(());
            }
            self.progress.update(self.counts.values().sum(), self.solved());
            if !behind {
                std::thread::park_timeout(TICK);
            }
        }
    }

    fn report(&mut self, group: Vec<anyhow::Result<Report>>) -> anyhow::Result<()> {
        let (mut text, mut records) = (String::new(), String::new());
        let bytes = group.iter().flatten().map(Report::bytes).sum();
        self.shared.backlog_bytes.fetch_sub(bytes, SeqCst);
        for report in group {
            match report {
                Ok(report) => {
                    if let Some((status, result)) = report.result {
                        *self.counts.entry(status).or_default() += 1;
                        self.exit = self.exit.max(exit_of(status));
                        text += &result;
                    }
                    records += &report.journal_records;
                }
                Err(error) => {
                    self.exit = self.exit.max(Exit::Error);
                    self.progress.suspend(|| output::error(&error));
                }
            }
        }
        records.extend(
            (0..self.shared.attempts.len()).filter_map(|job| self.shared.swap_attempt(job, None)),
        );
        if let Some(store) = self.store.as_mut().filter(|_| !records.is_empty()) {
            store.append(&records)?;
        }
        if !text.is_empty() {
            // Standard output is line-buffered, so whole lines go out at once.
            self.progress.suspend(|| print(self.shared, &text))?;
        }
        Ok(())
    }

    fn solved(&self) -> usize {
        self.counts.get(&RecordStatus::Solved).copied().unwrap_or(0)
    }

    fn summary(&self, interrupted: bool) -> Option<String> {
        let total: usize = self.counts.values().sum();
        if self.shared.json || total < 2 && !interrupted {
            return None;
        }
        let solved = self.solved();
        let mut text = format!(
            "Solved {solved} of {} in {}",
            count(total, "level"),
            show_duration(self.started.elapsed())
        );
        for (&status, number) in &self.counts {
            let label = match status {
                RecordStatus::Solved => continue,
                RecordStatus::Limit => "stopped at a limit",
                RecordStatus::Error => "failed",
                RecordStatus::Illegal => "with illegal moves",
                RecordStatus::Unfinished => "with unfinished moves",
                _ => status.name(),
            };
            text += &format!(", {number} {label}");
        }
        Some(if interrupted { text + "; interrupted" } else { text })
    }
}

/// A batch with an `-o` file goes on when nobody reads its results.
fn print(shared: &Shared, text: &str) -> io::Result<()> {
    if shared.saves { output::print_if_read(text) } else { io::stdout().write_all(text.as_bytes()) }
}
