//! Watching, playing and drawing.
//!
//! `sokoban` and `tower` turn arguments into [`game`]s. The views know only those: [`tui`] for the
//! terminal, [`plain`] for a pipe, and [`render`] for files.

mod args;
mod game;
mod plain;
mod render;
mod sheet;
mod sokoban;
mod tower;
mod tui;

use std::io::{self, IsTerminal};

use anyhow::ensure;

use self::args::Speed;
use self::game::Deck;
pub use self::sokoban::{Command as SokobanCommand, run as run_sokoban};
pub use self::tower::{Command as HanoiCommand, run as run_hanoi};
use self::tui::Playable;
use crate::exit::Exit;

/// The most moves a second that can be asked for.
const MAX_SPEED: u32 = 1 << 16;

/// Whether standard output can take a full-screen view.
fn has_screen() -> bool {
    io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

fn play<G: Playable>(deck: Deck<G>, speed: &Speed) -> anyhow::Result<Exit> {
    ensure!(has_screen(), "play needs a terminal; replay and render do not");
    tui::play(deck, speed.or(G::SPEED))
}
