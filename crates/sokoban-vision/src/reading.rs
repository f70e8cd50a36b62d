//! What was read in a picture, and how to correct it.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Square;

/// A board as it was read, and where it lies in the picture.
///
/// Squares are numbered row by row from 0. The places are in the picture's pixels.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Reading {
    /// The left edge of the board's first column. A wall may begin outside the picture.
    pub left: f32,
    /// The top edge of its first row.
    pub top: f32,
    /// The width of a square.
    pub tile_width: f32,
    /// The height of a square.
    pub tile_height: f32,
    /// The number of squares in a row.
    pub columns: usize,
    /// What each square holds.
    pub squares: Vec<Square>,
    /// For each square, a number that it shares with those that look the same.
    pub groups: Vec<usize>,
    /// Why the reading is unsure. Corrections do not change this.
    pub doubts: Vec<Doubt>,
    /// The squares that are most likely to be wrong. Some doubts are about no square.
    pub doubtful: Vec<usize>,
}

/// A reason not to trust a reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Doubt {
    /// There is not exactly one worker.
    Workers {
        /// How many were seen.
        workers: usize,
    },
    /// Boxes and goals differ in number, or there are none.
    Unequal {
        /// The boxes seen.
        boxes: usize,
        /// The goals seen.
        goals: usize,
    },
    /// The board has no solution: it is misread, or the game is lost.
    Unsolvable,
    /// Another reading fits about as well.
    Ambiguous,
    /// Some squares look unlike the others of their name, or the whole is a poor fit.
    Unclear,
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Doubt::Workers { workers: 0 } => write!(f, "no worker was seen"),
            Doubt::Workers { workers } => write!(f, "{workers} workers were seen"),
            Doubt::Unequal { boxes, goals } => {
                write!(f, "the boxes ({boxes}) and goals ({goals}) do not pair off")
            }
            Doubt::Unsolvable => write!(f, "the board has no solution as it was read"),
            Doubt::Ambiguous => write!(f, "another reading fits about as well"),
            Doubt::Unclear => write!(f, "some squares are hard to make out"),
        }
    }
}

impl Reading {
    /// Whether nothing speaks against it. Show any other to a person before it is used.
    pub fn is_sure(&self) -> bool {
        self.doubts.is_empty()
    }

    /// The board in XSB, with a line break after each row.
    pub fn board(&self) -> String {
        let line = |row: &[Square]| {
            row.iter().map(|square| square.symbol()).collect::<String>().trim_end().to_owned()
                + "\n"
        };
        self.squares.chunks(self.columns.max(1)).map(line).collect()
    }

    /// Gives `name` to `square` and to all that look like it. Returns whether there is such a square.
    pub fn rename_group(&mut self, square: usize, name: Square) -> bool {
        let Some(&group) = self.groups.get(square) else { return false };
        for (square, _) in
            self.squares.iter_mut().zip(&self.groups).filter(|(_, own)| **own == group)
        {
            *square = name;
        }
        true
    }

    /// Gives `name` to `square` alone. Returns whether there is such a square.
    pub fn correct(&mut self, square: usize, name: Square) -> bool {
        self.squares.get_mut(square).map(|square| *square = name).is_some()
    }
}
