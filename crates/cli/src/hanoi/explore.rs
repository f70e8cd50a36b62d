//! `pushpeg hanoi explore`.

use std::io::{self, BufWriter, Write};

use super::args::PuzzleArgs;
use super::search::{SearchArgs, with_bar};

/// The arguments of `hanoi explore`.
#[derive(clap::Args)]
#[command(mut_arg("to", |to| to.hide(true)))]
pub struct Args {
    /// Print the result as one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    search: SearchArgs,
}

/// Prints how many states lie at each distance.
pub fn run(args: &Args) -> anyhow::Result<()> {
    let puzzle = args.puzzle.resolve()?;
    let found = with_bar(args.search.needed()?, |options| puzzle.explore(options))?;
    let mut out = BufWriter::new(io::stdout().lock());
    if args.json {
        // On three pegs there may be millions of layers, so the line is not built in memory.
        serde_json::to_writer(&mut out, &found)?;
        writeln!(out)?;
    } else {
        let width = found.states.to_string().len().max("states".len());
        writeln!(out, "distance  {:>width$}", "states")?;
        for (distance, states) in found.layers.iter().enumerate() {
            writeln!(out, "{distance:>8}  {states:>width$}")?;
        }
        let widest = found.layers.iter().max().unwrap_or(&0);
        writeln!(out, "radius {}, widest layer {widest}, {} in all", found.radius, found.states)?;
    }
    Ok(out.flush()?)
}
