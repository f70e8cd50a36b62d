//! `pushpeg sokoban`.

mod analyze;
pub(crate) mod args;
mod arrange;
mod batch;
mod collection_file;
mod compare;
mod convert;
mod generate;
mod grade;
pub(crate) mod input;
pub(crate) mod input_args;
mod label;
mod list;
pub(crate) mod measure;
mod optimize;
pub(crate) mod outcome;
mod position;
mod progress;
mod scores;
mod solve;
mod verify;

use std::io::Write;

use anyhow::Context;
use pushpeg::input::LevelSet;

use self::input::Shown;
use self::input_args::Inputs;
use crate::exit::Exit;

/// The embedded level that bare `pushpeg` solves: small, but not trivial.
const DEMO_LEVEL: usize = 3;

/// The Sokoban commands, apart from the views.
#[derive(clap::Subcommand)]
pub enum Command {
    /// Solve levels
    ///
    /// If the -o file exists, its levels are matched with the inputs' by board, then by title or
    /// order, and joined as by `convert --merge`. Those that are in no input stay at the end, and a
    /// file that holds no level is not overwritten. With --resume, a copy of a board borrows a
    /// solution of up to 100,000 steps from another copy. --shard splits the levels that --level has
    /// picked.
    ///
    /// From a pipe, a level is solved once the next has begun, or with -o once the pipe has ended. It
    /// waits longer while the text's encoding, or the side on which its titles stand, is in doubt.
    Solve(solve::Args),
    /// Shorten the moves given, or else the best saved solution, or else a new one
    ///
    /// On a level that starts solved, it prefers a saved solution with a push, and keeps at least one
    /// push. That result is called optimal only with --require-push.
    Optimize(optimize::Args),
    /// List levels, and say what is wrong with the invalid ones
    List(list::Args),
    /// Replay the moves given, or else each saved move list
    Verify(verify::Args),
    /// Print the board at a step of the moves given, or else of a saved solution
    Position(position::Args),
    /// Show each level's best solutions and who made them, or how two files compare
    Scores(scores::Args),
    /// Say why levels are unsolvable, how hard they are, and what they could do without
    Analyze(analyze::Args),
    /// Write levels as .sok, .xsb or .slc; join, sort, de-duplicate, prune, name or turn them
    Convert(convert::Args),
    /// Run the four blind searches and the default solver on each level: states, time and length
    Compare(compare::Args),
    /// Make new levels, each with a proved shortest solution
    ///
    /// The -o file is saved about once a second, and an old one stays if no level was made. Ctrl-C
    /// keeps the best of any --hardest level under way. For --node-limit, a node is a layout of the
    /// boxes, and each room tried costs 400 more.
    Generate(generate::Args),
    /// Grade models' answers: a line of JSON out for each line in
    Grade(grade::Args),
    /// Give the exact distance and the best moves of the states in and near a shortest solution
    Label(label::Args),
}

/// Runs one Sokoban command.
pub fn run(command: Command) -> anyhow::Result<Exit> {
    match command {
        Command::Solve(args) => solve::run(args),
        Command::Optimize(args) => optimize::run(args),
        Command::List(args) => list::run(&args),
        Command::Verify(args) => verify::run(&args),
        Command::Position(args) => position::run(&args),
        Command::Scores(args) => scores::run(&args),
        Command::Compare(args) => compare::run(&args),
        Command::Analyze(args) => analyze::run(&args),
        Command::Convert(args) => convert::run(&args),
        Command::Generate(args) => generate::run(&args),
        Command::Grade(args) => grade::run(args),
        Command::Label(args) => label::run(&args),
    }
}

/// Solves one embedded level, for bare `pushpeg`.
pub fn demo(out: &mut impl Write) -> anyhow::Result<()> {
    let demo = Inputs { level: Some(LevelSet::only(DEMO_LEVEL)), ..Default::default() };
    let item = demo.levels().next().context("an embedded level is missing")??;
    let level = item.level()?;
    let outcome = pushpeg::solve(&item.entry, &Default::default(), &Default::default());
    let moves = outcome.solution.context("an embedded level was not solved")?;
    writeln!(out, "Sokoban, level {}: {}\n", item.number, item.title())?;
    level.to_string().lines().try_for_each(|row| writeln!(out, "  {row}"))?;
    Ok(writeln!(out, "\nSolved in {}: {moves}", outcome::show_score(moves.len(), moves.pushes()))?)
}
