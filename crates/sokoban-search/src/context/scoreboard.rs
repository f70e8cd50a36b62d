//! The best that a search has so far, for its owner to read while it is paused.

use std::sync::{Mutex, MutexGuard};

use sokoban_model::Square;

use crate::board::{Board, Grid, PerSquare, Sq, State};
use crate::moves::Solution;
use crate::runtime::lock;

#[derive(Default)]
pub(crate) struct Best {
    pub solution: Option<Solution>,
    pub lower_bound: u32,
    /// The boxes and worker of the position with the most boxes on goals, if one has more than the
    /// start.
    pub position: Option<(Vec<Square>, Square)>,
    on_goals: u32,
}

/// No search reads this, so what is written here changes nothing.
#[derive(Default)]
pub(crate) struct Scoreboard(Mutex<Best>);

impl Scoreboard {
    pub fn read(&self) -> MutexGuard<'_, Best> {
        lock(&self.0)
    }

    /// `solution` must be no worse than the last one shown.
    pub fn show_solution(&self, solution: &Solution) {
        let shown = &mut lock(&self.0).solution;
        if shown.as_ref().is_none_or(|shown| shown.length() != solution.length()) {
            *shown = Some(solution.clone());
        }
    }

    pub fn show_bound(&self, lower_bound: u32) {
        lock(&self.0).lower_bound = lower_bound;
    }

    /// Keeps `state`, which pushes led to, if it has the most boxes on goals yet.
    pub fn show_position<const N: usize>(&self, board: &Board<N>, state: &State<N>) {
        let [on_goals, at_start] = [state, &board.start].map(|s| (s.boxes & board.goals).count());
        if on_goals > at_start {
            self.show(&board.grid, on_goals, &mut state.boxes.iter(), state.worker);
        }
    }

    /// The same for a position of `rest`, which [`Grid::rest_after`] made of `grid`.
    pub fn show_rest(&self, grid: &Grid, rest: &Grid, boxes: &[Sq], worker: Sq) {
        let mut is_goal = PerSquare::new(grid.len(), false);
        grid.goals.iter().for_each(|&goal| is_goal[goal] = true);
        let frozen = grid.goals.iter().copied().filter(|&goal| !rest.is_floor(goal));
        let mut boxes = frozen.chain(boxes.iter().copied());
        let on_goals = boxes.clone().filter(|&square| is_goal[square]).count();
        if on_goals > grid.boxes.iter().filter(|&&square| is_goal[square]).count() {
            self.show(grid, on_goals as u32, &mut boxes, worker);
        }
    }

    fn show(&self, grid: &Grid, on_goals: u32, boxes: &mut dyn Iterator<Item = Sq>, worker: Sq) {
        let (mut best, square) = (lock(&self.0), |square| grid.level_square(square));
        if on_goals > best.on_goals {
            best.position = Some((boxes.map(square).collect(), square(worker)));
            best.on_goals = on_goals;
        }
    }
}
