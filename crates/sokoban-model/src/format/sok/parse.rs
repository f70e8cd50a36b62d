//! Builds entries from blocks, giving each piece of text to its owner.

use std::collections::VecDeque;

use super::heading::{Heading, Serial};
use super::layout::{Layout, Survey};
use super::line::{Kind, classify};
use super::notes::{Note, Notes, Paragraph, title_of};
use super::scan::{Block, Scanner};
use crate::format::lines::Lines;
use crate::{Entry, Header, Moves, ReadError, SavedMoves, Symbols, replay};

/// The most of a file, past its second board, that is read to find its layout.
const SURVEY_BYTES: u64 = 56 << 10;

pub(in crate::format) struct Parser<'a> {
    pub header: Header,
    scanner: Scanner<'a>,
    /// The blocks that were scanned to find the layout.
    surveyed: VecDeque<Result<Block, ReadError>>,
    layout: Layout,
    /// The start and the title of the first heading, where the numbering shows them.
    first_heading: Option<(usize, usize)>,
    /// Whether a title above a paragraph of keys is part of the heading.
    has_parted_headings: bool,
    /// The level being read. It is complete only when the next board starts.
    current: Option<Draft>,
    /// The text since the last block.
    gap: Notes,
    /// The text before the first board, until it is known how much of it is that level's.
    preamble: Option<Preamble>,
    /// Whether the last board had its `Title:` line above it. The next is then likely to as well.
    titles_above: bool,
}

struct Draft {
    entry: Entry,
    title_line: Option<String>,
    notes: Notes,
}

struct Preamble {
    notes: Notes,
    /// A last paragraph with a `Title:` line, which may name the file or its first level.
    disputed: Notes,
    touches_board: bool,
}

/// What ends a stretch of text.
#[derive(Clone, Copy, PartialEq)]
enum Next {
    Board,
    Moves,
    End,
}

impl<'a> Parser<'a> {
    pub(in crate::format) fn new(
        lines: Lines<'a>,
        symbols: Symbols,
    ) -> Result<Parser<'a>, ReadError> {
        let mut scanner = Scanner::new(lines, symbols);
        let (mut survey, mut surveyed, mut end) = (Survey::new(), VecDeque::new(), None);
        // Only the bytes decide how far this reads, and never how soon they arrive.
        while end.is_none_or(|end| scanner.bytes_read() < end) {
            let block = match scanner.next() {
                Ok(Some(block)) => block,
                Ok(None) => {
                    survey.is_whole = true;
                    break;
                }
                // It is reported after the levels before it.
                Err(error) => {
                    surveyed.push_back(Err(error));
                    break;
                }
            };
            survey.add(&block);
            let is_board = matches!(block, Block::Board(_));
            surveyed.push_back(Ok(block));
            let is_short = scanner.bytes_read() < SURVEY_BYTES;
            if is_board && (survey.is_plainly_usual() || is_short && survey.is_settled()) {
                break;
            } else if is_board && survey.boards() == 2 {
                end = Some(scanner.bytes_read() + SURVEY_BYTES);
            }
        }
        Ok(Parser {
            header: Header::default(),
            scanner,
            surveyed,
            layout: survey.layout(),
            first_heading: survey.first_heading(),
            has_parted_headings: survey.has_parted_headings(),
            current: None,
            gap: Notes::at_start(),
            preamble: None,
            titles_above: false,
        })
    }

    fn next_block(&mut self) -> Result<Option<Block>, ReadError> {
        self.surveyed.pop_front().map_or_else(|| self.scanner.next(), |block| block.map(Some))
    }

    pub(in crate::format) fn next_entry(&mut self) -> Result<Option<Entry>, ReadError> {
        while let Some(block) = self.next_block()? {
            match block {
                Block::Line(line) => self.gap.push_line(line),
                Block::Comment(lines) => self.gap.push_comment(lines),
                Block::Moves { title, text, blanks_before_board } => {
                    self.add_moves(title, text, blanks_before_board)
                }
                Block::Board(entry) if self.current.is_none() => self.start_first(entry),
                Block::Board(entry) => return Ok(self.start_next(entry)),
            }
        }
        self.take_title_below();
        self.settle_preamble(Next::End);
        self.close_gap();
        Ok(self.current.take().map(Draft::finish))
    }

    fn start_first(&mut self, entry: Entry) {
        let mut notes = std::mem::take(&mut self.gap);
        let (mut disputed, mut touches_board) = (Notes::default(), false);
        let paragraph = notes.last_paragraph();
        let start = match (self.layout, self.first_heading, &paragraph) {
            (Layout::Below, ..) => None,
            (_, Some((start, title)), _) => Some((start, Some(title))),
            (Layout::Above, _, Some(paragraph)) => Some((self.start_of(&notes, paragraph), None)),
            (_, _, Some(paragraph))
                if paragraph.touches_next
                    && notes.0[paragraph.lines.clone()].iter().any(Note::is_commented_key) =>
            {
                Some((paragraph.lines.start, None))
            }
            _ => notes.title_line(false).map(|lines| (lines.start, None)),
        };
        let heading = start.map(|(start, title)| Heading::take(&mut notes, start, title));
        if heading.is_none()
            && self.layout != Layout::Below
            && let Some(paragraph) = paragraph
        {
            let has = |key| notes.find(key, paragraph.lines.clone()).is_some();
            touches_board = paragraph.touches_next;
            if (has("title") || has("author") && touches_board) && !has("collection") && !has("set")
            {
                disputed = notes.take_lines(paragraph.lines);
            }
        }
        self.preamble = Some(Preamble { notes, disputed, touches_board });
        self.begin(entry, heading.unwrap_or_default());
    }

    /// Where the heading starts whose last paragraph is that of `notes`.
    fn start_of(&self, notes: &Notes, last: &Paragraph) -> usize {
        notes.title_above_keys().filter(|_| self.has_parted_headings).unwrap_or(last.lines.start)
    }

    /// Starts a level, and returns the one before.
    fn begin(&mut self, entry: Entry, Heading { title_line, notes }: Heading) -> Option<Draft> {
        self.titles_above = notes.has("title");
        self.current.replace(Draft { entry, title_line, notes })
    }

    /// Completes the header, now that the text below the first board is known.
    fn settle_preamble(&mut self, next: Next) {
        let (Some(mut preamble), Some(draft)) = (self.preamble.take(), &mut self.current) else {
            return;
        };
        let titled_below = self.gap.has("title");
        let for_level = match next {
            Next::Board => {
                !self.gap.opens_with("title") && (preamble.touches_board || titled_below)
            }
            Next::Moves | Next::End => !titled_below,
        };
        if for_level && !preamble.disputed.0.is_empty() {
            self.titles_above = preamble.disputed.has("title");
            draft.title_line = preamble.disputed.take_first_as_title();
            draft.notes = preamble.disputed;
        } else {
            preamble.notes.0.append(&mut preamble.disputed.0);
        }
        let mut notes = preamble.notes;
        self.header.title =
            ["collection", "set", "title"].into_iter().find_map(|key| notes.take_value(key));
        self.header.author = notes.take_value("author");
        self.header.notes = notes.into_lines();
    }

    fn start_next(&mut self, entry: Entry) -> Option<Entry> {
        self.take_title_below();
        self.settle_preamble(Next::Board);
        let heading = self.take_heading().unwrap_or_default();
        self.close_gap();
        self.begin(entry, heading).map(Draft::finish)
    }

    /// Takes from the gap what heads the next board.
    fn take_heading(&mut self) -> Option<Heading> {
        let paragraph = self.gap.last_paragraph();
        let touches_only_next = paragraph
            .as_ref()
            .is_some_and(|paragraph| paragraph.detached && paragraph.touches_next);
        if self.layout == Layout::Below && !touches_only_next {
            return None;
        }
        let title_line = self.gap.title_line(false);
        let is_only_text =
            title_line.is_some() && paragraph.as_ref().is_some_and(|paragraph| paragraph.alone);
        let previous = self
            .current
            .as_ref()
            .and_then(|draft| draft.title_line.as_deref())
            .filter(|_| !is_only_text);
        if let Some((start, title)) =
            previous.and_then(Serial::of).and_then(|serial| serial.find_next(&self.gap))
        {
            return Some(Heading::take(&mut self.gap, start, Some(title)));
        }
        let paragraph = paragraph?;
        let start = match touches_only_next || self.layout == Layout::Above && !paragraph.hangs() {
            true => self.start_of(&self.gap, &paragraph),
            false => self.start_of_keys_above().or(title_line.map(|lines| lines.start))?,
        };
        Some(Heading::take(&mut self.gap, start, None))
    }

    /// In a file with its titles below the boards, takes this one from the text that follows it.
    fn take_title_below(&mut self) {
        let Some(draft) = self.current.as_mut().filter(|_| self.layout == Layout::Below) else {
            return;
        };
        if draft.entry.solutions.is_empty() && draft.title_line.is_none() {
            let title =
                self.gap.title_below().filter(|&index| !self.gap.0[index].is_commented_key());
            draft.title_line = title.map(|index| self.gap.0.remove(index).text);
            self.gap.uncomment_keys();
        }
    }

    /// `Title:` and `Author:` lines belong to the board above them, unless the layout shows that
    /// they head the next.
    fn start_of_keys_above(&self) -> Option<usize> {
        let paragraph = self.gap.last_paragraph()?;
        let lines = paragraph.lines.clone();
        let title = self.gap.find("title", lines.clone());
        let set_apart = !paragraph.alone && lines.len() == 1;
        let after_moves = self.current.as_ref().is_some_and(|draft| {
            !draft.entry.solutions.is_empty()
                && (draft.title_line.is_some() || draft.notes.has("title"))
        });
        let whole = paragraph.detached && (self.titles_above || set_apart || after_moves);
        if whole { title.and(Some(lines.start)) } else { title.filter(|_| self.titles_above) }
    }

    fn add_moves(
        &mut self,
        title: Option<String>,
        text: String,
        blanks_before_board: Option<usize>,
    ) {
        self.take_title_below();
        let title_line = title.or_else(|| self.gap.take_title_line(true));
        if title_line.is_none()
            && blanks_before_board.is_some_and(|blanks| self.is_title(&text, blanks))
        {
            self.gap.0.push(Note { text, is_comment: false });
            return;
        }
        self.settle_preamble(Next::Moves);
        self.close_gap();
        if let Some(draft) = &mut self.current {
            let title = title_line.as_deref().and_then(title_of);
            draft.entry.solutions.push(SavedMoves { title, notes: Vec::new(), text });
        }
    }

    /// Whether untitled moves just above a board are a word, such as `Dull` or `3D`.
    fn is_title(&self, text: &str, blanks: usize) -> bool {
        let level = self.current.as_ref().and_then(|draft| draft.entry.level.as_ref().ok());
        let moves = Moves::from_saved(text).ok();
        let played =
            level.zip(moves).and_then(|(level, moves)| replay(level, moves.directions()).ok());
        played.is_none_or(|played| !played.solved && (blanks == 0 || classify(text) != Kind::Moves))
    }

    /// Gives the text that is left to the block above it.
    fn close_gap(&mut self) {
        let mut gap = std::mem::take(&mut self.gap);
        let Some(draft) = &mut self.current else {
            return;
        };
        match draft.entry.solutions.last_mut() {
            Some(saved) => saved.notes = gap.into_lines(),
            None => draft.notes.0.append(&mut gap.0),
        }
    }
}

impl Draft {
    fn finish(self) -> Entry {
        let Draft { mut entry, title_line, mut notes } = self;
        entry.author = notes.take_value("author");
        let from_key = notes.take_value("title");
        let from_line = title_line.as_deref().and_then(title_of);
        entry.notes = notes.into_lines();
        // `Title:` wins. A title line beside it, often a number, is kept as a note.
        if from_key.is_some() && from_line.is_some() && from_key != from_line {
            entry.notes.splice(0..0, title_line);
        }
        entry.title = from_key.or(from_line);
        entry
    }
}
