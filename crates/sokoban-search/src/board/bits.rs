//! A set of squares, one bit each.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Sub, SubAssign};

use super::Sq;

/// A set of squares in `N` words. `a - b` is set difference.
#[derive(Clone, Copy, Debug, Eq)]
pub(crate) struct Bits<const N: usize>([u64; N]);

/// Wider sets call their operations instead of inlining them, which would multiply the build time.
pub(super) const MAX_INLINED_WORDS: usize = 8;

/// Defines a function over the words of sets that is inlined only if they are narrow.
///
/// The bodies are plain loops. With iterators and closures, every width would have the compiler
/// make and then dissolve dozens of functions for each.
macro_rules! by_width {
    ($(#[$doc:meta])* $vis:vis fn $name:ident($($arg:ident: $type:ty),*) $(-> $output:ty)? $body:block) => {
        $(#[$doc])*
        #[inline]
        $vis fn $name<const N: usize>($($arg: $type),*) $(-> $output)? {
            #[inline(never)]
            fn outlined<const N: usize>($($arg: $type),*) $(-> $output)? $body
            if const { N <= MAX_INLINED_WORDS } $body else { outlined($($arg),*) }
        }
    };
}

/// Sets each word `$i` of `$set` to `$word`, in rising order. Working in place spares a wide set
/// being cleared and copied.
macro_rules! update {
    ($set:ident, |$i:ident| $word:expr) => {{
        let mut $i = 0;
        while $i < N {
            $set.0[$i] = $word;
            $i += 1;
        }
    }};
}

/// Folds the words `$i` into `$total`, from 0.
macro_rules! fold {
    (|$total:ident, $i:ident| $next:expr) => {{
        let (mut $total, mut $i) = (0, 0);
        while $i < N {
            $total = $next;
            $i += 1;
        }
        $total
    }};
}

by_width! { fn and(a: &mut Bits<N>, b: &Bits<N>) { update!(a, |i| a.0[i] & b.0[i]) } }
by_width! { fn or(a: &mut Bits<N>, b: &Bits<N>) { update!(a, |i| a.0[i] | b.0[i]) } }
by_width! { fn xor(a: &mut Bits<N>, b: &Bits<N>) { update!(a, |i| a.0[i] ^ b.0[i]) } }
by_width! { fn minus(a: &mut Bits<N>, b: &Bits<N>) { update!(a, |i| a.0[i] & !b.0[i]) } }
by_width! { fn any(a: &Bits<N>) -> u64 { fold!(|any, i| any | a.0[i]) } }
by_width! { fn any_common(a: &Bits<N>, b: &Bits<N>) -> u64 { fold!(|any, i| any | a.0[i] & b.0[i]) } }
by_width! { fn any_outside(a: &Bits<N>, b: &Bits<N>) -> u64 { fold!(|any, i| any | a.0[i] & !b.0[i]) } }
by_width! { fn any_unlike(a: &Bits<N>, b: &Bits<N>) -> u64 { fold!(|any, i| any | (a.0[i] ^ b.0[i])) } }
by_width! { fn count(a: &Bits<N>) -> u32 { fold!(|count, i| count + a.0[i].count_ones()) } }
by_width! {
    fn raise(a: &mut Bits<N>, by: u32) {
        let mut i = N - 1;
        while i > 0 {
            a.0[i] = a.0[i] << by | a.0[i - 1] >> (64 - by);
            i -= 1;
        }
        a.0[0] <<= by;
    }
}
by_width! {
    fn lower(a: &mut Bits<N>, by: u32) {
        let mut i = 0;
        while i < N - 1 {
            a.0[i] = a.0[i] >> by | a.0[i + 1] << (64 - by);
            i += 1;
        }
        a.0[i] >>= by;
    }
}
by_width! {
    fn first(a: &Bits<N>) -> Option<Sq> {
        let mut i = 0;
        while i < N {
            if a.0[i] != 0 {
                return Some(Sq::new(i * 64 + a.0[i].trailing_zeros() as usize));
            }
            i += 1;
        }
        None
    }
}

impl<const N: usize> Bits<N> {
    pub const EMPTY: Self = Self([0; N]);

    #[inline]
    pub fn single(square: Sq) -> Self {
        let (word, bit) = Self::locate(square);
        if const { N <= MAX_INLINED_WORDS } {
            // Selecting per word keeps a narrow set in registers, where indexing would spill it.
            let mut set = Self::EMPTY;
            update!(set, |i| if i == word { bit } else { 0 });
            set
        } else {
            Self::EMPTY.with(square)
        }
    }

    #[inline]
    fn locate(square: Sq) -> (usize, u64) {
        // The remainder changes no valid square; it lets the compiler drop the bounds check.
        (square.index() / 64 % N, 1 << (square.index() % 64))
    }

    #[inline]
    pub fn contains(&self, square: Sq) -> bool {
        let (word, bit) = Self::locate(square);
        self.0[word] & bit != 0
    }

    #[inline]
    pub fn insert(&mut self, square: Sq) {
        let (word, bit) = Self::locate(square);
        self.0[word] |= bit;
    }

    #[inline]
    pub fn with(mut self, square: Sq) -> Self {
        if const { N <= MAX_INLINED_WORDS } {
            return self | Self::single(square);
        }
        self.insert(square);
        self
    }

    #[inline]
    pub fn without(mut self, square: Sq) -> Self {
        if const { N <= MAX_INLINED_WORDS } {
            return self - Self::single(square);
        }
        let (word, bit) = Self::locate(square);
        self.0[word] &= !bit;
        self
    }

    /// Removes the lowest `wanted` members that are `among` these. Returns how many were lacking.
    #[inline]
    pub fn take_out(&mut self, among: &Self, mut wanted: u32) -> u32 {
        let mut i = 0;
        while i < N && wanted > 0 {
            let mut common = self.0[i] & among.0[i];
            self.0[i] ^= common;
            while common != 0 && wanted > 0 {
                common &= common - 1;
                wanted -= 1;
            }
            self.0[i] |= common;
            i += 1;
        }
        wanted
    }

    /// The members of any of four sets, such as one for each direction.
    #[inline]
    pub fn union([a, b, c, d]: [Self; 4]) -> Self {
        a | b | c | d
    }

    /// This set with one member moved.
    #[inline]
    pub fn moved(self, from: Sq, to: Sq) -> Self {
        debug_assert!(self.contains(from) && (from == to || !self.contains(to)));
        self.without(from).with(to)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        any(self) == 0
    }

    #[inline]
    pub fn intersects(self, other: Self) -> bool {
        any_common(&self, &other) != 0
    }

    #[inline]
    pub fn is_subset(self, other: Self) -> bool {
        any_outside(&self, &other) == 0
    }

    #[inline]
    pub fn count(&self) -> u32 {
        count(self)
    }

    /// The same, as an index or a number of operations.
    #[inline]
    pub fn len(&self) -> usize {
        count(self) as usize
    }

    /// The number of members below `square`.
    #[inline]
    pub fn rank(&self, square: Sq) -> usize {
        let (word, bit) = Self::locate(square);
        let whole: u32 = self.0[..word].iter().map(|word| word.count_ones()).sum();
        (whole + (self.0[word] & (bit - 1)).count_ones()) as usize
    }

    /// The lowest square: the one that stands for a whole region.
    #[inline]
    pub fn first(&self) -> Option<Sq> {
        first(self)
    }

    /// The squares in rising order.
    #[inline]
    pub fn iter(self) -> Squares<N> {
        Squares { rest: self.0[0], word: 0, set: self }
    }

    #[inline]
    pub fn words(&self) -> &[u64; N] {
        &self.0
    }

    #[inline]
    pub(super) fn words_mut(&mut self) -> &mut [u64; N] {
        &mut self.0
    }

    /// The set with these `N` words.
    #[inline]
    pub fn from_words(source: &[u64]) -> Self {
        let mut set = Self::EMPTY;
        set.0.copy_from_slice(source);
        set
    }

    /// Adds `by` (at least 1) to every square.
    #[inline]
    pub fn raise(mut self, mut by: u32) -> Self {
        if Self::has_long_rows(by) {
            raise(&mut self, 32);
            by -= 32;
        }
        raise(&mut self, by);
        self
    }

    /// Subtracts `by` (at least 1) from every square.
    #[inline]
    pub fn lower(mut self, mut by: u32) -> Self {
        if Self::has_long_rows(by) {
            lower(&mut self, 32);
            by -= 32;
        }
        lower(&mut self, by);
        self
    }

    /// Only the very largest boards cannot be turned so that a row is shorter than a word.
    #[inline]
    fn has_long_rows(stride: u32) -> bool {
        N >= 62 && stride >= 64
    }

    /// Adds the two sets as long integers.
    #[inline]
    pub fn wrapping_add(mut self, other: Self) -> Self {
        let (mut sum, mut carry);
        carry = false;
        update!(self, |i| {
            (sum, carry) = self.0[i].carrying_add(other.0[i], carry);
            sum
        });
        self
    }
}

impl<const N: usize> Default for Bits<N> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const N: usize> PartialEq for Bits<N> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        any_unlike(self, other) == 0
    }
}

macro_rules! set_operator {
    ($op:ident $method:ident $assign:ident $assign_method:ident $function:ident) => {
        impl<const N: usize> $op for Bits<N> {
            type Output = Self;
            #[inline]
            fn $method(mut self, other: Self) -> Self {
                $function(&mut self, &other);
                self
            }
        }
        impl<const N: usize> $assign for Bits<N> {
            #[inline]
            fn $assign_method(&mut self, other: Self) {
                $function(self, &other);
            }
        }
    };
}
set_operator!(BitAnd bitand BitAndAssign bitand_assign and);
set_operator!(BitOr bitor BitOrAssign bitor_assign or);
set_operator!(BitXor bitxor BitXorAssign bitxor_assign xor);
set_operator!(Sub sub SubAssign sub_assign minus);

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

    #[inline]
    fn next(&mut self) -> Option<Sq> {
        while self.rest == 0 {
            self.word += 1;
            self.rest = *self.set.0.get(self.word)?;
        }
        let square = self.word * 64 + self.rest.trailing_zeros() as usize;
        self.rest &= self.rest - 1;
        Some(Sq::new(square))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::squares;

    #[test]
    fn shifts_cross_words() {
        let set: Bits<3> = squares(&[0, 63, 64, 130]);
        assert_eq!(set.raise(9), squares(&[9, 72, 73, 139]));
        assert_eq!(set.lower(9), squares(&[54, 55, 121]));
    }

    #[test]
    fn the_widest_set_shifts_by_more_than_a_word() {
        let set = Bits::<68>::single(Sq::new(100));
        assert_eq!(set.raise(65).first(), Some(Sq::new(165)));
        assert_eq!(set.lower(64).first(), Some(Sq::new(36)));
    }
}
