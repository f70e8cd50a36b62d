//! `pushpeg sokoban convert`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use pushpeg::input::{Joined, Levels, Selection, Source};
use pushpeg::request::Convert;
use pushpeg::saved::{self, Changes, Distinct, Likeness};
use pushpeg::store::{CollectionFile, Layout};
use sokoban_model::{Entry, Format, Notation};

use super::args::Limits;
use super::arrange::{self, Arrangement};
use super::collection_file::{self, Force};
use super::input::Shown;
use super::input_args::{Inputs, notation_parser};
use super::measure;
use crate::exit::Exit;
use crate::output::{self, Sanitized, count, sanitize};

/// The arguments of `convert`.
#[derive(clap::Args)]
#[command(mut_arg("time_limit", |arg| arg.default_value(measure::TIME_LIMIT)))]
#[command(mut_arg("level", |arg| arg.help("The levels to take from each file, counted from 1 and in this order: 3, or 5,1,3, or 20- for all from there")))]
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
    ///
    /// The level stays at the place of its first copy, with each note once. A different title or
    /// author becomes a note, `Also titled:` or `Also credited to:`.
    #[arg(long)]
    merge: bool,
    /// Join each level that repeats an earlier one, even if turned or mirrored, keeping every solution
    ///
    /// They are joined as by --merge. A copy whose saved moves cannot be read, and so cannot be
    /// turned, is kept.
    #[arg(long)]
    unique: bool,
    /// Keep only the solutions that are best by some measure, your own apart from those of programs
    #[arg(long)]
    prune: bool,
    /// Turn reverse solutions into forward ones
    #[arg(long)]
    forward: bool,
    /// Name the collection
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Credit the collection, and so every level that names no author of its own
    #[arg(long, value_name = "NAME")]
    author: Option<String>,
    /// Title the levels 1, 2, 3 and so on; an old name becomes the note `Also titled:`
    #[arg(long)]
    renumber: bool,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    arrangement: Arrangement,
    #[command(flatten)]
    limits: Limits,
}

type Entries<'a> = Box<dyn Iterator<Item = anyhow::Result<Entry>> + 'a>;

/// What a first reading of the inputs found.
#[derive(Default)]
struct Survey {
    levels: usize,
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
    // This is how an unsure reading of a picture becomes text that can be corrected.
    let mut sources = args.inputs.sources_with(None, true);
    sources.iter_mut().try_for_each(Source::make_rereadable)?;
    let survey = survey(&sources, args.inputs.selection())?;
    let in_place = !to_stdout && sources.iter().any(|source| source.is(path));
    if in_place && !args.force.force {
        let refusal = |loss| format!("{name} is also an input, and {loss}; --force allows that");
        let all = || Levels::new(sources.clone().into(), Selection::default()).count();
        ensure!(
            args.inputs.level.is_none() || survey.levels == all(),
            refusal("would lose the levels that --level leaves out")
        );
        ensure!(!Source::file(path).is_picture(), refusal("would lose its picture"));
        ensure!(notation == Notation::Xsb, refusal("in that notation would keep only its boards"));
    }
    // The lock comes before the reading, which in place must see what is to be replaced.
    let claim = || CollectionFile::claim(path, args.force.replace(in_place));
    let mut file = (!to_stdout).then(claim).transpose()?.map(|file| file.with_inputs(&sources));

    let joined = Joined::new(&sources, args.inputs.level.clone());
    let Survey { width, height, .. } = survey;
    let largest = if args.arrangement.swaps_axes() { (height, width) } else { (width, height) };
    let mut layout = Layout { format, notation, header: joined.header().clone(), largest };
    let Args { prune, forward, renumber, .. } = *args;
    let request = Convert {
        prune,
        forward,
        renumber,
        title: args.title.clone(),
        author: args.author.clone(),
    };
    let mut changes = Changes::new(&request, &mut layout.header);
    let (mut entries, mut distinct): (Entries, _) = (Box::new(joined), Distinct::default());
    let likenesses = [(args.merge, Likeness::Board), (args.unique, Likeness::Puzzle)];
    for (_, likeness) in likenesses.into_iter().filter(|(is_asked, _)| *is_asked) {
        distinct = Distinct::default();
        entries.try_for_each(|entry| entry.map(|entry| distinct.add(entry, likeness)))?;
        entries = Box::new(std::mem::take(&mut distinct.entries).into_iter().map(Ok));
    }
    let mut unturned = Vec::new();
    let mut entries: Entries = Box::new(entries.zip(1..).map(|(entry, number)| {
        let (mut entry, symmetry) = (entry?, args.arrangement.symmetry());
        if let Some(Err(cause)) = symmetry.map(|symmetry| saved::transform(&mut entry, symmetry)) {
            let title = entry.title.as_ref().map_or(number.to_string(), |it| format!("{it:?}"));
            unturned.push(anyhow!("level {title} is copied as it is, since {cause}"));
        }
        Ok(entry)
    }));
    let mut exit = if survey.invalid > 0 { Exit::Error } else { Exit::Success };
    if let Some(order) = args.arrangement.sort {
        let all = entries.collect::<anyhow::Result<_>>()?;
        let (sorted, doubt) = arrange::sort(all, order, args.limits.resolve())?;
        (entries, exit) = (Box::new(sorted.into_iter().map(Ok)), exit.max(doubt));
    }
    let entries = entries.map(|entry| entry.map(|entry| changes.apply(entry)));

    let written = match &mut file {
        Some(file) => file.write(&layout, entries)?,
        None if io::stdout().is_terminal() => {
            layout.write(&mut Sanitized(io::stdout().lock()), entries)?
        }
        None => layout.write(&mut io::BufWriter::new(io::stdout().lock()), entries)?,
    };
    if file.as_ref().is_some_and(|file| !file.is_stream()) {
        let mut report = format!("Wrote {} to {name}", count(written.levels, "level"));
        if args.unique && distinct.joined > 0 {
            report += &format!(", leaving out {}", count(distinct.joined, "duplicate"));
        }
        if args.prune {
            report += &format!(", pruning {}", count(changes.pruned, "solution"));
        }
        if args.forward {
            report += &format!(", turning {} forward", count(changes.turned, "solution"));
        }
        output::print_if_read(&format!("{}\n", sanitize(&report)))?;
    }
    unturned.iter().for_each(output::error);
    for (number, noun, fate) in [
        (changes.left_reverse, "reverse list", "kept in reverse mode, for not being a solution"),
        (distinct.kept_apart, "duplicate", "kept, for a move list that fits no other copy"),
    ] {
        if number > 0 {
            output::warn(format_args!("{} {fate}", count(number, noun)));
        }
    }
    match file {
        Some(file) => file.finish().iter().for_each(output::warn),
        None if written.losses.is_empty() => {}
        None => output::warn(format_args!("the output cannot hold {}", written.losses)),
    }
    Ok(if unturned.is_empty() { exit } else { Exit::Error })
}

/// Reads everything once, telling of each invalid level.
fn survey(sources: &[Source], selection: Selection) -> anyhow::Result<Survey> {
    let mut survey = Survey::default();
    for item in Levels::new(sources.into(), selection) {
        let item = item.context("nothing was written")?;
        survey.levels += 1;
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
