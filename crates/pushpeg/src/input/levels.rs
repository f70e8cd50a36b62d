//! The levels to work on: every input in turn, narrowed by a [`Selection`].

use std::sync::Arc;

use anyhow::anyhow;
use sokoban_model::Header;

use super::selection::Selection;
use super::source::{Entries, Source};
use crate::text::count;

/// A level and where it is from.
pub struct Item {
    /// The name of its source.
    pub file: Arc<str>,
    /// Its position in that source, from 1.
    pub number: usize,
    /// The level, with the collection's author if it names none of its own.
    pub entry: sokoban_model::Entry,
    /// What its source says of itself.
    pub header: Arc<Header>,
    /// Whether there are other sources.
    pub one_of_many_files: bool,
}

/// Streams the picked levels. An input that fails gives one error, and the next input follows.
pub struct Levels {
    sources: Arc<[Source]>,
    selection: Selection,
    opened: usize,
    current: Option<Entries>,
    /// The header of the current source.
    header: Arc<Header>,
    /// Levels read from the current source.
    number: usize,
    /// The most levels read from any source.
    longest: usize,
    /// Levels that have been picked by position so far, over all sources.
    picked: usize,
}

impl Levels {
    /// The levels of `sources`.
    pub fn new(sources: Arc<[Source]>, selection: Selection) -> Levels {
        Levels {
            sources,
            selection,
            opened: 0,
            current: None,
            header: Arc::default(),
            number: 0,
            longest: 0,
            picked: 0,
        }
    }

    /// The same levels from the start, if they can be read alongside these.
    pub fn again(&self) -> Option<Levels> {
        let shareable = self.sources.iter().all(Source::is_shareable);
        shareable.then(|| Levels::new(self.sources.clone(), self.selection.clone()))
    }

    fn missing_level(&mut self) -> Option<anyhow::Error> {
        let missing =
            self.selection.levels.take()?.missing(self.longest).filter(|_| self.longest > 0)?;
        let file = if let [only] = &*self.sources { &only.name } else { "the longest input" };
        Some(anyhow!("there is no level {missing}: {file} has {}", count(self.longest, "level")))
    }
}

impl Iterator for Levels {
    type Item = anyhow::Result<Item>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let more_wanted =
                self.selection.levels.as_ref().is_none_or(|wanted| wanted.goes_past(self.number));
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
                            self.header = Arc::new(entries.header().clone());
                            self.current = Some(entries);
                        }
                        Err(error) => return Some(Err(error)),
                    }
                    continue;
                }
            };
            self.number += 1;
            self.longest = self.longest.max(self.number);
            if self.selection.levels.as_ref().is_none_or(|wanted| wanted.contains(self.number)) {
                self.picked += 1;
                if self.selection.shard.is_none_or(|shard| shard.takes(self.picked - 1)) {
                    entry.author = entry.author.or_else(|| self.header.author.clone());
                    let file = self.sources[self.opened - 1].name.clone();
                    return Some(Ok(Item {
                        file,
                        number: self.number,
                        entry,
                        header: self.header.clone(),
                        one_of_many_files: self.sources.len() > 1,
                    }));
                }
            }
        }
    }
}
