//! The levels that a command works on: every input in turn, narrowed by `--level` and `--shard`.

use std::borrow::Cow;
use std::sync::Arc;

use anyhow::anyhow;
use serde::Serialize;
use sokoban_model::{Entry, Level, LevelFault};

use super::args::{Inputs, LevelSet, Shard};
use super::source::{Entries, SYMBOLS_HINT, Source};
use crate::output::{count, sanitize};

/// The width that titles are padded to, so that most results line up.
const TITLE_WIDTH: usize = 24;

/// A level and where it is from.
pub struct Item {
    /// The name of its source.
    pub file: Arc<str>,
    /// Its position in that source, from 1.
    pub number: usize,
    /// The level, with the collection's author if it names none of its own.
    pub entry: Entry,
    /// The title of its collection.
    pub collection: Option<Arc<str>>,
    one_of_many_files: bool,
}

/// The fields that every JSON result starts with.
#[derive(Serialize)]
pub struct Origin<'a> {
    file: &'a str,
    level: usize,
    title: Option<&'a str>,
}

impl Item {
    /// The level, or an error with file, line and cause.
    pub fn level(&self) -> anyhow::Result<&Level> {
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

    /// The title, safe for a terminal; empty if there is none.
    pub fn title(&self) -> Cow<'_, str> {
        sanitize(self.entry.title.as_deref().unwrap_or_default())
    }

    /// The start of a line of results for people.
    pub fn label(&self) -> String {
        let file = if self.one_of_many_files { sanitize(&self.file) } else { "".into() };
        format!("{file}{:>4}  {:<TITLE_WIDTH$}", format!(" {}", self.number), self.title())
    }

    /// The start of a JSON result.
    pub fn origin(&self) -> Origin<'_> {
        Origin { file: &self.file, level: self.number, title: self.entry.title.as_deref() }
    }
}

/// Streams the picked levels. An input that fails gives one error, and the next input follows.
pub struct Levels {
    sources: Arc<[Source]>,
    wanted: Option<LevelSet>,
    shard: Option<Shard>,
    opened: usize,
    current: Option<Entries>,
    /// The title of the current source.
    collection: Option<Arc<str>>,
    /// Levels read from the current source.
    number: usize,
    /// The most levels read from any source.
    longest: usize,
    /// Levels that `--level` has picked so far, over all sources.
    picked: usize,
}

impl Levels {
    /// The levels that the arguments pick.
    pub fn open(inputs: &Inputs) -> Levels {
        Levels::new(Source::expand(inputs, None).into(), inputs.level.clone(), None)
    }

    /// The levels of `sources`.
    pub fn new(sources: Arc<[Source]>, wanted: Option<LevelSet>, shard: Option<Shard>) -> Levels {
        Levels {
            sources,
            wanted,
            shard,
            opened: 0,
            current: None,
            collection: None,
            number: 0,
            longest: 0,
            picked: 0,
        }
    }

    /// The same levels from the start, if they can be read alongside these.
    pub fn again(&self) -> Option<Levels> {
        let shareable = self.sources.iter().all(Source::is_shareable);
        shareable.then(|| Levels::new(self.sources.clone(), self.wanted.clone(), self.shard))
    }

    fn missing_level(&mut self) -> Option<anyhow::Error> {
        let missing = self.wanted.take()?.missing(self.longest).filter(|_| self.longest > 0)?;
        let file = if let [only] = &*self.sources { &only.name } else { "the longest input" };
        Some(anyhow!("there is no level {missing}: {file} has {}", count(self.longest, "level")))
    }
}

impl Iterator for Levels {
    type Item = anyhow::Result<Item>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let more_wanted =
                self.wanted.as_ref().is_none_or(|wanted| wanted.goes_past(self.number));
            let entry = self.current.as_mut().filter(|_| more_wanted).and_then(Iterator::next);
            let mut entry = match entry {
                Some(Ok(entry)) => entry,
                Some(Err(error)) => {
                    self.current = None;
                    return Some(Err(error));
                }
                None => {
                    (self.current, self.number) = (None, 0);
                    let Some(source) = self.sources.get(self.opened) else {
                        return self.missing_level().map(Err);
                    };
                    self.opened += 1;
                    match source.open() {
                        Ok(entries) => {
                            self.collection = entries.header().title.as_deref().map(Arc::from);
                            self.current = Some(entries);
                        }
                        Err(error) => return Some(Err(error)),
                    }
                    continue;
                }
            };
            self.number += 1;
            self.longest = self.longest.max(self.number);
            if self.wanted.as_ref().is_none_or(|wanted| wanted.contains(self.number)) {
                self.picked += 1;
                if self.shard.is_none_or(|shard| shard.takes(self.picked - 1)) {
                    entry.author =
                        entry.author.or_else(|| self.current.as_ref()?.header().author.clone());
                    let file = self.sources[self.opened - 1].name.clone();
                    return Some(Ok(Item {
                        file,
                        number: self.number,
                        entry,
                        collection: self.collection.clone(),
                        one_of_many_files: self.sources.len() > 1,
                    }));
                }
            }
        }
    }
}
