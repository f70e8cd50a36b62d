//! The record of one level in play: its best solutions, whether the solver helped, and saving both.

use super::standing::{Score, Standing};
use crate::view::game::Game;
use crate::view::saves::{Attempt, Saved, Slot};

/// What is kept of a level, in this run and for later ones.
pub struct Keeper<G: Game> {
    slot: Option<Slot<G::Move>>,
    /// The best score of all runs.
    pub record: Option<Score>,
    /// The record that the present solution beat, if it did.
    pub beaten: Option<Score>,
    /// The shortest solution of this run, which no undo or restart takes away.
    pub shortest: Option<Vec<G::Move>>,
    /// Whether the solver has helped since the game last stood at the start.
    assisted: bool,
    /// Whether it helped with the moves that can be redone.
    redo_is_assisted: bool,
    is_saved: bool,
}

impl<G: Game> Keeper<G> {
    /// Takes up what was saved. The second value is that, and a clause on any of it that is lost.
    pub fn open(slot: Option<Slot<G::Move>>) -> (Self, (Saved<G::Move>, Option<String>)) {
        let (saved, damage) = slot.as_ref().map(Slot::resume).unwrap_or_default();
        let assisted = saved.game.as_ref().is_some_and(|game| game.assisted);
        let keeper = Keeper {
            slot,
            record: Standing::of::<G>(&saved).best,
            beaten: None,
            shortest: None,
            assisted,
            redo_is_assisted: assisted,
            is_saved: true,
        };
        (keeper, (saved, damage))
    }

    /// Whether the game so far had help.
    pub fn is_assisted(&self) -> bool {
        self.assisted
    }

    /// Notes that the solver has helped.
    pub fn assist(&mut self) {
        self.is_saved &= self.assisted;
        (self.assisted, self.redo_is_assisted) = (true, true);
    }

    /// Notes that the game is back at its start, where the player may go on alone.
    pub fn restart(&mut self) {
        self.assisted = false;
    }

    /// Notes that a move is redone.
    pub fn redo(&mut self) {
        self.assisted |= self.redo_is_assisted;
    }

    /// Notes that the moves that could be redone are gone.
    pub fn branch(&mut self) {
        self.redo_is_assisted = self.assisted;
    }

    /// Notes that the game has changed. A solution is saved at once, since the next key may undo it.
    pub fn moved(&mut self, made: &[G::Move], is_solved: bool) {
        (self.is_saved, self.beaten) = (false, None);
        if !is_solved || made.is_empty() {
            return;
        }
        let length = |moves: &[G::Move]| (moves.len(), G::pushes(moves));
        if self.shortest.as_deref().is_none_or(|shortest| length(made) < length(shortest)) {
            self.shortest = Some(made.to_vec());
        }
        let score = Score::of::<G>(made, self.assisted);
        if self.record.is_none_or(|record| score < record) {
            self.beaten = self.record.replace(score);
        }
        self.save(made, true);
    }

    /// Saves the game, if it has changed.
    pub fn save(&mut self, made: &[G::Move], is_solved: bool) {
        if !std::mem::replace(&mut self.is_saved, true)
            && let Some(slot) = &self.slot
        {
            slot.keep(Attempt { moves: made.to_vec(), assisted: self.assisted }, is_solved);
        }
    }

    /// Why games are not being saved, if they are not.
    pub fn failure(&self) -> Option<String> {
        self.slot.as_ref()?.failure()
    }
}
