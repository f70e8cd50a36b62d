//! What the provers have in common.

use super::Bounds;
use crate::board::{Grid, Way};
use crate::context::Tables;
use crate::deadlock::Detector;
use crate::outcome::Limit;
use crate::runtime::{Meter, Task};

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

    /// Whether it would finish the proof alone, given time and memory.
    fn is_complete(&self) -> bool {
        true
    }

    /// Whether it has done all that it can, and may be dropped.
    fn is_spent(&self) -> bool {
        false
    }
}

/// The least number of pushes, from `lower` up, that a solution can have. Each push takes a box to
/// the other colour of a chessboard, so all solutions are even or all are odd.
pub(super) fn with_parity(grid: &Grid, lower: u32) -> u32 {
    let squares = grid.boxes.iter().chain(&grid.goals).map(|&square| grid.level_square(square));
    let colours: u32 = squares.map(|square| u32::from(square.x + square.y)).sum();
    lower + (lower + colours) % 2
}

/// Gives `detector` the table of dead pairs, once its prover has done enough `work` for the table
/// to be worth building.
pub(super) async fn equip<const N: usize>(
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
