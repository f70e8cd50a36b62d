//! What is saved of a board, and the trait that each puzzle's file implements.

use std::path::PathBuf;
use std::sync::Arc;

use crate::view::game::Game;

/// Moves that a player made from the start.
#[derive(Clone)]
pub struct Attempt<M> {
    /// The moves.
    pub moves: Vec<M>,
    /// Whether the solver helped.
    pub assisted: bool,
}

/// What is remembered of one board. All of it is known to replay.
pub struct Saved<M> {
    /// The unfinished game.
    pub game: Option<Attempt<M>>,
    /// The solutions worth keeping.
    pub solutions: Vec<Attempt<M>>,
}

impl<M> Default for Saved<M> {
    fn default() -> Self {
        Saved { game: None, solutions: Vec::new() }
    }
}

/// The file of one board.
pub trait Format<M>: Send + Sync {
    /// Its path within the folder.
    fn name(&self) -> PathBuf;
    /// All in `text` that still replays, and the first thing that does not.
    fn read(&self, text: &str) -> (Saved<M>, Option<String>);
    /// The text of the game and of the best of the solutions.
    fn write(&self, saved: Saved<M>) -> String;
}

/// A game that can be saved.
pub trait Saveable: Game {
    /// The file of this board. The title is only for whoever reads it.
    fn format(&self, title: &str) -> Arc<dyn Format<Self::Move>>;
}
