//! `pushpeg hanoi`.

use std::io::Write;

use crate::exit::Exit;

/// The Hanoi commands.
#[derive(clap::Subcommand)]
pub enum Command {}

/// Runs one Hanoi command.
pub fn run(command: Command) -> anyhow::Result<Exit> {
    match command {}
}

/// Solves a three-disc tower, for bare `pushpeg`.
pub fn demo(_out: &mut impl Write) -> anyhow::Result<()> {
    Ok(())
}
