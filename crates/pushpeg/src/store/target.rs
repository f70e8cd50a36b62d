//! A file of levels that is only ever replaced whole, by one process at a time.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use sokoban_model::Reader;
use sokoban_model::limits::{MAX_ENTRY_LINES, MAX_FILE_BYTES};

use super::atomic_file::{Destination, Draft, create_like};
use super::lock;
use crate::saved::journal;

/// An output file and its journal, locked against other writers.
pub struct Target {
    /// The name that the user gave, for messages.
    name: String,
    /// The path with links resolved, so that a link is written through and not replaced.
    path: PathBuf,
    journal: File,
    /// What is locked, if the journal itself is not.
    _lock_file: Option<LockFile>,
    /// Whether the file has been replaced, and so is known to be UTF-8.
    is_ours: bool,
    /// What the user should be told of the file that was replaced.
    pub warning: Option<String>,
}

/// An empty file that exists only to be locked.
struct LockFile {
    path: PathBuf,
    file: File,
}

impl Target {
    /// Claims the file at `path`, which need not exist.
    pub fn lock(path: &Path) -> anyhow::Result<Target> {
        // Windows' locks keep readers out as well, and the journal must stay readable.
        Target::claim(path, cfg!(windows))
            .with_context(|| format!("cannot write {}", path.display()))
    }

    fn claim(given: &Path, with_lock_file: bool) -> anyhow::Result<Target> {
        ensure!(!given.is_dir(), "it is a folder, not a regular file");
        let Destination::File(path) = Destination::of(given)? else {
            bail!("it is not a regular file");
        };
        let journal_path = journal::path_for(&path);
        let (lock_file, journal) = match with_lock_file {
            true => (Some(LockFile::beside(&path)?), lock::open(&journal_path, &path)?),
            false => (None, lock::lock(&journal_path, &path)?),
        };
        ensure!(
            journal::is_journal(&journal)?,
            "{} is in the way, and is not a journal of pushpeg's",
            journal_path.display()
        );
        let name = given.display().to_string();
        Ok(Target { name, path, journal, _lock_file: lock_file, is_ours: false, warning: None })
    }

    /// Where the file is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether the journal holds anything.
    pub fn has_journal(&self) -> bool {
        !is_empty(&self.journal)
    }

    /// Appends `records` to the journal, and returns once they are on disk. The journal must have
    /// been emptied by [`Target::replace`] since the file was claimed.
    pub fn append(&mut self, records: &str) -> anyhow::Result<()> {
        let written =
            self.journal.write_all(records.as_bytes()).and_then(|()| self.journal.sync_data());
        written.with_context(|| format!("cannot write the journal of {}", self.name))
    }

    /// Replaces the file with the levels that `write` writes, each in one piece, and empties the
    /// journal. On any failure or a crash, or if they could not be read back, both stay as they were.
    pub fn replace<T>(
        &mut self,
        write: impl FnOnce(&mut dyn Write) -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        self.replace_if(write, |draft, largest| read_back(draft.read()?, largest))
    }

    /// As [`Target::replace`], if `accept` passes the draft, whose largest level has so many bytes.
    pub fn replace_if<T>(
        &mut self,
        write: impl FnOnce(&mut dyn Write) -> anyhow::Result<T>,
        accept: impl FnOnce(&Draft, usize) -> anyhow::Result<()>,
    ) -> anyhow::Result<T> {
        let attempt = || {
            let draft = Draft::exclusive(&self.path)?;
            let mut largest = 0;
            let result =
                draft.fill(|out| write(&mut LargestWrite { out, largest: &mut largest }))?;
            accept(&draft, largest)?;
            self.keep_if_not_unicode()?;
            draft.commit()?;
            self.is_ours = true;
            self.journal.set_len(0)?;
            self.journal.rewind()?;
            anyhow::Ok(result)
        };
        attempt().with_context(|| format!("cannot write {}", self.name))
    }

    /// Copies a file whose encoding had to be assumed, since the rewrite may have its text wrong.
    fn keep_if_not_unicode(&mut self) -> anyhow::Result<()> {
        let mut old = match File::open(&self.path) {
            _ if self.is_ours => return Ok(()),
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
            old => old?,
        };
        let Some(encoding) = sokoban_model::assumed_encoding(&old)? else { return Ok(()) };
        let names = (1..).map(|number| match number {
            1 => self.path.with_added_extension("original"),
            _ => self.path.with_added_extension(format!("original-{number}")),
        });
        let mut free = names.filter(|name| fs::symlink_metadata(name).is_err());
        let path = free.next().context("no name is free")?;
        let mut copy = create_like(&path, &self.path)?;
        old.rewind()?;
        if let Err(error) = io::copy(&mut old, &mut copy).and_then(|_| copy.sync_all()) {
            let _ = fs::remove_file(&path);
            return Err(error.into());
        }
        self.warning = Some(format!(
            "{} was not Unicode, and was read as {encoding}; it is now UTF-8, and the old file is kept as {}",
            self.name,
            path.file_name().unwrap_or_default().display()
        ));
        Ok(())
    }
}

impl Drop for Target {
    fn drop(&mut self) {
        remove_if_empty(&journal::path_for(&self.path), &self.journal);
    }
}

impl LockFile {
    fn beside(target: &Path) -> anyhow::Result<LockFile> {
        let mut name = OsString::from(".");
        name.extend([target.file_name().unwrap_or_default(), ".lock".as_ref()]);
        let path = target.with_file_name(name);
        Ok(LockFile { file: lock::lock(&path, target)?, path })
    }
}

impl Drop for LockFile {
    fn drop(&mut self) {
        remove_if_empty(&self.path, &self.file);
    }
}

fn is_empty(file: &File) -> bool {
    file.metadata().is_ok_and(|metadata| metadata.len() == 0)
}

fn remove_if_empty(path: &Path, file: &File) {
    if is_empty(file) {
        // Left behind, it does no harm.
        let _ = fs::remove_file(path);
    }
}

/// Notes the size of the largest write.
struct LargestWrite<'a> {
    out: &'a mut dyn Write,
    largest: &'a mut usize,
}

impl Write for LargestWrite<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        *self.largest = bytes.len().max(*self.largest);
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Reads `file`, whose `largest` level has that many bytes. If it is far from all the reader's
/// limits, only its start is read: the rest would slow a batch of easy levels.
pub fn read_back(file: File, largest: usize) -> anyhow::Result<()> {
    let is_near_limit = largest > MAX_ENTRY_LINES / 4 || file.metadata()?.len() > MAX_FILE_BYTES;
    let read = |mut levels: Reader| match is_near_limit {
        true => levels.try_for_each(|entry| entry.map(drop)),
        false => Ok(()),
    };
    Reader::new(file).and_then(read).context("it could not be read back")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lock_file_refuses_a_second_writer_and_leaves_the_journal_free() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("out.sok");
        let first = Target::claim(&path, true).unwrap();
        let refusal = Target::claim(&path, true).err().unwrap();
        assert_eq!(refusal.to_string(), "another pushpeg is writing it");
        File::open(journal::path_for(&path)).unwrap().try_lock().unwrap();
        drop(first);
        drop(Target::claim(&path, true).unwrap());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }
}
