//! The result for one level, and how it is shown.

use std::time::Duration;

use serde::Serialize;
use sokoban_model::Moves;
use sokoban_search::{Metric, Outcome};

use crate::exit::Exit;
use crate::output::{self, count, paint, sanitize};
use crate::sokoban::input::{Item, Origin};
use crate::sokoban::saved::Solution;

/// How the work on a level ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Status {
    #[default]
    Solved,
    Unsolvable,
    Limit,
    Invalid,
    Error,
    /// The moves given to `optimize` cannot be made.
    Illegal,
    /// The moves given to `optimize` do not solve the level.
    Unfinished,
}

impl Status {
    pub const ALL: [Status; 7] = [
        Self::Solved,
        Self::Unsolvable,
        Self::Limit,
        Self::Invalid,
        Self::Error,
        Self::Illegal,
        Self::Unfinished,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Status::Solved => "solved",
            Status::Unsolvable => "unsolvable",
            Status::Limit => "limit",
            Status::Invalid => "invalid",
            Status::Error => "error",
            Status::Illegal => "illegal",
            Status::Unfinished => "unfinished",
        }
    }

    /// What follows the number of such levels in a summary.
    pub fn summary_label(self) -> &'static str {
        match self {
            Status::Solved | Status::Unsolvable | Status::Invalid => self.name(),
            Status::Limit => "stopped at a limit",
            Status::Error => "failed",
            Status::Illegal => "with illegal moves",
            Status::Unfinished => "with unfinished moves",
        }
    }

    pub fn exit(self) -> Exit {
        match self {
            Status::Solved => Exit::Success,
            Status::Unsolvable | Status::Illegal | Status::Unfinished => Exit::No,
            Status::Limit => Exit::Limit,
            Status::Invalid | Status::Error => Exit::Error,
        }
    }
}

/// The result for one level.
#[derive(Default)]
pub struct Answer {
    pub status: Status,
    /// The cause, for every status but `Solved`.
    pub message: Option<String>,
    pub solution: Option<Moves>,
    pub optimal: Option<Metric>,
    pub lower_bound: Option<u32>,
    pub nodes: u64,
    pub peak_memory: usize,
    /// The moves and pushes of the solution that `optimize` started from.
    pub before: Option<(usize, usize)>,
    /// What goes into the `-o` file.
    pub to_save: Option<Solution>,
    /// The search stopped for want of memory.
    pub out_of_memory: bool,
    /// The search was cancelled with nothing to show, so there is nothing to report.
    pub abandoned: bool,
}

/// How results are shown, and which of the optional JSON fields they have.
#[derive(Clone, Copy, Default)]
pub struct Style {
    pub json: bool,
    pub with_lower_bound: bool,
    pub with_before: bool,
}

#[derive(Serialize)]
struct Record<'a> {
    #[serde(flatten)]
    origin: Origin<'a>,
    status: &'static str,
    solution: Option<String>,
    moves: Option<usize>,
    pushes: Option<usize>,
    optimal: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<Option<u32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves_before: Option<Option<usize>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pushes_before: Option<Option<usize>>,
    nodes: u64,
    seconds: f64,
    message: Option<&'a str>,
}

impl From<Outcome> for Answer {
    fn from(outcome: Outcome) -> Answer {
        use sokoban_search::{Limit, Status as Search};
        let (status, message) = match outcome.status {
            Search::Solved => (Status::Solved, None),
            Search::Unsolvable => (
                Status::Unsolvable,
                Some("no sequence of moves puts every box on a goal".to_owned()),
            ),
            Search::Limit(limit) => (Status::Limit, Some(limit.to_string())),
            other => (Status::Error, Some(format!("unknown search result {other:?}"))),
        };
        Answer {
            status,
            message,
            out_of_memory: outcome.status == Search::Limit(Limit::Memory),
            abandoned: outcome.status == Search::Limit(Limit::Cancelled)
                && outcome.solution.is_none(),
            to_save: outcome
                .solution
                .clone()
                .map(|moves| Solution { moves, proof: outcome.optimal }),
            solution: outcome.solution,
            optimal: outcome.optimal,
            lower_bound: outcome.lower_bound,
            nodes: outcome.nodes,
            peak_memory: outcome.peak_memory,
            before: None,
        }
    }
}

impl Answer {
    /// A result with no search behind it.
    pub fn failed(status: Status, cause: impl ToString) -> Answer {
        Answer { status, message: Some(cause.to_string()), ..Answer::default() }
    }

    /// The text to print, newline included.
    pub fn show(&self, item: &Item, elapsed: Duration, style: Style) -> String {
        if !style.json {
            return self.describe(item, elapsed);
        }
        output::json_line(&Record {
            origin: item.origin(),
            status: self.status.name(),
            solution: self.solution.as_ref().map(Moves::to_string),
            moves: self.solution.as_ref().map(Moves::len),
            pushes: self.solution.as_ref().map(Moves::pushes),
            optimal: self.optimal.map(Metric::name),
            lower_bound: style.with_lower_bound.then_some(self.lower_bound),
            moves_before: style.with_before.then_some(self.before.map(|before| before.0)),
            pushes_before: style.with_before.then_some(self.before.map(|before| before.1)),
            nodes: self.nodes,
            seconds: elapsed.as_nanos() as f64 / 1e9,
            message: self.message.as_deref(),
        })
    }

    fn describe(&self, item: &Item, elapsed: Duration) -> String {
        let length = |moves, pushes| format!("{}, {}", count(moves, "move"), count(pushes, "push"));
        let mut parts: Vec<String> =
            self.message.iter().map(|message| sanitize(message).into_owned()).collect();
        if let Some(moves) = &self.solution {
            let best_so_far = if self.status == Status::Solved { "" } else { "best found: " };
            parts.push(format!("{best_so_far}{}", length(moves.len(), moves.pushes())));
        }
        parts.extend(self.before.map(|(moves, pushes)| format!("was {}", length(moves, pushes))));
        match (self.optimal, self.lower_bound) {
            (Some(metric), _) => {
                parts.push(format!("fewest {}", metric.name().replace('-', ", then ")))
            }
            (None, Some(bound)) if self.status == Status::Limit => {
                parts.push(format!("lower bound {bound}"))
            }
            _ => {}
        }
        let status = paint(self.status.exit(), format!("{:<10}", self.status.name()));
        let mut text = format!("{}  {status}  {}", item.label(), parts.join("; "));
        if self.status.exit() != Exit::Error {
            text +=
                &format!("  ({}, {})", count(self.nodes as usize, "node"), show_duration(elapsed));
        }
        if let Some(moves) = self.solution.as_ref().filter(|moves| !moves.is_empty()) {
            text += &format!("\n      {moves}");
        }
        text + "\n"
    }
}

/// A time as people read it.
pub fn show_duration(duration: Duration) -> String {
    match duration.as_secs_f64() {
        seconds if seconds < 0.01 => format!("{:.2} ms", seconds * 1e3),
        seconds if seconds < 1.0 => format!("{:.0} ms", seconds * 1e3),
        seconds => format!("{seconds:.1} s"),
    }
}
