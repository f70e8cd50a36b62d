//! Joining what two copies of a level say, without doubling anything, in time that is linear in
//! what is added.

use std::collections::{HashMap, HashSet};

use sokoban_model::{Entry, SavedMoves};

use super::solution::{OPTIMIZER, SOLVER, is_usual_title};

/// What starts the note that keeps a copy's other title, and its other author.
pub const OTHER_NAMES: [&str; 2] = ["Also titled", "Also credited to"];

/// What an entry already has. Every call on one `Merger` must be given the same entry.
pub struct Merger {
    notes: Lines,
    /// By their letters, and by whether a program found them: where each move list is, and its notes.
    lists: HashMap<(String, bool), (usize, Lines)>,
}

impl Merger {
    /// Takes stock of `entry`.
    pub fn new(entry: &Entry) -> Merger {
        let mut lists: HashMap<_, (_, Lines)> = HashMap::with_capacity(entry.solutions.len());
        for (place, saved) in entry.solutions.iter().enumerate() {
            let (_, notes) = lists.entry(key(saved)).or_insert((place, Lines::default()));
            notes.learn(&saved.notes);
        }
        Merger { notes: Lines::of(&entry.notes), lists }
    }

    /// Adds to `entry` all that `other` says. Where title or author differ, `entry` keeps its own,
    /// and the other's becomes a note.
    pub fn absorb(&mut self, entry: &mut Entry, other: Entry) {
        let mut notes = other.notes;
        notes
            .extend(join_names([&mut entry.title, &mut entry.author], [other.title, other.author]));
        self.notes.add(&mut entry.notes, notes);
        other.solutions.into_iter().for_each(|saved| self.add_moves(entry, saved));
    }

    /// Adds a move list to `entry`. If the same moves are there already, only new notes are added.
    ///
    /// A player's list never gets a program's mark, nor a program's list loses it. Moves that pushpeg
    /// found after the player are no news, but any other two such lists both stay.
    pub fn add_moves(&mut self, entry: &mut Entry, mut saved: SavedMoves) {
        let (letters, is_marked) = key(&saved);
        if is_marked
            && self.lists.contains_key(&(letters.clone(), false))
            && !self.lists.contains_key(&(letters, true))
        {
            saved.notes.retain(|note| note != SOLVER && note != OPTIMIZER);
        }
        let (place, notes) = self
            .lists
            .entry(key(&saved))
            .or_insert_with(|| (entry.solutions.len(), Lines::of(&saved.notes)));
        match entry.solutions.get_mut(*place) {
            Some(old) => {
                let mut more = saved.notes;
                let title = saved.title.filter(|it| old.title.is_none() || !is_usual_title(it));
                more.extend(join_names([&mut old.title, &mut None], [title, None]));
                notes.add(&mut old.notes, more);
            }
            None => entry.solutions.push(saved),
        }
    }
}

/// As [`Merger::absorb`], for what two files say of themselves.
#[cfg(feature = "files")]
pub fn absorb_header(header: &mut sokoban_model::Header, other: sokoban_model::Header) {
    let mut notes = other.notes;
    notes.extend(join_names([&mut header.title, &mut header.author], [other.title, other.author]));
    Lines::of(&header.notes).add(&mut header.notes, notes);
}

/// Fills in a missing title or author, and returns a note for each that differs.
fn join_names(own: [&mut Option<String>; 2], others: [Option<String>; 2]) -> Vec<String> {
    let join = |((own, other), label): ((&mut Option<String>, Option<String>), &str)| {
        let other = other?;
        let own = own.get_or_insert_with(|| other.clone());
        own.split_whitespace().ne(other.split_whitespace()).then(|| format!("{label}: {other}"))
    };
    own.into_iter().zip(others).zip(OTHER_NAMES).filter_map(join).collect()
}

fn key(saved: &SavedMoves) -> (String, bool) {
    (saved.text().split_ascii_whitespace().collect(), saved.program().is_some())
}

/// A set of lines of notes. Writing a file may put `; ` before a line, which is still the same one.
#[derive(Default)]
struct Lines(HashSet<String>);

impl Lines {
    fn of(notes: &[String]) -> Lines {
        let mut lines = Lines::default();
        lines.learn(notes);
        lines
    }

    fn learn(&mut self, notes: &[String]) {
        self.0.extend(notes.iter().flat_map(|note| bare_lines(note)).map(str::to_owned));
    }

    /// Adds to `notes` those of `more` that are not in the set.
    fn add(&mut self, notes: &mut Vec<String>, mut more: Vec<String>) {
        more.retain(|note| !bare_lines(note).all(|line| self.0.contains(line)));
        // Blank lines part what is new, but are no news themselves.
        if more.iter().any(|note| !note.is_empty()) {
            self.learn(&more);
            notes.append(&mut more);
        }
    }
}

fn bare_lines(note: &str) -> impl Iterator<Item = &str> {
    note.split(['\n', '\r']).map(|line| line.trim_start_matches([';', ' ']).trim_end())
}
