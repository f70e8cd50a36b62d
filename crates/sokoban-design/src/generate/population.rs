//! The rooms that can breed.
//!
//! The fittest breeds, and loses a little fitness with each child, so that the search leaves a local optimum once
//! it has seen what lies around it.

use std::collections::{BinaryHeap, HashSet};

use super::draw::{self, Random};
use super::room::Room;
use super::trial::{State, Trial};

/// The fitness that one push or move is worth.
pub const UNIT: i64 = 256;
/// The fitness that a room loses with each child, and with each change that is refused.
const CHILD_PENALTY: i64 = UNIT / 16;
const REFUSAL_PENALTY: i64 = UNIT / 64;
/// The changes that are tried for one child.
const ATTEMPTS: usize = 64;
/// The rooms that are kept, and the number tried at which the rest are forgotten.
const KEPT: usize = 1024;
const MEMORY: usize = 200_000;

struct Parent {
    fitness: i64,
    /// Unique, so that the order of the population never depends on the heap's inner workings.
    serial: u64,
    layouts: u64,
    room: Room,
    /// The start that its first child is to have its goals moved away from.
    relocate_from: Option<State>,
}

/// The rooms tried so far, the fittest on top.
#[derive(Default)]
pub struct Population {
    parents: BinaryHeap<Parent>,
    tried: HashSet<Room>,
    kinds: HashSet<(i64, u64)>,
    added: u64,
}

impl Population {
    pub fn is_empty(&self) -> bool {
        self.parents.is_empty()
    }

    /// Takes in a room whose table has so many `layouts`.
    pub fn add(&mut self, room: Room, fitness: i64, layouts: u64, relocate_from: Option<State>) {
        if self.tried.len() + self.kinds.len() > MEMORY {
            self.tried.clear();
            self.kinds.clear();
        }
        // Two rooms with the same figures differ only in what plays no part.
        if !self.kinds.insert((fitness, layouts)) {
            return;
        }
        self.added += 1;
        self.tried.insert(room.clone());
        self.parents.push(Parent { fitness, serial: self.added, layouts, room, relocate_from });
        if self.parents.len() > 2 * KEPT {
            let sorted = &mut std::mem::take(&mut self.parents).into_sorted_vec();
            self.parents = sorted.split_off(KEPT).into();
        }
    }

    /// A room that has not been tried, unless the fittest have run out of those. Its table may
    /// have `spare` layouts more than its parent's would suggest.
    pub fn child(&mut self, spare: u64, random: &mut Random) -> Option<Trial> {
        (0..ATTEMPTS).find_map(|_| {
            let mut parent = self.parents.peek_mut()?;
            if let Some(start) = parent.relocate_from.take() {
                let trial = Trial::new(parent.room.clone(), 10 * parent.layouts + spare, random);
                return Some(trial.relocating_from(start));
            }
            parent.fitness -= REFUSAL_PENALTY;
            let room = draw::mutant(&parent.room, random);
            let room = room.filter(|room| self.tried.insert(room.clone()))?;
            parent.fitness -= CHILD_PENALTY;
            // A table that is much larger than its parent's is hardly ever deeper.
            let tenths = if room.open().count() > parent.room.open().count() { 25 } else { 14 };
            Some(Trial::new(room, parent.layouts * tenths / 10 + spare, random))
        })
    }

    /// As [`child`](Self::child), but the change is one more goal.
    pub fn child_with_another_goal(&mut self, spare: u64, random: &mut Random) -> Option<Trial> {
        (0..ATTEMPTS).find_map(|_| {
            let mut parent = self.parents.peek_mut()?;
            parent.fitness -= 4 * CHILD_PENALTY;
            let room = draw::with_another_goal(&parent.room, random);
            let room = room.filter(|room| self.tried.insert(room.clone()))?;
            Some(Trial::new(room, 6 * parent.layouts + spare, random))
        })
    }
}

impl Ord for Parent {
    fn cmp(&self, other: &Parent) -> std::cmp::Ordering {
        (self.fitness, self.serial).cmp(&(other.fitness, other.serial))
    }
}

impl PartialOrd for Parent {
    fn partial_cmp(&self, other: &Parent) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Parent {
    fn eq(&self, other: &Parent) -> bool {
        self.serial == other.serial
    }
}

impl Eq for Parent {}
