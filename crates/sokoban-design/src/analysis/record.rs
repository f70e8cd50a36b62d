//! The result of an analysis, with the JSON fields that every front gives.

use std::time::Duration;

#[cfg(feature = "serde")]
use serde::ser::{Serialize, SerializeMap, Serializer};
use sokoban_model::{Moves, Square};
use sokoban_search::record::{Record, RecordStatus};

use crate::{Difficulty, Fingerprint};

/// What [`analyze`](crate::analyze()) found.
///
/// With the `serde` feature it is serialized as the fields of `analyze --json`, but for those that
/// speak of files: `file`, `level`, `title` and `duplicate_of`.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Analysis {
    /// How the search for any solution ended.
    pub status: RecordStatus,
    /// The cause, for every status but [`RecordStatus::Solved`].
    pub message: Option<String>,
    /// For an unsolvable level, as [`Explanation::culprits`](sokoban_search::Explanation::culprits).
    pub culprits: Vec<Square>,
    /// What is known of the fewest moves, if the level is solved.
    pub moves: Option<Length>,
    /// What is known of the fewest pushes, if the level is solved.
    pub pushes: Option<Length>,
    /// The solution with the fewest pushes among those found.
    pub solution: Option<Moves>,
    /// The rating, if the level is solved.
    pub difficulty: Option<Difficulty>,
    /// The fingerprint, unless the board is no level.
    pub fingerprint: Option<Fingerprint>,
    /// Boxes on goals that never need to move, row by row. They and the spare floor can all be
    /// made wall together without changing the fewest pushes.
    pub idle_boxes: Vec<Square>,
    /// Empty squares that are not needed, row by row. Unless they are
    /// [`undecided`](Self::undecided), no other square could be made wall as well.
    pub spare_floor: Vec<Square>,
    /// What the limits left open.
    pub undecided: Vec<Question>,
    /// Wall time.
    pub elapsed: Duration,
}

/// Bounds on the length of a shortest solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Length {
    /// It is proved that no solution is shorter.
    pub at_least: usize,
    /// A solution of this length was found.
    pub at_most: usize,
}

/// Something that an analysis may leave open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Question {
    /// The fewest moves.
    FewestMoves,
    /// The fewest pushes.
    FewestPushes,
    /// The difficulty, which needs a solution.
    Difficulty,
    /// The boxes listed are idle, but others may be too.
    IdleBoxes,
    /// The squares listed are spare, but others may be too.
    SpareFloor,
}

impl Length {
    /// The length, if the bounds meet.
    pub fn proved(self) -> Option<usize> {
        (self.at_least == self.at_most).then_some(self.at_most)
    }
}

impl Analysis {
    /// The fewest moves, if that is proved.
    pub fn fewest_moves(&self) -> Option<usize> {
        self.moves?.proved()
    }

    /// The fewest pushes, if that is proved.
    pub fn fewest_pushes(&self) -> Option<usize> {
        self.pushes?.proved()
    }

    /// A result with no search behind it, such as that of an invalid level.
    pub fn failed(status: RecordStatus, cause: impl ToString) -> Analysis {
        Record::failed(status, cause).into()
    }
}

/// The analysis of a level for which the search found no solution.
impl From<Record> for Analysis {
    fn from(record: Record) -> Analysis {
        use Question::*;
        let Record { status, message, culprits, elapsed, .. } = record;
        let undecided = match status {
            RecordStatus::Limit => {
                vec![FewestMoves, FewestPushes, Difficulty, IdleBoxes, SpareFloor]
            }
            _ => Vec::new(),
        };
        Analysis { status, message, culprits, undecided, elapsed, ..Analysis::default() }
    }
}

#[cfg(feature = "serde")]
impl Serialize for Analysis {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let places = |squares: &[Square]| Vec::from_iter(squares.iter().map(|at| [at.y, at.x]));
        let bounds = |length: Length| [length.at_least, length.at_most];
        let rating = self.difficulty;
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("status", self.status.name())?;
        map.serialize_entry("message", &self.message)?;
        map.serialize_entry("culprits", &places(&self.culprits))?;
        map.serialize_entry("fewest_moves", &self.fewest_moves())?;
        map.serialize_entry("fewest_pushes", &self.fewest_pushes())?;
        map.serialize_entry("moves_between", &self.moves.map(bounds))?;
        map.serialize_entry("pushes_between", &self.pushes.map(bounds))?;
        map.serialize_entry("solution", &self.solution.as_ref().map(Moves::to_string))?;
        map.serialize_entry("difficulty", &rating.map(|rating| rating.score))?;
        map.serialize_entry("difficulty_estimated", &rating.map(|rating| rating.is_estimate))?;
        map.serialize_entry("fingerprint", &self.fingerprint)?;
        map.serialize_entry("idle_boxes", &places(&self.idle_boxes))?;
        map.serialize_entry("spare_floor", &places(&self.spare_floor))?;
        map.serialize_entry("undecided", &self.undecided)?;
        map.serialize_entry("seconds", &(self.elapsed.as_nanos() as f64 / 1e9))?;
        map.end()
    }
}
