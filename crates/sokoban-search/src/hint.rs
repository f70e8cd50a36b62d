//! The next push from a position in play.

use sokoban_model::{Moves, Position};

use crate::blocking::prepare_and_run;
use crate::engine::engine;
use crate::hint_memory::HintMemory;
use crate::options::Options;
use crate::outcome::{Error, Limit, Outcome, Status};
use crate::search::Search;

/// What to tell a player who asks for help.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hint {
    /// The position is already solved.
    Solved,
    /// A solution from here, split after its first push.
    Next {
        /// The walk to the next box, and the push.
        push: Moves,
        /// The moves that then finish the level.
        rest: Moves,
    },
    /// The position is proved to have no solution.
    Unsolvable,
    /// The search stopped before it knew.
    Unknown(Limit),
}

/// Solves on from `position` and names the next push.
///
/// Following hints always reaches the end: a position on the solution behind an earlier hint gets
/// the rest of that solution, from [`HintMemory::shared`].
///
/// This blocks as [`solve`](crate::solve) does, and builds its tables anew. A game does better with
/// [`LevelTables`](crate::LevelTables): it can advance a [`Search`](crate::Search) a little in each
/// frame, and turn the outcome into a `Hint` with [`From`].
///
/// # Errors
///
/// As for [`solve`](crate::solve).
pub fn hint(position: &Position, options: &Options) -> Result<Hint, Error> {
    let (level, hints) = (position.to_level(), HintMemory::shared());
    prepare_and_run(&|| Search::for_hint(&level, hints, options, &engine)).map(Hint::from)
}

impl From<Outcome> for Hint {
    fn from(outcome: Outcome) -> Hint {
        match (outcome.solution, outcome.status) {
            (Some(moves), _) => match moves.steps().iter().position(|step| step.push) {
                Some(first) => {
                    let (push, rest) = moves.steps().split_at(first + 1);
                    Hint::Next {
                        push: push.iter().copied().collect(),
                        rest: rest.iter().copied().collect(),
                    }
                }
                None => Hint::Solved,
            },
            (None, Status::Limit(limit)) => Hint::Unknown(limit),
            (None, _) => Hint::Unsolvable,
        }
    }
}
