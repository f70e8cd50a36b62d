//! The best that a search has so far, for its owner to read while it is paused.

use std::sync::{Arc, LazyLock, Mutex, MutexGuard};

use crate::board::{Board, Grid, PerSquare, Sq, State};
use crate::moves::{Push, Solution, pushes_along};
use crate::runtime::{Boxed, Budget, Memory, lock, resume};

/// Works out the pushes that lead to a position. Most positions are bettered before anyone asks.
type Tracer = Box<dyn FnOnce() -> Vec<Push> + Send>;

#[derive(Default)]
pub(crate) struct Best {
    pub solution: Option<Solution>,
    pub lower_bound: u32,
    /// The way to the position with the most boxes on goals, if one has more than the start.
    pub way: Option<LazyLock<Vec<Push>, Tracer>>,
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

    /// Whether no position shown has had so many boxes on goals.
    pub fn is_record(&self, on_goals: u32) -> bool {
        on_goals > lock(&self.0).on_goals
    }

    /// Keeps the way to a position, if that has the most boxes `on_goals` yet.
    pub fn show_way(&self, on_goals: u32, way: Tracer) {
        let mut best = lock(&self.0);
        if on_goals > best.on_goals {
            (best.way, best.on_goals) = (Some(LazyLock::new(way)), on_goals);
        }
    }

    /// The same for the end of `path`, in which each position is one macro move from the last.
    pub fn show_path<const N: usize>(&self, board: &Arc<Board<N>>, path: &[State<N>]) {
        let on_goals = path.last().map_or(0, |last| board.gain(last));
        if self.is_record(on_goals) {
            let (board, path) = (Arc::clone(board), path.to_vec());
            let trace = move || {
                let budget = Budget::on(Memory::new(usize::MAX));
                resume(pushes_along(&board, &path, &mut budget.meter()).boxed().as_mut())
            };
            self.show_way(on_goals, Box::new(move || trace().flatten().unwrap_or_default()));
        }
    }

    /// The same for the `boxes` of `rest`, which [`Grid::rest_after`] made of `grid`.
    pub fn show_rest(&self, grid: &Grid, rest: &Grid, boxes: &[Sq], way: &dyn Fn() -> Vec<Push>) {
        let mut is_goal = PerSquare::new(grid.len(), false);
        grid.goals.iter().for_each(|&goal| is_goal[goal] = true);
        let count = |boxes: &[Sq]| boxes.iter().filter(|&&square| is_goal[square]).count();
        let on_goals = count(boxes) + grid.goals.iter().filter(|&&it| !rest.is_floor(it)).count();
        if on_goals > count(&grid.boxes) && self.is_record(on_goals as u32) {
            let way = way();
            self.show_way(on_goals as u32, Box::new(|| way));
        }
    }
}

impl<const N: usize> Board<N> {
    /// The boxes that `state` has on goals, or 0 if the start has as many.
    pub fn gain(&self, state: &State<N>) -> u32 {
        let [on_goals, at_start] = [state, &self.start].map(|it| (it.boxes & self.goals).count());
        if on_goals > at_start { on_goals } else { 0 }
    }
}
