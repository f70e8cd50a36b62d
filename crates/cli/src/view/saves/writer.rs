//! Writing saved games on a thread of their own, so that no key waits for the disk.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use anyhow::Context;
use pushpeg::store::atomic_file::{self, Destination, Draft};

/// How long a change that failed waits to be tried again, if no other comes.
const RETRY: Duration = Duration::from_secs(1);

/// Gives a file's new text, and says what the old one was.
type Edit = dyn Fn(&Path) -> io::Result<(String, Old)> + Send;

/// The text that a change replaces.
pub enum Old {
    /// Nothing in it is lost.
    Superseded,
    /// Not all of it could be read. Every such text is kept.
    Damaged,
    /// It has another window's game. The last such text is kept, since two windows that take turns
    /// would make one at every move.
    OfOtherWindow,
}

/// A change to one file.
pub struct Task {
    /// The file.
    pub path: PathBuf,
    /// Whether it adds a solution. If not, it only sets the game, and a later one makes it needless.
    pub is_solution: bool,
    /// The change.
    pub edit: Box<Edit>,
}

enum Message {
    Write(Task),
    /// Dropped once all before it is written.
    Flush(Sender<()>),
}

/// A handle on the thread, which ends with the last handle.
#[derive(Clone)]
pub struct Writer {
    messages: Sender<Message>,
    /// Why some change has yet to be made.
    failure: Arc<Mutex<Option<String>>>,
}

impl Writer {
    /// Starts the thread.
    pub fn start() -> io::Result<Writer> {
        let (messages, receiver) = mpsc::channel();
        let writer = Writer { messages, failure: Arc::default() };
        let failure = writer.failure.clone();
        thread::Builder::new().spawn(move || serve(&receiver, &failure))?;
        Ok(writer)
    }

    /// Has a change made.
    pub fn send(&self, task: Task) {
        // The thread outlives every handle.
        let _ = self.messages.send(Message::Write(task));
    }

    /// Waits until every change sent has been tried once more, and returns [`failure`](Self::failure).
    pub fn flush(&self) -> Option<String> {
        let (done, wait) = mpsc::channel();
        let _ = self.messages.send(Message::Flush(done));
        let _ = wait.recv();
        self.failure()
    }

    /// Why some file is not up to date, as a clause.
    pub fn failure(&self) -> Option<String> {
        self.failure.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

fn serve(messages: &Receiver<Message>, failure: &Mutex<Option<String>>) {
    // A change stays here until it is made, so a solution outlives a disk that was full.
    let mut tasks = Vec::<Task>::new();
    loop {
        let first = match messages.recv_timeout(RETRY) {
            Err(RecvTimeoutError::Disconnected) => return,
            first => first.ok(),
        };
        let mut waiting = Vec::new();
        for message in first.into_iter().chain(messages.try_iter()) {
            match message {
                Message::Write(task) => {
                    tasks.retain(|earlier| earlier.is_solution || earlier.path != task.path);
                    tasks.push(task);
                }
                Message::Flush(done) => waiting.push(done),
            }
        }
        // The changes to one file keep their order.
        let (mut stuck, mut cause) = (Vec::new(), None);
        tasks.retain(|Task { path, edit, .. }| {
            if !stuck.contains(path)
                && let Err(error) = apply(path, edit)
            {
                let folder = path.parent().unwrap_or(path).display();
                cause = Some(format!("cannot save the game in {folder}: {error:#}"));
                stuck.push(path.clone());
            }
            stuck.contains(path)
        });
        *failure.lock().unwrap_or_else(PoisonError::into_inner) = cause;
    }
}

fn apply(path: &Path, edit: &Edit) -> anyhow::Result<()> {
    let folder = path.parent().context("it is not a file name")?;
    fs::create_dir_all(folder)?;
    // Two windows may play one board, and neither may drop the other's solution.
    let lock = File::options().create(true).append(true).read(true).open(folder.join(".lock"))?;
    lock.lock()?;
    let (text, old) = edit(path)?;
    let Destination::File(file) = Destination::of(path)? else {
        anyhow::bail!("{} is not a regular file", path.display());
    };
    let draft = Draft::exclusive(&file)?;
    draft.fill(|out| Ok(out.write_all(text.as_bytes())?))?;
    let numbered = |number| path.with_added_extension(format!("damaged-{number}"));
    let copy = match old {
        Old::Superseded => None,
        Old::Damaged => (1..).map(numbered).find(|copy| !copy.exists()),
        Old::OfOtherWindow => Some(path.with_added_extension("other-window")),
    };
    if let Some(copy) = copy {
        atomic_file::write(&copy, |out| Ok(io::copy(&mut File::open(path)?, out)?))?;
    }
    Ok(draft.commit()?)
}
