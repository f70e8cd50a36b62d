//! `pushpeg hanoi verify`.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::Context;
use hanoi::{Notation, Status, Verdict};

use super::args::{PuzzleArgs, one_of};
use super::search::{SearchArgs, with_bar};
use crate::exit::Exit;
use crate::{moves_text, output};

/// The arguments of `hanoi verify`.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    puzzle: PuzzleArgs,
    /// The text that holds the moves; - is standard input
    #[arg(default_value = "-", help_heading = None::<&str>)]
    file: PathBuf,
    /// Read only this notation, with its own numbering of pegs [default: read any wording]
    #[arg(long, value_parser = one_of(Notation::ALL, Notation::name))]
    format: Option<Notation>,
    /// Print the verdict as one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    search: SearchArgs,
}

/// Checks the moves and prints the verdict.
pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let puzzle = args.puzzle.resolve()?;
    let is_stdin = args.file.as_os_str() == "-";
    if is_stdin && io::stdin().is_terminal() {
        writeln!(io::stderr(), "Type the moves, such as A -> C, and end with Ctrl-D.")?;
    }
    let name = if is_stdin { "standard input".into() } else { args.file.to_string_lossy() };
    let options = args.search.optional()?;
    let verdict = moves_text::open(&args.file)
        .and_then(|input| with_bar(options, |it| puzzle.verify_with(input, args.format, it)))
        .with_context(|| format!("cannot read {name}"))?;

    let exit = exit_for(verdict.status);
    let line = if args.json {
        output::json_line(&verdict)
    } else {
        format!("{}: {}\n", output::paint(exit, verdict.status), describe(&verdict))
    };
    io::stdout().write_all(line.as_bytes())?;
    Ok(exit)
}

/// The exit code that a list of moves calls for.
pub fn exit_for(status: Status) -> Exit {
    match status {
        Status::Solved => Exit::Success,
        Status::Unfinished | Status::Illegal => Exit::No,
        _ => Exit::Error,
    }
}

fn describe(verdict: &Verdict) -> String {
    if let Some(message) = &verdict.message {
        return output::sanitize(message).into_owned();
    }
    let judgement = match verdict.optimal {
        Some(true) => "optimal",
        Some(false) => "not optimal",
        None => "not known to be optimal",
    };
    format!("{}, {judgement}", output::count(verdict.moves as usize, "move"))
}
