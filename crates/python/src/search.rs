//! Solving, optimizing and hints. A request comes as JSON, and its result goes back as JSON.

use pushpeg::batch::Pool;
use pushpeg::{Limits, Optimize, Solve, request};
use pyo3::prelude::*;
use serde::de::DeserializeOwned;

use crate::errors::{self, json};
use crate::level::Entry;
use crate::waiting::interruptible;

/// The limits of a call that is no request. Each is a float, since `1e6` is how one is written.
#[pyclass(frozen, module = "pushpeg._native")]
pub struct Options(pub sokoban_search::Options);

#[pymethods]
impl Options {
    #[new]
    #[pyo3(signature = (time_limit, node_limit, memory_limit, work_limit = None))]
    fn new(
        time_limit: Option<f64>,
        node_limit: Option<f64>,
        memory_limit: Option<f64>,
        work_limit: Option<f64>,
    ) -> PyResult<Options> {
        if [time_limit, node_limit, memory_limit, work_limit]
            .iter()
            .flatten()
            .any(|limit| limit.is_nan())
        {
            return Err(errors::value("a limit must be a number, or None"));
        }
        let amount = |limit: Option<f64>| limit.unwrap_or(f64::MAX).clamp(-1.0, 1e30);
        let limits = serde_json::json!({
            "timeLimit": amount(time_limit),
            "workLimit": amount(work_limit),
            "nodeLimit": amount(node_limit),
            "memoryLimit": amount(memory_limit),
        });
        Ok(Options(parse::<Solve>(&limits.to_string())?.1.options()))
    }
}

pub fn parse<R: DeserializeOwned>(request: &str) -> PyResult<(R, Limits)> {
    request::parse(request).map_err(errors::value)
}

fn parse_solve(request: &str) -> PyResult<(Solve, Limits)> {
    let (request, limits) = parse::<Solve>(request)?;
    request.check().map_err(errors::value)?;
    Ok((request, limits))
}

/// Runs `work` within `limits`, which Ctrl-C cancels.
pub fn within<T: Send>(
    py: Python,
    limits: Limits,
    work: impl FnOnce(&Limits) -> T + Send,
) -> PyResult<T> {
    interruptible(py, &Default::default(), |waiting| {
        work(&Limits { cancel: waiting.cancel.clone(), ..limits })
    })
}

#[pyfunction]
pub fn solve(py: Python, entry: &Entry, request: &str) -> PyResult<String> {
    let (request, limits) = parse_solve(request)?;
    within(py, limits, |limits| json(&pushpeg::solve(&entry.0, &request, limits)))
}

#[pyfunction]
pub fn solve_many(py: Python, entries: Vec<Bound<Entry>>, request: &str) -> PyResult<Vec<String>> {
    let (request, limits) = parse_solve(request)?;
    let entries = Vec::from_iter(entries.iter().map(|entry| entry.get().0.clone()));
    let solve = move |entry, limits: &Limits| json(&pushpeg::solve(&entry, &request, limits));
    within(py, limits, |limits| Pool::new(limits.clone()).map(entries, solve))?
        .map_err(|error| pyo3::exceptions::PyRuntimeError::new_err(format!("{error:#}")))
}

#[pyfunction]
pub fn optimize(py: Python, entry: &Entry, request: &str) -> PyResult<String> {
    let (request, limits) = parse::<Optimize>(request)?;
    within(py, limits, |limits| json(&pushpeg::optimize(&entry.0, &request, limits)))
}

#[pyfunction]
pub fn hint(py: Python, entry: &Entry, request: &str) -> PyResult<String> {
    let (request, limits) = parse_solve(request)?;
    within(py, limits, |limits| json(&pushpeg::hint(&entry.0, &request, limits)))
}
