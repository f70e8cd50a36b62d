//! Each job's part of the threads and the memory.

use std::sync::{Mutex, PoisonError};

use sokoban_search::{Grant, Options};

use crate::request::Limits;

/// Jobs start with equal parts, and those that run out of levels leave theirs to the rest.
pub struct Shares {
    whole: Options,
    /// For each job that is still running, its number and the means to give it more.
    running: Mutex<Vec<(usize, Grant)>>,
}

impl Shares {
    /// The shares of so many jobs in `limits`, and each one's own.
    pub fn new(limits: &Limits, jobs: usize) -> (Shares, Vec<Limits>) {
        let whole = limits.options();
        let running: Vec<_> = (0..jobs).map(|index| (index, Grant::new())).collect();
        let share = |(index, grant): &(usize, Grant)| {
            let (threads, memory) = part(&whole, *index, jobs);
            let (threads, memory_limit) = (Some(threads), Some(memory.unwrap_or(usize::MAX)));
            Limits { threads, memory_limit, grant: Some(grant.clone()), ..limits.clone() }
        };
        let shares = running.iter().map(share).collect();
        (Shares { whole, running: Mutex::new(running) }, shares)
    }

    /// How many jobs share the threads and the memory by now.
    pub fn running(&self) -> usize {
        self.running.lock().unwrap_or_else(PoisonError::into_inner).len()
    }

    /// Hands out what job `index` had.
    pub fn retire(&self, index: usize) {
        let mut running = self.running.lock().unwrap_or_else(PoisonError::into_inner);
        running.retain(|job| job.0 != index);
        for (rank, (_, grant)) in running.iter().enumerate() {
            let (threads, memory) = part(&self.whole, rank, running.len());
            grant.raise(threads, memory.unwrap_or(0));
        }
    }
}

/// The threads and memory of one of `jobs`. A job's rank only falls, so its part only grows.
fn part(whole: &Options, rank: usize, jobs: usize) -> (usize, Option<usize>) {
    let threads = whole.threads / jobs + usize::from(rank < whole.threads % jobs);
    (threads.max(1), whole.memory_limit.map(|bytes| bytes / jobs))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn jobs_share_the_threads_and_the_memory() {
        let whole = Limits { threads: Some(8), memory_limit: Some(900), ..Limits::default() };
        let shares = |jobs| {
            let options = Shares::new(&whole, jobs).1.into_iter();
            Vec::from_iter(
                options.map(|share| (share.threads.unwrap(), share.memory_limit.unwrap())),
            )
        };
        assert_eq!(shares(1), [(8, 900)]);
        assert_eq!(shares(3), [(3, 300), (3, 300), (2, 300)]);
        assert_eq!(shares(9), [(1, 100); 9]);
    }

    #[test]
    fn the_last_job_gets_all_the_memory() {
        let level = "#######\n#@ $ .#\n#######".parse().unwrap();
        let whole = Limits { memory_limit: Some(1 << 16), ..Limits::default() };
        let (shares, limits) = Shares::new(&whole, 512);
        let is_solved =
            || sokoban_search::solve(&level, &limits[0].options()).unwrap().solution.is_some();
        assert!(!is_solved());
        (1..512).rev().for_each(|index| shares.retire(index));
        assert!(is_solved());
    }
}
