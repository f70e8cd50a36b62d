//! `pushpeg hanoi trace`.

use std::io::{self, BufWriter, Write};

use hanoi::trace::{Line, Trace};
use hanoi::{BigUint, Method};

use super::args::{METHODS, PuzzleArgs, one_of};
use super::solve::spare_terminal;
use crate::output;

/// The arguments of `hanoi trace`.
#[derive(clap::Args)]
pub struct Args {
    /// What to show beside each move: the calls under way, the task stack, or the rule that fired
    #[arg(long, default_value = "recursive", value_parser = one_of(METHODS, Method::name))]
    method: Method,
    /// Leave out the first K moves
    #[arg(long, value_name = "K", default_value_t = 0)]
    skip: u64,
    /// Stop after M moves
    #[arg(long, value_name = "M")]
    take: Option<u64>,
    /// Print one JSON object per move
    #[arg(long)]
    json: bool,
    /// Print to a terminal even if there are more than about a million moves
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    puzzle: PuzzleArgs,
}

/// Prints each move with its reason.
pub fn run(args: &Args) -> anyhow::Result<()> {
    let puzzle = args.puzzle.resolve()?;
    let trace = Trace::new(&puzzle, args.method)?;
    let (count, skip) = (puzzle.solve()?.count().clone(), BigUint::from(args.skip));
    if skip > count {
        return Err(hanoi::Error::OutOfRange { number: skip, count }.into());
    }
    let end = args.take.map_or(count.clone(), |take| count.min(&skip + take));
    if !args.force {
        spare_terminal(&(&end - skip))?;
    }

    let last = u64::try_from(end).unwrap_or(u64::MAX);
    let width = last.to_string().len().max("step".len());
    let mut out = BufWriter::new(io::stdout().lock());
    for line in (args.skip..last).map_while(|made| trace.at(made + 1)) {
        if args.json {
            out.write_all(output::json_line(&line).as_bytes())?;
            continue;
        }
        let Line { number, step, reason, .. } = line;
        if number == args.skip + 1 {
            writeln!(out, "{:>width$}  disc  move    {}", "step", reason.heading().to_lowercase())?;
        }
        writeln!(out, "{number:>width$}  {:>4}  {step}  {reason}", step.disc)?;
    }
    Ok(out.flush()?)
}
