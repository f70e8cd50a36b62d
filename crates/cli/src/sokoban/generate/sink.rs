//! Where generated levels go: standard output as they come, and the `-o` file.

use std::io::{self, Stdout, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde::Serialize;
use sokoban_design::{Generated, Request};
use sokoban_model::{Entry, Format, Header, Losses, Writer};
use sokoban_search::Metric;

use crate::atomic_file::{self, Destination};
use crate::output::{self, count, sanitize};
use crate::sokoban::collection_file;
use crate::sokoban::saved::Solution;
use crate::sokoban::store::target::Target;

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
    format: Format,
    /// `None` for a device or a pipe, which is written once, at the end.
    target: Option<Target>,
    header: Header,
    size: (usize, usize),
    entries: Vec<Entry>,
    saved: usize,
    losses: Losses,
    next_save: Instant,
}

#[derive(Serialize)]
struct Record<'a> {
    file: &'a str,
    level: usize,
    title: &'a str,
    seed: u64,
    #[serde(flatten)]
    generated: &'a Generated,
}

impl Sink {
    /// Claims the file at `path`, so that a bad name is found before any work is done.
    pub fn open(
        path: Option<&Path>,
        json: bool,
        header: Header,
        request: &Request,
    ) -> anyhow::Result<Sink> {
        let printer =
            (path.is_none() && !json).then(|| Writer::new(io::stdout(), Format::Sok, &header));
        let claim = |path: &Path| {
            let is_stream = matches!(Destination::of(path), Ok(Destination::Stream));
            anyhow::Ok(OutputFile {
                path: path.to_owned(),
                format: collection_file::format_of(path)?,
                target: (!is_stream).then(|| Target::lock(path)).transpose()?,
                header,
                size: (request.width, request.height),
                entries: Vec::new(),
                saved: 0,
                losses: Losses::default(),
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
    pub fn add(&mut self, generated: &Generated) -> anyhow::Result<()> {
        self.made += 1;
        let title = format!("Generated {}-{}", self.seed, self.made);
        if let Some(printer) = &mut self.printer {
            printer.write(&entry(generated, &title))?;
        }
        if let Some(file) = &mut self.file {
            file.entries.push(entry(generated, &title));
        }
        if self.json {
            let file = self.file.as_ref().map_or("-".into(), |file| file.path.to_string_lossy());
            let (level, seed) = (self.made, self.seed);
            let line =
                output::json_line(&Record { file: &file, level, title: &title, seed, generated });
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
            |file: &&mut OutputFile| file.target.is_some() && file.next_save <= Instant::now();
        self.file.as_mut().filter(is_due).map_or(Ok(()), OutputFile::save)
    }

    /// Saves the file, and says so. With no level to save, an old file stays as it was.
    pub fn finish(self) -> anyhow::Result<()> {
        let Some(mut file) = self.file else { return Ok(()) };
        file.save()?;
        if !self.json && file.target.is_some() && file.saved > 0 {
            let report = format!("Wrote {} to {}", count(file.saved, "level"), file.path.display());
            output::print_if_read(&format!("{}\n", sanitize(&report)))?;
        }
        collection_file::warn_of(file.losses, &file.path);
        Ok(())
    }
}

impl OutputFile {
    fn save(&mut self) -> anyhow::Result<()> {
        if self.saved == self.entries.len() {
            return Ok(());
        }
        let started = Instant::now();
        let write = |out: &mut dyn Write| {
            let mut writer = Writer::new(out, self.format, &self.header);
            writer.declare_largest(self.size.0, self.size.1);
            self.entries.iter().try_for_each(|entry| writer.write(entry))?;
            Ok(writer.finish()?)
        };
        self.losses = match &mut self.target {
            Some(target) => target.replace(write)?,
            None => atomic_file::write(&self.path, write)?,
        };
        self.saved = self.entries.len();
        self.next_save = Instant::now() + SAVE_INTERVAL.max(SAVE_SHARE * started.elapsed());
        Ok(())
    }
}

/// The level with its solution, and what is proved of that.
fn entry(generated: &Generated, title: &str) -> Entry {
    let proofs = [
        generated.fewest_moves.map(|_| Metric::Moves),
        generated.fewest_pushes.map(|_| Metric::Pushes),
    ];
    let proofs = proofs.into_iter().flatten().collect();
    let solution = Solution { moves: generated.solution.clone(), proofs };
    let mut entry = Entry::new(generated.level.clone());
    entry.title = Some(title.to_owned());
    entry.notes.extend(generated.difficulty.map(|score| format!("Difficulty: {score}")));
    entry.solutions.push(solution.to_saved(&generated.level));
    entry
}
