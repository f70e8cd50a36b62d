//! What a player has done on one board.

use std::str::FromStr;

use sokoban_model::Level;
use sokoban_play::{Attempt, Record, Snapshot};
use wasm_bindgen::prelude::*;

use crate::progress::{Stored, StoredAttempt};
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
        let (other, is_whole) = restore(stored, self.0.level().clone());
        self.0.merge(other);
        is_whole
    }

    /// The record, for storage.
    pub fn json(&self) -> Result<String, JsError> {
        to_json(&Stored::from(&self.0))
    }
}

/// Whatever of `stored` replays on `level`, and whether that is all of it.
fn restore(stored: Stored, level: Level) -> (Record, bool) {
    let mut record = Record::new(level);
    record.title = stored.title;
    let mut is_whole = (stored.game)
        .is_none_or(|game| read(&game).is_some_and(|game| record.set_game(game).is_ok()));
    is_whole &= (stored.backward)
        .is_none_or(|game| read(&game).is_some_and(|game| record.set_backward(game)));
    for snapshot in stored.snapshots {
        let (attempt, name) = (read(&snapshot), snapshot.name.unwrap_or_default());
        is_whole &= attempt.is_some_and(|attempt| record.add_snapshot(Snapshot { name, attempt }));
    }
    for solution in stored.solutions {
        is_whole &= read(&solution).is_some_and(|solution| record.add_solution(solution));
    }
    (record, is_whole)
}

fn read<M: FromStr>(stored: &StoredAttempt) -> Option<Attempt<M>> {
    Some(Attempt::new(stored.moves.parse().ok()?, stored.assisted))
}
