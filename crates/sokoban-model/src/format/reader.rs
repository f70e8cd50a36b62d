//! The streaming reader for every format.

use std::io::{self, Read};

use super::decode::Decoded;
use super::lines::Lines;
use super::{puzzle_type, slc, sok};
use crate::limits::{MAX_ENTRY_BYTES, MAX_ENTRY_LINES, MAX_FILE_BYTES};
use crate::notation::{Head, Splitter};
use crate::{Entry, Header, LevelError, LevelFault, Notation, Symbols};

/// Why a file, or the rest of it, cannot be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The input failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// There is nothing like a board in it.
    #[error("no level found")]
    NoLevel,
    /// It is longer than [`MAX_FILE_BYTES`].
    #[error("the file is larger than the limit of {} GiB", MAX_FILE_BYTES >> 30)]
    FileTooLarge,
    /// A line or a level exceeds [`MAX_ENTRY_BYTES`] or [`MAX_ENTRY_LINES`].
    #[error("line {line}: more text than the limit for one level, {} MiB or {MAX_ENTRY_LINES} lines", MAX_ENTRY_BYTES >> 20)]
    EntryTooLarge {
        /// Where the limit was passed, from 1.
        line: usize,
    },
    /// It is XML, but broken.
    #[error("line {line}: bad XML: {cause}")]
    Xml {
        /// Where the fault was noticed, from 1.
        line: usize,
        /// What is wrong.
        cause: String,
    },
    /// It has no level in the notation that it was read in, but seems to be in this one.
    #[error("no level found: the file seems to be in {0} notation")]
    Notation(Notation),
}

/// Reads a collection one level at a time, in memory that does not grow with the file.
///
/// The format (XSB, SOK or SLC) and the encoding are found from the content. An invalid board is
/// an [`Entry`] like any other; a [`ReadError`] ends the iteration.
///
/// ```
/// let file = "; 1\n#######\n#@ $ .#\n#######\n\n; 2\n#######\n#  $ .#\n#######\n";
/// let entries = sokoban_model::Reader::new(file.as_bytes())?.collect::<Result<Vec<_>, _>>()?;
/// assert!(entries[0].level.is_ok());
/// let error = entries[1].level.as_ref().unwrap_err();
/// assert_eq!(error.to_string(), "line 7: no worker (@) on the board");
/// # Ok::<(), sokoban_model::ReadError>(())
/// ```
pub struct Reader<'a> {
    parser: Parser<'a>,
    first: Option<Entry>,
    /// A note on the whole file that says it is for another puzzle.
    puzzle_type: Option<String>,
    /// The notation that the file seems to be in, if its first level failed to read in another.
    other_notation: Option<Notation>,
    failed: bool,
}

enum Parser<'a> {
    Sok(Box<sok::Parser<'a>>),
    Slc(Box<slc::Parser<'a>>),
    Notation(Box<(Lines<'a>, Splitter, Header)>),
}

impl<'a> Reader<'a> {
    /// Reads the header and the first level. `input` needs no buffering.
    ///
    /// # Errors
    /// If there is no level, or reading fails before the first is complete.
    pub fn new(input: impl Read + Send + 'a) -> Result<Reader<'a>, ReadError> {
        Reader::with_symbols(input, &Symbols::default())
    }

    /// As [`Reader::new`], for a file whose boards have their own characters. Titles, notes and
    /// moves are left as they are.
    ///
    /// # Errors
    /// As [`Reader::new`].
    pub fn with_symbols(
        input: impl Read + Send + 'a,
        symbols: &Symbols,
    ) -> Result<Reader<'a>, ReadError> {
        Reader::open(input, Notation::Xsb, Some(symbols.clone()))
    }

    /// As [`Reader::new`], for a file in any notation.
    ///
    /// # Errors
    /// As [`Reader::new`].
    pub fn with_notation(
        input: impl Read + Send + 'a,
        notation: Notation,
    ) -> Result<Reader<'a>, ReadError> {
        Reader::open(input, notation, notation.symbols())
    }

    /// Reads text that needs no decoding. A program that reads nothing else links no tables of
    /// encodings, which are 200 kB of a WebAssembly module.
    pub(crate) fn of_text(
        text: &'a str,
        notation: Notation,
        symbols: Option<Symbols>,
    ) -> Result<Reader<'a>, ReadError> {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        Reader::start(Lines::new(text.as_bytes()), notation, symbols, &|| Notation::detect(text))
    }

    fn open(
        input: impl Read + Send + 'a,
        notation: Notation,
        symbols: Option<Symbols>,
    ) -> Result<Reader<'a>, ReadError> {
        let head = Head::default();
        let lines = Lines::new(Decoded::new(head.watch(input)));
        Reader::start(lines, notation, symbols, &|| head.notation())
    }

    /// `detect` is asked for the notation only if the first level cannot be read.
    fn start(
        mut lines: Lines<'a>,
        notation: Notation,
        symbols: Option<Symbols>,
        detect: &dyn Fn() -> Option<Notation>,
    ) -> Result<Reader<'a>, ReadError> {
        let mut parser = match symbols {
            None => Parser::Notation(Box::new((lines, Splitter::new(notation), Header::default()))),
            Some(symbols) if lines.is_xml()? => {
                Parser::Slc(Box::new(slc::Parser::new(lines, symbols)))
            }
            Some(symbols) => Parser::Sok(Box::new(sok::Parser::new(lines, symbols)?)),
        };
        let first = parser.next_entry()?;
        let is_read = first.as_ref().is_some_and(|entry| entry.level.is_ok());
        let other_notation = if is_read { None } else { detect().filter(|&it| it != notation) };
        if first.is_none() {
            return Err(other_notation.map_or(ReadError::NoLevel, ReadError::Notation));
        }
        let puzzle_type = puzzle_type::take_from(match &mut parser {
            Parser::Sok(parser) => &mut parser.header,
            Parser::Slc(parser) => &mut parser.header,
            Parser::Notation(parser) => &mut parser.2,
        });
        Ok(Reader { parser, first, puzzle_type, other_notation, failed: false })
    }

    /// What the file says of itself.
    pub fn header(&self) -> &Header {
        match &self.parser {
            Parser::Sok(parser) => &parser.header,
            Parser::Slc(parser) => &parser.header,
            Parser::Notation(parser) => &parser.2,
        }
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = match self.first.take() {
            None if self.failed => return None,
            None => self.parser.next_entry().transpose()?,
            Some(first) => Ok(first),
        };
        self.failed = next.is_err();
        Some(next.map(|mut entry| {
            puzzle_type::apply(&mut entry, self.puzzle_type.as_deref());
            match (&entry.level, self.other_notation) {
                (Ok(_), _) => entry.rows = Vec::new(),
                (Err(_), Some(other)) => {
                    entry.level = Err(LevelError::on_line(entry.line, LevelFault::Notation(other)));
                }
                (Err(_), None) => {}
            }
            entry
        }))
    }
}

impl Parser<'_> {
    fn next_entry(&mut self) -> Result<Option<Entry>, ReadError> {
        match self {
            Parser::Sok(parser) => parser.next_entry(),
            Parser::Slc(parser) => parser.next_entry(),
            Parser::Notation(parser) => {
                let (lines, splitter, _) = &mut **parser;
                while splitter.ready.is_empty() {
                    let Some(line) = lines.next()? else {
                        splitter.end_board();
                        break;
                    };
                    splitter.push(lines.number(), &line);
                    if splitter.held_bytes() > MAX_ENTRY_BYTES {
                        return Err(ReadError::EntryTooLarge { line: lines.number() });
                    }
                }
                Ok(splitter.ready.pop_front())
            }
        }
    }
}

/// Counts the text held for one level against the limits.
#[derive(Default)]
pub(super) struct EntrySize {
    bytes: usize,
    lines: usize,
}

impl EntrySize {
    pub(super) fn add_line(&mut self, bytes: usize, line: usize) -> Result<(), ReadError> {
        self.bytes += bytes;
        self.lines += 1;
        match self.bytes > MAX_ENTRY_BYTES || self.lines > MAX_ENTRY_LINES {
            true => Err(ReadError::EntryTooLarge { line }),
            false => Ok(()),
        }
    }
}
