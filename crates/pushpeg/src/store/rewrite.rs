//! The first writing of an output file: the levels of the inputs, joined with all that it held.

use std::collections::HashMap;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, ensure};
use sokoban_model::{Entry, Format, Header, Writer};

use super::pairing::{Key, Pairing};
use super::places::Places;
use super::spill::{Offset, SpillFile};
use crate::input::{Entries, Joined, Source};
use crate::saved::merge::{self, Merger};
use crate::saved::tries;
use crate::text::count;

/// What is to be written.
pub struct Rewrite<'a> {
    path: &'a Path,
    sources: &'a [Source],
    /// The sources that are not the file itself.
    inputs: Vec<Source>,
    /// If the file is a source too, how many of `inputs` come before it.
    own_place: Option<usize>,
    earlier: Option<Earlier>,
    pairing: Pairing,
    warnings: Vec<String>,
}

impl<'a> Rewrite<'a> {
    /// Reads what the file at `path` holds, and pairs it with the levels of `sources`.
    pub fn plan(path: &'a Path, sources: &'a [Source]) -> anyhow::Result<Rewrite<'a>> {
        let inputs: Vec<_> = sources.iter().filter(|source| !source.is(path)).cloned().collect();
        let own_place = sources.iter().position(|source| source.is(path));
        let has_content = path.metadata().is_ok_and(|metadata| metadata.len() > 0);
        let own = own_place.map(|place| sources[place].clone());
        let (mut earlier, mut pairing) = (None, Pairing::default());
        if let Some(own) = own.or_else(|| has_content.then(|| Source::file(path))) {
            if !inputs.is_empty() {
                let readable = Joined::new(&inputs, None).filter(Result::is_ok);
                pairing = Pairing::new(Key::all(readable)?, Key::all(own.open()?)?);
            }
            earlier = Some(Earlier::open(own)?);
        }
        Ok(Rewrite { path, sources, inputs, own_place, earlier, pairing, warnings: Vec::new() })
    }

    /// Writes every input level in order. The file's other levels go where it stands among the
    /// sources, or else at the end. Returns what the user should be told.
    pub fn write(
        mut self,
        out: &mut dyn Write,
        places: &mut Places,
    ) -> anyhow::Result<Vec<String>> {
        let inputs = std::mem::take(&mut self.inputs);
        let mut joined = Joined::new(&inputs, None);
        let credit = Credit::new(joined.header(), self.earlier.as_ref(), &self.pairing);
        let mut file = Output { writer: Writer::new(out, Format::Sok, &credit.header), places };
        let (mut written, mut first_error) = (0, None);
        let mut own_place = self.own_place;
        // For each earlier level, where it is now.
        let mut moved = Vec::new();
        while let Some(entry) = joined.next() {
            if own_place.take_if(|place| joined.source() >= *place).is_some() {
                self.write_left_over(&mut file, &credit, &mut moved)?;
            }
            // The batch tells of an input that fails when it gets there.
            let Ok(entry) = entry.map_err(|error| _ = first_error.get_or_insert(error)) else {
                continue;
            };
            let index = self.write_input(entry, written, &mut file, &credit, &mut moved)?;
            file.places.of(&inputs[joined.source()]).push(index);
            written += 1;
        }
        if let (0, None, Some(error)) = (written, self.own_place, first_error) {
            return Err(error);
        }
        if own_place.is_some() || self.own_place.is_none() {
            self.write_left_over(&mut file, &credit, &mut moved)?;
        }
        moved.sort_unstable();
        for own in self.sources.iter().filter(|source| source.is(self.path)) {
            *file.places.of(own) = moved.iter().map(|&(_, index)| index).collect();
        }
        file.places.number_copies();

        let losses = file.writer.finish()?;
        if !losses.is_empty() {
            ensure!(self.own_place.is_none(), "it is also an input, and would lose {losses}");
            self.warnings.push(format!("{} cannot hold {losses}", self.path.display()));
        }
        Ok(self.warnings)
    }

    /// Writes input level `number`, from 0. The earlier copy may have been edited, so it leads.
    fn write_input(
        &mut self,
        mut input: Entry,
        number: usize,
        file: &mut Output,
        credit: &Credit,
        moved: &mut Vec<(usize, u32)>,
    ) -> anyhow::Result<u32> {
        tries::set(&mut input, 0);
        let (Some(earlier), Some(partner)) = (&mut self.earlier, self.pairing.partner(number))
        else {
            // A comment is paired with nothing, so each run would add it again.
            if self.earlier.is_some() && would_be_comment(&input)? {
                return file.places.add(&input, false);
            }
            input.author = input.author.or_else(|| credit.of_inputs.clone());
            return file.add(&input, true);
        };
        let mut entry = earlier.take(partner)?.context("it changed while it was being read")?;
        Merger::new(&entry).absorb(&mut entry, input);
        entry.author =
            entry.author.or_else(|| credit.of_earlier.clone().or_else(|| credit.of_inputs.clone()));
        let index = file.add(&entry, false)?;
        moved.push((partner, index));
        Ok(index)
    }

    /// Writes the earlier levels that are in no input.
    fn write_left_over(
        &mut self,
        file: &mut Output,
        credit: &Credit,
        moved: &mut Vec<(usize, u32)>,
    ) -> anyhow::Result<()> {
        let Some(earlier) = &mut self.earlier else {
            return Ok(());
        };
        let mut kept = 0;
        for number in (0..).filter(|&number| !self.pairing.is_paired(number)) {
            let Some(mut entry) = earlier.take(number)? else { break };
            entry.author = entry.author.or_else(|| credit.of_earlier.clone());
            moved.push((number, file.add(&entry, false)?));
            kept += 1;
        }
        if kept > 0 && self.own_place.is_none() {
            let (name, kept) = (self.path.display(), count(kept, "level"));
            self.warnings.push(format!("{name} keeps, at its end, {kept} found in no input"));
        }
        Ok(())
    }
}

/// Whether `entry` has a board so damaged that it can be written only as a comment.
fn would_be_comment(entry: &Entry) -> io::Result<bool> {
    if entry.level.is_ok() {
        return Ok(false);
    }
    let mut writer = Writer::new(io::sink(), Format::Sok, &Header::default());
    writer.write(entry)?;
    Ok(writer.finish()?.boards > 0)
}

struct Output<'a, 'b> {
    writer: Writer<&'a mut dyn Write>,
    places: &'b mut Places,
}

impl Output<'_, '_> {
    fn add(&mut self, entry: &Entry, is_new: bool) -> anyhow::Result<u32> {
        self.writer.write(entry)?;
        self.places.add(entry, is_new)
    }
}

/// The header to write, and the authors that levels must name because it cannot.
struct Credit {
    header: Header,
    of_inputs: Option<String>,
    of_earlier: Option<String>,
}

impl Credit {
    fn new(inputs: &Header, earlier: Option<&Earlier>, pairing: &Pairing) -> Credit {
        let mut inputs = inputs.clone();
        let Some(mut header) = earlier.map(|earlier| earlier.entries.header().clone()) else {
            return Credit { header: inputs, of_inputs: None, of_earlier: None };
        };
        // A header's author is that of every level, so it must not spread to another's levels.
        let would_spread = match header.author {
            Some(_) => pairing.has_new(),
            None => pairing.has_left_over(),
        };
        let (of_inputs, of_earlier) = match would_spread && header.author != inputs.author {
            true => (inputs.author.take(), header.author.take()),
            false => (None, None),
        };
        merge::absorb_header(&mut header, inputs);
        Credit { header, of_inputs, of_earlier }
    }
}

/// The levels that the file held, to be taken in any order.
struct Earlier {
    entries: Entries,
    read: usize,
    /// The levels that were read on the way to another. In the same order, there are none.
    passed: HashMap<usize, Passed>,
    spill: SpillFile,
}

enum Passed {
    Spilled(Offset),
    /// A damaged board might not come back from the spill file.
    Held(Box<Entry>),
}

impl Earlier {
    fn open(source: Source) -> anyhow::Result<Earlier> {
        Ok(Earlier {
            entries: source.open()?,
            read: 0,
            passed: HashMap::new(),
            spill: SpillFile::default(),
        })
    }

    /// Level `number`, from 0, if there is one and it has not been taken.
    fn take(&mut self, number: usize) -> anyhow::Result<Option<Entry>> {
        while self.read <= number
            && let Some(entry) = self.entries.next().transpose()?
        {
            self.read += 1;
            let passed = match entry.level {
                _ if self.read > number => return Ok(Some(entry)),
                Ok(_) => Passed::Spilled(self.spill.put(&entry)?),
                Err(_) => Passed::Held(Box::new(entry)),
            };
            self.passed.insert(self.read - 1, passed);
        }
        Ok(match self.passed.remove(&number) {
            Some(Passed::Spilled(offset)) => Some(self.spill.get(offset)?),
            Some(Passed::Held(entry)) => Some(*entry),
            None => None,
        })
    }
}
