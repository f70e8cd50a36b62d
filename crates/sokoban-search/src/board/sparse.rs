//! A level as plain tables by square, for searches that must suit a board too large for bitboards.

use super::{Dir, FAR, Grid, PerSquare, ShortestPaths, Sq};

pub(crate) struct SparseBoard {
    pub grid: Grid,
    /// The squares from which a lone box could reach a goal, if the worker could always get round.
    pub live: PerSquare<bool>,
    pub is_goal: PerSquare<bool>,
}

impl SparseBoard {
    pub fn new(grid: Grid) -> Self {
        let (mut wave, mut is_goal) =
            (ShortestPaths::new(&grid), PerSquare::new(grid.len(), false));
        grid.goals.iter().for_each(|&goal| is_goal[goal] = true);
        let pull = |square, dir| grid.is_floor(grid.next(grid.next(square, dir), dir)).then_some(0);
        wave.spread(&grid, grid.goals.iter().copied(), pull, |_, _| false);
        let live = grid.squares().map(|square| wave.distance[square] != FAR).collect();
        Self { grid, live, is_goal }
    }

    /// The goals that no box could reach even if it were alone.
    pub fn unreachable_goals(&self) -> Vec<Sq> {
        let (grid, mut wave) = (&self.grid, ShortestPaths::new(&self.grid));
        let push = |square, dir| self.allows(square, dir).then_some(0);
        wave.spread(grid, grid.boxes.iter().copied(), push, |_, _| false);
        grid.goals.iter().copied().filter(|&goal| wave.distance[goal] == FAR).collect()
    }

    /// Whether a lone box on `from` has room to be pushed in `dir`, and somewhere to go from there.
    #[inline]
    pub fn allows(&self, from: Sq, dir: Dir) -> bool {
        self.live[self.grid.next(from, dir)]
            && self.grid.is_floor(self.grid.next(from, dir.opposite()))
    }
}
