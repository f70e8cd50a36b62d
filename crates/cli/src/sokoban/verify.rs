//! `pushpeg sokoban verify`.

use std::io::{self, Write};

use serde::Serialize;
use sokoban_model::{Level, Moves, MovesError, Scores, replay};

use super::args::Inputs;
use super::input::{Item, Levels, Origin};
use crate::exit::Exit;
use crate::moves_text;
use crate::output::{self, count, paint, sanitize};

/// The arguments of `verify`.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// The moves to replay, or a file that holds them [default: each saved move list]
    #[arg(long, value_name = "LURD|@FILE")]
    solution: Option<String>,
    /// Print one JSON object per move list
    #[arg(long)]
    json: bool,
}

/// What one move list comes to.
struct Verdict {
    status: &'static str,
    exit: Exit,
    /// The title of the saved move list.
    name: Option<String>,
    step: Option<usize>,
    /// Of the moves that could be made.
    scores: Scores,
    message: Option<String>,
}

#[derive(Serialize)]
struct Record<'a> {
    #[serde(flatten)]
    origin: Origin<'a>,
    status: &'static str,
    name: Option<&'a str>,
    step: Option<usize>,
    moves: usize,
    pushes: usize,
    box_lines: usize,
    box_changes: usize,
    pushing_sessions: usize,
    message: Option<&'a str>,
}

/// Replays the move lists.
pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let given =
        args.solution.as_deref().map(moves_text::read).transpose()?.map(|text| text.parse());
    let mut out = io::stdout().lock();
    let (mut exit, mut checked, mut solved) = (Exit::Success, 0, 0);
    for item in Levels::open(&args.inputs) {
        let Ok(item) = item.inspect_err(output::error) else {
            exit = Exit::Error;
            continue;
        };
        for verdict in verdicts(&item, given.as_ref()) {
            exit = exit.max(verdict.exit);
            checked += 1;
            solved += usize::from(verdict.exit == Exit::Success);
            let text = if args.json { verdict.to_json(&item) } else { verdict.describe(&item) };
            out.write_all(text.as_bytes())?;
        }
    }
    if !args.json && checked > 1 {
        writeln!(out, "\n{solved} of {checked} solved")?;
    }
    Ok(exit)
}

fn verdicts(item: &Item, given: Option<&Result<Moves, MovesError>>) -> Vec<Verdict> {
    let level = match item.level() {
        Ok(level) => level,
        Err(error) => {
            return vec![Verdict::new("invalid", Exit::Error, Some(error.to_string()))];
        }
    };
    if let Some(given) = given {
        return vec![judge(level, given)];
    }
    let forward = item.entry.solutions.iter().filter(|saved| !saved.is_reverse());
    let mut verdicts: Vec<_> = forward
        .map(|saved| Verdict { name: saved.title.clone(), ..judge(level, &saved.moves()) })
        .collect();
    if verdicts.is_empty() {
        let why = if item.entry.solutions.is_empty() {
            "no saved moves"
        } else {
            "only reverse-mode moves, which are not replayed"
        };
        verdicts.push(Verdict::new("unfinished", Exit::No, Some(why.to_owned())));
    }
    verdicts
}

fn judge(level: &Level, moves: &Result<Moves, MovesError>) -> Verdict {
    match moves.as_ref().map(|moves| replay(level, moves.directions())) {
        Err(error) => Verdict::new("malformed", Exit::Error, Some(error.to_string())),
        Ok(Err(illegal)) => Verdict {
            step: Some(illegal.step),
            scores: illegal.before.scores(),
            ..Verdict::new("illegal", Exit::No, Some(illegal.to_string()))
        },
        Ok(Ok(played)) if played.solved => {
            Verdict { scores: played.moves.scores(), ..Verdict::new("solved", Exit::Success, None) }
        }
        Ok(Ok(played)) => {
            let message =
                format!("the moves leave {} off the goals", count(played.boxes_off_goal, "box"));
            Verdict {
                scores: played.moves.scores(),
                ..Verdict::new("unfinished", Exit::No, Some(message))
            }
        }
    }
}

impl Verdict {
    fn new(status: &'static str, exit: Exit, message: Option<String>) -> Verdict {
        Verdict { status, exit, name: None, step: None, scores: Scores::default(), message }
    }

    fn to_json(&self, item: &Item) -> String {
        output::json_line(&Record {
            origin: item.origin(),
            status: self.status,
            name: self.name.as_deref(),
            step: self.step,
            moves: self.scores.moves,
            pushes: self.scores.pushes,
            box_lines: self.scores.box_lines,
            box_changes: self.scores.box_changes,
            pushing_sessions: self.scores.pushing_sessions,
            message: self.message.as_deref(),
        })
    }

    fn describe(&self, item: &Item) -> String {
        let Scores { moves, pushes, box_lines, box_changes, pushing_sessions, .. } = self.scores;
        let mut detail = self.message.clone().unwrap_or_else(|| {
            let scores = [
                (moves, "move"),
                (pushes, "push"),
                (box_lines, "box line"),
                (box_changes, "box change"),
                (pushing_sessions, "pushing session"),
            ];
            scores.map(|(number, noun)| count(number, noun)).join(", ")
        });
        if let Some(name) = &self.name {
            detail += &format!(" [{name}]");
        }
        format!(
            "{}  {}  {}\n",
            item.label(),
            paint(self.exit, format!("{:<10}", self.status)),
            sanitize(&detail)
        )
    }
}
