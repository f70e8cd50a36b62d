//! Each job's part of the threads and the memory.

use std::sync::{Mutex, PoisonError};

use sokoban_search::{Grant, Options};

/// Jobs start with equal parts, and those that run out of levels leave theirs to the rest.
pub struct Shares {
    whole: Options,
    /// For each job that is still running, its number and the means to give it more.
    running: Mutex<Vec<(usize, Grant)>>,
}

impl Shares {
    /// The shares of so many jobs in `whole`, and each one's options.
    pub fn new(whole: &Options, jobs: usize) -> (Shares, Vec<Options>) {
        let running: Vec<_> = (0..jobs).map(|index| (index, Grant::new())).collect();
        let options = |(index, grant): &(usize, Grant)| {
            let (threads, memory) = part(whole, *index, jobs);
            whole.clone().with_threads(threads).with_memory_limit(memory).with_grant(grant.clone())
        };
        let options = running.iter().map(options).collect();
        (Shares { whole: whole.clone(), running: Mutex::new(running) }, options)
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
        let whole = Options::default().with_threads(8).with_memory_limit(900);
        let shares = |jobs| {
            let options = Shares::new(&whole, jobs).1.into_iter();
            Vec::from_iter(options.map(|share| (share.threads, share.memory_limit.unwrap())))
        };
        assert_eq!(shares(1), [(8, 900)]);
        assert_eq!(shares(3), [(3, 300), (3, 300), (2, 300)]);
        assert_eq!(shares(9), [(1, 100); 9]);
    }

    #[test]
    fn the_last_job_gets_all_the_memory() {
        let level = "#######\n#@ $ .#\n#######".parse().unwrap();
        let (shares, options) = Shares::new(&Options::default().with_memory_limit(1 << 16), 512);
        let is_solved = || sokoban_search::solve(&level, &options[0]).unwrap().solution.is_some();
        assert!(!is_solved());
        (1..512).rev().for_each(|index| shares.retire(index));
        assert!(is_solved());
    }
}
