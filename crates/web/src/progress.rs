//! A board's [`Record`] as JSON, which is how the browser stores it. SOK would bring every text
//! encoding into the module that has to be small.

use serde::{Deserialize, Serialize};
use sokoban_model::Level;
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

impl Stored {
    /// Whatever replays on `level`, and whether that is all of it.
    pub fn restore(self, level: Level) -> (Record, bool) {
        let read =
            |stored: StoredAttempt| Some(Attempt::new(stored.moves.parse().ok()?, stored.assisted));
        let mut record = Record::new(level);
        record.title = self.title;
        let mut is_whole = (self.game)
            .is_none_or(|game| read(game).is_some_and(|game| record.set_game(game).is_ok()));
        for solution in self.solutions {
            is_whole &= read(solution).is_some_and(|solution| record.add_solution(solution));
        }
        (record, is_whole)
    }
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
