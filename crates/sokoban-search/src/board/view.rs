//! Which way up a level lies on its grid.

use sokoban_model::{Direction, Level, Square};

use super::{Dir, Layout, Sq};

/// The rectangle round a level's floor, and one of the eight ways to turn and mirror it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct View {
    /// The level's first x and y in the rectangle, and its last.
    low: [u16; 2],
    high: [u16; 2],
    /// Whether x, and y, are counted from the far side.
    mirrored: [bool; 2],
    /// Whether x then gives the row.
    transposed: bool,
    /// Whether a rectangle that fits in one word is laid out in one.
    allows_one_word: bool,
}

impl View {
    /// The level as it is written, or its transpose.
    pub fn plain(floor: &[Square]) -> View {
        let axes: [fn(&Square) -> u16; 2] = [|square| square.x, |square| square.y];
        let low = axes.map(|axis| floor.iter().map(axis).min().unwrap_or(0));
        let high = axes.map(|axis| floor.iter().map(axis).max().unwrap_or(0));
        let [width, height] = [0, 1].map(|axis| usize::from(high[axis] - low[axis] + 1));
        // The narrower bitboard wins. Then long rows flood faster, but should be shorter than a word.
        let rank = |columns: usize, rows| {
            let is_long = columns >= 63;
            (Layout::new(columns, rows).words, is_long, if is_long { columns } else { rows })
        };
        let transposed = rank(height, width) < rank(width, height);
        View { low, high, mirrored: [false; 2], transposed, allows_one_word: false }
    }

    pub fn allowing_one_word(self) -> View {
        View { allows_one_word: true, ..self }
    }

    /// Of the views with this one's rows and columns, that in which the goals come first, then the
    /// boxes, the worker and the floor. Every turned or mirrored copy of `level` looks alike in it.
    pub fn upright(self, level: &Level, floor: &[Square]) -> View {
        let view = |bits: u8| View {
            mirrored: [bits & 1 != 0, bits & 2 != 0],
            transposed: bits & 4 != 0,
            ..self
        };
        let mut best: Vec<View> =
            (0..8).map(view).filter(|view| view.layout() == self.layout()).collect();
        for squares in [level.goals(), level.boxes(), &[level.worker()], floor] {
            if best.len() > 1 {
                let mut looks =
                    Vec::from_iter(best.iter().map(|view| view.numbers(level, squares)));
                looks.iter_mut().for_each(|numbers| numbers.sort_unstable());
                let (first, mut looks) = (looks.iter().min(), looks.iter());
                best.retain(|_| looks.next() == first);
            }
        }
        best[0]
    }

    /// This rectangle, turned and mirrored as `other` is.
    pub fn turned_like(self, other: View) -> View {
        View { low: self.low, high: self.high, ..other }
    }

    pub fn layout(&self) -> Layout {
        let [columns, rows] = self.swapped([0, 1].map(|axis| self.high[axis] - self.low[axis] + 1));
        let layout = Layout::new(columns.into(), rows.into());
        if self.allows_one_word { layout.in_one_word() } else { layout }
    }

    /// The column and row of a square of the rectangle.
    #[inline]
    fn place(&self, square: Square) -> [u16; 2] {
        self.swapped([0, 1].map(|axis| {
            let corner = if self.mirrored[axis] { self.high } else { self.low };
            [square.x, square.y][axis].abs_diff(corner[axis])
        }))
    }

    /// The grid's number for a square of the rectangle.
    pub fn number(&self, square: Square) -> Sq {
        let [column, row] = self.place(square);
        self.layout().number(column.into(), row.into())
    }

    /// The numbers of those `squares` that are floor.
    pub fn numbers(&self, level: &Level, squares: &[Square]) -> Vec<Sq> {
        let inside = squares.iter().filter(|&&square| level.is_floor(square));
        let (places, layout) = (inside.map(|&square| self.place(square)), self.layout());
        places.map(|[column, row]| layout.number(column.into(), row.into())).collect()
    }

    /// The level's square in this column and row.
    pub fn square(&self, (column, row): (usize, usize)) -> Square {
        let offsets = self.swapped([column as u16, row as u16]);
        let [x, y] = [0, 1].map(|axis| match self.mirrored[axis] {
            true => self.high[axis] - offsets[axis],
            false => self.low[axis] + offsets[axis],
        });
        Square::new(x, y)
    }

    pub fn direction(&self, dir: Dir) -> Direction {
        Direction::ALL[self.reflected(dir as usize ^ usize::from(self.transposed))]
    }

    pub fn dir(&self, direction: Direction) -> Dir {
        Dir::from_index(self.reflected(direction as usize) ^ usize::from(self.transposed))
    }

    /// Directions go clockwise from the left, so the low bit is the axis and the high bit the sign.
    fn reflected(&self, direction: usize) -> usize {
        direction ^ usize::from(self.mirrored[direction % 2]) << 1
    }

    fn swapped(&self, [x, y]: [u16; 2]) -> [u16; 2] {
        if self.transposed { [y, x] } else { [x, y] }
    }
}
