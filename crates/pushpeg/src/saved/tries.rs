//! The note that counts a level's fruitless searches, so that a resumed batch can take others first.
//! It stays only until a batch has been through the whole file.

use sokoban_model::Entry;

/// What the note starts with.
pub const KEY: &str = "Tried by pushpeg: ";

fn parse(note: &str) -> Option<u32> {
    note.strip_prefix(KEY)?.parse().ok()
}

/// How often the level has been tried.
#[cfg(feature = "files")]
pub fn of(entry: &Entry) -> u32 {
    entry.notes.iter().filter_map(|note| parse(note)).max().unwrap_or(0)
}

/// Notes how often the level has been tried. No note means never.
pub fn set(entry: &mut Entry, tries: u32) {
    entry.notes.retain(|note| parse(note).is_none());
    entry.notes.extend((tries > 0).then(|| format!("{KEY}{tries}")));
}
