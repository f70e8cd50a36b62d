//! Long calls: they leave the GIL to other threads, and stop at Ctrl-C.

use std::ops::Range;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use pushpeg::batch::STACK_BYTES;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use sokoban_search::{CancelHandle, Options};

const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);
/// A few hundredths of a second of look-ups.
const CHUNK: usize = 1 << 16;

/// Runs `work` on a thread of its own, since only the caller's can run Python's signal handlers. If
/// one raises, the options that `work` was given are cancelled.
///
/// No thread outlives the call, so the process can still fork.
pub fn interruptible<T: Send>(
    py: Python,
    options: &Options,
    work: impl FnOnce(&Options) -> T + Send,
) -> PyResult<T> {
    let cancel = CancelHandle::new();
    let options = options.clone().with_cancel(cancel.clone());
    py.detach(|| {
        thread::scope(|scope| {
            let (running, ended) = mpsc::channel::<()>();
            let worker =
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || {
                    let _running = running;
                    work(&options)
                })?;
            let mut signals = Ok(());
            while signals.is_ok()
                && ended.recv_timeout(SIGNAL_INTERVAL) == Err(RecvTimeoutError::Timeout)
            {
                // There is no attaching once the interpreter is shutting down.
                signals = Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()));
            }
            cancel.cancel();
            let result = worker.join();
            signals?;
            result.map_err(|_| PyRuntimeError::new_err("internal error: pushpeg panicked"))
        })
    })
}

/// Runs `work` on the numbers up to `count`, which must each be quick, a range at a time.
pub fn in_chunks(
    py: Python,
    count: usize,
    mut work: impl FnMut(Range<usize>) -> PyResult<()> + Send,
) -> PyResult<()> {
    for start in (0..count).step_by(CHUNK) {
        py.detach(|| work(start..count.min(start + CHUNK)))?;
        py.check_signals()?;
    }
    Ok(())
}

/// Whether the work that was given `options` is to stop.
pub fn is_cancelled(options: &Options) -> bool {
    options.cancel.as_ref().is_some_and(CancelHandle::is_cancelled)
}
