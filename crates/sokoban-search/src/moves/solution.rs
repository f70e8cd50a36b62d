//! A solution, its two counts, and the orders in which they can be compared.

use std::ops::Add;

use sokoban_model::{Level, Moves, replay};

use super::Push;
use crate::board::{Dir, Grid, PerSquare};
use crate::options::Metric;
use crate::outcome::Error;

/// The length of a solution, or of a part of one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Length {
    pub pushes: u32,
    /// All steps, the pushes included.
    pub moves: u32,
}

impl Add for Length {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { pushes: self.pushes + other.pushes, moves: self.moves + other.moves }
    }
}

/// Which count comes first; the other breaks ties.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    PushesFirst,
    MovesFirst,
}

impl Order {
    pub fn of(metric: Metric) -> Self {
        match metric {
            Metric::Pushes | Metric::PushesMoves => Order::PushesFirst,
            Metric::Moves | Metric::MovesPushes => Order::MovesFirst,
        }
    }

    /// A number that sorts lengths in this order.
    #[inline]
    pub fn key(self, length: Length) -> u64 {
        let (first, second) = match self {
            Order::PushesFirst => (length.pushes, length.moves),
            Order::MovesFirst => (length.moves, length.pushes),
        };
        u64::from(first) << 32 | u64::from(second)
    }
}

/// A legal solution, with its pushes picked out.
#[derive(Clone, Debug, Default)]
pub(crate) struct Solution {
    pub steps: Vec<Dir>,
    pub pushes: Vec<Push>,
}

impl Solution {
    /// `steps` must be legal.
    pub fn from_steps(grid: &Grid, steps: Vec<Dir>) -> Self {
        let mut has_box = PerSquare::new(grid.len(), false);
        grid.boxes.iter().for_each(|&square| has_box[square] = true);
        let (mut worker, mut pushes) = (grid.worker, Vec::new());
        for &dir in &steps {
            worker = grid.next(worker, dir);
            if std::mem::take(&mut has_box[worker]) {
                has_box[grid.next(worker, dir)] = true;
                pushes.push(Push { from: worker, dir });
            }
        }
        Self { steps, pushes }
    }

    /// Fills in the shortest walks.
    pub fn from_pushes(grid: &Grid, pushes: Vec<Push>) -> Self {
        Self { steps: crate::moves::steps_for(grid, &pushes), pushes }
    }

    pub fn length(&self) -> Length {
        Length { pushes: self.pushes.len() as u32, moves: self.steps.len() as u32 }
    }
}

/// Checks a solution with the model, which shares no move code with the search.
pub(crate) fn replayed(level: &Level, grid: &Grid, steps: &[Dir]) -> Result<Moves, Error> {
    match replay(level, steps.iter().map(|&dir| grid.level_direction(dir))) {
        Ok(replay) if replay.solved && replay.moves.pushes() > 0 => Ok(replay.moves),
        Ok(_) => Err(Error::Internal("the moves found do not solve the level".into())),
        Err(illegal) => Err(Error::Internal(format!("the moves found are illegal: {illegal}"))),
    }
}
