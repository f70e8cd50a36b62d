//! Running lanes together, on a level or on one derived from it.

use std::sync::{Arc, Mutex, PoisonError};

use super::best_paths::BestPaths;
use super::lane::{Answer, Ending, Team};
use super::lanes::{LANES, LaneSpec};
use super::schedule::Schedule;
use super::worker::Worker;
use crate::board::Grid;
use crate::context::{Context, Finding, Scoreboard, Tables};
use crate::moves::{Solution, pushes_along};
use crate::outcome::Status;
use crate::runtime::cost::MS;
use crate::runtime::{Boxed, Budget, Coroutine, Task, lock, side_by_side};

/// Other threads start only after this much work, which an easy level never needs.
const SOLO_WORK: u64 = MS;

/// Finds any solution, or proves that there is none, with the lanes named or else all. The `seed`
/// is for breaking ties.
pub(crate) async fn search<const N: usize>(
    context: Context<'_, N>,
    names: Option<&[String]>,
    seed: u16,
) -> Finding {
    let is_named =
        |lane: &&LaneSpec| names.is_none_or(|names| names.iter().any(|name| name == lane.name));
    run(context, LANES.iter().filter(is_named).collect(), seed, &BestPaths::default()).boxed().await
}

/// As [`search`], and gives the paths to the lanes' best positions too, each in the order of its pushes.
#[cfg(feature = "training")]
pub(crate) async fn explore<const N: usize>(
    context: Context<'_, N>,
    seed: u16,
) -> (Option<Solution>, Vec<Vec<crate::board::State<N>>>) {
    use crate::board::Way;

    let best_paths = BestPaths::default();
    let finding = run(context, LANES.iter().collect(), seed, &best_paths).await;
    let path = |(lane, way): (&LaneSpec, Way)| {
        let mut path = best_paths.get((lane.name, way), 0);
        if way == Way::Pull {
            path.reverse();
        }
        // A lane of single pushes leaves a path that wanders too much.
        (!lane.is_stepwise() && path.len() > 4).then_some(path)
    };
    let sources = LANES.iter().flat_map(|lane| [(lane, Way::Push), (lane, Way::Pull)]);
    (finding.solution, sources.filter_map(path).collect())
}

/// Starts all the lanes on a level that is derived from the real one, at the expense of a `budget`. It gets
/// tables of its own, and what is proved of it holds for nothing else.
pub(crate) fn solve_derived<const N: usize>(
    grid: Grid,
    seed: u16,
    budget: &Budget,
) -> Coroutine<'static, Answer> {
    start::<N>(grid, LANES.iter().collect(), seed, budget)
}

/// See [`SolvePart`](super::lane::SolvePart).
fn solve_part<const N: usize>(grid: Grid, budget: &Budget) -> Coroutine<'static, Answer> {
    start::<N>(grid, LANES.iter().filter(|lane| lane.is_learned()).collect(), 0, budget)
}

fn start<const N: usize>(
    grid: Grid,
    lanes: Vec<&'static LaneSpec>,
    seed: u16,
    budget: &Budget,
) -> Coroutine<'static, Answer> {
    Coroutine::new(Arc::new(budget.nested_on_another_level()), |budget| {
        Box::pin(async move {
            let (tables, scoreboard) = (&Tables::<N>::new(&grid), &Scoreboard::default());
            let board = &*tables.board;
            if !board.start.boxes.is_subset(board.live) {
                return Ok(None);
            }
            let context = Context { tables, board, budget: &budget, scoreboard, threads: 1 };
            let finding = run(context, lanes, seed, &BestPaths::default()).boxed().await;
            match finding.status {
                Status::Limit(limit) => Err(limit),
                _ => Ok(finding.solution.map(|solution| solution.pushes)),
            }
        })
    })
}

async fn run<const N: usize>(
    context: Context<'_, N>,
    lanes: Vec<&'static LaneSpec>,
    seed: u16,
    best_paths: &BestPaths<N>,
) -> Finding {
    let Context { board, budget, .. } = context;
    let team = Team { context, best_paths, solve_part: solve_part::<N> };
    let schedule = Mutex::new(Schedule::new(board, &lanes, seed, budget));
    let mut workers = Vec::new();
    let (mut threads, mut work) = (1, SOLO_WORK);
    while !lock(&schedule).is_over() {
        lock(&schedule).widen(threads);
        workers.resize_with(threads, || Worker::new(team, &schedule));
        let runs = workers.iter_mut().map(|worker| Box::pin(worker.run(work, threads)) as Task<()>);
        side_by_side(runs.collect()).boxed().await;
        if work == u64::MAX && threads == team.threads() {
            break;
        }
        (threads, work) = (team.threads(), u64::MAX);
    }
    drop(workers);
    let ending = schedule.into_inner().unwrap_or_else(PoisonError::into_inner).into_ending();
    match ending {
        Ending::Solved(path) => {
            // A path that cannot be played is a fault of ours, which the final replay reports.
            let pushes =
                pushes_along(board, &path, &mut budget.meter()).boxed().await.unwrap_or_default();
            Finding::solved(Solution::from_pushes(&board.grid, pushes))
        }
        Ending::Pushed(pushes) => Finding::solved(Solution::from_pushes(&board.grid, pushes)),
        Ending::Unsolvable => Finding::unsolvable(),
        Ending::Stopped(limit) => Finding::stopped(limit),
    }
}

/// Calls `test` with the team of a one-thread solve of `grid`.
#[cfg(test)]
pub(super) fn with_team<T>(grid: &Grid, budget: &Budget, test: impl FnOnce(Team<2>) -> T) -> T {
    let (tables, scoreboard) = (&Tables::new(grid), &Scoreboard::default());
    let context = Context { tables, board: &tables.board, budget, scoreboard, threads: 1 };
    test(Team { context, best_paths: &BestPaths::default(), solve_part: solve_part::<2> })
}
