//! Drawing both puzzles. It runs in a worker, and is loaded only when something is to be drawn.

mod sokoban;
mod tower;

pub use sokoban::picture;
pub use tower::{hanoi_game, hanoi_lesson};
