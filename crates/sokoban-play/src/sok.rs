//! Records as SOK text, which other Sokoban programs read too.

use sokoban_model::limits::MAX_MOVES;
use sokoban_model::{Collection, Entry, Format, Level, MovesError, SavedMoves, replay};

use crate::{Attempt, Record};

/// What ends the title of a move list that the solver helped with.
const ASSISTED: &str = "(solver-assisted)";

/// Something in saved text that could not be kept.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Damage {
    /// The text is no collection, or a board in it is no level.
    #[error("{0}")]
    Unreadable(String),
    /// A record was asked for, and the text holds another board.
    #[error("it holds another board")]
    OtherBoard,
    /// A move list cannot be read, or is not what its title says.
    #[error("{name}: {reason}")]
    Moves {
        /// The title of the list.
        name: String,
        /// What is wrong with it.
        reason: String,
    },
}

impl Record {
    /// The record as a SOK file of one level.
    pub fn to_sok(&self) -> String {
        export([self])
    }

    /// The record of `level` in `text`, with all that still replays, and what does not.
    pub fn from_sok(level: &Level, text: &str) -> (Record, Vec<Damage>) {
        let mut record = Record::new(level.clone());
        let damage = read(text, |entry, reader| {
            // The board is known, so its moves can outlive damage to its picture.
            reader.restore(&mut record, entry);
            if entry.level.as_ref().is_ok_and(|saved| saved != level) {
                reader.damage.insert(0, Damage::OtherBoard);
            }
        });
        (record, damage)
    }
}

/// Many records as one SOK file.
pub fn export<'a>(records: impl IntoIterator<Item = &'a Record>) -> String {
    let mut collection = Collection::default();
    collection.entries.extend(records.into_iter().map(entry));
    let mut bytes = Vec::new();
    collection.write(&mut bytes, Format::Sok).expect("writing to memory cannot fail");
    String::from_utf8_lossy(&bytes).into_owned()
}

/// A record for each level of a collection, and what could not be kept. Solutions count as the
/// player's own unless they are marked.
pub fn import(text: &str) -> (Vec<Record>, Vec<Damage>) {
    let mut records = Vec::new();
    let damage = read(text, |entry, reader| {
        if let Ok(level) = &entry.level {
            let mut record = Record::new(level.clone());
            reader.restore(&mut record, entry);
            records.push(record);
        }
    });
    (records, damage)
}

fn entry(record: &Record) -> Entry {
    let saved = |kind: &str, Attempt { moves, assisted }: &Attempt| {
        let mark = if *assisted { ASSISTED } else { "" };
        let mut saved = SavedMoves::new(moves);
        saved.title = Some(format!("{kind} {}/{} {mark}", moves.len(), moves.pushes()));
        saved
    };
    let mut entry = Entry::new(record.level().clone());
    entry.title = record.title.clone();
    entry.solutions.extend(record.solutions().iter().map(|solution| saved("Solution", solution)));
    entry.solutions.extend(record.game().map(|game| saved("Snapshot", game)));
    entry
}

fn read(text: &str, mut visit: impl FnMut(&Entry, &mut ListReader)) -> Vec<Damage> {
    let mut reader = ListReader { damage: Vec::new(), steps_left: text.len() + MAX_MOVES };
    match Collection::parse(text) {
        Ok(collection) => {
            for entry in &collection.entries {
                let fault = entry.level.as_ref().err();
                reader.damage.extend(fault.map(|fault| Damage::Unreadable(fault.to_string())));
                visit(entry, &mut reader);
            }
        }
        Err(error) => reader.damage.push(Damage::Unreadable(error.to_string())),
    }
    reader.damage
}

struct ListReader {
    damage: Vec<Damage>,
    /// Run lengths pack millions of steps into a line, so a short text could take minutes.
    steps_left: usize,
}

impl ListReader {
    fn restore(&mut self, record: &mut Record, entry: &Entry) {
        record.title = record.title.take().or_else(|| entry.title.clone());
        for saved in entry.solutions.iter().filter(|saved| !saved.is_reverse()) {
            let name = saved.title.as_deref().unwrap_or("a move list");
            if let Err(reason) = self.restore_list(record, name, saved) {
                self.damage.push(Damage::Moves { name: name.to_owned(), reason });
            }
        }
    }

    fn restore_list(
        &mut self,
        record: &mut Record,
        name: &str,
        saved: &SavedMoves,
    ) -> Result<(), String> {
        if self.steps_left == 0 {
            return Err("the lists before it are too long".to_owned());
        }
        let moves = saved.moves();
        self.steps_left = self.steps_left.saturating_sub(match &moves {
            Ok(moves) => moves.len(),
            Err(MovesError::TooLong) => MAX_MOVES,
            Err(_) => 0,
        });
        let moves = moves.map_err(|error| error.to_string())?;
        let attempt = |moves| Attempt::new(moves, saved.program().is_some());
        let is_solution = name.to_ascii_lowercase().contains("solution");
        let (legal, outcome) = match replay(record.level(), moves.directions()) {
            Ok(played) if played.solved && played.moves.pushes() > 0 => {
                record.add_solution(attempt(played.moves));
                return Ok(());
            }
            Ok(played) if is_solution && !played.solved => {
                return Err("it does not solve the level".to_owned());
            }
            Ok(played) => (played.moves, Ok(())),
            Err(illegal) if is_solution => return Err(illegal.to_string()),
            // A game is worth having as far as it goes.
            Err(illegal) => (illegal.before.clone(), Err(illegal.to_string())),
        };
        record.set_game(attempt(legal)).map_err(|illegal| illegal.to_string())?;
        outcome
    }
}
