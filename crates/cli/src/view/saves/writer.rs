//! Writing saved games on a thread of their own, so that no key waits for the disk.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use anyhow::Context;

use crate::atomic_file::{self, Destination, Draft};

/// Gives a file's new text, and says whether the old one was damaged.
type Edit = dyn FnOnce(&Path) -> io::Result<(String, bool)> + Send;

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
    /// The files whose last write failed, each with the cause.
    failures: Arc<Mutex<BTreeMap<PathBuf, String>>>,
}

impl Writer {
    /// Starts the thread.
    pub fn start() -> io::Result<Writer> {
        let (messages, receiver) = mpsc::channel();
        let writer = Writer { messages, failures: Arc::default() };
        let failures = writer.failures.clone();
        thread::Builder::new().spawn(move || serve(&receiver, &failures))?;
        Ok(writer)
    }

    /// Has a change made.
    pub fn send(&self, task: Task) {
        // The thread outlives every handle.
        let _ = self.messages.send(Message::Write(task));
    }

    /// Waits for every change sent, and returns [`failure`](Self::failure).
    pub fn flush(&self) -> Option<String> {
        let (done, wait) = mpsc::channel();
        let _ = self.messages.send(Message::Flush(done));
        let _ = wait.recv();
        self.failure()
    }

    /// Why some file is not up to date, as a clause.
    pub fn failure(&self) -> Option<String> {
        self.failures.lock().unwrap_or_else(PoisonError::into_inner).values().next().cloned()
    }
}

fn serve(messages: &Receiver<Message>, failures: &Mutex<BTreeMap<PathBuf, String>>) {
    while let Ok(first) = messages.recv() {
        let (mut tasks, mut waiting) = (Vec::<Task>::new(), Vec::new());
        for message in [first].into_iter().chain(messages.try_iter()) {
            match message {
                Message::Write(task) => {
                    tasks.retain(|earlier| earlier.is_solution || earlier.path != task.path);
                    tasks.push(task);
                }
                Message::Flush(done) => waiting.push(done),
            }
        }
        for Task { path, edit, .. } in tasks {
            let result = apply(&path, edit);
            let mut failures = failures.lock().unwrap_or_else(PoisonError::into_inner);
            match result {
                Ok(()) => failures.remove(&path),
                Err(error) => {
                    let folder = path.parent().unwrap_or(&path).display();
                    let cause = format!("cannot save the game in {folder}: {error:#}");
                    failures.insert(path, cause)
                }
            };
        }
    }
}

fn apply(path: &Path, edit: Box<Edit>) -> anyhow::Result<()> {
    let folder = path.parent().context("it is not a file name")?;
    fs::create_dir_all(folder)?;
    // Two windows may play one board, and neither may drop the other's solution.
    let lock = File::options().create(true).append(true).read(true).open(folder.join(".lock"))?;
    lock.lock()?;
    let (text, was_damaged) = edit(path)?;
    if was_damaged {
        let copy = |number| path.with_added_extension(format!("damaged-{number}"));
        let copy = (1..).map(copy).find(|copy| !copy.exists()).context("no name is free")?;
        atomic_file::write(&copy, |out| Ok(io::copy(&mut File::open(path)?, out)?))?;
    }
    let Destination::File(file) = Destination::of(path)? else {
        anyhow::bail!("{} is not a regular file", path.display());
    };
    let draft = Draft::exclusive(&file)?;
    draft.fill(|out| Ok(out.write_all(text.as_bytes())?))?;
    Ok(draft.commit()?)
}
