//! Why a picture cannot be made.

use std::io;

/// Why a picture cannot be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A Sokoban move cannot be made.
    #[error("move {step} is illegal: {reason}")]
    IllegalStep {
        /// The number of the move, from 1.
        step: usize,
        /// What is in the way.
        reason: sokoban_model::Blocked,
    },
    /// A Hanoi move cannot be made.
    #[error("move {step} is illegal: {reason}")]
    IllegalMove {
        /// The number of the move, from 1.
        step: usize,
        /// The rule that it breaks.
        reason: hanoi::IllegalMove,
    },
    /// More discs than [`tower::MAX_DISCS`](crate::tower::MAX_DISCS).
    #[error("{0} discs are too many to show: the most is {most}", most = crate::tower::MAX_DISCS)]
    TooManyDiscs(usize),
    /// More moves than [`Format::max_moves`](crate::Format::max_moves).
    #[error("{moves} moves would make an enormous file: the most for this format is {most}")]
    TooManyMoves {
        /// The moves in the scene.
        moves: usize,
        /// The format's limit.
        most: usize,
    },
    /// A PNG or GIF of more than 36 million pixels.
    #[error("the picture would be {width} by {height} pixels, which is too large")]
    TooLarge {
        /// Pixels across.
        width: usize,
        /// Pixels down.
        height: usize,
    },
    /// More levels than [`sheet::max_cards`](crate::sheet::max_cards).
    #[error("{cards} levels are too many for one sheet: the most for this format is {most}")]
    TooManyCards {
        /// The levels given.
        cards: usize,
        /// The format's limit.
        most: usize,
    },
    /// A sheet was asked for as a GIF.
    #[error("a sheet is a PNG, an SVG or a page")]
    NoSheet,
    /// The output failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}
