//! The notations that are two arrays of numbers, and their JSON.

use serde_json::Value;

use super::{Notation, unreadable};
use crate::limits::MAX_SIDE;
use crate::{Entry, Level, LevelError, LevelFault, Square, Tile};

/// A board as gym-sokoban or Jumanji holds it: two arrays of one shape, row by row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Arrays {
    /// The number of columns.
    pub width: usize,
    /// `room_fixed` or `fixed_grid`: the walls and goals.
    pub fixed: Vec<u8>,
    /// `room_state` or `variable_grid`: with the worker and the boxes.
    pub state: Vec<u8>,
}

/// The JSON key of each array, and its code for each [`Tile`].
pub(super) struct Codes {
    pub keys: [&'static str; 2],
    fixed: [u8; 7],
    state: [u8; 7],
}

pub(super) const GYM: Codes = Codes {
    keys: ["room_fixed", "room_state"],
    fixed: [0, 1, 2, 2, 1, 1, 2],
    state: [0, 1, 2, 3, 4, 5, 5],
};
pub(super) const JUMANJI: Codes = Codes {
    keys: ["fixed_grid", "variable_grid"],
    fixed: [1, 0, 2, 2, 0, 0, 2],
    state: [0, 0, 0, 4, 4, 3, 3],
};

impl Arrays {
    /// The arrays of `level`, or `None` unless `notation` is gym-sokoban's or Jumanji's.
    pub fn new(level: &Level, notation: Notation) -> Option<Arrays> {
        Some(Codes::of(notation)?.arrays(level))
    }

    /// The level that the arrays hold. For gym-sokoban `fixed` may be empty, and then `state` holds
    /// the numbers of [`Tile`].
    ///
    /// # Errors
    /// If the board is invalid, with its row as the line, or `notation` has no arrays.
    pub fn to_level(&self, notation: Notation) -> Result<Level, LevelError> {
        let no_arrays = || whole(format!("{notation} has no arrays: use gym or jumanji"));
        Codes::of(notation).ok_or_else(no_arrays)?.level(self)
    }
}

impl Codes {
    fn of(notation: Notation) -> Option<&'static Codes> {
        match notation {
            Notation::Gym => Some(&GYM),
            Notation::Jumanji => Some(&JUMANJI),
            _ => None,
        }
    }

    fn is_gym(&self) -> bool {
        self.state == GYM.state
    }

    fn arrays(&self, level: &Level) -> Arrays {
        let array = |codes: &[u8; 7]| {
            level.squares().map(|square| codes[level.tile(square) as usize]).collect()
        };
        Arrays { width: level.width(), fixed: array(&self.fixed), state: array(&self.state) }
    }

    fn tile(&self, fixed: Option<u8>, state: u8) -> Option<Tile> {
        let Some(fixed) = fixed else { return Tile::ALL.get(usize::from(state)).copied() };
        // gym-sokoban's own rooms mix up its two codes for a box, so the goals are `room_fixed`'s.
        let state = match (fixed, state) {
            _ if !self.is_gym() => state,
            (2, 4) => 3,
            (1, 3) => 4,
            (2, 6) => 5,
            _ => state,
        };
        let codes = |tile: &Tile| (self.fixed[*tile as usize], self.state[*tile as usize]);
        Tile::ALL.into_iter().find(|tile| codes(tile) == (fixed, state))
    }

    fn level(&self, Arrays { width, fixed, state }: &Arrays) -> Result<Level, LevelError> {
        let [fixed_key, state_key] = self.keys;
        if state.is_empty() || *width == 0 {
            return Err(LevelError::on_line(1, LevelFault::Empty));
        }
        if fixed.is_empty() && !self.is_gym() {
            return Err(whole(format!("{fixed_key} is missing")));
        }
        if state.len() % width != 0 || fixed.len() != state.len() && !fixed.is_empty() {
            return Err(whole(format!("{fixed_key} and {state_key} differ in shape")));
        }
        if (state.len() / width).max(*width) > MAX_SIDE {
            return Err(LevelError::on_line(1, LevelFault::TooLarge));
        }
        let mut tiles = Vec::with_capacity(state.len());
        let mut worker: Option<Square> = None;
        for (index, &code) in state.iter().enumerate() {
            let (x, y) = (index % width, index / width);
            let at = |fault| LevelError::at(y + 1, x + 1, fault);
            let under = fixed.get(index).copied();
            let tile = self.tile(under, code).ok_or_else(|| {
                let under = under.map(|under| format!(" over {under} in {fixed_key}"));
                let under = under.unwrap_or_default();
                at(unreadable(format!("{code} in {state_key}{under} is no kind of square")))
            })?;
            let square = Square::new(x as u16, y as u16);
            if tile.has_worker()
                && let Some(other) = worker.replace(square)
            {
                return Err(at(unreadable(format!("two workers: the other is at {other}"))));
            }
            tiles.push((square, tile));
        }
        let worker = worker.ok_or_else(|| whole(format!("no worker in {state_key}")))?;
        let those = |is: fn(Tile) -> bool| {
            tiles.iter().filter(move |(_, tile)| is(*tile)).map(|&(square, _)| square)
        };
        let walls = those(|tile| tile == Tile::Wall);
        Level::from_squares(walls, those(Tile::is_goal), those(Tile::has_box), worker)
    }

    /// One line of JSON, spaced as Python writes it.
    pub(super) fn write(&self, level: &Level) -> String {
        let Arrays { width, fixed, state } = self.arrays(level);
        let [fixed, state] = [&fixed, &state].map(|array| array.chunks(width).collect::<Vec<_>>());
        format!(r#"{{"{}": {fixed:?}, "{}": {state:?}}}"#, self.keys[0], self.keys[1])
    }

    /// Reads the JSON values in `text`, which starts on line `first`: boards, or lists of them.
    pub(super) fn read(&self, first: usize, text: &str) -> Vec<Entry> {
        let mut entries = Vec::new();
        for value in serde_json::Deserializer::from_str(text).into_iter::<Value>() {
            match value {
                Ok(Value::Array(boards)) if boards.first().is_some_and(Value::is_object) => {
                    entries.extend(boards.iter().map(|board| self.entry(first, board)));
                }
                Ok(board) => entries.push(self.entry(first, &board)),
                Err(error) => {
                    let cause = error.to_string();
                    let cause = cause.split(" at line").next().unwrap_or_default();
                    let line = first + error.line().saturating_sub(1);
                    let error = LevelError::on_line(line, unreadable(format!("bad JSON: {cause}")));
                    entries.push(Entry::from_board(first, Err(error), Vec::new()));
                    break;
                }
            }
        }
        entries
    }

    fn entry(&self, line: usize, board: &Value) -> Entry {
        let level = self.arrays_in(board).and_then(|arrays| self.level(&arrays));
        // The rows of an array are not lines of the file.
        let level = level.map_err(|LevelError { line: row, column, fault, board }| {
            let fault = match column {
                Some(column) => unreadable(format!("row {row}, column {column}: {fault}")),
                None => fault,
            };
            LevelError { line, column: None, fault, board }
        });
        Entry::from_board(line, level, Vec::new())
    }

    fn arrays_in(&self, board: &Value) -> Result<Arrays, LevelError> {
        let [fixed_key, state_key] = self.keys;
        let state = board.get(state_key).or(board.is_array().then_some(board));
        let state = state.ok_or_else(|| whole(format!("{state_key} is missing")))?;
        let (width, state) = array(state, state_key)?;
        let fixed = match board.get(fixed_key).map(|fixed| array(fixed, fixed_key)).transpose()? {
            Some((own, _)) if own != width => {
                return Err(whole(format!("{fixed_key} and {state_key} differ in shape")));
            }
            fixed => fixed.unwrap_or_default().1,
        };
        Ok(Arrays { width, fixed, state })
    }
}

/// The width and the numbers of a list of rows.
fn array(value: &Value, key: &str) -> Result<(usize, Vec<u8>), LevelError> {
    // NumPy arrays of floats are saved as `1.0`.
    let code = |value: &Value| value.as_f64().filter(|&code| f64::from(code as u8) == code);
    let read = || {
        let rows = value.as_array()?;
        let width = rows.first()?.as_array()?.len();
        let mut codes = Vec::new();
        for row in rows {
            for value in row.as_array().filter(|row| row.len() == width)? {
                codes.push(code(value)? as u8);
            }
        }
        Some((width, codes))
    };
    read().ok_or_else(|| whole(format!("{key} is not a list of equal rows of small whole numbers")))
}

fn whole(cause: String) -> LevelError {
    LevelError::on_line(1, unreadable(cause))
}
