//! `pushpeg sokoban optimize`.

use anyhow::Context;
use sokoban_model::{Entry, Level, Moves};
use sokoban_search::{Error, Metric, Options};

use super::batch::{self, Answer, Status, Style, Task};
use super::saved;
use crate::exit::Exit;
use crate::moves_text;

/// The arguments of `optimize`.
#[derive(clap::Args)]
pub struct Args {
    /// What to have fewest of; the other breaks ties
    #[arg(long = "for", value_name = "M", value_enum, default_value_t = Goal::Pushes)]
    goal: Goal,
    /// The moves to shorten, or a file that holds them [default: the best saved solution, or else a new one]
    #[arg(long, value_name = "LURD|@FILE")]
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
    let given: Option<Moves> =
        text.map(|text| text.parse()).transpose().context("--solution is malformed")?;
    let metric = match args.goal {
        Goal::Pushes => Metric::Pushes,
        Goal::Moves => Metric::Moves,
    };
    let work = move |entry: &Entry, level: &Level, options: &Options| {
        let saved = || Some(saved::shortest(saved::solutions(entry), metric)?.moves);
        match given.clone().or_else(saved) {
            Some(start) => shorten(level, &start, metric, options),
            None => solve_and_shorten(level, metric, options),
        }
    };
    let style = Style { json: args.batch.json, with_lower_bound: false, with_before: true };
    let task = Task {
        options: args.batch.limits.options(),
        style,
        with_earlier_output: false,
        work: Box::new(work),
    };
    batch::run(args.batch, task)
}

fn shorten(
    level: &Level,
    start: &Moves,
    metric: Metric,
    options: &Options,
) -> Result<Answer, Error> {
    match sokoban_search::optimize(level, start, metric, options) {
        Ok(outcome) => {
            // Moves as typed may not have their pushes in capitals.
            let before = saved::solving(level, start).map(|start| (start.len(), start.pushes()));
            Ok(Answer { before, ..outcome.into() })
        }
        Err(error @ Error::IllegalStep(_)) => Ok(Answer::failed(Status::Illegal, error)),
        Err(error @ Error::Unfinished { .. }) => Ok(Answer::failed(Status::Unfinished, error)),
        Err(error) => Err(error),
    }
}

/// The level's limits cover both searches together.
fn solve_and_shorten(level: &Level, metric: Metric, options: &Options) -> Result<Answer, Error> {
    let first = sokoban_search::solve(level, options)?;
    let Some(start) = &first.solution else {
        return Ok(first.into());
    };
    let mut rest = options.clone();
    rest.time_limit = options.time_limit.map(|limit| limit.saturating_sub(first.elapsed));
    rest.node_limit = options.node_limit.map(|limit| limit.saturating_sub(first.nodes));
    let mut answer = shorten(level, start, metric, &rest)?;
    answer.nodes += first.nodes;
    Ok(answer)
}
