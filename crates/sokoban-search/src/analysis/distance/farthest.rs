//! The converse of a distance table: given a start, the goals that would be farthest from it.

use sokoban_model::{Level, Square};

use super::waves::{Store, Waves};
use crate::board::{Grid, with_words};
use crate::options::Options;
use crate::outcome::Limit;
use crate::runtime::{Budget, Stopwatch};

/// What [`farthest_layout`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Farthest {
    /// The boxes in the worker's area, in no particular order.
    pub boxes: Vec<Square>,
    /// The number of layouts that can be reached.
    pub layouts: usize,
}

/// The layout of the boxes that takes the most pushes to reach from the start of `level`, if boxes
/// are pushed only onto `allowed` squares. The level's goals play no part.
///
/// The `options` are used as by [`DistanceTable::new`](crate::DistanceTable::new).
///
/// ```
/// use sokoban_model::Square;
/// use sokoban_search::{Options, farthest_layout};
///
/// let level = "########\n#@$.   #\n########".parse()?;
/// let allowed = (1..=5).map(|x| Square::new(x, 1));
/// let farthest = farthest_layout(&level, allowed, &Options::default())?;
/// assert_eq!((farthest.boxes, farthest.layouts), (vec![Square::new(5, 1)], 4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// The limit that was reached.
pub fn farthest_layout(
    level: &Level,
    allowed: impl IntoIterator<Item = Square>,
    options: &Options,
) -> Result<Farthest, Limit> {
    sweep(level, &mut allowed.into_iter(), options)
}

/// Not generic, so that callers do not compile the search again.
fn sweep(
    level: &Level,
    allowed: &mut dyn Iterator<Item = Square>,
    options: &Options,
) -> Result<Farthest, Limit> {
    let mut stopwatch = Stopwatch::start(options);
    let (grid, budget) = (Grid::narrowest(level).ok_or(Limit::BoardSize)?, Budget::new(options));
    let allowed =
        allowed.filter(|&square| level.is_floor(square)).map(|square| grid.square(square));
    with_words!(narrowest grid, N => {
        let mut waves = Waves::<N>::empty(&budget);
        let last = waves.sweep(&grid, allowed.collect(), &budget, &mut stopwatch)?;
        let boxes = last.iter().map(|square| grid.level_square(square)).collect();
        Ok(Farthest { boxes, layouts: waves.layouts() })
    })
}
