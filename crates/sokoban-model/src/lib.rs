//! Sokoban levels, positions, moves and file formats. There is no search here.
//!
//! ```
//! use sokoban_model::{Level, Moves, replay};
//!
//! let level: Level = "#######\n#@ $ .#\n#######".parse()?;
//! let moves: Moves = "3r".parse()?;
//! let played = replay(&level, moves.directions())?;
//! assert!(played.solved);
//! assert_eq!(played.moves.to_string(), "rRR");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Read or write a whole XSB, SOK or SLC file | [`Collection`] |
//! | Stream a large one | [`Reader`], [`Writer`] |
//! | Read one that has its own characters | [`Symbols`] |
//! | Read or write the boards and actions of training environments and planners | [`Notation`] |
//! | Look at a board, or build one from squares | [`Level`] |
//! | Play, with pulls and undo | [`Position`] |
//! | Keep positions in a set or map | [`State`] |
//! | Check and score a solution | [`verify`], [`replay`], [`Moves`], [`Scores`] |
//! | Play from the goals, and turn the result forward | [`ReversePosition`], [`ReverseMoves`] |
//!
//! With the `serde` feature, result records such as [`Summary`] implement `Serialize`.

mod answer;
mod board;
mod collection;
mod draft;
mod format;
mod geometry;
mod level;
pub mod limits;
mod move_list;
mod moves;
mod notation;
mod position;
mod reverse;
mod row_numbers;
mod run_length;
mod saved;
mod scores;
mod state;
mod summary;
mod symbols;
mod tile;
mod transform;
mod verdict;

pub use board::{LevelError, LevelFault};
pub use collection::{Collection, Entry, Header};
pub use draft::Draft;
pub use format::{Format, Losses, ReadError, Reader, Writer, assumed_encoding, decode};
pub use geometry::{Direction, Square, Symmetry};
pub use level::Level;
pub use move_list::MoveList;
pub use moves::{Moves, MovesError, Step};
pub use notation::{Action, Actions, Arrays, Notation, NotationError, Reading};
pub use position::{Blocked, IllegalStep, Position, Replay, replay};
pub use reply::{AnswerIn, FoundIn};
pub use reverse::{IllegalReverseStep, ReverseMoves, ReversePosition, ReverseStep};
pub use saved::SavedMoves;
pub use scores::{Measure, Scores, UnknownMeasure};
pub use state::State;
pub use summary::{Summary, Validity};
pub use symbols::{Symbols, SymbolsError};
pub use tile::Tile;
pub use verdict::{Verdict, VerdictStatus, VerifyOptions, verify, verify_reverse};
