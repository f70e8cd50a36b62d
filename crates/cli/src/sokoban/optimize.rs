//! `pushpeg sokoban optimize`.

use pushpeg::{Metric, Optimize, Request};

use super::batch;
use crate::exit::Exit;
use crate::moves_text;

/// The arguments of `optimize`.
#[derive(clap::Args)]
pub struct Args {
    /// What to have fewest of; the other breaks ties
    #[arg(long = "for", value_name = "M", value_enum, default_value_t = Goal::Pushes)]
    goal: Goal,
    /// The moves to shorten, or a file that holds them [default: the best saved solution, or else a new one]
    #[arg(long, value_name = "MOVES|@FILE")]
    solution: Option<String>,
    /// Moves to make first; the solution goes on from there
    #[arg(long, value_name = "MOVES|@FILE")]
    after: Option<String>,
    #[command(flatten)]
    batch: batch::Args,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Goal {
    Pushes,
    Moves,
}

/// Shortens a solution of each level.
pub fn run(args: Args) -> anyhow::Result<Exit> {
    let read =
        |moves: Option<String>, option| moves.map(|it| moves_text::lurd(&it, option)).transpose();
    let request = Optimize {
        solution: read(args.solution, "--solution")?,
        metric: match args.goal {
            Goal::Pushes => Metric::Pushes,
            Goal::Moves => Metric::Moves,
        },
        require_push: args.batch.require_push,
        after: read(args.after, "--after")?.unwrap_or_default(),
    };
    batch::run(&args.batch, Request::Optimize(request), None)
}
