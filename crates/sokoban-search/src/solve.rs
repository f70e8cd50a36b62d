//! From a level and options to a replayed outcome.

use sokoban_model::{Level, Moves, replay};

use crate::board::{Board, Dir, Grid, with_words};
use crate::budget::Budget;
use crate::options::{Algorithm, Options};
use crate::outcome::{Error, Limit, Outcome, Status};
use crate::strategy::Finding;
use crate::strategy::blind::{self, Pruning};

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
    let finding = if level.boxes().iter().all(|&square| level.is_goal(square)) {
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
    let solution = match (&finding.steps, &grid) {
        (Some(steps), Some(grid)) => Some(replayed(level, grid, steps)?),
        (Some(_), None) => Some(Moves::from_iter([])),
        (None, _) => None,
    };
    let is_bounded = options.optimal.is_some() && finding.status != Status::Unsolvable;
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
    match options.algorithm {
        Algorithm::Auto => {
            crate::portfolio::search(&board, tuning, threads, budget)
        }
        algorithm => blind::search(&board, algorithm, tuning.pruning, threads, budget),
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
