//! Development tasks: `cargo xtask --help` lists them.

mod hanoi;

use clap::Parser;

/// Development tasks for pushpeg.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Measure the solvers.
    Bench,
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Bench => hanoi::run().map(drop),
    }
}
