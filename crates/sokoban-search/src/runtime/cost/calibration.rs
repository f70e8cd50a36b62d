//! Counts of the operations made, for the benchmark that fits their costs to the clock.

use std::cell::Cell;

pub use super::table::TABLE;

thread_local! {
    static COUNTS: [[Cell<u64>; 3]; TABLE.len()] =
        const { [const { [const { Cell::new(0) }; 3] }; TABLE.len()] };
}

#[inline]
pub(super) fn count(row: usize, terms: [u64; 3], count: u64) {
    COUNTS.with(|counts| {
        for ((total, term), rate) in counts[row].iter().zip(terms).zip(TABLE[row].1) {
            if rate > 0.0 {
                total.set(total.get() + term * count);
            }
        }
    });
}

/// How often this thread has paid each rate of [`TABLE`], row by row, since the last call.
pub fn take_counts() -> Vec<u64> {
    COUNTS.with(|counts| counts.as_flattened().iter().map(Cell::take).collect())
}
