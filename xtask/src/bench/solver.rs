//! The solvers that a run can measure, and one attempt by one of them.

use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use sokoban_model::{Level, Moves};
use sokoban_search::internals::{Pruning, Tuning, lane_names, solve_tuned};
use sokoban_search::{Algorithm, Metric, Options, Outcome, Status};

use super::cases::{self, Case, View};
use super::festival;
use super::record::{Attempt, Verdict};

/// What each attempt may use.
#[derive(Clone, Copy)]
pub struct Limits {
    /// Wall time.
    pub time: Option<Duration>,
    /// States stored. A peer ignores it.
    pub nodes: Option<u64>,
    /// Counted work. A peer ignores it.
    pub work: Option<u64>,
    /// Bytes. A peer ignores it.
    pub memory: usize,
    /// Whether a level that starts solved needs a push.
    pub require_push: bool,
}

/// A way to attack a level.
#[derive(Clone, PartialEq)]
pub enum Method {
    /// An algorithm as users get it.
    Search(Algorithm),
    /// `push-bfs` with only the pruning that step search has.
    BasicPushBfs,
    /// `auto` with only these lanes.
    Lanes(Vec<String>),
    /// `auto` with all lanes but this one.
    WithoutLane(String),
    /// A proof of the optimum.
    Optimal(Metric),
    /// The optimizer, on the best saved solution or else on one from `auto`.
    Optimize(Metric),
    /// The Festival binary at this path.
    Festival(PathBuf),
}

/// A method and the conditions it runs under.
#[derive(Clone, PartialEq)]
pub struct Solver {
    /// The method.
    pub method: Method,
    /// Threads for each search.
    pub threads: usize,
    /// How the boards are turned before it sees them.
    pub view: View,
    /// How the lanes of `auto` break ties. Users get 0.
    pub seed: u16,
}

/// The number of threads that this machine can run at once.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

impl Solver {
    /// `method` on one thread and the boards as they are.
    pub fn new(method: Method) -> Solver {
        Solver { method, threads: 1, view: View::Plain, seed: 0 }
    }

    /// Step search, then push search with the same pruning, with all pruning, and on all threads.
    pub fn step_against_push() -> Vec<Solver> {
        let push = Solver::new(Method::Search(Algorithm::PushBfs));
        let mut solvers = vec![
            Solver::new(Method::Search(Algorithm::StepBfs)),
            Solver::new(Method::BasicPushBfs),
            push.clone(),
            Solver { threads: cores(), ..push },
        ];
        // On one core the last two are the same.
        solvers.dedup();
        solvers
    }

    /// The name under which results are filed.
    pub fn label(&self) -> String {
        let mut label = match &self.method {
            Method::Search(algorithm) => algorithm.to_string(),
            Method::BasicPushBfs => "push-bfs, basic pruning".to_owned(),
            Method::Lanes(lanes) => format!("auto with {}", lanes.join("+")),
            Method::WithoutLane(lane) => format!("auto without {lane}"),
            Method::Optimal(metric) => format!("optimal {metric}"),
            Method::Optimize(metric) => format!("optimize {metric}"),
            Method::Festival(_) => "festival".to_owned(),
        };
        if self.threads > 1 {
            label += &format!(", {} threads", self.threads);
        }
        if self.seed != 0 {
            label += &format!(", seed {}", self.seed);
        }
        if self.view != View::Plain {
            label += &format!(", {:?}", self.view).to_lowercase();
        }
        label
    }

    /// Runs on one level. Any failure, a panic included, becomes the attempt's verdict.
    pub fn attempt(&self, case: &Case, limits: Limits) -> Attempt {
        let case = case.seen(self.view);
        let start = Instant::now();
        catch_unwind(AssertUnwindSafe(|| self.try_attempt(&case, limits)))
            .unwrap_or_else(|_| Err(anyhow!("the search panicked")))
            .unwrap_or_else(|error| Attempt {
                status: Verdict::Error,
                seconds: start.elapsed().as_secs_f64(),
                message: Some(format!("{error:#}")),
                ..Attempt::default()
            })
    }

    fn try_attempt(&self, case: &Case, limits: Limits) -> Result<Attempt> {
        let mut options = Options::default();
        options.time_limit = limits.time;
        options.node_limit = limits.nodes;
        options.work_limit = limits.work;
        options.memory_limit = Some(limits.memory);
        options.threads = self.threads;
        options.require_push = limits.require_push;
        let mut tuning = Tuning { seed: self.seed, ..Tuning::default() };
        match &self.method {
            Method::Search(algorithm) => options.algorithm = *algorithm,
            Method::BasicPushBfs => {
                options.algorithm = Algorithm::PushBfs;
                tuning.pruning = Pruning::Basic;
            }
            Method::Lanes(lanes) => tuning.lanes = Some(lanes.clone()),
            Method::WithoutLane(lane) => {
                let names = lane_names().into_iter().map(str::to_owned);
                tuning.lanes = Some(names.filter(|name| name != lane).collect());
            }
            Method::Optimal(metric) => options.optimal = Some(*metric),
            Method::Optimize(metric) => return optimize(case, *metric, &options),
            Method::Festival(binary) => {
                let time = limits.time.context("a peer needs a time limit")?;
                return festival::attempt(binary, &case.level, time);
            }
        }
        measure(&case.level, || solve_tuned(&case.level, &options, &tuning))
    }
}

/// Times the optimizer alone, not the search for a first solution.
fn optimize(case: &Case, metric: Metric, options: &Options) -> Result<Attempt> {
    let cost = |moves: &Moves| match metric {
        Metric::Moves | Metric::MovesPushes => (moves.len(), moves.pushes()),
        _ => (moves.pushes(), moves.len()),
    };
    let input = match case.solutions.iter().min_by_key(|moves| cost(moves)) {
        Some(saved) => Some(saved.clone()),
        None => sokoban_search::solve(&case.level, options)?.solution,
    };
    let Some(input) = input else {
        let message = Some("found no solution to shorten".to_owned());
        return Ok(Attempt { message, ..Attempt::default() });
    };
    let attempt =
        measure(&case.level, || sokoban_search::optimize(&case.level, &input, metric, options))?;
    let output: Moves =
        attempt.solution.as_deref().context("the optimizer lost its solution")?.parse()?;
    anyhow::ensure!(cost(&output) <= cost(&input), "the optimizer made the solution worse");
    Ok(Attempt {
        moves_before: Some(input.len() as u64),
        pushes_before: Some(input.pushes() as u64),
        ..attempt
    })
}

/// Times `search` from outside, so that setting up and freeing count, and replays its solution.
fn measure(
    level: &Level,
    search: impl FnOnce() -> Result<Outcome, sokoban_search::Error>,
) -> Result<Attempt> {
    let start = Instant::now();
    let outcome = search()?;
    let seconds = start.elapsed().as_secs_f64();

    let (status, message) = match outcome.status {
        Status::Solved => (Verdict::Solved, None),
        Status::Unsolvable => (Verdict::Unsolvable, None),
        Status::Limit(limit) => (Verdict::Limit, Some(limit.to_string())),
        other => anyhow::bail!("unknown status {other:?}"),
    };
    let solution = outcome.solution.as_ref();
    let replayed = solution.and_then(|moves| cases::solution(level, moves.directions()));
    anyhow::ensure!(replayed.as_ref() == solution, "the solution does not replay");
    anyhow::ensure!(status != Verdict::Solved || solution.is_some(), "solved with no solution");
    Ok(Attempt {
        status,
        seconds,
        nodes: Some(outcome.nodes),
        work: Some(outcome.work),
        peak_memory: Some(outcome.peak_memory as u64),
        optimal: outcome.optimal.map(|metric| metric.to_string()),
        lower_bound: outcome.lower_bound,
        message,
        ..solution.map(Attempt::with_solution).unwrap_or_default()
    })
}
