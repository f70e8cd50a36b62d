//! A set of squares, one bit each.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Sub, SubAssign};

use super::Sq;

/// A set of squares in `N` words. `a - b` is set difference.
#[derive(Clone, Copy, Debug, Eq)]
pub(crate) struct Bits<const N: usize>([u64; N]);

/// Wider sets call their operations instead of inlining them, which would multiply the build time.
const MAX_INLINED_WORDS: usize = 8;

#[inline(always)]
fn sized<const N: usize, T>(operation: impl FnOnce() -> T) -> T {
    #[inline(never)]
    fn outlined<T>(operation: impl FnOnce() -> T) -> T {
        operation()
    }
    if const { N <= MAX_INLINED_WORDS } { operation() } else { outlined(operation) }
}

#[inline(always)]
fn words<const N: usize>(mut word: impl FnMut(usize) -> u64) -> [u64; N] {
    sized::<N, _>(
        #[inline(always)]
        || {
            let mut words = [0; N];
            for (i, slot) in words.iter_mut().enumerate() {
                *slot = word(i);
            }
            words
        },
    )
}

impl<const N: usize> Bits<N> {
    pub const EMPTY: Self = Self([0; N]);

    #[inline(always)]
    pub fn single(square: Sq) -> Self {
        // Selecting per word keeps a narrow set in registers, where indexing would spill it.
        let (word, bit) = Self::locate(square);
        Self(words(|i| if i == word { bit } else { 0 }))
    }

    #[inline(always)]
    fn locate(square: Sq) -> (usize, u64) {
        // The remainder changes no valid square; it lets the compiler drop the bounds check.
        (usize::from(square / 64) % N, 1 << (square % 64))
    }

    #[inline(always)]
    pub fn contains(&self, square: Sq) -> bool {
        let (word, bit) = Self::locate(square);
        self.0[word] & bit != 0
    }

    #[inline(always)]
    pub fn insert(&mut self, square: Sq) {
        let (word, bit) = Self::locate(square);
        self.0[word] |= bit;
    }

    #[inline(always)]
    pub fn with(self, square: Sq) -> Self {
        self | Self::single(square)
    }

    #[inline(always)]
    pub fn without(self, square: Sq) -> Self {
        self - Self::single(square)
    }

    /// The members of any of four sets, such as one for each direction.
    #[inline(always)]
    pub fn union([a, b, c, d]: [Self; 4]) -> Self {
        a | b | c | d
    }

    /// This set with one member moved.
    #[inline(always)]
    pub fn moved(self, from: Sq, to: Sq) -> Self {
        self.without(from).with(to)
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        sized::<N, _>(|| self.0.iter().fold(0, |any, word| any | word) == 0)
    }

    #[inline(always)]
    pub fn intersects(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    pub fn is_subset(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    #[inline(always)]
    pub fn count(&self) -> u32 {
        sized::<N, _>(|| self.0.iter().map(|word| word.count_ones()).sum())
    }

    /// The number of members below `square`.
    #[inline(always)]
    pub fn rank(&self, square: Sq) -> usize {
        let (word, bit) = Self::locate(square);
        let whole: u32 = self.0[..word].iter().map(|word| word.count_ones()).sum();
        (whole + (self.0[word] & (bit - 1)).count_ones()) as usize
    }

    /// The lowest square: the one that stands for a whole region.
    #[inline(always)]
    pub fn first(&self) -> Option<Sq> {
        let word = sized::<N, _>(|| self.0.iter().position(|&word| word != 0))?;
        Some((word as u32 * 64 + self.0[word].trailing_zeros()) as Sq)
    }

    /// The squares in rising order.
    #[inline(always)]
    pub fn iter(self) -> Squares<N> {
        Squares { rest: self.0[0], word: 0, set: self }
    }

    #[inline(always)]
    pub fn words(&self) -> &[u64; N] {
        &self.0
    }

    /// Adds `by` (at least 1) to every square.
    #[inline(always)]
    pub fn raise(self, by: u32) -> Self {
        let step = |set: Self, by: u32| {
            Self(words(|i| set.0[i] << by | if i > 0 { set.0[i - 1] >> (64 - by) } else { 0 }))
        };
        if Self::has_long_rows(by) { step(step(self, 32), by - 32) } else { step(self, by) }
    }

    /// Subtracts `by` (at least 1) from every square.
    #[inline(always)]
    pub fn lower(self, by: u32) -> Self {
        let step = |set: Self, by: u32| {
            Self(words(|i| set.0[i] >> by | if i + 1 < N { set.0[i + 1] << (64 - by) } else { 0 }))
        };
        if Self::has_long_rows(by) { step(step(self, 32), by - 32) } else { step(self, by) }
    }

    /// Only the very largest boards cannot be turned so that a row is shorter than a word.
    #[inline(always)]
    fn has_long_rows(stride: u32) -> bool {
        N >= 62 && stride >= 64
    }

    /// Adds the two sets as long integers.
    #[inline(always)]
    pub fn wrapping_add(self, other: Self) -> Self {
        let mut carry = false;
        Self(words(|i| {
            let sum;
            (sum, carry) = self.0[i].carrying_add(other.0[i], carry);
            sum
        }))
    }
}

impl<const N: usize> Default for Bits<N> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const N: usize> PartialEq for Bits<N> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        (*self ^ *other).is_empty()
    }
}

macro_rules! set_operator {
    ($op:ident $method:ident $assign:ident $assign_method:ident |$a:ident, $b:ident| $word:expr) => {
        impl<const N: usize> $op for Bits<N> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(words(|i| {
                    let ($a, $b) = (self.0[i], other.0[i]);
                    $word
                }))
            }
        }
        impl<const N: usize> $assign for Bits<N> {
            #[inline(always)]
            fn $assign_method(&mut self, other: Self) {
                *self = $op::$method(*self, other);
            }
        }
    };
}
set_operator!(BitAnd bitand BitAndAssign bitand_assign |a, b| a & b);
set_operator!(BitOr bitor BitOrAssign bitor_assign |a, b| a | b);
set_operator!(BitXor bitxor BitXorAssign bitxor_assign |a, b| a ^ b);
set_operator!(Sub sub SubAssign sub_assign |a, b| a & !b);

impl<const N: usize> FromIterator<Sq> for Bits<N> {
    fn from_iter<I: IntoIterator<Item = Sq>>(squares: I) -> Self {
        let mut set = Self::EMPTY;
        squares.into_iter().for_each(|square| set.insert(square));
        set
    }
}

/// The members of a [`Bits`].
#[derive(Clone)]
pub(crate) struct Squares<const N: usize> {
    rest: u64,
    word: usize,
    set: Bits<N>,
}

impl<const N: usize> Iterator for Squares<N> {
    type Item = Sq;

    #[inline(always)]
    fn next(&mut self) -> Option<Sq> {
        while self.rest == 0 {
            self.word += 1;
            self.rest = *self.set.0.get(self.word)?;
        }
        let square = self.word as u32 * 64 + self.rest.trailing_zeros();
        self.rest &= self.rest - 1;
        Some(square as Sq)
    }
}

/// Hashes sparse words so that every bit of the result is usable as a table index.
#[inline(always)]
pub(crate) fn mix_words(seed: u64, words: &[u64]) -> u64 {
    let fold = |value: u64| {
        let product = u128::from(value ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    };
    fold(words.iter().fold(fold(seed), |hash, &word| fold(hash ^ word)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shifts_cross_words() {
        let set: Bits<3> = [0, 63, 64, 130].into_iter().collect();
        assert_eq!(set.raise(9).iter().collect::<Vec<_>>(), [9, 72, 73, 139]);
        assert_eq!(set.lower(9).iter().collect::<Vec<_>>(), [54, 55, 121]);
    }

    #[test]
    fn the_widest_set_shifts_by_more_than_a_word() {
        let set = Bits::<68>::single(100);
        assert_eq!(set.raise(65).first(), Some(165));
        assert_eq!(set.lower(64).first(), Some(36));
    }
}
