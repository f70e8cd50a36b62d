//! A validated level.

use std::fmt;

use crate::{Direction, Square, Symmetry, Tile};

/// What a square holds, as a set of bits.
pub(crate) mod cell {
    pub const WALL: u8 = 1;
    pub const GOAL: u8 = 2;
    pub const BOX: u8 = 4;
    pub const WORKER: u8 = 8;
    /// Inside the worker's area.
    pub const FLOOR: u8 = 16;
}

/// A board with one worker, as many goals as boxes, and walls all round the worker's area.
///
/// It parses from one XSB board and prints as one, with a newline between rows and none at the end.
/// Empty margins are trimmed, so two levels are equal whenever they look the same.
///
/// ```
/// use sokoban_model::{Level, Square};
///
/// let level: Level = "#######\n#@ $ .#\n#######".parse()?;
/// assert_eq!((level.width(), level.height()), (7, 3));
/// assert_eq!(level.boxes(), [Square::new(3, 1)]);
/// # Ok::<(), sokoban_model::LevelError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Level {
    width: u16,
    height: u16,
    pub(crate) cells: Box<[u8]>,
    worker: Square,
    boxes: Vec<Square>,
    goals: Vec<Square>,
}

impl Level {
    /// Indexes `cells`, which are `width` to a row. Whether they make a level is not checked.
    pub(crate) fn from_cells(width: usize, cells: Box<[u8]>) -> Level {
        let (mut worker, mut boxes, mut goals) = (Square::new(0, 0), Vec::new(), Vec::new());
        for (y, row) in cells.chunks(width).enumerate() {
            for (x, &content) in row.iter().enumerate() {
                let square = Square::new(x as u16, y as u16);
                if content & cell::WORKER != 0 {
                    worker = square;
                }
                if content & cell::BOX != 0 {
                    boxes.push(square);
                }
                if content & cell::GOAL != 0 {
                    goals.push(square);
                }
            }
        }
        let height = (cells.len() / width) as u16;
        Level { width: width as u16, height, cells, worker, boxes, goals }
    }

    /// Marks the worker's area as floor. Returns false if the area reaches the edge of the board.
    pub(crate) fn mark_floor(&mut self) -> bool {
        let mut stack = Vec::with_capacity(64);
        stack.push(self.worker);
        let start = self.index(self.worker);
        self.cells[start] |= cell::FLOOR;
        while let Some(square) = stack.pop() {
            for direction in Direction::ALL {
                let next = square.neighbor(direction);
                if !self.contains(next) {
                    return false;
                }
                let index = self.index(next);
                if self.cells[index] & (cell::WALL | cell::FLOOR) == 0 {
                    self.cells[index] |= cell::FLOOR;
                    stack.push(next);
                }
            }
        }
        true
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> usize {
        self.width.into()
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> usize {
        self.height.into()
    }

    /// Whether `square` is a wall. False off the board.
    #[inline]
    pub fn is_wall(&self, square: Square) -> bool {
        self.content(square) & cell::WALL != 0
    }

    /// Whether `square` is a goal. False off the board.
    #[inline]
    pub fn is_goal(&self, square: Square) -> bool {
        self.content(square) & cell::GOAL != 0
    }

    /// Whether the worker could walk to `square` if there were no boxes. False off the board.
    #[inline]
    pub fn is_floor(&self, square: Square) -> bool {
        self.content(square) & cell::FLOOR != 0
    }

    /// Where the worker starts.
    #[inline]
    pub fn worker(&self) -> Square {
        self.worker
    }

    /// Where the boxes start, row by row, including any outside the worker's area.
    #[inline]
    pub fn boxes(&self) -> &[Square] {
        &self.boxes
    }

    /// The goals, row by row, including any outside the worker's area.
    #[inline]
    pub fn goals(&self) -> &[Square] {
        &self.goals
    }

    /// This level rotated or mirrored.
    pub fn transformed(&self, symmetry: Symmetry) -> Level {
        let width = if symmetry.swaps_axes() { self.height() } else { self.width() };
        let mut cells = vec![0; self.cells.len()];
        for y in 0..self.height {
            for x in 0..self.width {
                let from = Square::new(x, y);
                let to = symmetry.square(from, self.width, self.height);
                cells[usize::from(to.y) * width + usize::from(to.x)] = self.content(from);
            }
        }
        Level::from_cells(width, cells.into())
    }

    #[inline]
    pub(crate) fn contains(&self, square: Square) -> bool {
        square.x < self.width && square.y < self.height
    }

    #[inline]
    pub(crate) fn index(&self, square: Square) -> usize {
        usize::from(square.y) * self.width() + usize::from(square.x)
    }

    #[inline]
    fn content(&self, square: Square) -> u8 {
        if self.contains(square) { self.cells[self.index(square)] } else { 0 }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::with_capacity(self.cells.len() + self.height());
        for row in self.cells.chunks(self.width()) {
            match row.iter().rposition(|&content| content != 0) {
                Some(last) => {
                    text.extend(row[..=last].iter().map(|&content| Tile::of(content).symbol()))
                }
                // A blank line would end the board.
                None => text.push('-'),
            }
            text.push('\n');
        }
        f.write_str(text.trim_end())
    }
}

impl fmt::Debug for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Level(\n{self}\n)")
    }
}
