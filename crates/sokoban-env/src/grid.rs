//! Observations: grids of tile numbers, and pictures of them.

use std::fmt;

use sokoban_model::{Level, Square, Tile};

/// The size of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The rows.
    pub height: usize,
    /// The columns.
    pub width: usize,
}

impl Shape {
    /// The size of `level`.
    pub fn of(level: &Level) -> Shape {
        Shape { height: level.height(), width: level.width() }
    }

    /// The least shape that holds both.
    pub fn union(self, other: Shape) -> Shape {
        Shape { height: self.height.max(other.height), width: self.width.max(other.width) }
    }

    /// The number of squares.
    pub fn squares(self) -> usize {
        self.height * self.width
    }

    /// Draws `level` at the top left of `grid`. The outside is wall, as it is in gym-sokoban.
    ///
    /// # Panics
    /// If the level does not fit.
    pub fn draw(self, level: &Level, grid: &mut [u8]) {
        grid.fill(Tile::Wall as u8);
        for square in level.squares() {
            let tile = level.tile(square);
            if tile != Tile::Floor || level.is_floor(square) {
                grid[usize::from(square.y) * self.width + usize::from(square.x)] = tile as u8;
            }
        }
    }

    /// The worker in `grid`, with the boxes put in `boxes`, if it shows a state of `level`'s room.
    ///
    /// The worker on a goal may have either number, since gym-sokoban has only one.
    pub fn read(self, level: &Level, grid: &[u8], boxes: &mut Vec<Square>) -> Option<Square> {
        if Shape::of(level).union(self) != self {
            return None;
        }
        boxes.clear();
        let mut worker = None;
        for square in level.squares() {
            let number = grid.get(usize::from(square.y) * self.width + usize::from(square.x))?;
            let tile = *Tile::ALL.get(usize::from(*number))?;
            let fits = match tile {
                Tile::Wall => !level.is_floor(square),
                Tile::Worker => level.is_floor(square),
                _ => !level.is_wall(square) && tile.is_goal() == level.is_goal(square),
            };
            if !fits || tile.has_worker() && worker.replace(square).is_some() {
                return None;
            }
            boxes.extend(tile.has_box().then_some(square));
        }
        worker.filter(|_| boxes.len() == level.boxes().len())
    }

    /// Fills `pixels` with the RGB picture of `grids` of this shape, one below the other.
    ///
    /// `tiles` holds the square picture of each [`Tile`] in turn, row by row, `side` pixels across.
    ///
    /// # Panics
    /// If `side` is 0, `tiles` is too short, or `grids` holds what is no tile.
    pub fn paint(self, grids: &[u8], tiles: &[[u8; 3]], side: usize, pixels: &mut [[u8; 3]]) {
        // A copy of a known length is a few instructions, where any other is a call.
        match side {
            1 => self.paint_rows(grids, tiles, 1, pixels),
            8 => self.paint_rows(grids, tiles, 8, pixels),
            16 => self.paint_rows(grids, tiles, 16, pixels),
            _ => self.paint_rows(grids, tiles, side, pixels),
        }
    }

    #[inline(always)]
    fn paint_rows(self, grids: &[u8], tiles: &[[u8; 3]], side: usize, pixels: &mut [[u8; 3]]) {
        let mut lines = pixels.chunks_exact_mut(self.width * side);
        for row in grids.chunks_exact(self.width) {
            for (y, line) in lines.by_ref().take(side).enumerate() {
                for (&tile, span) in row.iter().zip(line.chunks_exact_mut(side)) {
                    span.copy_from_slice(&tiles[(usize::from(tile) * side + y) * side..][..side]);
                }
            }
        }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} rows of {}", self.height, self.width)
    }
}
