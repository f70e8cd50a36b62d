//! Evolving the deepest room, one box at a time.
//!
//! With half the boxes, a table is a hundred times smaller, and a room that is deep with few boxes
//! mostly stays so with one more. So each number of boxes is a rung of a ladder, whose best rooms
//! found the next. The ladder is climbed again and again, each time for longer, so that a search
//! that is stopped early has something to show.

use rand::RngExt;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::job::Job;
use super::pool::{Pool, UNIT};
use super::trial::{Survey, Trial};

/// The layouts that the first climb may store, and how many times more each later one may.
const FIRST_CLIMB: u64 = 3_000_000;
const CLIMB_GROWTH: u64 = 8;
/// Each rung gets this many times the share of the one below.
const RUNG_GROWTH: f64 = 1.4;
/// The rooms that are tried at once. It must not depend on the threads that share them.
const BROOD: usize = 4;
/// A turn on a rung starts with at most so many newcomers. After that, these are their odds.
const FOUNDERS: usize = 64;
const NEWCOMER_ODDS: u32 = 12;
/// Up to this size, no table is too large.
const SPARE_LAYOUTS: u64 = 1_000;

/// The rooms with one number of goals.
#[derive(Default)]
struct Rung {
    pool: Pool,
    /// The same rooms, as parents for the next rung, where they tire apart.
    graduates: Pool,
}

/// Climbs until the job is over, or until the rooms prove too large for tables.
pub fn run(job: &mut Job) {
    let boxes = job.request.boxes;
    let lowest = boxes.div_ceil(2).max(boxes.min(3));
    let threads = (job.threads() > 1)
        .then(|| ThreadPoolBuilder::new().num_threads(job.threads().min(BROOD)).build().ok())
        .flatten();
    let mut rungs = Vec::from_iter((lowest..=boxes).map(|_| Rung::default()));
    let shares = |rungs: usize| RUNG_GROWTH.powi(rungs as i32) - 1.0;
    let mut layouts = FIRST_CLIMB;
    while !job.is_over() {
        let climb = job.span(layouts);
        for index in 0..rungs.len() {
            let (from, to) = (job.part_of(&climb), shares(index + 1) / shares(rungs.len()));
            let (below, above) = rungs.split_at_mut(index);
            let (rung, goals) = (&mut above[0], lowest + index);
            for turn in 0.. {
                let done = job.part_of(&climb);
                if job.is_over() || turn > 0 && done >= to {
                    break;
                }
                let is_early = turn * BROOD < FOUNDERS && done <= from + (to - from).max(0.0) / 3.0;
                let mut next = || next_trial(rung, below.last_mut(), goals, is_early, job);
                let trials = Vec::from_iter((0..BROOD).map(|_| next()));
                let depth = try_all(&trials, rung, threads.as_ref(), job);
                if goals < boxes && depth >= job.aim {
                    break;
                }
            }
            if rung.pool.is_empty() {
                return;
            }
        }
        layouts = layouts.saturating_mul(CLIMB_GROWTH);
    }
}

/// A child of this rung, or else a newcomer: one from the rung below, or on the lowest a fresh room.
fn next_trial(
    rung: &mut Rung,
    below: Option<&mut Rung>,
    goals: usize,
    is_early: bool,
    job: &mut Job,
) -> Trial {
    let random = &mut job.random;
    let breeds = !is_early && !random.random_ratio(1, NEWCOMER_ODDS);
    (breeds.then(|| rung.pool.child(SPARE_LAYOUTS, random)).flatten())
        .or_else(|| below?.graduates.child_with_another_goal(SPARE_LAYOUTS, random))
        .unwrap_or_else(|| Trial::fresh(job, goals))
}

/// Runs the trials, and gives their rooms to `rung` and their starts to `job`. Returns the greatest
/// depth.
fn try_all(trials: &[Trial], rung: &mut Rung, threads: Option<&ThreadPool>, job: &mut Job) -> u32 {
    let wishes = &job.wishes();
    let results: Vec<_> = match threads {
        Some(threads) => threads.install(|| trials.par_iter().map(|it| it.run(wishes)).collect()),
        None => trials.iter().map(|trial| trial.run(wishes)).collect(),
    };
    let mut greatest = 0;
    for (survey, spent) in results {
        let has_starts = survey.as_ref().filter(|survey| !survey.starts.is_empty());
        job.count_try(spent, has_starts.map_or(0, |survey| survey.depth));
        let Some(Survey { room, depth, deepest, idle, layouts, starts }) = survey else { continue };
        greatest = greatest.max(depth);
        let length = match job.offer(starts) {
            Some((start, _)) => start.hardness(),
            None => (depth - depth * idle / deepest.boxes.len() as u32).min(job.aim),
        };
        // Of two rooms as deep, the one with the smaller table has more children in the time.
        let doublings = i64::from(layouts.max(1).saturating_pow(2).ilog2());
        let fitness = UNIT * i64::from(length) - UNIT / 2 * doublings;
        rung.graduates.add(room.clone(), fitness, layouts, None);
        rung.pool.add(room, fitness, layouts, Some(deepest));
    }
    greatest
}
