//! `pushpeg sokoban list`.

use std::io::{self, Write};

use serde::Serialize;
use sokoban_model::Summary;

use super::input::{Item, Origin, Shown};
use super::input_args::Inputs;
use crate::exit::Exit;
use crate::output::{self, count, paint, sanitize};

/// The arguments of `list`.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// Show each board
    #[arg(long)]
    boards: bool,
    /// Print one JSON object per level
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Record<'a> {
    #[serde(flatten)]
    origin: Origin<'a>,
    #[serde(flatten)]
    summary: Summary,
}

/// Lists the levels.
pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let mut out = io::stdout().lock();
    let mut exit = Exit::Success;
    for item in args.inputs.levels() {
        if !item.as_ref().is_ok_and(|item| item.entry.level.is_ok()) {
            exit = Exit::Error;
        }
        match item {
            Ok(item) if args.json => out.write_all(output::json_line(&record(&item)).as_bytes())?,
            Ok(item) => out.write_all(describe(&item, args.boards).as_bytes())?,
            Err(error) => output::error(&error),
        }
    }
    Ok(exit)
}

fn record(item: &Item) -> Record<'_> {
    let mut summary = Summary::new(&item.entry);
    summary.message = item.level().err().map(|error| error.to_string());
    Record { origin: item.origin(), summary }
}

fn describe(item: &Item, with_board: bool) -> String {
    let mut text = item.label();
    match item.level() {
        Err(error) => {
            text +=
                &format!("  {}  {}", paint(Exit::Error, "invalid"), sanitize(&error.to_string()))
        }
        Ok(level) => {
            text += &format!(
                "  {:>3} x {:<3} {}",
                level.width(),
                level.height(),
                count(level.boxes().len(), "box")
            );
            if !item.entry.solutions.is_empty() {
                text += &format!(", {}", count(item.entry.solutions.len(), "saved move list"));
            }
            if let Some(author) = &item.entry.author {
                text += &format!(", by {}", sanitize(author));
            }
        }
    }
    text.push('\n');
    if with_board {
        text.extend(item.entry.board().lines().map(|row| format!("      {}\n", sanitize(row))));
        text.push('\n');
    }
    text
}
