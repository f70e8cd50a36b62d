//! `pushpeg sokoban grade`.

use std::path::PathBuf;

use anyhow::{Context, anyhow};
use grade::Oracle;
use grade::sokoban::{Attempt, Grade, Rules};
use sokoban_model::{Entry, LevelFault, Notation, Symbols};
use sokoban_search::Options;

use super::args::Limits;
use super::input_args::notation_parser;
use crate::exit::Exit;
use crate::grading::{self, AnswerArgs, Task};

/// The arguments of `grade`.
#[derive(clap::Args)]
#[command(mut_arg("time_limit", |arg| {
    arg.default_value("10s").help("Time for each answer's distances: 30, 500ms, 10m; 0 is no limit")
}))]
pub struct Args {
    /// JSON lines, each with board, answer, and optionally id, notation and symbols; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// The notation of the lines that name none
    #[arg(long, value_name = "N", value_parser = notation_parser(), default_value = "xsb")]
    notation: Notation,
    /// The boards' own characters, as in 'wall=X,floor=.,goal=G,box=J,worker=M,edge=wall'
    #[arg(long, value_name = "MAP")]
    symbols: Option<Symbols>,
    /// What a blocked move is
    #[arg(long, value_name = "RULE", default_value = "illegal")]
    blocked: Blocked,
    /// Ignore the moves after the win, as the training environments do
    #[arg(long)]
    stop_when_solved: bool,
    /// Make no search, and leave null the fields that need one
    #[arg(long)]
    no_distances: bool,
    #[command(flatten)]
    answer: AnswerArgs,
    /// Changes nothing: the results are always JSON
    #[arg(long, hide = true)]
    json: bool,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Blocked {
    /// It ends the answer
    Illegal,
    /// It is no move, as in the training environments
    Ignore,
}

/// Grades each line.
pub fn run(args: Args) -> anyhow::Result<Exit> {
    let whole = args.limits.options();
    let (oracle, options) = share(&whole);
    let mut rules = Rules::default();
    rules.ignore_blocked = args.blocked == Blocked::Ignore;
    rules.stop_when_solved = args.stop_when_solved;
    rules.answer_in = args.answer.answer_in;
    let grade = move |task: &Task| {
        let notation = task.text("notation").map_or(Ok(args.notation), |name| name.parse())?;
        let symbols = task.text("symbols").map(|text| text.parse()).transpose()?;
        let symbols = symbols.as_ref().or(args.symbols.as_ref());
        let board = task.rows("board", symbols.is_some()).context("the line has no board")?;
        let entry = match symbols {
            Some(symbols) => Entry::parse_with_symbols(&board, symbols),
            None => Entry::parse(&board, notation),
        };
        let entry = entry.map_err(|error| match error.fault {
            LevelFault::Notation(other) => anyhow!(
                "board: {}; add \"notation\": \"{other}\" to the line, or give --notation {other}",
                error.fault
            ),
            _ => anyhow!("board: {error}"),
        })?;
        let attempt = Attempt::play(&entry, notation, &task.answer()?, rules);
        Ok(if args.no_distances {
            attempt.grade().clone()
        } else {
            attempt.measure(&oracle, &options)
        })
    };
    let threads = if args.no_distances { 1 } else { whole.threads };
    grading::run(&args.file, threads, grade, Grade::invalid)
}

/// An oracle with half of the memory, and the options of one of the threads that share the rest.
pub fn share(whole: &Options) -> (Oracle, Options) {
    let half = whole.memory_limit.unwrap_or(usize::MAX) / 2;
    (Oracle::new(half), whole.clone().with_threads(1).with_memory_limit(half / whole.threads))
}
