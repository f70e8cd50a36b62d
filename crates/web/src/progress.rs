//! A board's [`Record`] as JSON, which is how the browser stores it. SOK would bring every text
//! encoding into the module that has to be small.

use std::fmt::Display;

use serde::{Deserialize, Serialize};
use sokoban_play::{Attempt, Record, Snapshot};

/// One board's unfinished games, snapshots and best solutions.
#[derive(Serialize, Deserialize)]
pub struct Stored {
    pub board: String,
    pub title: Option<String>,
    pub game: Option<StoredAttempt>,
    pub backward: Option<StoredAttempt>,
    pub snapshots: Vec<StoredAttempt>,
    pub solutions: Vec<StoredAttempt>,
}

/// Moves that a player made.
#[derive(Serialize, Deserialize)]
pub struct StoredAttempt {
    /// Only a snapshot, or a file's list, has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    pub moves: String,
    pub assisted: bool,
}

impl StoredAttempt {
    pub fn new(attempt: &Attempt<impl Display>) -> StoredAttempt {
        StoredAttempt { name: None, moves: attempt.moves.to_string(), assisted: attempt.assisted }
    }

    pub fn named(name: &str, attempt: &Attempt<impl Display>) -> StoredAttempt {
        StoredAttempt { name: Some(name.to_owned()), ..StoredAttempt::new(attempt) }
    }
}

impl From<&Record> for Stored {
    fn from(record: &Record) -> Stored {
        let named = |Snapshot { name, attempt }: &Snapshot| StoredAttempt::named(name, attempt);
        Stored {
            board: record.level().to_string(),
            title: record.title.clone(),
            game: record.game().map(StoredAttempt::new),
            backward: record.backward().map(StoredAttempt::new),
            snapshots: record.snapshots().iter().map(named).collect(),
            solutions: record.solutions().iter().map(StoredAttempt::new).collect(),
        }
    }
}
