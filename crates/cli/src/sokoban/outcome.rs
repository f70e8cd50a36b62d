//! How the outcome of a search is shown.

use pushpeg::batch::Job;
use pushpeg::{Limit, Measure, Outcome, Status, saved};
use serde::Serialize;
use sokoban_model::{Actions, Entry, Notation, Scores};

use super::input::{Item, Origin, Shown};
use crate::exit::Exit;
use crate::output::{self, count, paint, sanitize};

/// What a batch's arguments say of its results.
#[derive(Clone, Copy)]
pub struct Style {
    pub json: bool,
    /// The notation in which solutions are also given.
    pub actions: Option<Notation>,
    /// Whether the search is meant to start from a saved solution.
    pub starts_from_saved: bool,
    /// What is optimized for.
    pub measure: Option<Measure>,
    /// Whether only a part of each level is solved.
    pub is_of_a_part: bool,
}

#[derive(Serialize)]
struct Line<'a> {
    #[serde(flatten)]
    origin: Origin<'a>,
    #[serde(flatten)]
    outcome: &'a Outcome,
    /// Left out unless asked for, and then null where there is no solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    actions: Option<Option<Actions>>,
}

impl Style {
    /// The text to print, newline included.
    pub fn show(self, item: &Item, mut outcome: Outcome, job: &Job) -> String {
        if let Err(error) = item.level() {
            outcome.message = Some(error.to_string());
        }
        if let (Some(message), Some(Limit::Memory), jobs @ 2..) =
            (&mut outcome.message, outcome.limit, job.sharers())
        {
            *message += &format!(" (this level had 1/{jobs} of it; --jobs 1 gives each level all)");
        }
        let actions = self.actions.map(|notation| actions(&item.entry, &outcome, notation));
        if self.json {
            return output::json_line(&Line { origin: item.origin(), outcome: &outcome, actions });
        }
        let passes_over =
            self.starts_from_saved && saved::has_too_long(&item.entry, job.limits.memory_limit);
        describe(item, &outcome, self, actions.flatten(), passes_over)
    }
}

fn actions(entry: &Entry, outcome: &Outcome, notation: Notation) -> Option<Actions> {
    let (rest, whole) = (outcome.solution.as_ref()?, &outcome.whole.as_ref()?.moves);
    // A plan names the stones, so it must follow them through the moves of `--after`.
    let after = whole.steps()[..whole.len() - rest.len()].iter().copied().collect();
    entry.actions(notation, &after, rest)
}

fn describe(
    item: &Item,
    outcome: &Outcome,
    style: Style,
    actions: Option<Actions>,
    passes_over: bool,
) -> String {
    let mut parts: Vec<String> =
        outcome.message.iter().map(|message| sanitize(message).into_owned()).collect();
    let minor = style.measure.filter(|it| ![Measure::Moves, Measure::Pushes].contains(it));
    let show = |scores: Scores| {
        let first = minor.map(|minor| show_count(&scores, minor) + ", ").unwrap_or_default();
        first + &show_score(scores.moves, scores.pushes)
    };
    if let Some(moves) = &outcome.solution {
        let best_so_far = if outcome.status == Status::Solved { "" } else { "best found: " };
        parts.push(format!("{best_so_far}{}", show(moves.scores())));
    }
    parts.extend(outcome.scores_before.map(|scores| format!("was {}", show(scores))));
    match (outcome.optimal, outcome.lower_bound.flatten()) {
        (Some(metric), _) => {
            parts.push(format!("fewest {}", metric.name().replace('-', ", then ")))
        }
        (None, Some(bound)) if outcome.status == Status::Limit => {
            parts.push(format!("lower bound {bound}"))
        }
        _ => {}
    }
    if outcome.skipped == Some(true) && outcome.solution.is_some() {
        parts.push("passed over".to_owned());
    }
    if !style.is_of_a_part && outcome.whole.as_ref().is_some_and(|whole| whole.moves.pushes() == 0)
    {
        parts.push("it starts solved, and --require-push asks for a push".to_owned());
    }
    if let (None, Some(board), Some(moves)) =
        (&outcome.solution, &outcome.best_board, &outcome.best_moves)
        && !moves.is_empty()
    {
        let placed = board.boxes().iter().filter(|&&square| board.is_goal(square)).count();
        parts.push(format!("at best {placed} of {} on goals", count(board.boxes().len(), "box")));
    }
    if passes_over {
        parts.push("some saved moves are too long for the limits".to_owned());
    }
    let exit = Exit::from(outcome.status);
    let status = paint(exit, format!("{:<10}", outcome.status.name()));
    let mut text = format!("{}  {status}  {}", item.label(), parts.join("; "));
    if exit != Exit::Error {
        let nodes = count(outcome.nodes as usize, "node");
        text += &format!("  ({nodes}, {})", show_duration(outcome.seconds));
    }
    if let Some(moves) = outcome.solution.as_ref().filter(|moves| !moves.is_empty()) {
        text += &format!("\n      {moves}");
    }
    for line in actions.map(|actions| actions.to_string()).unwrap_or_default().lines() {
        text += &format!("\n      {}", sanitize(line));
    }
    text + "\n"
}

/// `3 box lines`.
pub fn show_count(scores: &Scores, measure: Measure) -> String {
    let nouns = ["move", "push", "box line", "box change", "pushing session", "player line"];
    count(scores.of(measure), nouns[measure as usize])
}

/// `12 moves, 3 pushes`.
pub fn show_score(moves: usize, pushes: usize) -> String {
    format!("{}, {}", count(moves, "move"), count(pushes, "push"))
}

/// A time as people read it.
pub fn show_duration(seconds: f64) -> String {
    match seconds {
        ..0.01 => format!("{:.2} ms", seconds * 1e3),
        ..1.0 => format!("{:.0} ms", seconds * 1e3),
        _ => format!("{seconds:.1} s"),
    }
}
