//! `pushpeg sokoban convert`.

use std::collections::HashMap;
use std::collections::hash_map::Entry::{Occupied, Vacant};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use sokoban_model::{Entry, Format, Losses, Writer};

use super::args::{Inputs, LevelSet};
use super::input::Levels;
use super::joined::Joined;
use super::merge::Merger;
use super::source::Source;
use super::store::target::Target;
use super::tries;
use crate::atomic_file::{self, Destination};
use crate::exit::Exit;
use crate::output::{self, Sanitized, count, sanitize};

/// The arguments of `convert`.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// The file to write: .sok, .xsb or .slc; - is SOK on standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Join levels with the same board, keeping every solution
    #[arg(long)]
    merge: bool,
}

/// What a first reading of the inputs found.
#[derive(Default)]
struct Survey {
    invalid: usize,
    width: usize,
    height: usize,
}

/// Converts the inputs. Nothing is written unless they can all be read.
pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let to_stdout = args.output == Path::new("-");
    let name = args.output.display();
    let format = match args
        .output
        .extension()
        .and_then(|extension| Format::from_extension(extension.to_str()?))
    {
        Some(format) => format,
        None if to_stdout => Format::Sok,
        None => {
            bail!("cannot tell which format {name} is to have: end its name in .sok, .xsb or .slc")
        }
    };
    let mut sources = Source::expand(&args.inputs, None);
    sources.iter_mut().try_for_each(Source::make_rereadable)?;
    let survey = survey(&sources, args.inputs.level.as_ref())?;

    let mut written = 0;
    let mut write = |out: &mut dyn Write| -> anyhow::Result<Losses> {
        let joined = Joined::new(&sources, args.inputs.level.clone());
        let mut writer = Writer::new(out, format, joined.header());
        writer.declare_largest(survey.width, survey.height);
        let entries: Box<dyn Iterator<Item = _>> = if args.merge {
            Box::new(merge(joined)?.into_iter().map(Ok))
        } else {
            Box::new(joined)
        };
        for entry in entries {
            writer.write(&entry?)?;
            written += 1;
        }
        Ok(writer.finish()?)
    };
    let losses = if to_stdout {
        let mut out = io::BufWriter::new(io::stdout().lock());
        if io::stdout().is_terminal() { write(&mut Sanitized(out))? } else { write(&mut out)? }
    } else if let Ok(Destination::Stream) = Destination::of(&args.output) {
        atomic_file::write(&args.output, write)?
    } else {
        let in_place = sources.iter().any(|source| source.is(&args.output));
        ensure!(
            !in_place || args.inputs.level.is_none(),
            "{name} is also an input, and would lose the levels that --level leaves out"
        );
        let mut target = Target::lock(&args.output)?;
        let losses = target.replace(|out| {
            let losses = write(out)?;
            ensure!(!in_place || losses.is_empty(), "it is also an input, and would lose {losses}");
            Ok(losses)
        })?;
        let report = format!("Wrote {} to {name}", count(written, "level"));
        output::print_if_read(&format!("{}\n", sanitize(&report)))?;
        losses
    };
    if !losses.is_empty() {
        output::warn(format_args!(
            "the format of {name} cannot hold {losses}; .sok holds the most"
        ));
    }
    Ok(if survey.invalid > 0 { Exit::Error } else { Exit::Success })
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
