//! `pushpeg sokoban solve`.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use pushpeg::{Algorithm, Metric, Notation, Request, Solve};

use super::batch;
use super::input_args::notation_parser;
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

/// Solves the levels.
pub fn run(args: Args) -> anyhow::Result<Exit> {
    let after = args.after.map(|moves| moves_text::lurd(&moves, "--after")).transpose()?;
    let request = Solve {
        algorithm: args.algorithm,
        optimal: args.optimal,
        require_push: args.batch.require_push,
        after: after.unwrap_or_default(),
        resume: args.resume,
    };
    request.check()?;
    batch::run(&args.batch, Request::Solve(request), args.actions)
}
