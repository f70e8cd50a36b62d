//! What a screen needs of a game.

use crossterm::event::KeyCode;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use crate::view::game::Game;

/// A game that can be shown and played in a terminal.
pub trait Playable: Game {
    /// What the player is in the middle of doing, such as holding a disc.
    type Hand: Default;
    /// What the mouse can point at: a square, or a peg.
    type Spot;

    /// The keys that make moves, and what they do.
    fn keys(&self) -> Vec<(&'static str, &'static str)>;
    /// Answers a key. A legal move is returned, not made; an illegal one gives the reason.
    fn press(&self, hand: &mut Self::Hand, key: KeyCode) -> Result<Option<Self::Move>, String>;
    /// What lies at a place on the screen, if the board was drawn in `area`.
    fn locate(&self, hand: &Self::Hand, at: Position, area: Rect) -> Option<Self::Spot>;
    /// Answers the mouse, as [`press`](Self::press) answers a key.
    fn point(
        &self,
        hand: &mut Self::Hand,
        gesture: Gesture,
        spot: Option<Self::Spot>,
    ) -> Result<Vec<Self::Move>, String>;
    /// Why the position cannot be solved, if that can be proved at once.
    fn dead_end(&mut self) -> Option<String>;
    /// How many moves of a solution make one hint, and the hint in words.
    fn hint(solution: &[Self::Move]) -> (usize, String);
    /// Draws the board as large as fits in `area`.
    fn draw(&self, marks: &Marks<Self>, area: Rect, buffer: &mut Buffer);
}

/// What the mouse's first button does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gesture {
    /// It goes down.
    Press,
    /// The mouse moves while it is down.
    Drag,
    /// It comes up.
    Release,
}

/// What is drawn over a board.
pub struct Marks<'a, G: Playable + ?Sized> {
    /// The player's hand; none in a replay.
    pub hand: Option<&'a G::Hand>,
    /// The moves that a hint suggests.
    pub hint: &'a [G::Move],
    /// The move under way, and how far it has got, from 0 to 1.
    pub moving: Option<(G::Move, f32)>,
}
