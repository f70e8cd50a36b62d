//! Evolving the deepest room, one box at a time.
//!
//! With half the boxes, a table is a hundred times smaller, and a room that is deep with few boxes
//! mostly stays so with one more. So each number of boxes is a stage, whose best rooms
//! seed the next. The stages are run again and again, each time for longer, so that a search
//! that is stopped early has something to show.

use rand::RngExt;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::job::Job;
use super::population::{Population, UNIT};
use super::trial::{Evaluation, Trial};

/// The layouts that the first round may store, and how many times more each later one may.
const FIRST_ROUND: u64 = 3_000_000;
const ROUND_GROWTH: u64 = 8;
/// Each stage gets this many times the share of the one below.
const STAGE_GROWTH: f64 = 1.4;
/// The rooms that are tried at once. It must not depend on the threads that share them.
const BATCH: usize = 4;
/// A turn at a stage starts with at most so many immigrants. After that, these are their odds.
const INITIAL_ROOMS: usize = 64;
const IMMIGRANT_ODDS: u32 = 12;
/// Up to this size, no table is too large.
const SPARE_LAYOUTS: u64 = 1_000;

/// The rooms with one number of goals.
#[derive(Default)]
struct Stage {
    population: Population,
    /// The same rooms, as parents for the next stage, with penalties of their own.
    seeds: Population,
}

/// Evolves until the job is over, or until the rooms prove too large for tables.
pub fn run(job: &mut Job) {
    let boxes = job.request.boxes;
    let lowest = boxes.div_ceil(2).max(boxes.min(3));
    let threads = (job.threads() > 1)
        .then(|| ThreadPoolBuilder::new().num_threads(job.threads().min(BATCH)).build().ok())
        .flatten();
    let mut stages = Vec::from_iter((lowest..=boxes).map(|_| Stage::default()));
    let shares = |stages: usize| STAGE_GROWTH.powi(stages as i32) - 1.0;
    let mut layouts = FIRST_ROUND;
    while !job.is_over() {
        let round = job.span(layouts);
        for index in 0..stages.len() {
            let (from, to) = (job.part_of(&round), shares(index + 1) / shares(stages.len()));
            let (below, above) = stages.split_at_mut(index);
            let (stage, goals) = (&mut above[0], lowest + index);
            for turn in 0.. {
                let done = job.part_of(&round);
                if job.is_over() || turn > 0 && done >= to {
                    break;
                }
                let is_early =
                    turn * BATCH < INITIAL_ROOMS && done <= from + (to - from).max(0.0) / 3.0;
                let mut next = || next_trial(stage, below.last_mut(), goals, is_early, job);
                let trials = Vec::from_iter((0..BATCH).map(|_| next()));
                let depth = try_all(&trials, stage, threads.as_ref(), job);
                if goals < boxes && depth >= job.target_length {
                    break;
                }
            }
            if stage.population.is_empty() {
                return;
            }
        }
        layouts = layouts.saturating_mul(ROUND_GROWTH);
    }
}

/// A child of this stage, or else an immigrant: one from the stage below, or on the lowest a fresh room.
fn next_trial(
    stage: &mut Stage,
    below: Option<&mut Stage>,
    goals: usize,
    is_early: bool,
    job: &mut Job,
) -> Trial {
    let random = &mut job.random;
    let breeds = !is_early && !random.random_ratio(1, IMMIGRANT_ODDS);
    (breeds.then(|| stage.population.child(SPARE_LAYOUTS, random)).flatten())
        .or_else(|| below?.seeds.child_with_another_goal(SPARE_LAYOUTS, random))
        .unwrap_or_else(|| job.fresh_trial(goals))
}

/// Runs the trials, and gives their rooms to `stage` and their starts to `job`. Returns the greatest
/// depth.
fn try_all(
    trials: &[Trial],
    stage: &mut Stage,
    threads: Option<&ThreadPool>,
    job: &mut Job,
) -> u32 {
    let target = &job.target();
    let results: Vec<_> = match threads {
        Some(threads) => threads.install(|| trials.par_iter().map(|it| it.run(target)).collect()),
        None => trials.iter().map(|trial| trial.run(target)).collect(),
    };
    let mut greatest = 0;
    for (evaluation, spent) in results {
        let has_starts = evaluation.as_ref().filter(|evaluation| !evaluation.starts.is_empty());
        job.count_try(spent, has_starts.map_or(0, |evaluation| evaluation.depth));
        let Some(Evaluation { room, depth, deepest, idle, layouts, starts }) = evaluation else {
            continue;
        };
        greatest = greatest.max(depth);
        let length = match job.offer(starts) {
            Some((start, _)) => start.hardness(),
            None => (depth - depth * idle / deepest.boxes.len() as u32).min(job.target_length),
        };
        // Of two rooms as deep, the one with the smaller table has more children in the time.
        let doublings = i64::from(layouts.max(1).saturating_pow(2).ilog2());
        let fitness = UNIT * i64::from(length) - UNIT / 2 * doublings;
        stage.seeds.add(room.clone(), fitness, layouts, None);
        stage.population.add(room, fitness, layouts, Some(deepest));
    }
    greatest
}
