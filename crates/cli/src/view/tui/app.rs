//! What `replay` and `play` share: the levels, the speed, and the keys that change them.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::time::Duration;

use crossterm::event::{KeyCode, MouseButton, MouseEventKind};
use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::style::Color;

use super::list::{List, Row};
use super::playable::{Gesture, Marks, Playable};
use super::screen::{Areas, Screen};
use super::standing::Standing;
use crate::view::args::MAX_SPEED;
use crate::view::round::{Deck, Round};

/// One level being watched or played. It touches no terminal and no clock, so tests can drive it.
pub trait Mode<G: Playable> {
    /// The keys that the mouse wheel stands for: up, and down.
    const WHEEL: [KeyCode; 2];

    /// Opens a level.
    fn open(round: Round<G>) -> Self;
    /// Answers a key.
    fn press(&mut self, key: KeyCode);
    /// Answers the mouse's first button, on a screen that was drawn with these areas.
    fn point(&mut self, gesture: Gesture, at: Position, areas: Areas);
    /// Lets enough time pass for this many moves, and takes any answer from the solver.
    fn advance(&mut self, moves: f32);
    /// Whether the screen changes even if no key is pressed.
    fn is_busy(&self) -> bool;
    /// Stops any search, because another level is being shown or the program is ending.
    fn leave(&mut self);
    /// How far the player has got.
    fn standing(&self) -> Standing {
        Standing::default()
    }
    /// What to draw.
    fn screen(&self) -> Screen<'_, G>;
}

/// The levels, of which one is on the screen, or else their list.
pub struct App<G: Playable, M> {
    deck: Deck<G>,
    /// Every level opened so far, so that going back finds it as it was left.
    opened: BTreeMap<usize, M>,
    index: usize,
    speed: u32,
    /// Made when first wanted, since that reads every level's saved game.
    list: Option<List>,
    is_listing: bool,
    areas: Cell<Areas>,
}

impl<G: Playable, M: Mode<G>> App<G, M> {
    /// Opens the deck's first level.
    pub fn new(deck: Deck<G>, speed: u32) -> Self {
        let (index, opened, areas) = (deck.first, BTreeMap::new(), Cell::default());
        let mut app = App { deck, opened, index, speed, list: None, is_listing: false, areas };
        app.current();
        app
    }

    fn current(&mut self) -> &mut M {
        self.opened.entry(self.index).or_insert_with(|| M::open((self.deck.load)(self.index)))
    }

    fn shown_list(&mut self) -> Option<&mut List> {
        self.list.as_mut().filter(|_| self.is_listing)
    }

    /// The levels that have been opened, in order.
    pub fn levels(&self) -> impl Iterator<Item = &M> {
        self.opened.values()
    }

    /// Answers a key.
    pub fn press(&mut self, key: KeyCode) {
        if let Some(list) = self.shown_list() {
            let selected = list.selected;
            return match key {
                KeyCode::Enter | KeyCode::Char(' ') => self.go_to(selected),
                KeyCode::Esc | KeyCode::Char('l') | KeyCode::Tab => self.is_listing = false,
                _ => list.press(key),
            };
        }
        match key {
            KeyCode::Char('l') | KeyCode::Tab if self.deck.len > 1 => self.show_list(),
            KeyCode::Char('n') | KeyCode::PageDown => self.go_to(self.index + 1),
            KeyCode::Char('p') | KeyCode::PageUp => self.go_to(self.index.wrapping_sub(1)),
            KeyCode::Char('+' | '=') => self.speed = (self.speed * 2).min(MAX_SPEED),
            KeyCode::Char('-' | '_') => self.speed = (self.speed / 2).max(1),
            _ => self.current().press(key),
        }
    }

    /// Answers the mouse.
    pub fn mouse(&mut self, event: MouseEventKind, at: Position) {
        let [up, down] = if self.is_listing { [KeyCode::Up, KeyCode::Down] } else { M::WHEEL };
        let gesture = match event {
            MouseEventKind::Down(MouseButton::Left) => Gesture::Press,
            MouseEventKind::Drag(MouseButton::Left) => Gesture::Drag,
            MouseEventKind::Up(MouseButton::Left) => Gesture::Release,
            MouseEventKind::Down(MouseButton::Right) => return self.press(KeyCode::Esc),
            MouseEventKind::ScrollUp => return self.press(up),
            MouseEventKind::ScrollDown => return self.press(down),
            _ => return,
        };
        let areas = self.areas.get();
        let Some(list) = self.shown_list() else {
            return self.current().point(gesture, at, areas);
        };
        match list.row_at(at).filter(|_| gesture == Gesture::Press) {
            Some(index) if index == list.selected => self.go_to(index),
            Some(index) => list.select(index),
            None => {}
        }
    }

    fn show_list(&mut self) {
        let row = |index| {
            let Round { title, number, slot, .. } = (self.deck.load)(index);
            Row {
                title,
                number: number.unwrap_or(index + 1),
                standing: slot.map(|slot| Standing::of::<G>(&slot.recall().0)).unwrap_or_default(),
            }
        };
        let list =
            self.list.get_or_insert_with(|| List::new((0..self.deck.len).map(row).collect()));
        for (&index, level) in &self.opened {
            list.rows[index].standing = level.standing();
        }
        list.select(self.index);
        self.is_listing = true;
    }

    fn go_to(&mut self, index: usize) {
        self.is_listing = false;
        if index < self.deck.len && index != self.index {
            self.leave();
            self.index = index;
            self.current();
        }
    }

    /// Winds up the level that is on the screen.
    pub fn leave(&mut self) {
        self.current().leave();
    }

    /// Lets time pass. Behind the list, it stands still.
    pub fn advance(&mut self, time: Duration) {
        let moves = if self.is_listing { 0.0 } else { time.as_secs_f32() * self.speed as f32 };
        self.current().advance(moves);
    }

    /// Whether the screen changes even if no key is pressed.
    pub fn is_busy(&self) -> bool {
        !self.is_listing && self.opened[&self.index].is_busy()
    }

    /// Fills the buffer.
    pub fn draw(&self, buffer: &mut Buffer, colour: bool) {
        if let Some(list) = self.list.as_ref().filter(|_| self.is_listing) {
            let (room, game) = (list.draw(buffer), (self.deck.load)(list.selected).game);
            game.draw(&Marks { hand: None, hint: &[], moving: None }, room, buffer);
        } else {
            let mut screen = self.opened[&self.index].screen();
            let mut place = String::new();
            if self.deck.len > 1 {
                place = format!("{} of {}", self.index + 1, self.deck.len);
                screen.keys.extend([("n/p", "level"), ("l", "list")]);
            }
            screen.keys.push(("q", "quit"));
            self.areas.set(screen.draw(&place, self.speed, buffer));
        }
        if !colour {
            for cell in &mut buffer.content {
                cell.set_fg(Color::Reset).set_bg(Color::Reset);
            }
        }
    }
}
