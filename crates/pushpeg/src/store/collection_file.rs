//! Writing a collection in the place of a file.

use std::borrow::Borrow;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use sokoban_model::{Entry, Format, Header, Losses, Notation, Reader, Writer};

use super::atomic_file::{self, Destination, Draft};
use super::inventory::Inventory;
use super::target::{Target, read_back};
use crate::input::Source;

/// How a collection is written down.
#[derive(Clone, Debug)]
pub struct Layout {
    /// The format, if the notation is XSB.
    pub format: Format,
    /// The notation. Any but XSB holds only boards.
    pub notation: Notation,
    /// What the file says of itself.
    pub header: Header,
    /// The greatest width and height of a board, which SLC states first.
    pub largest: (usize, usize),
}

/// What was written.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Written {
    /// The number of levels.
    pub levels: usize,
    /// What the format could not hold.
    pub losses: Losses,
}

impl Layout {
    /// Writes `entries` to `out`.
    pub fn write(
        &self,
        out: &mut dyn Write,
        entries: impl IntoIterator<Item = anyhow::Result<impl Borrow<Entry>>>,
    ) -> anyhow::Result<Written> {
        let mut writer = match self.notation {
            Notation::Xsb => Writer::new(out, self.format, &self.header),
            other => Writer::with_notation(out, other, &self.header),
        };
        writer.declare_largest(self.largest.0, self.largest.1);
        let mut levels = 0;
        for entry in entries {
            writer.write(entry?.borrow())?;
            levels += 1;
        }
        Ok(Written { levels, losses: writer.finish()? })
    }
}

/// When a file that exists may be replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Replace {
    /// If the new one has all its boards, solutions, notes and titles. Otherwise the cause of the error is
    /// a [`WouldLose`](super::WouldLose).
    IfNothingIsLost,
    /// If the format holds all that is written, which the caller has read from this very file.
    WithItsOwnLevels,
    /// Whatever it holds.
    Always,
}

/// A file of levels that is claimed for writing. No other pushpeg writes it meanwhile.
///
/// ```
/// use pushpeg::model::{Collection, Format};
/// use pushpeg::store::{CollectionFile, Layout, Replace};
///
/// let folder = tempfile::tempdir()?;
/// let save = |text| {
///     let Collection { header, entries, .. } = Collection::parse(text)?;
///     let layout = Layout { format: Format::Sok, notation: Default::default(), header, largest: (0, 0) };
///     let mut file = CollectionFile::claim(&folder.path().join("a.sok"), Replace::IfNothingIsLost)?;
///     file.write(&layout, entries.into_iter().map(Ok))
/// };
/// save("5#|#@$.#|5#\n\nSolution\nR")?;
/// let refusal = save("5#|#@$.#|5#").unwrap_err();
/// assert!(format!("{refusal:#}").contains("would lose 1 saved move list"));
/// # Ok::<(), anyhow::Error>(())
/// ```
pub struct CollectionFile {
    path: PathBuf,
    /// `None` for a device or a pipe, which cannot be replaced.
    target: Option<Target>,
    replace: Replace,
    inputs: Vec<Source>,
    losses: Losses,
}

impl CollectionFile {
    /// Claims the file at `path`, which need not exist, so that a bad name is found before any work.
    pub fn claim(path: &Path, replace: Replace) -> anyhow::Result<CollectionFile> {
        let is_stream = matches!(Destination::of(path), Ok(Destination::Stream));
        let target = (!is_stream).then(|| Target::lock(path)).transpose()?;
        Ok(CollectionFile {
            path: path.to_owned(),
            target,
            replace,
            inputs: Vec::new(),
            losses: Losses::default(),
        })
    }

    /// Names the other files that the levels come from. A board that is in one of them is no loss.
    #[must_use]
    pub fn with_inputs(self, inputs: &[Source]) -> CollectionFile {
        CollectionFile { inputs: inputs.to_vec(), ..self }
    }

    /// Whether it is a device or a pipe, where each write adds to the last.
    pub fn is_stream(&self) -> bool {
        self.target.is_none()
    }

    /// Fails if [`write`](Self::write) would refuse levels that have nothing of the old file's.
    pub fn ensure_replaceable(&self) -> anyhow::Result<()> {
        let refusal = self.at_stake()?.ensure_empty();
        refusal.with_context(|| format!("cannot write {}", self.path.display()))
    }

    fn at_stake(&self) -> anyhow::Result<Inventory> {
        match (&self.target, self.replace) {
            (Some(target), Replace::IfNothingIsLost) => Inventory::of(target.path()),
            _ => Ok(Inventory::default()),
        }
    }

    /// Replaces the file with `entries`, in one step. On any failure it stays as it was. A later
    /// call may replace what this one wrote.
    pub fn write(
        &mut self,
        layout: &Layout,
        entries: impl IntoIterator<Item = anyhow::Result<impl Borrow<Entry>>>,
    ) -> anyhow::Result<Written> {
        let (mut at_stake, replace) = (self.at_stake()?, self.replace);
        let has_levels = std::cell::Cell::new(false);
        let write = |out: &mut dyn Write| {
            let written = layout.write(out, entries)?;
            let Written { levels, losses } = written;
            let is_whole = replace != Replace::WithItsOwnLevels || losses.is_empty();
            ensure!(is_whole, "it is also an input, and would lose {losses}");
            has_levels.set(levels > 0);
            Ok(written)
        };
        let accept = |draft: &Draft, largest| {
            if layout.notation == Notation::Xsb && has_levels.get() {
                read_back(draft.read()?, largest)?;
            }
            if !at_stake.is_empty() && has_levels.get() {
                at_stake.strike_off(Reader::with_notation(draft.read()?, layout.notation)?)?;
            }
            at_stake.spare_boards(&self.inputs);
            Ok(at_stake.ensure_empty()?)
        };
        let written = match &mut self.target {
            Some(target) => target.replace_if(write, accept)?,
            None => atomic_file::write(&self.path, write)?,
        };
        (self.replace, self.losses) = (Replace::Always, written.losses);
        Ok(written)
    }

    /// Lets the file go, and returns what the user should be told of it.
    pub fn finish(self) -> Vec<String> {
        let (name, losses) = (self.path.display(), self.losses);
        let lost = format!("the format of {name} cannot hold {losses}; .sok holds the most");
        let kept = self.target.and_then(|mut target| target.warning.take());
        kept.into_iter().chain((!losses.is_empty()).then_some(lost)).collect()
    }
}
