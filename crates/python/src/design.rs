//! Generating and analysing levels.

use pyo3::prelude::*;
use sokoban_design::Request;
use sokoban_model::SavedMoves;

use crate::errors::{self, json};
use crate::level::Entry;
use crate::search::Options;
use crate::waiting::interruptible;

/// The fields of a [`Request`], from a dictionary.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Wanted<'py> {
    count: usize,
    width: usize,
    height: usize,
    boxes: usize,
    seed: u64,
    moves: Option<(u32, u32)>,
    pushes: Option<(u32, u32)>,
    hardest: bool,
    exclude: Vec<Bound<'py, Entry>>,
}

/// The levels, each with its solution saved, and why there are too few.
#[pyfunction]
pub fn generate(
    py: Python,
    wanted: Wanted,
    options: &Options,
) -> PyResult<(Vec<Entry>, Option<String>)> {
    let range = |ends: Option<(u32, u32)>| ends.map(|(low, high)| low..=high);
    let mut request = Request::default();
    (request.count, request.boxes, request.seed) = (wanted.count, wanted.boxes, wanted.seed);
    (request.width, request.height, request.hardest) =
        (wanted.width, wanted.height, wanted.hardest);
    (request.moves, request.pushes) = (range(wanted.moves), range(wanted.pushes));
    let excluded: Vec<_> = wanted.exclude.iter().map(|entry| entry.get().level()).collect();
    let batch = interruptible(py, &options.0, |options| {
        request.exclude = excluded.into_iter().map(sokoban_design::fingerprint).collect();
        sokoban_design::generate(&request, options)
    })?
    .map_err(errors::value)?;
    let entry = |made: sokoban_design::Generated| {
        let mut entry = Entry::of(made.level);
        entry.0.solutions.push(SavedMoves::new(&made.solution));
        entry
    };
    Ok((batch.levels.into_iter().map(entry).collect(), batch.shortfall.map(|why| why.to_string())))
}

/// The record, as JSON.
#[pyfunction]
pub fn analyze(py: Python, entry: &Entry, options: &Options) -> PyResult<String> {
    interruptible(py, &options.0, |options| json(&sokoban_design::analyze(entry.level(), options)))
}
