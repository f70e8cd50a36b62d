//! `pushpeg sokoban scores`.

use std::io::{self, Write};
use std::path::PathBuf;

use pushpeg::report::{Comparison, Lead, Score, Standing};
use pushpeg::saved::Rivals;
use serde::Serialize;

use super::input::{Origin, Shown};
use super::input_args::Inputs;
use crate::exit::Exit;
use crate::output::{self, count, paint, sanitize};

/// The width that a record is padded to, so that most line up.
const RECORD_WIDTH: usize = 36;

/// The arguments of `scores`.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// Compare with the records in this file or folder; levels are matched by their boards
    #[arg(long, value_name = "INPUT")]
    against: Option<PathBuf>,
    /// Print one JSON object per level
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Record<'a, T> {
    #[serde(flatten)]
    origin: Origin<'a>,
    #[serde(flatten)]
    scores: T,
    /// Why the level is not valid, if it is not.
    message: Option<String>,
}

/// The sums of one kind of record.
#[derive(Clone, Copy, Default, PartialEq)]
struct Sum {
    levels: usize,
    moves: usize,
    pushes: usize,
}

#[derive(Default)]
struct Totals {
    levels: usize,
    /// In the order of [`records`].
    sums: [Sum; 4],
    /// By moves and by pushes: the levels that are better, equal and worse.
    leads: [[usize; 3]; 2],
    /// The levels that the other collection lacks.
    unmatched: usize,
}

/// Lists each level's records.
pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let mut rivals = Rivals::default();
    if let Some(path) = &args.against {
        for item in (Inputs { paths: vec![path.clone()], ..Inputs::default() }).levels() {
            rivals.add(&item?.entry);
        }
    }
    let (mut out, mut exit, mut totals) = (io::stdout().lock(), Exit::Success, Totals::default());
    for item in args.inputs.levels() {
        let Ok(item) = item.inspect_err(output::error) else {
            exit = Exit::Error;
            continue;
        };
        let (scores, origin) = (rivals.compare(&item.entry), item.origin());
        let message = item.level().err().map(|error| error.to_string());
        exit = exit.max(if message.is_some() { Exit::Error } else { Exit::Success });
        totals.add(&scores);
        let text = match (args.json, args.against.is_some(), message) {
            (true, true, message) => output::json_line(&Record { origin, scores, message }),
            (true, false, message) => {
                output::json_line(&Record { origin, scores: scores.standing, message })
            }
            (false, _, Some(cause)) => {
                format!(
                    "{}  {}  {}\n",
                    item.label(),
                    paint(Exit::Error, "invalid"),
                    sanitize(&cause)
                )
            }
            (false, true, None) => describe_against(&item.label(), &scores),
            (false, false, None) => describe(&item.label(), &scores.standing),
        };
        out.write_all(text.as_bytes())?;
    }
    if !args.json && totals.levels > 0 {
        write!(out, "\n{}", totals.describe(args.against.is_some()))?;
    }
    Ok(exit)
}

fn records(standing: &Standing) -> [&Option<Score>; 4] {
    [&standing.by_moves, &standing.by_pushes, &standing.own_by_moves, &standing.own_by_pushes]
}

/// `230/97/27/15/27/88 (player)`.
fn show_record(record: &Option<Score>) -> String {
    record.as_ref().map_or("none".to_owned(), |Score { scores, author, program, .. }| {
        let maker = program.as_deref().or(author.as_deref()).unwrap_or("player");
        format!("{scores:#} ({})", sanitize(maker))
    })
}

fn describe(label: &str, standing: &Standing) -> String {
    let [moves, pushes, own_moves, own_pushes] = records(standing);
    let line = |label: &str, moves, pushes| {
        format!(
            "{label}  by moves {:<RECORD_WIDTH$}  by pushes {}\n",
            show_record(moves),
            show_record(pushes)
        )
    };
    match moves {
        None => format!("{label}  no solution\n"),
        // A program's record does not hide the player's.
        _ if own_moves.is_some() && (moves, pushes) != (own_moves, own_pushes) => {
            let indent = format!("{:>1$}", "own:", label.chars().count());
            line(label, moves, pushes) + &line(&indent, own_moves, own_pushes)
        }
        _ => line(label, moves, pushes),
    }
}

fn describe_against(label: &str, scores: &Comparison) -> String {
    let Some(against) = &scores.against else {
        return format!("{label}  not in the other collection\n");
    };
    let (ours, theirs) = (records(&scores.standing), records(against));
    let mut text = String::new();
    for (place, (lead, name)) in
        [(scores.in_moves, "moves "), (scores.in_pushes, "pushes")].into_iter().enumerate()
    {
        let verdict = match lead {
            None => return format!("{label}  no solution in either\n"),
            Some(Lead::Better) => paint(Exit::Success, "better"),
            Some(Lead::Equal) => "equal ".to_owned(),
            Some(Lead::Worse) => paint(Exit::No, "worse "),
        };
        let label = if place == 0 { label.to_owned() } else { " ".repeat(label.chars().count()) };
        let (ours, theirs) = (show_record(ours[place]), show_record(theirs[place]));
        text +=
            &format!("{label}  by {name}  {verdict}  {ours:<RECORD_WIDTH$}  against {theirs}\n");
    }
    text
}

impl Totals {
    fn add(&mut self, scores: &Comparison) {
        self.levels += 1;
        self.unmatched += usize::from(scores.against.is_none());
        for (sum, record) in self.sums.iter_mut().zip(records(&scores.standing)) {
            if let Some(Score { scores, .. }) = record {
                (sum.levels, sum.moves, sum.pushes) =
                    (sum.levels + 1, sum.moves + scores.moves, sum.pushes + scores.pushes);
            }
        }
        for (counts, lead) in self.leads.iter_mut().zip([scores.in_moves, scores.in_pushes]) {
            lead.into_iter().for_each(|lead| counts[lead as usize] += 1);
        }
    }

    fn describe(&self, compares: bool) -> String {
        let line = |whose: &str, moves: Sum, pushes: Sum| {
            let [by_moves, by_pushes] =
                [moves, pushes].map(|sum| super::outcome::show_score(sum.moves, sum.pushes));
            let solved = format!("{} of {}", moves.levels, count(self.levels, "level"));
            format!("{whose} {solved}. In all, by moves: {by_moves}; by pushes: {by_pushes}\n")
        };
        let [moves, pushes, own_moves, own_pushes] = self.sums;
        let mut text = line("Solved", moves, pushes);
        if own_moves.levels > 0 && (moves, pushes) != (own_moves, own_pushes) {
            text += &line("Without a program", own_moves, own_pushes);
        }
        for ([better, equal, worse], name) in
            self.leads.iter().zip(["moves", "pushes"]).filter(|_| compares)
        {
            text += &format!("By {name}: {better} better, {equal} equal, {worse} worse\n");
        }
        if compares && self.unmatched > 0 {
            text += &format!("Not in the other collection: {}\n", count(self.unmatched, "level"));
        }
        text
    }
}
