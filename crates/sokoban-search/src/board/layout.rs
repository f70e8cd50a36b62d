//! How the squares of a rectangle are numbered, and so where each lies in a bitboard.
//!
//! Rows are dealt out to the words like cards. In four words, the first holds rows 0, 4 and 8, and the
//! second rows 1, 5 and 9:
//!
//! ```text
//! word 0   | row 0 | row 4 | row 8 |
//! word 1   | row 1 | row 5 | row 9 |
//! word 2   | row 2 | row 6 |
//! word 3   | row 3 | row 7 |
//! ```
//!
//! So a step sideways shifts each word alone, with no carry, and a step down only moves each word to
//! the next. A square of padding follows each row, so that a sideways step never lands on floor.
//!
//! Large boards would waste too much of each word, and their rows are simply laid end to end.

use super::Sq;

/// The widths of bitboard, in words. Each is another copy of every search, so there are only a few.
pub(crate) const WIDTHS: [usize; 5] = [2, 4, 8, MAX_DEALT_WORDS, WIDEST];
/// In a wider bitboard than this, rows lie end to end.
pub(super) const MAX_DEALT_WORDS: usize = 16;
pub(super) const WIDEST: usize = 68;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Layout {
    pub columns: usize,
    pub rows: usize,
    /// Usually the narrowest of [`WIDTHS`] that holds the rectangle, or else the widest.
    pub words: usize,
}

impl Layout {
    pub fn new(columns: usize, rows: usize) -> Self {
        // The last row in a word needs no padding, but a shift by a whole row must be under a word.
        let rows_to_a_word = if columns < 63 { 65 / (columns + 1) } else { 0 };
        let words = WIDTHS.into_iter().find(|words| rows <= words * rows_to_a_word);
        Self { columns, rows, words: words.unwrap_or(WIDEST) }
    }

    /// This rectangle in one word, if it fits.
    pub fn in_one_word(self) -> Self {
        if self.words == 2 && self.rows * self.stride() <= 65 {
            Self { words: 1, ..self }
        } else {
            self
        }
    }

    /// The bits from one row to the next in the same word.
    #[inline]
    pub fn stride(self) -> usize {
        self.columns + 1
    }

    /// One more than the highest number, padding included.
    pub fn len(self) -> usize {
        match self.words {
            WIDEST => self.rows * self.stride(),
            words => 64 * (words - 1) + (self.rows.div_ceil(words) * self.stride()).min(64),
        }
    }

    /// A square of padding, which stands for everything off the rectangle.
    pub fn outside(self) -> Sq {
        Sq::new(self.columns)
    }

    #[inline]
    pub fn number(self, column: usize, row: usize) -> Sq {
        Sq::new(match self.words {
            WIDEST => row * self.stride() + column,
            words => {
                let (band, word) = (row >> words.trailing_zeros(), row & (words - 1));
                64 * word + band * self.stride() + column
            }
        })
    }

    /// The column and row of a square that is not padding.
    #[inline]
    pub fn place(self, square: Sq) -> (usize, usize) {
        let (number, stride) = (square.index(), self.stride());
        match self.words {
            WIDEST => (number % stride, number / stride),
            words => (number % 64 % stride, number % 64 / stride * words + number / 64),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_square_has_a_number_of_its_own_that_leads_back_to_it() {
        for (columns, rows) in
            (1..=64).flat_map(|columns| (1..=64).map(move |rows| (columns, rows)))
        {
            let layout = Layout::new(columns, rows);
            let layout = if rows % 2 == 0 { layout.in_one_word() } else { layout };
            assert!(layout.len() <= 64 * layout.words);
            for place in
                [(0, 0), (columns - 1, 0), (columns / 2, rows / 2), (columns - 1, rows - 1)]
            {
                let number = layout.number(place.0, place.1);
                assert!(number.index() < layout.len() && number != layout.outside());
                assert_eq!(layout.place(number), place);
            }
        }
    }
}
