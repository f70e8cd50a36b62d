//! `pushpeg sokoban optimize`.

use anyhow::Context;
use sokoban_model::{Entry, Level, Moves};
use sokoban_search::record::{Record, Request};
use sokoban_search::{Metric, Options};

use super::batch::{self, Answer, Task};
use super::{saved, solve};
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
    let text = args.solution.as_deref().map(moves_text::read).transpose()?;
    let given =
        text.as_deref().map(Moves::from_answer).transpose().context("--solution is malformed")?;
    let metric = match args.goal {
        Goal::Pushes => Metric::Pushes,
        Goal::Moves => Metric::Moves,
    };
    let work = move |entry: &Entry, level: &Level, options: &Options| match &given {
        Some(start) => shorten(level, start, metric, options),
        None => shorten_saved(entry, level, metric, options),
    };
    let options = args.batch.options();
    let task = Task {
        options,
        request: Request::Optimize,
        actions: None,
        resumes: false,
        work: Box::new(work),
    };
    batch::run(args.batch, task)
}

/// Starts from the best saved solution, or else from a new one.
fn shorten_saved(entry: &Entry, level: &Level, metric: Metric, options: &Options) -> Answer {
    // On a level that starts solved, a list with no push must not hide the real solutions.
    let best = saved::solutions(entry, options.memory_limit)
        .map(|solution| solution.moves)
        .min_by_key(|moves| (moves.pushes() == 0, saved::lengths(moves, metric)));
    let has_too_long = saved::has_too_long(entry, options.memory_limit);
    let needs_push = options.require_push || has_too_long;
    if let Some(start) = best.filter(|moves| moves.pushes() > 0 || !needs_push) {
        return shorten(level, &start, metric, options);
    }
    let answer = solve_and_shorten(level, metric, &options.clone().with_require_push(needs_push));
    Answer {
        remark: has_too_long.then_some("the saved moves are too long for the limits"),
        ..answer
    }
}

fn shorten(level: &Level, start: &Moves, metric: Metric, options: &Options) -> Answer {
    let result = sokoban_search::optimize(level, start, metric, options);
    Answer::of(result, |result| Record::of_optimize(result, level, start))
}

/// The level's limits cover both searches together.
fn solve_and_shorten(level: &Level, metric: Metric, options: &Options) -> Answer {
    let first = solve::solve(level, options);
    let Record { solution: Some(start), elapsed, nodes, .. } = &first.record else {
        return first;
    };
    let mut rest = options.clone();
    rest.time_limit = options.time_limit.map(|limit| limit.saturating_sub(*elapsed));
    rest.node_limit = options.node_limit.map(|limit| limit.saturating_sub(*nodes));
    let mut answer = shorten(level, start, metric, &rest);
    answer.record.nodes += nodes;
    answer
}
