//! `pushpeg hanoi`.

mod args;
mod solve;
mod verify;

use std::io::{self, Write};

use hanoi::{BigUint, Puzzle};

pub use self::args::PuzzleArgs;
pub use self::verify::exit_for;
use crate::exit::Exit;

/// The Hanoi commands, apart from the views.
#[derive(clap::Subcommand)]
pub enum Command {
    /// Print the moves, one to a line
    Solve(solve::Args),
    /// Print the exact number of moves
    Count(PuzzleArgs),
    /// Print each disc's peg, smallest first, after K moves
    State {
        #[command(flatten)]
        puzzle: PuzzleArgs,
        /// How many moves have been made
        #[arg(value_name = "K", value_parser = args::whole_number, allow_negative_numbers = true)]
        played: BigUint,
    },
    /// Check a list of moves, in any notation and inside other text
    Verify(verify::Args),
}

/// Runs one Hanoi command.
pub fn run(command: Command) -> anyhow::Result<Exit> {
    match command {
        Command::Solve(args) => solve::run(&args)?,
        Command::Count(puzzle) => writeln!(io::stdout(), "{}", puzzle.resolve()?.solve()?.count())?,
        Command::State { puzzle, played } => {
            writeln!(io::stdout(), "{}", puzzle.resolve()?.solve()?.state_after(played)?)?;
        }
        Command::Verify(args) => return verify::run(&args),
    }
    Ok(Exit::Success)
}

/// Solves a three-disc tower, for bare `pushpeg`.
pub fn demo(out: &mut impl Write) -> anyhow::Result<()> {
    let solution = Puzzle::classic(3)?.solve()?;
    writeln!(out, "Tower of Hanoi: 3 discs from A to C in {} moves", solution.count())?;
    for step in solution.moves() {
        writeln!(out, "{step}")?;
    }
    Ok(())
}
