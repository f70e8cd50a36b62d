//! What the generator gives.

use std::fmt;

use sokoban_model::{Level, Moves};
use sokoban_search::Limit;

use crate::fingerprint::Fingerprint;

/// What [`generate_each`](crate::generate_each) tells of.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Event {
    /// The next level.
    Level(Generated),
    /// The work goes on. This comes up to ten times a second.
    Progress {
        /// The longest optimum seen so far in the search for the next level.
        longest: Option<u32>,
    },
}

/// What [`generate`](crate::generate()) made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Batch {
    /// The levels, no two with one fingerprint.
    pub levels: Vec<Generated>,
    /// Why there are fewer than were asked for.
    pub shortfall: Option<Shortfall>,
}

/// A new level.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// The board.
    pub level: Level,
    /// The board's fingerprint.
    pub fingerprint: Fingerprint,
    /// A solution with exactly the fewest moves and the fewest pushes that are given here.
    pub solution: Moves,
    /// The proved fewest moves, if [`Request::moves`](crate::Request::moves) is set.
    pub fewest_moves: Option<u32>,
    /// The proved fewest pushes, unless only moves were asked for.
    pub fewest_pushes: Option<u32>,
    /// The difficulty, if [`Request::difficulty`](crate::Request::difficulty) is set.
    pub difficulty: Option<u8>,
}

impl Generated {
    /// What is known of the level, for people: `52 moves, difficulty 40`.
    pub fn measures(&self) -> String {
        let count = |number: u32, one: &str, many: &str| {
            format!("{number} {}", if number == 1 { one } else { many })
        };
        let measures = [
            self.fewest_moves.map(|moves| count(moves, "move", "moves")),
            self.fewest_pushes.map(|pushes| count(pushes, "push", "pushes")),
            self.difficulty.map(|score| format!("difficulty {score}")),
        ];
        Vec::from_iter(measures.into_iter().flatten()).join(", ")
    }
}

/// Why a request was not met in full. It prints as a message for people.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Shortfall {
    /// What ended the search for the next level.
    pub limit: Limit,
    /// How many levels were made before that.
    pub made: usize,
    /// The new level that came nearest to the ranges asked for.
    pub nearest: Option<Generated>,
    /// Whether that search met levels that would have done, had they been new.
    pub met_repeats: bool,
}

impl fmt::Display for Shortfall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at level {}", self.limit, self.made + 1)?;
        if self.met_repeats {
            f.write_str("; every level that fitted was a repeat")?;
        }
        match &self.nearest {
            Some(nearest) => write!(f, "; the nearest new one has {}", nearest.measures()),
            None if self.met_repeats => Ok(()),
            None => f.write_str("; no level with that size and that many boxes was proved"),
        }
    }
}
