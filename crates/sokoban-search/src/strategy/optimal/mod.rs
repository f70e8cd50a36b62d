//! Searches that prove an optimum. Each raises a lower bound, and any of them can finish alone.

mod astar;
mod bounds;
mod dijkstra;
mod length;
mod one_way;
mod queue;
mod tables;
#[cfg(test)]
mod tests;

pub(crate) use bounds::Bounds;
pub(crate) use dijkstra::BidirectionalDijkstra;
pub(crate) use length::{Length, Order, Solution};
pub(crate) use one_way::OneWay;
pub(crate) use tables::Tables;

use crate::budget::Meter;
use crate::outcome::Limit;

/// A resumable attempt at a proof.
pub(crate) trait Prover: Send {
    /// Brings `bounds` closer together until a new `meter` reads about `slice`. After an error it
    /// must not be called again.
    fn advance(&mut self, bounds: &mut Bounds, slice: u64, meter: &mut Meter) -> Result<(), Limit>;
}
