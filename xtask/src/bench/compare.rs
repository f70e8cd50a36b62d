//! Level-by-level comparison of two solvers, in one run or across two.

use std::collections::HashMap;

use anyhow::{Result, ensure};

use super::record::{Attempt, Record, Series, by_set, by_solver};
use crate::table::{Table, count, or_blank, speed_up, time};

/// A level counts as slower, or faster, when its time changes by this factor...
const NOTABLE_FACTOR: f64 = 1.5;

/// ...and by this many seconds, so that noise on quick levels is not listed.
const NOTABLE_SECONDS: f64 = 0.05;

/// The most levels named in one list. The ledger has the rest.
const LIST_LENGTH: usize = 30;

/// The old and the new result on one level.
#[derive(Clone, Copy)]
struct Pair<'a> {
    old: &'a Record,
    new: &'a Record,
}

impl Pair<'_> {
    fn is_won(self) -> bool {
        self.new.is_solved() && !self.old.is_solved()
    }

    fn is_lost(self) -> bool {
        self.reversed().is_won()
    }

    fn is_solved_by_both(self) -> bool {
        self.old.is_solved() && self.new.is_solved()
    }

    fn is_slower(self) -> bool {
        let (old, new) = (self.old.attempt.seconds, self.new.attempt.seconds);
        self.is_solved_by_both() && new > old * NOTABLE_FACTOR && new > old + NOTABLE_SECONDS
    }

    fn is_faster(self) -> bool {
        self.reversed().is_slower()
    }

    fn reversed(self) -> Self {
        Pair { old: self.new, new: self.old }
    }
}

/// The levels that both solvers tried.
fn pairs<'a>(old: &Series<'a>, new: &Series<'a>) -> Vec<Pair<'a>> {
    let old: HashMap<_, _> = old.records.iter().map(|&record| (record.key(), record)).collect();
    (new.records.iter()).filter_map(|&new| Some(Pair { old: old.get(&new.key())?, new })).collect()
}

fn select<'a>(pairs: &[Pair<'a>], test: fn(Pair<'a>) -> bool) -> Vec<Pair<'a>> {
    pairs.iter().copied().filter(|&pair| test(pair)).collect()
}

/// The old and new totals of a figure, if every pair has it on both sides.
fn sums<T: std::iter::Sum>(pairs: &[Pair], figure: fn(&Attempt) -> Option<T>) -> Option<(T, T)> {
    let old = pairs.iter().map(|pair| figure(&pair.old.attempt)).sum::<Option<T>>()?;
    let new = pairs.iter().map(|pair| figure(&pair.new.attempt)).sum::<Option<T>>()?;
    (!pairs.is_empty()).then_some((old, new))
}

/// The geometric mean of a figure's new value over its old, on the pairs that have both.
fn mean_ratio(pairs: &[Pair], figure: fn(&Attempt) -> Option<f64>) -> Option<f64> {
    let log = |record: &Record| figure(&record.attempt).filter(|&value| value > 0.0).map(f64::ln);
    let logs =
        Vec::from_iter(pairs.iter().filter_map(|pair| Some(log(pair.new)? - log(pair.old)?)));
    (!logs.is_empty()).then(|| (logs.iter().sum::<f64>() / logs.len() as f64).exp())
}

/// Compares each solver of the run `new` with its namesake in `old`, or the two solvers if each run has only one.
pub fn print_runs(old: &[Record], new: &[Record]) -> Result<()> {
    let (old, new) = (by_solver(old), by_solver(new));
    let only_one = old.len() == 1 && new.len() == 1;
    let mut compared = false;
    for new in &new {
        let namesake = old.iter().find(|old| only_one || old.solver == new.solver);
        if let Some(old) = namesake.filter(|old| !pairs(old, new).is_empty()) {
            print_series(old, new);
            compared = true;
        }
    }
    ensure!(compared, "the two runs have no solver and level in common");
    Ok(())
}

/// Prints the totals for each set, and names the levels that changed.
pub fn print_series(old: &Series, new: &Series) {
    let pairs = pairs(old, new);
    if old.solver == new.solver {
        println!("{}, from the old run to the new.", new.solver);
    } else {
        println!("From [{}] to [{}].", old.solver, new.solver);
    }
    println!(
        "Figures are over the levels that both solve. Means are geometric.\n\n{}",
        totals(&pairs)
    );
    let lists = [
        ("Won", select(&pairs, Pair::is_won)),
        ("Lost", select(&pairs, Pair::is_lost)),
        ("Slower", select(&pairs, Pair::is_slower)),
    ];
    for (heading, pairs) in lists.iter().filter(|(_, pairs)| !pairs.is_empty()) {
        let describe = |pair: &Pair| {
            let solved = [pair.old, pair.new].into_iter().filter(|record| record.is_solved());
            let times = Vec::from_iter(solved.map(|record| time(record.attempt.seconds)));
            format!("{} ({})", pair.new.place(), times.join(" to "))
        };
        println!("{heading}: {}\n", list(pairs, describe));
    }
}

fn totals(pairs: &[Pair]) -> Table {
    let figures = [
        "Levels",
        "Solved",
        "Won",
        "Lost",
        "Faster",
        "Slower",
        "Time",
        "Speed-up",
        "Mean speed-up",
        "Work",
        "Mean work",
        "Peer's own clock",
        "Speed-up by it",
        "States",
        "Pushes",
    ];
    let mut table = Table::new(&["Set"], &figures);
    for (set, pairs) in by_set(pairs, |pair| &pair.new.set) {
        let tally = |test| select(&pairs, test).len();
        let both = select(&pairs, Pair::is_solved_by_both);
        let (won, lost) = (tally(Pair::is_won), tally(Pair::is_lost));
        let seconds = sums(&both, |attempt| Some(attempt.seconds));
        let claimed: Option<f64> = both.iter().map(|pair| pair.old.attempt.reported_seconds).sum();
        let claimed = claimed.zip(seconds.map(|(_, new)| new));
        let work = |attempt: &Attempt| attempt.work.map(|work| work as f64);
        let counts = |(old, new)| format!("{} to {}", count(old), count(new));
        table.row([
            set.to_owned(),
            pairs.len().to_string(),
            format!("{} to {}", both.len() + lost, both.len() + won),
            won.to_string(),
            lost.to_string(),
            tally(Pair::is_faster).to_string(),
            tally(Pair::is_slower).to_string(),
            or_blank(seconds, |(old, new)| format!("{} to {}", time(old), time(new))),
            or_blank(seconds, |(old, new)| speed_up(old, new)),
            or_blank(mean_ratio(&both, |attempt| Some(attempt.seconds)), |new| speed_up(1.0, new)),
            or_blank(sums(&both, work), |(old, new)| speed_up(new, old)),
            or_blank(mean_ratio(&both, work), |new| speed_up(new, 1.0)),
            or_blank(claimed, |(old, _)| format!("{old:.0} s")),
            or_blank(claimed, |(old, new)| speed_up(old, new)),
            or_blank(sums(&both, |attempt| attempt.nodes), counts),
            or_blank(sums(&both, |attempt| attempt.pushes), counts),
        ]);
    }
    table
}

/// How much faster each later series is than the first, in total on the levels that both solve.
pub fn speed_ups(series: &[Series]) -> Table {
    let mut table = Table::new(&["Solver", "Against"], &["Levels both solve", "Time", "Speed-up"]);
    for new in series.iter().skip(1) {
        let both = select(&pairs(&series[0], new), Pair::is_solved_by_both);
        let seconds = sums(&both, |attempt| Some(attempt.seconds));
        table.row([
            new.solver.to_owned(),
            series[0].solver.to_owned(),
            both.len().to_string(),
            or_blank(seconds, |(old, new)| format!("{} to {}", time(old), time(new))),
            or_blank(seconds, |(old, new)| speed_up(old, new)),
        ]);
    }
    table
}

/// What each later series, which lacks a lane or has another seed, loses against the first. The work
/// is a geometric mean over the levels that either solves, where a failure counts as the limit.
pub fn ablation(series: &[Series]) -> Table {
    let mut table = Table::new(&["Solver", "Levels lost"], &["Solved", "Lost", "Won", "Work"]);
    for other in series {
        let pairs = pairs(&series[0], other);
        let (both, lost) = (select(&pairs, Pair::is_solved_by_both), select(&pairs, Pair::is_lost));
        let won = select(&pairs, Pair::is_won);
        let either = [&both[..], &lost, &won].concat();
        let work = mean_ratio(&either, |attempt| attempt.work.map(|work| work as f64));
        table.row([
            other.solver.to_owned(),
            list(&lost, |pair| pair.new.place()),
            format!("{} of {}", both.len() + won.len(), pairs.len()),
            lost.len().to_string(),
            won.len().to_string(),
            or_blank(work, |ratio| format!("{:+.1}%", 100.0 * (ratio - 1.0))),
        ]);
    }
    table
}

fn list(pairs: &[Pair], describe: impl Fn(&Pair) -> String) -> String {
    let mut names = Vec::from_iter(pairs.iter().take(LIST_LENGTH).map(describe));
    if pairs.len() > LIST_LENGTH {
        names.push(format!("and {} more", pairs.len() - LIST_LENGTH));
    }
    names.join(", ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bench::record::Verdict::{Limit, Solved};

    #[test]
    fn levels_are_matched_by_number_and_sorted_into_changes() {
        let old = [
            (1, Limit, 9.0),
            (2, Solved, 1.0),
            (3, Solved, 1.0),
            (4, Solved, 0.001),
            (5, Solved, 4.0),
            (6, Solved, 1.0),
        ];
        let new = [
            (5, Solved, 1.0),
            (4, Solved, 0.004),
            (3, Solved, 2.0),
            (2, Limit, 9.0),
            (1, Solved, 1.0),
            (7, Solved, 1.0),
        ];
        let [old, new] = [old, new].map(|run| {
            run.map(|(level, status, seconds)| Record::sample("a", level, status, seconds))
        });
        let pairs = pairs(&by_solver(&old)[0], &by_solver(&new)[0]);
        let levels = |test| Vec::from_iter(select(&pairs, test).iter().map(|pair| pair.new.level));
        assert_eq!(pairs.len(), 5);
        assert_eq!(levels(Pair::is_won), [1]);
        assert_eq!(levels(Pair::is_lost), [2]);
        assert_eq!(levels(Pair::is_slower), [3]);
        assert_eq!(levels(Pair::is_faster), [5]);
        assert!(totals(&pairs).to_string().contains("5.00 s to 3.00 s"));
    }

    #[test]
    fn work_is_compared_in_total_and_by_geometric_mean() {
        let [old, new] = [[1, 10], [8, 5]].map(|run| {
            [0, 1].map(|level| {
                let mut record = Record::sample("a", level, Solved, 1.0);
                record.attempt.work = Some(run[level]);
                record
            })
        });
        let table = totals(&pairs(&by_solver(&old)[0], &by_solver(&new)[0])).to_string();
        let ratios = Vec::from_iter(table.split_whitespace().filter(|cell| cell.ends_with('x')));
        assert_eq!(ratios, ["1.00x", "1.00x", "1.18x", "2.00x"]);
    }

    #[test]
    fn runs_with_nothing_in_common_are_refused() {
        let run = |level| [Record::sample("a", level, Solved, 1.0)];
        assert!(print_runs(&run(1), &run(2)).is_err());
    }
}
