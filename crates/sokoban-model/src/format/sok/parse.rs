//! Builds entries from blocks, giving each piece of text to its owner.

use super::line::Kind;
use super::notes::{Note, Notes, title_of};
use super::scan::{Block, Scanner};
use crate::format::lines::Lines;
use crate::{Entry, Header, Moves, ReadError, SavedMoves, replay};

/// The longest word of the letters l, u, r and d that may be a title and not a move list.
const MAX_TITLE_LIKE_MOVES: usize = 12;

pub(in crate::format) struct Parser<'a> {
    pub header: Header,
    scanner: Scanner<'a>,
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
    pub(in crate::format) fn new(lines: Lines<'a>) -> Parser<'a> {
        // The start of the file counts as a blank line.
        let gap = Notes(vec![Note { text: String::new(), is_comment: false }]);
        Parser {
            header: Header::default(),
            scanner: Scanner::new(lines),
            current: None,
            gap,
            preamble: None,
            titles_above: false,
        }
    }

    pub(in crate::format) fn next_entry(&mut self) -> Result<Option<Entry>, ReadError> {
        while let Some(block) = self.scanner.next()? {
            match block {
                Block::Line(line) => {
                    let is_comment = line.kind == Kind::Hidden;
                    let text =
                        if line.kind == Kind::Blank { String::new() } else { line.into_text() };
                    self.gap.0.push(Note { text, is_comment });
                }
                Block::Comment(lines) => {
                    self.gap.0.extend(lines.into_iter().map(|text| Note { text, is_comment: true }))
                }
                Block::Moves { title, text } => self.add_moves(title, text)?,
                Block::Board(entry) if self.current.is_none() => self.start_first(entry),
                Block::Board(entry) => return Ok(self.start_next(entry)),
            }
        }
        self.settle_preamble(Next::End);
        self.close_gap();
        Ok(self.current.take().map(Draft::finish))
    }

    fn start_first(&mut self, entry: Entry) {
        let mut notes = std::mem::take(&mut self.gap);
        let (mut disputed, mut touches_board) = (Notes::default(), false);
        let title_line = notes.take_title_line(false);
        if title_line.is_none()
            && let Some(paragraph) = notes.last_paragraph()
        {
            let has = |key| notes.find(key, paragraph.lines.clone()).is_some();
            touches_board = paragraph.touches_next;
            if (has("title") || has("author") && touches_board) && !has("collection") && !has("set")
            {
                disputed = notes.take_lines(paragraph.lines);
            }
        }
        self.preamble = Some(Preamble { notes, disputed, touches_board });
        self.current = Some(Draft { entry, title_line, notes: Notes::default() });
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
        self.settle_preamble(Next::Board);
        let mut notes = self.take_keys_above().unwrap_or_default();
        self.titles_above = notes.has("title");
        let title_line = if notes.0.is_empty() {
            self.gap.take_title_line(false)
        } else {
            notes.take_first_as_title()
        };
        self.close_gap();
        self.current.replace(Draft { entry, title_line, notes }).map(Draft::finish)
    }

    /// `Title:` and `Author:` lines belong to the board above them, unless the layout shows that
    /// they head the next.
    fn take_keys_above(&mut self) -> Option<Notes> {
        let paragraph = self.gap.last_paragraph()?;
        let lines = paragraph.lines.clone();
        let title = self.gap.find("title", lines.clone());
        let has_key = title.is_some() || self.gap.find("author", lines.clone()).is_some();
        let set_apart = !paragraph.alone && lines.len() == 1;
        let after_moves = self.current.as_ref().is_some_and(|draft| {
            !draft.entry.solutions.is_empty()
                && (draft.title_line.is_some() || draft.notes.has("title"))
        });
        let start = match title {
            _ if paragraph.detached && paragraph.touches_next && has_key => lines.start,
            Some(_) if paragraph.detached && (self.titles_above || set_apart || after_moves) => {
                lines.start
            }
            Some(title) if self.titles_above => title,
            _ => return None,
        };
        Some(self.gap.take_lines(start..lines.end))
    }

    fn add_moves(&mut self, title: Option<String>, text: String) -> Result<(), ReadError> {
        let title_line = title.or_else(|| self.gap.take_title_line(true));
        if title_line.is_none() && self.is_title_of_next_board(&text)? {
            self.gap.0.push(Note { text, is_comment: false });
            return Ok(());
        }
        self.settle_preamble(Next::Moves);
        self.close_gap();
        if let Some(draft) = &mut self.current {
            let title = title_line.as_deref().and_then(title_of);
            draft.entry.solutions.push(SavedMoves { title, notes: Vec::new(), text });
        }
        Ok(())
    }

    /// Whether untitled moves just above a board are a word, such as `Dull` or `3D`.
    fn is_title_of_next_board(&mut self, text: &str) -> Result<bool, ReadError> {
        if text.len() > MAX_TITLE_LIKE_MOVES || text.contains(['\n', '[', '<']) {
            return Ok(false);
        }
        let Some(blanks) = self.scanner.blanks_before_board()? else {
            return Ok(false);
        };
        let level = self.current.as_ref().and_then(|draft| draft.entry.level.as_ref().ok());
        let moves = text.parse::<Moves>().ok();
        let played =
            level.zip(moves).and_then(|(level, moves)| replay(level, moves.directions()).ok());
        Ok(played.is_none_or(|played| blanks == 0 && !played.solved))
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
