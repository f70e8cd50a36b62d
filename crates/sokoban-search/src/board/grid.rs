//! A level trimmed to the worker's area and numbered row by row.

use sokoban_model::{Direction, Level, Square};

use super::{Dir, PerSquare, Sq};

/// The most squares in a trimmed board that the searches on bitboards take.
pub(crate) const MAX_SQUARES: usize = 4096;

/// The eight neighbours, clockwise from the left: side `dir` is number `2 * dir`.
const RING: [(isize, isize); 8] =
    [(-1, 0), (-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1)];

/// The geometry of a level. Each row ends in one padding square, so that a sideways shift never
/// wraps onto floor. Anything off the grid is represented by the first row's padding square.
#[derive(Clone)]
pub(crate) struct Grid {
    pub stride: usize,
    pub boxes: Vec<Sq>,
    pub goals: Vec<Sq>,
    pub worker: Sq,
    /// If there are any, the worker must end where he can walk to one. Only a derived level has them.
    pub exits: Vec<Sq>,
    /// Each square's eight neighbours.
    pub(super) ring: PerSquare<[Sq; 8]>,
    /// For each square that is not floor, its island: a group of walls that touch, at corners
    /// too. The outer wall is island 0.
    pub(super) island: PerSquare<u16>,
    pub(super) islands: u16,
    floor: PerSquare<bool>,
    len: usize,
    origin: Square,
    transposed: bool,
}

impl Grid {
    /// Returns `None` if the trimmed board has more than [`MAX_SQUARES`].
    pub fn new(level: &Level) -> Option<Grid> {
        Some(Self::of_any_size(level)).filter(|grid| !grid.is_vast())
    }

    pub fn of_any_size(level: &Level) -> Grid {
        let floor: Vec<Square> = (0..level.height() as u16)
            .flat_map(|y| (0..level.width() as u16).map(move |x| Square::new(x, y)))
            .filter(|&square| level.is_floor(square))
            .collect();
        let span = |axis: fn(&Square) -> u16| {
            let low = floor.iter().map(axis).min().unwrap_or(0);
            (low, usize::from(floor.iter().map(axis).max().unwrap_or(0) - low) + 1)
        };
        let ((left, width), (top, height)) = (span(|s| s.x), span(|s| s.y));
        // Long rows need less padding and flood faster, but a row should be shorter than a word.
        let transposed = if width.max(height) < 63 { height > width } else { height < width };
        let (columns, rows) = if transposed { (height, width) } else { (width, height) };
        let (stride, len) = (columns + 1, (columns + 1) * rows);
        let mut grid = Grid {
            stride,
            boxes: Vec::new(),
            goals: Vec::new(),
            worker: 0,
            exits: Vec::new(),
            ring: rings(columns, rows),
            island: PerSquare::new(len, u16::MAX),
            islands: 0,
            floor: PerSquare::new(len, false),
            len,
            origin: Square::new(left, top),
            transposed,
        };
        for &square in &floor {
            let square = grid.square(square);
            grid.floor[square] = true;
        }
        let inside = |squares: &[Square]| -> Vec<Sq> {
            squares.iter().filter(|&&s| level.is_floor(s)).map(|&s| grid.square(s)).collect()
        };
        (grid.boxes, grid.goals) = (inside(level.boxes()), inside(level.goals()));
        grid.worker = grid.square(level.worker());
        grid.number_islands();
        grid
    }

    /// Whether the board is too large for a bitboard.
    pub fn is_vast(&self) -> bool {
        self.len / self.stride * (self.stride - 1) > MAX_SQUARES
    }

    /// This grid with only a part of its floor.
    pub fn with_floor(&self, floor: PerSquare<bool>) -> Grid {
        let island = PerSquare::new(self.len, u16::MAX);
        let mut grid = Grid { floor, island, islands: 0, ..self.clone() };
        grid.number_islands();
        grid
    }

    fn number_islands(&mut self) {
        let outside = (self.stride - 1) as Sq;
        let on_rim = |square: Sq| {
            usize::from(square) % self.stride == self.stride - 1
                || self.ring[square].contains(&outside)
        };
        let mut walls = (0..self.len as Sq).filter(|&square| !self.floor[square]);
        let mut open: Vec<Sq> = walls.clone().filter(|&square| on_rim(square)).collect();
        loop {
            while let Some(square) = open.pop() {
                if !self.floor[square] && self.island[square] == u16::MAX {
                    self.island[square] = self.islands;
                    open.extend(self.ring[square]);
                }
            }
            self.islands += 1;
            match walls.find(|&square| self.island[square] == u16::MAX) {
                Some(square) => open.push(square),
                None => return,
            }
        }
    }

    /// Whether `other` has the same floor and goals, in the same place.
    pub fn is_same_room(&self, other: &Grid) -> bool {
        (self.origin, self.transposed, self.stride, &self.floor, &self.goals)
            == (other.origin, other.transposed, other.stride, &other.floor, &other.goals)
    }

    /// The number of squares, padding included.
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn is_floor(&self, square: Sq) -> bool {
        self.floor[square]
    }

    pub fn floor_squares(&self) -> impl Iterator<Item = Sq> {
        (0..self.len as Sq).filter(|&square| self.floor[square])
    }

    #[inline]
    pub fn next(&self, square: Sq, dir: Dir) -> Sq {
        self.ring[square][2 * dir as usize]
    }

    /// One bit for each of the eight neighbours that `blocked` accepts.
    #[inline]
    pub fn ring_mask(&self, square: Sq, blocked: impl Fn(Sq) -> bool) -> u8 {
        let ring = &self.ring[square];
        (0..8).fold(0, |mask, i| mask | u8::from(blocked(ring[i])) << i)
    }

    /// The grid's number for a floor square of the level.
    pub fn square(&self, square: Square) -> Sq {
        let (x, y) = (square.x - self.origin.x, square.y - self.origin.y);
        let (column, row) = if self.transposed { (y, x) } else { (x, y) };
        row * self.stride as Sq + column
    }

    /// The level's coordinates for a square of the grid.
    pub fn level_square(&self, square: Sq) -> Square {
        let (column, row) = (square % self.stride as Sq, square / self.stride as Sq);
        let (x, y) = if self.transposed { (row, column) } else { (column, row) };
        Square::new(x + self.origin.x, y + self.origin.y)
    }

    /// The level's direction for a direction on the grid.
    pub fn level_direction(&self, dir: Dir) -> Direction {
        Direction::ALL[dir as usize ^ usize::from(self.transposed)]
    }

    /// The grid's direction for a direction in the level.
    pub fn dir(&self, direction: Direction) -> Dir {
        Dir::from_index(direction as usize ^ usize::from(self.transposed))
    }
}

fn rings(columns: usize, rows: usize) -> PerSquare<[Sq; 8]> {
    let ring = move |column: usize, row: usize| {
        RING.map(|(dx, dy)| {
            let (x, y) = (column.wrapping_add_signed(dx), row.wrapping_add_signed(dy));
            let on_grid = column < columns && x < columns && y < rows;
            (if on_grid { y * (columns + 1) + x } else { columns }) as Sq
        })
    };
    (0..rows).flat_map(|row| (0..=columns).map(move |column| ring(column, row))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::grid;

    #[test]
    fn a_tall_level_is_transposed_and_maps_back() {
        let grid = grid("###\n#@#\n#$#\n# #\n#.#\n###");
        assert_eq!((grid.stride, grid.len()), (5, 5));
        assert_eq!(grid.level_square(grid.goals[0]), Square::new(1, 4));
        assert_eq!(grid.level_direction(Dir::Right), Direction::Down);
        assert_eq!(grid.dir(Direction::Down), Dir::Right);
    }

    #[test]
    fn pillars_are_islands_unless_they_touch_the_outer_wall() {
        assert_eq!(grid("#######\n#@$.  #\n# # # #\n#     #\n#######").islands, 3);
        assert_eq!(grid("#######\n#@$.  #\n# # # #\n#    ##\n#######").islands, 2);
    }
}
