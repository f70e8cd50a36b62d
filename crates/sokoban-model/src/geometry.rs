//! Squares, directions and the symmetries of a board.

use std::fmt;

/// One of the four ways the worker can step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
pub enum Direction {
    /// Toward smaller `x`.
    Left,
    /// Toward smaller `y`.
    Up,
    /// Toward larger `x`.
    Right,
    /// Toward larger `y`.
    Down,
}

impl Direction {
    /// The four directions, in LURD order.
    pub const ALL: [Direction; 4] = [Self::Left, Self::Up, Self::Right, Self::Down];

    /// The direction that leads back.
    pub const fn opposite(self) -> Direction {
        Self::ALL[(self as usize + 2) % 4]
    }

    /// What a step adds to `x` and to `y`.
    pub(crate) const fn offset(self) -> (i32, i32) {
        [(-1, 0), (0, -1), (1, 0), (0, 1)][self as usize]
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["left", "up", "right", "down"][*self as usize])
    }
}

/// A place on a board, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// The column.
    pub x: u16,
    /// The row.
    pub y: u16,
}

impl Square {
    /// The square in column `x` of row `y`.
    pub const fn new(x: u16, y: u16) -> Square {
        Square { x, y }
    }

    /// The next square in `direction`. Past the top or left edge it is a square that is on no board.
    pub const fn neighbor(self, direction: Direction) -> Square {
        let Square { x, y } = self;
        match direction {
            Direction::Left => Square::new(x.wrapping_sub(1), y),
            Direction::Up => Square::new(x, y.wrapping_sub(1)),
            Direction::Right => Square::new(x.wrapping_add(1), y),
            Direction::Down => Square::new(x, y.wrapping_add(1)),
        }
    }
}

/// Shows the square as people count: `row 1, column 1` is the top left.
impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (row, column) = (u32::from(self.y) + 1, u32::from(self.x) + 1);
        write!(f, "row {row}, column {column}")
    }
}

/// A rotation or mirror image of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry {
    mirror: bool,
    quarter_turns: u8,
}

impl Symmetry {
    /// The identity and the three clockwise turns, then the same four after swapping left and right.
    pub const ALL: [Symmetry; 8] = [
        Self::new(false, 0),
        Self::new(false, 1),
        Self::new(false, 2),
        Self::new(false, 3),
        Self::new(true, 0),
        Self::new(true, 1),
        Self::new(true, 2),
        Self::new(true, 3),
    ];

    /// Swaps left and right if `mirror` is set, and then turns clockwise.
    pub const fn new(mirror: bool, quarter_turns: u8) -> Symmetry {
        Symmetry { mirror, quarter_turns: quarter_turns % 4 }
    }

    /// The direction on the transformed board that matches `direction` on the original.
    pub fn direction(self, direction: Direction) -> Direction {
        let horizontal = matches!(direction, Direction::Left | Direction::Right);
        let mirrored = if self.mirror && horizontal { direction.opposite() } else { direction };
        Direction::ALL[(mirrored as usize + usize::from(self.quarter_turns)) % 4]
    }

    pub(crate) fn swaps_axes(self) -> bool {
        self.quarter_turns % 2 == 1
    }

    /// Where `square` of a `width` by `height` board ends up. A square off the board stays off it.
    pub fn square(self, square: Square, width: u16, height: u16) -> Square {
        let flipped = |place: u16, side: u16| side.wrapping_sub(1).wrapping_sub(place);
        let x = if self.mirror { flipped(square.x, width) } else { square.x };
        let y = square.y;
        match self.quarter_turns {
            0 => Square::new(x, y),
            1 => Square::new(flipped(y, height), x),
            2 => Square::new(flipped(x, width), flipped(y, height)),
            _ => Square::new(y, flipped(x, width)),
        }
    }
}
