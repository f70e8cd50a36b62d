//! A search of each level of some inputs, with each result on disk before it is reported.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use sokoban_model::limits::MAX_MOVES;
use sokoban_model::{Level, Moves};
use sokoban_search::Limit;

use super::feed::{self, Assignment, Feed};
use super::pool::{Job, Pool, Tick};
use crate::input::{Item, Levels, Selection, Source};
use crate::report::{Outcome, Status};
use crate::request::Request;
use crate::saved::{Solution, effort, journal};
use crate::store::{Place, SolutionsFile};
use crate::tasks::{Task, surviving_panics};

/// Levels that are ready to be searched, and the file that takes their solutions.
pub struct Batch {
    /// What the user should be told of the output file.
    pub warnings: Vec<String>,
    /// A second reading of the levels, to count them, if the inputs allow one.
    pub recount: Option<Levels>,
    pool: Pool,
    request: Request,
    feed: Feed,
    file: Option<SolutionsFile>,
    /// Whether every level of the inputs is searched.
    takes_all: bool,
}

/// What the jobs need in order to search and to save.
struct Searcher {
    request: Request,
    saves: bool,
    /// By job, the journal record that counts its running search as a try. The caller's thread takes
    /// it if the search lasts, so that it counts even after `kill -9`, while easy levels cost none.
    attempts: Mutex<BTreeMap<usize, String>>,
}

impl Batch {
    /// Prepares to answer `request` for the levels selected. If there is an `output`, it is written
    /// at once with every level of the `sources`, and keeps all that it held. Its solutions count
    /// as saved with the levels.
    pub fn open(
        mut sources: Vec<Source>,
        selection: Selection,
        output: Option<&Path>,
        request: Request,
        mut pool: Pool,
    ) -> anyhow::Result<Batch> {
        let (mut warnings, threads) = (Vec::new(), pool.limits.threads.unwrap_or(1));
        let created =
            output.map(|path| SolutionsFile::create(path, &mut sources, threads, &mut warnings));
        let (file, places) = created.transpose()?.unzip();
        pool.may_block = file.is_none() && !sources.iter().all(Source::is_shareable);
        let takes_all = selection.levels.is_none() && selection.shard.is_none();
        let sources: Arc<[Source]> = sources.into();
        let open = move || Levels::new(sources.clone(), selection.clone());
        let recount = open().again();
        let resumes = matches!(&request, Request::Solve(solve) if solve.resume);
        let feed = match places {
            Some(places) => feed::of_output(open, places, resumes),
            None => feed::plain(open()),
        };
        Ok(Batch { warnings, recount, pool, request, feed, file, takes_all })
    }

    /// Searches the levels. `present` makes a result of each outcome, on its job's thread, and
    /// `receive` is given the results once they are safe, as in [`Pool::run`]. An input that cannot
    /// be read gives an error in their place. A search that is cancelled empty-handed gives nothing.
    pub fn run<R: Send + 'static>(
        self,
        present: impl Fn(&Item, Outcome, &Job) -> R + Send + Sync + 'static,
        mut receive: impl FnMut(Tick<anyhow::Result<R>>) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let Batch { pool, request, feed, mut file, takes_all, .. } = self;
        let searcher = Searcher { request, saves: file.is_some(), attempts: Mutex::default() };
        let searcher = Arc::new(searcher);
        let shared = searcher.clone();
        let work = move |level: Assignment, job: &Job| {
            let (item, place) = match level {
                Ok(level) => level,
                Err(error) => return ((vec![Err(error)], String::new()), 0),
            };
            let (outcome, records) = shared.search(&item, place, job);
            let bytes = outcome.moves.unwrap_or(0) + records.len();
            let mut results = Vec::from_iter(shared.unsaved(&item, &outcome).map(Err));
            if outcome.limit != Some(Limit::Cancelled) || outcome.solution.is_some() {
                results.push(Ok(present(&item, outcome, job)));
            }
            ((results, records), bytes)
        };
        let reported = pool.run(feed, work, |Tick { results, nodes }| {
            let (results, mut records): (Vec<_>, String) = results.into_iter().unzip();
            records.extend(std::mem::take(&mut *searcher.attempts()).into_values());
            if let Some(file) = file.as_mut().filter(|_| !records.is_empty()) {
                file.append(&records)?;
            }
            receive(Tick { results: results.into_iter().flatten().collect(), nodes })
        });

        // Once every level has had its turn, the counts of tries only tell them from those left out.
        let is_cancelled = pool.limits.cancel.is_some_and(|cancel| cancel.is_cancelled());
        let is_through = reported.is_ok() && !is_cancelled && searcher.counts_tries();
        let most_tries = if is_through { u32::from(!takes_all) } else { u32::MAX };
        match (reported, file.map_or(Ok(()), |file| file.finish(most_tries))) {
            (Err(first), Err(second)) => Err(second.context(format!("{first:#}"))),
            (reported, saved) => reported.and(saved),
        }
    }
}

/// Adds a player's own solutions to the file at `path`, which gets every level of the `sources` and
/// keeps all that it held. `solution` gives the replayed moves for each selected level that has any.
/// Returns what the user should be told of the file.
pub fn save_own(
    mut sources: Vec<Source>,
    selection: Selection,
    path: &Path,
    solution: impl Fn(&Level) -> Option<Moves>,
) -> anyhow::Result<Vec<String>> {
    let mut warnings = Vec::new();
    let (mut file, places) = SolutionsFile::create(path, &mut sources, 1, &mut warnings)?;
    let mut records = String::new();
    for item in Levels::new(sources.into(), selection).flatten() {
        if let Ok(level) = &item.entry.level {
            let copy = places.find(&item).copy;
            records
                .extend(solution(level).map(|moves| journal::solved(level, copy, &moves.into())));
        }
    }
    file.append(&records)?;
    file.finish(u32::MAX).map(|()| warnings)
}

/// Whether nothing but the time, or the counted work, can have ended a search early.
fn had_its_time(outcome: &Outcome, job: &Job) -> bool {
    let has_ended = outcome.status == Status::Solved
        || matches!(outcome.limit, Some(Limit::Time | Limit::Work));
    let is_cancelled = job.limits.cancel.as_ref().is_some_and(|cancel| cancel.is_cancelled());
    has_ended && !is_cancelled && job.limits.node_limit.is_none() && outcome.skipped != Some(true)
}

impl Searcher {
    /// Whether fruitless searches are counted, so that a resumed batch can take others first.
    fn counts_tries(&self) -> bool {
        self.saves && matches!(&self.request, Request::Solve(solve) if !solve.is_for_a_part())
    }

    fn attempts(&self) -> MutexGuard<'_, BTreeMap<usize, String>> {
        self.attempts.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The outcome for one level, and its records for the journal.
    fn search(&self, item: &Item, place: Place, job: &Job) -> (Outcome, String) {
        let _span = tracing::info_span!("level", file = ?item.file, number = item.number).entered();
        let level = item.entry.level.as_ref().ok().filter(|_| self.saves);
        if let Some(level) = level.filter(|_| self.counts_tries()) {
            let attempt = journal::tried(level, place.copy, place.tries.saturating_add(1));
            self.attempts().insert(job.index, attempt);
        }
        let search = || {
            // Lets the tests of the real binary see a panic. Release builds have no such switch.
            #[cfg(debug_assertions)]
            if std::env::var("PUSHPEG_TEST_PANIC").is_ok_and(|it| it == item.number.to_string()) {
                panic!("as the test asked");
            }
            Task::new(&item.entry, &self.request, &job.limits).run()
        };
        let outcome = surviving_panics(search)
            .unwrap_or_else(|cause| self.request.failed(Status::Error, cause));
        let Outcome { status, nodes, peak_memory: memory, seconds, .. } = outcome;
        tracing::info!(status = status.name(), nodes, memory, seconds);
        let records = level.map(|level| self.records(level, place, &outcome, job));
        (outcome, records.unwrap_or_default())
    }

    fn records(&self, level: &Level, place: Place, outcome: &Outcome, job: &Job) -> String {
        let new = outcome.whole.as_ref().filter(|_| !outcome.is_saved || place.borrows);
        let new = new.filter(|solution| solution.moves.len() <= MAX_MOVES);
        let mut records = match (&self.request, new) {
            (_, None) => String::new(),
            (Request::Solve(solve), Some(Solution { moves, .. })) if solve.is_for_a_part() => {
                if moves.is_empty() {
                    String::new()
                } else {
                    journal::snapshot(level, place.copy, moves)
                }
            }
            (_, Some(solution)) => journal::solved(level, place.copy, solution),
        };
        if let Request::Optimize(request) = &self.request
            && request.is_of_records()
            && had_its_time(outcome, job)
        {
            let note = effort::note(request.metric, &job.limits, outcome.solution.as_ref());
            records += &journal::optimized(level, place.copy, &note);
        }
        if self.counts_tries() {
            let unwritten = self.attempts().remove(&job.index);
            if outcome.status != Status::Solved {
                records.extend(unwritten);
            } else if unwritten.is_none() || place.tries > 0 {
                records += &journal::tried(level, place.copy, 0);
            }
        }
        records
    }

    /// The error of a solution that no file can hold.
    fn unsaved(&self, item: &Item, outcome: &Outcome) -> Option<anyhow::Error> {
        outcome.whole.as_ref().filter(|whole| self.saves && whole.moves.len() > MAX_MOVES)?;
        Some(anyhow::anyhow!(
            "{}: level {}: the solution is not saved, since more than {MAX_MOVES} steps could not be read back",
            item.file,
            item.number
        ))
    }
}
