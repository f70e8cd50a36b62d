//! A level in play.

use serde_json::json;
use sokoban_model::{Level, Moves, Position, Square};
use wasm_bindgen::prelude::*;

use crate::row_and_column;

/// A level in play.
#[wasm_bindgen]
pub struct Game {
    level: Level,
    position: Position,
}

#[wasm_bindgen]
impl Game {
    /// The start of a board. Throws if it is not a level.
    #[wasm_bindgen(constructor)]
    pub fn new(board: &str) -> Result<Game, JsError> {
        let level = board.parse()?;
        Ok(Game { position: Position::new(&level), level })
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.level.width()
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.level.height()
    }

    /// Every square, row by row, as the flags of `Cell` in `package/game.ts`.
    pub fn cells(&self) -> Vec<u8> {
        let Game { level, position } = self;
        let flags = |square| {
            let holds = [
                level.is_wall(square),
                level.is_goal(square),
                position.has_box(square),
                position.worker() == square,
                level.is_floor(square),
            ];
            (0..).zip(holds).map(|(bit, is_set)| u8::from(is_set) << bit).sum::<u8>()
        };
        level.squares().map(flags).collect()
    }

    /// The position, as XSB.
    pub fn board(&self) -> String {
        self.position.to_level().to_string()
    }

    /// The moves made.
    pub fn moves(&self) -> String {
        self.position.moves().to_string()
    }

    /// How many of the moves are pushes.
    pub fn pushes(&self) -> usize {
        self.position.moves().pushes()
    }

    /// Whether every box is on a goal.
    pub fn is_solved(&self) -> bool {
        self.position.is_solved()
    }

    /// Makes all of the moves, or none if one is blocked. Throws if they are not LURD.
    pub fn play(&mut self, moves: &str) -> Result<bool, JsError> {
        let moves: Moves = moves.parse()?;
        let blocked = moves.directions().position(|step| self.position.step(step).is_err());
        self.undo(blocked.unwrap_or(0));
        Ok(blocked.is_none())
    }

    /// Takes back at most `count` moves.
    pub fn undo(&mut self, count: usize) {
        for _ in 0..count.min(self.position.moves().len()) {
            self.position.undo();
        }
    }

    /// The shortest walk to a square.
    pub fn walk_to(&self, row: u16, column: u16) -> Option<String> {
        let to = Square::new(column, row);
        sokoban_play::walk_to(&self.level, &self.position, to).map(|moves| moves.to_string())
    }

    /// The moves that take one box to a square.
    pub fn drag_box(&self, row: u16, column: u16, to_row: u16, to_column: u16) -> Option<String> {
        let (from, to) = (Square::new(column, row), Square::new(to_column, to_row));
        sokoban_play::drag_box(&self.level, &self.position, from, to).map(|moves| moves.to_string())
    }

    /// The squares that one box can be taken to, each as a row and then a column.
    pub fn drag_targets(&self, row: u16, column: u16) -> Vec<u16> {
        let from = Square::new(column, row);
        let targets = sokoban_play::drag_targets(&self.level, &self.position, from);
        targets.into_iter().flat_map(row_and_column).collect()
    }

    /// Moves that finish the game, if the boxes stand as they do somewhere along `solution`.
    pub fn follow(&self, solution: &str) -> Option<String> {
        let way = sokoban_play::follow(&self.level, &self.position, &solution.parse().ok()?);
        way.map(|moves| moves.to_string())
    }
}

/// Why a board is not a level, as JSON with a `message` and a `square`. Nothing if it is one.
#[wasm_bindgen]
pub fn level_fault(board: &str) -> Option<String> {
    let error = board.parse::<Level>().err()?;
    let square = error.column.map(|column| [error.line - 1, column - 1]);
    Some(json!({ "message": error.fault.to_string(), "square": square }).to_string())
}

/// A board as plain XSB without margins, level or not. Nothing if its squares cannot be read.
#[wasm_bindgen]
pub fn plain_board(board: &str) -> Option<String> {
    match board.parse::<Level>() {
        Ok(level) => Some(level.to_string()),
        Err(error) => error.draft().map(|draft| draft.to_string()),
    }
}

/// See [`sokoban_play::Rewind`].
#[wasm_bindgen]
pub struct Rewind(sokoban_play::Rewind);

#[wasm_bindgen]
impl Rewind {
    /// Starts on the moves made.
    #[wasm_bindgen(constructor)]
    pub fn new(moves: &str) -> Result<Rewind, JsError> {
        Ok(Rewind(sokoban_play::Rewind::new(&moves.parse()?)))
    }

    /// After how many moves is the position to solve next? Nothing when finished.
    pub fn probe(&self) -> Option<usize> {
        self.0.probe()
    }

    /// Says whether that position is solvable.
    pub fn answer(&mut self, solvable: bool) {
        self.0.answer(solvable);
    }

    /// How many moves to keep. Nothing if no position was solvable.
    pub fn result(&self) -> Option<usize> {
        self.0.result()
    }
}
