//! Starting a game on the terminal, with what was saved of it.

use std::cmp::Reverse;
use std::io::{self, IsTerminal};

use anyhow::ensure;

use super::args::Speed;
use super::round::Deck;
use super::saves::{self, Saveable};
use super::tui::{self, Playable};
use crate::exit::Exit;
use crate::output;

/// Whether standard output can take a full-screen view.
pub fn has_screen() -> bool {
    io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

/// Lets the user play. With `picks_level`, it starts where they last left off.
pub fn play<G: Playable + Saveable + 'static>(
    mut deck: Deck<G>,
    picks_level: bool,
    speed: &Speed,
    saving: &saves::Args,
) -> anyhow::Result<Exit> {
    ensure!(has_screen(), "play needs a terminal; replay and render do not");
    let saves = saving.open()?;
    if let Some(saves) = saves.clone() {
        deck = deck.with_saves(saves);
    }
    if picks_level && let Some(index) = left_off(&deck) {
        deck.first = index;
    }
    let exit = tui::play(deck, speed.or(G::SPEED));
    saves.and_then(|saves| saves.flush()).into_iter().for_each(output::warn);
    exit
}

/// The level last played or, if that was finished, the next that is unsolved.
pub fn left_off<G: Playable>(deck: &Deck<G>) -> Option<usize> {
    let slot = |index| (deck.load)(index).slot;
    let played =
        (0..deck.len).filter_map(|index| Some((slot(index)?.played_at()?, Reverse(index))));
    let (_, Reverse(last)) = played.max()?;
    let is_open = |&index: &usize| {
        let saved = slot(index).map(|slot| slot.recall().0).unwrap_or_default();
        saved.solutions.is_empty() || index == last && saved.game.is_some()
    };
    (last..deck.len).chain(0..last).find(is_open).or(Some(last))
}
