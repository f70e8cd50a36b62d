//! Searches that prove an optimum. Each raises a lower bound, and any of them can finish alone.

mod astar;
mod bounds;
mod dijkstra;
mod length;
mod one_way;
mod queue;

#[cfg(test)]
mod tests;

pub(crate) use bounds::Bounds;
pub(crate) use dijkstra::BidirectionalDijkstra;
pub(crate) use length::{Length, Order, Solution};
pub(crate) use one_way::OneWay;

use crate::board::Way;
use crate::budget::Meter;
use crate::deadlock::Detector;
use crate::outcome::Limit;
use crate::tables::Tables;
use crate::task::Task;

/// The table of dead pairs is built once a prover has done this much work for each entry.
const WORK_PER_PAIR: u64 = 500;

/// A resumable attempt at a proof.
pub(crate) trait Prover: Send {
    /// Brings `bounds` closer together until a new `meter` reads about `slice`. After an error it
    /// must not be called again.
    fn advance<'s>(
        &'s mut self,
        bounds: &'s mut Bounds,
        slice: u64,
        meter: &'s mut Meter<'_>,
    ) -> Task<'s, Result<(), Limit>>;
}

/// Gives `detector` the table of dead pairs, once its prover has done enough `work` for the table
/// to be worth building.
async fn equip<const N: usize>(
    tables: &Tables<N>,
    way: Way,
    detector: &mut Detector<'_, N>,
    work: u64,
    meter: &mut Meter<'_>,
) -> Result<(), Limit> {
    if work >= u64::from(tables.course(way).live.count()).pow(2) * WORK_PER_PAIR {
        tables.build_pairs(way, meter).await?;
        detector.catch_up()?;
    }
    Ok(())
}
