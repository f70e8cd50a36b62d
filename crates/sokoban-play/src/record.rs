//! What a player has done on one board.

use sokoban_model::{IllegalStep, Level, Moves, Position, replay};

use crate::follow;

/// Moves that a player made.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attempt {
    /// The moves, from the start of the level.
    pub moves: Moves,
    /// Whether the solver helped.
    pub assisted: bool,
}

impl Attempt {
    /// These moves, made with or without help.
    pub fn new(moves: Moves, assisted: bool) -> Attempt {
        Attempt { moves, assisted }
    }

    fn by_moves(&self) -> (usize, usize) {
        (self.moves.len(), self.moves.pushes())
    }

    fn by_pushes(&self) -> (usize, usize) {
        (self.moves.pushes(), self.moves.len())
    }
}

/// One board's unfinished game and best solutions. All of them are known to replay.
///
/// It keeps the player's own best by moves and by pushes. A solution that the solver helped with
/// never displaces those, and is kept only while it is shorter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The name of the level, for whoever reads the file.
    pub title: Option<String>,
    level: Level,
    game: Option<Attempt>,
    solutions: Vec<Attempt>,
}

impl Record {
    /// The record of a board that has not been played.
    pub fn new(level: Level) -> Record {
        Record { title: None, level, game: None, solutions: Vec::new() }
    }

    /// Sixteen hexadecimal digits under which to store a board's record, the same in every release.
    ///
    /// It depends on the board alone, not on its title or file. A turned board has another key,
    /// since the same moves would not solve it.
    pub fn key(level: &Level) -> String {
        // FNV-1a. The standard library's hashes may change from one version to the next.
        let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        format!("{:016x}", level.to_string().bytes().fold(0xcbf2_9ce4_8422_2325, mix))
    }

    /// The board.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// Whether there is neither a game nor a solution.
    pub fn is_empty(&self) -> bool {
        self.game.is_none() && self.solutions.is_empty()
    }

    /// The unfinished game.
    pub fn game(&self) -> Option<&Attempt> {
        self.game.as_ref()
    }

    /// Replaces the unfinished game. One of no moves clears it.
    ///
    /// # Errors
    /// If a move is illegal. The record is then unchanged.
    pub fn set_game(&mut self, game: Attempt) -> Result<(), IllegalStep> {
        let moves = replay(&self.level, game.moves.directions())?.moves;
        self.game = (!moves.is_empty()).then_some(Attempt { moves, ..game });
        Ok(())
    }

    /// The best solutions: the player's own before the assisted ones, and the fewest moves first.
    pub fn solutions(&self) -> &[Attempt] {
        &self.solutions
    }

    /// The solution to show as the player's score.
    pub fn best(&self) -> Option<&Attempt> {
        self.solutions.first()
    }

    /// Keeps a solution if it is a new best, and says whether it is. Moves that do not solve the
    /// level, or push no box, are not.
    pub fn add_solution(&mut self, solution: Attempt) -> bool {
        let played = replay(&self.level, solution.moves.directions()).ok();
        let Some(played) = played.filter(|played| played.solved && played.moves.pushes() > 0)
        else {
            return false;
        };
        let mut all = std::mem::take(&mut self.solutions);
        let new = all.len();
        all.push(Attempt { moves: played.moves, ..solution });

        let mut kept = Vec::new();
        for with_help in [false, true] {
            for score in [Attempt::by_moves, Attempt::by_pushes] {
                // A tie goes to the player's own, and then to the older.
                let best = (0..all.len())
                    .filter(|&index| with_help || !all[index].assisted)
                    .min_by_key(|&index| (score(&all[index]), all[index].assisted));
                kept.extend(best.filter(|best| !kept.contains(best)));
            }
        }
        self.solutions = kept.iter().map(|&index| all[index].clone()).collect();
        kept.contains(&new)
    }

    /// The way to finish from `position` with the fewest pushes that [`follow`] finds in the
    /// solutions. So each hint that is followed leaves fewer.
    pub fn hint(&self, position: &Position) -> Option<Moves> {
        let ways = self.solutions.iter().map(|known| follow(&self.level, position, &known.moves));
        ways.flatten().min_by_key(|way| (way.pushes(), way.len()))
    }

    /// Takes in another record's solutions, and its game and title where this one has none.
    /// A record of another board changes nothing.
    pub fn merge(&mut self, other: Record) {
        if other.level == self.level {
            self.title = self.title.take().or(other.title);
            self.game = self.game.take().or(other.game);
            for solution in other.solutions {
                self.add_solution(solution);
            }
        }
    }
}
