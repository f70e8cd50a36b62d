//! Telling a player at once that a position is lost, and which boxes are at fault.

use std::fmt;
use std::sync::{Arc, Mutex};

use sokoban_model::{Level, Position, Square};

use crate::analysis::{Exchange, Mailbox};
use crate::deadlock::{Deadlock, DeadlockKind};
use crate::engine::Engine;
use crate::level_tables::LevelTables;
use crate::runtime::{Task, lock, resume};

/// Checks the positions of one level, quickly enough to run after every move.
///
/// A verdict is a proof. No verdict proves nothing: only [`hint`](crate::hint()) or
/// [`solve`](crate::solve) can tell that a position is alive. A check does a few milliseconds of
/// work at most, and what it learns is kept, so a later check may prove what an earlier could not.
pub struct DeadlockDetector {
    /// The lock is never contended; it keeps the detector `Sync`.
    watch: Mutex<Watch>,
    /// Boxes off goal that the worker can never touch.
    stranded: Vec<Square>,
}

/// The deadlock tests borrow the tables, so they are kept inside a task that owns those.
struct Watch {
    tables: Arc<dyn Engine>,
    task: Task<'static, ()>,
    mailbox: Arc<Mailbox>,
}

impl DeadlockDetector {
    /// Prepares to check positions of `level`.
    pub fn new(level: &Level) -> Self {
        Self::with_tables(&LevelTables::new(level))
    }

    /// Prepares to check positions of the level of `tables`, using them and adding to them.
    pub fn with_tables(tables: &LevelTables) -> Self {
        let level = &tables.level;
        let is_stranded = |&square: &Square| !level.is_floor(square) && !level.is_goal(square);
        let (tables, mailbox) = (tables.engine(), Arc::default());
        let task = Arc::clone(&tables).watch(Arc::clone(&mailbox));
        Self {
            watch: Mutex::new(Watch { tables, task, mailbox }),
            stranded: level.boxes().iter().copied().filter(is_stranded).collect(),
        }
    }

    /// Looks for a deadlock in `position`, which should be a position of this detector's level.
    pub fn check(&mut self, position: &Position) -> Option<Deadlock> {
        if !self.stranded.is_empty() {
            return Some(Deadlock { boxes: self.stranded.clone(), kind: DeadlockKind::DeadSquare });
        }
        let Watch { tables, task, mailbox } = self.watch.get_mut().ok()?;
        let grid = tables.grid();
        let worker =
            grid.floor_squares().find(|&square| grid.level_square(square) == position.worker())?;
        let boxes: Vec<_> = grid
            .floor_squares()
            .filter(|&square| position.has_box(grid.level_square(square)))
            .collect();
        if boxes.len() != grid.goals.len() {
            return None;
        }
        *lock(mailbox) = Exchange { boxes, worker, verdict: None };
        resume(task.as_mut());
        let mut deadlock = lock(mailbox).verdict.take()?;
        deadlock.boxes.sort_unstable_by_key(|square| (square.y, square.x));
        Some(deadlock)
    }
}

impl fmt::Debug for DeadlockDetector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DeadlockDetector").finish_non_exhaustive()
    }
}
