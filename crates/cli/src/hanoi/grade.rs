//! `pushpeg hanoi grade`.

use std::path::PathBuf;

use anyhow::{Context, anyhow};
use grade::hanoi::{Grade, Grader};
use hanoi::{Error, Puzzle, Rules};

use super::search::SearchArgs;
use crate::exit::Exit;
use crate::grading::{self, AnswerArgs, Task};

/// The arguments of `hanoi grade`.
#[derive(clap::Args)]
pub struct Args {
    /// JSON lines, each with discs, answer, and optionally id, pegs, variant, from and to; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    #[command(flatten)]
    answer: AnswerArgs,
    /// Changes nothing: the results are always JSON
    #[arg(long, hide = true)]
    json: bool,
    #[command(flatten)]
    search: SearchArgs,
}

/// Grades each line. A search that is large enough to gain by it uses every core itself.
pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let options = args.search.optional()?;
    let (grader, answer_in) = (Grader::default(), args.answer.answer_in);
    let grade = move |task: &Task| {
        Ok(grader.grade_in(&puzzle(task)?, &task.answer()?, answer_in, &options))
    };
    grading::run(&args.file, 1, grade, Grade::invalid)
}

fn puzzle(task: &Task) -> anyhow::Result<Puzzle> {
    let discs = task.number("discs")?.context("the line has no discs")?;
    let variant = task.text("variant").map(|name| name.parse()).transpose()?;
    let rules = Rules::new(task.number("pegs")?.unwrap_or(3), variant.unwrap_or_default())?;
    let [from, to] = ["from", "to"].map(|name| task.text(name));
    Puzzle::between(rules, discs, from.as_deref(), to.as_deref()).map_err(|error| match error {
        Error::BadState { end: "start", reason } => anyhow!("from: {reason}"),
        Error::BadState { reason, .. } => anyhow!("to: {reason}"),
        error => error.into(),
    })
}
