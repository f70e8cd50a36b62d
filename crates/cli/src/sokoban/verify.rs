//! `pushpeg sokoban verify`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::ensure;
use pushpeg::batch::save_own;
use pushpeg::input::{Levels, Source};
use serde::Serialize;
use sokoban_model::{Level, Measure, MoveList, MovesError, Verdict, VerdictStatus, VerifyOptions};

use super::input::{Item, Origin, Shown};
use super::input_args::Inputs;
use super::outcome::show_count;
use crate::exit::Exit;
use crate::moves_text;
use crate::output::{self, paint, sanitize};

/// The arguments of `verify`.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// The moves to replay, as LURD, in words or in reverse mode, or a file that holds them [default: each saved move list]
    #[arg(long, value_name = "MOVES|@FILE")]
    solution: Option<String>,
    /// Save those moves as your own, for each level that they solve, with the collection as SOK; it may be the input
    #[arg(short, long, value_name = "FILE", requires = "solution")]
    output: Option<PathBuf>,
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
        .map(|text| MoveList::from_answer(&text));
    let options = VerifyOptions::default().with_require_push(args.require_push);
    let path = args.output.as_deref();
    ensure!(path != Some(Path::new("-")), "-o needs a file: standard output carries the results");
    let mut sources = args.inputs.sources(path);
    if path.is_some() {
        sources.iter_mut().try_for_each(Source::make_rereadable)?;
    }
    // With an `-o` file it goes on when nobody reads the results.
    let print = |text: &str| match path {
        Some(_) => output::print_if_read(text),
        None => io::stdout().write_all(text.as_bytes()),
    };
    let (mut exit, mut checked, mut solved) = (Exit::Success, 0, 0);
    for item in Levels::new(sources.clone().into(), args.inputs.selection()) {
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
            print(&text)?;
        }
    }
    if !args.json && checked > 1 {
        print(&format!("\n{solved} of {checked} solved\n"))?;
    }
    match (path, given) {
        (Some(path), Some(Ok(moves))) if solved > 0 => {
            let is_enough =
                |level: &Level| moves.verify(level, options).status == VerdictStatus::Solved;
            let solution = |level: &Level| moves.solution(level).filter(|_| is_enough(level));
            save_own(sources, args.inputs.selection(), path, solution)?
                .iter()
                .for_each(output::warn);
            if !args.json {
                print(&format!("Saved to {}\n", sanitize(&path.to_string_lossy())))?;
            }
        }
        (Some(_), _) => output::warn("nothing was saved, since the moves solve no level"),
        _ => {}
    }
    Ok(exit)
}

fn verdicts(
    item: &Item,
    given: Option<&Result<MoveList, MovesError>>,
    options: VerifyOptions,
) -> Vec<Verdict> {
    let level = match item.level() {
        Ok(level) => level,
        Err(error) => return vec![Verdict::unplayed(VerdictStatus::Invalid, error)],
    };
    let judge = |moves: &Result<MoveList, MovesError>| {
        moves.as_ref().map_or_else(Verdict::from, |moves| moves.verify(level, options))
    };
    if let Some(given) = given {
        return vec![judge(given)];
    }
    let mut verdicts = Vec::new();
    for saved in &item.entry.solutions {
        let mut verdict = judge(&saved.list());
        verdict.name.clone_from(&saved.title);
        verdicts.push(verdict);
    }
    if verdicts.is_empty() {
        verdicts.push(Verdict::unplayed(VerdictStatus::Unfinished, "no saved moves"));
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
    let scores = || Measure::ALL.map(|measure| show_count(&verdict.scores, measure)).join(", ");
    let mut detail = verdict.message.clone().unwrap_or_else(scores);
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
