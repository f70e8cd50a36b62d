//! Keeping what is known of many rooms, within a limit of memory.

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use sokoban_model::{Level, Tile};
use sokoban_search::{Metric, Options};

use crate::room::{Inquiry, Room};

/// Answers questions about the states of any levels, exactly.
///
/// It starts with a search for each question and remembers the answers. Once a room has been asked
/// about often enough to pay for a [`DistanceTable`](sokoban_search::DistanceTable), it builds one.
/// Threads may share it, and wait for each other only in the same room.
///
/// ```
/// use sokoban_model::{Level, Position};
/// use sokoban_search::{Metric, Options};
///
/// let level: Level = "#######\n#@ $ .#\n#######".parse()?;
/// let distance = grade::Oracle::default().ask(&level, Metric::Pushes, &Options::default(), |room| {
///     room.distance(&Position::new(&level))
/// });
/// assert_eq!(distance, Ok(Some(2)));
/// # Ok::<(), sokoban_model::LevelError>(())
/// ```
pub struct Oracle {
    memory_limit: usize,
    cache: Mutex<Cache>,
}

#[derive(Default)]
struct Cache {
    slots: HashMap<Key, Slot>,
    /// The sum of the slots' bytes.
    bytes: usize,
    /// How many inquiries have begun.
    clock: u64,
}

struct Slot {
    room: Arc<Mutex<Room>>,
    bytes: usize,
    last_used: u64,
}

/// What no move can change, so that all the positions of a level share a room.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Key {
    metric: Metric,
    width: usize,
    tiles: Vec<u8>,
}

impl Key {
    fn new(level: &Level, metric: Metric) -> Key {
        let lasting = |square| match (level.is_floor(square), level.is_goal(square)) {
            (true, true) => Tile::Goal as u8,
            (true, false) => Tile::Floor as u8,
            (false, _) => Tile::ALL.len() as u8 + level.tile(square) as u8,
        };
        Key { metric, width: level.width(), tiles: level.squares().map(lasting).collect() }
    }
}

impl Default for Oracle {
    /// An oracle that keeps up to 1 GiB.
    fn default() -> Oracle {
        Oracle::new(1 << 30)
    }
}

impl Oracle {
    /// An oracle that forgets the rooms least lately used, to keep within `memory_limit` bytes.
    pub fn new(memory_limit: usize) -> Oracle {
        Oracle { memory_limit, cache: Mutex::default() }
    }

    /// Lets `questions` ask about positions of `level`.
    ///
    /// A `metric` of two criteria counts as its first. The time limit in `options` is for all the
    /// questions together, and at zero only what is already known is answered. Their other limits
    /// are for each search.
    pub fn ask<T>(
        &self,
        level: &Level,
        metric: Metric,
        options: &Options,
        questions: impl FnOnce(&mut Inquiry) -> T,
    ) -> T {
        let counts_moves = matches!(metric, Metric::Moves | Metric::MovesPushes);
        let key = Key::new(level, if counts_moves { Metric::Moves } else { Metric::Pushes });
        let room = lock(&self.cache).room(&key);
        let mut room = lock(&room);
        let before = room.memory();
        let answer = questions(&mut Inquiry::new(&mut room, options, self.memory_limit / 2));
        if room.memory() != before {
            lock(&self.cache).resize(&key, room.memory(), self.memory_limit);
        }
        answer
    }

    /// About how many bytes it keeps.
    pub fn memory(&self) -> usize {
        lock(&self.cache).bytes
    }
}

impl Cache {
    fn room(&mut self, key: &Key) -> Arc<Mutex<Room>> {
        self.clock += 1;
        if let Some(slot) = self.slots.get_mut(key) {
            slot.last_used = self.clock;
            return Arc::clone(&slot.room);
        }
        let room = Arc::new(Mutex::new(Room::new(key.metric)));
        self.slots
            .insert(key.clone(), Slot { room: Arc::clone(&room), bytes: 0, last_used: self.clock });
        room
    }

    fn resize(&mut self, key: &Key, bytes: usize, limit: usize) {
        let Some(slot) = self.slots.get_mut(key) else { return };
        let bytes = bytes + key.tiles.len();
        self.bytes = self.bytes - std::mem::replace(&mut slot.bytes, bytes) + bytes;
        if self.bytes <= limit {
            return;
        }
        // A quarter goes at once, so that the sorting is seldom done.
        let mut ages: Vec<_> =
            self.slots.values().map(|slot| (slot.last_used, slot.bytes)).collect();
        ages.sort_unstable();
        let mut last_to_go = 0;
        for (last_used, bytes) in ages {
            if self.bytes > limit / 4 * 3 {
                (self.bytes, last_to_go) = (self.bytes - bytes, last_used);
            }
        }
        self.slots.retain(|_, slot| slot.last_used > last_to_go);
    }
}

/// A panic in a search leaves nothing half-written: answers are stored only once they are proved.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl fmt::Debug for Oracle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Oracle").field("memory", &self.memory()).finish_non_exhaustive()
    }
}
