//! The tables of one run: a row for each level, and totals for each set.

use serde::Serialize;

use super::record::{Attempt, Record, Series, Verdict, by_set};
use crate::table::{BLANK, Table, count, memory, or_blank, speed_up, time};

/// One solver's totals on one set.
#[derive(Serialize)]
pub struct Totals<'a> {
    solver: &'a str,
    set: &'a str,
    levels: usize,
    solved: usize,
    /// Over all levels, solved or not; likewise `nodes`.
    seconds: f64,
    nodes: Option<u64>,
    /// The largest on any one level.
    peak_memory: Option<u64>,
    /// Over the solved levels; likewise the other lengths.
    pushes: Option<u64>,
    moves: Option<u64>,
    pushes_before: Option<u64>,
    moves_before: Option<u64>,
}

/// The totals of each solver on each set.
pub fn totals_per_set<'a>(series: &[Series<'a>]) -> Vec<Totals<'a>> {
    let mut totals = Vec::new();
    for Series { solver, records } in series {
        for (set, records) in by_set(records, |record| &record.set) {
            let all = || records.iter().map(|record| &record.attempt);
            let solved = || all().filter(|attempt| attempt.status == Verdict::Solved);
            let length = |field: fn(&Attempt) -> Option<u64>| {
                solved().filter_map(field).reduce(u64::saturating_add)
            };
            totals.push(Totals {
                solver,
                set,
                levels: records.len(),
                solved: solved().count(),
                seconds: all().map(|attempt| attempt.seconds).sum(),
                nodes: all().filter_map(|attempt| attempt.nodes).reduce(u64::saturating_add),
                peak_memory: all().filter_map(|attempt| attempt.peak_memory).max(),
                pushes: length(|attempt| attempt.pushes),
                moves: length(|attempt| attempt.moves),
                pushes_before: length(|attempt| attempt.pushes_before),
                moves_before: length(|attempt| attempt.moves_before),
            });
        }
    }
    totals
}

/// A row for each solver and set.
pub fn totals(series: &[Series]) -> Table {
    let mut table = Table::new(
        &["Solver", "Set"],
        &["Solved", "Time", "States", "Peak memory", "Pushes", "Moves"],
    );
    for totals in totals_per_set(series) {
        table.row([
            totals.solver.to_owned(),
            totals.set.to_owned(),
            format!("{} of {}", totals.solved, totals.levels),
            time(totals.seconds),
            or_blank(totals.nodes, count),
            or_blank(totals.peak_memory, memory),
            length(totals.pushes_before, totals.pushes),
            length(totals.moves_before, totals.moves),
        ]);
    }
    table
}

/// A row for each record, given by level and then by solver. Speed-up is over each level's first solver.
pub fn levels(records: &[Record]) -> Table {
    let figures = ["States", "Time", "Peak memory", "Pushes", "Moves", "Speed-up"];
    let mut table = Table::new(&["Level", "Solver", "Result"], &figures);
    for rivals in records.chunk_by(|a, b| a.key() == b.key()) {
        for (index, record) in rivals.iter().enumerate() {
            let attempt = &record.attempt;
            table.row([
                if index == 0 { record.name() } else { String::new() },
                record.solver.clone(),
                format!("{:?}", attempt.status).to_lowercase(),
                or_blank(attempt.nodes, count),
                time(attempt.seconds),
                or_blank(attempt.peak_memory, memory),
                length(attempt.pushes_before, attempt.pushes),
                length(attempt.moves_before, attempt.moves),
                if index == 0 { BLANK.to_owned() } else { gain(&rivals[0].attempt, attempt) },
            ]);
        }
    }
    table
}

/// The speed-up of `new`, which is only a lower bound if `old` was stopped.
fn gain(old: &Attempt, new: &Attempt) -> String {
    match (old.status, new.status) {
        (Verdict::Solved, Verdict::Solved) => speed_up(old.seconds, new.seconds),
        (Verdict::Limit, Verdict::Solved) => format!("> {}", speed_up(old.seconds, new.seconds)),
        _ => BLANK.to_owned(),
    }
}

/// A solution's length, after what it was before the optimizer if that ran.
fn length(before: Option<u64>, after: Option<u64>) -> String {
    let after = or_blank(after, count);
    before.map_or_else(|| after.clone(), |before| format!("{} to {after}", count(before)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bench::record::by_solver;

    #[test]
    fn time_counts_every_level_and_length_only_the_solved() {
        let mut records = [
            Record::sample("a", 1, Verdict::Solved, 1.0),
            Record::sample("a", 2, Verdict::Limit, 4.0),
        ];
        records[0].attempt.pushes = Some(7);
        records[1].attempt.pushes = Some(90);
        records[1].set = "other".into();
        let totals = totals_per_set(&by_solver(&records));
        let rows = Vec::from_iter(totals.iter().map(|t| (t.set, t.solved, t.seconds, t.pushes)));
        assert_eq!(
            rows,
            [("set", 1, 1.0, Some(7)), ("other", 0, 4.0, None), ("all", 1, 5.0, Some(7))]
        );
    }
}
