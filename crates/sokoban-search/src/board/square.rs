//! Squares, directions and the small types built on them.

use std::ops::{Index, IndexMut};

/// A square of a [`Grid`](super::Grid): its bit in a bitboard, as the [`Layout`](super::Layout) gives it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Sq(u16);

impl Sq {
    /// The square with this number. The largest board has fewer squares than 16 bits can count.
    #[inline]
    pub const fn new(number: usize) -> Sq {
        debug_assert!(number <= u16::MAX as usize);
        Sq(number as u16)
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Whether this square is in the set with these `words`. A square beyond them is not.
    #[inline]
    pub fn is_in(self, words: &[u64]) -> bool {
        words.get(self.index() / 64).is_some_and(|word| word >> (self.0 % 64) & 1 != 0)
    }
}

/// For hashes and packed keys.
impl From<Sq> for u64 {
    #[inline]
    fn from(square: Sq) -> u64 {
        square.0.into()
    }
}

/// A direction on the grid, which may be turned or mirrored against the level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dir {
    Left,
    Up,
    Right,
    Down,
}

impl Dir {
    pub const ALL: [Dir; 4] = [Dir::Left, Dir::Up, Dir::Right, Dir::Down];

    /// One value for each direction. Unlike a loop this is always unrolled, so that each shift
    /// inside `each` has a constant direction.
    #[inline(always)]
    pub fn each<T>(mut each: impl FnMut(Dir) -> T) -> [T; 4] {
        [each(Dir::Left), each(Dir::Up), each(Dir::Right), each(Dir::Down)]
    }

    /// The direction numbered by the two low bits of `index`.
    #[inline]
    pub fn from_index(index: usize) -> Dir {
        match index % 4 {
            0 => Dir::Left,
            1 => Dir::Up,
            2 => Dir::Right,
            _ => Dir::Down,
        }
    }

    #[inline]
    pub fn opposite(self) -> Dir {
        Dir::from_index(self as usize + 2)
    }
}

/// Whether a search runs forward from the start, pushing, or backward from the goals, pulling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Way {
    Push,
    Pull,
}

impl Way {
    pub fn reverse(self) -> Way {
        match self {
            Way::Push => Way::Pull,
            Way::Pull => Way::Push,
        }
    }

    /// The side of a box on which the worker stands, before and after moving it in `dir`.
    #[inline]
    pub fn worker_side(self, dir: Dir) -> Dir {
        match self {
            Way::Push => dir.opposite(),
            Way::Pull => dir,
        }
    }
}

/// Some of the four sides of a square, one bit per [`Dir`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Sides(pub u8);

impl Sides {
    pub const ALL: Sides = Sides(0b1111);

    #[inline(always)]
    pub fn matching(test: impl FnMut(Dir) -> bool) -> Sides {
        let [left, up, right, down] = Dir::each(test);
        Sides(u8::from(left) | u8::from(up) << 1 | u8::from(right) << 2 | u8::from(down) << 3)
    }

    #[inline]
    pub fn contains(self, side: Dir) -> bool {
        self.0 >> side as u8 & 1 != 0
    }

    #[inline]
    pub fn intersects(self, other: Sides) -> bool {
        self.0 & other.0 != 0
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Dir> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let side = (rest != 0).then(|| Dir::from_index(rest.trailing_zeros() as usize))?;
            rest &= rest - 1;
            Some(side)
        })
    }
}

/// One value for each square of a grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PerSquare<T>(Vec<T>);

impl<T: Clone> PerSquare<T> {
    pub fn new(len: usize, value: T) -> Self {
        Self(vec![value; len])
    }

    pub fn fill(&mut self, value: T) {
        self.0.fill(value);
    }

    #[inline]
    pub fn as_slice(&self) -> &[T] {
        &self.0
    }

    /// For a loop of writes, after each of which indexing `self` would read its length again.
    #[inline]
    pub fn as_mut_slice(&mut self) -> &mut [T] {
        &mut self.0
    }
}

impl<T> FromIterator<T> for PerSquare<T> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        Self(values.into_iter().collect())
    }
}

impl<T> Index<Sq> for PerSquare<T> {
    type Output = T;

    #[inline]
    fn index(&self, square: Sq) -> &T {
        &self.0[square.index()]
    }
}

impl<T> IndexMut<Sq> for PerSquare<T> {
    #[inline]
    fn index_mut(&mut self, square: Sq) -> &mut T {
        &mut self.0[square.index()]
    }
}
