//! Keeping a second writer away from a file.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::Path;

use anyhow::{bail, ensure};
use same_file::Handle;

use super::atomic_file;

/// Opens or creates the file at `path`, a companion of `file`, and locks it until it is closed.
pub fn lock(path: &Path, file: &Path) -> anyhow::Result<File> {
    loop {
        let locked = open(path, file)?;
        match locked.try_lock() {
            Err(TryLockError::WouldBlock) => bail!("another pushpeg is writing it"),
            // Some network file systems have no locks. That is no reason to refuse them.
            Err(TryLockError::Error(error)) => tracing::warn!(%error, "cannot lock the file"),
            Ok(()) => {}
        }
        // The last owner may have removed the file between our opening and our locking it.
        match Handle::from_path(path) {
            Ok(named) if named == Handle::from_file(locked.try_clone()?)? => return Ok(locked),
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error.into()),
            _ => {}
        }
    }
}

/// Opens the file at `path`, or creates it as private as `file` is. A link is never followed: what
/// it leads to is somebody else's.
pub fn open(path: &Path, file: &Path) -> anyhow::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::custom_flags(
        &mut options,
        rustix::fs::OFlags::NOFOLLOW.bits() as i32,
    );
    loop {
        match atomic_file::create_like(path, file) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            created => return Ok(created?),
        }
        if let Ok(found) = fs::symlink_metadata(path) {
            let kind = if found.is_symlink() { "a symbolic link" } else { "not a regular file" };
            ensure!(found.is_file(), "{} is in the way, and is {kind}", path.display());
        }
        match options.read(true).write(true).open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            opened => return Ok(opened?),
        }
    }
}
