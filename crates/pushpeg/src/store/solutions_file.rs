//! The output file of a batch, kept so that no reported result can be lost.
//!
//! Before any search, the file is written whole with every level. Results are then appended to a
//! journal beside it, and at the end the journal is folded in by one more atomic rewrite. Whoever
//! reads the file in between, or after a crash, sees the journal's solutions in it.

use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::mpsc;
use std::{iter, thread};

use anyhow::{Context, ensure};
use sokoban_model::{Entry, Format, Notation, ReadError, Reader, Writer};

use super::places::Places;
use super::rewrite::Rewrite;
use super::target::Target;
use crate::input::Source;
use crate::saved::journal::Recovered;
use crate::saved::tries;

/// An output file that is ready for results.
pub struct SolutionsFile {
    target: Target,
    threads: usize,
    /// The highest count of [`tries`] in the file.
    most_tries: u32,
}

impl SolutionsFile {
    /// Writes the levels of `sources` to `path`, with everything that the file held before, and
    /// returns their places in it. `sources` then give what they gave before, as often as needed.
    pub fn create(
        path: &Path,
        sources: &mut [Source],
        threads: usize,
        warnings: &mut Vec<String>,
    ) -> anyhow::Result<(SolutionsFile, Places)> {
        let name = path.display();
        let is_slc =
            path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("slc"));
        ensure!(!is_slc, "{name}: SLC cannot hold solutions; name a .sok file");
        let is_picture = Source::file(path).is_picture();
        ensure!(!is_picture, "{name} is a picture, which cannot hold solutions; name a .sok file");
        if let Some(Source { notation, .. }) = sources.iter().find(|source| source.is(path)) {
            let cause = "which cannot hold solutions; name a .sok file";
            ensure!(*notation == Notation::Xsb, "{name} is in {notation} notation, {cause}");
        }
        sources.iter_mut().try_for_each(Source::make_rereadable)?;
        let mut target = Target::lock(path)?;
        let to_write = sources.to_vec();
        let is_alone = sources.len() == 1;
        for source in sources.iter_mut().filter(|source| source.is(path)) {
            let name = source.name.clone();
            // Alone, it keeps its levels but is then plain SOK. Otherwise it is about to hold the other
            // inputs' levels too, which must not be reported twice.
            *source = if is_alone { Source::file(path) } else { source.copied()? };
            source.name = name;
        }

        let rewrite =
            Rewrite::plan(path, &to_write).with_context(|| format!("will not overwrite {name}"))?;
        let mut places = Places::default();
        warnings.extend(target.replace(|out| rewrite.write(out, &mut places))?);
        warnings.extend(target.warning.take());
        Ok((SolutionsFile { target, threads, most_tries: places.most_tries() }, places))
    }

    /// Makes journal `records` safe on disk.
    pub fn append(&mut self, records: &str) -> anyhow::Result<()> {
        self.target.append(records)
    }

    /// Folds the journal into the file, and lowers each count of [`tries`] to `most_tries`.
    pub fn finish(mut self, most_tries: u32) -> anyhow::Result<()> {
        if !self.target.has_journal() && self.most_tries <= most_tries {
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
                if tries::of(&entry) > most_tries {
                    tries::set(&mut entry, most_tries);
                }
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
    reader: Reader<'static>,
    threads: usize,
) -> Box<dyn Iterator<Item = Result<Entry, ReadError>>> {
    const CHUNK: usize = 32;
    if threads < 2 {
        return Box::new(reader);
    }
    let (sender, receiver) = mpsc::sync_channel(2);
    // The reader is handed over only once the system has granted the thread.
    let (hand_over, handed) = mpsc::channel::<Reader>();
    let parse = move || {
        let Ok(mut reader) = handed.recv() else { return };
        let chunks = iter::repeat_with(|| reader.by_ref().take(CHUNK).collect::<Vec<_>>());
        // Sending fails only when the fold has given up.
        let _ =
            chunks.take_while(|chunk| !chunk.is_empty()).try_for_each(|chunk| sender.send(chunk));
    };
    let Ok(parser) = thread::Builder::new().spawn(parse) else {
        return Box::new(reader);
    };
    if let Err(mpsc::SendError(reader)) = hand_over.send(reader) {
        return Box::new(reader);
    }
    // A parser that died must not pass for the end of the file.
    let died = iter::once_with(|| {
        parser.join().err().map(|_| Err(io::Error::other("the reader panicked").into()))
    });
    Box::new(receiver.into_iter().flatten().chain(died.flatten()))
}
