//! Groups lines into boards, move lists and text.
//!
//! The hard part is to tell a damaged board from two boards, or from text. Where lines leave that
//! open, the reading that gives a valid level wins.

use std::collections::VecDeque;
use std::ops::Range;

use super::line::{self, Kind, Line};
use crate::format::lines::Lines;
use crate::format::reader::EntrySize;
use crate::limits::MAX_SIDE;
use crate::{Entry, Level, LevelError, LevelFault, ReadError, board};

/// The longest `Comment:` block. Past this the opening line is taken to have no end.
pub(super) const MAX_COMMENT_LINES: usize = 2000;
/// The most cuts in one board that are mended, and the most blank lines in each.
const MAX_CUTS: usize = 4;

type Parsed = Result<Level, LevelError>;

pub(super) enum Block {
    Board(Entry),
    /// A move list, with its title if that shares the line.
    Moves {
        title: Option<String>,
        text: String,
    },
    /// A `Comment:` block, with both its markers.
    Comment(Vec<String>),
    Line(Line),
}

pub(super) struct Scanner<'a> {
    lines: Lines<'a>,
    ahead: VecDeque<Line>,
    /// How many of the lines ahead are known to be text, though they look like rows.
    known_text: usize,
    size: EntrySize,
    seen_board: bool,
    expects_moves: bool,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(lines: Lines<'a>) -> Scanner<'a> {
        Scanner {
            lines,
            ahead: VecDeque::new(),
            known_text: 0,
            size: EntrySize::default(),
            seen_board: false,
            expects_moves: false,
        }
    }

    pub(super) fn next(&mut self) -> Result<Option<Block>, ReadError> {
        let Some(first) = self.peek(0)? else {
            return Ok(None);
        };
        let may_be_row = first.may_be_row();
        let expects_moves = std::mem::take(&mut self.expects_moves);
        if may_be_row {
            if self.known_text == 0
                && let Some(entry) = self.board()?
            {
                self.seen_board = true;
                self.size = EntrySize::default();
                return Ok(Some(Block::Board(entry)));
            }
        } else if let Some(block) = self.comment()? {
            return Ok(Some(block));
        } else if self.seen_board
            && let Some(block) = self.moves(expects_moves)?
        {
            return Ok(Some(block));
        }
        self.known_text = self.known_text.saturating_sub(1);
        let line = self.ahead.pop_front();
        self.expects_moves = line.as_ref().is_some_and(|line| line::announces_moves(&line.text));
        Ok(line.map(Block::Line))
    }

    /// The number of blank lines before the next board, if nothing else comes first.
    pub(super) fn blanks_before_board(&mut self) -> Result<Option<usize>, ReadError> {
        let blanks = self.blanks_from(0)?;
        Ok((self.kind(blanks)? == Some(Kind::Row)).then_some(blanks))
    }

    fn peek(&mut self, index: usize) -> Result<Option<&Line>, ReadError> {
        while self.ahead.len() <= index
            && let Some(text) = self.lines.next()?
        {
            self.size.add_line(text.len(), self.lines.number())?;
            self.ahead.push_back(Line::new(self.lines.number(), text));
        }
        Ok(self.ahead.get(index))
    }

    fn kind(&mut self, index: usize) -> Result<Option<Kind>, ReadError> {
        Ok(self.peek(index)?.map(|line| line.kind))
    }

    /// The end of the lines from `start` on that pass `test`, looking at no more than `most`.
    fn end_of(
        &mut self,
        start: usize,
        most: usize,
        test: impl Fn(&Line) -> bool,
    ) -> Result<usize, ReadError> {
        let mut end = start;
        while end - start < most && self.peek(end)?.is_some_and(&test) {
            end += 1;
        }
        Ok(end)
    }

    fn blanks_from(&mut self, start: usize) -> Result<usize, ReadError> {
        Ok(self.end_of(start, MAX_CUTS, |line| line.kind == Kind::Blank)? - start)
    }

    fn comment(&mut self) -> Result<Option<Block>, ReadError> {
        if !line::opens_comment(&self.ahead[0].text) {
            return Ok(None);
        }
        let inside = |line: &Line| {
            !line::closes_comment(&line.text) && line::key_value(&line.text, "comment").is_none()
        };
        let end = self.end_of(1, MAX_COMMENT_LINES, inside)?;
        let closed = self.peek(end)?.is_some_and(|line| line::closes_comment(&line.text));
        Ok(closed.then(|| Block::Comment(self.ahead.drain(..=end).map(Line::into_text).collect())))
    }

    fn moves(&mut self, expected: bool) -> Result<Option<Block>, ReadError> {
        let is_moves = |line: &Line, expected| line::is_moves(&line.text, line.kind, expected);
        let first = &self.ahead[0];
        let (title, start) = match line::inline_moves(&first.text) {
            Some((title, moves)) => (Some(title.to_owned()), moves),
            None if is_moves(first, expected) => (None, first.text.as_str()),
            None => return Ok(None),
        };
        let mut text = line::without_margin(start).to_owned();
        let mut end = self.end_of(1, usize::MAX, |line| is_moves(line, true))?;
        // A short last line that touches the next board is that board's title.
        if end > 1 && self.ahead[end - 1].kind == Kind::Text && self.kind(end)? == Some(Kind::Row) {
            end -= 1;
        }
        for line in self.ahead.drain(..end).skip(1) {
            text.push('\n');
            text.push_str(line::without_margin(&line.text));
        }
        Ok(Some(Block::Moves { title, text }))
    }

    /// Takes the board that starts at the first line, or else notes how many lines are text.
    fn board(&mut self) -> Result<Option<Entry>, ReadError> {
        let run = self.end_of_run()?;
        let rows = self.without_rules(0..run);
        if rows.start > 0 || rows.is_empty() {
            self.known_text = rows.start.max(1);
            return Ok(None);
        }
        let mut end = rows.end;
        let mut level = self.parse(0..end);
        if level.is_err() {
            // A title such as `### 2` can touch the board at either end.
            let damaged = |index: &usize| self.ahead[*index].kind != Kind::Row;
            let start = (0..end).take_while(damaged).count();
            let core = start..end - (start..end).rev().take_while(damaged).count();
            if core != (0..end)
                && let Ok(valid) = self.parse(core.clone())
            {
                if start > 0 {
                    self.known_text = start;
                    return Ok(None);
                }
                (end, level) = (core.end, Ok(valid));
            } else if let Some(spaced) = self.double_spaced(end)? {
                (end, level) = spaced;
            } else if !is_closed(&level)
                && let Some((whole, cut)) = self.rejoin(end)?
            {
                (end, level) = (whole, Err(LevelError::on_line(cut, LevelFault::Interrupted)));
            } else if !self.is_board(end) {
                self.known_text = end;
                return Ok(None);
            }
        }
        let rows = self.ahead.range(..end).map(|line| line.text.as_str());
        let entry = Entry::from_board(self.ahead[0].number, level, rows);
        self.ahead.drain(..end);
        Ok(Some(entry))
    }

    /// Where the lines that may be rows end, or where a title among them starts another board.
    fn end_of_run(&mut self) -> Result<usize, ReadError> {
        let (mut end, mut has_pieces) = (0, false);
        while let Some(line) = self.peek(end)?.filter(|line| line.may_be_row()) {
            if line.kind == Kind::Row {
                has_pieces = has_pieces || line.has_worker() || line.text.contains('$');
            } else if has_pieces {
                let next =
                    end + 1..self.end_of(end + 1, MAX_SIDE, |line| line.kind == Kind::Row)?;
                if self.ahead.range(next.clone()).any(Line::has_worker)
                    && (self.parse(next).is_ok()
                        || end <= MAX_SIDE && self.parse(self.without_rules(0..end)).is_ok())
                {
                    break;
                }
            }
            end += 1;
        }
        Ok(end)
    }

    /// `range` without the lines such as `---` or `2.` at its ends.
    fn without_rules(&self, range: Range<usize>) -> Range<usize> {
        let is_rule = |line: &&Line| line.kind == Kind::WallLess && !line.is_decoration();
        let start = range.start + self.ahead.range(range.clone()).take_while(is_rule).count();
        start..range.end - self.ahead.range(start..range.end).rev().take_while(is_rule).count()
    }

    /// Whether the first `end` lines are meant as a board, and not as a heading or a rule.
    fn is_board(&self, end: usize) -> bool {
        let lines = || self.ahead.range(..end).filter(|line| line.kind != Kind::WallLess);
        let solid = |line: &Line| line.text.trim().bytes().all(|byte| byte == b'#');
        match lines().count() {
            0 => false,
            1 => lines().any(|line| {
                line.kind == Kind::Row && line.text.contains(['@', '$', '|'])
                    || line.text.matches('|').count() >= 2
            }),
            _ => !lines().all(solid),
        }
    }

    /// A board with the same blank lines after every row, as some mail and web pages give it.
    fn double_spaced(&mut self, rows: usize) -> Result<Option<(usize, Parsed)>, ReadError> {
        let stride = self.blanks_from(1)? + 1;
        if rows != 1 || stride == 1 || self.ahead[0].text.contains('|') {
            return Ok(None);
        }
        let mut last = 0;
        while last < MAX_SIDE * stride
            && self.blanks_from(last + 1)? + 1 == stride
            && self
                .peek(last + stride)?
                .is_some_and(|line| line.may_be_row() && !line.text.contains('|'))
            && !self.peek(last + stride + 1)?.is_some_and(Line::may_be_row)
        {
            last += stride;
        }
        let is_board = last >= 2 * stride
            && self.ahead.range(..=last).any(|line| line.text.contains(['@', '+', '$']));
        Ok(is_board.then(|| (last + 1, parse_rows(self.ahead.range(..=last).step_by(stride)))))
    }

    /// If the rows up to `end` and those past some blank lines, or a line of text, close only when
    /// taken together: where they end, and the line of the first cut.
    fn rejoin(&mut self, mut end: usize) -> Result<Option<(usize, usize)>, ReadError> {
        let first_cut = end;
        for _ in 0..MAX_CUTS {
            let start = end + self.blanks_from(end)?.max(1);
            end = self.end_of(start, MAX_SIDE, Line::may_be_row)?;
            if end == start
                || line::opens_comment(&self.ahead[start - 1].text)
                || is_closed(&self.parse(start..end))
            {
                break;
            }
            let rows = || self.ahead.range(..end).filter(|line| line.may_be_row());
            // The text may be a ruined row that held the worker.
            let cut = &self.ahead[start - 1];
            let ruined = cut.kind != Kind::Blank
                && cut.text.contains(['#', '@'])
                && rows().any(|line| line.text.contains(['$', '.']))
                && !rows().any(Line::has_worker);
            if ruined || is_closed(&parse_rows(rows())) {
                return Ok(Some((end, self.ahead[first_cut].number)));
            }
        }
        Ok(None)
    }

    fn parse(&self, range: Range<usize>) -> Parsed {
        parse_rows(self.ahead.range(range))
    }
}

/// Whether the rows hold one worker with walls all round.
fn is_closed(level: &Parsed) -> bool {
    level
        .as_ref()
        .err()
        .is_none_or(|error| matches!(error.fault, LevelFault::Unequal { .. } | LevelFault::NoBoxes))
}

fn parse_rows<'l>(rows: impl Iterator<Item = &'l Line> + Clone) -> Parsed {
    // Tabs that indent every row alike cannot shift one row against another.
    let tabs = rows
        .clone()
        .map(|line| line.text.bytes().take_while(|&byte| byte == b'\t').count())
        .min()
        .unwrap_or(0);
    board::parse(rows.map(|line| (line.number, &line.text[tabs..])))
}
