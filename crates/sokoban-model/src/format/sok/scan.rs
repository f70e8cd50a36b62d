//! Groups lines into boards, move lists and text.
//!
//! The hard part is to tell a damaged board from two boards, or from text. Where lines leave that
//! open, the reading that gives a valid level wins.

use std::collections::VecDeque;
use std::ops::Range;

use super::line::{self, Kind, Line};
use super::{drawn, foreign, saved};
use crate::format::lines::Lines;
use crate::format::reader::EntrySize;
use crate::limits::MAX_SIDE;
use crate::row_numbers::{Label, is_ruler};
use crate::{Entry, Level, LevelError, LevelFault, ReadError, Symbols, board};

/// The longest `Comment:` block. Past this the opening line is taken to have no end.
pub(super) const MAX_COMMENT_LINES: usize = 2000;
/// The most cuts in one board that are mended, and the most blank lines in each.
const MAX_CUTS: usize = 4;

/// The longest word of the letters l, u, r and d that may be a title and not a move list.
const MAX_TITLE_LIKE_LURD: usize = 12;
/// Likewise for words, as in `Left, Right, Left`.
const MAX_TITLE_LIKE_WORDS: usize = 40;

type Parsed = Result<Level, LevelError>;

pub(super) enum Block {
    Board(Entry),
    /// A move list, with its title if that shares the line.
    Moves {
        title: Option<String>,
        text: String,
        /// For a list short enough to be a title: the blank lines between it and a board below.
        blanks_before_board: Option<usize>,
    },
    /// A `Comment:` block, with both its markers.
    Comment(Vec<String>),
    Line(Line),
}

/// How far the text above leads one to expect moves.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
enum Expect {
    #[default]
    Nothing,
    /// A title such as `Snapshot`, and then blank lines.
    Words,
    /// Such a title on the line above.
    Moves,
    /// The bare title `Solution` on the line above.
    Solution,
}

pub(super) struct Scanner<'a> {
    lines: Lines<'a>,
    ahead: VecDeque<Line>,
    /// How many of the lines ahead are known to be text, though they look like rows.
    known_text: usize,
    /// The number of the last line known not to open a board in other characters.
    not_foreign: usize,
    /// Likewise for a board drawn with lines.
    not_drawn: usize,
    symbols: Symbols,
    size: EntrySize,
    seen_board: bool,
    expect: Expect,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(lines: Lines<'a>, symbols: Symbols) -> Scanner<'a> {
        Scanner {
            lines,
            ahead: VecDeque::new(),
            known_text: 0,
            not_foreign: 0,
            not_drawn: 0,
            symbols,
            size: EntrySize::default(),
            seen_board: false,
            expect: Expect::Nothing,
        }
    }

    pub(super) fn bytes_read(&self) -> u64 {
        self.lines.bytes_read()
    }

    pub(super) fn next(&mut self) -> Result<Option<Block>, ReadError> {
        self.skip_ruler()?;
        let Some(first) = self.peek(0)? else {
            return Ok(None);
        };
        let (kind, may_be_row) = (first.kind, first.may_be_row());
        let expect = std::mem::take(&mut self.expect);
        if let Some((end, error)) = self.drawn_board()? {
            return Ok(Some(Block::Board(self.take_board(end, Err(error))?)));
        }
        if kind != Kind::Row
            && let Some((end, error)) = self.foreign_board()?
        {
            return Ok(Some(Block::Board(self.take_board(end, Err(error))?)));
        }
        if may_be_row {
            if self.known_text == 0
                && let Some((end, level)) = self.board()?
            {
                return Ok(Some(Block::Board(self.take_board(end, level)?)));
            }
        } else if let Some(block) = self.comment()? {
            return Ok(Some(block));
        } else if self.seen_board
            && let Some(block) = self.moves(expect)?
        {
            return Ok(Some(block));
        }
        self.known_text = self.known_text.saturating_sub(1);
        let line = self.ahead.pop_front();
        self.expect = match &line {
            Some(line) if line.kind == Kind::Blank && expect != Expect::Nothing => Expect::Words,
            Some(line) if !saved::announces_moves(&line.text) => Expect::Nothing,
            Some(line) if saved::promises_moves(&line.text) => Expect::Solution,
            _ => Expect::Moves,
        };
        Ok(line.map(Block::Line))
    }

    /// The number of blank lines before the next board, if nothing else comes first.
    fn blanks_before_board(&mut self) -> Result<Option<usize>, ReadError> {
        let blanks = self.blanks_from(0)?;
        Ok((self.kind(blanks)? == Some(Kind::Row)).then_some(blanks))
    }

    fn peek(&mut self, index: usize) -> Result<Option<&Line>, ReadError> {
        while self.ahead.len() <= index
            && let Some(text) = self.lines.next()?
        {
            self.size.add_line(text.len(), self.lines.number())?;
            self.ahead.push_back(Line::new(self.lines.number(), text, &self.symbols));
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

    fn moves(&mut self, expect: Expect) -> Result<Option<Block>, ReadError> {
        let first = &self.ahead[0];
        if !matches!(first.kind, Kind::Text | Kind::Moves) {
            return Ok(None);
        }
        let inline = saved::inline_moves(&first.text);
        let title = inline.map(|(title, _)| title.to_owned());
        let bare = inline.and_then(|(_, moves)| line::without_markup(moves));
        let start = line::without_margin(
            bare.as_deref().or(inline.map(|(_, moves)| moves)).unwrap_or(&first.text),
        );
        let kind = if title.is_some() { line::classify(start) } else { first.kind };
        let is_lurd = saved::is_lurd(start, kind, title.is_some() || expect >= Expect::Moves);
        let is_worded = !is_lurd
            && (title.is_some()
                || saved::is_moves(start, kind, false)
                || expect >= Expect::Words && saved::is_worded(start));
        let is_promised = expect == Expect::Solution && saved::may_be_in_list(start);
        if !(is_lurd || is_worded || is_promised || saved::directions(start) > 0) {
            return Ok(None);
        }
        let mut text = start.to_owned();
        let in_list = |line: &Line| {
            line.kind == Kind::Moves || line.kind == Kind::Text && saved::may_be_in_list(&line.text)
        };
        let is_direction =
            |line: &Line| line.kind == Kind::Text && saved::directions(&line.text) > 0;
        // Text above LURD is a remark on it, and text above a board is its title.
        let is_heading = title.is_none()
            && saved::directions(&text) == 0
            && !is_lurd
            && matches!(self.kind(1)?, Some(Kind::Moves | Kind::Row));
        let mut end = if is_lurd {
            self.end_of(1, usize::MAX, |line| {
                saved::is_lurd(&line.text, line.kind, true) || is_direction(line)
            })?
        } else if is_heading {
            return Ok(None);
        } else if is_worded || !is_promised && self.peek(1)?.is_some_and(is_direction) {
            // A line that is not understood stays in the list, to be reported with it.
            let paragraph = self.end_of(1, usize::MAX, in_list)?;
            let is_moves = |line: &Line| {
                saved::is_moves(&line.text, line.kind, true)
                    || line.text.trim_start().starts_with([']', '}'])
            };
            (1..paragraph).rfind(|&index| is_moves(&self.ahead[index])).map_or(1, |last| last + 1)
        } else if is_promised {
            self.end_of(1, usize::MAX, in_list)?
        } else {
            return Ok(None);
        };
        // A short last line that touches the next board is that board's title.
        if end > 1 && self.ahead[end - 1].kind == Kind::Text && self.kind(end)? == Some(Kind::Row) {
            end -= 1;
        }
        for line in self.ahead.drain(..end).skip(1) {
            text.push('\n');
            text.push_str(line::without_margin(&line.text));
        }
        let longest = if is_lurd { MAX_TITLE_LIKE_LURD } else { MAX_TITLE_LIKE_WORDS };
        let may_be_title =
            title.is_none() && text.len() <= longest && !text.contains(['\n', '[', '<']);
        let blanks_before_board = if may_be_title { self.blanks_before_board()? } else { None };
        Ok(Some(Block::Moves { title, text, blanks_before_board }))
    }

    /// Drops the numbers of the columns above a board, with their tens and a rule below them.
    fn skip_ruler(&mut self) -> Result<(), ReadError> {
        let is_tens = |line: &Line| {
            line.text.len() >= 10
                && line.text.bytes().all(|byte| byte == b' ' || byte.is_ascii_digit())
                && !is_ruler(&line.text)
        };
        let ruler = self.end_of(0, 1, is_tens)?;
        if self.peek(ruler)?.is_some_and(|line| line.kind != Kind::Blank && is_ruler(&line.text)) {
            let is_rule = |line: &Line| {
                line.text.contains(['-', '=', '─'])
                    && !line.text.contains(['#', '*'])
                    && !line.text.contains(char::is_alphanumeric)
            };
            let end = self.end_of(ruler + 1, 1, is_rule)?;
            if matches!(self.kind(end)?, Some(Kind::Row | Kind::DamagedRow)) {
                self.ahead.drain(..end);
                self.known_text = 0;
            }
        }
        Ok(())
    }

    fn take_board(&mut self, end: usize, level: Parsed) -> Result<Entry, ReadError> {
        let line = self.ahead[0].number;
        let rows: Vec<_> = self.ahead.drain(..end).map(|line| line.text).collect();
        let is_numbered = rows.iter().all(|row| Label::of(row).is_some());
        if is_numbered && self.peek(0)?.is_some_and(|line| is_ruler(&line.text)) {
            self.ahead.pop_front();
        }
        (self.seen_board, self.known_text, self.size) = (true, 0, EntrySize::default());
        Ok(Entry::from_board(line, level, rows))
    }

    /// The end of a board in other characters that starts at the first line, and the first of them.
    fn foreign_board(&mut self) -> Result<Option<(usize, LevelError)>, ReadError> {
        let first = &self.ahead[0];
        let Some(wall) = foreign::edge(&first.text).filter(|_| first.number > self.not_foreign)
        else {
            return Ok(None);
        };
        let run = self.end_of(0, MAX_SIDE, |line| foreign::is_row(line, wall))?;
        let last = (2..run).rfind(|&index| foreign::edge(&self.ahead[index].text) == Some(wall));
        let found = last
            .filter(|&last| foreign::is_board(self.ahead.range(..=last), wall))
            .and_then(|last| {
                let error = self.ahead.range(..=last).find_map(|line| {
                    let mut symbols = line.text.chars().enumerate();
                    // `+` is ours too, but there is only one worker.
                    let is_stray =
                        |c| c != '\t' && board::content_of(c).is_none() || c == '+' && wall == '+';
                    let (index, symbol) = symbols.find(|&(_, c)| is_stray(c))?;
                    Some(board::stray(line.number, index, symbol))
                });
                Some((last + 1, error?))
            });
        if found.is_none() {
            self.not_foreign = self.ahead[run.saturating_sub(1)].number;
        }
        Ok(found)
    }

    /// The end of a board drawn with lines that starts at the first line, and its first side wall.
    fn drawn_board(&mut self) -> Result<Option<(usize, LevelError)>, ReadError> {
        let first = &self.ahead[0];
        if first.number <= self.not_drawn || !drawn::opens(first) {
            return Ok(None);
        }
        let end = self.end_of(0, 2 * MAX_SIDE, drawn::is_row)?;
        if !drawn::is_board(self.ahead.range(..end)) {
            self.not_drawn = self.ahead[end.saturating_sub(1)].number;
            return Ok(None);
        }
        Ok(self.ahead.range(..end).find_map(|line| {
            let (index, symbol) = drawn::first_upright(line)?;
            Some((end, board::stray(line.number, index, symbol)))
        }))
    }

    /// The board that starts at the first line and where it ends. If there is none, it notes how
    /// many lines are text.
    fn board(&mut self) -> Result<Option<(usize, Parsed)>, ReadError> {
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
            } else if let Some((whole, error)) = self.foreign_board()?.filter(|found| found.0 > end)
            {
                (end, level) = (whole, Err(error));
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
        Ok(Some((end, level)))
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
                    || line.text.matches('#').count() >= 8
                        && line.text.contains(['@', '+'])
                        && line.text.contains(['$', '*'])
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
        Ok(is_board.then(|| {
            (last + 1, parse_rows(self.ahead.range(..=last).step_by(stride), &self.symbols))
        }))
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
            if ruined || is_closed(&parse_rows(rows(), &self.symbols)) {
                return Ok(Some((end, self.ahead[first_cut].number)));
            }
        }
        Ok(None)
    }

    fn parse(&self, range: Range<usize>) -> Parsed {
        parse_rows(self.ahead.range(range), &self.symbols)
    }
}

/// Whether the rows hold one worker with walls all round.
fn is_closed(level: &Parsed) -> bool {
    level
        .as_ref()
        .err()
        .is_none_or(|error| matches!(error.fault, LevelFault::Unequal { .. } | LevelFault::NoBoxes))
}

fn parse_rows<'l>(rows: impl Iterator<Item = &'l Line> + Clone, symbols: &Symbols) -> Parsed {
    // Tabs that indent every row alike cannot shift one row against another.
    let tabs = rows
        .clone()
        .map(|line| line.text.bytes().take_while(|&byte| byte == b'\t').count())
        .min()
        .unwrap_or(0);
    symbols.board(rows.map(|line| (line.number, &line.text[tabs..])))
}
