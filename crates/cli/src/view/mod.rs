//! Watching, playing and drawing.

use crate::exit::Exit;

/// The viewing commands of `pushpeg sokoban`.
#[derive(clap::Subcommand)]
pub enum SokobanCommand {}

/// Runs one viewing command.
pub fn run_sokoban(command: SokobanCommand) -> anyhow::Result<Exit> {
    match command {}
}
