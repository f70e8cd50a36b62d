//! What steers the passes off a solution that they cannot shorten.
//!
//! Left alone, such a pass returns the solution that it was given. Tolls on detours make it find
//! others in their place, which gives the next pass a new vicinity.

use crate::board::{Grid, PerSquare};
use crate::moves::Push;
use crate::runtime::Rng;

/// The tolls that each shift adds.
const NEW_TOLLS: usize = 2;

/// The most tolls on one push.
const MAX_TOLLS: u8 = 7;

/// Extra prices on some pushes.
pub(super) struct Tolls(PerSquare<[u8; 4]>);

impl Tolls {
    pub fn new(grid: &Grid) -> Self {
        Self(PerSquare::new(grid.len(), [0; 4]))
    }

    #[inline]
    pub fn of(&self, push: Push) -> u8 {
        self.0[push.from][push.dir as usize]
    }

    /// The tolls on all of `pushes`.
    pub fn on(&self, pushes: &[Push]) -> u32 {
        pushes.iter().map(|&push| u32::from(self.of(push))).sum()
    }

    pub fn clear(&mut self) {
        self.0.fill([0; 4]);
    }

    /// Lifts half the tolls, and puts new ones on some of `pushes` that take a box no lower.
    pub fn shift(&mut self, grid: &Grid, heights: &PerSquare<i32>, pushes: &[Push], seed: u64) {
        let mut rng = Rng::new(!seed);
        for tolls in self.0.as_mut_slice() {
            if *tolls != [0; 4] && rng.below(2) == 0 {
                *tolls = [0; 4];
            }
        }
        let is_detour =
            |push: &&Push| heights[grid.next(push.from, push.dir)] >= heights[push.from];
        let detours = Vec::from_iter(pushes.iter().filter(is_detour));
        for _ in 0..NEW_TOLLS {
            if let Some(push) = detours.get(rng.below(detours.len() as u32) as usize) {
                let tolls = &mut self.0[push.from][push.dir as usize];
                *tolls = (*tolls + 1).min(MAX_TOLLS);
            }
        }
    }
}
