//! Exact labels and graded answers, for those who train and test models.
//!
//! ```
//! use grade::Oracle;
//! use grade::sokoban::{Attempt, Rules};
//! use sokoban_model::{Entry, Notation};
//!
//! let entry = Entry::parse("#######\n#@ $ .#\n#######", Notation::Xsb)?;
//! let attempt = Attempt::play(&entry, Notation::Xsb, "<answer>Right twice.</answer>", Rules::default());
//! let grade = attempt.measure(&Oracle::default(), &Default::default());
//! assert_eq!((grade.moves, grade.distance_left, grade.fewest_moves), (2, Some(1), Some(3)));
//! # Ok::<(), sokoban_model::LevelError>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Grade a model's reply | [`sokoban::Attempt`], [`hanoi::Grader`] |
//! | Label the states in and near a shortest solution | [`label()`] |
//! | Ask for the exact distance of any state, again and again | [`Oracle`] |
//!
//! With the `serde` feature, grades and labels implement `Serialize`.

pub mod hanoi;
mod label;
mod oracle;
mod room;
pub mod sokoban;

pub use label::{Label, label};
pub use oracle::Oracle;
pub use room::Inquiry;

/// The share of the `fewest` moves that need no longer be made, when `left` still must, for an
/// answer that is not solved. It is below 1, even if a bad move comes after the win.
fn credit(left: f64, fewest: f64) -> f64 {
    (1.0 - left.max(1.0) / fewest).clamp(0.0, 1f64.next_down())
}
