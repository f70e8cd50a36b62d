//! `pushpeg sokoban verify`.

use std::io::{self, Write};

use serde::Serialize;
use sokoban_model::{Moves, MovesError, Scores, Verdict, VerdictStatus, VerifyOptions, verify};

use super::input::{Item, Origin, Shown};
use super::input_args::Inputs;
use crate::exit::Exit;
use crate::moves_text;
use crate::output::{self, count, paint, sanitize};

/// The arguments of `verify`.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// The moves to replay, as LURD or in words, or a file that holds them [default: each saved move list]
    #[arg(long, value_name = "MOVES|@FILE")]
    solution: Option<String>,
    /// Count a level that starts solved as solved only after at least one push
    #[arg(long)]
    require_push: bool,
    /// Print one JSON object per move list
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Record<'a> {
    #[serde(flatten)]
    origin: Origin<'a>,
    #[serde(flatten)]
    verdict: &'a Verdict,
}

/// Replays the move lists.
pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let given = args
        .solution
        .as_deref()
        .map(moves_text::read)
        .transpose()?
        .map(|text| Moves::from_answer(&text));
    let options = VerifyOptions::default().with_require_push(args.require_push);
    let mut out = io::stdout().lock();
    let (mut exit, mut checked, mut solved) = (Exit::Success, 0, 0);
    for item in args.inputs.levels() {
        let Ok(item) = item.inspect_err(output::error) else {
            exit = Exit::Error;
            continue;
        };
        for verdict in verdicts(&item, given.as_ref(), options) {
            exit = exit.max(exit_for(verdict.status));
            checked += 1;
            solved += usize::from(verdict.status == VerdictStatus::Solved);
            let text = if args.json {
                output::json_line(&Record { origin: item.origin(), verdict: &verdict })
            } else {
                describe(&verdict, &item)
            };
            out.write_all(text.as_bytes())?;
        }
    }
    if !args.json && checked > 1 {
        writeln!(out, "\n{solved} of {checked} solved")?;
    }
    Ok(exit)
}

fn verdicts(
    item: &Item,
    given: Option<&Result<Moves, MovesError>>,
    options: VerifyOptions,
) -> Vec<Verdict> {
    let level = match item.level() {
        Ok(level) => level,
        Err(error) => return vec![Verdict::unplayed(VerdictStatus::Invalid, error)],
    };
    let judge = |moves: &Result<Moves, MovesError>| {
        moves.as_ref().map_or_else(Verdict::from, |moves| verify(level, moves, options))
    };
    if let Some(given) = given {
        return vec![judge(given)];
    }
    let mut verdicts = Vec::new();
    for saved in item.entry.solutions.iter().filter(|saved| !saved.is_reverse()) {
        let mut verdict = judge(&saved.moves());
        verdict.name.clone_from(&saved.title);
        verdicts.push(verdict);
    }
    if verdicts.is_empty() {
        let why = if item.entry.solutions.is_empty() {
            "no saved moves"
        } else {
            "only reverse-mode moves, which are not replayed"
        };
        verdicts.push(Verdict::unplayed(VerdictStatus::Unfinished, why));
    }
    verdicts
}

fn exit_for(status: VerdictStatus) -> Exit {
    match status {
        VerdictStatus::Solved => Exit::Success,
        VerdictStatus::Unfinished | VerdictStatus::Illegal => Exit::No,
        _ => Exit::Error,
    }
}

fn describe(verdict: &Verdict, item: &Item) -> String {
    let Scores { moves, pushes, box_lines, box_changes, pushing_sessions, .. } = verdict.scores;
    let mut detail = verdict.message.clone().unwrap_or_else(|| {
        let scores = [
            (moves, "move"),
            (pushes, "push"),
            (box_lines, "box line"),
            (box_changes, "box change"),
            (pushing_sessions, "pushing session"),
        ];
        scores.map(|(number, noun)| count(number, noun)).join(", ")
    });
    if let Some(name) = &verdict.name {
        detail += &format!(" [{name}]");
    }
    format!(
        "{}  {}  {}\n",
        item.label(),
        paint(exit_for(verdict.status), format!("{:<10}", verdict.status)),
        sanitize(&detail)
    )
}
