//! The Tower of Hanoi.

use std::ops::ControlFlow;
use std::sync::LazyLock;

use grade::hanoi::Grader;
use hanoi::{BigUint, Error, Rules, SearchOptions, WriteOptions};
use pyo3::exceptions::{PyIndexError, PyRuntimeError};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::errors::{self, named};
use crate::level::{picture_format, render};
use crate::waiting::{interruptible, is_cancelled};

/// The most moves that are made into one text: up to some 150 MB of it.
const MAX_TEXT_MOVES: u32 = 1 << 22;

static GRADER: LazyLock<Grader> = LazyLock::new(Grader::default);

fn raise(error: Error) -> PyErr {
    match error {
        Error::TooLarge { .. } => errors::limit(error),
        Error::OutOfRange { .. } => PyIndexError::new_err(error.to_string()),
        _ => errors::value(error),
    }
}

/// Runs `work` in a pool of one thread. Rayon's global pool would be lost in a fork, and hang.
fn on_one_thread<T: Send>(
    py: Python,
    memory_limit: usize,
    work: impl FnOnce(&SearchOptions) -> T + Send,
) -> PyResult<T> {
    let result = interruptible(py, &Default::default(), |waiting| {
        let waiting = waiting.clone();
        let options =
            SearchOptions::default().with_memory_limit(memory_limit).with_progress(move |_| {
                if is_cancelled(&waiting) {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            });
        rayon::ThreadPoolBuilder::new()
            .num_threads(1)
            .build()
            .map(|pool| pool.install(|| work(&options)))
    })?;
    result.map_err(|error| PyRuntimeError::new_err(error.to_string()))
}

/// Tries `work` by formula, which needs no thread, and then by search.
fn formula_or_search<T: Send>(
    py: Python,
    memory_limit: usize,
    work: impl Fn(&SearchOptions) -> Result<T, Error> + Sync,
) -> PyResult<T> {
    match work(&SearchOptions::default().with_memory_limit(0)) {
        Err(Error::TooLarge { .. }) => on_one_thread(py, memory_limit, &work)?,
        result => result,
    }
    .map_err(raise)
}

/// The fields of a grade, in the order of `pushpeg.hanoi.Grade`.
type Grade = (
    &'static str,
    Option<String>,
    Option<u64>,
    u64,
    Option<u64>,
    Option<BigUint>,
    Option<BigUint>,
    Option<f64>,
    Option<&'static str>,
    Option<String>,
);

#[pyclass(frozen, module = "pushpeg._native")]
pub struct Puzzle(hanoi::Puzzle);

#[pymethods]
impl Puzzle {
    #[new]
    fn new(
        discs: i64,
        pegs: i64,
        variant: &str,
        from_: Option<&str>,
        to: Option<&str>,
    ) -> PyResult<Puzzle> {
        let count = |number| {
            usize::try_from(number).map_err(|_| errors::value("discs and pegs cannot be negative"))
        };
        let rules = Rules::new(count(pegs)?, named(variant)?).map_err(raise)?;
        hanoi::Puzzle::between(rules, count(discs)?, from_, to).map(Puzzle).map_err(raise)
    }

    /// The start and the goal, as each disc's peg.
    fn ends(&self) -> (String, String) {
        (self.0.start().to_string(), self.0.goal().to_string())
    }

    fn count(&self, py: Python, memory_limit: usize) -> PyResult<BigUint> {
        formula_or_search(py, memory_limit, |options| self.0.count(options))
    }

    fn solve(&self, py: Python, memory_limit: usize) -> PyResult<Solution> {
        let solution = formula_or_search(py, memory_limit, |options| self.0.solve_with(options))?;
        Ok(Solution { puzzle: self.0.clone(), solution })
    }

    fn grade(
        &self,
        py: Python,
        answer: &str,
        answer_in: &str,
        memory_limit: usize,
    ) -> PyResult<Grade> {
        let answer_in = named(answer_in)?;
        let grade = |options: &SearchOptions| GRADER.grade_in(&self.0, answer, answer_in, options);
        let grade = match self.0.rules().pegs().len() {
            3 => py.detach(|| grade(&SearchOptions::default())),
            _ => on_one_thread(py, memory_limit, grade)?,
        };
        let grade::hanoi::Grade {
            status,
            message,
            step,
            moves,
            excess,
            distance_left,
            fewest_moves,
            credit,
            found_in,
            read,
            ..
        } = grade;
        Ok((
            status,
            message,
            step,
            moves,
            excess,
            distance_left,
            fewest_moves,
            credit,
            found_in,
            read,
        ))
    }
}

#[pyclass(frozen, module = "pushpeg._native")]
pub struct Solution {
    puzzle: hanoi::Puzzle,
    solution: hanoi::Solution,
}

#[pymethods]
impl Solution {
    fn count(&self) -> &BigUint {
        self.solution.count()
    }

    fn is_optimal(&self) -> bool {
        self.solution.is_optimal()
    }

    fn moves_after(&self, played: BigUint) -> PyResult<Moves> {
        // The start can be had for any number of discs, and the middle cannot.
        let moves = if played == BigUint::ZERO {
            Ok(self.solution.moves())
        } else {
            self.solution.moves_after(played)
        };
        moves.map(Moves).map_err(raise)
    }

    fn state_after(&self, played: BigUint) -> PyResult<String> {
        Ok(self.solution.state_after(played).map_err(raise)?.to_string())
    }

    fn text(&self, py: Python, notation: &str) -> PyResult<String> {
        if *self.solution.count() > MAX_TEXT_MOVES.into() {
            return Err(errors::limit(format!(
                "a text holds at most {MAX_TEXT_MOVES} moves: iterate instead"
            )));
        }
        let (mut options, mut text) = (WriteOptions::default(), Vec::new());
        options.notation = named(notation)?;
        on_one_thread(py, 0, |_| self.solution.write(&mut text, &options))?
            .map_err(errors::value)?;
        Ok(String::from_utf8_lossy(&text).trim_end().to_owned())
    }

    fn render<'py>(
        &self,
        py: Python<'py>,
        format: &str,
        width: Option<u32>,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let (format, mut options) = (picture_format(format)?, picture::Options::default());
        options.width = width;
        // One move too many is enough for the picture to be refused.
        let moves = self.solution.moves().take(format.max_moves().map_or(0, |most| most + 1));
        render(
            py,
            &picture::tower::scene(&self.puzzle, moves).map_err(errors::value)?,
            format,
            &options,
        )
    }
}

#[pyclass(module = "pushpeg._native")]
pub struct Moves(hanoi::Moves);

#[pymethods]
impl Moves {
    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__(&mut self) -> Option<(u16, char, char)> {
        self.0.next().map(|step| (step.disc, step.from.letter(), step.to.letter()))
    }
}
