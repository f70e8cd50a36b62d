//! What a square shows.

use crate::level::cell;
use crate::{Level, Square};

/// What a square shows. As a number it is gym-sokoban's code, or 6 for the worker on a goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Tile {
    /// A wall.
    Wall,
    /// An empty square, inside the walls or outside.
    Floor,
    /// An empty goal.
    Goal,
    /// A box on a goal.
    BoxOnGoal,
    /// A box off the goals.
    Box,
    /// The worker off the goals.
    Worker,
    /// The worker on a goal.
    WorkerOnGoal,
}

impl Tile {
    /// Every tile, in the order of their numbers.
    pub const ALL: [Tile; 7] = [
        Self::Wall,
        Self::Floor,
        Self::Goal,
        Self::BoxOnGoal,
        Self::Box,
        Self::Worker,
        Self::WorkerOnGoal,
    ];

    #[inline]
    pub(crate) fn of(content: u8) -> Tile {
        let has = |bit: u8| content & bit != 0;
        match (has(cell::BOX), has(cell::WORKER), has(cell::GOAL)) {
            _ if has(cell::WALL) => Tile::Wall,
            (true, _, true) => Tile::BoxOnGoal,
            (true, _, false) => Tile::Box,
            (_, true, true) => Tile::WorkerOnGoal,
            (_, true, false) => Tile::Worker,
            (_, _, true) => Tile::Goal,
            _ => Tile::Floor,
        }
    }

    /// XSB's character.
    pub const fn symbol(self) -> char {
        ['#', ' ', '.', '*', '$', '@', '+'][self as usize]
    }

    /// Whether there is a goal, covered or not.
    #[inline]
    pub const fn is_goal(self) -> bool {
        matches!(self, Self::Goal | Self::BoxOnGoal | Self::WorkerOnGoal)
    }

    /// Whether there is a box.
    #[inline]
    pub const fn has_box(self) -> bool {
        matches!(self, Self::Box | Self::BoxOnGoal)
    }

    /// Whether the worker is here.
    #[inline]
    pub const fn has_worker(self) -> bool {
        matches!(self, Self::Worker | Self::WorkerOnGoal)
    }
}

impl Level {
    /// Whether every box starts on a goal.
    pub fn starts_solved(&self) -> bool {
        self.boxes().iter().all(|&square| self.is_goal(square))
    }

    /// Every square of the board, row by row.
    pub fn squares(&self) -> impl Iterator<Item = Square> + Clone + use<> {
        let (width, height) = (self.width() as u16, self.height() as u16);
        (0..height).flat_map(move |y| (0..width).map(move |x| Square::new(x, y)))
    }

    /// What `square` shows at the start. Floor off the board.
    #[inline]
    pub fn tile(&self, square: Square) -> Tile {
        Tile::of(if self.contains(square) { self.cells[self.index(square)] } else { 0 })
    }
}
