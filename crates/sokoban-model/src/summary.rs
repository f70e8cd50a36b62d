//! The record that a listing gives of a level.

use crate::Entry;

/// A level in brief. With the `serde` feature it serializes to the fields of `list --json`, but for
/// those that say where the level is from: `file`, `level` and `title`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Summary {
    /// Whether the board is a level.
    pub status: Validity,
    /// Why it is not.
    pub message: Option<String>,
    /// The level's author.
    pub author: Option<String>,
    /// The number of columns of a valid level.
    pub width: Option<usize>,
    /// The number of rows of a valid level.
    pub height: Option<usize>,
    /// The number of boxes of a valid level.
    pub boxes: Option<usize>,
    /// The board, as [`Entry::board`] gives it.
    pub board: String,
    /// The number of saved move lists.
    pub solutions: usize,
}

/// Whether a board is a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "lowercase"))]
pub enum Validity {
    /// It is.
    Ok,
    /// It is not.
    Invalid,
}

impl Summary {
    /// Sums up `entry`.
    pub fn new(entry: &Entry) -> Summary {
        let level = entry.level.as_ref().ok();
        Summary {
            status: if level.is_some() { Validity::Ok } else { Validity::Invalid },
            message: entry.level.as_ref().err().map(ToString::to_string),
            author: entry.author.clone(),
            width: level.map(|level| level.width()),
            height: level.map(|level| level.height()),
            boxes: level.map(|level| level.boxes().len()),
            board: entry.board(),
            solutions: entry.solutions.len(),
        }
    }
}
