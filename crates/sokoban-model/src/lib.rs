//! Sokoban levels, positions, moves and file formats.

mod board;
mod geometry;
mod level;
pub mod limits;
mod moves;
mod position;
mod run_length;

pub use board::{LevelError, LevelFault};
pub use geometry::{Direction, Square, Symmetry};
pub use level::Level;
pub use moves::{Moves, MovesError, Scores, Step};
pub use position::{Blocked, IllegalStep, Position, Replay, replay};
