//! One record for each kind of result. They serialize to the JSON fields that every front gives.
//!
//! The Python and TypeScript types are generated from this file, comments included, by
//! `tests/types.rs`. A field that does not apply is null, unless serde skips it.

use std::fmt::Display;

use serde::{Serialize, Serializer};
use sokoban_design::{Fingerprint, Question};
use sokoban_model::{Entry, Level, Moves, Scores, Square, Summary};
use sokoban_search::{Error, Limit, Metric};

use crate::saved::{Best, SOLVER, Solution};

/// How the work on a level ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Status {
    /// What was asked for was found.
    #[default]
    Solved,
    /// The level is proved to have no solution.
    Unsolvable,
    /// A limit was reached before an answer.
    Limit,
    /// The level is not valid, or the moves given cannot be read, or those to make first not made,
    /// or the part asked for does not fit the level.
    Invalid,
    /// The search went wrong, as when a known solution refutes its proof.
    Error,
    /// The moves given to `optimize` cannot be made.
    Illegal,
    /// The moves given to `optimize` do not solve the level.
    Unfinished,
}

impl Status {
    /// The name used in JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Status::Solved => "solved",
            Status::Unsolvable => "unsolvable",
            Status::Limit => "limit",
            Status::Invalid => "invalid",
            Status::Error => "error",
            Status::Illegal => "illegal",
            Status::Unfinished => "unfinished",
        }
    }
}

impl Serialize for Status {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(self.name())
    }
}

/// How a search ended: the fields of `solve` and `optimize`.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// `unsolvable` is a proof, and `error` a fault of pushpeg's.
    pub status: Status,
    /// LURD, with exactly the pushes in capitals. At a limit, the best that is known.
    #[serde(serialize_with = "some_text")]
    pub solution: Option<Moves>,
    /// The steps of the solution.
    pub moves: Option<usize>,
    /// The pushes among them.
    pub pushes: Option<usize>,
    /// Only from `optimize`: its unbroken runs of pushes in one direction.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub box_lines: Option<Option<usize>>,
    /// Only from `optimize`: its pushes of a box other than the one pushed last, the first push included.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub box_changes: Option<Option<usize>>,
    /// Only from `optimize`: its unbroken runs of pushes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pushing_sessions: Option<Option<usize>>,
    /// Only from `optimize`: its runs of steps in one direction, pushes or not.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub player_lines: Option<Option<usize>>,
    /// What was proved of the solution.
    #[serde(serialize_with = "some_text")]
    pub optimal: Option<Metric>,
    /// Only if a proof was asked for: no solution is shorter by its first measure.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lower_bound: Option<Option<u32>>,
    /// Only from `optimize`: the steps of the solution that it started from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves_before: Option<Option<usize>>,
    /// Only from `optimize`: the pushes among them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pushes_before: Option<Option<usize>>,
    /// Only from `optimize`: whether the result beats the solution given, or else the best saved one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub improved: Option<Option<bool>>,
    /// Only from `optimize` with `resume`: whether the level was passed over.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub skipped: Option<bool>,
    /// Only with the status `limit`: the most advanced position seen, as XSB. It may be a dead end.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "some_text")]
    pub best_board: Option<Level>,
    /// Only with the status `limit`: the moves that lead there.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "some_text")]
    pub best_moves: Option<Moves>,
    /// Every state ever stored.
    pub nodes: u64,
    /// The wall time, preparation included.
    pub seconds: f64,
    /// The cause, for every status but `solved`.
    pub message: Option<String>,
    /// With the status `limit`, which one was reached. The work limit counts as `time`.
    #[serde(serialize_with = "limit_name")]
    pub limit: Option<Limit>,
    /// Only if `unsolvable`: the boxes or goals at fault.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "some_squares")]
    pub culprits: Option<Vec<Square>>,
    /// The solution from the level's start, with its proof: what a file is to hold. That of a part
    /// solves only the part.
    #[serde(skip)]
    pub whole: Option<Solution>,
    /// From `optimize`: all the scores of the solution that it started from.
    #[serde(skip)]
    pub scores_before: Option<Scores>,
    /// Whether the level's saved solutions hold that already.
    #[serde(skip)]
    pub is_saved: bool,
    /// The most bytes that the search's tables held at once.
    #[serde(skip)]
    pub peak_memory: usize,
}

impl Outcome {
    /// A result with no search behind it, such as that of an invalid level.
    pub fn failed(status: Status, cause: impl ToString) -> Outcome {
        Outcome { status, message: Some(cause.to_string()), ..Outcome::default() }
    }
}

impl From<sokoban_search::Outcome> for Outcome {
    fn from(found: sokoban_search::Outcome) -> Outcome {
        use sokoban_search::Status::{Limit, Solved};
        let ending = match found.status {
            Solved => Outcome::default(),
            Limit(limit) => Outcome { limit: Some(limit), ..Outcome::failed(Status::Limit, limit) },
            _ => Outcome {
                culprits: Some(Vec::new()),
                ..Outcome::failed(
                    Status::Unsolvable,
                    "no sequence of moves puts every box on a goal",
                )
            },
        };
        Outcome {
            solution: found.solution,
            optimal: found.optimal,
            lower_bound: found.lower_bound.map(Some),
            nodes: found.nodes,
            peak_memory: found.peak_memory,
            ..ending
        }
    }
}

impl From<Error> for Outcome {
    fn from(error: Error) -> Outcome {
        let status = match error {
            Error::IllegalStep(_) => Status::Illegal,
            Error::Unfinished { .. } | Error::NoPush => Status::Unfinished,
            Error::Part(_) => Status::Invalid,
            _ => Status::Error,
        };
        Outcome::failed(status, error)
    }
}

/// What to tell a player who asks for help: a solution from the position, and how it starts.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Hint {
    /// The search for that solution.
    #[serde(flatten)]
    pub outcome: Outcome,
    /// The walk to the next box, and one push. Null if none is known or none is needed.
    #[serde(serialize_with = "some_text")]
    pub push: Option<Moves>,
    /// The moves that then finish the level.
    #[serde(serialize_with = "some_text")]
    pub rest: Option<Moves>,
}

impl From<Outcome> for Hint {
    fn from(outcome: Outcome) -> Hint {
        let steps = outcome.solution.as_ref().map_or(&[][..], Moves::steps);
        let parts = steps.iter().position(|step| step.push).map(|first| {
            let (push, rest) = steps.split_at(first + 1);
            (push.iter().copied().collect(), rest.iter().copied().collect())
        });
        let (push, rest) = parts.unzip();
        Hint { outcome, push, rest }
    }
}

/// How far a search has come.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Progress {
    /// The states stored.
    pub nodes: u64,
    /// The wall time.
    pub seconds: f64,
    /// The bytes that the tables hold.
    pub memory: usize,
    /// The most advanced position seen, as XSB. It may be a dead end.
    #[serde(serialize_with = "text")]
    pub board: Level,
    /// The best solution so far.
    #[serde(serialize_with = "some_text")]
    pub solution: Option<Moves>,
    /// Its steps.
    pub moves: Option<usize>,
    /// The pushes among them.
    pub pushes: Option<usize>,
    /// With `optimal`: no solution is shorter by the first measure.
    pub lower_bound: Option<u32>,
}

/// The proof that a position is lost.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Deadlock {
    /// The reason, for people.
    pub message: String,
    /// The boxes at fault.
    #[serde(serialize_with = "squares")]
    pub culprits: Vec<Square>,
}

impl From<sokoban_search::Deadlock> for Deadlock {
    fn from(deadlock: sokoban_search::Deadlock) -> Deadlock {
        Deadlock { message: deadlock.to_string(), culprits: deadlock.boxes }
    }
}

/// All that can be said of a level within the limits: the fields of `analyze`.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Analysis {
    /// A level is `solved` once any solution is known.
    pub status: Status,
    /// The cause, for every status but `solved`.
    pub message: Option<String>,
    /// With the status `limit`, which one was reached.
    #[serde(serialize_with = "limit_name")]
    pub limit: Option<Limit>,
    /// If it is unsolvable, the boxes or goals at fault.
    #[serde(serialize_with = "squares")]
    pub culprits: Vec<Square>,
    /// Null unless proved.
    pub fewest_moves: Option<usize>,
    /// Null unless proved.
    pub fewest_pushes: Option<usize>,
    /// The proved lower bound on the moves, and those of the best solution known.
    pub moves_between: Option<[usize; 2]>,
    /// The same for the pushes.
    pub pushes_between: Option<[usize; 2]>,
    /// The solution with the fewest pushes among those known.
    #[serde(serialize_with = "some_text")]
    pub solution: Option<Moves>,
    /// From 0 to 100.
    pub difficulty: Option<u8>,
    /// Whether the difficulty is an estimate from one solution.
    pub difficulty_estimated: Option<bool>,
    /// The same for a level that is turned, mirrored or decorated.
    #[serde(serialize_with = "some_text")]
    pub fingerprint: Option<Fingerprint>,
    /// Boxes on goals that could be walls.
    #[serde(serialize_with = "squares")]
    pub idle_boxes: Vec<Square>,
    /// These and the idle boxes can all be made wall without changing the fewest pushes.
    #[serde(serialize_with = "squares")]
    pub spare_floor: Vec<Square>,
    /// The fields that the limits left open.
    #[serde(serialize_with = "question_names")]
    pub undecided: Vec<Question>,
    /// The wall time.
    pub seconds: f64,
}

impl Analysis {
    /// A result with no search behind it, such as that of an invalid level.
    pub fn failed(status: Status, cause: impl ToString) -> Analysis {
        Analysis { status, message: Some(cause.to_string()), ..Analysis::default() }
    }

    /// The analysis of a level of which `limit` let nothing be known.
    pub fn stopped(limit: Limit) -> Analysis {
        sokoban_design::Analysis::stopped(limit).into()
    }
}

impl From<sokoban_design::Analysis> for Analysis {
    fn from(found: sokoban_design::Analysis) -> Analysis {
        use sokoban_design::{Length, Verdict};
        let (status, limit) = match found.status {
            Verdict::Solved => (Status::Solved, None),
            Verdict::Unsolvable => (Status::Unsolvable, None),
            Verdict::Limit(limit) => (Status::Limit, Some(limit)),
            _ => (Status::Error, None),
        };
        let between = |length: Length| [length.at_least, length.at_most];
        Analysis {
            status,
            limit,
            fewest_moves: found.fewest_moves(),
            fewest_pushes: found.fewest_pushes(),
            moves_between: found.moves.map(between),
            pushes_between: found.pushes.map(between),
            difficulty: found.difficulty.map(|rating| rating.score),
            difficulty_estimated: found.difficulty.map(|rating| rating.is_estimate),
            seconds: found.elapsed.as_nanos() as f64 / 1e9,
            message: found.message,
            culprits: found.culprits,
            solution: found.solution,
            fingerprint: found.fingerprint,
            idle_boxes: found.idle_boxes,
            spare_floor: found.spare_floor,
            undecided: found.undecided,
        }
    }
}

/// A new level: the fields of `generate`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Generated {
    /// The seed that makes these levels again.
    pub seed: u64,
    /// The level, as XSB.
    #[serde(serialize_with = "text")]
    pub board: Level,
    /// The same for a level that is turned, mirrored or decorated.
    #[serde(serialize_with = "text")]
    pub fingerprint: Fingerprint,
    /// A solution with exactly the fewest moves and pushes that are given here.
    #[serde(serialize_with = "text")]
    pub solution: Moves,
    /// Null unless `moves` was asked for.
    pub fewest_moves: Option<u32>,
    /// Null if only `moves` was asked for.
    pub fewest_pushes: Option<u32>,
    /// Null unless it was asked for.
    pub difficulty: Option<u8>,
}

impl Generated {
    /// The record of a level that was `made` from `seed`.
    pub fn new(made: sokoban_design::Generated, seed: u64) -> Generated {
        Generated {
            seed,
            board: made.level,
            fingerprint: made.fingerprint,
            solution: made.solution,
            fewest_moves: made.fewest_moves,
            fewest_pushes: made.fewest_pushes,
            difficulty: made.difficulty,
        }
    }

    /// The level as a file holds it: with its solution, and what is proved of that.
    pub fn to_entry(&self) -> Entry {
        let proofs = [
            self.fewest_moves.and(Some(Metric::Moves)),
            self.fewest_pushes.and(Some(Metric::Pushes)),
        ];
        let proofs = proofs.into_iter().flatten().collect();
        let mut entry = Entry::new(self.board.clone());
        entry.notes.extend(self.difficulty.map(|score| format!("Difficulty: {score}")));
        let solution = Solution { moves: self.solution.clone(), proofs, mark: Some(SOLVER.into()) };
        entry.solutions.push(solution.to_saved(&self.board));
        entry
    }
}

/// A level of a file: the fields of `list`, and a solution.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Listing {
    /// The place in the file, from 1.
    pub level: usize,
    /// The level's name.
    pub title: Option<String>,
    /// The level in brief.
    #[serde(flatten)]
    pub summary: Summary,
    /// The saved solution with the fewest moves. One that pushes is preferred.
    #[serde(serialize_with = "some_text")]
    pub solution: Option<Moves>,
}

impl Listing {
    /// The record of `entry`, which is level `number` of its file.
    pub fn new(number: usize, entry: &Entry) -> Listing {
        Listing {
            level: number,
            title: entry.title.clone(),
            summary: Summary::new(entry),
            solution: Best::preferring_a_push(crate::saved::solutions(entry, None))
                .by(Metric::Moves)
                .cloned(),
        }
    }
}

/// The board at some step: the fields of `position`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Snapshot {
    /// The position, as XSB.
    #[serde(serialize_with = "text")]
    pub board: Level,
    /// The steps that were made.
    pub step: usize,
    /// The pushes among them, or in reverse mode the pulls.
    pub pushes: usize,
    /// Whether every box is on a goal.
    pub solved: bool,
}

/// A saved solution's scores, and who made it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Score {
    /// The six measures.
    #[serde(flatten)]
    pub scores: Scores,
    /// The title of the move list.
    pub name: Option<String>,
    /// The person that its notes name.
    pub author: Option<String>,
    /// The program that found it. Null for a player's own.
    pub program: Option<String>,
}

/// A level's records: the fields of `scores`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// The best saved solution by moves. A tie goes to a player's own.
    pub by_moves: Option<Score>,
    /// The best by pushes.
    pub by_pushes: Option<Score>,
    /// The best by moves that no program found.
    pub own_by_moves: Option<Score>,
    /// The same by pushes.
    pub own_by_pushes: Option<Score>,
}

/// How one record stands against another. Any record is better than none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Lead {
    /// It ranks first.
    Better,
    /// All six measures are the same.
    Equal,
    /// The other ranks first.
    Worse,
}

/// A level's records beside another collection's: the fields of `scores --against`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// Its own.
    #[serde(flatten)]
    pub standing: Standing,
    /// The other collection's. Null if that lacks the level.
    pub against: Option<Standing>,
    /// How its record by moves stands. Null if the other lacks the level, or neither has a solution.
    pub in_moves: Option<Lead>,
    /// The same by pushes.
    pub in_pushes: Option<Lead>,
}

fn text<S: Serializer>(value: &impl Display, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_str(&value.to_string())
}

fn some_text<S: Serializer>(value: &Option<impl Display>, to: S) -> Result<S::Ok, S::Error> {
    value.as_ref().map(ToString::to_string).serialize(to)
}

fn limit_name<S: Serializer>(limit: &Option<Limit>, to: S) -> Result<S::Ok, S::Error> {
    limit.map(Limit::name).serialize(to)
}

fn question_names<S: Serializer>(questions: &[Question], to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(questions.iter().map(|question| question.name()))
}

/// Each square is `[row, column]`.
fn squares<S: Serializer>(squares: &[Square], to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(squares.iter().map(|square| [square.y, square.x]))
}

fn some_squares<S: Serializer>(some: &Option<Vec<Square>>, to: S) -> Result<S::Ok, S::Error> {
    squares(some.as_deref().unwrap_or_default(), to)
}
