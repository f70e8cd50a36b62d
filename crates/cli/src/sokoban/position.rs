//! `pushpeg sokoban position`.

use std::io::{self, Write};

use anyhow::{Context, anyhow};
use pushpeg::Locate;
use pushpeg::report::Snapshot;
use serde::Serialize;
use sokoban_model::MoveList;

use super::input::{Item, Origin, Shown};
use super::input_args::Inputs;
use crate::exit::Exit;
use crate::{moves_text, output};

/// The arguments of `position`.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// The moves, or a file that holds them [default: the saved solution with the fewest moves, or else the last saved list]
    #[arg(long, value_name = "MOVES|@FILE")]
    solution: Option<String>,
    /// How many of the moves to make
    #[arg(long, value_name = "STEP|end", default_value = "end", value_parser = parse_step)]
    at: Step,
    /// Print one JSON object per level
    #[arg(long)]
    json: bool,
}

/// A number of steps, or all of them.
#[derive(Clone, Copy)]
struct Step(Option<usize>);

fn parse_step(text: &str) -> Result<Step, &'static str> {
    match text.trim() {
        "end" => Ok(Step(None)),
        number => number
            .parse()
            .map(|it| Step(Some(it)))
            .map_err(|_| "expected a number of steps, or end"),
    }
}

#[derive(Serialize)]
struct Record<'a> {
    #[serde(flatten)]
    origin: Origin<'a>,
    #[serde(flatten)]
    snapshot: Snapshot,
}

/// Prints each level's board at the step. The output is itself a file of levels.
pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let solution = args.solution.as_deref().map(moves_text::read).transpose()?;
    // A slip is found once, before any level.
    solution
        .as_deref()
        .map(MoveList::from_answer)
        .transpose()
        .context("--solution is malformed")?;
    let request = Locate { solution, at: args.at.0 };
    let (mut exit, mut gap) = (Exit::Success, "");
    for item in args.inputs.levels() {
        match item.and_then(|item| show(&item, &request, args.json)) {
            Ok(text) => {
                write!(io::stdout(), "{gap}{text}")?;
                gap = if args.json { "" } else { "\n" };
            }
            Err(error) => {
                output::error(&error);
                exit = Exit::Error;
            }
        }
    }
    Ok(exit)
}

fn show(item: &Item, request: &Locate, json: bool) -> anyhow::Result<String> {
    item.level()?;
    let snapshot = pushpeg::position(&item.entry, request)
        .map_err(|cause| anyhow!("{}: level {}: {cause}", item.file, item.number))?;
    Ok(match json {
        true => output::json_line(&Record { origin: item.origin(), snapshot }),
        false => format!("{}\n", snapshot.board),
    })
}
