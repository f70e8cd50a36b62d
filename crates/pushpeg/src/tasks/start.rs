//! Where a task starts: after the moves made first, with or without a push still owed.

use sokoban_model::{Entry, Level, Moves, Position, replay};
use sokoban_play::follow;

use crate::saved::{self, Solution};

/// The position after some moves, which may be in any usual wording. The error is for the user.
pub fn position_after(level: &Level, after: &str) -> Result<Position, String> {
    let (moves, mut position) = (read_moves(after)?, Position::new(level));
    if !moves.directions().all(|direction| position.step(direction).is_ok()) {
        replay(level, moves.directions())
            .map_err(|illegal| format!("the moves are illegal at {illegal}"))?;
    }
    Ok(position)
}

pub(super) fn read_moves(text: &str) -> Result<Moves, String> {
    match text.trim() {
        "" => Ok(Moves::default()),
        text => Moves::from_answer(text).map_err(|error| error.to_string()),
    }
}

/// The position that a task searches from.
pub(super) struct Start {
    pub position: Position,
    /// The position as a level of its own.
    pub level: Level,
    /// Whether a push is required, and none has been made.
    pub owes_a_push: bool,
}

impl Start {
    /// Fails, with the cause, if the level is invalid or the moves cannot be made.
    pub fn new(entry: &Entry, after: &str, require_push: bool) -> Result<Start, String> {
        let level = entry.level.as_ref().map_err(ToString::to_string)?;
        Ok(Start::at(position_after(level, after)?, require_push))
    }

    pub fn at(position: Position, require_push: bool) -> Start {
        let owes_a_push = require_push && position.moves().pushes() == 0;
        Start { level: position.to_level(), position, owes_a_push }
    }

    /// The moves made first.
    pub fn made(&self) -> &Moves {
        self.position.moves()
    }

    /// Whether no move is needed.
    pub fn is_finished(&self) -> bool {
        self.position.is_solved() && !self.owes_a_push
    }

    /// The ways to finish from here that the saved solutions of `entry` give.
    pub fn saved<'a>(
        &'a self,
        entry: &'a Entry,
        memory: Option<usize>,
    ) -> impl Iterator<Item = Solution> + 'a {
        let rest = |Solution { moves, mut proofs, mark }| {
            // A proof is of the whole solution. If that pushes on a solved level, it assumes that it must.
            if !self.made().is_empty() || self.is_finished() && moves.pushes() > 0 {
                proofs.clear();
            }
            let moves = match moves.steps().strip_prefix(self.made().steps()) {
                Some(rest) => rest.iter().copied().collect(),
                None if self.is_finished() => return None,
                None => follow(entry.level.as_ref().ok()?, &self.position, &moves)?,
            };
            Some(Solution { moves, proofs, mark })
        };
        let usable = |rest: &Solution| rest.moves.pushes() > 0 || !self.owes_a_push;
        saved::solutions(entry, memory).filter_map(rest).filter(usable)
    }
}
