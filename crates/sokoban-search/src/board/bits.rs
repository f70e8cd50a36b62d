//! A set of squares, one bit each.

use std::hint::select_unpredictable;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Sub, SubAssign};

use super::layout::MAX_DEALT_WORDS;
use super::{Dir, Sq};

/// A set of squares in `N` words. `a - b` is set difference.
#[derive(Clone, Copy, Debug, Eq)]
pub(crate) struct Bits<const N: usize>([u64; N]);

/// Wider sets call their operations instead of inlining them, which would multiply the build time.
/// WebAssembly inlines less, to keep its download small.
const MAX_INLINED_WORDS: usize = if cfg!(target_family = "wasm") { 8 } else { MAX_DEALT_WORDS };

/// Any run of `N` of these words that holds the middle one picks one word of a set.
static ONE_WORD: [u64; 2 * MAX_INLINED_WORDS] = {
    let mut words = [0; 2 * MAX_INLINED_WORDS];
    words[MAX_INLINED_WORDS] = u64::MAX;
    words
};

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

/// Adds `by` to every square of a set whose rows lie end to end.
#[inline(never)]
fn raise(words: &mut [u64], by: u32) {
    if by >= 64 {
        return [32, by - 32].into_iter().for_each(|by| raise(words, by));
    }
    for i in (1..words.len()).rev() {
        words[i] = words[i] << by | words[i - 1] >> (64 - by);
    }
    words[0] <<= by;
}

/// Subtracts it.
#[inline(never)]
fn lower(words: &mut [u64], by: u32) {
    if by >= 64 {
        return [32, by - 32].into_iter().for_each(|by| lower(words, by));
    }
    for i in 1..words.len() {
        words[i - 1] = words[i - 1] >> by | words[i] << (64 - by);
    }
    words[words.len() - 1] >>= by;
}

impl<const N: usize> Bits<N> {
    pub const EMPTY: Self = Self([0; N]);

    #[inline]
    pub fn single(square: Sq) -> Self {
        let (word, bit) = Self::locate(square);
        if const { N == 2 } {
            let mut set = Self::EMPTY;
            update!(set, |i| select_unpredictable(i == word, bit, 0));
            set
        } else if const { N <= MAX_INLINED_WORDS } {
            // Masking every word keeps a narrow set in registers, where indexing would spill it.
            let mut set = Self::EMPTY;
            update!(set, |i| ONE_WORD[MAX_INLINED_WORDS - word + i] & bit);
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
        self.word(word) & bit != 0
    }

    #[inline]
    pub fn insert(&mut self, square: Sq) {
        if const { N == 2 } {
            return *self |= Self::single(square);
        }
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
    #[inline(always)]
    pub fn take_out(&mut self, among: &Self, mut wanted: u32) -> u32 {
        let mut i = 0;
        while i < N {
            let mut common = self.0[i] & among.0[i];
            self.0[i] ^= common;
            if common.count_ones() > wanted {
                (0..wanted).for_each(|_| common &= common - 1);
                self.0[i] |= common;
                return 0;
            }
            (wanted, i) = (wanted - common.count_ones(), i + 1);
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
        let whole: u32 = match const { N <= MAX_INLINED_WORDS } {
            true => fold!(|count, i| count + u32::from(i < word) * self.0[i].count_ones()),
            false => self.0[..word].iter().map(|word| word.count_ones()).sum(),
        };
        (whole + (self.0[word] & (bit - 1)).count_ones()) as usize
    }

    /// The lowest square: the one that stands for a whole region.
    #[inline]
    pub fn first(&self) -> Option<Sq> {
        if const { N == 2 } {
            let both = u128::from(self.0[N - 1]) << 64 | u128::from(self.0[0]);
            return (both != 0).then(|| Sq::new(both.trailing_zeros() as usize));
        }
        self.iter().next()
    }

    /// The squares in rising order.
    #[inline(always)]
    pub fn iter(&self) -> Squares<&Self> {
        Squares::new(self)
    }

    /// A word of the set. Two are chosen between, so that they can stay in registers.
    #[inline(always)]
    fn word(&self, index: usize) -> u64 {
        match N {
            2 => select_unpredictable(index == 0, self.0[0], self.0[N - 1]),
            _ => self.0[index],
        }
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

    /// Moves every square one step, in a [`Layout`](super::Layout) of `N` words and this `stride`.
    #[inline(always)]
    pub(super) fn shift(self, dir: Dir, stride: u32) -> Self {
        let (mut set, old) = (self, &self.0);
        if const { N <= MAX_DEALT_WORDS } {
            match dir {
                Dir::Left => update!(set, |i| old[i] >> 1),
                Dir::Right => update!(set, |i| old[i] << 1),
                Dir::Up => update!(set, |i| if i + 1 < N { old[i + 1] } else { old[0] >> stride }),
                Dir::Down => {
                    update!(set, |i| if i > 0 { old[i - 1] } else { old[N - 1] << stride })
                }
            }
        } else {
            match dir {
                Dir::Left => lower(&mut set.0, 1),
                Dir::Right => raise(&mut set.0, 1),
                Dir::Up => lower(&mut set.0, stride),
                Dir::Down => raise(&mut set.0, stride),
            }
        }
        set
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

impl<const N: usize> IntoIterator for Bits<N> {
    type Item = Sq;
    type IntoIter = Squares<Self>;

    /// Slower than [`iter`](Bits::iter), whose state can stay in registers.
    #[inline]
    fn into_iter(self) -> Squares<Self> {
        Squares::new(self)
    }
}

/// A set, or a reference to one.
pub(crate) trait Words {
    const LEN: usize;

    fn word(&self, index: usize) -> u64;
}

impl<const N: usize> Words for Bits<N> {
    const LEN: usize = N;

    #[inline(always)]
    fn word(&self, index: usize) -> u64 {
        Bits::word(self, index)
    }
}

impl<const N: usize> Words for &Bits<N> {
    const LEN: usize = N;

    #[inline(always)]
    fn word(&self, index: usize) -> u64 {
        Bits::word(self, index)
    }
}

/// The members of a [`Bits`].
#[derive(Clone)]
pub(crate) struct Squares<S> {
    rest: u64,
    word: usize,
    /// In a narrow set, a bit for each later word that is not empty.
    later: u64,
    set: S,
}

impl<S: Words> Squares<S> {
    const IS_NARROW: bool = S::LEN <= MAX_INLINED_WORDS;

    #[inline(always)]
    fn new(set: S) -> Self {
        let mut squares = Self { rest: 0, word: 0, later: 0, set };
        if Self::IS_NARROW {
            let mut i = 0;
            while i < S::LEN {
                squares.later |= u64::from(squares.set.word(i) != 0) << i;
                i += 1;
            }
            squares.turn_if_empty();
        } else {
            squares.rest = squares.set.word(0);
        }
        squares
    }

    /// Goes on to the next word that has members, with no branch: where a word ends is anyone's guess.
    #[inline(always)]
    fn turn_if_empty(&mut self) {
        let turns = self.rest == 0;
        let word = (self.later | 1 << ((S::LEN - 1) % 64)).trailing_zeros() as usize % S::LEN;
        let rest = select_unpredictable(self.later != 0, self.set.word(word), 0);
        self.rest = select_unpredictable(turns, rest, self.rest);
        self.word = select_unpredictable(turns, word, self.word);
        self.later &= self.later.wrapping_sub(turns.into());
    }
}

impl<S: Words> Iterator for Squares<S> {
    type Item = Sq;

    #[inline(always)]
    fn next(&mut self) -> Option<Sq> {
        while self.rest == 0 {
            if Self::IS_NARROW || self.word + 1 >= S::LEN {
                return None;
            }
            self.word += 1;
            self.rest = self.set.word(self.word);
        }
        let square = self.word * 64 + self.rest.trailing_zeros() as usize;
        self.rest &= self.rest - 1;
        if Self::IS_NARROW {
            self.turn_if_empty();
        }
        Some(Sq::new(square))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::squares;

    #[test]
    fn members_come_in_rising_order_across_empty_words() {
        let numbers = [3, 63, 256, 257, 511];
        let listed = |set: Vec<Sq>| Vec::from_iter(set.into_iter().map(Sq::index));
        assert_eq!(listed(squares::<8>(&numbers).iter().collect()), numbers);
        assert_eq!(listed(squares::<68>(&numbers).iter().collect()), numbers);
        assert_eq!(Bits::<8>::EMPTY.first(), None);
    }

    #[test]
    fn the_widest_set_shifts_by_more_than_a_word() {
        let set = Bits::<68>::single(Sq::new(100));
        assert_eq!(set.shift(Dir::Down, 65).first(), Some(Sq::new(165)));
        assert_eq!(set.shift(Dir::Up, 64).first(), Some(Sq::new(36)));
    }
}
