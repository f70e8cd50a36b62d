//! `pushpeg hanoi`.

mod args;
mod explore;
mod grade;
mod search;
mod solve;
mod trace;
mod verify;

use std::io::{self, Write};

use hanoi::{BigUint, Puzzle};

pub use self::args::{METHODS, PuzzleArgs, one_of};
pub use self::search::{SearchArgs, refusal_as_limit, with_bar};
pub use self::verify::exit_for;
use crate::exit::Exit;
use crate::output;

/// The Hanoi commands, apart from the views.
#[derive(clap::Subcommand)]
pub enum Command {
    /// Print the moves, one to a line
    Solve(solve::Args),
    /// Print the fewest moves, or for a tower on five pegs or more the fewest known
    Count {
        #[command(flatten)]
        puzzle: PuzzleArgs,
        #[command(flatten)]
        search: SearchArgs,
    },
    /// Print each disc's peg, smallest first, after K moves
    State {
        #[command(flatten)]
        puzzle: PuzzleArgs,
        /// How many moves have been made
        #[arg(value_name = "K", value_parser = args::whole_number, allow_negative_numbers = true)]
        played: BigUint,
        #[command(flatten)]
        search: SearchArgs,
    },
    /// Check a list of moves, in any notation and inside other text
    Verify(verify::Args),
    /// Grade models' answers: a line of JSON out for each line in
    Grade(grade::Args),
    /// Print each move beside the calls under way, the task stack, or the rule that fired
    Trace(trace::Args),
    /// Count the states at each distance from the start
    Explore(explore::Args),
}

/// Runs one Hanoi command.
pub fn run(command: Command) -> anyhow::Result<Exit> {
    refusal_as_limit(dispatch(command))
}

fn dispatch(command: Command) -> anyhow::Result<Exit> {
    match command {
        Command::Solve(args) => solve::run(&args)?,
        Command::Count { puzzle, search } => count(&puzzle.resolve()?, &search)?,
        Command::State { puzzle, played, search } => {
            writeln!(io::stdout(), "{}", search.solve(&puzzle.resolve()?)?.state_after(played)?)?;
        }
        Command::Trace(args) => trace::run(&args)?,
        Command::Explore(args) => explore::run(&args)?,
        Command::Verify(args) => return verify::run(&args),
        Command::Grade(args) => return grade::run(&args),
    }
    Ok(Exit::Success)
}

fn count(puzzle: &Puzzle, search: &SearchArgs) -> anyhow::Result<()> {
    let options = search.needed()?;
    let no_search = options.clone().with_memory_limit(0);
    writeln!(io::stdout(), "{}", with_bar(options, |options| puzzle.count(options))?)?;
    // What takes a search is proved by it.
    if puzzle.solve_with(&no_search).is_ok_and(|solution| !solution.is_optimal()) {
        output::warn("this is Frame–Stewart's count: the fewest known, but not proved least");
    }
    Ok(())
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
