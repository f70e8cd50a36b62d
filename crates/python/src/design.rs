//! Generating and analysing levels.

use pushpeg::report::Generated;
use pushpeg::request::{Analyze, Generate};
use pyo3::prelude::*;

use crate::errors::{self, json};
use crate::level::Entry;
use crate::search::{parse, within};

/// The levels, each with its solution saved, and why there are too few.
#[pyfunction]
pub fn generate(py: Python, request: &str) -> PyResult<(Vec<Entry>, Option<String>)> {
    let (request, limits) = parse::<Generate>(request)?;
    let batch = within(py, limits, |limits| {
        let wanted = request.resolve().map_err(errors::value)?;
        sokoban_design::generate(&wanted, &limits.options()).map_err(errors::value)
    })??;
    let entry = |made| Entry(Generated::new(made, request.seed).to_entry());
    Ok((batch.levels.into_iter().map(entry).collect(), batch.shortfall.map(|why| why.to_string())))
}

/// The report, as JSON.
#[pyfunction]
pub fn analyze(py: Python, entry: &Entry, request: &str) -> PyResult<String> {
    let (request, limits) = parse::<Analyze>(request)?;
    within(py, limits, |limits| json(&pushpeg::analyze(&entry.0, &request, limits)))
}
