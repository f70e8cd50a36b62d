//! A level in play.

use serde_json::json;
use sokoban_model::{Level, Measure, Moves, Position, Square, Step};
use sokoban_play::Change;
use wasm_bindgen::prelude::*;

use crate::row_and_column;

/// See [`sokoban_play::Game`].
#[wasm_bindgen]
pub struct Game(sokoban_play::Game);

#[wasm_bindgen]
impl Game {
    /// The start of a board. Throws if it is not a level.
    #[wasm_bindgen(constructor)]
    pub fn new(board: &str) -> Result<Game, JsError> {
        Ok(Game(sokoban_play::Game::new(board.parse()?)))
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.0.level().width()
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.0.level().height()
    }

    /// Every square, row by row, as the flags of `Cell` in `package/game.ts`.
    pub fn cells(&self) -> Vec<u8> {
        cells(self.0.level(), self.0.position())
    }

    /// The position, as XSB.
    pub fn board(&self) -> String {
        self.0.position().to_level().to_string()
    }

    /// The worker's row and column.
    pub fn worker(&self) -> Vec<u16> {
        row_and_column(self.0.position().worker()).into()
    }

    /// The row and the column of each box.
    pub fn boxes(&self) -> Vec<u16> {
        self.0.boxes().iter().copied().flat_map(row_and_column).collect()
    }

    /// The moves made.
    pub fn moves(&self) -> String {
        self.0.position().moves().to_string()
    }

    /// How many of the moves are pushes.
    pub fn pushes(&self) -> usize {
        self.0.position().moves().pushes()
    }

    /// Whether every box is on a goal.
    pub fn is_solved(&self) -> bool {
        self.0.position().is_solved()
    }

    /// Makes all of the moves, or none if one is blocked. Throws if they are not LURD.
    pub fn play(&mut self, moves: &str) -> Result<bool, JsError> {
        let moves: Moves = moves.parse()?;
        Ok(self.0.play(moves.directions()).is_ok())
    }

    /// Takes back at most `count` moves.
    pub fn undo(&mut self, count: usize) {
        self.0.undo(count);
    }

    /// Makes again at most `count` moves.
    pub fn redo(&mut self, count: usize) {
        self.0.redo(count);
    }

    /// Whether there is a move to redo.
    pub fn can_redo(&self) -> bool {
        self.0.can_redo()
    }

    /// What the last call moved, as JSON: see `Change` in `package/game.ts`.
    pub fn changes(&self) -> String {
        let change = |&Change { direction, worker, pushed, .. }: &Change| {
            let (from, to) = (row_and_column(worker.from), row_and_column(worker.to));
            let pushed = pushed.map(|(index, shift)| {
                json!({ "index": index, "from": row_and_column(shift.from), "to": row_and_column(shift.to) })
            });
            let letter = Step { direction, push: false }.letter();
            json!({ "direction": letter, "worker": { "from": from, "to": to }, "box": pushed })
                .to_string()
        };
        format!("[{}]", Vec::from_iter(self.0.changes().iter().map(change)).join(","))
    }

    /// The shortest walk to a square.
    pub fn walk_to(&self, row: u16, column: u16) -> Option<String> {
        let to = Square::new(column, row);
        sokoban_play::walk_to(self.0.level(), self.0.position(), to).map(|moves| moves.to_string())
    }

    /// The moves that take one box to a square.
    pub fn drag_box(&self, row: u16, column: u16, to_row: u16, to_column: u16) -> Option<String> {
        let (from, to) = (Square::new(column, row), Square::new(to_column, to_row));
        sokoban_play::drag_box(self.0.level(), self.0.position(), from, to)
            .map(|moves| moves.to_string())
    }

    /// The squares that one box can be taken to, each as a row and then a column.
    pub fn drag_targets(&self, row: u16, column: u16) -> Vec<u16> {
        let from = Square::new(column, row);
        let targets = sokoban_play::drag_targets(self.0.level(), self.0.position(), from);
        targets.into_iter().flat_map(row_and_column).collect()
    }

    /// Moves that finish the game, if the boxes stand as they do somewhere along `solution`.
    pub fn follow(&self, solution: &str) -> Option<String> {
        let way = sokoban_play::follow(self.0.level(), self.0.position(), &solution.parse().ok()?);
        way.map(|moves| moves.to_string())
    }
}

/// The flags of every square of `level`, with the pieces and goals of `position`.
pub(super) fn cells(level: &Level, position: &Position) -> Vec<u8> {
    let flags = |square| {
        let holds = [
            level.is_wall(square),
            position.tile(square).is_goal(),
            position.has_box(square),
            position.worker() == square,
            level.is_floor(square),
        ];
        (0..).zip(holds).map(|(bit, is_set)| u8::from(is_set) << bit).sum::<u8>()
    };
    level.squares().map(flags).collect()
}

/// The six measures of moves whose pushes are marked, in the order of [`Measure::ALL`].
#[wasm_bindgen]
pub fn measures(moves: &str) -> Result<Vec<usize>, JsError> {
    let scores = moves.parse::<Moves>()?.scores();
    Ok(Measure::ALL.map(|measure| scores.of(measure)).into())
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
