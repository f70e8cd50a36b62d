//! Admissible lower bounds on the pushes that remain.

mod assignment;
mod flow;
mod potential;
mod reduced_costs;
mod split;
mod tangle;

pub(crate) use assignment::Assignment;
pub(crate) use flow::Flow;
pub(crate) use potential::{MAX_MATCHED_BOXES, Potential, Root};
pub(crate) use reduced_costs::ReducedCosts;
pub(crate) use split::Split;
pub(crate) use tangle::{Spare, Tangles};
