//! Records as SOK text, which other Sokoban programs read too.

use sokoban_model::{Collection, Entry, Format, Level, MoveList, SavedMoves, Scores};

use crate::lists::{ASSISTED, ListReader, NAMED};
use crate::{Attempt, Record, Role, SavedList, Snapshot};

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
            restore(&mut record, entry, reader);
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
/// player's own unless [a program has signed them](SavedMoves::program).
pub fn import(text: &str) -> (Vec<Record>, Vec<Damage>) {
    let mut records = Vec::new();
    let damage = read(text, |entry, reader| {
        if let Ok(level) = &entry.level {
            let mut record = Record::new(level.clone());
            restore(&mut record, entry, reader);
            records.push(record);
        }
    });
    (records, damage)
}

/// The legal move lists of each level of a collection, the best or not. A board that is no level
/// has none.
pub fn move_lists(text: &str) -> Vec<Vec<SavedList>> {
    let mut lists = Vec::new();
    read(text, |entry, reader| {
        lists.push(entry.level.as_ref().map_or(Vec::new(), |level| reader.read(level, entry)));
    });
    lists
}

fn entry(record: &Record) -> Entry {
    let titled = |saved: SavedMoves, title: String, assisted: bool| {
        saved.titled(format!("{title} {}", if assisted { ASSISTED } else { "" }))
    };
    let scored = |kind: &str, scores: Scores| format!("{kind} {}/{}", scores.moves, scores.pushes);
    let forward = |kind: &str, Attempt { moves, assisted }: &Attempt| {
        titled(SavedMoves::new(moves), scored(kind, moves.scores()), *assisted)
    };
    let mut entry = Entry::new(record.level().clone());
    entry.title = record.title.clone();
    let lists = &mut entry.solutions;
    lists.extend(record.solutions().iter().map(|solution| forward("Solution", solution)));
    lists.extend(record.game().map(|game| forward("Snapshot", game)));
    lists.extend(record.backward().map(|Attempt { moves, assisted }| {
        titled(SavedMoves::reverse(moves), scored("Snapshot", moves.scores()), *assisted)
    }));
    lists.extend(record.snapshots().iter().map(|Snapshot { name, attempt }| {
        let saved = match &attempt.moves {
            MoveList::Forward(moves) => SavedMoves::new(moves),
            MoveList::Reverse(moves) => SavedMoves::reverse(moves),
        };
        titled(saved, format!("{NAMED} {name}"), attempt.assisted)
    }));
    entry
}

fn read(text: &str, mut visit: impl FnMut(&Entry, &mut ListReader)) -> Vec<Damage> {
    let mut reader = ListReader::new(text);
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

fn restore(record: &mut Record, entry: &Entry, reader: &mut ListReader) {
    record.title = record.title.take().or_else(|| entry.title.clone());
    // The reader has replayed them all, so the record refuses none.
    for SavedList { name, role, attempt } in reader.read(record.level(), entry) {
        let assisted = attempt.assisted;
        match (role, attempt.moves) {
            (Role::Solution, MoveList::Forward(moves)) => {
                _ = record.add_solution(Attempt::new(moves, assisted))
            }
            (Role::Game, MoveList::Forward(moves)) => {
                _ = record.set_game(Attempt::new(moves, assisted))
            }
            (Role::Game, MoveList::Reverse(moves)) => {
                _ = record.set_backward(Attempt::new(moves, assisted))
            }
            (_, line) => {
                _ = record.add_snapshot(Snapshot { name, attempt: Attempt::new(line, assisted) })
            }
        }
    }
}
