//! The Tower of Hanoi: solve, count, index and check move sequences.
//!
//! A [`Puzzle`] is a start, a goal and the [`Rules`]. Solving it gives a [`Solution`], which holds a
//! short plan and not the moves, so it can count them, jump to any one, or stream them all.
//!
//! ```
//! use hanoi::Puzzle;
//!
//! let solution = Puzzle::classic(2)?.solve()?;
//! let moves: Vec<String> = solution.moves().map(|m| m.to_string()).collect();
//! assert_eq!(moves, ["A -> B", "A -> C", "B -> C"]);
//!
//! // Nothing is generated before the move that you ask for.
//! let legend = Puzzle::classic(64)?.solve()?;
//! assert_eq!(legend.count().to_string(), "18446744073709551615");
//! assert_eq!(legend.move_at(1u64 << 63)?.disc, 64);
//! # Ok::<(), hanoi::Error>(())
//! ```
//!
//! [`Puzzle::verify`] checks somebody else's moves, in any [`Notation`], and a [`Position`] plays
//! them one at a time.
//!
//! ```
//! use hanoi::{Puzzle, Status};
//!
//! let answer = "Sure! moves = [[1, 0, 1], [2, 0, 2], [1, 1, 2]]";
//! let verdict = Puzzle::classic(2)?.verify(answer.as_bytes(), None)?;
//! assert_eq!((verdict.status, verdict.optimal), (Status::Solved, Some(true)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Where no formula gives the shortest solution, a breadth-first search does, within the limits of
//! its [`SearchOptions`]: see [`Puzzle::solve_with`], [`Puzzle::distance`] and [`Puzzle::explore`].
//! The [`trace`] module shows why each teaching method makes each move.
//!
//! | To | Use |
//! |---|---|
//! | Set a puzzle | [`Puzzle::classic`], [`Puzzle::tower`], [`Puzzle::new`] |
//! | Set one from states as users type them | [`Puzzle::between`] |
//! | Count, iterate or print the moves | [`Solution::count`], [`Solution::moves`], [`Solution::write`] |
//! | Use a chosen method; explain it | [`Moves::visit`]; [`trace::Trace`] |
//! | Jump into a solution | [`Solution::move_at`], [`Solution::state_after`], [`Solution::moves_after`] |
//! | Check a text; keep its moves | [`Puzzle::verify`]; [`Puzzle::read_moves`], [`Puzzle::read_reply`] |
//! | Build a game | [`Position::play`], [`Position::undo`], [`Position::hint`], [`Position::hint_with`] |
//!
//! With the `serde` feature, [`Verdict`], [`Move`], [`Exploration`] and traces implement `Serialize`.

mod error;
mod frame_stewart;
mod methods;
mod naming;
mod notation;
mod plan;
mod position;
mod puzzle;
mod relay;
mod route;
mod rules;
mod search;
mod solution;
mod state;
pub mod trace;
mod verify;
mod write;

pub use error::{Error, IllegalMove};
pub use methods::Method;
pub use notation::Notation;
pub use num_bigint::BigUint;
pub use position::Position;
pub use puzzle::Puzzle;
pub use reply::{AnswerIn, FoundIn};
pub use rules::{Rules, Variant};
pub use search::{Exploration, Progress, SearchOptions};
pub use solution::{Moves, Solution};
pub use state::{Move, Peg, State};
pub use verify::{Reading, Status, Verdict};
pub use write::{WriteError, WriteOptions};

/// The most discs that a puzzle may have.
pub const MAX_DISCS: usize = 10_000;

/// The most discs for which a solution can be entered in the middle, as [`Solution::move_at`] does.
pub const MAX_INDEXED_DISCS: usize = 127;

/// The most pegs that a puzzle may have.
pub const MAX_PEGS: usize = 16;

/// Gives an enum of choices its list, its names, `Display` and `FromStr`.
macro_rules! named_choices {
    ($type:ident, $what:literal, $($variant:ident = $name:literal),+) => {
        impl $type {
            #[doc = concat!("Every ", $what, ".")]
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// The lower-case name, which `Display` prints and `FromStr` reads.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name),+
                }
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl std::str::FromStr for $type {
            type Err = $crate::Error;

            fn from_str(name: &str) -> Result<Self, Self::Err> {
                match name {
                    $($name => Ok(Self::$variant),)+
                    _ => Err($crate::Error::UnknownName { what: $what, name: name.to_owned() }),
                }
            }
        }
    };
}
use named_choices;
