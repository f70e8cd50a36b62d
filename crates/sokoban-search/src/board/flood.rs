//! Flood fill, for each [`Layout`](super::Layout) of bitboard.

use super::layout::WIDEST;
use crate::runtime::vectorized;

/// Grows `filled` over `free`, whose rows of `stride` bits are dealt out to the words.
///
/// Each round fills along the rows, and then sweeps down the words and up again, which takes the
/// flood across `N` rows.
#[inline(always)]
pub(super) fn flood_dealt<const N: usize>(filled: &mut [u64; N], free: &[u64; N], stride: u32) {
    // A seed that is not free would never fill the square to its right, and the loop would not end.
    let mut words: [u64; N] = std::array::from_fn(|i| filled[i] & free[i]);
    loop {
        let mut i = 0;
        while i < N {
            let (word, free) = (words[i], free[i]);
            // An addition's carry fills rightwards at once; leftwards, doubling fills seven squares.
            let two = free & free >> 1;
            let mut left = word | word >> 1 & free;
            left |= left >> 2 & two;
            left |= left >> 4 & two & two >> 2;
            words[i] = left | (free.wrapping_add(word) ^ free) & free;
            i += 1;
        }
        let above = |words: &[u64; N], i| if i > 0 { words[i - 1] } else { words[N - 1] << stride };
        i = 0;
        while i < N {
            words[i] |= above(&words, i) & free[i];
            i += 1;
        }
        words[N - 1] |= words[0] >> stride & free[N - 1];
        while i > 1 {
            i -= 1;
            words[i - 1] |= words[i] & free[i - 1];
        }
        let mut unfilled = words[0] >> stride & free[N - 1] & !words[N - 1];
        i = 0;
        while i < N {
            unfilled |= (words[i] << 1 | words[i] >> 1 | above(&words, i)) & free[i] & !words[i];
            i += 1;
        }
        if unfilled == 0 {
            *filled = words;
            return;
        }
    }
}

/// Grows `filled` over `free`, whose rows lie end to end in at most 126 words.
///
/// Only the words at the front are looked at, so this costs about as much as the region that it fills.
pub(super) fn flood_end_to_end(filled: &mut [u64], free: &[u64], stride: u32) {
    // A row longer than a word reaches into the next word but one.
    let (near, far) = ((stride / 64) as usize, stride % 64);
    let around = |word: usize| if near == 0 { 0b101 << word >> 1 } else { 0b11011 << word >> 2 };
    let mut waiting: u128 = 0;
    for word in (0..filled.len()).filter(|&word| filled[word] != 0) {
        waiting |= 1 << word | around(word);
    }
    while waiting != 0 {
        let word = waiting.trailing_zeros() as usize;
        waiting &= waiting - 1;
        let Some(&free) = free.get(word) else { return };
        let at = |offset: isize| filled.get(word.wrapping_add_signed(offset)).copied().unwrap_or(0);
        let near = near as isize;
        let from_above = at(-near) << far | at(-near - 1).unbounded_shr(64 - far);
        let from_below = at(near) >> far | at(near + 1).unbounded_shl(64 - far);
        let mut grown = (at(0) | from_above | from_below | at(-1) >> 63 | at(1) << 63) & free;
        loop {
            let before = grown;
            grown = along_rows(grown, free);
            grown |= (grown.unbounded_shl(stride) | grown.unbounded_shr(stride)) & free;
            if grown == before {
                break;
            }
        }
        if grown != filled[word] {
            filled[word] = grown;
            waiting |= around(word);
        }
    }
}

/// [`Board::wave`](super::Board::wave), for rows that lie end to end.
#[inline(never)]
pub(super) fn wave_end_to_end(
    front: &mut [u64],
    unseen: &mut [u64],
    wanted: &[u64],
    stride: u32,
) -> Option<bool> {
    vectorized(
        #[inline(always)]
        || {
            let (len, near, far) = (front.len(), (stride / 64) as usize, stride % 64);
            let mut padded = [0; WIDEST + 4];
            padded[2..][..len].copy_from_slice(front);
            let from = |first: usize| &padded[first..][..len];
            let (left, here, right) = (from(1), from(2), from(3));
            let (above, below) =
                ([from(2 - near), from(1 - near)], [from(2 + near), from(3 + near)]);
            let (unseen, wanted, mut any, mut any_wanted) =
                (&mut unseen[..len], &wanted[..len], 0, 0);
            for i in 0..len {
                let beside = here[i] << 1 | left[i] >> 63 | here[i] >> 1 | right[i] << 63;
                let from_above = above[0][i] << far | above[1][i] >> 1 >> (63 - far);
                let from_below = below[0][i] >> far | below[1][i] << 1 << (63 - far);
                front[i] = (beside | from_above | from_below) & unseen[i];
                unseen[i] ^= front[i];
                (any, any_wanted) = (any | front[i], any_wanted | front[i] & wanted[i]);
            }
            (any != 0).then_some(any_wanted != 0)
        },
    )
}

/// Fills rightwards at once by an addition's carry, and up to fifteen squares leftwards by doubling.
#[inline]
fn along_rows(mut filled: u64, mut free: u64) -> u64 {
    filled |= (free.wrapping_add(filled) ^ free) & free;
    for shift in [1, 2, 4, 8] {
        filled |= filled >> shift & free;
        free &= free >> shift;
    }
    filled
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::mix_words;

    #[test]
    fn agrees_with_a_flood_square_by_square() {
        for (seed, stride) in (0..400).zip([5, 21, 32, 47, 63, 64, 65].into_iter().cycle()) {
            let is_free = |square: usize| {
                square % stride != stride - 1 && mix_words(seed, &[square as u64]) % 10 < 7
            };
            let words = |has: &dyn Fn(usize) -> bool| -> Vec<u64> {
                (0..12)
                    .map(|w| (0..64).map(|bit| u64::from(has(64 * w + bit)) << bit).sum())
                    .collect()
            };
            let start = (seed as usize..).find(|&square| is_free(square)).unwrap();
            let (mut open, mut seen) = (vec![start], std::collections::HashSet::new());
            while let Some(at) = open.pop() {
                if at < 12 * 64 && is_free(at) && seen.insert(at) {
                    open.extend([at + 1, at.wrapping_sub(1), at + stride, at.wrapping_sub(stride)]);
                }
            }
            let mut filled = words(&|square| square == start);
            flood_end_to_end(&mut filled, &words(&is_free), stride as u32);
            assert_eq!(filled, words(&|square| seen.contains(&square)), "{seed} {stride}");
        }
    }
}
