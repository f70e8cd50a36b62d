//! What a page calls between two frames: moving, and remembering games. There is no search here.

mod backward;
mod game;
mod saved;

pub use backward::Backward;
pub use game::{Game, Rewind, level_fault, measures, plain_board};
pub use saved::Saved;
