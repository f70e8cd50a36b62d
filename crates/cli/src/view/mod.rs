//! Watching, playing and drawing.
//!
//! `sokoban` and `tower` turn arguments into [`game`]s. The views know only those: [`tui`] for the
//! terminal, [`plain`] for a pipe, and [`picture`] for files.

mod args;
mod game;
mod picture;
mod plain;
mod sokoban;
mod tower;
mod tui;

use std::io::{self, IsTerminal};

use anyhow::{Context, anyhow, ensure};

use self::args::{Drawing, Speed};
use self::game::{Deck, Round, Script};
use self::picture::{Drawable, Look};
pub use self::sokoban::{Command as SokobanCommand, run as run_sokoban};
pub use self::tower::{Command as HanoiCommand, run as run_hanoi};
use self::tui::Playable;
use crate::exit::Exit;
use crate::output;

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

/// Draws a round into a file. Moves that fall short are drawn as far as they go, and reported.
fn render<G: Drawable>(mut round: Round<G>, drawing: &Drawing) -> anyhow::Result<Exit> {
    let format = drawing.format()?;
    let is_still = format.max_moves().is_none();
    let at_start = is_still && drawing.is_at_start();
    let Script { moves, setback } =
        if at_start { Ok(Vec::new()).into() } else { round.take_script() };

    let Round { title, mut game, .. } = round;
    if !moves.is_empty() || setback.is_none() {
        let mut shown = moves.as_slice();
        if is_still {
            let made = drawing.step_within(moves.len().into())?;
            moves[..usize::try_from(made)?].iter().for_each(|&step| game.make(step));
            shown = &[];
        }
        drawing.check_length(shown.len().into())?;
        // A long solution is hurried along, to take about a minute.
        let speed = drawing.speed.or(G::SPEED.max((shown.len() / 60).min(25) as u32));
        let look = Look { title: &title, width: drawing.width, speed };
        let bytes = picture::encode(&game.scene(shown), format, &look)?;
        std::fs::write(&drawing.output, bytes)
            .with_context(|| format!("cannot write {}", drawing.output.display()))?;
    }
    let Some(setback) = setback else {
        return Ok(Exit::Success);
    };
    output::error(&anyhow!("{title}: {}", setback.message));
    Ok(setback.exit)
}
