//! Keeping what is worked out about a level from one call to the next.

use std::fmt;
use std::sync::{Arc, Mutex};

use sokoban_model::{Level, Position};

use crate::blocking::prepare_and_run;
use crate::board::Grid;
use crate::engine::{Engine, engine};
use crate::hint::Hint;
use crate::hint_memory::HintMemory;
use crate::options::Options;
use crate::outcome::Error;
use crate::runtime::lock;
use crate::search::Search;

/// What has been worked out about one level: distances, dead pairs and learned deadlocks.
///
/// A game keeps one for the level in play. Its searches, hints and
/// [`DeadlockDetector`](crate::DeadlockDetector)s then each build only what no other has, and
/// each knows the deadlocks that any has proved. Clones share the tables, across threads too.
///
/// The tables count toward each search's memory limit, and are forgotten if they would take more
/// than half of it. What a search does depends on what they hold, so the solution found may depend
/// on earlier calls.
///
/// ```
/// use sokoban_model::{Level, Position};
/// use sokoban_search::{DeadlockDetector, Hint, LevelTables, Options};
///
/// let level: Level = "#######\n#@ $ .#\n#######".parse()?;
/// let (tables, position) = (LevelTables::new(&level), Position::new(&level));
/// assert_eq!(DeadlockDetector::with_tables(&tables).check(&position), None);
/// assert!(matches!(tables.hint(&position, &Options::default())?, Hint::Next { .. }));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct LevelTables {
    pub(crate) level: Arc<Level>,
    /// The tables for the start last searched from.
    latest: Arc<Mutex<Arc<dyn Engine>>>,
    hints: HintMemory,
}

impl LevelTables {
    /// Empty tables for `level`. Each is built when it is first needed.
    pub fn new(level: &Level) -> Self {
        let latest = Arc::new(Mutex::new(engine(&Grid::upright(level))));
        Self { level: Arc::new(level.clone()), latest, hints: HintMemory::new() }
    }

    /// Prepares to solve on from `position`. A position of another level gets tables of its own.
    ///
    /// A position on a solution that these tables have found gets the rest of it at once, or as its
    /// first upper bound if an optimum is asked for. So following hints always reaches the end.
    ///
    /// # Errors
    ///
    /// As for [`Search::new`].
    pub fn search(&self, position: &Position, options: &Options) -> Result<Search, Error> {
        let room = options.memory_limit.map_or(usize::MAX, |limit| limit / 2);
        let level = position.to_level();
        let tables = |own: &Grid| self.starting_at(&level, room).unwrap_or_else(|| engine(own));
        Search::for_hint(&level, &self.hints, options, &tables)
    }

    /// As [`hint`](crate::hint()), with these tables.
    ///
    /// # Errors
    ///
    /// As for [`solve`](crate::solve).
    pub fn hint(&self, position: &Position, options: &Options) -> Result<Hint, Error> {
        prepare_and_run(&|| self.search(position, options)).map(Hint::from)
    }

    /// The bytes that the tables hold.
    pub fn memory(&self) -> usize {
        self.engine().memory()
    }

    pub(crate) fn engine(&self) -> Arc<dyn Engine> {
        Arc::clone(&lock(&self.latest))
    }

    /// `None` if `level` is in another room.
    fn starting_at(&self, level: &Level, room: usize) -> Option<Arc<dyn Engine>> {
        let mut latest = lock(&self.latest);
        // In a symmetric room, another start may be upright another way.
        let grid = &Grid::turned_like(level, latest.grid());
        if !latest.grid().is_same_room(grid) {
            return None;
        }
        if latest.memory() > room {
            *latest = engine(grid);
        } else if (&latest.grid().boxes, latest.grid().worker) != (&grid.boxes, grid.worker) {
            *latest = latest.with_start(grid);
        }
        Some(Arc::clone(&latest))
    }
}

impl fmt::Debug for LevelTables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LevelTables").field("memory", &self.memory()).finish_non_exhaustive()
    }
}
