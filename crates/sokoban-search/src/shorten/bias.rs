//! What steers the passes that count pushes off a solution that they cannot shorten.
//!
//! Left alone, such a pass returns the solution that it was given. Tolls on detours make it
//! find others in their place, and a random taste among equally long solutions reorders the legs.
//! Either gives the next pass a new vicinity.

use super::legs::Leg;
use crate::board::{Grid, PerSquare, Sq, Way};
use crate::bound::Potential;
use crate::moves::Push;
use crate::runtime::mix_words;

/// The price of a push, in the units of a toll.
pub(super) const PUSH: i32 = 16;

/// What a push is tolled each time that it is picked.
const TOLL: u8 = 40;
/// Each time, one toll in this many is lifted.
const LIFTED: u64 = 4;

/// The most reduced cost of one box that counts as a reason to move it.
const MAX_REGRET: i32 = 20;

/// Extra prices on some pushes.
pub(super) struct Tolls(PerSquare<[u8; 4]>);

impl Tolls {
    pub fn new(grid: &Grid) -> Self {
        Self(PerSquare::new(grid.len(), [0; 4]))
    }

    #[inline]
    pub fn of(&self, push: Push) -> i32 {
        self.0[push.from][push.dir as usize].into()
    }

    /// The price of `pushes`, tolls included.
    pub fn price(&self, pushes: &[Push]) -> i64 {
        pushes.iter().map(|&push| i64::from(PUSH + self.of(push))).sum()
    }

    /// Lifts some tolls, and puts one on a push of `pushes` that brings no box nearer the goals.
    pub fn shift(&mut self, grid: &Grid, potential: &Potential, pushes: &[Push], seed: u64) {
        let draw = |salt: u64| mix_words(seed, &[salt]);
        for square in grid.floor_squares() {
            if self.0[square] != [0; 4] && draw(square.into()).is_multiple_of(LIFTED) {
                self.0[square] = [0; 4];
            }
        }
        let rise = |push: &Push| {
            potential.height(grid.next(push.from, push.dir)) - potential.height(push.from)
        };
        let detours = Vec::from_iter(pushes.iter().filter(|push| rise(push) >= 0));
        if let Some(index) = draw(u64::MAX).checked_rem(detours.len() as u64) {
            let push = detours[index as usize];
            let toll = &mut self.0[push.from][push.dir as usize];
            *toll = toll.saturating_add(TOLL);
        }
    }
}

/// For each box of the anchor, the reduced cost of its pushes still to come. A position that
/// has done something else with such a box is the more likely to gain.
pub(super) struct Regrets {
    by_square: PerSquare<i32>,
    /// For each leg not yet passed, the last first, the regret of its box after it.
    after: Vec<i32>,
}

impl Regrets {
    pub fn new(grid: &Grid, potential: &Potential, legs: &[Leg], way: Way) -> Self {
        let mut by_square = PerSquare::new(grid.len(), 0);
        let after = Vec::from_iter(legs.iter().rev().map(|leg| {
            let after = std::mem::take(&mut by_square[leg.to]);
            let rise = potential.height(leg.to) - potential.height(leg.from);
            let reduced_cost = leg.pushes as i32 + if way == Way::Push { rise } else { -rise };
            by_square[leg.from] = (after + reduced_cost).clamp(0, MAX_REGRET);
            after
        }));
        Self { by_square, after }
    }

    /// Moves on to the anchor after the next leg.
    pub fn pass(&mut self, leg: Leg) {
        self.by_square[leg.to] = self.after.pop().unwrap_or(0);
    }

    #[inline]
    pub fn of(&self, square: Sq) -> i32 {
        self.by_square[square]
    }
}
