//! Work on many threads, with the results in the order of the inputs.

use std::sync::mpsc;
use std::thread;

use anyhow::Context;

use crate::memory;

/// How many results for each thread may wait behind a slow one.
const BACKLOG: usize = 16;

/// Gives `report` what `work` makes of each item, as soon as it and all before it are ready.
///
/// It never waits for the next item before it reports, so the program can be a co-process.
pub fn map<T: Send + 'static, R: Send + 'static>(
    items: impl Iterator<Item = T> + Send + 'static,
    threads: usize,
    work: impl Fn(T) -> R + Send + Sync + 'static,
    mut report: impl FnMut(R) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    if threads < 2 {
        return items.map(work).try_for_each(report);
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
    // A job that panics drops its sender, which is reported below.
    let pool = pool.stack_size(memory::SEARCH_STACK_BYTES).panic_handler(drop).build()?;
    let work = std::sync::Arc::new(work);
    let (queue, results) = mpsc::sync_channel(BACKLOG * threads);
    // It is not scoped, since it may be waiting on standard input when the output closes.
    let feeder = thread::Builder::new().spawn(move || {
        for item in items {
            let ((sender, result), work) = (mpsc::sync_channel(1), work.clone());
            if queue.send(result).is_err() {
                break;
            }
            pool.spawn(move || drop(sender.send(work(item))));
        }
    })?;
    for result in results {
        report(result.recv().context("internal error: a job failed")?)?;
    }
    feeder.join().ok().context("internal error: the reader failed")
}
