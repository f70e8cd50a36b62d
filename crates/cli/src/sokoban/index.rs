//! Finding the records about one board in a file of lines, without holding the file in memory.

use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, BufRead, BufReader, Read, Seek};

use sokoban_model::Level;
use sokoban_model::limits::MAX_ENTRY_BYTES;

/// The board on one line, as records name it.
pub fn board_key(level: &Level) -> String {
    level.to_string().replace('\n', "|")
}

/// An index of a file whose lines are a [`board_key`], a tab and a value. It costs 16 bytes a line.
pub struct BoardIndex {
    file: BufReader<File>,
    /// Where `file` stands. Lookups come nearly in file order, so relative seeks keep its buffer.
    position: u64,
    slots: Vec<Slot>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Slot {
    key_hash: u32,
    value_hash: u32,
    offset: u64,
}

impl BoardIndex {
    /// Indexes `file`. A last line that lacks its newline was cut short by a crash, and is ignored.
    pub fn new(mut file: File) -> io::Result<BoardIndex> {
        file.rewind()?;
        let mut index = BoardIndex { file: BufReader::new(file), position: 0, slots: Vec::new() };
        loop {
            let offset = index.position;
            let Some(line) = index.read_line()? else {
                break;
            };
            if let Some((key, value)) = line.split_once('\t') {
                index.slots.push(Slot { key_hash: hash(key), value_hash: hash(value), offset });
            }
        }
        // A board repeated many times would otherwise make every lookup read all its copies.
        index.slots.sort_unstable();
        index.slots.dedup_by_key(|slot| (slot.key_hash, slot.value_hash));
        index.slots.sort_unstable_by_key(|slot| (slot.key_hash, slot.offset));
        Ok(index)
    }

    /// Whether there is no record.
    pub fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    /// The distinct values recorded for `level` in file order, each with a number of its own below
    /// the number of records.
    pub fn find(&mut self, level: &Level) -> io::Result<Vec<(usize, String)>> {
        let key = board_key(level);
        let key_hash = hash(&key);
        let mut values = Vec::new();
        let mut place = self.slots.partition_point(|slot| slot.key_hash < key_hash);
        while let Some(slot) = self.slots.get(place).filter(|slot| slot.key_hash == key_hash) {
            self.file.seek_relative(slot.offset as i64 - self.position as i64)?;
            self.position = slot.offset;
            let line = self.read_line()?.unwrap_or_default();
            values.extend(
                line.split_once('\t')
                    .filter(|(own, _)| *own == key)
                    .map(|(_, value)| (place, value.to_owned())),
            );
            place += 1;
        }
        Ok(values)
    }

    fn read_line(&mut self) -> io::Result<Option<String>> {
        let mut line = Vec::new();
        // Escapes can make a record several times the size of its level's text.
        let longest = 8 * MAX_ENTRY_BYTES as u64;
        self.position += self.file.by_ref().take(longest).read_until(b'\n', &mut line)? as u64;
        Ok(line.strip_suffix(b"\n").map(|line| String::from_utf8_lossy(line).into_owned()))
    }
}

fn hash(text: &str) -> u32 {
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    hasher.finish() as u32
}
