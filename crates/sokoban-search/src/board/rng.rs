//! Choices that look random, and are the same for the same seed.

use super::mix_words;

pub(crate) struct Rng {
    seed: u64,
    throws: u64,
}

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self { seed, throws: 0 }
    }

    pub fn below(&mut self, limit: u32) -> u32 {
        self.throws += 1;
        (mix_words(self.seed, &[self.throws]) % u64::from(limit.max(1))) as u32
    }
}
