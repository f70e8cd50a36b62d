//! Several collections read as one, with no credit or note lost at the seams.

use std::collections::BTreeMap;

use sokoban_model::{Collection, Entry, Header};

use super::selection::LevelSet;
use super::source::{Entries, Source};

/// The entries of several sources in turn. A source that fails gives one error. Those wanted of
/// each come in the order in which they are listed.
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
    /// The entries of the current source that wait for their turn, by place in the list and number.
    held: BTreeMap<(usize, usize), Entry>,
}

impl<'a> Joined<'a> {
    /// Joins the `wanted` levels of `sources`, which must be rereadable.
    pub fn new(sources: &'a [Source], wanted: Option<LevelSet>) -> Joined<'a> {
        let headers =
            sources.iter().filter_map(|source| Some(source.open().ok()?.header().clone()));
        let header = common_header(headers);
        Joined {
            sources,
            opened: 0,
            wanted,
            header,
            current: None,
            number: 0,
            owed_notes: Vec::new(),
            held: BTreeMap::new(),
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
        self.owed_notes = seam_notes(entries.header(), &self.header);
        (self.current, self.number) = (Some(entries), 0);
    }
}

/// The header that heads them all: the first, with its author only if all have that one.
fn common_header(mut headers: impl Iterator<Item = Header>) -> Header {
    let mut header = headers.next().unwrap_or_default();
    if header.author.is_some() && headers.any(|other| other.author != header.author) {
        header.author = None;
    }
    header
}

/// What a collection's `own` header says, and the `common` one does not.
fn seam_notes(own: &Header, common: &Header) -> Vec<String> {
    let title = own.title.iter().filter(|_| own.title != common.title);
    let notes = own.notes.iter().filter(|_| own.notes != common.notes);
    title.map(|title| format!("Collection: {title}")).chain(notes.cloned()).collect()
}

/// As [`Joined`], for levels in memory, each with the header of its collection if it has one.
pub fn join(levels: Vec<(Option<&Header>, Entry)>) -> Collection {
    let mut joined = Collection::default();
    joined.header = common_header(levels.iter().filter_map(|(header, _)| header.cloned()));
    // A level from elsewhere must not be credited to the collection's author.
    if levels.iter().any(|(header, entry)| header.is_none() && entry.author.is_none()) {
        joined.header.author = None;
    }
    let mut seen = Vec::new();
    for (header, mut entry) in levels {
        let author = entry.author.or_else(|| header?.author.clone());
        entry.author = author.filter(|author| Some(author) != joined.header.author.as_ref());
        if let Some(header) = header.filter(|header| !seen.iter().rev().any(|it| it == header)) {
            entry.notes.extend(seam_notes(header, &joined.header));
            seen.push(header);
        }
        joined.entries.push(entry);
    }
    joined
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
                        if let Some(wanted) = self.wanted.as_ref().filter(|it| !it.is_rising()) {
                            self.held.insert(
                                (wanted.place(self.number).unwrap_or(0), self.number),
                                entry,
                            );
                            continue;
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
                    self.current = None;
                    if let Some((_, mut entry)) = self.held.pop_first() {
                        entry.notes.append(&mut self.owed_notes);
                        return Some(Ok(entry));
                    }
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
