//! What a player has done on one board.

use sokoban_play::{Attempt, Record};
use wasm_bindgen::prelude::*;

use super::Game;
use crate::progress::Stored;
use crate::to_json;

/// See [`Record`].
#[wasm_bindgen]
pub struct Saved(Record);

#[wasm_bindgen]
impl Saved {
    /// The record of a board that has not been played. Throws if it is not a level.
    #[wasm_bindgen(constructor)]
    pub fn new(board: &str) -> Result<Saved, JsError> {
        Ok(Saved(Record::new(board.parse()?)))
    }

    /// The name under which to store it.
    pub fn key(&self) -> String {
        Record::key(self.0.level())
    }

    /// Takes in whatever still replays of an earlier [`json`](Self::json), and says whether that
    /// was all of it.
    pub fn merge(&mut self, json: &str) -> bool {
        let Ok(stored) = serde_json::from_str::<Stored>(json) else { return false };
        let (other, is_whole) = stored.restore(self.0.level().clone());
        self.0.merge(other);
        is_whole
    }

    /// The record, for storage.
    pub fn json(&self) -> Result<String, JsError> {
        to_json(&Stored::from(&self.0))
    }

    /// Notes where a game stands, and says whether it is a new best solution.
    pub fn note(&mut self, game: &Game, assisted: bool, title: String) -> Result<bool, JsError> {
        self.0.title = (!title.is_empty()).then_some(title);
        let attempt = Attempt::new(game.position.moves().clone(), assisted);
        if !game.is_solved() || game.pushes() == 0 {
            self.0.set_game(attempt)?;
            return Ok(false);
        }
        self.0.set_game(Attempt::new(Default::default(), false))?;
        Ok(self.0.add_solution(attempt))
    }
}
