//! Proving an optimum.
//!
//! Several [`Prover`]s raise a lower bound while the default solver and the optimizer lower an upper
//! bound, by turns (`anytime`), until the [`Bounds`] meet. A* and Dijkstra can each finish alone.
//! `tangle_bound` only raises the lower bound, and `at_bound` looks for a solution that meets it.

mod anytime;
mod astar;
mod at_bound;
mod bounds;
mod dijkstra;
mod driver;
mod one_way;
mod prover;
mod tangle_bound;

pub(crate) use at_bound::AtBound;
pub(crate) use bounds::Bounds;
pub(crate) use dijkstra::BidirectionalDijkstra;
pub(crate) use driver::{prove, shorten};
pub(crate) use one_way::OneWay;
pub(crate) use prover::Prover;
use prover::{equip, with_parity};
pub(crate) use tangle_bound::TangleBound;
