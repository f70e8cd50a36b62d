//! A game on a line of moves that can be wound either way, by hand or in time.

use std::ops::Range;

use crate::view::game::Game;

/// The moves made, and those that lie ahead.
pub struct Tape<G: Game> {
    /// The game after the moves made.
    pub game: G,
    moves: Vec<G::Move>,
    made: usize,
    /// The tape runs by itself until this many moves are made.
    until: usize,
    /// How far the next move has got, from 0 to 1.
    part: f32,
    /// The stretches that are undone and redone as one, in order.
    bound: Vec<Range<usize>>,
}

impl<G: Game> Tape<G> {
    /// An empty tape.
    pub fn new(game: G) -> Self {
        Tape { game, moves: Vec::new(), made: 0, until: 0, part: 0.0, bound: Vec::new() }
    }

    /// Every move, made or not.
    pub fn all(&self) -> &[G::Move] {
        &self.moves
    }

    /// The moves made.
    pub fn behind(&self) -> &[G::Move] {
        &self.moves[..self.made]
    }

    /// The moves still to come.
    pub fn ahead(&self) -> &[G::Move] {
        &self.moves[self.made..]
    }

    /// Replaces the moves still to come.
    pub fn set_ahead(&mut self, moves: &[G::Move]) {
        self.stop();
        self.moves.truncate(self.made);
        self.moves.extend_from_slice(moves);
        self.bound.truncate(self.bound.partition_point(|stretch| stretch.end <= self.made));
    }

    /// Lets the game [learn](Game::learn) the first `moves` moves, which solve it.
    pub fn teach(&mut self, moves: usize) {
        self.game.learn(&self.moves[..moves]);
    }

    /// Makes one stretch of the next `moves` moves, in place of any others ahead.
    pub fn bind(&mut self, moves: usize) {
        self.bound.truncate(self.bound.partition_point(|stretch| stretch.end <= self.made));
        self.bound.extend((moves > 1).then_some(self.made..self.made + moves));
    }

    /// How far one undo (-1) or redo (1) winds: over a whole stretch, or else one move.
    pub fn stride(&self, direction: isize) -> isize {
        let near_end =
            |stretch: &Range<usize>| if direction < 0 { stretch.end } else { stretch.start };
        let found = self.bound.binary_search_by_key(&self.made, near_end);
        direction * found.map_or(1, |index| self.bound[index].len() as isize)
    }

    /// Stops, and winds by `moves` either way, as far as the tape goes.
    pub fn wind(&mut self, moves: isize) {
        self.seek(self.made.saturating_add_signed(moves));
        self.stop();
    }

    /// Winds one way, 1 or -1, to just after the nearest milestone.
    pub fn jump(&mut self, direction: isize) {
        self.wind(direction);
        while !self.ahead().is_empty()
            && self.behind().last().is_some_and(|&last| !self.game.is_milestone(last))
        {
            self.wind(direction);
        }
    }

    fn seek(&mut self, target: usize) {
        while self.made < target.min(self.moves.len()) {
            self.game.make(self.moves[self.made]);
            self.made += 1;
        }
        while self.made > target {
            self.made -= 1;
            self.game.unmake(self.moves[self.made]);
        }
    }

    /// Starts to run by itself, for at most this many moves.
    pub fn run(&mut self, moves: usize) {
        self.until = self.made + moves.min(self.ahead().len());
    }

    /// Stops running.
    pub fn stop(&mut self) {
        (self.until, self.part) = (0, 0.0);
    }

    /// Whether it is running by itself.
    pub fn is_running(&self) -> bool {
        self.made < self.until
    }

    /// If it is running, lets enough time pass for this many moves.
    pub fn advance(&mut self, moves: f32) {
        if self.is_running() {
            self.part += moves;
            self.seek((self.made + self.part as usize).min(self.until));
            self.part = if self.is_running() { self.part.fract() } else { 0.0 };
        }
    }

    /// The move under way, and how far it has got.
    pub fn moving(&self) -> Option<(G::Move, f32)> {
        self.is_running().then(|| (self.moves[self.made], self.part))
    }
}
