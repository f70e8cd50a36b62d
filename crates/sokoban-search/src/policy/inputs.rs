//! What a network is told of a box or a move. Every input is a yes or a no, and has one row of weights.
//!
//! Places are given as the worker sees them when the move ends: so far ahead, and so far to the right.
//! Changing anything here calls for new weights, from `cargo xtask train`.

use crate::board::Dir;

/// The number of an input that is on.
pub type Input = u16;

/// Inputs of which one is on at a time, or else a window's.
#[derive(Clone, Copy)]
pub(super) struct Group {
    first: usize,
    len: usize,
}

impl Group {
    const fn then(self, len: usize) -> Group {
        Group { first: self.first + self.len, len }
    }

    #[inline(always)]
    pub fn input(self, index: usize) -> Input {
        debug_assert!(index < self.len);
        (self.first + index) as Input
    }
}

/// A window shows the squares this far from its middle, or nearer.
pub(super) const RADIUS: i32 = 3;
pub(super) const WINDOW_SQUARES: usize = offsets(RADIUS);

/// What a window may show on a square.
#[derive(Clone, Copy)]
pub(super) enum Mark {
    Wall,
    /// Floor from which no box can reach the end of the course.
    Dead,
    Target,
    /// A box off the targets. One on a target is the next mark.
    Stray,
    #[allow(dead_code, reason = "it is reached by adding one")]
    Placed,
    Reached,
}
const MARKS: usize = Mark::Reached as usize + 1;

/// The moves that are remembered.
pub(super) const MEMORY: usize = 8;
/// The steps that part the floor into bands, by the way to the nearest stray box or empty target.
pub(super) const BANDS: [usize; 5] = [0, 2, 4, 7, 11];
const BAND_PAIRS: usize = (BANDS.len() + 1).pow(2);

// The window round the square where the box starts.
pub(super) const START_WINDOW: Group = Group { first: 0, len: MARKS * WINDOW_SQUARES };

// The position.
pub(super) const STRAYS: Group = START_WINDOW.then(8);
/// The matching distance for each stray box.
pub(super) const MEAN_DISTANCE: Group = STRAYS.then(6);
pub(super) const REGIONS: Group = MEAN_DISTANCE.then(6);
/// The part of the free floor that the worker can reach.
pub(super) const REACH: Group = REGIONS.then(5);
/// The part of the live floor that has boxes.
pub(super) const DENSITY: Group = REACH.then(6);

// The box.
/// Where the last move ended and began. One more input stands for there being none.
pub(super) const LAST_END: Group = DENSITY.then(offsets(LAST_RADIUS) + 1);
pub(super) const LAST_START: Group = LAST_END.then(offsets(LAST_RADIUS) + 1);
pub(super) const LAST_RADIUS: i32 = 5;
/// The sides of the box that the last move let the worker reach.
pub(super) const OPENED_SIDES: Group = LAST_START.then(16);
/// Where its target in the matching is, and how many pushes away.
pub(super) const TARGET_PLACE: Group = OPENED_SIDES.then(offsets(RADIUS));
pub(super) const TARGET_DISTANCE: Group = TARGET_PLACE.then(8);
pub(super) const START_BANDS: Group = TARGET_DISTANCE.then(BAND_PAIRS);
/// How much deeper than this square the deepest empty target is, by the pushes from a stray box.
pub(super) const START_DEPTH: Group = START_BANDS.then(8);
/// The ways that it can be moved, by the worker's side after each.
pub(super) const EXITS: Group = START_DEPTH.then(16);
/// How many moves ago it was moved.
pub(super) const BOX_AGE: Group = EXITS.then(MEMORY + 1);
/// Where the move before the last one ended.
pub(super) const EARLIER_END: Group = BOX_AGE.then(offsets(RADIUS) + 1);

// The move.
pub(super) const END_WINDOW: Group = EARLIER_END.then(MARKS * WINDOW_SQUARES);
pub(super) const DISPLACEMENT: Group = END_WINDOW.then(offsets(DISPLACEMENT_RADIUS));
pub(super) const DISPLACEMENT_RADIUS: i32 = 4;
/// Its length, and how much of that does not shorten the matching.
pub(super) const LENGTH_AND_WASTE: Group = DISPLACEMENT.then(8 * 6);
/// The changes in the regions and the closed loops.
pub(super) const SHAPE: Group = LENGTH_AND_WASTE.then(6 * 5);
/// The sides of the box that the worker can reach afterwards.
pub(super) const SIDES: Group = SHAPE.then(16);
pub(super) const END_BANDS: Group = SIDES.then(BAND_PAIRS);
pub(super) const END_DEPTH: Group = END_BANDS.then(8);
/// How many moves ago this box was moved, and how many ago a box left the square that it goes to.
pub(super) const AGES: Group = END_DEPTH.then((MEMORY + 1).pow(2));
/// Where the last move ended and began, from where this one ends.
pub(super) const END_TO_LAST_END: Group = AGES.then(offsets(RADIUS) + 1);
pub(super) const END_TO_LAST_START: Group = END_TO_LAST_END.then(offsets(RADIUS) + 1);

/// The number of a move's inputs.
pub(super) const MOVE_INPUTS: usize = END_TO_LAST_START.then(0).first;

/// What a network in training chooses among.
#[cfg(feature = "training")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// The boxes that can move.
    Boxes,
    /// Their moves.
    Moves,
}

#[cfg(feature = "training")]
impl Stage {
    /// The number of its inputs. Those of a box are the first of a move's.
    pub const fn inputs(self) -> usize {
        match self {
            Stage::Boxes => END_WINDOW.first,
            Stage::Moves => MOVE_INPUTS,
        }
    }
}

pub(super) const fn offsets(radius: i32) -> usize {
    (2 * radius as usize + 1).pow(2)
}

/// The number of an offset, as seen from a `side` of the box. One beyond `radius` is drawn in.
#[inline(always)]
pub(super) const fn offset([x, y]: [i32; 2], side: Dir, radius: i32) -> usize {
    const fn from_edge(value: i32, radius: i32) -> i32 {
        radius
            + if value < -radius {
                -radius
            } else if value > radius {
                radius
            } else {
                value
            }
    }
    let (ahead, right) = if (side as usize).is_multiple_of(2) { (x, y) } else { (y, -x) };
    let sign = 1 - (side as i32 & 2);
    (from_edge(sign * ahead, radius) * (2 * radius + 1) + from_edge(sign * right, radius)) as usize
}

/// Some `sides` of a box, numbered from the worker's.
#[inline(always)]
pub(super) fn turned(sides: u8, side: Dir) -> usize {
    usize::from((sides | sides << 4) >> side as u8 & 15)
}

/// How many of the `bounds` a value has reached.
#[inline(always)]
pub(super) fn class<const LEN: usize>(value: i32, bounds: [i32; LEN]) -> usize {
    bounds.iter().map(|&bound| usize::from(value >= bound)).sum()
}

/// A table of [`class`], for small bounds.
pub(super) struct Classes([u8; 32]);

impl Classes {
    pub const fn new(bounds: &[usize]) -> Self {
        let (mut classes, mut value, mut class) = ([0; 32], 0, 0);
        while value < classes.len() {
            class += (class < bounds.len() && value == bounds[class]) as usize;
            classes[value] = class as u8;
            value += 1;
        }
        Self(classes)
    }

    #[inline(always)]
    pub fn of(&self, value: i32) -> usize {
        self.0[value.clamp(0, 31) as usize].into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_square_beyond_the_box_looks_the_same_from_every_side() {
        let beyond = [[1, 0], [0, 1], [-1, 0], [0, -1]];
        let seen = Dir::each(|side| offset(beyond[side as usize], side, 1));
        assert_eq!(seen, [7; 4]);
        assert_eq!(Dir::each(|side| turned(1 << side.opposite() as u8, side)), [4; 4]);
        assert_eq!(offset([9, -9], Dir::Left, 1), offset([1, -1], Dir::Left, 1));
    }
}
