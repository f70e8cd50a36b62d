//! Admissible lower bounds on the pushes that remain.

mod assignment;
mod potential;
mod tangle;

pub(crate) use assignment::Assignment;
pub(crate) use potential::{MAX_MATCHED_BOXES, Potential};
pub(crate) use tangle::Tangles;
