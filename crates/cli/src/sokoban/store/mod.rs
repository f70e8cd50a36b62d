//! The `-o` file of a batch, kept so that no reported result can be lost.
//!
//! Before any search, the file is written whole with every level. Results are then appended to a
//! journal beside it, and at the end the journal is folded in by one more atomic rewrite. Whoever
//! reads the file in between, or after a crash, sees the journal's solutions in it.

mod shelf;
pub mod target;

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::sync::mpsc;
use std::{iter, thread};

use anyhow::{Context, ensure};
use sokoban_model::{Entry, Format, ReadError, Reader, Writer};

pub use self::shelf::Shelf;
use self::target::Target;
use super::joined::Joined;
use super::journal::Recovered;
use super::source::Source;
use crate::output::{self, count};

/// An output file that is ready for results.
pub struct Store {
    target: Target,
    threads: usize,
}

impl Store {
    /// Writes the levels of `sources` to `path`, with everything that the file held before. Also
    /// returns the moves that it held, unless it is itself among `sources`.
    pub fn create(
        path: &Path,
        sources: &[Source],
        threads: usize,
    ) -> anyhow::Result<(Store, Option<Shelf>)> {
        let name = path.display();
        ensure!(path != Path::new("-"), "-o needs a file: standard output carries the results");
        let is_slc =
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("slc"));
        ensure!(!is_slc, "{name}: SLC cannot hold solutions; give -o a .sok file");

        let mut target = Target::lock(path)?;
        let old = Source::file(path);
        let is_input = sources.iter().any(|source| source.is(path));
        let has_content = fs::metadata(path).is_ok_and(|metadata| metadata.len() > 0);
        let shelf = (has_content && !is_input).then(|| Shelf::new(&old)).transpose();
        let mut shelf = shelf.with_context(|| format!("will not overwrite {name}"))?;
        target.replace(|out| write_levels(out, sources, is_input, &old, shelf.as_mut()))?;
        Ok((Store { target, threads }, shelf))
    }

    /// Makes journal `records` safe on disk.
    pub fn append(&mut self, records: &str) -> anyhow::Result<()> {
        self.target.append(records)
    }

    /// Folds the journal into the file.
    pub fn finish(mut self) -> anyhow::Result<()> {
        if !self.target.has_journal() {
            return Ok(());
        }
        let path = self.target.path().to_owned();
        let fold = self.target.replace(|out| {
            let reader = Reader::new(File::open(&path)?)?;
            let mut writer = Writer::new(out, Format::Sok, reader.header());
            let entries = read_ahead(reader, self.threads);
            let mut journal = Recovered::open(&path)?;
            for entry in entries {
                let mut entry = entry?;
                journal.iter_mut().try_for_each(|journal| journal.apply(&mut entry))?;
                writer.write(&entry)?;
            }
            Ok(writer.finish()?)
        });
        fold.map(drop).context("the reported results stay in the journal, where pushpeg reads them")
    }
}

/// Parses on a second thread if one is allowed. On easy levels, a fold on one thread would take a
/// tenth of the whole batch.
fn read_ahead(
    mut reader: Reader<'static>,
    threads: usize,
) -> Box<dyn Iterator<Item = Result<Entry, ReadError>>> {
    const CHUNK: usize = 32;
    if threads < 2 {
        return Box::new(reader);
    }
    let (sender, receiver) = mpsc::sync_channel(2);
    let parser = thread::spawn(move || {
        let chunks = iter::repeat_with(|| reader.by_ref().take(CHUNK).collect::<Vec<_>>());
        // Sending fails only when the fold has given up.
        let _ =
            chunks.take_while(|chunk| !chunk.is_empty()).try_for_each(|chunk| sender.send(chunk));
    });
    // A parser that died must not pass for the end of the file.
    let died = iter::once_with(|| {
        parser.join().err().map(|_| Err(io::Error::other("the reader panicked").into()))
    });
    Box::new(receiver.into_iter().flatten().chain(died.flatten()))
}

fn write_levels(
    out: &mut dyn Write,
    sources: &[Source],
    is_input: bool,
    old: &Source,
    mut shelf: Option<&mut Shelf>,
) -> anyhow::Result<()> {
    let joined = Joined::new(sources, None);
    let mut writer = Writer::new(out, Format::Sok, joined.header());
    let (mut written, mut first_error) = (0, None);
    let mut invalid_boards = HashSet::new();
    for entry in joined {
        let mut entry = match entry {
            Ok(entry) => entry,
            // The part that cannot be read may be this file's own, and would be lost.
            Err(error) if is_input => return Err(error),
            // The batch tells of it when it gets there.
            Err(error) => {
                first_error.get_or_insert(error);
                continue;
            }
        };
        if let Some(shelf) = &mut shelf {
            shelf.restore(&mut entry)?;
            if entry.level.is_err() {
                invalid_boards.insert((entry.board(), entry.solutions.len()));
            }
        }
        writer.write(&entry)?;
        written += 1;
    }
    if let (0, Some(error)) = (written, first_error) {
        return Err(error);
    }
    if let Some(shelf) = shelf {
        let (mut entries, mut kept) = (old.open()?, 0);
        let author = entries.header().author.clone();
        while let Some(mut entry) = entries.next().transpose()? {
            let is_written = match &entry.level {
                Ok(level) => shelf.is_claimed(level)?,
                Err(_) => invalid_boards.contains(&(entry.board(), entry.solutions.len())),
            };
            if !is_written {
                entry.author = entry.author.or_else(|| author.clone());
                writer.write(&entry)?;
                kept += 1;
            }
        }
        if kept > 0 {
            output::warn(format_args!(
                "{} keeps, at its end, {} found in no input",
                old.name,
                count(kept, "level")
            ));
        }
    }
    let losses = writer.finish()?;
    ensure!(!is_input || losses.is_empty(), "it is also an input, and would lose {losses}");
    if !losses.is_empty() {
        output::warn(format_args!("{} cannot hold {losses}", old.name));
    }
    Ok(())
}
