//! Files of levels.

use std::fs::File;
use std::path::PathBuf;

use pyo3::prelude::*;
use sokoban_model::{Format, Header, Notation, ReadError, Reader, Writer};

use crate::errors::{self, LevelError, named};
use crate::level::Entry;
use crate::waiting::{interruptible, is_cancelled};

/// The levels of a file. Unless it `skips_invalid` ones, the first of those raises.
#[pyfunction]
pub fn read(
    py: Python,
    path: PathBuf,
    notation: &str,
    symbols: Option<&str>,
    skips_invalid: bool,
) -> PyResult<Vec<Entry>> {
    let (notation, symbols) = (named(notation)?, symbols.map(named).transpose()?);
    if symbols.is_some() && notation != Notation::Xsb {
        return Err(errors::value(format!("symbols cannot be used with notation {notation}")));
    }
    let name = path.display();
    let failed = |error| match error {
        ReadError::Io(error) => {
            std::io::Error::new(error.kind(), format!("{name}: {error}")).into()
        }
        ReadError::Notation(other) => {
            LevelError::new_err(format!("{name}: {error}; pass notation=\"{other}\""))
        }
        error => LevelError::new_err(format!("{name}: {error}")),
    };
    interruptible(py, &Default::default(), |waiting| {
        let file = File::open(&path).map_err(|error| failed(ReadError::Io(error)))?;
        let reader = match &symbols {
            Some(symbols) => Reader::with_symbols(file, symbols),
            None => Reader::with_notation(file, notation),
        };
        let reader = reader.map_err(failed)?;
        let (author, mut entries) = (reader.header().author.clone(), Vec::new());
        for entry in reader.take_while(|_| !is_cancelled(waiting)) {
            let mut entry = entry.map_err(failed)?;
            entry.author = entry.author.or_else(|| author.clone());
            match &entry.level {
                Ok(_) => entries.push(Entry(entry)),
                Err(_) if skips_invalid => {}
                Err(error) => {
                    return Err(LevelError::new_err(format!(
                        "{name}: {}",
                        errors::describe(error)
                    )));
                }
            }
        }
        Ok(entries)
    })?
}

/// The content of a file with that extension. One that names no format is SOK.
#[pyfunction]
pub fn file_content(
    py: Python,
    entries: Vec<Bound<Entry>>,
    notation: &str,
    extension: &str,
) -> PyResult<Vec<u8>> {
    let (notation, format) = (named(notation)?, Format::from_extension(extension));
    let entries: Vec<_> = entries.iter().map(|entry| &entry.get().0).collect();
    interruptible(py, &Default::default(), |waiting| {
        let (mut content, header) = (Vec::new(), Header::default());
        let mut writer = match notation {
            Notation::Xsb => Writer::new(&mut content, format.unwrap_or(Format::Sok), &header),
            _ => Writer::with_notation(&mut content, notation, &header),
        };
        for entry in entries.into_iter().take_while(|_| !is_cancelled(waiting)) {
            writer.write(entry)?;
        }
        writer.finish()?;
        Ok(content)
    })?
}
