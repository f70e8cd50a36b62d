//! The full-screen views: `replay` and `play`.
//!
//! Only `terminal` touches the terminal, so tests can drive the rest. After a deliberate change to a
//! screen, run them with `INSTA_UPDATE=always` and review the snapshots.
//!
//! Nothing slow runs between a key and the screen. Searches, the expansion of saved solutions and
//! saving have threads of their own, and the check for a dead position runs once a frame.

mod app;
mod keeper;
mod list;
mod play;
mod playable;
mod replay;
mod screen;
mod search;
mod sokoban;
mod standing;
mod tape;
mod terminal;
#[cfg(test)]
mod tests;
mod tower;
mod viewport;

use std::io::{self, Write};

use self::app::App;
use self::play::Play;
pub use self::playable::Playable;
use self::replay::Replay;
use super::round::Deck;
use crate::exit::Exit;
use crate::output;

/// Shows solutions until the user leaves.
pub fn replay<G: Playable>(deck: Deck<G>, speed: u32) -> anyhow::Result<Exit> {
    let mut app = App::<G, Replay<G>>::new(deck, speed);
    let exit = terminal::run(&mut app)?;
    app.levels().filter_map(Replay::warning).for_each(output::warn);
    Ok(app.levels().map(Replay::exit).fold(exit, Exit::max))
}

/// Lets the user play until they leave, then prints the moves made in each level.
pub fn play<G: Playable>(deck: Deck<G>, speed: u32) -> anyhow::Result<Exit> {
    let mut app = App::<G, Play<G>>::new(deck, speed);
    let exit = terminal::run(&mut app);
    app.leave();
    for summary in app.levels().flat_map(Play::summary) {
        writeln!(io::stdout(), "{summary}")?;
    }
    exit
}
