//! A file that is only ever replaced whole, by one process at a time.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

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
            let path = resolve(path)?;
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
        // The lock makes a fixed name safe, and with it the next run clears what a crash has left.
        let mut name = OsString::from(".");
        name.push(self.path.file_name().unwrap_or_default());
        let partial = self.path.with_file_name(name).with_added_extension("partial");
        let attempt = || {
            let _ = fs::remove_file(&partial);
            let mut out = BufWriter::with_capacity(1 << 16, File::create_new(&partial)?);
            if let Ok(old) = fs::metadata(&self.path) {
                out.get_ref().set_permissions(old.permissions())?;
            }
            let result = write(&mut out)?;
            out.flush()?;
            out.get_ref().sync_all()?;
            drop(out);
            fs::rename(&partial, &self.path)?;
            sync_folder(&self.path)?;
            self.journal.set_len(0)?;
            self.journal.rewind()?;
            anyhow::Ok(result)
        };
        attempt()
            .inspect_err(|_| drop(fs::remove_file(&partial)))
            .with_context(|| format!("cannot write {}", self.name))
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

fn resolve(path: &Path) -> anyhow::Result<PathBuf> {
    match fs::metadata(path) {
        Ok(metadata) => {
            ensure!(metadata.is_file(), "it is not a regular file");
            ensure!(!metadata.permissions().readonly(), "it is read-only");
            Ok(path.canonicalize()?)
        }
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            let folder = path
                .parent()
                .filter(|folder| !folder.as_os_str().is_empty())
                .unwrap_or(Path::new("."));
            Ok(folder.canonicalize()?.join(path.file_name().context("it is not a file name")?))
        }
        Err(error) => Err(error.into()),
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

/// Makes the names in the folder of `file` survive a power cut, where the system can.
fn sync_folder(file: &Path) -> io::Result<()> {
    let Some(folder) = file.parent().filter(|_| cfg!(unix)) else {
        return Ok(());
    };
    match File::open(folder).and_then(|folder| folder.sync_all()) {
        Err(error)
            if matches!(
                error.kind(),
                io::ErrorKind::InvalidInput
                    | io::ErrorKind::Unsupported
                    | io::ErrorKind::PermissionDenied
            ) =>
        {
            Ok(())
        }
        result => result,
    }
}
