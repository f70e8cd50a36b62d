//! Generating and analysing levels.

use pyo3::prelude::*;
use sokoban_design::Request;
use sokoban_model::SavedMoves;

use crate::errors::{self, json};
use crate::level::Entry;
use crate::search::Options;
use crate::waiting::interruptible;

/// The least and the most.
type Ends = Option<(u32, u32)>;

/// The levels, each with its solution saved, and why there are too few.
#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "they are the fields of a request")]
pub fn generate(
    py: Python,
    count: usize,
    size: (usize, usize),
    boxes: usize,
    seed: u64,
    moves: Ends,
    pushes: Ends,
    difficulty: Ends,
    hardest: bool,
    exclude: Vec<Bound<Entry>>,
    exclude_rooms: Vec<Bound<Entry>>,
    options: &Options,
) -> PyResult<(Vec<Entry>, Option<String>)> {
    let range = |ends: Ends| ends.map(|(low, high)| low..=high);
    let mut request = Request::default();
    (request.count, request.boxes, request.seed) = (count, boxes, seed);
    (request.width, request.height, request.hardest) = (size.0, size.1, hardest);
    (request.moves, request.pushes) = (range(moves), range(pushes));
    request.difficulty = range(difficulty);
    let excluded: Vec<_> = exclude.iter().map(|entry| entry.get().level()).collect();
    let rooms: Vec<_> = exclude_rooms.iter().map(|entry| entry.get().level()).collect();
    let batch = interruptible(py, &options.0, |options| {
        request.exclude = excluded.into_iter().map(sokoban_design::fingerprint).collect();
        request.exclude_rooms = rooms.into_iter().map(sokoban_design::room_fingerprint).collect();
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
