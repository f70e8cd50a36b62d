//! Runs every solver of a plan on every level.

use std::io::{IsTerminal, stderr};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use anyhow::Result;

use super::cases::Case;
use super::ledger::Ledger;
use super::record::{Attempt, Record, Verdict};
use super::solver::{Limits, Solver};

/// An attempt shorter than this, in seconds, is mostly cold caches and noise.
const QUICK_SECONDS: f64 = 0.02;

/// How many times a quick attempt is made, when they are repeated.
const QUICK_REPEATS: usize = 5;

/// What to run.
pub struct Plan {
    /// The levels.
    pub cases: Vec<Case>,
    /// The solvers. All take their turn on a level before the next, so that drift in the machine's speed hits them alike.
    pub solvers: Vec<Solver>,
    /// What each attempt may use.
    pub limits: Limits,
    /// Attempts at a time.
    pub jobs: usize,
    /// Whether to keep the best of several tries of each quick attempt.
    pub repeat_quick_runs: bool,
}

impl Plan {
    /// Files each result in `ledger` as it comes, and returns them all, by level and then by solver.
    pub fn run(&self, ledger: &mut Ledger) -> Result<Vec<Record>> {
        let total = self.cases.len() * self.solvers.len();
        let next = AtomicUsize::new(0);
        let mut results = Vec::with_capacity(total);
        // Plain threads: in a rayon pool, a search that waits could steal another level's work and be charged its time.
        thread::scope(|scope| -> Result<()> {
            let (sender, receiver) = mpsc::channel();
            for _ in 0..self.jobs.min(total) {
                let (sender, next) = (sender.clone(), &next);
                scope.spawn(move || {
                    loop {
                        let task = next.fetch_add(1, Ordering::Relaxed);
                        if task >= total || sender.send((task, self.record(task))).is_err() {
                            break;
                        }
                    }
                });
            }
            drop(sender);
            for (task, record) in receiver {
                show_progress(&format!(
                    "{} of {total} done: {}",
                    results.len() + 1,
                    record.place()
                ));
                ledger.append(record.clone())?;
                results.push((task, record));
            }
            Ok(())
        })?;
        show_progress("");
        results.sort_by_key(|&(task, _)| task);
        Ok(results.into_iter().map(|(_, record)| record).collect())
    }

    fn record(&self, task: usize) -> Record {
        let case = &self.cases[task / self.solvers.len()];
        let solver = &self.solvers[task % self.solvers.len()];
        Record {
            set: case.set.clone(),
            level: case.number,
            title: case.title.clone(),
            solver: solver.label(),
            attempt: self.best_attempt(solver, case),
        }
    }

    fn best_attempt(&self, solver: &Solver, case: &Case) -> Attempt {
        let mut best = solver.attempt(case, self.limits);
        if self.repeat_quick_runs && best.seconds < QUICK_SECONDS {
            for _ in 1..QUICK_REPEATS {
                let again = solver.attempt(case, self.limits);
                if again.status != best.status {
                    // Keep a wrong answer whichever try gave it.
                    return if best.status == Verdict::Error { best } else { again };
                }
                best.seconds = best.seconds.min(again.seconds);
            }
        }
        best
    }
}

/// Rewrites the last line of the terminal, if there is one.
fn show_progress(text: &str) {
    if stderr().is_terminal() {
        eprint!("\r\x1b[K{text}");
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bench::{audit, cases, chart, record, report};

    #[test]
    fn a_small_run_is_ordered_filed_reported_and_drawn() {
        let runs = tempfile::tempdir().unwrap();
        let mut ledger = Ledger::create_in(runs.path(), "test").unwrap();
        let plan = Plan {
            cases: cases::puzzles().unwrap()[..3].to_vec(),
            solvers: Solver::step_against_push(),
            limits: Limits {
                time: None,
                nodes: None,
                work: None,
                memory: 1 << 28,
                require_push: false,
            },
            jobs: 2,
            repeat_quick_runs: true,
        };
        let records = plan.run(&mut ledger).unwrap();
        assert_eq!(records.len(), 3 * plan.solvers.len());
        assert_eq!(ledger.records().len(), records.len());
        assert!(records.is_sorted_by_key(|record| record.level));
        assert!(records.iter().all(Record::is_solved));
        assert_eq!(audit::faults(&records), [""; 0]);
        assert!(report::levels(&records).to_string().contains("First Delivery"));

        let series = record::by_solver(&records);
        let path = ledger.path("chart.svg");
        for draw in [chart::time_per_level, chart::solved_against_time] {
            draw(&series, &path).unwrap();
            let svg = std::fs::read_to_string(&path).unwrap();
            assert!(plan.solvers.iter().all(|solver| svg.contains(&solver.label())));
        }
    }
}
