//! Turning a level with all that is saved of it, and joining the copies of a level into one.

use std::collections::HashMap;

use sokoban_design::{Fingerprint, alignment, fingerprint};
use sokoban_model::{Entry, Level, Moves, Position, SavedMoves, Square, Symmetry, replay};
use sokoban_play::walk_to;
use sokoban_search::Metric;

use super::merge::Merger;
use super::solution::{self, Solution, is_usual_title};
use super::tries;

/// Turns or mirrors the board of `entry` and its move lists. An invalid level does not change.
///
/// # Errors
/// If a list cannot be turned, since it cannot be read. The entry then stays as it is, so that the
/// list still fits its board. The cause is for the user.
pub fn transform(entry: &mut Entry, symmetry: Symmetry) -> Result<(), String> {
    let Ok(level) = &entry.level else { return Ok(()) };
    // A new entry, since the names of a PDDL problem belong to the old squares.
    let mut turned = Entry::new(level.transformed(symmetry));
    for saved in &entry.solutions {
        turned.solutions.push(saved.transformed(symmetry).map_err(|error| {
            let name = saved.title.as_deref().unwrap_or("move list");
            format!("its saved {name:?} cannot be turned with it: {error}")
        })?);
    }
    (turned.title, turned.author) = (entry.title.take(), entry.author.take());
    turned.notes = std::mem::take(&mut entry.notes);
    *entry = turned;
    Ok(())
}

/// When two levels count as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Likeness {
    /// They have the same board.
    Board,
    /// They have the same fingerprint, so one may be turned, mirrored or decorated.
    Puzzle,
}

#[derive(PartialEq, Eq, Hash)]
enum Key {
    Board(String, bool),
    Puzzle(Fingerprint),
}

/// The distinct levels among those added, in the order in which each first came. Each has the
/// solutions, notes and names of all its copies.
#[derive(Default)]
pub struct Distinct {
    /// The levels.
    pub entries: Vec<Entry>,
    /// How many were joined to an earlier one.
    pub joined: usize,
    /// How many copies stay, because a move list of theirs fits only their own board.
    pub kept_apart: usize,
    /// Only a level that comes again needs a merger.
    places: HashMap<Key, (usize, Option<Box<Merger>>)>,
}

impl Distinct {
    /// Joins `entry` to the first level that has that `likeness` to it, or else adds it.
    pub fn add(&mut self, mut entry: Entry, likeness: Likeness) {
        // The count belongs to one batch, such as one shard's.
        tries::set(&mut entry, 0);
        let key = match (&entry.level, likeness) {
            (Ok(level), Likeness::Puzzle) => Key::Puzzle(fingerprint(level)),
            (Err(_), Likeness::Puzzle) => return self.entries.push(entry),
            (level, Likeness::Board) => Key::Board(entry.board(), level.is_ok()),
        };
        let (index, merger) = self.places.entry(key).or_insert((self.entries.len(), None));
        let Some(first) = self.entries.get_mut(*index) else {
            return self.entries.push(entry);
        };
        if let (Ok(from), Ok(to)) = (&entry.level, &first.level) {
            let Some(lists) = carried(&entry.solutions, from, to) else {
                self.kept_apart += 1;
                return self.entries.push(entry);
            };
            entry.solutions = lists;
        }
        merger.get_or_insert_with(|| Box::new(Merger::new(first))).absorb(first, entry);
        self.joined += 1;
    }
}

/// The move `lists` of one drawing of a puzzle, as they are played on another.
fn carried(lists: &[SavedMoves], from: &Level, to: &Level) -> Option<Vec<SavedMoves>> {
    if lists.is_empty() || from == to {
        return Some(lists.to_vec());
    }
    let (symmetry, worker) = alignment(from, to)?;
    let carry = |saved: &SavedMoves| {
        let mut list = saved.transformed(symmetry).ok()?;
        if worker != to.worker() {
            list = from_the_start(&list, to, worker)?;
        }
        // A proof names its board. Another start for the worker changes only the moves.
        if let Some(Solution { mut proofs, .. }) = solution::read(saved, from) {
            let moves = solution::solving(to, &list.moves().ok()?)?;
            list.notes.retain(|note| !solution::is_checked_proof(note));
            proofs.retain(|&proof| proof == Metric::Pushes || worker == to.worker());
            list.notes.extend(Solution { moves, proofs, mark: None }.to_saved(to).notes);
        }
        Some(list)
    };
    lists.iter().map(carry).collect()
}

/// A list that starts at `worker`, with its opening walk replaced by one from the start of `level`.
fn from_the_start(list: &SavedMoves, level: &Level, worker: Square) -> Option<SavedMoves> {
    let start = Position::new(level);
    let (walk, moves) = (walk_to(level, &start, worker)?, list.moves().ok()?);
    let played = replay(level, walk.directions().chain(moves.directions())).ok()?.moves;
    let opening = played.steps().iter().take_while(|step| !step.push).count();
    let stand = played.directions().take(opening).fold(level.worker(), Square::neighbor);
    let mut moves: Moves = walk_to(level, &start, stand)?;
    moves.extend(played.steps()[opening..].iter().copied());

    let mut saved = SavedMoves::new(&moves);
    saved.notes.clone_from(&list.notes);
    saved.title = list.title.as_deref().map(|title| match title.split_once(' ') {
        Some((kind, _)) if is_usual_title(title) => {
            format!("{kind} {}/{}", moves.len(), moves.pushes())
        }
        _ => title.to_owned(),
    });
    Some(saved)
}
