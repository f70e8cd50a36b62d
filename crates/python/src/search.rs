//! Solving, optimizing and hints. Each result is its record, as JSON.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;
use sokoban_model::{Level, Moves, Position};
use sokoban_search::record::Record;
use sokoban_search::{self as search, Error, Hint};

use crate::errors::{self, json, named};
use crate::level::Entry;
use crate::waiting::{STACK_BYTES, interruptible, is_cancelled};

const MAX_THREADS: i64 = 4096;
/// A span that can still be added to the clock.
const MAX_SECONDS: f64 = u32::MAX as f64;
const MAX_BYTES: f64 = isize::MAX as f64;

/// Every limit is a float, since `1e6` is how one is written.
#[pyclass(frozen, module = "pushpeg._native")]
pub struct Options(pub search::Options);

#[pymethods]
impl Options {
    #[new]
    #[pyo3(signature = (time_limit, node_limit, memory_limit, threads=1, algorithm="auto", optimal=None, require_push=false))]
    fn new(
        time_limit: Option<f64>,
        node_limit: Option<f64>,
        memory_limit: Option<f64>,
        threads: i64,
        algorithm: &str,
        optimal: Option<&str>,
        require_push: bool,
    ) -> PyResult<Options> {
        for (name, limit) in [("time", time_limit), ("node", node_limit), ("memory", memory_limit)]
        {
            if limit.is_some_and(|limit| limit.is_nan() || limit <= 0.0) {
                return Err(errors::value(format!("{name}_limit must be above 0, or None")));
            }
        }
        if !(1..=MAX_THREADS).contains(&threads) {
            return Err(errors::value(format!("threads must be from 1 to {MAX_THREADS}")));
        }
        let options = search::Options::default()
            .with_time_limit(
                time_limit.map(|seconds| Duration::from_secs_f64(seconds.min(MAX_SECONDS))),
            )
            .with_node_limit(node_limit.filter(|nodes| nodes.is_finite()).map(|nodes| nodes as u64))
            .with_memory_limit(
                memory_limit.filter(|bytes| *bytes < MAX_BYTES).map(|bytes| bytes as usize),
            )
            .with_threads(threads as usize)
            .with_algorithm(named(algorithm)?)
            .with_optimal(optimal.map(named).transpose()?)
            .with_require_push(require_push);
        Ok(Options(options))
    }
}

pub fn raise(error: Error) -> PyErr {
    match error {
        Error::CannotProve { .. } => errors::value(error),
        Error::IllegalStep(_) | Error::Unfinished { .. } | Error::NoPush => errors::moves(error),
        _ => pyo3::exceptions::PyRuntimeError::new_err(error.to_string()),
    }
}

fn solved(level: &Level, options: &search::Options) -> Result<String, Error> {
    Ok(json(&Record::of_solve(Ok(search::solve(level, options)?), level, options)))
}

#[pyfunction]
pub fn solve(py: Python, entry: &Entry, options: &Options) -> PyResult<String> {
    interruptible(py, &options.0, |options| solved(entry.level(), options))?.map_err(raise)
}

/// The records as one JSON list. The jobs share the threads and the memory, as a batch's do.
#[pyfunction]
pub fn solve_many(py: Python, entries: Vec<Bound<Entry>>, options: &Options) -> PyResult<String> {
    let levels: Vec<_> = entries.iter().map(|entry| entry.get().level()).collect();
    let records = vec![OnceLock::new(); levels.len()];
    interruptible(py, &options.0, |whole| {
        let jobs = whole.threads.min(levels.len()).max(1);
        let options = (whole.clone().with_threads(whole.threads / jobs))
            .with_memory_limit(whole.memory_limit.map(|bytes| bytes / jobs));
        let next = AtomicUsize::new(0);
        let job = || {
            while let index = next.fetch_add(1, Relaxed)
                && index < levels.len()
                && !is_cancelled(whole)
            {
                records[index].get_or_init(|| solved(levels[index], &options));
            }
        };
        thread::scope(|scope| {
            for _ in 1..jobs {
                // If the system refuses a thread, the others take its levels.
                let _ = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, job);
            }
            job();
        });
    })?;
    let records =
        records.into_iter().filter_map(OnceLock::into_inner).collect::<Result<Vec<_>, _>>();
    Ok(format!("[{}]", records.map_err(raise)?.join(",")))
}

#[pyfunction]
pub fn optimize(
    py: Python,
    entry: &Entry,
    moves: &str,
    metric: &str,
    options: &Options,
) -> PyResult<String> {
    let (level, metric) = (entry.level(), named(metric)?);
    let moves = Moves::from_answer(moves).map_err(errors::moves)?;
    let outcome =
        interruptible(py, &options.0, |options| search::optimize(level, &moves, metric, options))?;
    Ok(json(&Record::of_optimize(Ok(outcome.map_err(raise)?), level, &moves)))
}

/// The status, the way to the next push, and the rest.
#[pyfunction]
pub fn hint(
    py: Python,
    entry: &Entry,
    options: &Options,
) -> PyResult<(&'static str, Option<String>, Option<String>)> {
    let hint = interruptible(py, &options.0, |options| {
        search::hint(&Position::new(entry.level()), options)
    })?;
    Ok(match hint.map_err(raise)? {
        Hint::Next { push, rest } => ("next", Some(push.to_string()), Some(rest.to_string())),
        Hint::Solved => ("solved", None, None),
        Hint::Unsolvable => ("unsolvable", None, None),
        _ => ("limit", None, None),
    })
}
