//! `pushpeg sokoban`.

use crate::exit::Exit;
use crate::view;

/// The Sokoban commands.
#[derive(clap::Subcommand)]
pub enum Command {
    #[command(flatten)]
    View(view::SokobanCommand),
}

/// Runs one Sokoban command.
pub fn run(command: Command) -> anyhow::Result<Exit> {
    match command {
        Command::View(command) => view::run_sokoban(command),
    }
}
