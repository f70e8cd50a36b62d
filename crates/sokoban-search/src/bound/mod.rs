//! Admissible lower bounds on the pushes that remain.

mod assignment;

pub(crate) use assignment::Assignment;
