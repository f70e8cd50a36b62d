//! Tasks that a worker runs a slice at a time, and the quick check for dead ends.

use std::time::Duration;

use pushpeg::report::Deadlock;
use pushpeg::search::DeadlockDetector;
use pushpeg::{Hint, Level, Limits, Outcome, Request, Solve, Status, Task, position_after};
use wasm_bindgen::prelude::*;

use crate::request::{entry, parse};
use crate::to_json;

/// A call of `solve`, `optimize` or `hint` under way.
#[wasm_bindgen]
pub struct Job {
    /// The error is the outcome of a level that is not valid.
    task: Result<Task, Outcome>,
    is_hint: bool,
}

#[wasm_bindgen]
impl Job {
    /// Prepares to solve. Throws only for bad options: a bad level is a result.
    pub fn solve(text: &str, options: &str) -> Result<Job, JsError> {
        let (request, limits) = parse_solve(options)?;
        Ok(Job::new(text, &Request::Solve(request), &limits))
    }

    /// Prepares to shorten a solution.
    pub fn optimize(text: &str, options: &str) -> Result<Job, JsError> {
        let (request, limits) = parse(options)?;
        Ok(Job::new(text, &Request::Optimize(request), &limits))
    }

    /// Searches for about this long, and returns the JSON result if there is one by then.
    pub fn run_for(&mut self, milliseconds: u32) -> Result<Option<String>, JsError> {
        let outcome = match &mut self.task {
            Ok(task) => task.run_for(Duration::from_millis(milliseconds.into())),
            Err(outcome) => Some(outcome.clone()),
        };
        let json = |it| if self.is_hint { to_json(&Hint::from(it)) } else { to_json(&it) };
        outcome.map(json).transpose()
    }

    /// How far the search has come, as JSON, or `null` once it has ended.
    pub fn progress(&self) -> Result<String, JsError> {
        to_json(&self.task.as_ref().ok().and_then(Task::progress))
    }
}

impl Job {
    fn new(text: &str, request: &Request, limits: &Limits) -> Job {
        let entry = entry(text).map_err(|cause| request.failed(Status::Invalid, cause));
        Job { task: entry.map(|entry| Task::new(&entry, request, limits)), is_hint: false }
    }
}

fn parse_solve(options: &str) -> Result<(Solve, Limits), JsError> {
    let (request, limits) = parse::<Solve>(options)?;
    request.check()?;
    Ok((request, limits))
}

/// See [`pushpeg::Guide`]. The page remembers earlier hints, since the next may go to another worker.
#[wasm_bindgen]
#[derive(Default)]
pub struct Guide(pushpeg::Guide);

#[wasm_bindgen]
impl Guide {
    /// A guide that knows no solution.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Guide {
        Guide::default()
    }

    /// Takes in the solution behind an earlier hint.
    pub fn learn(&self, text: &str, after: &str, solution: &str) {
        let start = level(text).and_then(|level| position_after(&level, after));
        if let (Ok(start), Ok(solution)) = (start, solution.parse()) {
            self.0.memory.keep(&start.to_level(), &solution);
        }
    }

    /// Prepares a hint, as [`Job::solve`] prepares to solve.
    pub fn hint(self, text: &str, options: &str) -> Result<Job, JsError> {
        let (request, limits) = parse_solve(options)?;
        let task = entry(text).map(|entry| self.0.hint(&entry, &request, &limits));
        let invalid = |cause| Request::Solve(request).failed(Status::Invalid, cause);
        Ok(Job { task: task.map_err(invalid), is_hint: true })
    }
}

fn level(text: &str) -> Result<Level, String> {
    entry(text)?.level.map_err(|error| error.to_string())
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
        let level = level(text).map_err(|cause| JsError::new(&cause))?;
        Ok(Detector { detector: DeadlockDetector::new(&level), level })
    }

    /// The deadlock after some moves, as JSON, or `null`. Throws if they are illegal.
    pub fn check(&mut self, after: &str) -> Result<String, JsError> {
        let position = position_after(&self.level, after).map_err(|cause| JsError::new(&cause))?;
        to_json(&self.detector.check(&position).map(Deadlock::from))
    }
}
