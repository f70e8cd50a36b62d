//! What a player has done on one board.

use sokoban_model::{IllegalStep, Level, Measure, MoveList, Moves, Position, ReverseMoves, replay};

use crate::follow;

/// Moves that a player made.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attempt<M = Moves> {
    /// The moves, from where their direction of play begins.
    pub moves: M,
    /// Whether the solver helped.
    pub assisted: bool,
}

impl<M> Attempt<M> {
    /// These moves, made with or without help.
    pub fn new(moves: M, assisted: bool) -> Attempt<M> {
        Attempt { moves, assisted }
    }
}

/// A position that a player has named, to come back to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    /// Its name, which others may share.
    pub name: String,
    /// The way to it.
    pub attempt: Attempt<MoveList>,
}

/// One board's unfinished games, snapshots and best solutions. All of them are known to replay.
///
/// It keeps the player's own best by moves and by pushes, with ties broken by the other
/// [measures](Measure::order). A solution that the solver helped with
/// never displaces those, and is kept only while it is shorter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The name of the level, for whoever reads the file.
    pub title: Option<String>,
    level: Level,
    game: Option<Attempt>,
    backward: Option<Attempt<ReverseMoves>>,
    snapshots: Vec<Snapshot>,
    solutions: Vec<Attempt>,
}

impl Record {
    /// The record of a board that has not been played.
    pub fn new(level: Level) -> Record {
        Record {
            title: None,
            level,
            game: None,
            backward: None,
            snapshots: Vec::new(),
            solutions: Vec::new(),
        }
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

    /// Whether there is no game, snapshot or solution.
    pub fn is_empty(&self) -> bool {
        self.game.is_none()
            && self.backward.is_none()
            && self.snapshots.is_empty()
            && self.solutions.is_empty()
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

    /// The unfinished game of reverse play.
    pub fn backward(&self) -> Option<&Attempt<ReverseMoves>> {
        self.backward.as_ref()
    }

    /// Replaces the game of reverse play if the new one is legal, and says whether it is. One of
    /// no moves clears it.
    pub fn set_backward(&mut self, game: Attempt<ReverseMoves>) -> bool {
        let is_legal = game.moves.replay(&self.level).is_ok();
        if is_legal {
            self.backward = (!game.moves.steps().is_empty()).then_some(game);
        }
        is_legal
    }

    /// The snapshots, oldest first.
    pub fn snapshots(&self) -> &[Snapshot] {
        &self.snapshots
    }

    /// Keeps a snapshot if its moves are legal, and says whether they are.
    pub fn add_snapshot(&mut self, Snapshot { name, attempt }: Snapshot) -> bool {
        let replayed = match attempt.moves {
            MoveList::Forward(moves) => replay(&self.level, moves.directions())
                .ok()
                .map(|played| MoveList::Forward(played.moves)),
            MoveList::Reverse(moves) => {
                moves.replay(&self.level).is_ok().then_some(MoveList::Reverse(moves))
            }
        };
        let Some(moves) = replayed else { return false };
        self.snapshots.push(Snapshot { name, attempt: Attempt::new(moves, attempt.assisted) });
        true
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

        let scores: Vec<_> = all.iter().map(|attempt| attempt.moves.scores()).collect();
        let mut kept = Vec::new();
        for with_help in [false, true] {
            for measure in [Measure::Moves, Measure::Pushes] {
                // A tie goes to the player's own, and then to the older.
                let best = (0..all.len())
                    .filter(|&index| with_help || !all[index].assisted)
                    .min_by_key(|&index| (scores[index].rank(measure), all[index].assisted));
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

    /// Takes in another record's solutions and snapshots, and its games and title where this one has none.
    /// A record of another board changes nothing.
    pub fn merge(&mut self, mut other: Record) {
        if other.level == self.level {
            self.title = self.title.take().or(other.title);
            self.game = self.game.take().or(other.game);
            self.backward = self.backward.take().or(other.backward);
            other.snapshots.retain(|snapshot| !self.snapshots.contains(snapshot));
            self.snapshots.append(&mut other.snapshots);
            for solution in other.solutions {
                self.add_solution(solution);
            }
        }
    }
}
