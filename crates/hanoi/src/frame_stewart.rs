//! Frame and Stewart's plan for four pegs or more.
//!
//! Park the top `k` discs using every peg, move the rest using one peg fewer, then put the `k` back
//! on top. The art is in `k`. Each further disc adds a power of two to the length, and the powers
//! never shrink, so the best split grows a disc at a time, on whichever side that disc costs less.

use crate::BigUint;

/// The best splits for every number of pegs and discs up to a puzzle's own.
#[derive(Debug)]
pub(crate) struct Splits {
    /// By the number of pegs less three, then the number of discs less one.
    rows: Vec<Vec<Entry>>,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    /// How many of the discs to park.
    parked: u16,
    /// This tower takes `2^exponent` moves more than one with a disc fewer.
    exponent: u16,
}

impl Splits {
    pub fn new(pegs: usize, discs: usize) -> Self {
        let three_pegs = (0..discs as u16).map(|above| Entry { parked: above, exponent: above });
        let mut rows: Vec<Vec<Entry>> = vec![three_pegs.collect()];
        for fewer in 0..pegs - 3 {
            let mut row = vec![Entry { parked: 0, exponent: 0 }];
            let mut parked = 0;
            for placed in 1..discs {
                // Parked discs move twice, which doubles their cost.
                let if_parked = row[parked].exponent + 1;
                let if_kept = rows[fewer][placed - parked].exponent;
                parked += usize::from(if_parked <= if_kept);
                row.push(Entry { parked: parked as u16, exponent: if_parked.min(if_kept) });
            }
            rows.push(row);
        }
        Self { rows }
    }

    /// How many discs of a tower to park.
    pub fn parked(&self, pegs: usize, discs: u16) -> u16 {
        self.rows[pegs - 3][usize::from(discs) - 1].parked
    }

    /// How many moves a tower takes.
    pub fn count(&self, pegs: usize, discs: u16) -> BigUint {
        self.rows[pegs - 3][..usize::from(discs)]
            .chunk_by(|a, b| a.exponent == b.exponent)
            .map(|run| BigUint::from(run.len()) << run[0].exponent)
            .sum()
    }
}
