//! One way up for a level and all its turned and mirrored copies.
//!
//! Searches break ties by direction. Run on this view, they give every copy the same answer.

use sokoban_model::{Direction, Level, Moves, Square, Symmetry};

/// The view of a level that all its copies share, and the way back from it.
pub(crate) struct Upright {
    pub level: Level,
    back: Symmetry,
}

impl Upright {
    pub fn new(original: &Level) -> Upright {
        let views = Symmetry::ALL.map(|symmetry| original.transformed(symmetry));
        let level = views.into_iter().min_by_key(Level::to_string).expect("there are eight views");
        let back = Symmetry::ALL.into_iter().find(|&back| level.transformed(back) == *original);
        Upright { level, back: back.expect("every symmetry has an inverse") }
    }

    /// The same squares on the original level, row by row.
    pub fn original_squares(&self, squares: &[Square]) -> Vec<Square> {
        let (width, height) = (self.level.width() as u16, self.level.height() as u16);
        let mut squares =
            Vec::from_iter(squares.iter().map(|&square| self.back.square(square, width, height)));
        squares.sort_by_key(|square| (square.y, square.x));
        squares
    }

    /// Moves of the original level, on this view.
    pub fn upright_moves(&self, moves: &Moves) -> Moves {
        let undoes = |forth: &Symmetry| {
            Direction::ALL.iter().all(|&way| self.back.direction(forth.direction(way)) == way)
        };
        moves.transformed(Symmetry::ALL.into_iter().find(undoes).expect("it has an inverse"))
    }

    /// The same moves on the original level.
    pub fn original_moves(&self, moves: &Moves) -> Moves {
        moves.transformed(self.back)
    }
}
