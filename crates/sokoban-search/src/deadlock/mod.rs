//! Tests that a position cannot be solved, and PI-corral pruning. All of them are sound.
//!
//! Most rest on one fact: taking boxes away never makes a position harder. So if some of the boxes
//! cannot all be brought to targets even with the rest gone, the position is dead.

mod cores;
mod corral_search;
mod corrals;
mod detector;
mod freeze;
mod frozen_walls;
mod matching;
mod pairs;
mod patterns;
mod pi_corral;
mod quick;
mod shared;
mod sightings;
mod verdict;

pub(crate) use detector::Detector;
pub(crate) use freeze::{Freeze, crowding};
pub(crate) use matching::Supply;
pub(crate) use pairs::Pairs;
#[cfg(feature = "internals")]
pub(crate) use patterns::{Pattern, Patterns};
pub(crate) use pi_corral::restrict_to_corral;
pub(crate) use shared::SharedDeadlocks;
pub use verdict::{Deadlock, DeadlockKind};
