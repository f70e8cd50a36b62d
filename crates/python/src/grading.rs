//! Grades and labels.

use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use grade::Oracle;
use grade::sokoban::Rules;
use pyo3::prelude::*;

use crate::errors::{self, json, named};
use crate::level::Entry;
use crate::search::Options;
use crate::waiting::interruptible;

/// An answer this short is played sooner than the GIL could be handed over and back.
const QUICK_BYTES: usize = 16 << 10;

/// The tables that are kept between calls, for grades and environments alike.
static ORACLE: LazyLock<Mutex<Arc<Oracle>>> =
    LazyLock::new(|| Mutex::new(Arc::new(Oracle::new(512 << 20))));

pub fn oracle() -> Arc<Oracle> {
    ORACLE.lock().unwrap_or_else(PoisonError::into_inner).clone()
}

#[pyfunction]
pub fn set_cache_limit(bytes: usize) {
    *ORACLE.lock().unwrap_or_else(PoisonError::into_inner) = Arc::new(Oracle::new(bytes));
}

#[pyclass(frozen, module = "pushpeg._native")]
pub struct Attempt(grade::sokoban::Attempt);

#[pymethods]
impl Attempt {
    #[new]
    fn new(
        py: Python,
        entry: &Entry,
        notation: &str,
        answer: &str,
        ignore_blocked: bool,
        stop_when_solved: bool,
        answer_in: &str,
    ) -> PyResult<Attempt> {
        let (notation, mut rules) = (named(notation)?, Rules::default());
        (rules.ignore_blocked, rules.stop_when_solved) = (ignore_blocked, stop_when_solved);
        rules.answer_in = named(answer_in)?;
        let play = || grade::sokoban::Attempt::play(&entry.0, notation, answer, rules);
        Ok(Attempt(if answer.len() < QUICK_BYTES { play() } else { py.detach(play) }))
    }

    /// The fields that take no search: `status`, `message`, `step`, `moves`, `pushes` and `blocked`.
    fn played(&self) -> (String, Option<&str>, Option<usize>, usize, usize, usize) {
        let grade = self.0.grade();
        (
            grade.status.to_string(),
            grade.message.as_deref(),
            grade.step,
            grade.moves,
            grade.pushes,
            grade.blocked,
        )
    }

    /// `found_in` and `read`.
    fn reading(&self) -> (Option<&str>, Option<&str>) {
        (self.0.grade().found_in, self.0.grade().read.as_deref())
    }

    /// Where the legal moves end.
    fn end(&self) -> Entry {
        Entry::of(self.0.end().expect("only valid entries are wrapped").to_level())
    }

    /// The whole grade, as JSON. Without `options` there is no search.
    fn measure(&self, py: Python, options: Option<&Options>) -> PyResult<String> {
        let Some(Options(options)) = options else { return Ok(json(self.0.grade())) };
        // Many grades need no new search, and a thread to wait for would cost more than they do.
        let no_time = options.clone().with_time_limit(std::time::Duration::ZERO);
        let known = py.detach(|| self.0.measure(&oracle(), &no_time));
        if known.fewest_moves.is_some()
            && (known.distance_left.is_some() || known.fatal_step.is_some())
        {
            return Ok(json(&known));
        }
        interruptible(py, options, |options| json(&self.0.measure(&oracle(), options)))
    }
}

/// A level with its `distance`, `best` and `offset`.
type Label = (Entry, Option<u32>, String, u32);

#[pyfunction]
pub fn label(
    py: Python,
    entry: &Entry,
    metric: &str,
    radius: u32,
    options: &Options,
) -> PyResult<Vec<Label>> {
    let metric = named(metric)?;
    // A level is labelled once, so its table would only crowd out those that are used again.
    let oracle = Oracle::new(options.0.memory_limit.unwrap_or(usize::MAX));
    let labels = interruptible(py, &options.0, |options| {
        grade::label(entry.level(), metric, radius, &oracle, options)
    })?;
    let fields =
        |label: grade::Label| (Entry::of(label.board), label.distance, label.best, label.offset);
    Ok(labels.map_err(errors::limit)?.into_iter().map(fields).collect())
}
