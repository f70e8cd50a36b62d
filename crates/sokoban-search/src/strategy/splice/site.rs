//! What does not change from one splice to the next.

use super::wave::{FAR, Wave};
use crate::board::{Dir, Grid, PerSquare, Sq};

pub(crate) struct Site {
    pub grid: Grid,
    /// The squares from which a lone box could reach a goal, if the worker could always get round.
    pub live: PerSquare<bool>,
    pub is_goal: PerSquare<bool>,
}

impl Site {
    pub fn new(grid: Grid) -> Self {
        let (mut wave, mut is_goal) = (Wave::new(&grid), PerSquare::new(grid.len(), false));
        grid.goals.iter().for_each(|&goal| is_goal[goal] = true);
        let pull = |square, dir| grid.is_floor(grid.next(grid.next(square, dir), dir)).then_some(0);
        wave.spread(&grid, grid.goals.iter().copied(), pull, |_, _| false);
        let live = (0..grid.len() as Sq).map(|square| wave.distance[square] != FAR).collect();
        Self { grid, live, is_goal }
    }

    /// The goals that no box could reach even if it were alone.
    pub fn unreachable_goals(&self) -> Vec<Sq> {
        let (grid, mut wave) = (&self.grid, Wave::new(&self.grid));
        let push = |square, dir| self.allows(square, dir).then_some(0);
        wave.spread(grid, grid.boxes.iter().copied(), push, |_, _| false);
        grid.goals.iter().copied().filter(|&goal| wave.distance[goal] == FAR).collect()
    }

    /// Whether a lone box on `from` has room to be pushed in `dir`, and somewhere to go from there.
    #[inline]
    pub(super) fn allows(&self, from: Sq, dir: Dir) -> bool {
        self.live[self.grid.next(from, dir)]
            && self.grid.is_floor(self.grid.next(from, dir.opposite()))
    }
}
