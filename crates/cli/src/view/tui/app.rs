//! What `replay` and `play` share: the levels, the speed, and the keys that change them.

use std::collections::BTreeMap;
use std::time::Duration;

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::style::Color;

use super::Playable;
use super::screen::Screen;
use crate::view::MAX_SPEED;
use crate::view::game::{Deck, Round};

/// One level being watched or played. It touches no terminal and no clock, so tests can drive it.
pub trait Mode<G: Playable> {
    /// Opens a level.
    fn open(round: Round<G>) -> Self;
    /// Answers a key.
    fn press(&mut self, key: KeyCode);
    /// Lets enough time pass for this many moves, and takes any answer from the solver.
    fn advance(&mut self, moves: f32);
    /// Whether the screen changes even if no key is pressed.
    fn is_busy(&self) -> bool;
    /// Stops any search, because another level is being shown.
    fn leave(&mut self);
    /// What to draw.
    fn screen(&self) -> Screen<'_, G>;
}

/// The levels, of which one is on the screen.
pub struct App<G: Playable, M> {
    deck: Deck<G>,
    /// Every level opened so far, so that going back finds it as it was left.
    opened: BTreeMap<usize, M>,
    index: usize,
    speed: u32,
}

impl<G: Playable, M: Mode<G>> App<G, M> {
    /// Opens the deck's first level.
    pub fn new(deck: Deck<G>, speed: u32) -> Self {
        let mut app = App { index: deck.first, deck, opened: BTreeMap::new(), speed };
        app.current();
        app
    }

    fn current(&mut self) -> &mut M {
        self.opened.entry(self.index).or_insert_with(|| M::open((self.deck.load)(self.index)))
    }

    /// The levels that have been opened, in order.
    pub fn levels(&self) -> impl Iterator<Item = &M> {
        self.opened.values()
    }

    /// Answers a key.
    pub fn press(&mut self, key: KeyCode) {
        match key {
            KeyCode::Char('n') | KeyCode::PageDown => self.go_to(self.index + 1),
            KeyCode::Char('p') | KeyCode::PageUp => self.go_to(self.index.wrapping_sub(1)),
            KeyCode::Char('+' | '=') => self.speed = (self.speed * 2).min(MAX_SPEED),
            KeyCode::Char('-' | '_') => self.speed = (self.speed / 2).max(1),
            _ => self.current().press(key),
        }
    }

    fn go_to(&mut self, index: usize) {
        if index < self.deck.len {
            self.current().leave();
            self.index = index;
            self.current();
        }
    }

    /// Lets time pass.
    pub fn advance(&mut self, time: Duration) {
        let moves = time.as_secs_f32() * self.speed as f32;
        self.current().advance(moves);
    }

    /// Whether the screen changes even if no key is pressed.
    pub fn is_busy(&self) -> bool {
        self.opened[&self.index].is_busy()
    }

    /// Fills the buffer.
    pub fn draw(&self, buffer: &mut Buffer, colour: bool) {
        let mut screen = self.opened[&self.index].screen();
        let mut place = String::new();
        if self.deck.len > 1 {
            place = format!("{} of {}", self.index + 1, self.deck.len);
            screen.keys.push(("n/p", "level"));
        }
        screen.keys.push(("q", "quit"));
        screen.draw(&place, self.speed, buffer);
        if !colour {
            for cell in &mut buffer.content {
                cell.set_fg(Color::Reset).set_bg(Color::Reset);
            }
        }
    }
}
