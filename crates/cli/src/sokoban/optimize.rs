//! `pushpeg sokoban optimize`.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use pushpeg::{Measure, Optimize, Request};

use super::batch;
use crate::exit::Exit;
use crate::moves_text;

/// The arguments of `optimize`.
#[derive(clap::Args)]
pub struct Args {
    /// What to have fewest of; the others break ties, in this order
    #[arg(long = "for", value_name = "M", default_value = "pushes",
        value_parser = PossibleValuesParser::new(Measure::ALL.map(Measure::name)).try_map(|name| name.parse::<Measure>()))]
    measure: Measure,
    /// The moves to shorten, or a file that holds them [default: the best saved solution, or else a new one]
    #[arg(long, value_name = "MOVES|@FILE")]
    solution: Option<String>,
    /// Moves to make first; the solution goes on from there
    #[arg(long, value_name = "MOVES|@FILE")]
    after: Option<String>,
    /// Pass over the levels that the -o file says it has had for as long
    #[arg(long, requires = "output", conflicts_with_all = ["solution", "after"])]
    resume: bool,
    #[command(flatten)]
    batch: batch::Args,
}

/// Shortens a solution of each level.
pub fn run(args: Args) -> anyhow::Result<Exit> {
    let read =
        |moves: Option<String>, option| moves.map(|it| moves_text::lurd(&it, option)).transpose();
    let request = Optimize {
        solution: read(args.solution, "--solution")?,
        metric: args.measure,
        resume: args.resume,
        require_push: args.batch.require_push,
        after: read(args.after, "--after")?.unwrap_or_default(),
    };
    batch::run(&args.batch, Request::Optimize(request), None)
}
