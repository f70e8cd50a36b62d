//! From a level and options to a replayed outcome.

use sokoban_model::{Level, Moves, replay};

use crate::board::{Board, Dir, Grid, with_words};
use crate::budget::Budget;
use crate::optimize::{polish, prove, shorten};
use crate::options::{Algorithm, Metric, Options};
use crate::outcome::{Error, Limit, Outcome, Status};
use crate::portfolio;
use crate::strategy::Finding;
use crate::strategy::blind::{self, Pruning};
use crate::strategy::optimal::Order;

/// Switches for benchmarks and tests.
#[derive(Clone, Debug, Default)]
pub struct Tuning {
    /// How much the four blind searches prune.
    pub pruning: Pruning,
    /// The lanes that `auto` may run, by name. Default: all.
    pub lanes: Option<Vec<String>>,
}

/// Solves a level.
///
/// Reaching a limit and proving the level unsolvable are outcomes, not errors: see
/// [`Outcome::status`].
///
/// # Errors
///
/// [`Error::CannotProve`] if `options` ask an algorithm for an optimum that it does not find.
pub fn solve(level: &Level, options: &Options) -> Result<Outcome, Error> {
    solve_tuned(level, options, &Tuning::default())
}

/// [`solve`] with the switches of `tuning`.
pub fn solve_tuned(level: &Level, options: &Options, tuning: &Tuning) -> Result<Outcome, Error> {
    let algorithm = options.algorithm;
    let _span = tracing::debug_span!("solve", %algorithm, boxes = level.boxes().len()).entered();
    if let Some(metric) = options.optimal
        && algorithm != Algorithm::Auto
        && blind::proves(algorithm) != Some(metric)
    {
        return Err(Error::CannotProve { algorithm, metric });
    }
    let budget = Budget::new(options);
    let grid = Grid::new(level);
    let finding = if starts_solved(level) {
        let optimal = options.optimal.or(blind::proves(algorithm));
        Finding { optimal, ..Finding::solved(Vec::new()) }
    } else {
        match &grid {
            None => Finding::stopped(Limit::BoardSize),
            Some(grid) if has_work_out_of_reach(level, grid) => Finding::unsolvable(),
            Some(grid) => match budget.check() {
                Err(limit) => Finding::stopped(limit),
                Ok(()) => with_words!(grid, N => search::<N>(grid, options, tuning, &budget)),
            },
        }
    };
    let is_bounded = options.optimal.is_some() && finding.status != Status::Unsolvable;
    conclude(level, grid.as_ref(), &finding, is_bounded, &budget)
}

/// Shortens a solution.
///
/// [`Metric::Pushes`] and [`Metric::PushesMoves`] both put pushes first and break ties by moves;
/// the other two do the reverse. The search runs until a limit in `options` stops it or nothing is
/// left to try. Either way the status is [`Status::Solved`], and the solution is never worse than
/// the one given. [`Options::algorithm`] and [`Options::optimal`] are not used.
///
/// ```
/// use sokoban_model::Level;
/// use sokoban_search::{Metric, Options, optimize};
///
/// let level: Level = "#######\n#@ $ .#\n#######".parse()?;
/// let outcome = optimize(&level, &"rlrRlrR".parse()?, Metric::Moves, &Options::default())?;
/// assert_eq!(outcome.solution.unwrap().to_string(), "rRR");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// [`Error::IllegalStep`] or [`Error::Unfinished`] if `solution` does not solve `level`.
pub fn optimize(
    level: &Level,
    solution: &Moves,
    metric: Metric,
    options: &Options,
) -> Result<Outcome, Error> {
    let _span = tracing::debug_span!("optimize", %metric, boxes = level.boxes().len()).entered();
    let budget = Budget::new(options);
    let given = replay(level, solution.directions()).map_err(Error::IllegalStep)?;
    if !given.solved {
        return Err(Error::Unfinished { boxes_off_goal: given.boxes_off_goal });
    }
    let metric = match Order::of(metric) {
        Order::PushesFirst => Metric::PushesMoves,
        Order::MovesFirst => Metric::MovesPushes,
    };
    let grid = Grid::new(level);
    let finding = match &grid {
        _ if starts_solved(level) => {
            Finding { optimal: Some(metric), ..Finding::solved(Vec::new()) }
        }
        Some(grid) => {
            let steps = solution.directions().map(|direction| grid.dir(direction)).collect();
            let threads = options.threads.max(1);
            with_words!(grid, N => shorten(&Board::<N>::new(grid), steps, metric, threads, &budget))
        }
        None => {
            let outcome = conclude(level, None, &Finding::solved(Vec::new()), false, &budget)?;
            return Ok(Outcome { solution: Some(given.moves), ..outcome });
        }
    };
    conclude(level, grid.as_ref(), &finding, false, &budget)
}

fn conclude(
    level: &Level,
    grid: Option<&Grid>,
    finding: &Finding,
    is_bounded: bool,
    budget: &Budget,
) -> Result<Outcome, Error> {
    let solution = match (&finding.steps, grid) {
        (Some(steps), Some(grid)) => Some(replayed(level, grid, steps)?),
        (Some(_), None) => Some(Moves::from_iter([])),
        (None, _) => None,
    };
    let outcome = Outcome {
        status: finding.status,
        solution,
        optimal: finding.optimal,
        lower_bound: is_bounded.then_some(finding.lower_bound),
        nodes: budget.nodes(),
        elapsed: budget.elapsed(),
        peak_memory: budget.peak_memory(),
    };
    tracing::debug!(status = ?outcome.status, outcome.nodes, outcome.peak_memory, "finished");
    Ok(outcome)
}

fn starts_solved(level: &Level) -> bool {
    level.boxes().iter().all(|&square| level.is_goal(square))
}

/// Whether some box or goal outside the worker's area lacks its partner.
fn has_work_out_of_reach(level: &Level, grid: &Grid) -> bool {
    grid.boxes.len() != grid.goals.len()
        || level.boxes().iter().any(|&square| !level.is_floor(square) && !level.is_goal(square))
}

fn search<const N: usize>(
    grid: &Grid,
    options: &Options,
    tuning: &Tuning,
    budget: &Budget,
) -> Finding {
    let board = Board::<N>::new(grid);
    let threads = options.threads.max(1);
    let any_solution =
        |budget: &Budget| portfolio::search(&board, tuning.lanes.as_deref(), threads, budget);
    match (options.algorithm, options.optimal) {
        (Algorithm::Auto, Some(metric)) => prove(&board, metric, options, budget, &any_solution),
        (Algorithm::Auto, None) => {
            let found = any_solution(budget);
            Finding { steps: found.steps.map(|steps| polish(&board, steps, budget)), ..found }
        }
        (algorithm, _) => blind::search(&board, algorithm, tuning.pruning, threads, budget),
    }
}

/// Checks a solution with the model, which shares no move code with the search.
pub(crate) fn replayed(level: &Level, grid: &Grid, steps: &[Dir]) -> Result<Moves, Error> {
    match replay(level, steps.iter().map(|&dir| grid.level_direction(dir))) {
        Ok(replay) if replay.solved => Ok(replay.moves),
        Ok(_) => Err(Error::Internal("the moves found do not solve the level".into())),
        Err(illegal) => Err(Error::Internal(format!("the moves found are illegal: {illegal}"))),
    }
}
