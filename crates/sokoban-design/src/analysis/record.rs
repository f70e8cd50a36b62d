//! The result of an analysis.

use std::time::Duration;

use sokoban_model::{Moves, Square};
use sokoban_search::Limit;

use crate::difficulty::Difficulty;
use crate::fingerprint::Fingerprint;

/// What [`analyze`](crate::analyze()) found.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Analysis {
    /// How the search for any solution ended.
    pub status: Verdict,
    /// The cause, for every status but [`Verdict::Solved`].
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
    /// The fingerprint, unless the analysis was [`stopped`](Self::stopped) before it began.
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

/// How the search for any solution ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// A solution is known.
    #[default]
    Solved,
    /// The level is proved to have none.
    Unsolvable,
    /// A limit was reached first.
    Limit(Limit),
    /// A search went wrong, or a solution that was given is none.
    Error,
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

impl Question {
    /// Every question.
    pub const ALL: &[Question] = &[
        Self::FewestMoves,
        Self::FewestPushes,
        Self::Difficulty,
        Self::IdleBoxes,
        Self::SpareFloor,
    ];

    /// The name of the JSON field that answers it.
    pub const fn name(self) -> &'static str {
        match self {
            Question::FewestMoves => "fewest_moves",
            Question::FewestPushes => "fewest_pushes",
            Question::Difficulty => "difficulty",
            Question::IdleBoxes => "idle_boxes",
            Question::SpareFloor => "spare_floor",
        }
    }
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

    /// The analysis of a level for which `limit` was reached before any solution was found.
    pub fn stopped(limit: Limit) -> Analysis {
        Analysis {
            undecided: Question::ALL.into(),
            ..Analysis::failed(Verdict::Limit(limit), limit)
        }
    }

    pub(super) fn failed(status: Verdict, cause: impl ToString) -> Analysis {
        Analysis { status, message: Some(cause.to_string()), ..Analysis::default() }
    }
}
