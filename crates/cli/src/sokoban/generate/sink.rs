//! Where generated levels go: standard output as they come, and the `-o` file.

use std::io::{self, Stdout, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use pushpeg::input::Source;
use pushpeg::report::Generated;
use pushpeg::store::{CollectionFile, Layout, Replace, WouldLose};
use serde::Serialize;
use sokoban_design::Request;
use sokoban_model::{Entry, Format, Header, Notation, Writer};

use crate::output::{self, count, sanitize};
use crate::sokoban::collection_file;

/// The least time between two savings of the file, and the most of the time that they may take.
const SAVE_INTERVAL: Duration = Duration::from_secs(1);
const SAVE_SHARE: u32 = 20;

/// The output of one run.
pub struct Sink {
    json: bool,
    /// Standard output, if the collection goes there.
    printer: Option<Writer<Stdout>>,
    file: Option<OutputFile>,
    seed: u64,
    made: usize,
}

/// The `-o` file. It is replaced whole every so often, so even a crash loses little.
struct OutputFile {
    path: PathBuf,
    file: CollectionFile,
    layout: Layout,
    entries: Vec<Entry>,
    saved: usize,
    next_save: Instant,
}

#[derive(Serialize)]
struct Record<'a> {
    file: &'a str,
    level: usize,
    title: &'a str,
    #[serde(flatten)]
    generated: &'a Generated,
}

impl Sink {
    /// Claims the file at `path`, so that a bad name or a loss is found before any work is done.
    pub fn open(
        path: Option<&Path>,
        replace: Replace,
        json: bool,
        header: Header,
        request: &Request,
    ) -> anyhow::Result<Sink> {
        let printer =
            (path.is_none() && !json).then(|| Writer::new(io::stdout(), Format::Sok, &header));
        let claim = |path: &Path| {
            let (format, largest) =
                (collection_file::format_of(path)?, (request.width, request.height));
            let file = CollectionFile::claim(path, replace)?;
            // The same command makes the same levels again, so only a saving can tell of a loss.
            if file.is_stream() || !has_same_command(path, &header) {
                file.ensure_replaceable()?;
            }
            anyhow::Ok(OutputFile {
                path: path.to_owned(),
                file,
                layout: Layout { format, notation: Notation::Xsb, header, largest },
                entries: Vec::new(),
                saved: 0,
                next_save: Instant::now() + SAVE_INTERVAL,
            })
        };
        Ok(Sink { json, printer, file: path.map(claim).transpose()?, seed: request.seed, made: 0 })
    }

    /// The levels added so far.
    pub fn len(&self) -> usize {
        self.made
    }

    /// Whether each level is printed.
    pub fn prints(&self) -> bool {
        self.json || self.printer.is_some()
    }

    /// Takes the next level.
    pub fn add(&mut self, made: sokoban_design::Generated) -> anyhow::Result<()> {
        self.made += 1;
        let title = format!("Generated {}-{}", self.seed, self.made);
        let generated = &Generated::new(made, self.seed);
        let mut entry = generated.to_entry();
        entry.title = Some(title.clone());
        if let Some(printer) = &mut self.printer {
            printer.write(&entry)?;
        }
        if let Some(file) = &mut self.file {
            file.entries.push(entry);
        }
        if self.json {
            let file = self.file.as_ref().map_or("-".into(), |file| file.path.to_string_lossy());
            let line = output::json_line(&Record {
                file: &file,
                level: self.made,
                title: &title,
                generated,
            });
            match self.file {
                Some(_) => output::print_if_read(&line)?,
                None => io::stdout().write_all(line.as_bytes())?,
            }
        }
        Ok(())
    }

    /// Saves the file, unless that was done a moment ago.
    pub fn save_if_due(&mut self) -> anyhow::Result<()> {
        let is_due =
            |file: &&mut OutputFile| !file.file.is_stream() && file.next_save <= Instant::now();
        match self.file.as_mut().filter(is_due).map(OutputFile::save) {
            // The levels that are still to come may be the rest of the old file's.
            Some(Err(error)) if !error.is::<WouldLose>() => Err(error),
            _ => Ok(()),
        }
    }

    /// Saves the file, and says so. With no level to save, an old file stays as it was.
    pub fn finish(self) -> anyhow::Result<()> {
        let Some(mut file) = self.file else { return Ok(()) };
        file.save()?;
        if !self.json && !file.file.is_stream() && file.saved > 0 {
            let report = format!("Wrote {} to {}", count(file.saved, "level"), file.path.display());
            output::print_if_read(&format!("{}\n", sanitize(&report)))?;
        }
        file.file.finish().iter().for_each(output::warn);
        Ok(())
    }
}

impl OutputFile {
    fn save(&mut self) -> anyhow::Result<()> {
        if self.saved == self.entries.len() {
            return Ok(());
        }
        let started = Instant::now();
        let written = self.file.write(&self.layout, self.entries.iter().map(Ok));
        self.next_save = Instant::now() + SAVE_INTERVAL.max(SAVE_SHARE * started.elapsed());
        self.saved = written?.levels;
        Ok(())
    }
}

/// Whether the file at `path` was made by the command in `header`, but for its `--count`.
fn has_same_command(path: &Path, header: &Header) -> bool {
    let command =
        |header: &Header| Some(header.notes.first()?.split_once(" --size ")?.1.to_owned());
    Source::file(path).open().is_ok_and(|old| command(old.header()) == command(header))
}
