//! The weights, and the sums that turn the inputs of a box or a move into its logit.
//!
//! All is in integers, and a sum that overflows wraps, so every platform gets the same result.

use std::array::from_fn;
use std::sync::OnceLock;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i16x32, i32x16};

use super::inputs::{Input, MOVE_INPUTS};
use crate::board::Way;
use crate::runtime::vector_level;

/// The units of the first hidden layer.
pub const WIDTH: usize = 64;
/// The units of the second.
pub const SECOND_WIDTH: usize = 16;

/// A weight, a unit's value and a logit are all whole numbers of these parts of one.
pub const SCALE: i32 = 256;

const ROWS: usize = MOVE_INPUTS.next_power_of_two();

/// The files of weights, for pushes and for pulls: the network that ranks boxes, and the one that ranks moves.
pub static WEIGHTS: [[&[u8]; 2]; 2] = [
    [include_bytes!("weights/push-boxes.bin"), include_bytes!("weights/push-moves.bin")],
    [include_bytes!("weights/pull-boxes.bin"), include_bytes!("weights/pull-moves.bin")],
];

/// A value for each unit of the first layer.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Units([i16; WIDTH]);

impl Units {
    pub const ZERO: Units = Units([0; WIDTH]);

    #[inline(always)]
    pub fn add(&mut self, other: &Units) {
        for unit in 0..WIDTH {
            self.0[unit] = self.0[unit].wrapping_add(other.0[unit]);
        }
    }

    /// With zero for each negative value.
    #[inline(always)]
    pub fn rectified(mut self) -> Units {
        for unit in 0..WIDTH {
            self.0[unit] = self.0[unit].max(0);
        }
        self
    }

    /// Adds `other`, or takes it away, with no branch.
    #[inline(always)]
    pub fn switch(&mut self, other: &Units, is_on: bool) {
        let sign = 2 * i16::from(is_on) - 1;
        for unit in 0..WIDTH {
            self.0[unit] = self.0[unit].wrapping_add(other.0[unit].wrapping_mul(sign));
        }
    }
}

#[repr(align(64))]
struct Pairs([i16; 2 * SECOND_WIDTH]);

/// Ranks the boxes or the moves of one direction.
pub struct Network {
    /// Padded to a power of two, so that a mask does for a bounds check.
    first: Box<[Units; ROWS]>,
    /// For each two units of the first layer, their weights in each unit of the second.
    second: [Pairs; WIDTH / 2],
    biases: [i32; SECOND_WIDTH],
    last: [i32; SECOND_WIDTH],
}

impl Network {
    /// Reads weights of two bytes each, the low byte first: a row for each unit of the second layer, that
    /// layer's biases, its weights in the logit, and a row for each input. Any that are missing are zero.
    pub fn new(bytes: &[u8]) -> Self {
        let mut weights = bytes.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair));
        let mut next = || weights.next().unwrap_or(0);
        let rows: [[i16; WIDTH]; SECOND_WIDTH] = from_fn(|_| from_fn(|_| next()));
        let second = from_fn(|pair| Pairs(from_fn(|at| rows[at / 2][2 * pair + at % 2])));
        let biases = from_fn(|_| i32::from(next()) * SCALE);
        let last = from_fn(|_| next().into());
        let first = std::iter::repeat_with(|| Units(from_fn(|_| next())));
        let Ok(first) = Box::<[Units]>::from_iter(first.take(ROWS)).try_into() else {
            unreachable!("there are so many rows")
        };
        Self { first, second, biases, last }
    }

    /// The two that come with the crate, unless a trainer has put others in their place.
    pub(crate) fn shipped(way: Way) -> [&'static Network; 2] {
        #[cfg(feature = "training")]
        if let Some(networks) = *crate::runtime::lock(&ADOPTED) {
            return networks[way as usize].each_ref();
        }
        static NETWORKS: [OnceLock<[Network; 2]>; 2] = [const { OnceLock::new() }; 2];
        NETWORKS[way as usize].get_or_init(|| WEIGHTS[way as usize].map(Network::new)).each_ref()
    }

    #[inline(always)]
    pub(super) fn row(&self, input: Input) -> &Units {
        &self.first[usize::from(input) % ROWS]
    }

    /// `sum` with the rows of some `inputs` added.
    #[inline(always)]
    pub(super) fn sum<const LEN: usize>(&self, mut sum: Units, inputs: [Input; LEN]) -> Units {
        for input in inputs {
            sum.add(self.row(input));
        }
        sum
    }

    /// Appends the logit of each box or move, given the [rectified](Units::rectified) sum of its rows.
    pub(super) fn logits(&self, active: &[Units], logits: &mut Vec<i32>) {
        let first = logits.len();
        logits.resize(first + active.len(), 0);
        dispatch!(vector_level(), simd => {
            for (logit, active) in logits[first..].iter_mut().zip(active) {
                *logit = self.logit(simd, active);
            }
        });
    }

    #[inline(always)]
    fn logit<S: Simd>(&self, simd: S, active: &Units) -> i32 {
        // Two sums, so that neither waits long for its last addition.
        let mut sums = [i32x16::simd_from(simd, self.biases), i32x16::splat(simd, 0)];
        let (units, weights) = (active.0.as_chunks::<4>().0, self.second.as_chunks::<2>().0);
        for (units, weights) in units.iter().zip(weights) {
            for half in 0..2 {
                let [low, high] = [0, 1].map(|unit| i32::from(units[2 * half + unit] as u16));
                let pair = i32x16::splat(simd, low | high << 16).bitcast();
                let weights = i16x32::simd_from(simd, weights[half].0);
                sums[half] += simd.pairwise_dot_product_i16x32(pair, weights);
            }
        }
        let second = (sums[0] + sums[1]).max(0) >> SCALE.ilog2();
        (second * i32x16::simd_from(simd, self.last)).reduce_sum() / SCALE
    }
}

#[cfg(feature = "training")]
static ADOPTED: std::sync::Mutex<Option<&[[Network; 2]; 2]>> = std::sync::Mutex::new(None);

/// Makes every later search in this process push by the first pair of `networks`, and pull by the second.
/// The first of a pair ranks boxes.
#[cfg(feature = "training")]
pub fn adopt(networks: [[Network; 2]; 2]) {
    *crate::runtime::lock(&ADOPTED) = Some(Box::leak(Box::new(networks)));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::policy::Stage;

    #[test]
    fn the_shipped_weights_fit_the_inputs_and_their_budget() {
        let bytes = |stage: Stage| 2 * ((stage.inputs() + SECOND_WIDTH) * WIDTH + 2 * SECOND_WIDTH);
        let sizes = [Stage::Boxes, Stage::Moves].map(bytes);
        assert_eq!(WEIGHTS.map(|files| files.map(<[u8]>::len)), [sizes; 2]);
        assert!(2 * (sizes[0] + sizes[1]) <= 1_000_000);
    }
}
