//! How a search came to a position. The next move is most often near the last ones.

use super::inputs::MEMORY;
use crate::board::{Bits, Board, Sq, State};

pub(crate) struct History<const N: usize> {
    /// Where each of the last moves began and ended, the latest first. Where there was none, both are
    /// the layout's `outside`.
    pub(super) moves: [[Sq; 2]; MEMORY],
    /// The worker's region before the latest.
    pub(super) reach: Bits<N>,
}

impl<const N: usize> History<N> {
    /// From the position `before`, and the `moves` that led here, the latest first.
    pub fn new(
        board: &Board<N>,
        before: Option<&State<N>>,
        moves: impl Iterator<Item = [Sq; 2]>,
    ) -> Self {
        let reach = before.map_or(board.floor, |before| board.reach(before));
        let mut history = Self { moves: [[board.grid.layout.outside(); 2]; MEMORY], reach };
        history.moves.iter_mut().zip(moves).for_each(|(slot, moved)| *slot = moved);
        history
    }
}

/// Where the move between two positions began and ended. A round trip counts as none.
pub(crate) fn squares_moved<const N: usize>(
    board: &Board<N>,
    before: &State<N>,
    after: &State<N>,
) -> [Sq; 2] {
    let first = |squares: Bits<N>| squares.first().unwrap_or(board.grid.layout.outside());
    [first(before.boxes - after.boxes), first(after.boxes - before.boxes)]
}
