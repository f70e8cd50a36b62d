//! What `cargo xtask train` needs of the search. Nothing here is stable.
//!
//! Any way from one position to another shows the policy how to head for the second, and, played
//! backward, how to pull toward the first. So a level that is not solved teaches too, through the paths
//! to the best positions that the search has found from either end.

mod choices;
mod straighten;
mod walk;

use sokoban_model::{Level, Moves, replay};

pub use crate::policy::{Network, SCALE, SECOND_WIDTH, Stage, WEIGHTS, WIDTH, adopt};
pub use crate::runtime::vectorized;
pub use choices::{Candidate, Choice, Sampling, choices};
use walk::Walk;

use crate::board::{Board, Grid, State, with_words};
use crate::context::{Context, Scoreboard, Tables};
use crate::moves::{pushes_along, steps_for};
use crate::runtime::{Budget, complete, resume};
use crate::search::is_hopeless;
use crate::{Limit, Options, solve};

/// Legal moves from the start of a level. They need not solve it.
pub struct Lesson {
    /// The walls and goals of a real level, with the boxes and worker anywhere.
    pub level: Level,
    /// The moves.
    pub moves: Moves,
    /// Whether they solve the real level.
    pub is_solution: bool,
}

/// Searches `level` within the work and memory limits of `options`. Returns its solution, or else the ways to the best
/// positions found, with needless moves taken out.
pub fn lessons(level: &Level, options: &Options, seed: u16) -> Vec<Lesson> {
    let Some(grid) = Grid::new(level).filter(|grid| !is_hopeless(level, grid)) else {
        return Vec::new();
    };
    with_words!(grid, N => {
        let (tables, budget) = (&Tables::<N>::new(&grid), &Budget::new(options));
        let (board, scoreboard) = (&*tables.board, &Scoreboard::default());
        if !board.start.boxes.is_subset(board.live) {
            return Vec::new();
        }
        let context = Context { tables, board, budget, scoreboard, threads: 1 };
        let mut search = std::pin::pin!(solve::explore(context, seed));
        budget.allow(options.work_limit.unwrap_or(u64::MAX));
        let found = resume(search.as_mut()).unwrap_or_else(|| {
            budget.stop(Limit::Time);
            complete(search)
        });
        match found {
            (Some(solution), _) => {
                let path = Walk::new(board, solution.steps.iter().copied()).path;
                Vec::from_iter(lesson(board, &path, true))
            }
            (None, paths) => paths.iter().filter_map(|path| lesson(board, path, false)).collect(),
        }
    })
}

fn lesson<const N: usize>(
    board: &Board<N>,
    path: &[State<N>],
    is_solution: bool,
) -> Option<Lesson> {
    let path = straighten::straighten(board, path)?;
    let pushes = complete(pushes_along(board, &path, &mut Budget::unlimited().meter()))?;
    let mut grid = board.grid.clone();
    (grid.boxes, grid.worker) = (path[0].boxes.iter().collect(), path[0].worker);
    // The picture lies as the grid does, so their directions are the same.
    let level: Level = board.picture(&path[0]).parse().ok()?;
    let directions = steps_for(&grid, &pushes).into_iter().map(|dir| {
        use sokoban_model::Direction::{Down, Left, Right, Up};
        [Left, Up, Right, Down][dir as usize]
    });
    let moves = replay(&level, directions).ok()?.moves;
    (moves.pushes() > 0).then_some(Lesson { level, moves, is_solution })
}
