//! A position without its history.

use crate::Square;

/// Where the worker and the boxes are, however they came there. It holds no walls or goals, so
/// compare only states of one level.
///
/// ```
/// use sokoban_model::{Direction, Level, Position};
///
/// let level: Level = "#######\n#@ $ .#\n#######".parse()?;
/// let mut position = Position::new(&level);
/// let seen = std::collections::HashSet::from([position.state()]);
/// position.step(Direction::Right)?;
/// position.step(Direction::Left)?;
/// assert!(seen.contains(&position.state()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct State {
    pub(crate) worker: Square,
    pub(crate) boxes: Box<[Square]>,
}

impl State {
    /// Where the worker is.
    pub fn worker(&self) -> Square {
        self.worker
    }

    /// Where the boxes are, row by row.
    pub fn boxes(&self) -> &[Square] {
        &self.boxes
    }
}
