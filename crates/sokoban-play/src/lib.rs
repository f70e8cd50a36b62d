//! What every Sokoban game needs beside the rules themselves. There is no solver, file or clock
//! here, so a page can load it before the search.
//!
//! ```
//! use sokoban_model::{Level, Position, Square};
//! use sokoban_play::{Attempt, Record, drag_box};
//!
//! let level: Level = "#######\n#@ $ .#\n#######".parse()?;
//! let start = Position::new(&level);
//! let moves = drag_box(&level, &start, Square::new(3, 1), Square::new(5, 1)).unwrap();
//!
//! let mut record = Record::new(level.clone());
//! assert!(record.add_solution(Attempt::new(moves, false)));
//! let (record, damage) = Record::from_sok(&level, &record.to_sok());
//! assert!(damage.is_empty());
//! assert_eq!(record.hint(&start).unwrap().to_string(), "rRR");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Undo, redo, and learn what moved | [`Game`] |
//! | Answer a click or a drag | [`walk_to`], [`drag_box`], [`drag_targets`] |
//! | Do the same in reverse play | [`walk_or_jump`], [`next_area`], [`pull_box`], [`pull_targets`] |
//! | Join a forward game to a backward one | [`meet`] |
//! | Remember a board's games, snapshots and best solutions | [`Record`] |
//! | Move many records as one SOK file | [`export`], [`import`] |
//! | List all that a file has saved | [`move_lists`] |
//! | Give a hint without a search | [`Record::hint`], [`follow`] |
//! | Go back to the last solvable position | [`Rewind`] |

mod drag;
mod follow;
mod game;
mod lists;
mod meet;
mod record;
mod rewind;
mod sok;
mod walk;

pub use drag::{drag_box, drag_targets, pull_box, pull_targets};
pub use follow::follow;
pub use game::{Change, Game, Shift};
pub use lists::{Role, SavedList};
pub use meet::meet;
pub use record::{Attempt, Record, Snapshot};
pub use rewind::Rewind;
pub use sok::{Damage, export, import, move_lists};
pub use walk::{next_area, walk_or_jump, walk_to};
