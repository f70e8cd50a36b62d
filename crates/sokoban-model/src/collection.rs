//! A file's levels with their titles, notes and saved moves.

use std::io::{self, Read, Write};
use std::sync::Arc;

use crate::notation::pddl::Names;
use crate::{Format, Level, LevelError, Losses, ReadError, Reader, SavedMoves, Symbols, Writer};

/// All the levels of one file. For files too large to hold, use [`Reader`] and [`Writer`].
///
/// ```
/// use sokoban_model::Collection;
///
/// let collection = Collection::parse("Corridor\n7#|#@-$-.#|7#\n\nSolution\nr2R\n")?;
/// let entry = &collection.entries[0];
/// assert_eq!(entry.title.as_deref(), Some("Corridor"));
/// assert_eq!(entry.solutions[0].moves()?.to_string(), "rRR");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Collection {
    /// What the file says of itself.
    pub header: Header,
    /// The levels in file order, invalid ones included.
    pub entries: Vec<Entry>,
}

impl Collection {
    /// Reads XSB, SOK or SLC text.
    ///
    /// # Errors
    /// If the text holds no level, is broken XML or exceeds a [limit](crate::limits). An invalid
    /// board is not an error here: see [`Entry::level`].
    pub fn parse(text: &str) -> Result<Collection, ReadError> {
        Collection::read(text.as_bytes())
    }

    /// Reads a file of any supported format and encoding.
    ///
    /// # Errors
    /// As [`Collection::parse`], or if `input` fails.
    pub fn read(input: impl Read + Send) -> Result<Collection, ReadError> {
        Collection::read_with_symbols(input, &Symbols::default())
    }

    /// Reads a file whose boards have their own characters.
    ///
    /// # Errors
    /// As [`Collection::read`].
    pub fn read_with_symbols(
        input: impl Read + Send,
        symbols: &Symbols,
    ) -> Result<Collection, ReadError> {
        let reader = Reader::with_symbols(input, symbols)?;
        Ok(Collection {
            header: reader.header().clone(),
            entries: reader.collect::<Result<_, _>>()?,
        })
    }

    /// Writes the collection as UTF-8, and returns what `format` could not hold.
    ///
    /// # Errors
    /// If `output` fails.
    pub fn write(&self, output: impl Write, format: Format) -> io::Result<Losses> {
        let mut writer = Writer::new(output, format, &self.header);
        let levels = || self.entries.iter().filter_map(|entry| entry.level.as_ref().ok());
        if let (Some(width), Some(height)) =
            (levels().map(Level::width).max(), levels().map(Level::height).max())
        {
            writer.declare_largest(width, height);
        }
        self.entries.iter().try_for_each(|entry| writer.write(entry))?;
        writer.finish()
    }
}

/// What a file says about all its levels.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Header {
    /// The name of the collection.
    pub title: Option<String>,
    /// The author of every level that names none.
    pub author: Option<String>,
    /// The other lines of text before the first level.
    pub notes: Vec<String>,
}

/// One level of a collection.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The level's name.
    pub title: Option<String>,
    /// The level's own author. See also [`Header::author`].
    pub author: Option<String>,
    /// The other lines of text about the level.
    pub notes: Vec<String>,
    /// The level, or why its board is not one.
    pub level: Result<Level, LevelError>,
    /// Saved solutions and snapshots. Only a replay shows which of them solve the level.
    pub solutions: Vec<SavedMoves>,
    /// The line of the file on which the board starts, from 1; 0 if it was not read from a file.
    pub line: usize,
    /// The rows as they were read. An invalid board keeps them, so that writing it loses nothing.
    pub(crate) rows: Vec<String>,
    /// The names of a problem that was read from PDDL.
    pub(crate) names: Option<Arc<Names>>,
}

impl Entry {
    /// An entry with a level and nothing else.
    pub fn new(level: Level) -> Entry {
        Entry::from_board(0, Ok(level), Vec::new())
    }

    pub(crate) fn from_board(
        line: usize,
        level: Result<Level, LevelError>,
        rows: Vec<String>,
    ) -> Entry {
        Entry {
            title: None,
            author: None,
            notes: Vec::new(),
            level,
            solutions: Vec::new(),
            line,
            rows,
            names: None,
        }
    }

    /// The board as XSB text. An invalid board is given as it was read.
    pub fn board(&self) -> String {
        match &self.level {
            Ok(level) => level.to_string(),
            Err(_) => self.rows.join("\n"),
        }
    }
}
