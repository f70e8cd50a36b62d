//! What `play` remembers: a file for each board, with its unfinished game and best solutions.

mod format;
mod sokoban;
mod tower;
mod writer;

use std::collections::HashSet;
use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use anyhow::Context;

use self::format::Format;
pub use self::format::{Attempt, Saveable, Saved};
use self::writer::{Old, Task, Writer};

/// More than the longest game and four such solutions take.
const MAX_FILE_BYTES: u64 = 64 << 20;

/// Whether and where games are saved.
#[derive(clap::Args)]
pub struct Args {
    /// The folder for games and best solutions [default: pushpeg in your data folder]
    #[arg(long, value_name = "DIR")]
    save_dir: Option<PathBuf>,
    /// Neither resume nor save any game
    #[arg(long, conflicts_with = "save_dir")]
    no_save: bool,
}

impl Args {
    /// The saved games, unless there are to be none.
    pub fn open(&self) -> anyhow::Result<Option<Saves>> {
        if self.no_save {
            return Ok(None);
        }
        let usual = || Some(directories::BaseDirs::new()?.data_dir().join("pushpeg"));
        let folder = self.save_dir.clone().or_else(usual);
        let folder = folder.context("you have no data folder: give --save-dir or --no-save")?;
        Ok(Some(Saves::new(folder)?))
    }
}

/// The folder of saved games.
#[derive(Clone)]
pub struct Saves {
    folder: PathBuf,
    writer: Writer,
    own: OwnGames,
}

/// The games that this window has resumed or saved. It may replace these, and no others.
#[derive(Clone, Default)]
struct OwnGames(Arc<Mutex<HashSet<u64>>>);

impl OwnGames {
    fn add<M: Hash>(&self, path: &Path, game: &Attempt<M>) {
        self.hashes().insert(Self::hash(path, game));
    }

    fn has<M: Hash>(&self, path: &Path, game: &Attempt<M>) -> bool {
        self.hashes().contains(&Self::hash(path, game))
    }

    fn hashes(&self) -> MutexGuard<'_, HashSet<u64>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn hash<M: Hash>(path: &Path, game: &Attempt<M>) -> u64 {
        let mut hasher = DefaultHasher::new();
        (path, &game.moves).hash(&mut hasher);
        hasher.finish()
    }
}

impl Saves {
    /// Games in `folder`, which is made when the first is saved.
    pub fn new(folder: PathBuf) -> io::Result<Saves> {
        Ok(Saves { folder, writer: Writer::start()?, own: OwnGames::default() })
    }

    /// The place of one board.
    pub fn slot<G: Saveable>(&self, game: &G, title: &str) -> Slot<G::Move> {
        let format = game.format(title);
        let (writer, own) = (self.writer.clone(), self.own.clone());
        Slot { path: self.folder.join(format.name()), format, writer, own }
    }

    /// Waits until all is on disk, and says why if something is not.
    pub fn flush(&self) -> Option<String> {
        self.writer.flush()
    }
}

/// Where one board is remembered.
pub struct Slot<M> {
    path: PathBuf,
    format: Arc<dyn Format<M>>,
    writer: Writer,
    own: OwnGames,
}

impl<M: Clone + Hash + Send + 'static> Slot<M> {
    /// When the board was last played.
    pub fn played_at(&self) -> Option<SystemTime> {
        self.path.metadata().ok()?.modified().ok()
    }

    /// What is saved, and a clause on anything that is lost.
    pub fn recall(&self) -> (Saved<M>, Option<String>) {
        match read(&self.path, &*self.format) {
            Ok((saved, damage)) => {
                (saved, damage.map(|damage| format!("the saved game is damaged: {damage}")))
            }
            Err(error) => (Saved::default(), Some(format!("cannot read the saved game: {error}"))),
        }
    }

    /// As [`recall`](Self::recall), to play on from there.
    pub fn resume(&self) -> (Saved<M>, Option<String>) {
        let recalled = self.recall();
        recalled.0.game.iter().for_each(|game| self.own.add(&self.path, game));
        recalled
    }

    /// Saves a solution, or else the unfinished game, without waiting for the disk. Another window's
    /// game stays, or if this one needs its place, is set aside.
    pub fn keep(&self, attempt: Attempt<M>, is_solution: bool) {
        let (format, own) = (self.format.clone(), self.own.clone());
        // Read afresh, since another window may have played the board meanwhile.
        let edit = move |path: &Path| {
            let (mut saved, damage) = read(path, &*format)?;
            saved.game.take_if(|game| own.has(path, game));
            let mut displaced = None;
            if is_solution {
                saved.solutions.push(attempt.clone());
            } else if !attempt.moves.is_empty() {
                own.add(path, &attempt);
                displaced = saved.game.replace(attempt.clone());
            }
            let old = match (damage, displaced) {
                (Some(_), _) => Old::Damaged,
                (None, Some(_)) => Old::OfOtherWindow,
                (None, None) => Old::Superseded,
            };
            Ok((format.write(saved), old))
        };
        self.writer.send(Task { path: self.path.clone(), is_solution, edit: Box::new(edit) });
    }

    /// Why games are not being saved, if they are not.
    pub fn failure(&self) -> Option<String> {
        self.writer.failure()
    }
}

fn read<M>(path: &Path, format: &dyn Format<M>) -> io::Result<(Saved<M>, Option<String>)> {
    use io::ErrorKind::{NotADirectory, NotFound};
    let mut bytes = Vec::new();
    match File::open(path) {
        Err(error) if matches!(error.kind(), NotFound | NotADirectory) => {
            return Ok((Saved::default(), None));
        }
        file => file?.take(MAX_FILE_BYTES).read_to_end(&mut bytes)?,
    };
    // Some editors add a byte order mark.
    Ok(format.read(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}')))
}
