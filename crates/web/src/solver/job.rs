//! Searches that a worker runs a slice at a time, and the quick check for dead ends.

use std::time::Duration;

use serde_json::json;
use sokoban_model::{Level, Moves};
use sokoban_search::record::{Record, RecordStatus, Request as Asked};
use sokoban_search::{DeadlockDetector, Error, Options, Outcome, Search};
use wasm_bindgen::prelude::*;

use super::options::Request;
use crate::{row_and_column, to_json};

/// A call of `solve` or `optimize` under way.
#[wasm_bindgen]
pub struct Job(Result<Running, Record>);

struct Running {
    search: Result<Search, Error>,
    level: Level,
    options: Options,
    /// The solution to shorten.
    start: Option<Moves>,
}

#[wasm_bindgen]
impl Job {
    /// Prepares to solve. Throws only for bad options: a bad level is a result.
    pub fn solve(text: &str, request: &str) -> Result<Job, JsError> {
        let request = Request::parse(request)?;
        let options = request.options()?;
        let asked = Asked::of(&options);
        let start = super::level(text).and_then(|level| super::position(&level, &request.after));
        Ok(Job(start.map_err(|cause| invalid(asked, cause)).map(|position| {
            let level = position.to_level();
            let owes_a_push = options.require_push && position.moves().pushes() == 0;
            let options = options.with_require_push(owes_a_push);
            Running { search: Search::new(&level, &options), level, options, start: None }
        })))
    }

    /// Prepares to shorten `solution`, which follows the moves of the option `after`.
    pub fn optimize(
        text: &str,
        solution: &str,
        metric: &str,
        request: &str,
    ) -> Result<Job, JsError> {
        let request = Request::parse(request)?;
        let (options, metric) = (request.options()?, metric.parse()?);
        let prepare = || {
            let level = super::position(&super::level(text)?, &request.after)?.to_level();
            let start = super::moves(solution)?;
            let search = Search::optimizing(&level, &start, metric, &options);
            Ok(Running { search, level, options, start: Some(start) })
        };
        Ok(Job(prepare().map_err(|cause| invalid(Asked::Optimize, cause))))
    }

    /// Searches for about this long, and returns the JSON result if there is one by then.
    pub fn run_for(&mut self, milliseconds: u32) -> Result<Option<String>, JsError> {
        self.slice(|search| search.run_for(Duration::from_millis(milliseconds.into())))
    }

    /// As [`run_for`](Self::run_for), by counted work: see [`Search::advance`].
    pub fn advance(&mut self, work: f64) -> Result<Option<String>, JsError> {
        self.slice(|search| search.advance(work as u64))
    }

    /// How far the search has come, as JSON. Nothing if it could not start.
    pub fn progress(&self) -> Option<String> {
        let search = self.0.as_ref().ok()?.search.as_ref().ok()?;
        let progress = search.progress();
        let fields = json!({
            "nodes": progress.nodes,
            "seconds": progress.elapsed.as_secs_f64(),
            "memory": progress.memory,
            "board": search.best_position().to_string(),
            "solution": search.best_solution().map(|moves| moves.to_string()),
            "moves": progress.best_moves,
            "pushes": progress.best_pushes,
            "lower_bound": progress.lower_bound,
        });
        Some(fields.to_string())
    }
}

impl Job {
    fn slice(
        &mut self,
        run: impl FnOnce(&mut Search) -> Result<Option<Outcome>, Error>,
    ) -> Result<Option<String>, JsError> {
        let Running { search, level, options, start } = match &mut self.0 {
            Ok(running) => running,
            Err(record) => return to_json(record).map(Some),
        };
        let ending = search.as_mut().map_err(|error| error.clone()).and_then(run).transpose();
        let record = ending.map(|result| match start {
            Some(start) => Record::of_optimize(result, level, start),
            None => Record::of_solve(result, level, options),
        });
        record.as_ref().map(to_json).transpose()
    }
}

fn invalid(request: Asked, cause: String) -> Record {
    let mut record = Record::failed(RecordStatus::Invalid, cause);
    record.request = request;
    record
}

/// See [`DeadlockDetector`].
#[wasm_bindgen]
pub struct Detector {
    level: Level,
    detector: DeadlockDetector,
}

#[wasm_bindgen]
impl Detector {
    /// Prepares to check positions of a level. Throws if it is not one.
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str) -> Result<Detector, JsError> {
        let level = super::level(text).map_err(|cause| JsError::new(&cause))?;
        Ok(Detector { detector: DeadlockDetector::new(&level), level })
    }

    /// The deadlock after some moves, as JSON, or `null`. Throws if they are illegal.
    pub fn check(&mut self, after: &str) -> Result<String, JsError> {
        let position = super::position(&self.level, after).map_err(|cause| JsError::new(&cause))?;
        to_json(&self.detector.check(&position).map(|deadlock| {
            let culprits: Vec<_> = deadlock.boxes.iter().copied().map(row_and_column).collect();
            json!({ "message": deadlock.to_string(), "culprits": culprits })
        }))
    }
}
