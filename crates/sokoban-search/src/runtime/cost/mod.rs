//! The one table of work costs.
//!
//! Searches are scheduled, paused and limited by counted work. They count the operations that they
//! make, and this table prices them, so a speed-up changes one entry and skews no lane's share.

#[cfg(feature = "calibration")]
pub mod calibration;

/// About a millisecond of work.
pub(crate) const MS: u64 = 1_000_000;

/// Rates are kept in these parts of a unit, so that counting needs no floating point.
const PARTS: u64 = 16;

/// The price of one operation, by the width of its bitboards.
#[derive(Clone, Copy)]
pub(crate) struct Cost {
    #[cfg(feature = "calibration")]
    row: usize,
    rates: [u64; 3],
}

/// What the three rates are multiplied by. A flood takes a round for every row or so, and a board
/// has about as many rows as columns.
#[inline]
const fn terms(words: usize) -> [u64; 3] {
    [1, words as u64, (words * words.isqrt()) as u64]
}

impl Cost {
    /// The work of `count` operations on bitboards of `words` words.
    #[inline]
    pub fn times(self, words: usize, count: usize) -> u64 {
        #[cfg(feature = "calibration")]
        calibration::count(self.row, terms(words), count as u64);
        let ([fixed, per_word, per_flood], [_, words, flood]) = (self.rates, terms(words));
        ((fixed + per_word * words + per_flood * flood) * count as u64).div_ceil(PARTS)
    }

    /// The work of one operation on bitboards of `words` words.
    #[inline]
    pub fn once(self, words: usize) -> u64 {
        self.times(words, 1)
    }

    /// The work of `count` operations that use no bitboard.
    #[inline]
    pub fn each(self, count: usize) -> u64 {
        self.times(0, count)
    }
}

macro_rules! costs {
    ($($(#[$doc:meta])* $name:ident = [$($rate:literal),*];)*) => {
        $($(#[$doc])* pub(crate) const $name: super::Cost = super::Cost {
            #[cfg(feature = "calibration")]
            row: Row::$name as usize,
            rates: [$(($rate * super::PARTS as f64) as u64),*],
        };)*

        #[cfg(feature = "calibration")]
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Row { $($name),* }

        /// Each cost's name and rates.
        #[cfg(feature = "calibration")]
        pub const TABLE: &[(&str, [f64; 3])] = &[$((stringify!($name), [$($rate),*])),*];
    };
}

mod table;

pub(crate) use table::*;
