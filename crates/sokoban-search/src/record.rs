//! The result for one level, with the JSON fields that every front gives.
//!
//! ```
//! use sokoban_search::record::{Record, RecordStatus};
//! use sokoban_search::{Options, solve};
//!
//! let (level, options) = ("#######\n#@ $ .#\n#######".parse()?, Options::default());
//! let record = Record::of_solve(solve(&level, &options), &level, &options);
//! assert_eq!(record.status, RecordStatus::Solved);
//! // Now `serde_json::to_string(&record)`, or any other serializer.
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::time::Duration;

#[cfg(feature = "serde")]
use serde::ser::{Serialize, SerializeMap, Serializer};
use sokoban_model::{Level, Moves, Square, replay};

use crate::{Error, Limit, Metric, Options, Outcome, Status, explain};

/// How the work on a level ended: the `status` of a [`Record`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum RecordStatus {
    /// What was asked for was found.
    #[default]
    Solved,
    /// The level is proved to have no solution.
    Unsolvable,
    /// A limit was reached before an answer.
    Limit,
    /// The level, or the position to start from, is not valid.
    Invalid,
    /// The search could not be run, or went wrong.
    Error,
    /// The moves given to `optimize` cannot be made.
    Illegal,
    /// The moves given to `optimize` do not solve the level.
    Unfinished,
}

impl RecordStatus {
    /// The name used in JSON.
    pub const fn name(self) -> &'static str {
        match self {
            RecordStatus::Solved => "solved",
            RecordStatus::Unsolvable => "unsolvable",
            RecordStatus::Limit => "limit",
            RecordStatus::Invalid => "invalid",
            RecordStatus::Error => "error",
            RecordStatus::Illegal => "illegal",
            RecordStatus::Unfinished => "unfinished",
        }
    }
}

/// What was asked for, which decides the fields that a [`Record`] is serialized with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Request {
    /// Any solution.
    #[default]
    Solve,
    /// A proved optimum. Adds `lower_bound`.
    Prove,
    /// A shorter solution. Adds `moves_before` and `pushes_before`.
    Optimize,
}

impl Request {
    /// What [`solve`](crate::solve()) is asked for by `options`.
    pub fn of(options: &Options) -> Request {
        if options.optimal.is_some() { Request::Prove } else { Request::Solve }
    }
}

/// The result for one level.
///
/// With the `serde` feature it is serialized as a map of `status`, `solution`, `moves`, `pushes`,
/// `optimal`, the fields that its [`Request`] adds, `nodes`, `seconds` and `message`. A field that
/// does not apply is null. An unsolvable level also has `culprits`, each as `[row, column]`, and one
/// that reached a limit has that limit's [name](Limit::name) in `limit`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// What was asked for.
    pub request: Request,
    /// How the work ended.
    pub status: RecordStatus,
    /// With [`RecordStatus::Limit`], the limit that was reached.
    pub limit: Option<Limit>,
    /// As [`Outcome::solution`].
    pub solution: Option<Moves>,
    /// As [`Outcome::optimal`].
    pub optimal: Option<Metric>,
    /// As [`Outcome::lower_bound`].
    pub lower_bound: Option<u32>,
    /// The moves and the pushes of the solution that `optimize` started from.
    pub before: Option<(usize, usize)>,
    /// As [`Outcome::nodes`].
    pub nodes: u64,
    /// As [`Outcome::elapsed`].
    pub elapsed: Duration,
    /// The cause, for every status but [`RecordStatus::Solved`].
    pub message: Option<String>,
    /// For an unsolvable level, as [`Explanation::culprits`](crate::Explanation::culprits).
    pub culprits: Vec<Square>,
}

impl Record {
    /// The record of what [`solve`](crate::solve()) returned for `level` and `options`.
    ///
    /// If the level is unsolvable, this takes the time to [`explain`](crate::explain()) it.
    pub fn of_solve(result: Result<Outcome, Error>, level: &Level, options: &Options) -> Record {
        let why = result.as_ref().ok().and_then(|outcome| explain(level, outcome, options));
        let mut record = result.map_or_else(Record::from, Record::from);
        record.request = Request::of(options);
        if let Some(why) = why {
            (record.message, record.culprits) = (Some(why.to_string()), why.culprits);
        }
        record
    }

    /// The record of what [`optimize`](crate::optimize()) returned for `start` on `level`.
    pub fn of_optimize(result: Result<Outcome, Error>, level: &Level, start: &Moves) -> Record {
        // Moves as typed may not have their pushes in capitals.
        let played = result.as_ref().ok().and_then(|_| replay(level, start.directions()).ok());
        Record {
            request: Request::Optimize,
            before: played.map(|played| (played.moves.len(), played.moves.pushes())),
            ..result.map_or_else(Record::from, Record::from)
        }
    }

    /// A result with no search behind it, such as that of an invalid level.
    pub fn failed(status: RecordStatus, cause: impl ToString) -> Record {
        Record { status, message: Some(cause.to_string()), ..Record::default() }
    }
}

impl From<Outcome> for Record {
    fn from(outcome: Outcome) -> Record {
        let Outcome { status, solution, optimal, lower_bound, nodes, elapsed, .. } = outcome;
        let ending = match status {
            Status::Solved => Record::default(),
            Status::Unsolvable => Record::failed(
                RecordStatus::Unsolvable,
                "no sequence of moves puts every box on a goal",
            ),
            Status::Limit(limit) => {
                Record { limit: Some(limit), ..Record::failed(RecordStatus::Limit, limit) }
            }
        };
        Record { solution, optimal, lower_bound, nodes, elapsed, ..ending }
    }
}

impl From<Error> for Record {
    fn from(error: Error) -> Record {
        let status = match error {
            Error::IllegalStep(_) => RecordStatus::Illegal,
            Error::Unfinished { .. } | Error::NoPush => RecordStatus::Unfinished,
            _ => RecordStatus::Error,
        };
        Record::failed(status, error)
    }
}

#[cfg(feature = "serde")]
impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let solution = self.solution.as_ref();
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("status", self.status.name())?;
        map.serialize_entry("solution", &solution.map(Moves::to_string))?;
        map.serialize_entry("moves", &solution.map(Moves::len))?;
        map.serialize_entry("pushes", &solution.map(Moves::pushes))?;
        map.serialize_entry("optimal", &self.optimal.map(Metric::name))?;
        match self.request {
            Request::Solve => {}
            Request::Prove => map.serialize_entry("lower_bound", &self.lower_bound)?,
            Request::Optimize => {
                let (moves, pushes) = self.before.unzip();
                map.serialize_entry("moves_before", &moves)?;
                map.serialize_entry("pushes_before", &pushes)?;
            }
        }
        map.serialize_entry("nodes", &self.nodes)?;
        map.serialize_entry("seconds", &(self.elapsed.as_nanos() as f64 / 1e9))?;
        map.serialize_entry("message", &self.message)?;
        if let Some(limit) = self.limit {
            map.serialize_entry("limit", limit.name())?;
        }
        if self.status == RecordStatus::Unsolvable {
            let culprits = self.culprits.iter().map(|square| [square.y, square.x]);
            map.serialize_entry("culprits", &Vec::from_iter(culprits))?;
        }
        map.end()
    }
}
