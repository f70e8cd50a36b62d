//! States as short keys: the worker's square, then one bit for each square that a box may use.

use crate::board::{Bits, PerSquare, Sq, State};

/// The key lengths, in words, for which a visited set exists.
pub(super) const KEY_WORDS: [usize; 9] = [1, 2, 3, 4, 6, 9, 16, 32, 65];

/// The layout of one level's keys.
pub(crate) struct KeyLayout {
    words: usize,
    worker_mask: u64,
    /// The key bit of each square; 0, which is one of the worker's, where no box may stand.
    bit: PerSquare<u16>,
    /// The square of each key bit.
    square: Vec<Sq>,
}

impl KeyLayout {
    /// A layout for a grid of `len` squares whose boxes stay on `usable`.
    pub fn new(len: usize, usable: impl Iterator<Item = Sq>) -> Self {
        let worker_bits = len.next_power_of_two().trailing_zeros();
        let mut square = vec![Sq::default(); worker_bits as usize];
        let mut bit = PerSquare::new(len, 0);
        for usable in usable {
            bit[usable] = square.len() as u16;
            square.push(usable);
        }
        let needed = square.len().div_ceil(64);
        let words = KEY_WORDS.into_iter().find(|&words| words >= needed).unwrap_or(needed);
        Self { words, worker_mask: (1 << worker_bits) - 1, bit, square }
    }

    /// The length of a key.
    #[cfg(feature = "internals")]
    pub fn words(&self) -> usize {
        self.words
    }

    pub fn pack<const N: usize>(&self, state: &State<N>) -> Vec<u64> {
        let mut key = vec![0; self.words];
        state.boxes.iter().for_each(|square| self.toggle(&mut key, square));
        self.set_worker(&mut key, state.worker);
        key
    }

    #[inline(always)]
    pub fn unpack<const N: usize>(&self, key: &[u64]) -> State<N> {
        let mut boxes = Bits::EMPTY;
        for (index, &word) in key.iter().enumerate() {
            let mut rest = if index == 0 { word & !self.worker_mask } else { word };
            while rest != 0 {
                boxes.insert(self.square[index * 64 + rest.trailing_zeros() as usize]);
                rest &= rest - 1;
            }
        }
        State { boxes, worker: self.worker(key) }
    }

    #[inline]
    pub fn worker(&self, key: &[u64]) -> Sq {
        Sq::new((key[0] & self.worker_mask) as usize)
    }

    #[inline]
    pub fn set_worker(&self, key: &mut [u64], worker: Sq) {
        key[0] = key[0] & !self.worker_mask | u64::from(worker);
    }

    #[inline]
    pub fn has_box(&self, key: &[u64], square: Sq) -> bool {
        let bit = usize::from(self.bit[square]);
        bit != 0 && key[bit / 64] >> (bit % 64) & 1 != 0
    }

    #[inline]
    pub fn move_box(&self, key: &mut [u64], from: Sq, to: Sq) {
        self.toggle(key, from);
        self.toggle(key, to);
    }

    #[inline]
    fn toggle(&self, key: &mut [u64], square: Sq) {
        let bit = usize::from(self.bit[square]);
        key[bit / 64] ^= 1 << (bit % 64);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::squares;

    #[test]
    fn a_key_round_trips_and_follows_a_move() {
        let layout = KeyLayout::new(200, (0..200).step_by(2).map(Sq::new));
        let state = State::<4> { boxes: squares(&[0, 100, 198]), worker: Sq::new(199) };
        let mut key = layout.pack(&state);
        assert_eq!((key.len(), layout.unpack(&key)), (2, state));
        layout.move_box(&mut key, Sq::new(100), Sq::new(150));
        assert!(layout.has_box(&key, Sq::new(150)) && !layout.has_box(&key, Sq::new(100)));
        assert!(!layout.has_box(&key, Sq::new(1)));
    }
}
