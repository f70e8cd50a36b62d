//! A board that can be drawn, though it is no level.

use std::fmt;

use crate::board::find_gap;
use crate::level::cell;
use crate::{Level, LevelError, Square, Tile};

/// The most gaps that are looked for. A board with more has lost whole walls, as anyone can see.
const MAX_GAPS: usize = 16;

/// The squares of an invalid board, and those at fault. It prints as XSB.
///
/// ```
/// use sokoban_model::{Level, Square};
///
/// let error = "### ##\n#@ $.#\n######".parse::<Level>().unwrap_err();
/// assert_eq!(error.draft().unwrap().faults(), [Square::new(3, 0)]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    /// It breaks the rules of a level, and so is never handed out.
    board: Level,
    /// The same with its gaps closed, if that encloses the worker.
    sealed: Option<Level>,
    faults: Vec<Square>,
}

impl LevelError {
    /// The board, if every square of it could be read.
    pub fn draft(&self) -> Option<Draft> {
        let mut board = Level::clone(self.board.as_ref()?);
        board.cells.iter_mut().for_each(|content| *content &= !cell::FLOOR);
        let mut faults = Vec::from_iter(board.squares().filter(|&at| board.tile(at).has_worker()));
        if let [_] = faults[..] {
            faults = gaps(&board);
        }
        let sealed = sealed(&board, &faults).or_else(|| sealed(&board, &[]));
        Some(Draft { board, sealed, faults })
    }
}

impl Draft {
    /// The number of columns.
    pub fn width(&self) -> usize {
        self.board.width()
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.board.height()
    }

    /// What `square` shows. Floor off the board.
    pub fn tile(&self, square: Square) -> Tile {
        self.board.tile(square)
    }

    /// Whether `square` would be in the worker's area once the gaps were closed.
    pub fn is_floor(&self, square: Square) -> bool {
        self.sealed.as_ref().is_some_and(|sealed| sealed.is_floor(square))
    }

    /// The workers, if there are several, or else up to 16 gaps in the wall. Row by row.
    pub fn faults(&self) -> &[Square] {
        &self.faults
    }
}

impl fmt::Display for Draft {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.board.fmt(f)
    }
}

/// `board` with new `walls`, and with its floor marked. `None` if it has no enclosed worker.
fn sealed(board: &Level, walls: &[Square]) -> Option<Level> {
    let mut board = walled(board, walls);
    (board.tile(board.worker()).has_worker() && board.mark_floor()).then_some(board)
}

fn walled(board: &Level, walls: &[Square]) -> Level {
    let mut walled = board.clone();
    walls.iter().for_each(|&square| walled.cells[board.index(square)] = cell::WALL);
    walled
}

/// Closes one gap after another, until the worker is enclosed.
fn gaps(board: &Level) -> Vec<Square> {
    let mut gaps = Vec::new();
    while gaps.len() < MAX_GAPS && !gaps.contains(&board.worker()) && sealed(board, &gaps).is_none()
    {
        gaps.push(find_gap(&walled(board, &gaps)));
    }
    // A later wall may have done the job of an earlier one.
    for index in (0..gaps.len()).rev() {
        let others = [&gaps[..index], &gaps[index + 1..]].concat();
        if sealed(board, &others).is_some() {
            gaps = others;
        }
    }
    gaps.sort_by_key(|square| (square.y, square.x));
    gaps
}
