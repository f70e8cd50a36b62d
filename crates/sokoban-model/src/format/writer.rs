//! The streaming writer for every format.

use std::fmt;
use std::io::{self, Write};

use super::{Format, slc, sok};
use crate::{Entry, Header, Notation};

/// What a format could not hold. It prints as a list, such as `2 saved move lists, 1 line of notes`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Losses {
    /// Solutions and snapshots left out.
    pub saved_moves: usize,
    /// Lines of notes left out.
    pub note_lines: usize,
    /// Control characters replaced by U+FFFD.
    pub characters: usize,
    /// Invalid boards written as comments, since they would not be read back as one board.
    pub boards: usize,
    /// Invalid boards left out, since only XSB can hold them.
    pub invalid_boards: usize,
}

impl Losses {
    /// Whether everything was written.
    pub fn is_empty(&self) -> bool {
        *self == Losses::default()
    }
}

impl fmt::Display for Losses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kinds = [
            (self.saved_moves, "saved move list", "saved move lists"),
            (self.note_lines, "line of notes", "lines of notes"),
            (self.characters, "control character", "control characters"),
            (self.boards, "damaged board (kept as a comment)", "damaged boards (kept as comments)"),
            (self.invalid_boards, "invalid board", "invalid boards"),
        ];
        let mut separator = "";
        for (count, one, many) in kinds.into_iter().filter(|kind| kind.0 > 0) {
            write!(f, "{separator}{count} {}", if count == 1 { one } else { many })?;
            separator = ", ";
        }
        Ok(())
    }
}

/// Writes a collection one level at a time, as UTF-8. Call [`Writer::finish`] at the end.
pub struct Writer<W> {
    output: W,
    format: Format,
    notation: Notation,
    written: usize,
    /// The header, until it is written.
    header: Option<Header>,
    largest: Option<(usize, usize)>,
    text: String,
    losses: Losses,
}

impl<W: Write> Writer<W> {
    /// Starts a file. Each level is one write to `output`, so buffer it if there are many.
    pub fn new(output: W, format: Format, header: &Header) -> Writer<W> {
        Writer {
            output,
            format,
            notation: Notation::Xsb,
            written: 0,
            header: Some(header.clone()),
            largest: None,
            text: String::new(),
            losses: Losses::default(),
        }
    }

    /// Starts a file of boards alone, in a notation. [`Notation::Xsb`] is [`Format::Xsb`].
    pub fn with_notation(output: W, notation: Notation, header: &Header) -> Writer<W> {
        let writer = Writer::new(output, Format::Xsb, header);
        Writer { notation, header: writer.header.filter(|_| notation == Notation::Xsb), ..writer }
    }

    /// Gives the greatest width and height to come, which SLC states before the first level.
    /// Without this call it leaves them out.
    pub fn declare_largest(&mut self, width: usize, height: usize) {
        self.largest = Some((width, height));
    }

    /// Adds a level.
    ///
    /// # Errors
    /// If the output fails, or the notation's own loader could not read the board.
    pub fn write(&mut self, entry: &Entry) -> io::Result<()> {
        self.notation.check_loadable(entry)?;
        self.begin();
        match self.format {
            _ if self.notation != Notation::Xsb => self.add_board(entry),
            Format::Sok => {
                sok::write_entry(&mut self.text, entry, &entry.solutions, &mut self.losses)
            }
            Format::Xsb => sok::write_entry(&mut self.text, entry, &[], &mut self.losses),
            Format::Slc => slc::write_entry(&mut self.text, entry, &mut self.losses),
        }
        if self.format != Format::Sok {
            self.losses.saved_moves += entry.solutions.len();
        }
        self.output.write_all(self.text.as_bytes())
    }

    /// Ends the file, flushes the output and returns what the format could not hold.
    ///
    /// # Errors
    /// If the output fails.
    pub fn finish(mut self) -> io::Result<Losses> {
        self.begin();
        if self.format == Format::Slc {
            self.text.push_str(slc::FOOTER);
        }
        self.output.write_all(self.text.as_bytes())?;
        self.output.flush()?;
        Ok(self.losses)
    }

    fn add_board(&mut self, entry: &Entry) {
        self.losses.note_lines += entry.notes.len();
        let Some(board) = entry.board_in(self.notation) else {
            self.losses.invalid_boards += 1;
            return;
        };
        // JSON has a line for each board.
        if self.written > 0 && !matches!(self.notation, Notation::Gym | Notation::Jumanji) {
            self.text.push('\n');
        }
        self.written += 1;
        if self.notation == Notation::Lmgame {
            self.text += &format!("Level {}\n", self.written);
        }
        self.text.extend([&board, "\n"]);
    }

    /// Starts the next piece of text, with the header if that is still owed.
    fn begin(&mut self) {
        self.text.clear();
        match (self.header.take(), self.format) {
            (None, _) => {}
            (Some(header), Format::Slc) => {
                slc::write_header(&mut self.text, &header, self.largest, &mut self.losses)
            }
            (Some(header), _) => sok::write_header(&mut self.text, &header),
        }
    }
}
