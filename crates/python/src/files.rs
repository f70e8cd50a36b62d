//! Files of levels.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use pushpeg::input::{Dialect, Levels, Selection, Source, Unsure, join};
use pushpeg::saved::Changes;
use pushpeg::store::{CollectionFile, Layout, Replace, WouldLose};
use pyo3::prelude::*;
use sokoban_model::{Collection, Format, Header, Notation, ReadError};

use crate::errors::{self, LevelError, OverwriteError, UnsureError, named};
use crate::level::Entry;
use crate::search::parse;
use crate::waiting::{interruptible, is_cancelled};

/// What a file says of itself: its title, its author and its notes.
type Heading = (Option<String>, Option<String>, Vec<String>);
/// Each file's heading and levels, and the warnings.
type Files = (Vec<(Heading, Vec<Entry>)>, Vec<String>);

/// The levels of a file or a folder. Unless it `skips_invalid` ones, the first of those raises.
#[pyfunction]
pub fn read(
    py: Python,
    path: PathBuf,
    notation: &str,
    symbols: Option<&str>,
    skips_invalid: bool,
) -> PyResult<Files> {
    let symbols = symbols.map(named).transpose()?;
    let dialect = Dialect { notation: named(notation)?, symbols, on_unsure: None };
    interruptible(py, &Default::default(), |waiting| {
        let (sources, skipped) = Source::expand(&[path], &dialect, None);
        let levels = Levels::new(sources.into(), Selection::default());
        let mut files: Vec<(Heading, Vec<Entry>)> = Vec::new();
        for item in levels.take_while(|_| !is_cancelled(waiting)) {
            let item = item.map_err(raise)?;
            if item.number == 1 {
                let Header { title, author, notes, .. } = Arc::unwrap_or_clone(item.header);
                files.push(((title, author, notes), Vec::new()));
            }
            match (&item.entry.level, files.last_mut()) {
                (Ok(_), Some((_, entries))) => entries.push(Entry(item.entry)),
                (Err(error), _) if !skips_invalid => {
                    let cause = errors::describe(error);
                    return Err(LevelError::new_err(format!("{}: {cause}", item.file)));
                }
                _ => {}
            }
        }
        let skipped = skipped.iter().map(|it| format!("{}: no level found; skipped", it.name));
        Ok((files, skipped.collect()))
    })?
}

/// The entries, each with the index of its file's heading, as one collection.
fn joined(entries: &[(Bound<Entry>, Option<usize>)], headings: Vec<Heading>) -> Collection {
    let headers = Vec::from_iter(headings.into_iter().map(|heading| {
        let mut header = Header::default();
        (header.title, header.author, header.notes) = heading;
        header
    }));
    let levels = entries
        .iter()
        .map(|(entry, index)| (index.and_then(|index| headers.get(index)), entry.get().0.clone()));
    join(levels.collect())
}

/// Joins entries as [`write`] does, and makes the changes of a request.
#[pyfunction]
pub fn convert(
    py: Python,
    entries: Vec<(Bound<Entry>, Option<usize>)>,
    headings: Vec<Heading>,
    request: &str,
) -> PyResult<(Heading, Vec<Entry>)> {
    let (request, Collection { mut header, entries, .. }) =
        (parse(request)?.0, joined(&entries, headings));
    interruptible(py, &Default::default(), |waiting| {
        let mut changes = Changes::new(&request, &mut header);
        let entries = entries.into_iter().take_while(|_| !is_cancelled(waiting)).map(|entry| {
            let mut entry = changes.apply(entry);
            entry.author = entry.author.or_else(|| header.author.clone());
            Entry(entry)
        });
        let entries = entries.collect();
        ((header.title, header.author, header.notes), entries)
    })
}

/// Writes the entries, each with the index of its file's heading, and returns the warnings. An
/// extension that names no format gives SOK.
#[pyfunction]
pub fn write(
    py: Python,
    path: PathBuf,
    entries: Vec<(Bound<Entry>, Option<usize>)>,
    headings: Vec<Heading>,
    notation: &str,
    force: bool,
) -> PyResult<Vec<String>> {
    let notation: Notation = named(notation)?;
    let format = path.extension().and_then(|it| Format::from_extension(it.to_str()?));
    let side = |of: fn(&sokoban_model::Level) -> usize| {
        entries.iter().map(|(entry, _)| of(entry.get().level())).max().unwrap_or(0)
    };
    let largest = (side(|level| level.width()), side(|level| level.height()));
    let joined = joined(&entries, headings);
    let layout =
        Layout { format: format.unwrap_or(Format::Sok), notation, header: joined.header, largest };
    let replace = if force { Replace::Always } else { Replace::IfNothingIsLost };
    interruptible(py, &Default::default(), |waiting| {
        let mut file = CollectionFile::claim(&path, replace)?;
        let unless_cancelled = |entry| match is_cancelled(waiting) {
            true => Err(anyhow::anyhow!("cancelled")),
            false => Ok(entry),
        };
        file.write(&layout, joined.entries.iter().map(unless_cancelled))?;
        Ok(file.finish())
    })?
    .map_err(|error: anyhow::Error| {
        match error.downcast_ref::<io::Error>().map(io::Error::kind) {
            _ if error.is::<WouldLose>() => {
                OverwriteError::new_err(format!("{error:#}; force=True replaces it all the same"))
            }
            Some(io::ErrorKind::InvalidInput | io::ErrorKind::InvalidData) => {
                errors::value(format!("{error:#}"))
            }
            kind => {
                io::Error::new(kind.unwrap_or(io::ErrorKind::Other), format!("{error:#}")).into()
            }
        }
    })
}

/// The exception for a file that cannot be read.
fn raise(error: anyhow::Error) -> PyErr {
    match (error.downcast_ref::<io::Error>(), error.downcast_ref()) {
        (Some(cause), _) | (_, Some(ReadError::Io(cause))) => {
            io::Error::new(cause.kind(), format!("{error:#}")).into()
        }
        (_, Some(ReadError::Notation(other))) => {
            LevelError::new_err(format!("{error:#}; pass notation=\"{other}\""))
        }
        _ if error.is::<Unsure>() => {
            UnsureError::new_err(format!("{error:#}; read_picture shows it, and can correct it"))
        }
        _ => LevelError::new_err(format!("{error:#}")),
    }
}
