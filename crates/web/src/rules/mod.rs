//! What a page calls between two frames: moving, and remembering games. There is no search here.

mod game;
mod saved;

pub use game::{Game, Rewind, level_fault, plain_board};
pub use saved::Saved;
