//! A solver on a thread of its own, so that the screen never waits for it.

use std::thread::{self, JoinHandle};
use std::time::Instant;

use sokoban_search::CancelHandle;

use crate::exit::Exit;
use crate::memory::SEARCH_STACK_BYTES;
use crate::view::game::{Job, Setback};

/// A search under way. Dropping it cancels it.
pub struct Search<T> {
    thread: Option<std::io::Result<JoinHandle<T>>>,
    cancel: CancelHandle,
    began: Instant,
}

impl<T: Send + 'static> Search<T> {
    /// Starts the solver.
    pub fn start(solver: Job<T>) -> Self {
        let cancel = CancelHandle::new();
        let handle = cancel.clone();
        let thread =
            thread::Builder::new().stack_size(SEARCH_STACK_BYTES).spawn(move || solver(handle));
        Search { thread: Some(thread), cancel, began: Instant::now() }
    }

    /// The answer, or why the solver could not give one: once, when it is ready.
    pub fn poll(&mut self) -> Option<Result<T, Setback>> {
        let thread =
            self.thread.take_if(|thread| thread.as_ref().map_or(true, JoinHandle::is_finished))?;
        Some(match thread.map(JoinHandle::join) {
            Ok(Ok(answer)) => Ok(answer),
            Ok(Err(_)) => {
                Err(Setback::new(Exit::Error, "the solver failed, which is a fault in pushpeg"))
            }
            Err(error) => {
                Err(Setback::new(Exit::Error, format!("cannot start the solver: {error}")))
            }
        })
    }

    /// What to tell the user meanwhile.
    pub fn status(&self) -> String {
        format!("Searching for {} s. Esc cancels.", self.began.elapsed().as_secs())
    }
}

impl<T> Drop for Search<T> {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}
