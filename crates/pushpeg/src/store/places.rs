//! Where each level of the inputs is in the output file, and what the file knows of it.

use std::collections::hash_map::Entry::Vacant;
use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use sokoban_model::{Entry, SavedMoves};

use super::pairing::board_id;
use super::spill::{Offset, SpillFile};
use crate::input::{Item, Source};
use crate::saved::{self, effort, tries};

/// The longest move list that a copy of a board takes from another. Each copy saves it in full, so
/// a few bytes of run lengths could otherwise fill a disk.
const MAX_LENT_STEPS: usize = 100_000;

/// One level of the output file.
#[derive(Clone, Copy, Default)]
pub struct Place {
    board: u64,
    /// Which copy of its board it is, if the file has several.
    pub copy: Option<u32>,
    /// How often it has been [tried](tries).
    pub tries: u32,
    /// Whether an earlier batch had it, and left it without a solution.
    was_left: bool,
    /// Whether its saved moves are those of another copy, since it has none of its own.
    pub borrows: bool,
    saved: Option<Offset>,
}

/// The levels of the output file, in its order.
#[derive(Default)]
pub struct Places {
    places: Vec<Place>,
    /// For each source, the indices of its levels' places.
    of_source: HashMap<usize, Vec<u32>>,
    /// The levels that have saved moves, or a note of [`effort`].
    spill: SpillFile,
    /// What the first copy of each board lends to the others.
    lent: HashMap<u64, Option<SavedMoves>>,
    /// Whether a level is there that no earlier batch had.
    has_new: bool,
}

/// Tells sources apart, even two of one name, by the name that each shares with its items.
fn identity(name: &Arc<str>) -> usize {
    Arc::as_ptr(name).addr()
}

impl Places {
    /// Adds the next level of the file, and returns its index.
    pub(super) fn add(&mut self, entry: &Entry, is_new: bool) -> anyhow::Result<u32> {
        let has_moves = !entry.solutions.is_empty();
        let has_effort = entry.notes.iter().any(|note| note.starts_with(effort::KEY));
        let spill = ((has_moves || has_effort) && entry.level.is_ok()).then_some(&mut self.spill);
        self.has_new |= is_new;
        self.places.push(Place {
            board: board_id(entry),
            tries: tries::of(entry),
            was_left: !is_new && !has_moves,
            saved: spill.map(|spill| spill.put(entry)).transpose()?,
            ..Place::default()
        });
        Ok(u32::try_from(self.places.len() - 1)?)
    }

    /// The indices of the levels of `source`, to be filled in.
    pub(super) fn of(&mut self, source: &Source) -> &mut Vec<u32> {
        self.of_source.entry(identity(&source.name)).or_default()
    }

    /// Numbers the copies of each board, once all levels are added.
    pub(super) fn number_copies(&mut self) {
        let mut order: Vec<&mut Place> = self.places.iter_mut().collect();
        order.sort_by_key(|place| place.board);
        let boards = order.chunk_by_mut(|one, other| one.board == other.board);
        for copies in boards.filter(|copies| copies.len() > 1) {
            let lender = copies.iter().find_map(|place| place.saved);
            for (number, place) in (0..).zip(copies) {
                place.copy = Some(number);
                place.borrows = place.saved.is_none() && lender.is_some();
                place.saved = place.saved.or(lender);
            }
        }
    }

    /// The place of `item`. A level that has changed since the file was written has a blank one.
    pub fn find(&self, item: &Item) -> Place {
        let index =
            self.of_source.get(&identity(&item.file)).and_then(|of| of.get(item.number - 1));
        let place = index.map(|&index| self.places[index as usize]);
        place.filter(|place| place.board == board_id(&item.entry)).unwrap_or_default()
    }

    /// Gives `entry` the moves and notes that are saved at `place`, if there are any.
    pub fn restore(&mut self, place: Place, entry: &mut Entry) -> anyhow::Result<()> {
        let (spill, Some(offset)) = (&mut self.spill, place.saved) else {
            return Ok(());
        };
        if !place.borrows {
            let saved = spill.get(offset)?;
            (entry.solutions, entry.notes) = (saved.solutions, saved.notes);
            return Ok(());
        }
        // Only the newest is lent: many copies, each replaying many lists, would be quadratic.
        if let Vacant(lent) = self.lent.entry(place.board) {
            let newest = spill.get(offset)?.solutions.pop();
            lent.insert(newest.filter(|list| saved::steps_in(list.text()) <= MAX_LENT_STEPS));
        }
        entry.solutions = self.lent[&place.board].iter().cloned().collect();
        Ok(())
    }

    /// When the level at `place` is to be taken: the less it has been tried, the sooner.
    pub fn turn(&self, place: Place) -> u32 {
        place.tries.max((self.has_new && place.was_left).into())
    }

    /// The turns that some level has, in order.
    pub fn turns(&self) -> BTreeSet<u32> {
        self.places.iter().map(|&place| self.turn(place)).collect()
    }

    /// The most that any level has been tried.
    pub(super) fn most_tries(&self) -> u32 {
        self.places.iter().map(|place| place.tries).max().unwrap_or(0)
    }
}
