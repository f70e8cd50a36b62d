//! `pushpeg sokoban solve`.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use pushpeg::{Algorithm, Metric, Notation, Request, Solve};

use super::batch;
use super::input_args::{Inputs, notation_parser};
use crate::exit::Exit;
use crate::moves_text;

/// The arguments of `solve`.
#[derive(clap::Args)]
pub struct Args {
    /// The search to run
    #[arg(long, value_name = "A", default_value = "auto",
        value_parser = PossibleValuesParser::new(Algorithm::ALL.iter().map(describe)).try_map(|name| name.parse::<Algorithm>()))]
    algorithm: Algorithm,
    /// Prove the solution best by this measure; a second measure breaks ties
    #[arg(long, value_name = "M",
        value_parser = PossibleValuesParser::new(Metric::ALL.iter().map(|m| m.name())).try_map(|name| name.parse::<Metric>()))]
    optimal: Option<Metric>,
    /// Solve on from the position after these moves
    #[arg(long, value_name = "MOVES|@FILE")]
    after: Option<String>,
    /// Fill only the goals in the rectangle with these corners, counted from 1, moving only the boxes in it
    #[arg(long, value_name = "ROW,COLUMN,ROW,COLUMN", value_parser = parse_rectangle)]
    within: Option<[usize; 4]>,
    /// Reach the boxes of the board in this file, and its worker's region, instead of the goals
    #[arg(long, value_name = "FILE")]
    target: Option<PathBuf>,
    /// Also give each solution as that notation's users submit it
    #[arg(long, value_name = "N", value_parser = notation_parser())]
    actions: Option<Notation>,
    /// Skip the levels already solved in the -o file, and take untried ones first
    #[arg(long, requires = "output")]
    resume: bool,
    #[command(flatten)]
    batch: batch::Args,
}

fn describe(algorithm: &Algorithm) -> PossibleValue {
    PossibleValue::new(algorithm.name()).help(match algorithm {
        Algorithm::Auto => {
            "Several guided searches side by side: the quickest, and best for hard levels"
        }
        Algorithm::StepBfs => {
            "Breadth-first over the worker's steps: fewest moves, for small levels"
        }
        Algorithm::StepDfs => {
            "Depth-first over the worker's steps: any solution, often a very long one"
        }
        Algorithm::PushBfs => "Breadth-first over box pushes: fewest pushes, for small levels",
        Algorithm::PushDfs => "Depth-first over box pushes: any solution, often a long one",
        _ => "",
    })
}

/// The corners, counted from 0.
fn parse_rectangle(text: &str) -> Result<[usize; 4], &'static str> {
    let place = |number: &str| number.trim().parse::<usize>().ok()?.checked_sub(1);
    let places: Option<Vec<usize>> = text.split(',').map(place).collect();
    let expected = "expected the row and column of two corners, counted from 1, such as 1,1,6,9";
    places.and_then(|places| places.try_into().ok()).ok_or(expected)
}

/// The one board of a file, as XSB. It is written as the `levels` are, or else as XSB.
fn read_target(path: &Path, levels: &Inputs) -> anyhow::Result<String> {
    let read = |file: Inputs| {
        let mut boards = file.levels();
        let entry = boards.next().context("it has no board")??.entry;
        ensure!(boards.next().is_none(), "{} has more than one board", path.display());
        match &entry.level {
            Ok(level) => Ok(level.to_string()),
            Err(error) => Ok(error
                .draft()
                .with_context(|| format!("{}: {error}", path.display()))?
                .to_string()),
        }
    };
    let plain = || Inputs { paths: vec![path.to_owned()], ..Inputs::default() };
    let alike = Inputs { symbols: levels.symbols.clone(), notation: levels.notation, ..plain() };
    read(alike).or_else(|error| read(plain()).map_err(|_| error)).context("--target")
}

/// Solves the levels.
pub fn run(args: Args) -> anyhow::Result<Exit> {
    let after = args.after.map(|moves| moves_text::lurd(&moves, "--after")).transpose()?;
    let request = Solve {
        algorithm: args.algorithm,
        optimal: args.optimal,
        require_push: args.batch.require_push,
        after: after.unwrap_or_default(),
        resume: args.resume,
        within: args.within.map(Vec::from),
        target: args.target.map(|path| read_target(&path, &args.batch.inputs)).transpose()?,
    };
    request.check()?;
    batch::run(&args.batch, Request::Solve(request), args.actions)
}
