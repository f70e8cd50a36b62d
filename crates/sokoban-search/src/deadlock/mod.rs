//! Tests that a position cannot be solved, and PI-corral pruning. All of them are sound.

mod freeze;
mod matching;
mod pi_corral;

pub(crate) use freeze::Freeze;
pub(crate) use matching::Supply;
pub(crate) use pi_corral::restrict_to_corral;
