//! A file that is only ever replaced whole, by one process at a time.

use std::fs::{self, File, TryLockError};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

use crate::atomic_file::{Destination, Draft};
use crate::sokoban::journal;

/// An output file and its journal. The lock on the journal keeps other writers out.
pub struct Target {
    /// The name that the user gave, for messages.
    name: String,
    /// The path with links resolved, so that a link is written through and not replaced.
    path: PathBuf,
    journal: File,
}

impl Target {
    /// Claims the file at `path`, which need not exist.
    pub fn lock(path: &Path) -> anyhow::Result<Target> {
        let name = path.display().to_string();
        let claim = || {
            let Destination::File(path) = Destination::of(path)? else {
                bail!("it is not a regular file");
            };
            let journal = lock_journal(&journal::path_for(&path))?;
            anyhow::Ok((path, journal))
        };
        let (path, journal) = claim().with_context(|| format!("cannot write {name}"))?;
        Ok(Target { name, path, journal })
    }

    /// Where the file is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether the journal holds anything.
    pub fn has_journal(&self) -> bool {
        !self.journal.metadata().is_ok_and(|metadata| metadata.len() == 0)
    }

    /// Appends `records` to the journal, and returns once they are on disk. The journal must have
    /// been emptied by [`Target::replace`] since the file was claimed.
    pub fn append(&mut self, records: &str) -> anyhow::Result<()> {
        let written =
            self.journal.write_all(records.as_bytes()).and_then(|()| self.journal.sync_data());
        written.with_context(|| format!("cannot write the journal of {}", self.name))
    }

    /// Replaces the file with what `write` writes, and empties the journal. On any failure, or a
    /// crash, both stay as they were.
    pub fn replace<T>(
        &mut self,
        write: impl FnOnce(&mut dyn Write) -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        let attempt = || {
            let draft = Draft::exclusive(&self.path)?;
            let result = draft.fill(write)?;
            draft.commit()?;
            self.journal.set_len(0)?;
            self.journal.rewind()?;
            anyhow::Ok(result)
        };
        attempt().with_context(|| format!("cannot write {}", self.name))
    }
}

impl Drop for Target {
    fn drop(&mut self) {
        if !self.has_journal() {
            // An empty journal left behind does no harm.
            let _ = fs::remove_file(journal::path_for(&self.path));
        }
    }
}

fn lock_journal(path: &Path) -> anyhow::Result<File> {
    loop {
        let file =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        // Windows' locks would keep readers out as well, this process's own among them.
        if cfg!(unix) {
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => bail!("another pushpeg is writing it"),
                // Some network file systems have no locks. That is no reason to refuse them.
                Err(TryLockError::Error(error)) => {
                    tracing::warn!(%error, "cannot lock the journal")
                }
                Ok(()) => {}
            }
        }
        // The last owner may have removed the file between our opening and our locking it.
        if !is_unlinked(&file)? {
            return Ok(file);
        }
    }
}

#[cfg(unix)]
fn is_unlinked(file: &File) -> io::Result<bool> {
    Ok(std::os::unix::fs::MetadataExt::nlink(&file.metadata()?) == 0)
}

#[cfg(not(unix))]
fn is_unlinked(_file: &File) -> io::Result<bool> {
    Ok(false)
}
