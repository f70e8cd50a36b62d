//! Evolving rooms that are small enough for a distance table, until one has a start that will do.

use rand::RngExt;

use super::job::Job;
use super::population::{Population, UNIT};

/// The rooms that are drawn before any breeds, and the odds of one being drawn after that.
const INITIAL_ROOMS: u64 = 4;
const FRESH_ODDS: u32 = 16;
/// Up to this size, no table is too large.
const SPARE_LAYOUTS: u64 = 20_000;

/// Evolves rooms until the job is over, or until they prove too large for tables. Returns whether
/// many did.
pub fn run(job: &mut Job) -> bool {
    let mut population = Population::default();
    let (mut fitted, mut too_large) = (0, 0);
    while !job.is_over() && too_large < 3 * fitted + 3 {
        let breeds = fitted >= INITIAL_ROOMS && !job.random.random_ratio(1, FRESH_ODDS);
        let child = breeds.then(|| population.child(SPARE_LAYOUTS, &mut job.random)).flatten();
        let is_fresh = child.is_none();
        let trial = child.unwrap_or_else(|| job.fresh_trial(job.request.boxes));
        let (evaluation, spent) = trial.run(&job.target());
        job.count_try(spent, evaluation.as_ref().map_or(0, |evaluation| evaluation.depth));
        let Some(evaluation) = evaluation else {
            too_large += u64::from(is_fresh);
            continue;
        };
        fitted += 1;
        let fitness = job.offer(evaluation.starts).map_or(i64::MIN / 2, |(start, miss)| {
            UNIT * (i64::from(start.appeal()) / 32 - 2 * i64::from(miss))
        });
        population.add(evaluation.room, fitness, evaluation.layouts, None);
    }
    too_large > 1
}
