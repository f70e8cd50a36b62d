//! What a square can hold.

use serde::{Deserialize, Serialize};

/// What a square of the board holds. In JSON the names are those of `--symbols`, as `box-on-goal`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Square {
    /// A wall.
    Wall,
    /// Bare floor.
    Floor,
    /// An empty goal.
    Goal,
    /// A box on the floor.
    Box,
    /// A box on a goal.
    BoxOnGoal,
    /// The worker on the floor.
    Worker,
    /// The worker on a goal.
    WorkerOnGoal,
    /// No part of the level.
    Outside,
}

impl Square {
    pub(crate) const ALL: [Square; 8] = {
        use Square::*;
        [Wall, Floor, Goal, Box, BoxOnGoal, Worker, WorkerOnGoal, Outside]
    };

    /// Its character in XSB.
    pub fn symbol(self) -> char {
        char::from(b"# .$*@+ "[self as usize])
    }

    pub(crate) fn is_inside(self) -> bool {
        !matches!(self, Square::Wall | Square::Outside)
    }

    pub(crate) fn has_box(self) -> bool {
        matches!(self, Square::Box | Square::BoxOnGoal)
    }

    pub(crate) fn has_goal(self) -> bool {
        matches!(self, Square::Goal | Square::BoxOnGoal | Square::WorkerOnGoal)
    }

    pub(crate) fn has_worker(self) -> bool {
        matches!(self, Square::Worker | Square::WorkerOnGoal)
    }
}
