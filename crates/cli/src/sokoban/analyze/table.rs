//! Analyses as a table for people, a row at a time.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Instant;

use console::{Alignment, pad_str};
use pushpeg::{Analysis, Status};
use sokoban_design::Question;
use sokoban_model::Square;

use crate::exit::Exit;
use crate::output::{count, paint, sanitize};
use crate::sokoban::input::{Item, Shown};
use crate::sokoban::outcome::show_duration;

const TITLE_WIDTH: usize = 20;

const FAULT: char = '!';
const SPARE: char = 'x';

/// Where a level is among the inputs.
#[derive(Clone)]
pub struct Place {
    pub file: Arc<str>,
    pub number: usize,
}

/// What has been shown so far.
pub struct Table {
    with_boards: bool,
    started: Instant,
    /// The file of the last row.
    file: Option<Arc<str>>,
    statuses: BTreeMap<Status, usize>,
    duplicates: usize,
    undecided: usize,
    has_estimates: bool,
    has_marks: bool,
}

impl Table {
    pub fn new(with_boards: bool) -> Table {
        Table {
            with_boards,
            started: Instant::now(),
            file: None,
            statuses: BTreeMap::new(),
            duplicates: 0,
            undecided: 0,
            has_estimates: false,
            has_marks: false,
        }
    }

    /// The text for one level, which is a duplicate if there is a `first` like it.
    pub fn row(&mut self, item: &Item, analysis: &Analysis, first: Option<&Place>) -> String {
        let mut text = String::new();
        if self.file.as_ref() != Some(&item.file) {
            let gap = if self.file.replace(item.file.clone()).is_some() { "\n" } else { "" };
            let headings =
                ["#", "Title", "Size", "Boxes", "Moves", "Pushes", "Difficulty", "Notes"];
            text += &format!("{gap}{}\n{}", sanitize(&item.file), line(headings.map(From::from)));
        }
        *self.statuses.entry(analysis.status).or_default() += 1;
        self.duplicates += usize::from(first.is_some());
        self.undecided += usize::from(!analysis.undecided.is_empty());
        let is_estimate = analysis.difficulty_estimated == Some(true);
        self.has_estimates |= is_estimate;

        let level = item.entry.level.as_ref().ok();
        let rating = analysis
            .difficulty
            .map(|score| format!("{}{score}", if is_estimate { "~" } else { "" }));
        let cells = [
            Some(item.number.to_string()),
            Some(item.title().into_owned()),
            level.map(|level| format!("{}x{}", level.width(), level.height())),
            level.map(|level| level.boxes().len().to_string()),
            analysis.moves_between.map(show_length),
            analysis.pushes_between.map(show_length),
            rating,
            Some(notes(item, analysis, first).join("; ")),
        ];
        text += &line(cells.map(|cell| cell.unwrap_or_else(|| "-".to_owned())));
        if self.with_boards {
            text += &self.boards(item, analysis);
        }
        text
    }

    /// The board, and beside it a copy with marks if there are any.
    fn boards(&mut self, item: &Item, analysis: &Analysis) -> String {
        let draft = item.entry.level.as_ref().err().and_then(|error| error.draft());
        let draft = draft.as_ref();
        let board = draft.map_or_else(|| item.entry.board(), ToString::to_string);
        let faults = draft.map_or(&analysis.culprits[..], |draft| draft.faults());
        let spare = analysis.idle_boxes.iter().chain(&analysis.spare_floor);
        let marks: BTreeMap<Square, char> = (faults.iter().map(|&square| (square, FAULT)))
            .chain(spare.map(|&square| (square, SPARE)))
            .collect();
        self.has_marks |= !marks.is_empty();
        let width = board.lines().map(str::len).max().unwrap_or(0);
        let mut text = String::from("\n");
        for (y, row) in (0..).zip(board.lines()) {
            let mut shown = format!("      {}", sanitize(row));
            if !marks.is_empty() {
                let row = format!("{row:width$}");
                let marked =
                    (0..).zip(row.chars()).map(|(x, symbol)| match marks.get(&Square::new(x, y)) {
                        Some(&FAULT) => paint(Exit::No, FAULT),
                        Some(mark) => paint(Exit::Limit, mark),
                        None => symbol.to_string(),
                    });
                shown = format!("      {row}    {}", String::from_iter(marked));
            }
            text += &format!("{}\n", shown.trim_end());
        }
        text + "\n"
    }

    /// The totals, and what the signs in the rows mean. Empty if there was no row.
    pub fn ending(&self) -> String {
        let mut lines = Vec::new();
        if let total @ 2.. = self.statuses.values().sum() {
            let by_status = self.statuses.iter().map(|(status, number)| match status {
                Status::Limit => format!("{number} stopped at a limit"),
                Status::Error => format!("{number} failed"),
                _ => format!("{number} {}", status.name()),
            });
            let duplicates = (self.duplicates > 0).then(|| count(self.duplicates, "duplicate"));
            let parts = Vec::from_iter(by_status.chain(duplicates)).join(", ");
            let time = show_duration(self.started.elapsed().as_secs_f64());
            lines.push(format!("{} in {time}: {parts}", count(total, "level")));
        }
        if self.undecided > 0 {
            lines.push(format!(
                "The limits left questions open on {}; a longer --time-limit may settle them.",
                count(self.undecided, "level")
            ));
            lines.push("A-B: no solution is shorter than A, and one of B was found".to_owned());
        }
        if self.has_estimates {
            lines.push("~: estimated from one solution".to_owned());
        }
        if self.has_marks {
            lines.push(format!("{FAULT}: at fault; {SPARE}: can all be made wall together"));
        }
        if lines.is_empty() { String::new() } else { format!("\n{}\n", lines.join("\n")) }
    }
}

fn line([number, title, size, boxes, moves, pushes, rating, notes]: [String; 8]) -> String {
    // `pad_str` would also cut a title that just fits.
    let ellipsis = (console::measure_text_width(&title) > TITLE_WIDTH).then_some("…");
    let title = pad_str(&title, TITLE_WIDTH, Alignment::Left, ellipsis);
    let line = format!(
        "{number:>4}  {title}  {size:>5}  {boxes:>5}  {moves:>9}  {pushes:>7}  {rating:>10}  {notes}"
    );
    format!("{}\n", line.trim_end())
}

fn show_length([least, most]: [usize; 2]) -> String {
    if least == most { most.to_string() } else { format!("{least}-{most}") }
}

fn notes(item: &Item, analysis: &Analysis, first: Option<&Place>) -> Vec<String> {
    let mut notes = Vec::from_iter(first.map(|first| match first.file == item.file {
        true => format!("duplicate of level {}", first.number),
        false => format!("duplicate of {} level {}", sanitize(&first.file), first.number),
    }));
    if let Some(message) = &analysis.message {
        let status = paint(analysis.status.into(), analysis.status.name());
        notes.push(format!("{status}: {}", sanitize(message)));
    }
    if analysis.fewest_pushes == Some(0) {
        notes.push("it starts solved, and --require-push asks for a push".to_owned());
    }
    for (squares, noun, question) in [
        (&analysis.idle_boxes, "idle box", Question::IdleBoxes),
        (&analysis.spare_floor, "spare square", Question::SpareFloor),
    ] {
        let floor = if analysis.undecided.contains(&question) { "at least " } else { "" };
        if !squares.is_empty() {
            notes.push(format!("{floor}{}", count(squares.len(), noun)));
        }
    }
    if analysis.pushes_between.is_some() && analysis.fewest_pushes.is_none() {
        notes.push("spare floor not decided".to_owned());
    }
    notes
}
