//! Hashes and seeded choices, the same on every platform.

/// Hashes sparse words so that every bit of the result is usable as a table index.
#[inline]
pub(crate) fn mix_words(seed: u64, words: &[u64]) -> u64 {
    let fold = |value: u64| folded_product(value ^ SALT, GOLDEN);
    fold(words.iter().fold(fold(seed), |hash, &word| fold(hash ^ word)))
}

/// As [`mix_words`], for a whole set. It takes two words to a product, and no product waits for another.
#[inline]
pub(crate) fn mix_set<const N: usize>(seed: u64, words: &[u64; N]) -> u64 {
    let (mut sum, mut salt, mut i) = (seed, SALT, 0);
    while i < N {
        let second = if i + 1 < N { words[i + 1] } else { 0 };
        sum = sum.wrapping_add(folded_product(words[i] ^ salt, second ^ salt.wrapping_mul(GOLDEN)));
        (salt, i) = (salt.wrapping_add(GOLDEN), i + 2);
    }
    folded_product(sum ^ SALT, GOLDEN)
}

/// The first bits of pi, and of the golden ratio.
const SALT: u64 = 0x243f_6a88_85a3_08d3;
const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

#[inline]
fn folded_product(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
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
