//! Development tasks: `cargo xtask --help` lists them.

mod bench;
#[cfg(feature = "calibration")]
mod calibrate;
mod difficulty;
mod dist;
mod distance_tables;
mod growth;
mod hanoi;
mod latency;
mod paths;
mod table;
#[cfg(feature = "training")]
mod train;
mod web;

use std::process::ExitCode;

use clap::Parser;

/// Development tasks for pushpeg.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Measure the solvers: the standard suite, or the levels and solvers you choose.
    Bench(Box<bench::Args>),
    /// Compare two earlier runs of `bench`, level by level.
    Compare {
        /// The run to compare against: its name, or the path of its ledger.
        #[arg(default_value = bench::PREVIOUS_RUN)]
        old: String,
        /// The run to judge.
        #[arg(default_value = bench::LATEST_RUN)]
        new: String,
    },
    /// Generate large, easy levels, and show how a solve grows with their boxes.
    Growth(growth::Args),
    /// Time each slice of a search and each deadlock check, as a game would make them.
    Latency(latency::Args),
    /// Fit the table of work costs to the clock.
    #[cfg(feature = "calibration")]
    Calibrate(calibrate::Args),
    /// Train the policy on a corpus of levels, and put its weights in the crate.
    #[cfg(feature = "training")]
    Train(train::Args),
    /// Train the policy on a corpus of levels, and put its weights in the crate.
    #[cfg(not(feature = "training"))]
    #[command(disable_help_flag = true)]
    Train {
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        args: Vec<std::ffi::OsString>,
    },
    /// Fit the difficulty rating to how often people fail, and cross-validate it.
    Difficulty(difficulty::Args),
    /// Time distance tables beside `step-bfs`, and check that the two agree.
    Tables(distance_tables::Args),
    /// Pack the binary, shell completions, man page, manual and licences into an archive.
    Dist,
    /// Build the site and the JavaScript package.
    Web(web::Args),
}

fn main() -> ExitCode {
    let result = match Task::parse() {
        Task::Bench(args) => bench::run(&args),
        Task::Compare { old, new } => bench::compare_runs(&old, &new),
        Task::Growth(args) => growth::run(&args),
        Task::Latency(args) => latency::run(&args),
        #[cfg(feature = "calibration")]
        Task::Calibrate(args) => calibrate::run(&args),
        #[cfg(feature = "training")]
        Task::Train(args) => train::run(&args),
        #[cfg(not(feature = "training"))]
        Task::Train { args } => build_and_train(&args),
        Task::Difficulty(args) => difficulty::run(&args),
        Task::Tables(args) => distance_tables::run(&args),
        Task::Dist => dist::run(),
        Task::Web(args) => web::run(&args),
    };
    if let Err(error) = result {
        eprintln!("error: {error:#}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

/// The trainer takes minutes to compile, so only this task builds it.
#[cfg(not(feature = "training"))]
fn build_and_train(args: &[std::ffi::OsString]) -> anyhow::Result<()> {
    let mut cargo = std::process::Command::new(env!("CARGO"));
    cargo.args(["run", "--release", "--package", "xtask", "--features", "training", "--", "train"]);
    anyhow::ensure!(cargo.args(args).status()?.success(), "the training failed");
    Ok(())
}
