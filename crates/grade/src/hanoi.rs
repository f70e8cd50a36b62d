//! Grading an answer to a Tower of Hanoi puzzle.

use std::collections::HashMap;
use std::fmt::Display;
use std::sync::{Mutex, PoisonError};

use hanoi::{AnswerIn, BigUint, Error, FoundIn, Position, Puzzle, Reading, SearchOptions, Status};

/// The most distances that a [`Grader`] keeps. A puzzle that takes a search has few discs.
const MOST_KEPT: usize = 1 << 16;

/// What an answer comes to. With the `serde` feature it has the fields of `hanoi grade`, but `id`.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Grade {
    /// `solved`, `unfinished`, `illegal`, `malformed`, or `invalid` for what is no task.
    pub status: &'static str,
    /// What is wrong, unless the puzzle was solved.
    pub message: Option<String>,
    /// The number of the first illegal or malformed move, from 1.
    pub step: Option<u64>,
    /// The legal moves that were made.
    pub moves: u64,
    /// The moves over the fewest, if the puzzle was solved and they are known.
    pub excess: Option<u64>,
    /// The fewest moves from where the legal moves end, if they are known.
    #[cfg_attr(feature = "serde", serde(serialize_with = "as_number"))]
    pub distance_left: Option<BigUint>,
    /// The fewest moves from the start, if they are known.
    #[cfg_attr(feature = "serde", serde(serialize_with = "as_number"))]
    pub fewest_moves: Option<BigUint>,
    /// 1 only if solved, 0 if malformed, and else `1 - distance_left / fewest_moves`, but at least
    /// 0. An illegal move after the win counts as one move left.
    pub credit: Option<f64>,
    /// How the answer was chosen: `tags`, `boxed`, `label` or `list`.
    pub found_in: Option<&'static str>,
    /// Every move as it was read, unless the answer is malformed: `A->B, A->C (disc 2)`.
    pub read: Option<String>,
}

/// JSON's numbers have no limit, and serde's do. Past theirs, this suits only `serde_json`.
#[cfg(feature = "serde")]
fn as_number<S: serde::Serializer>(number: &Option<BigUint>, to: S) -> Result<S::Ok, S::Error> {
    use serde::Serialize;
    match number.as_ref().map(|number| (number, u64::try_from(number))) {
        None => to.serialize_none(),
        Some((_, Ok(small))) => to.serialize_some(&small),
        Some((large, Err(_))) => serde_json::value::RawValue::from_string(large.to_string())
            .map_err(serde::ser::Error::custom)?
            .serialize(to),
    }
}

impl Grade {
    /// The grade of an answer to something that is no task.
    pub fn invalid(cause: impl Display) -> Grade {
        Grade {
            status: "invalid",
            message: Some(cause.to_string()),
            step: None,
            moves: 0,
            excess: None,
            distance_left: None,
            fewest_moves: None,
            credit: None,
            found_in: None,
            read: None,
        }
    }
}

/// Grades answers, and keeps the distances that took a search. Threads may share it.
///
/// ```
/// let puzzle = hanoi::Puzzle::classic(3)?;
/// let grade = grade::hanoi::Grader::default().grade(&puzzle, "A -> C\nA -> B", &Default::default());
/// assert_eq!((grade.status, grade.distance_left), ("unfinished", Some(5u8.into())));
/// # Ok::<(), hanoi::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Grader {
    distances: Mutex<HashMap<Puzzle, BigUint>>,
}

impl Grader {
    /// Finds the moves in `answer`, which may be a model's whole reply, and grades them. A distance
    /// that has no formula, and that `options` allow no search for, is `None`.
    pub fn grade(&self, puzzle: &Puzzle, answer: &str, options: &SearchOptions) -> Grade {
        self.grade_in(puzzle, answer, AnswerIn::Any, options)
    }

    /// As [`grade`](Self::grade), for an answer that must stand in a certain place.
    pub fn grade_in(
        &self,
        puzzle: &Puzzle,
        answer: &str,
        answer_in: AnswerIn,
        options: &SearchOptions,
    ) -> Grade {
        let Reading { moves, verdict, found_in, read, .. } = puzzle.read_reply(answer, answer_in);
        let is_malformed = verdict.status == Status::Malformed;
        let mut position = Position::new(puzzle);
        moves.into_iter().try_for_each(|step| position.apply(step)).expect("they were just played");
        let rest = Puzzle::new(puzzle.rules(), position.state().clone(), puzzle.goal().clone());
        let left = rest.and_then(|rest| self.distance(rest, options)).ok();
        let fewest = self.distance(puzzle.clone(), options).ok();
        let excess = fewest.as_ref().filter(|_| verdict.status == Status::Solved);
        let credit = match (&left, &fewest) {
            _ if verdict.status == Status::Solved => Some(1.0),
            _ if verdict.moves == 0 || is_malformed => Some(0.0),
            (Some(left), Some(fewest)) => {
                // Either may be far beyond a float.
                let shift = left.max(fewest).bits().saturating_sub(f64::MANTISSA_DIGITS.into());
                let float = |number: &BigUint| u64::try_from(number >> shift).unwrap_or(0) as f64;
                Some(crate::credit(float(left), float(fewest)))
            }
            _ => None,
        };
        Grade {
            status: verdict.status.name(),
            message: verdict.message,
            step: verdict.step,
            moves: verdict.moves,
            excess: excess.and_then(|fewest| verdict.moves.checked_sub(fewest.try_into().ok()?)),
            distance_left: left,
            fewest_moves: fewest,
            credit,
            found_in: found_in.map(FoundIn::name),
            read: (!is_malformed).then_some(read),
        }
    }

    fn distance(&self, puzzle: Puzzle, options: &SearchOptions) -> Result<BigUint, Error> {
        if let Ok(by_formula) = puzzle.distance(&SearchOptions::default().with_memory_limit(0)) {
            return Ok(by_formula);
        }
        let kept = || self.distances.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(distance) = kept().get(&puzzle) {
            return Ok(distance.clone());
        }
        let distance = puzzle.distance(options)?;
        let mut kept = kept();
        if kept.len() >= MOST_KEPT {
            kept.clear();
        }
        kept.insert(puzzle, distance.clone());
        Ok(distance)
    }
}
