//! One solver's result on one level: a line of the ledger.

use serde::{Deserialize, Serialize};
use sokoban_model::Moves;

/// How an attempt ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// Solved, and the solution replays.
    Solved,
    /// Proved to have no solution.
    Unsolvable,
    /// Stopped without an answer.
    #[default]
    Limit,
    /// A peer crashed, or gave moves that do not solve the level.
    Failed,
    /// One of our solvers did.
    Error,
}

/// What a solver did on a level.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Attempt {
    /// How it ended.
    pub status: Verdict,
    /// Wall time. For a peer, that of its whole process.
    pub seconds: f64,
    /// The time that a peer claims, which leaves out its start-up.
    pub reported_seconds: Option<f64>,
    /// States stored. Peers do not say.
    pub nodes: Option<u64>,
    /// Counted work, on all threads.
    pub work: Option<u64>,
    /// Bytes: what our search charged to its budget, or a peer's resident size.
    pub peak_memory: Option<u64>,
    /// The length of the solution.
    pub moves: Option<u64>,
    /// Its pushes.
    pub pushes: Option<u64>,
    /// The length of the solution given to the optimizer.
    pub moves_before: Option<u64>,
    /// Its pushes.
    pub pushes_before: Option<u64>,
    /// The metric proved optimal.
    pub optimal: Option<String>,
    /// The proved bound on the metric's first criterion.
    pub lower_bound: Option<u32>,
    /// Why the level was not solved.
    pub message: Option<String>,
    /// The solution as LURD.
    pub solution: Option<String>,
}

impl Attempt {
    /// A solved attempt with only the solution and its counts filled in.
    pub fn with_solution(solution: &Moves) -> Attempt {
        Attempt {
            status: Verdict::Solved,
            moves: Some(solution.len() as u64),
            pushes: Some(solution.pushes() as u64),
            solution: Some(solution.to_string()),
            ..Attempt::default()
        }
    }
}

/// An attempt, with the level and solver it belongs to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// The level's set.
    pub set: String,
    /// Its position there, from 1.
    pub level: usize,
    /// Its title.
    pub title: Option<String>,
    /// The solver's label.
    pub solver: String,
    /// The result.
    #[serde(flatten)]
    pub attempt: Attempt,
}

impl Record {
    /// What identifies the level across solvers and runs.
    pub fn key(&self) -> (&str, usize) {
        (&self.set, self.level)
    }

    /// The level's set and number, for people.
    pub fn place(&self) -> String {
        format!("{} {}", self.set, self.level)
    }

    /// The level's title, or its place if the title adds nothing to the number.
    pub fn name(&self) -> String {
        match &self.title {
            Some(title) if title.chars().any(char::is_alphabetic) => {
                title.replace(char::is_control, " ")
            }
            _ => self.place(),
        }
    }

    /// Whether the level was solved.
    pub fn is_solved(&self) -> bool {
        self.attempt.status == Verdict::Solved
    }

    /// A record with only a verdict and a time.
    #[cfg(test)]
    pub fn sample(solver: &str, level: usize, status: Verdict, seconds: f64) -> Record {
        let attempt = Attempt { status, seconds, ..Attempt::default() };
        Record { set: "set".into(), level, title: None, solver: solver.into(), attempt }
    }
}

/// One solver's records.
pub struct Series<'a> {
    /// The solver's label.
    pub solver: &'a str,
    /// Its records.
    pub records: Vec<&'a Record>,
}

/// Splits records by solver, in order of first appearance.
pub fn by_solver(records: &[Record]) -> Vec<Series<'_>> {
    group(records, |record| record.solver.as_str())
        .into_iter()
        .map(|(solver, records)| Series { solver, records })
        .collect()
}

/// Splits items into groups by set, in order of first appearance, and adds a group of all if there are several.
pub fn by_set<'a, T: Copy>(items: &[T], set: impl Fn(T) -> &'a str) -> Vec<(&'a str, Vec<T>)> {
    let mut groups = group(items.iter().copied(), |&item| set(item));
    if groups.len() > 1 {
        groups.push(("all", items.to_vec()));
    }
    groups
}

fn group<'a, T>(
    items: impl IntoIterator<Item = T>,
    name: impl Fn(&T) -> &'a str,
) -> Vec<(&'a str, Vec<T>)> {
    let mut groups: Vec<(&str, Vec<T>)> = Vec::new();
    for item in items {
        match groups.iter_mut().find(|(known, _)| *known == name(&item)) {
            Some((_, members)) => members.push(item),
            None => groups.push((name(&item), vec![item])),
        }
    }
    groups
}
