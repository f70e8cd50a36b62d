//! The order in which a pass takes its offers. Ranks lie close together, so a list for each serves
//! where a heap would take much of the pass's time.

/// The ranks that are told apart. Those further below the ceiling are taken as equal.
const LISTS: usize = 256;

/// Marks the end of a list.
const END: u32 = u32::MAX;

/// Lists of offers by rank. The offers themselves hold the links.
#[derive(Clone)]
pub(super) struct Ranking {
    /// No offer of a higher rank is filed.
    pub ceiling: i32,
    /// A bit for each list that is not empty.
    filled: [u64; LISTS / 64],
    heads: [u32; LISTS],
}

impl Ranking {
    pub fn new(ceiling: i32) -> Self {
        Self { ceiling, filled: [0; LISTS / 64], heads: [END; LISTS] }
    }

    pub fn clear(&mut self, ceiling: i32) {
        (self.ceiling, self.filled) = (ceiling, [0; LISTS / 64]);
    }

    /// Puts `offer` first in the list of `rank`, and returns the offer that follows it there.
    #[inline(always)]
    pub fn file(&mut self, rank: i32, offer: u32) -> u32 {
        debug_assert!(rank <= self.ceiling);
        let list = (rank - self.ceiling + LISTS as i32 - 1).max(0) as usize % LISTS;
        let (word, bit) = (&mut self.filled[list / 64], 1 << (list % 64));
        let next = if *word & bit != 0 { self.heads[list] } else { END };
        (*word, self.heads[list]) = (*word | bit, offer);
        next
    }

    /// Takes the offer of least rank, and returns both. `next` gives what filing an offer returned.
    #[inline(always)]
    pub fn pop(&mut self, next: impl Fn(u32) -> u32) -> Option<(i32, u32)> {
        let word = self.filled.iter().position(|&word| word != 0)?;
        let list = (64 * word + self.filled[word].trailing_zeros() as usize) % LISTS;
        let offer = self.heads[list];
        self.heads[list] = next(offer);
        self.filled[word] ^= u64::from(self.heads[list] == END) << (list % 64);
        Some((self.ceiling + 1 + list as i32 - LISTS as i32, offer))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn offers_come_by_rank_and_then_the_latest_first() {
        let mut ranking = Ranking::new(100);
        let links = [(5, 0), (-3, 1), (5, 2), (100, 3), (-9000, 4)];
        let links = links.map(|(rank, offer)| ranking.file(rank, offer));
        let taken = std::iter::from_fn(|| ranking.pop(|offer| links[offer as usize]));
        assert_eq!(Vec::from_iter(taken), [(-155, 4), (-3, 1), (5, 2), (5, 0), (100, 3)]);
        ranking.file(0, 0);
        ranking.clear(50);
        assert_eq!(ranking.pop(|_| END), None);
    }
}
