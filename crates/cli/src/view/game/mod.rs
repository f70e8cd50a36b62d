//! What the views need to know of a puzzle, so that each view is written once for both.

mod puzzle;
mod sokoban;
mod tower;

pub use self::puzzle::{Answer, Aside, Game, Job, OnFile, Retreat, Setback, tally};
pub use self::sokoban::Sokoban;
pub use self::tower::Tower;
