//! The levels that a command works on, and how results and messages speak of them.

use std::borrow::Cow;
use std::path::Path;

use anyhow::anyhow;
pub use pushpeg::input::Item;
use pushpeg::input::{Dialect, Levels, Selection, Source};
use serde::Serialize;
use sokoban_model::{Level, LevelFault};

use super::input_args::Inputs;
use crate::output::{self, SYMBOLS_HINT, sanitize};

/// The width that titles are padded to, so that most results line up.
const TITLE_WIDTH: usize = 24;

impl Inputs {
    /// The collections that the arguments name. A folder's files leave out `except`.
    pub fn sources(&self, except: Option<&Path>) -> Vec<Source> {
        self.sources_with(except, self.accept_unsure)
    }

    /// The same, for a command that chooses whether a picture's unsure reading is used.
    pub fn sources_with(&self, except: Option<&Path>, accepts_unsure: bool) -> Vec<Source> {
        let dialect = Dialect {
            notation: self.notation.unwrap_or_default(),
            symbols: self.symbols.clone(),
            on_unsure: accepts_unsure.then_some(output::warn_unsure),
        };
        let (sources, skipped) = Source::expand(&self.paths, &dialect, except);
        for source in skipped {
            output::warn(format_args!("{}: no level found; skipped", source.name));
        }
        sources
    }

    /// The levels that `--level` picks from each.
    pub fn selection(&self) -> Selection {
        Selection { levels: self.level.clone(), shard: None }
    }

    /// Streams those levels.
    pub fn levels(&self) -> Levels {
        Levels::new(self.sources(None).into(), self.selection())
    }
}

/// The fields that every JSON result starts with.
#[derive(Serialize)]
pub struct Origin<'a> {
    file: &'a str,
    level: usize,
    title: Option<&'a str>,
}

/// A level as the command shows it.
pub trait Shown {
    /// The level, or an error with file, line and cause.
    fn level(&self) -> anyhow::Result<&Level>;
    /// The title, safe for a terminal; empty if there is none.
    fn title(&self) -> Cow<'_, str>;
    /// The start of a line of results for people.
    fn label(&self) -> String;
    /// The start of a JSON result.
    fn origin(&self) -> Origin<'_>;
}

impl Shown for Item {
    fn level(&self) -> anyhow::Result<&Level> {
        self.entry.level.as_ref().map_err(|error| match error.fault {
            // Only a file's first level is examined for another notation, and it may have no `?`.
            LevelFault::Character('?') => {
                anyhow!("{}: {error}; {SYMBOLS_HINT}, or try --notation lmgame", self.file)
            }
            LevelFault::Character(_) => anyhow!("{}: {error}; {SYMBOLS_HINT}", self.file),
            LevelFault::Notation(other) => {
                anyhow!("{}: {error}; read it with --notation {other}", self.file)
            }
            _ => anyhow!("{}: {error}", self.file),
        })
    }

    fn title(&self) -> Cow<'_, str> {
        sanitize(self.entry.title.as_deref().unwrap_or_default())
    }

    fn label(&self) -> String {
        let file = if self.one_of_many_files { sanitize(&self.file) } else { "".into() };
        format!("{file}{:>4}  {:<TITLE_WIDTH$}", format!(" {}", self.number), self.title())
    }

    fn origin(&self) -> Origin<'_> {
        Origin { file: &self.file, level: self.number, title: self.entry.title.as_deref() }
    }
}
