//! The saved moves of an earlier output file, put aside on disk to be found again by board.

use std::io::{BufWriter, Write};

use sokoban_model::{Collection, Entry, Format, Header, Level, Writer};

use crate::sokoban::index::{BoardIndex, board_key};
use crate::sokoban::saved;
use crate::sokoban::source::Source;

/// Each record's value is a level with its saved moves, as SOK text in a JSON string.
pub struct Shelf {
    index: BoardIndex,
    /// For each record, whether [`Shelf::restore`] has been asked for its board.
    claimed: Vec<bool>,
}

impl Shelf {
    /// Puts aside the saved moves of `source`.
    pub fn new(source: &Source) -> anyhow::Result<Shelf> {
        let mut file = BufWriter::new(tempfile::tempfile()?);
        let mut records = 0;
        for entry in source.open()? {
            let entry = entry?;
            let Ok(level) = entry.level else { continue };
            let key = board_key(&level);
            let mut text = Vec::new();
            if !entry.solutions.is_empty() {
                let mut bare = Entry::new(level);
                bare.solutions = entry.solutions;
                Writer::new(&mut text, Format::Sok, &Header::default()).write(&bare)?;
            }
            writeln!(file, "{key}\t{}", serde_json::to_string(&String::from_utf8(text)?)?)?;
            records += 1;
        }
        Ok(Shelf { index: BoardIndex::new(file.into_inner()?)?, claimed: vec![false; records] })
    }

    /// Adds the moves that were saved with the board of `entry`.
    pub fn restore(&mut self, entry: &mut Entry) -> anyhow::Result<()> {
        let Ok(level) = &entry.level else {
            return Ok(());
        };
        for (record, value) in self.index.find(level)? {
            self.claimed[record] = true;
            let text: String = serde_json::from_str(&value)?;
            if !text.is_empty() {
                let shelved =
                    Collection::parse(&text)?.entries.into_iter().flat_map(|old| old.solutions);
                shelved.for_each(|solution| saved::add(entry, solution));
            }
        }
        Ok(())
    }

    /// Whether [`Shelf::restore`] has been asked for `level`.
    pub fn is_claimed(&mut self, level: &Level) -> anyhow::Result<bool> {
        Ok(self.index.find(level)?.iter().any(|&(record, _)| self.claimed[record]))
    }
}
