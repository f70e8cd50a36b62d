//! Replaying, saving and ranking solutions.

use pushpeg::report::Standing;
use pushpeg::saved::{self, Rivals};
use pyo3::prelude::*;
use sokoban_model::{MoveList, Verdict, VerifyOptions};

use crate::errors::{self, json};
use crate::level::Entry;
use crate::search::parse;
use crate::waiting::{interruptible, is_cancelled};

fn options(require_push: bool) -> VerifyOptions {
    VerifyOptions::default().with_require_push(require_push)
}

#[pyfunction]
pub fn verify(entry: &Entry, moves: &str, require_push: bool) -> String {
    let judge = |moves: &MoveList| moves.verify(entry.level(), options(require_push));
    json(&MoveList::from_answer(moves).as_ref().map_or_else(Verdict::from, judge))
}

#[pyfunction]
pub fn add_solution(entry: &Entry, moves: &str, require_push: bool) -> PyResult<Entry> {
    let (mut entry, moves) =
        (entry.0.clone(), MoveList::from_answer(moves).map_err(errors::moves)?);
    saved::add_own(&mut entry, &moves, options(require_push)).map_err(errors::moves)?;
    Ok(Entry(entry))
}

#[pyfunction]
pub fn position(entry: &Entry, request: &str) -> PyResult<String> {
    Ok(json(&pushpeg::position(&entry.0, &parse(request)?.0).map_err(errors::moves)?))
}

/// Each level's standing, or its comparison if there are levels to hold it `against`.
#[pyfunction]
pub fn scores(
    py: Python,
    entries: Vec<Bound<Entry>>,
    against: Option<Vec<Bound<Entry>>>,
) -> PyResult<Vec<String>> {
    let entries = Vec::from_iter(entries.iter().map(Bound::get));
    let against = against.as_ref().map(|all| Vec::from_iter(all.iter().map(Bound::get)));
    interruptible(py, &Default::default(), |waiting| {
        let (mut rivals, goes_on) = (Rivals::default(), |_: &&&Entry| !is_cancelled(waiting));
        against.iter().flatten().take_while(goes_on).for_each(|entry| rivals.add(&entry.0));
        let report = |entry: &&Entry| match against {
            Some(_) => json(&rivals.compare(&entry.0)),
            None => json(&Standing::of(&entry.0)),
        };
        entries.iter().take_while(goes_on).map(report).collect()
    })
}
