//! The weights, and the sums that turn a move's inputs into its logit.
//!
//! All is in integers, and a sum that overflows wraps, so every platform gets the same result.

use std::sync::LazyLock;

use super::inputs::{INPUTS, Input};
use crate::board::Way;

/// The units of the first hidden layer.
pub const WIDTH: usize = 64;
/// The units of the second.
pub const SECOND_WIDTH: usize = 16;

/// A weight, a unit's value and a logit are all whole numbers of these parts of one.
pub const SCALE: i32 = 256;

const ROWS: usize = INPUTS.next_power_of_two();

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

    /// Adds `other`, or takes it away, with no branch.
    #[inline(always)]
    pub fn switch(&mut self, other: &Units, is_on: bool) {
        let sign = 2 * i16::from(is_on) - 1;
        for unit in 0..WIDTH {
            self.0[unit] = self.0[unit].wrapping_add(other.0[unit].wrapping_mul(sign));
        }
    }
}

/// The network of one direction.
pub struct Network {
    /// Padded to a power of two, so that a mask does for a bounds check.
    first: Box<[Units; ROWS]>,
    second: [Units; SECOND_WIDTH],
    biases: [i32; SECOND_WIDTH],
    last: [i32; SECOND_WIDTH],
}

impl Network {
    /// Reads weights of two bytes each, the low byte first: a row for each input and for each unit of the
    /// second layer, then that layer's biases, then its weights in the logit. Any that are missing are zero.
    pub fn new(bytes: &[u8]) -> Self {
        let mut weights = bytes.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair));
        let mut next = || weights.next().unwrap_or(0);
        let mut units = || Units(std::array::from_fn(|_| next()));
        let rows: Box<[Units]> =
            (0..ROWS).map(|row| if row < INPUTS { units() } else { Units::ZERO }).collect();
        let Ok(first) = rows.try_into() else { unreachable!("there are so many rows") };
        let second = std::array::from_fn(|_| units());
        let biases = std::array::from_fn(|_| i32::from(next()) * SCALE);
        Self { first, second, biases, last: std::array::from_fn(|_| next().into()) }
    }

    /// The one that comes with the crate, unless a trainer has put others in their place.
    pub(crate) fn shipped(way: Way) -> &'static Network {
        #[cfg(feature = "training")]
        if let Some(networks) = *crate::runtime::lock(&ADOPTED) {
            return &networks[way as usize];
        }
        static PUSH: LazyLock<Network> = LazyLock::new(|| Network::new(include_bytes!("push.bin")));
        static PULL: LazyLock<Network> = LazyLock::new(|| Network::new(include_bytes!("pull.bin")));
        if way == Way::Push { &PUSH } else { &PULL }
    }

    #[inline(always)]
    pub(super) fn row(&self, input: Input) -> &Units {
        &self.first[usize::from(input) % ROWS]
    }

    /// The logit of a move, from the sum of its inputs' rows.
    #[inline(always)]
    pub(super) fn logit(&self, sum: &Units) -> i32 {
        let mut active = *sum;
        for unit in 0..WIDTH {
            active.0[unit] = active.0[unit].max(0);
        }
        let mut second = [0i32; SECOND_WIDTH];
        for (value, weights) in second.iter_mut().zip(&self.second) {
            for unit in 0..WIDTH {
                *value = value.wrapping_add(i32::from(active.0[unit]) * i32::from(weights.0[unit]));
            }
        }
        let mut logit = 0i32;
        for ((value, bias), weight) in second.iter().zip(&self.biases).zip(&self.last) {
            let value = value.wrapping_add(*bias).max(0) / SCALE;
            logit = logit.wrapping_add(value.wrapping_mul(*weight));
        }
        logit / SCALE
    }
}

#[cfg(feature = "training")]
static ADOPTED: std::sync::Mutex<Option<&[Network; 2]>> = std::sync::Mutex::new(None);

/// Makes every later search in this process push by the first of `networks`, and pull by the second.
#[cfg(feature = "training")]
pub fn adopt(networks: [Network; 2]) {
    *crate::runtime::lock(&ADOPTED) = Some(Box::leak(Box::new(networks)));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shipped_weights_fit_the_inputs_and_their_budget() {
        let bytes = 2 * ((INPUTS + SECOND_WIDTH) * WIDTH + 2 * SECOND_WIDTH);
        assert_eq!(
            [include_bytes!("push.bin").len(), include_bytes!("pull.bin").len()],
            [bytes; 2]
        );
        assert!(2 * bytes <= 1_000_000);
    }
}
