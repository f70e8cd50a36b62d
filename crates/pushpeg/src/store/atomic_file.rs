//! The one way in which a file is written: whole, or not at all.
//!
//! The new content goes to a draft in the same folder, which then takes the file's place. A link
//! is written through, and an existing file keeps its owner and its mode.

use std::ffi::OsString;
use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use tempfile::NamedTempFile;

/// As many as Linux follows.
const MAX_LINKS: usize = 40;
const BUFFER_BYTES: usize = 1 << 16;

/// Replaces the file at `path` with what `fill` writes. On any failure the old file stays as it
/// was. A device or a pipe cannot be replaced, so it is written directly.
pub fn write<T>(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    let attempt = || match Destination::of(path)? {
        Destination::File(file) => {
            let draft = Draft::new(&file)?;
            let result = draft.fill(fill)?;
            draft.commit()?;
            Ok(result)
        }
        Destination::Stream => fill_file(&File::options().append(true).open(path)?, fill),
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}

/// What a path leads to.
pub enum Destination {
    /// A regular file, which need not exist, by its path with every link resolved.
    File(PathBuf),
    /// A device, a pipe, or a file that the shell has opened for us.
    Stream,
}

impl Destination {
    /// Follows `path`, and refuses what must not be written.
    pub fn of(path: &Path) -> anyhow::Result<Destination> {
        match fs::metadata(path) {
            Ok(metadata) if metadata.is_dir() => bail!("it is a folder"),
            Ok(metadata) if !metadata.is_file() => return Ok(Destination::Stream),
            Ok(metadata) => ensure!(!metadata.permissions().readonly(), "it is read-only"),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => return Err(error.into()),
        }
        // Link by link, since `canonicalize` cannot follow one to a file that is yet to be made.
        let mut path = std::path::absolute(path)?;
        for _ in 0..MAX_LINKS {
            let (folder, name) =
                path.parent().zip(path.file_name()).context("it is not a file name")?;
            let folder = folder.canonicalize()?;
            // `/dev/stdout` leads here, and with `>> log` on to a file that is not ours to replace.
            if folder.starts_with("/proc") || folder == Path::new("/dev/fd") {
                return Ok(Destination::Stream);
            }
            let file = folder.join(name);
            if !file.is_symlink() {
                return Ok(Destination::File(file));
            }
            path = folder.join(file.read_link()?);
        }
        bail!("it leads through too many links")
    }
}

/// The next content of a file. Dropped without [`Draft::commit`], it leaves no trace.
pub struct Draft {
    draft: NamedTempFile,
    file: PathBuf,
}

impl Draft {
    /// Starts a draft of `file`, which is a [`Destination::File`].
    pub fn new(file: &Path) -> anyhow::Result<Draft> {
        Draft::create(file, tempfile::Builder::new().prefix(".pushpeg-").suffix(".partial"))
    }

    /// As [`Draft::new`], for a caller that keeps other writers out. That makes a fixed name safe,
    /// and with it the next run clears what a crash has left.
    pub fn exclusive(file: &Path) -> anyhow::Result<Draft> {
        let mut name = OsString::from(".");
        name.extend([file.file_name().unwrap_or_default(), ".partial".as_ref()]);
        let _ = fs::remove_file(file.with_file_name(&name));
        Draft::create(file, tempfile::Builder::new().prefix(&name).rand_bytes(0))
    }

    fn create(file: &Path, name: &tempfile::Builder) -> anyhow::Result<Draft> {
        let folder = file.parent().context("it is not a file name")?;
        let draft = name.make_in(folder, |path| create_like(path, file))?;
        Ok(Draft { draft, file: file.to_owned() })
    }

    /// Adds what `fill` writes.
    pub fn fill<T>(
        &self,
        fill: impl FnOnce(&mut dyn Write) -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        fill_file(self.draft.as_file(), fill)
    }

    /// Opens what has been written so far.
    pub fn read(&self) -> io::Result<File> {
        self.draft.reopen()
    }

    /// Puts the draft in the file's place, and returns once that is on disk.
    pub fn commit(self) -> io::Result<()> {
        self.draft.as_file().sync_all()?;
        let mut draft = self.draft.into_temp_path();
        // Unlike `persist`, this replaces a file that is being read on Windows too.
        fs::rename(&draft, &self.file)?;
        draft.disable_cleanup(true);
        sync_folder(&self.file)
    }
}

fn fill_file<T>(
    file: &File,
    fill: impl FnOnce(&mut dyn Write) -> anyhow::Result<T>,
) -> anyhow::Result<T> {
    let mut out = BufWriter::with_capacity(BUFFER_BYTES, file);
    let result = fill(&mut out)?;
    out.flush()?;
    Ok(result)
}

/// Creates a file at `path` with the owner and mode of `model`, if that exists.
pub(super) fn create_like(path: &Path, model: &Path) -> io::Result<File> {
    let file = File::create_new(path)?;
    if let Ok(model) = fs::metadata(model) {
        copy_owner(&file, &model);
        // After the owner, whose change clears some of the mode. FAT and the like have no modes.
        if let Err(error) = file.set_permissions(model.permissions()) {
            tracing::warn!(%error, "cannot keep the file's mode");
        }
    }
    Ok(file)
}

#[cfg(unix)]
fn copy_owner(file: &File, model: &Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    // Only root may give a file away, but anyone may pass it to a group of their own.
    for (user, group) in [(None, Some(model.gid())), (Some(model.uid()), None)] {
        if let Err(error) = fchown(file, user, group) {
            tracing::warn!(%error, user, group, "cannot keep the file's owner");
        }
    }
}

#[cfg(not(unix))]
fn copy_owner(_file: &File, _model: &Metadata) {}

/// Makes the names in the folder of `file` survive a power cut, where the system can.
fn sync_folder(file: &Path) -> io::Result<()> {
    use io::ErrorKind::{InvalidInput, PermissionDenied, Unsupported};
    let Some(folder) = file.parent().filter(|_| cfg!(unix)) else {
        return Ok(());
    };
    match File::open(folder).and_then(|folder| folder.sync_all()) {
        Err(error) if matches!(error.kind(), InvalidInput | Unsupported | PermissionDenied) => {
            Ok(())
        }
        result => result,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn put(path: &Path, text: &str) {
        write(path, |out| Ok(out.write_all(text.as_bytes())?)).unwrap();
    }

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("keep.gif");
        put(&path, "old");
        let failed = write::<()>(&path, |out| {
            out.write_all(&[0; 2 * BUFFER_BYTES])?;
            bail!("the disk is full")
        });
        assert!(format!("{:#}", failed.unwrap_err()).ends_with("keep.gif: the disk is full"));
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn links_are_written_through_and_owner_and_mode_are_kept() {
        use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
        let folder = tempfile::tempdir().unwrap();
        let (link, file) = (folder.path().join("link"), folder.path().join("file"));
        symlink("file", &link).unwrap();
        put(&link, "first");
        fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
        if rustix::process::geteuid().is_root() {
            chown(&file, Some(1234), Some(5678)).unwrap();
        }
        let rights = || fs::metadata(&file).map(|it| (it.uid(), it.gid(), it.mode())).unwrap();
        let before = rights();
        put(&link, "second");
        assert!(link.is_symlink());
        assert_eq!((fs::read_to_string(&file).unwrap().as_str(), rights()), ("second", before));
    }

    #[cfg(unix)]
    #[test]
    fn an_open_descriptor_is_added_to_and_not_replaced() {
        use std::os::fd::AsRawFd;
        let mut log = NamedTempFile::new().unwrap();
        log.write_all(b"old ").unwrap();
        put(Path::new(&format!("/dev/fd/{}", log.as_raw_fd())), "new");
        assert_eq!(fs::read_to_string(log.path()).unwrap(), "old new");
    }
}
