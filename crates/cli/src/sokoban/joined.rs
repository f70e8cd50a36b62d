//! Several collections read as one, with no credit or note lost at the seams.

use sokoban_model::{Entry, Header};

use super::args::LevelSet;
use super::source::{Entries, Source};

/// The entries of several sources in turn. A source that fails gives one error.
///
/// The first header heads them all. The text of a different header goes into the notes of its
/// file's first level, and unless all files have one author, each level names its own.
pub struct Joined<'a> {
    sources: &'a [Source],
    opened: usize,
    wanted: Option<LevelSet>,
    header: Header,
    current: Option<Entries>,
    number: usize,
    owed_notes: Vec<String>,
}

impl<'a> Joined<'a> {
    /// Joins the `wanted` levels of `sources`, which must be rereadable.
    pub fn new(sources: &'a [Source], wanted: Option<LevelSet>) -> Joined<'a> {
        let mut headers =
            sources.iter().filter_map(|source| Some(source.open().ok()?.header().clone()));
        let mut header = headers.next().unwrap_or_default();
        if header.author.is_some() && headers.any(|other| other.author != header.author) {
            header.author = None;
        }
        Joined {
            sources,
            opened: 0,
            wanted,
            header,
            current: None,
            number: 0,
            owed_notes: Vec::new(),
        }
    }

    /// The header of the whole.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The index of the source that the last entry or error came from.
    pub fn source(&self) -> usize {
        self.opened - 1
    }

    fn begin(&mut self, entries: Entries) {
        let own = entries.header();
        let title = own.title.iter().filter(|_| own.title != self.header.title);
        self.owed_notes = title.map(|title| format!("Collection: {title}")).collect();
        if own.notes != self.header.notes {
            self.owed_notes.extend_from_slice(&own.notes);
        }
        (self.current, self.number) = (Some(entries), 0);
    }
}

impl Iterator for Joined<'_> {
    type Item = anyhow::Result<Entry>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            match self.current.as_mut().and_then(Iterator::next) {
                Some(Ok(mut entry)) => {
                    self.number += 1;
                    if self.wanted.as_ref().is_none_or(|wanted| wanted.contains(self.number)) {
                        if self.header.author.is_none() && entry.author.is_none() {
                            entry.author = self
                                .current
                                .as_ref()
                                .and_then(|entries| entries.header().author.clone());
                        }
                        entry.notes.append(&mut self.owed_notes);
                        return Some(Ok(entry));
                    }
                }
                Some(Err(error)) => {
                    self.current = None;
                    return Some(Err(error));
                }
                None => {
                    let source = self.sources.get(self.opened)?;
                    self.opened += 1;
                    match source.open() {
                        Ok(entries) => self.begin(entries),
                        Err(error) => return Some(Err(error)),
                    }
                }
            }
        }
    }
}
