//! `pushpeg sokoban convert`.

use std::collections::HashMap;
use std::collections::hash_map::Entry::{Occupied, Vacant};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use sokoban_model::{Entry, Format, Losses, Notation, Writer};

use super::args::{Inputs, LevelSet, Limits};
use super::arrange::{self, Arrangement, Tally};
use super::input::Levels;
use super::input_args::notation_parser;
use super::joined::Joined;
use super::merge::Merger;
use super::source::Source;
use super::store::target::Target;
use super::{collection_file, measure, tries};
use crate::atomic_file::{self, Destination};
use crate::exit::Exit;
use crate::output::{self, Sanitized, count, sanitize};

/// The arguments of `convert`.
#[derive(clap::Args)]
#[command(mut_arg("time_limit", |arg| arg.default_value(measure::TIME_LIMIT)))]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// The file to write: .sok, .xsb or .slc; - is SOK on standard output
    #[arg(short, long, value_name = "FILE", required_unless_present = "to")]
    output: Option<PathBuf>,
    /// Write the boards in this notation: to a file of any name, or else to standard output
    #[arg(long, value_name = "N", value_parser = notation_parser())]
    to: Option<Notation>,
    /// Join levels with the same board, keeping every solution
    #[arg(long)]
    merge: bool,
    #[command(flatten)]
    arrangement: Arrangement,
    #[command(flatten)]
    limits: Limits,
}

type Entries<'a> = Box<dyn Iterator<Item = anyhow::Result<Entry>> + 'a>;

/// What a first reading of the inputs found.
#[derive(Default)]
struct Survey {
    invalid: usize,
    width: usize,
    height: usize,
}

/// Converts the inputs. Nothing is written unless they can all be read.
pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let path = args.output.as_deref().unwrap_or(Path::new("-"));
    let to_stdout = path == Path::new("-");
    let name = path.display();
    let format = match collection_file::format_of(path) {
        named if args.to.is_some() => named.ok().filter(|_| !to_stdout).unwrap_or(Format::Xsb),
        named => named?,
    };
    let notation = args.to.unwrap_or_default();
    let mut sources = Source::expand(&args.inputs, None);
    sources.iter_mut().try_for_each(Source::make_rereadable)?;
    let survey = survey(&sources, args.inputs.level.as_ref())?;
    let is_stream = to_stdout || matches!(Destination::of(path), Ok(Destination::Stream));
    let in_place = !is_stream && sources.iter().any(|source| source.is(path));
    ensure!(
        !in_place || args.inputs.level.is_none(),
        "{name} is also an input, and would lose the levels that --level leaves out"
    );
    ensure!(
        !in_place || notation == Notation::Xsb,
        "{name} is also an input, and in {notation} notation would keep only its boards"
    );
    // The lock comes before the reading, which in place must see what is to be replaced.
    let target = (!is_stream).then(|| Target::lock(path)).transpose()?;

    let joined = Joined::new(&sources, args.inputs.level.clone());
    let header = joined.header().clone();
    let mut entries: Entries = Box::new(joined);
    if args.merge {
        entries = Box::new(merge(entries)?.into_iter().map(Ok));
    }
    let mut tally = Tally::default();
    let mut entries: Entries = Box::new(entries.filter_map(|entry| {
        entry.map(|entry| args.arrangement.apply(entry, &mut tally)).transpose()
    }));
    let mut exit = if survey.invalid > 0 { Exit::Error } else { Exit::Success };
    if let Some(order) = args.arrangement.sort {
        let mut all = entries.collect::<anyhow::Result<_>>()?;
        exit = exit.max(arrange::sort(&mut all, order, &args.limits.options())?);
        entries = Box::new(all.into_iter().map(Ok));
    }

    let mut written = 0;
    let write = |out: &mut dyn Write| -> anyhow::Result<Losses> {
        let mut writer = match notation {
            Notation::Xsb => Writer::new(out, format, &header),
            other => Writer::with_notation(out, other, &header),
        };
        match args.arrangement.swaps_axes() {
            true => writer.declare_largest(survey.height, survey.width),
            false => writer.declare_largest(survey.width, survey.height),
        }
        for entry in entries {
            writer.write(&entry?)?;
            written += 1;
        }
        let losses = writer.finish()?;
        ensure!(!in_place || losses.is_empty(), "it is also an input, and would lose {losses}");
        Ok(losses)
    };
    let losses = match target {
        // Reading back and journals are for files that can hold solutions.
        Some(_locked) if notation != Notation::Xsb => atomic_file::write(path, write)?,
        Some(mut target) => target.replace(write)?,
        None if !to_stdout => atomic_file::write(path, write)?,
        None if io::stdout().is_terminal() => write(&mut Sanitized(io::stdout().lock()))?,
        None => write(&mut io::BufWriter::new(io::stdout().lock()))?,
    };
    if !is_stream {
        let mut report = format!("Wrote {} to {name}", count(written, "level"));
        if tally.repeats > 0 {
            report += &format!(", leaving out {}", count(tally.repeats, "duplicate"));
        }
        output::print_if_read(&format!("{}\n", sanitize(&report)))?;
    }
    if tally.unturned > 0 {
        let lists = count(tally.unturned, "saved move list");
        output::warn(format_args!("{lists} could not be read, and so could not be turned"));
    }
    collection_file::warn_of(losses, path);
    Ok(exit)
}

/// Reads everything once, telling of each invalid level.
fn survey(sources: &[Source], wanted: Option<&LevelSet>) -> anyhow::Result<Survey> {
    let mut survey = Survey::default();
    for item in Levels::new(sources.into(), wanted.cloned(), None) {
        let item = item.context("nothing was written")?;
        match item.level() {
            Ok(level) => {
                (survey.width, survey.height) =
                    (survey.width.max(level.width()), survey.height.max(level.height()))
            }
            Err(error) => {
                survey.invalid += 1;
                output::error(
                    &error.context(format!(
                        "level {} is invalid, and is copied as it is",
                        item.number
                    )),
                );
            }
        }
    }
    Ok(survey)
}

/// Joins the entries that have the same board, in the order in which each first comes.
fn merge(entries: impl Iterator<Item = anyhow::Result<Entry>>) -> anyhow::Result<Vec<Entry>> {
    let mut merged: Vec<Entry> = Vec::new();
    // Only a board that comes again needs a merger.
    let mut places: HashMap<_, (usize, Option<Box<Merger>>)> = HashMap::new();
    for entry in entries {
        let mut entry = entry?;
        // The count belongs to one batch, such as one shard's.
        tries::set(&mut entry, 0);
        match places.entry((entry.board(), entry.level.is_ok())) {
            Occupied(place) => {
                let (index, merger) = place.into_mut();
                let kept = &mut merged[*index];
                merger.get_or_insert_with(|| Box::new(Merger::new(kept))).absorb(kept, entry);
            }
            Vacant(place) => {
                place.insert((merged.len(), None));
                merged.push(entry);
            }
        }
    }
    Ok(merged)
}
