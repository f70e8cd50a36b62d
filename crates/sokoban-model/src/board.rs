//! From the rows of a board to a validated [`Level`].

use std::collections::VecDeque;
use std::fmt;
use std::str::FromStr;

use crate::level::cell;
use crate::limits::{MAX_NESTING, MAX_SIDE};
use crate::run_length::{self, Fault};
use crate::{Direction, Level, Notation, Square, row_numbers};

/// Why a board is not a level, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LevelError {
    /// The line of the fault, from 1. For a fault of the whole board, its first line.
    pub line: usize,
    /// The column of the fault, from 1, if it lies on one square.
    pub column: Option<usize>,
    /// What is wrong.
    pub fault: LevelFault,
    /// The squares, for [`LevelError::draft`].
    pub(crate) board: Option<Box<Level>>,
}

impl LevelError {
    pub(crate) fn on_line(line: usize, fault: LevelFault) -> LevelError {
        LevelError { line, column: None, fault, board: None }
    }

    pub(crate) fn at(line: usize, column: usize, fault: LevelFault) -> LevelError {
        LevelError { line, column: Some(column), fault, board: None }
    }
}

impl fmt::Display for LevelError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}", self.line)?;
        if let Some(column) = self.column {
            write!(f, ", column {column}")?;
        }
        write!(f, ": {}", self.fault)
    }
}

impl std::error::Error for LevelError {}

/// What is wrong with a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LevelFault {
    /// There is no row.
    #[error("the board is empty")]
    Empty,
    /// There is no worker.
    #[error("no worker (@) on the board")]
    NoWorker,
    /// There is more than one worker. The error's own place is the second.
    #[error("two workers: the other is at line {line}, column {column}")]
    TwoWorkers {
        /// The line of the first worker.
        line: usize,
        /// The column of the first worker.
        column: usize,
    },
    /// There is neither a box nor a goal.
    #[error("no boxes and no goals on the board")]
    NoBoxes,
    /// Boxes and goals differ in number.
    #[error("{boxes} {}, {goals} {}: the numbers must be equal",
        if *boxes == 1 { "box" } else { "boxes" }, if *goals == 1 { "goal" } else { "goals" })]
    Unequal {
        /// The number of boxes.
        boxes: usize,
        /// The number of goals.
        goals: usize,
    },
    /// The worker can walk off the board.
    #[error("not enclosed: the worker can get out through a gap in the wall here")]
    NotEnclosed,
    /// A tab, whose width is unknown.
    #[error("a tab in the board could stand for any number of squares: use spaces")]
    Tab,
    /// A character that is no square.
    #[error("stray character {0:?} in the board")]
    Character(char),
    /// A side longer than [`MAX_SIDE`].
    #[error("the board is larger than the limit of {MAX_SIDE} by {MAX_SIDE} squares")]
    TooLarge,
    /// Run lengths that cannot be expanded.
    #[error(
        "a run-length row has unmatched parentheses, or a count that is zero or repeats nothing"
    )]
    RunLength,
    /// Groups nested deeper than [`MAX_NESTING`].
    #[error("run-length groups are nested more than {MAX_NESTING} deep")]
    TooDeep,
    /// A blank line, or one of text, cuts the board in two.
    #[error("this line cuts the board in two (write an empty row as -)")]
    Interrupted,
    /// [`Level::from_squares`] was given something on a wall, or a box on a box or the worker.
    #[error("two things on this square that cannot share it")]
    Overlap,
    /// Row numbers that skip, repeat or are missing, so that a row may be lost.
    #[error("the row numbers stop counting by one here: mend them or take them out")]
    RowNumbers,
    /// Row numbers of different widths, with which the rows could line up in two ways.
    #[error(
        "the row numbers change width here, so the rows could line up in two ways: pad the numbers or take them out"
    )]
    RowNumberWidth,
    /// A note such as `Puzzle Type: Hexoban` says that the board is for another puzzle.
    #[error("the Puzzle Type is {0}, and only Sokoban is supported")]
    PuzzleType(String),
    /// Every square has a space after it, as in Hexoban or in a board spread out for show.
    #[error(
        "there is a space between all the squares: Hexoban is not supported, and Sokoban is written without them"
    )]
    Spaced,
    /// The board is in another notation than the one that it was read in.
    #[error("the board seems to be in {0} notation")]
    Notation(Notation),
    /// JSON, PDDL or the like that does not describe a board.
    #[error("{0}")]
    Unreadable(String),
}

impl Level {
    /// Builds a level from its squares, in any order. Every other square is floor.
    ///
    /// As in parsing, empty margins are trimmed: the level's own squares count from the first row
    /// and the first column that hold something.
    ///
    /// ```
    /// use sokoban_model::{Level, Square};
    ///
    /// let all = (0..3).flat_map(|y| (0..5).map(move |x| Square::new(x, y)));
    /// let walls = all.filter(|square| square.y != 1 || square.x % 4 == 0);
    /// let level = Level::from_squares(walls, [Square::new(3, 1)], [Square::new(2, 1)], Square::new(1, 1))?;
    /// assert_eq!(level.to_string(), "#####\n#@$.#\n#####");
    /// # Ok::<(), sokoban_model::LevelError>(())
    /// ```
    ///
    /// # Errors
    /// Those of parsing the same board, with `y + 1` as the line and `x + 1` as the column, and
    /// [`LevelFault::Overlap`].
    pub fn from_squares(
        walls: impl IntoIterator<Item = Square>,
        goals: impl IntoIterator<Item = Square>,
        boxes: impl IntoIterator<Item = Square>,
        worker: Square,
    ) -> Result<Level, LevelError> {
        let mut things = vec![(worker, cell::WORKER)];
        things.extend(walls.into_iter().map(|square| (square, cell::WALL)));
        things.extend(goals.into_iter().map(|square| (square, cell::GOAL)));
        things.extend(boxes.into_iter().map(|square| (square, cell::BOX)));
        let (mut first, mut last) = (worker, worker);
        for (square, _) in &things {
            first = Square::new(first.x.min(square.x), first.y.min(square.y));
            last = Square::new(last.x.max(square.x), last.y.max(square.y));
        }
        let (left, top) = (usize::from(first.x), usize::from(first.y));
        let (width, height) = (usize::from(last.x) - left + 1, usize::from(last.y) - top + 1);
        if width.max(height) > MAX_SIDE {
            return Err(LevelError::on_line(top + 1, LevelFault::TooLarge));
        }
        let mut cells = vec![0; width * height];
        for (square, thing) in things {
            let (x, y) = (usize::from(square.x), usize::from(square.y));
            let content = &mut cells[(y - top) * width + x - left];
            let excluded = match thing {
                cell::WALL => cell::WORKER,
                cell::GOAL => cell::WALL,
                _ => cell::WALL | cell::WORKER | cell::BOX,
            };
            if *content & excluded != 0 {
                return Err(LevelError::at(y + 1, x + 1, LevelFault::Overlap));
            }
            *content |= thing;
        }
        validate(cells, width, left, |y| top + y + 1)
    }
}

impl FromStr for Level {
    type Err = LevelError;

    fn from_str(text: &str) -> Result<Level, LevelError> {
        parse((1..).zip(text.lines()))
    }
}

/// The content of the square that `symbol` stands for.
#[inline]
pub(crate) fn content_of(symbol: char) -> Option<u8> {
    Some(match symbol {
        '#' | 'W' => cell::WALL,
        ' ' | '-' | '_' => 0,
        '.' => cell::GOAL,
        '$' | 'b' => cell::BOX,
        '*' | 'B' => cell::BOX | cell::GOAL,
        '@' | 'p' => cell::WORKER,
        '+' | 'P' => cell::WORKER | cell::GOAL,
        // The spaces that web pages and word processors put in.
        '\u{a0}' | '\u{2002}'..='\u{200a}' | '\u{202f}' | '\u{3000}' => 0,
        _ => return None,
    })
}

/// Reads a board from its lines, each with its number in the file.
pub(crate) fn parse<'a>(
    lines: impl Iterator<Item = (usize, &'a str)> + Clone,
) -> Result<Level, LevelError> {
    if lines.clone().any(|(_, text)| text.bytes().any(|byte| byte.is_ascii_digit())) {
        if let Some(level) = row_numbers::parse(lines.clone()) {
            return level;
        }
        if let Some(error) = stray_digit(lines.clone()) {
            return Err(error);
        }
    }
    parse_unnumbered(lines)
}

/// Reads a board in which every number is a run length.
pub(crate) fn parse_unnumbered<'a>(
    lines: impl Iterator<Item = (usize, &'a str)>,
) -> Result<Level, LevelError> {
    let mut rows = Rows { cells: Vec::with_capacity(256), rows: Vec::with_capacity(16) };
    let mut first_line = None;
    for (number, line) in lines {
        first_line.get_or_insert(number);
        rows.add_line(number, line.trim_end())?;
    }
    while rows.rows.pop_if(|row| row.cells.is_empty()).is_some() {}
    match rows.rows.is_empty() {
        true => Err(LevelError::on_line(first_line.unwrap_or(1), LevelFault::Empty)),
        false => rows.into_level(),
    }
}

/// One row without the floor at either end.
struct Row {
    line: usize,
    indent: usize,
    cells: std::ops::Range<usize>,
}

struct Rows {
    cells: Vec<u8>,
    rows: Vec<Row>,
}

impl Rows {
    fn add_line(&mut self, line: usize, text: &str) -> Result<(), LevelError> {
        let is_code = |c: char| c.is_ascii_digit() || matches!(c, '(' | ')' | '|');
        if !text.contains(is_code) {
            return self.add_row(line, text);
        }
        if let Some((index, c)) =
            text.chars().enumerate().find(|&(_, c)| !is_code(c) && content_of(c).is_none())
        {
            return Err(stray(line, index, c));
        }
        let ascii = text.chars().map(|c| if c.is_ascii() { c as u8 } else { b' ' });
        let expanded = run_length::expand(ascii, 2 * MAX_SIDE * MAX_SIDE).map_err(|fault| {
            let fault = match fault {
                Fault::Unbalanced | Fault::BadCount => LevelFault::RunLength,
                Fault::TooDeep => LevelFault::TooDeep,
                Fault::TooLong => LevelFault::TooLarge,
            };
            LevelError::on_line(line, fault)
        })?;
        String::from_utf8_lossy(&expanded)
            .split_terminator('|')
            .try_for_each(|row| self.add_row(line, row))
    }

    fn add_row(&mut self, line: usize, text: &str) -> Result<(), LevelError> {
        let start = self.cells.len();
        let (mut indent, mut end) = (0, start);
        for (index, symbol) in text.chars().enumerate() {
            let content = content_of(symbol).ok_or_else(|| stray(line, index, symbol))?;
            if content == 0 && end == start {
                indent += 1;
                continue;
            }
            self.cells.push(content);
            if content != 0 {
                end = self.cells.len();
                if end - start > MAX_SIDE || self.rows.len() >= MAX_SIDE {
                    return Err(LevelError::on_line(line, LevelFault::TooLarge));
                }
            }
        }
        self.cells.truncate(end);
        if end > start || (1..MAX_SIDE).contains(&self.rows.len()) {
            self.rows.push(Row { line, indent, cells: start..end });
        }
        Ok(())
    }

    fn into_level(self) -> Result<Level, LevelError> {
        let filled = || self.rows.iter().enumerate().filter(|(_, row)| !row.cells.is_empty());
        let margin = filled().map(|(_, row)| row.indent).min().unwrap_or(0);
        let width =
            filled().map(|(_, row)| row.indent + row.cells.len()).max().unwrap_or(0) - margin;
        if width > MAX_SIDE {
            return Err(LevelError::on_line(self.rows[0].line, LevelFault::TooLarge));
        }
        let mut cells = vec![0; width * self.rows.len()];
        for (y, row) in filled() {
            cells[y * width + row.indent - margin..][..row.cells.len()]
                .copy_from_slice(&self.cells[row.cells.clone()]);
        }
        validate(cells, width, margin, |y| self.rows[y].line)
    }
}

/// Checks `cells`, which are `width` to a row. `margin` and `line_of` place them for messages.
fn validate(
    cells: Vec<u8>,
    width: usize,
    margin: usize,
    line_of: impl Fn(usize) -> usize,
) -> Result<Level, LevelError> {
    let mut level = Level::from_cells(width, cells.into());
    match check(&mut level, margin, line_of) {
        Ok(()) => Ok(level),
        Err(error) => Err(LevelError { board: Some(Box::new(level)), ..error }),
    }
}

/// Marks the floor of `level`, and says whether it keeps the rules.
fn check(
    level: &mut Level,
    margin: usize,
    line_of: impl Fn(usize) -> usize,
) -> Result<(), LevelError> {
    let (cells, width) = (&level.cells, level.width());
    let whole = |fault| LevelError::on_line(line_of(0), fault);
    let place = |index: usize| (line_of(index / width), index % width + margin + 1);
    let at = |index: usize, fault| {
        let (line, column) = place(index);
        LevelError::at(line, column, fault)
    };

    let mut workers = (0..cells.len()).filter(|&index| cells[index] & cell::WORKER != 0);
    let worker = workers.next().ok_or_else(|| whole(LevelFault::NoWorker))?;
    if let Some(second) = workers.next() {
        let (line, column) = place(worker);
        return Err(at(second, LevelFault::TwoWorkers { line, column }));
    }
    if !level.mark_floor() {
        if is_spaced(level) {
            return Err(whole(LevelFault::Spaced));
        }
        return Err(at(level.index(find_gap(level)), LevelFault::NotEnclosed));
    }
    match (level.boxes().len(), level.goals().len()) {
        (0, 0) => Err(whole(LevelFault::NoBoxes)),
        (boxes, goals) if boxes != goals => Err(whole(LevelFault::Unequal { boxes, goals })),
        _ => Ok(()),
    }
}

/// One digit amid the squares of a board that is otherwise written out in full is a slip of the
/// finger. Read as a run length, it would silently give another level.
fn stray_digit<'a>(
    mut lines: impl Iterator<Item = (usize, &'a str)> + Clone,
) -> Option<LevelError> {
    let mut digits = lines.clone().flat_map(|(line, text)| {
        let places = text.bytes().enumerate().filter(|(_, byte)| byte.is_ascii_digit());
        places.map(move |(index, digit)| (line, text, index, digit))
    });
    let (line, text, index, digit) = digits.next()?;
    let is_coded = text.contains(['|', '(', '-', '_']) || text.trim().len() == 2;
    let is_slip =
        !is_coded && digits.next().is_none() && lines.any(|(_, text)| text.contains("####"));
    is_slip.then(|| stray(line, text[..index].chars().count(), digit.into()))
}

/// Whether a board of some size has no two things side by side.
fn is_spaced(level: &Level) -> bool {
    let is_thing = |content: &u8| content & !cell::FLOOR != 0;
    let mut rows = level.cells.chunks(level.width());
    level.width() >= 5
        && level.height() >= 3
        && !rows.any(|row| row.windows(2).any(|pair| pair.iter().all(is_thing)))
}

pub(crate) fn stray(line: usize, index: usize, symbol: char) -> LevelError {
    let fault = if symbol == '\t' { LevelFault::Tab } else { LevelFault::Character(symbol) };
    LevelError::at(line, index + 1, fault)
}

/// The square where a wall is most likely missing: the nearest to the worker from which the edge of
/// the board is in plain view, followed outward for as long as there is a wall beside it.
pub(crate) fn find_gap(level: &Level) -> Square {
    let ray = |from: Square, direction| {
        std::iter::successors(Some(from), move |square| Some(square.neighbor(direction)))
            .take_while(|&square| level.contains(square))
    };
    let mut seen = vec![false; level.cells.len()];
    let mut queue = VecDeque::from([level.worker()]);
    while let Some(square) = queue.pop_front() {
        for direction in Direction::ALL {
            if ray(square, direction).all(|square| !level.is_wall(square)) {
                let across = Direction::ALL[(direction as usize + 1) % 4];
                let beside_wall = |square: &Square| {
                    level.is_wall(square.neighbor(across))
                        || level.is_wall(square.neighbor(across.opposite()))
                };
                let outward = || ray(square, direction);
                return outward().filter(beside_wall).last().or(outward().last()).unwrap_or(square);
            }
            let next = square.neighbor(direction);
            if !level.is_wall(next) && !std::mem::replace(&mut seen[level.index(next)], true) {
                queue.push_back(next);
            }
        }
    }
    level.worker()
}
