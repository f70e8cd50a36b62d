//! Admissible lower bounds on the pushes that remain.

mod assignment;
mod potential;
mod split;
mod tangle;
mod wastes;

pub(crate) use assignment::Assignment;
pub(crate) use potential::{MAX_MATCHED_BOXES, Potential, Root};
pub(crate) use split::Split;
pub(crate) use tangle::{Spare, Tangles};
pub(crate) use wastes::Wastes;
