//! Help for a player: hints, and the way back from a dead end.

use std::time::Duration;

use sokoban_model::{Entry, Position};
use sokoban_play::Rewind;
use sokoban_search::{Error, HintMemory, LevelTables, Limit, Search, Status};

use super::start::Start;
use super::task::Task;
use crate::request::{Limits, Solve};

/// The most time for each of the ten or so positions that going back looks at.
const PROBE_TIME: Duration = Duration::from_secs(5);

/// What hints have in common from one to the next. Clones share it, across threads too.
#[derive(Clone, Debug, Default)]
pub struct Guide {
    /// The solutions behind earlier hints, and any others that hints are to follow.
    pub memory: HintMemory,
    /// The tables of the level in play, if its searches are to share what they work out.
    pub tables: Option<LevelTables>,
}

/// The way back from a dead end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Retreat {
    /// How many of the moves made lead to a position that can be solved. `None` if none was found.
    pub kept: Option<usize>,
    /// The limit that left the next position undecided. Without one, it is proved lost.
    pub doubt: Option<Limit>,
}

impl Guide {
    /// The guide of the whole process, which [`hint`](crate::hint) uses.
    pub fn shared() -> Guide {
        Guide { memory: HintMemory::shared().clone(), tables: None }
    }

    /// Prepares a hint. Its outcome becomes a [`Hint`](crate::Hint) with [`From`].
    ///
    /// Where the boxes stand as they do in a solution that is saved or remembered, the hint follows
    /// that. Otherwise it searches, shortens the solution a little, and remembers it.
    pub fn hint(&self, entry: &Entry, request: &Solve, limits: &Limits) -> Task {
        Task::hint(entry, request, limits, &self.memory, self.tables.as_ref())
    }

    /// Finds the last position that can be solved, in a `game` of the level of `entry`. Solutions that
    /// are saved or remembered spare it searches.
    pub fn go_back(
        &self,
        entry: &Entry,
        game: &Position,
        require_push: bool,
        limits: &Limits,
    ) -> Result<Retreat, Error> {
        let mut options = limits.search_options();
        options.time_limit = Some(options.time_limit.unwrap_or(PROBE_TIME).min(PROBE_TIME));
        let made = game.moves();
        let probe = |kept: usize| {
            let mut position = game.clone();
            (kept..made.len()).for_each(|_| _ = position.undo());
            let start = Start::at(position, require_push);
            let level = &start.level;
            if self.memory.recall(level).is_some()
                || start.saved(entry, options.memory_limit).next().is_some()
            {
                return Ok(Status::Solved);
            }
            let options = options.clone().with_require_push(start.owes_a_push);
            let mut search = match &self.tables {
                Some(tables) => tables.search(&start.position, &options)?,
                None => Search::new(level, &options)?,
            };
            search.run().map(|outcome| outcome.status)
        };
        // A player who only wants to know should wait for one search, and not for ten.
        let now = probe(made.len())?;
        if now == Status::Solved {
            return Ok(Retreat { kept: Some(made.len()), doubt: None });
        }
        let (mut rewind, mut doubt) = (Rewind::new(made), None);
        while let Some(kept) = rewind.probe() {
            let status = if kept == made.len() { now } else { probe(kept)? };
            rewind.answer(status == Status::Solved);
            // The last "no" is of the position just after the result, so it alone counts.
            match status {
                Status::Limit(limit) => doubt = Some(limit),
                Status::Unsolvable => doubt = None,
                _ => {}
            }
        }
        Ok(Retreat { kept: rewind.result(), doubt })
    }
}
