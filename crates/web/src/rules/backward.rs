//! A level in reverse play.

use sokoban_model::{Level, ReverseMoves, ReversePosition, ReverseStep, Square};
use wasm_bindgen::prelude::*;

use super::game::cells;
use crate::row_and_column;

/// See [`ReversePosition`]. A list that goes on from the position needs no jump to open it.
#[wasm_bindgen]
pub struct Backward {
    level: Level,
    game: ReversePosition,
}

#[wasm_bindgen]
impl Backward {
    /// The solved board. Throws if it is not a level.
    #[wasm_bindgen(constructor)]
    pub fn new(board: &str) -> Result<Backward, JsError> {
        let level = board.parse()?;
        Ok(Backward { game: ReversePosition::new(&level), level })
    }

    /// As `Game::cells`. The goals are where the level has the boxes.
    pub fn cells(&self) -> Vec<u8> {
        cells(&self.level, self.game.position())
    }

    /// The moves made. Jumps that follow each other are one, as they are once stored.
    pub fn moves(&self) -> String {
        let text = self.game.moves().to_string();
        text.parse::<ReverseMoves>().map_or(text, |moves| moves.to_string())
    }

    /// Makes all of the moves, or none if one is blocked or they cannot be read.
    pub fn play(&mut self, moves: &str) -> bool {
        let Ok(moves) = format!("[]{moves}").parse::<ReverseMoves>() else { return false };
        let blocked = moves.steps().iter().position(|&step| self.game.play(step).is_err());
        (0..blocked.unwrap_or(0)).for_each(|_| _ = self.game.undo());
        blocked.is_none()
    }

    /// Takes back every move.
    pub fn restart(&mut self) {
        self.game = ReversePosition::new(&self.level);
    }

    /// The way to a square, with no pull.
    pub fn walk_to(&self, row: u16, column: u16) -> Option<String> {
        sokoban_play::walk_or_jump(&self.level, &self.game, Square::new(column, row)).map(text)
    }

    /// The jump to the next area, if there is one and no box has been pulled.
    pub fn next_area(&self) -> Option<String> {
        let to = sokoban_play::next_area(&self.level, self.game.position())?;
        self.walk_to(to.y, to.x)
    }

    /// The moves that pull one box to a square.
    pub fn drag_box(&self, row: u16, column: u16, to_row: u16, to_column: u16) -> Option<String> {
        let (from, to) = (Square::new(column, row), Square::new(to_column, to_row));
        sokoban_play::pull_box(&self.level, &self.game, from, to).map(text)
    }

    /// The squares that one box can be pulled to, each as a row and then a column.
    pub fn drag_targets(&self, row: u16, column: u16) -> Vec<u16> {
        let targets = sokoban_play::pull_targets(&self.level, &self.game, Square::new(column, row));
        targets.into_iter().flat_map(row_and_column).collect()
    }

    /// The solution that this game makes with some forward moves, if they meet.
    pub fn meet(&self, forward: &str) -> Option<String> {
        let solution = sokoban_play::meet(&self.level, &forward.parse().ok()?, self.game.moves());
        solution.map(|moves| moves.to_string())
    }
}

fn text(steps: Vec<ReverseStep>) -> String {
    ReverseMoves::from_iter(steps).to_string().replace("[]", "")
}
