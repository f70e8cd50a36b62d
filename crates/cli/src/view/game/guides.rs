//! Help with a Sokoban position that may need no search: known solutions, and the way back.

use std::sync::Arc;
use std::time::Duration;

use sokoban_model::{Level, Moves, Position};
use sokoban_play::{Rewind, follow};
use sokoban_search::{Hint, LevelTables, Options};

use super::{Retreat, Setback};
use crate::exit::Exit;
use crate::sokoban::input::Item;
use crate::sokoban::saved;

/// How many of the solutions learned are kept, the latest first.
const MAX_LEARNED: usize = 16;
/// The most time for each of the ten or so positions that going back looks at.
const PROBE_TIME: Duration = Duration::from_secs(5);

/// The solutions that are known of one level.
#[derive(Clone, Default)]
pub struct Guides {
    /// The level as it was read, with any solutions in its file.
    pub item: Option<Arc<Item>>,
    learned: Vec<Arc<Moves>>,
}

impl Guides {
    /// Adds a solution.
    pub fn learn(&mut self, solution: Moves) {
        self.learned.retain(|known| **known != solution);
        self.learned.insert(0, Arc::new(solution));
        self.learned.truncate(MAX_LEARNED);
    }

    /// The shortest way to finish by joining one of the solutions.
    pub fn finish(&self, level: &Level, position: &Position, options: &Options) -> Option<Moves> {
        let in_file =
            self.item.iter().flat_map(|item| saved::solutions(&item.entry, options.memory_limit));
        let ways = in_file.map(|solution| follow(level, position, &solution.moves));
        let more = self.learned.iter().map(|moves| follow(level, position, moves));
        ways.chain(more).flatten().min_by_key(Moves::len)
    }

    /// Finds the last position of `game` that can be solved.
    pub fn retreat(
        &self,
        level: &Level,
        game: &Moves,
        tables: &LevelTables,
        mut options: Options,
    ) -> Result<Retreat, Setback> {
        options.time_limit =
            Some(options.time_limit.map_or(PROBE_TIME, |limit| limit.min(PROBE_TIME)));
        let needs_push = options.require_push;
        let mut probe = |kept| {
            let mut position = Position::new(level);
            for direction in game.directions().take(kept) {
                position.step(direction).expect("only legal moves are made");
            }
            if self.finish(level, &position, &options).is_some() {
                return Ok(Hint::Solved);
            }
            options.require_push = needs_push && position.moves().pushes() == 0;
            tables.hint(&position, &options).map_err(|error| Setback::new(Exit::Error, error))
        };
        let is_solvable = |answer: &Hint| matches!(answer, Hint::Next { .. } | Hint::Solved);
        // A player who only wants to know should wait for one search, and not for ten.
        let now = probe(game.len())?;
        if is_solvable(&now) {
            return Ok(Retreat { kept: game.len(), is_certain: true });
        }
        let (mut rewind, mut doubt) = (Rewind::new(game), None);
        while let Some(kept) = rewind.probe() {
            let answer = if kept == game.len() { now.clone() } else { probe(kept)? };
            rewind.answer(is_solvable(&answer));
            // The last "no" is of the position just after the result, so it alone counts.
            match answer {
                Hint::Unknown(limit) => doubt = Some(limit),
                Hint::Unsolvable => doubt = None,
                _ => {}
            }
        }
        match (rewind.result(), doubt) {
            (Some(kept), _) => Ok(Retreat { kept, is_certain: doubt.is_none() }),
            (None, None) => Err(Setback::new(Exit::No, "this level has no solution")),
            (None, Some(limit)) => {
                Err(Setback::new(Exit::Limit, format!("no solvable position was found: {limit}")))
            }
        }
    }
}
