//! What is saved with a level: its solutions and their proofs, and joining two copies of it.

mod best;
mod duplicates;
#[cfg(feature = "files")]
pub(crate) mod journal;
pub(crate) mod merge;
mod solution;
pub(crate) mod tries;

pub use best::Best;
pub use duplicates::{Distinct, Likeness, transform};
pub(crate) use solution::solving;
pub use solution::{Solution, has_too_long, lengths, readings, solutions};
#[cfg(feature = "files")]
pub(crate) use solution::{is_usual_title, steps_in};
