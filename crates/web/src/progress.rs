//! A board's [`Record`] as JSON, which is how the browser stores it. SOK would bring every text
//! encoding into the module that has to be small.

use serde::{Deserialize, Serialize};
use sokoban_play::{Attempt, Record};

/// One board's unfinished game and best solutions.
#[derive(Serialize, Deserialize)]
pub struct Stored {
    pub board: String,
    pub title: Option<String>,
    pub game: Option<StoredAttempt>,
    pub solutions: Vec<StoredAttempt>,
}

/// Moves that a player made.
#[derive(Serialize, Deserialize)]
pub struct StoredAttempt {
    pub moves: String,
    pub assisted: bool,
}

impl From<&Record> for Stored {
    fn from(record: &Record) -> Stored {
        let stored = |attempt: &Attempt| StoredAttempt {
            moves: attempt.moves.to_string(),
            assisted: attempt.assisted,
        };
        Stored {
            board: record.level().to_string(),
            title: record.title.clone(),
            game: record.game().map(stored),
            solutions: record.solutions().iter().map(stored).collect(),
        }
    }
}
