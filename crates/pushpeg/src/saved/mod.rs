//! What is saved with a level: its solutions, their proofs and records, and joining two copies of it.

mod best;
mod duplicates;
pub(crate) mod effort;
#[cfg(feature = "files")]
pub(crate) mod journal;
pub(crate) mod merge;
mod solution;
mod standing;
pub(crate) mod tries;
mod upkeep;

pub use best::Best;
pub use duplicates::{Distinct, Likeness, transform};
pub(crate) use solution::{OPTIMIZER, SOLVER, solving};
pub use solution::{Solution, has_too_long, lengths, readings, solutions};
#[cfg(feature = "files")]
pub(crate) use solution::{is_usual_title, steps_in};
pub use standing::Rivals;
pub use upkeep::{Changes, add_own};
