//! The result for one level, and how it is shown.

use std::time::Duration;

use serde::Serialize;
use sokoban_model::{Actions, Entry, Notation};
use sokoban_search::record::{Record, RecordStatus};
use sokoban_search::{Limit, Outcome, Status};

use crate::exit::Exit;
use crate::output::{self, count, paint, sanitize};
use crate::sokoban::input::{Item, Origin};
use crate::sokoban::saved::Solution;

/// The exit code that a result asks for.
pub fn exit_of(status: RecordStatus) -> Exit {
    match status {
        RecordStatus::Solved => Exit::Success,
        RecordStatus::Unsolvable | RecordStatus::Illegal | RecordStatus::Unfinished => Exit::No,
        RecordStatus::Limit => Exit::Limit,
        _ => Exit::Error,
    }
}

/// The result for one level.
#[derive(Default)]
pub struct Answer {
    pub record: Record,
    /// What people are told beside the record.
    pub remark: Option<&'static str>,
    /// The whole solution, as it goes into the `-o` file.
    pub to_save: Option<Solution>,
    /// The solution is a saved one, and there was no search.
    pub is_resumed: bool,
    /// The limit that stopped the search.
    pub limit: Option<Limit>,
    pub peak_memory: usize,
}

#[derive(Serialize)]
struct Line<'a> {
    #[serde(flatten)]
    origin: Origin<'a>,
    #[serde(flatten)]
    record: &'a Record,
    /// Left out unless asked for, and then null where there is no solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    actions: Option<Option<Actions>>,
}

impl From<Record> for Answer {
    fn from(record: Record) -> Answer {
        let proofs = record.optimal.into_iter().collect();
        let to_save = record.solution.clone().map(|moves| Solution { moves, proofs });
        Answer { record, to_save, ..Answer::default() }
    }
}

impl Answer {
    /// The answer of a search, whose `result` becomes a record by `to_record`.
    pub fn of<E>(
        result: Result<Outcome, E>,
        to_record: impl FnOnce(Result<Outcome, E>) -> Record,
    ) -> Answer {
        let outcome = result.as_ref().ok();
        let limit = match outcome.map(|outcome| outcome.status) {
            Some(Status::Limit(limit)) => Some(limit),
            _ => None,
        };
        let peak_memory = outcome.map_or(0, |outcome| outcome.peak_memory);
        Answer { limit, peak_memory, ..to_record(result).into() }
    }

    /// A result with no search behind it.
    pub fn failed(status: RecordStatus, cause: impl ToString) -> Answer {
        Record::failed(status, cause).into()
    }

    /// Whether the search was cancelled with nothing to show, so that there is nothing to report.
    pub fn is_abandoned(&self) -> bool {
        self.limit == Some(Limit::Cancelled) && self.record.solution.is_none()
    }

    /// The text to print, newline included.
    pub fn show(&self, item: &Item, json: bool, notation: Option<Notation>) -> String {
        let actions = notation.map(|notation| self.actions(&item.entry, notation));
        match json {
            true => {
                output::json_line(&Line { origin: item.origin(), record: &self.record, actions })
            }
            false => self.describe(item, actions.flatten()),
        }
    }

    fn actions(&self, entry: &Entry, notation: Notation) -> Option<Actions> {
        let (rest, whole) = (self.record.solution.as_ref()?, &self.to_save.as_ref()?.moves);
        // A plan names the stones, so it must follow them through the moves of `--after`.
        let after = whole.steps()[..whole.len() - rest.len()].iter().copied().collect();
        entry.actions(notation, &after, rest)
    }

    fn describe(&self, item: &Item, actions: Option<Actions>) -> String {
        let record = &self.record;
        let length = |moves, pushes| format!("{}, {}", count(moves, "move"), count(pushes, "push"));
        let mut parts: Vec<String> =
            record.message.iter().map(|message| sanitize(message).into_owned()).collect();
        if let Some(moves) = &record.solution {
            let best_so_far =
                if record.status == RecordStatus::Solved { "" } else { "best found: " };
            parts.push(format!("{best_so_far}{}", length(moves.len(), moves.pushes())));
        }
        parts.extend(record.before.map(|(moves, pushes)| format!("was {}", length(moves, pushes))));
        match (record.optimal, record.lower_bound) {
            (Some(metric), _) => {
                parts.push(format!("fewest {}", metric.name().replace('-', ", then ")))
            }
            (None, Some(bound)) if record.status == RecordStatus::Limit => {
                parts.push(format!("lower bound {bound}"))
            }
            _ => {}
        }
        if self.to_save.as_ref().is_some_and(|whole| whole.moves.pushes() == 0) {
            parts.push("it starts solved, and --require-push asks for a push".to_owned());
        }
        parts.extend(self.remark.map(str::to_owned));
        let exit = exit_of(record.status);
        let status = paint(exit, format!("{:<10}", record.status.name()));
        let mut text = format!("{}  {status}  {}", item.label(), parts.join("; "));
        if exit != Exit::Error {
            let nodes = count(record.nodes as usize, "node");
            text += &format!("  ({nodes}, {})", show_duration(record.elapsed));
        }
        if let Some(moves) = record.solution.as_ref().filter(|moves| !moves.is_empty()) {
            text += &format!("\n      {moves}");
        }
        for line in actions.map(|actions| actions.to_string()).unwrap_or_default().lines() {
            text += &format!("\n      {}", sanitize(line));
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
