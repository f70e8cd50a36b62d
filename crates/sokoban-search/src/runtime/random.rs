//! Hashes and seeded choices, the same on every platform.

/// Hashes sparse words so that every bit of the result is usable as a table index.
#[inline]
pub(crate) fn mix_words(seed: u64, words: &[u64]) -> u64 {
    let fold = |value: u64| {
        let product = u128::from(value ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    };
    fold(words.iter().fold(fold(seed), |hash, &word| fold(hash ^ word)))
}

/// Choices that look random, and are the same for the same seed.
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
