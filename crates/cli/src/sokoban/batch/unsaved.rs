//! A batch that saves nothing, and reports its levels in the order of the inputs.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;

use sokoban_search::Options;

use super::feed::{self, Assignment};
use super::progress::Progress;
use super::{Shares, Spread, TICK};
use crate::sokoban::args::Inputs;
use crate::sokoban::input::{Item, Levels};
use crate::{in_order, memory};

/// Does `work` on each level, several at a time, and hands the results to `report` in order.
/// That says whether the level counts as solved, for the progress bar.
pub fn run<T: Send + 'static>(
    inputs: &Inputs,
    spread: &Spread,
    mut options: Options,
    work: fn(&Item, &Options) -> T,
    mut report: impl FnMut(anyhow::Result<(Item, T)>) -> anyhow::Result<bool>,
) -> anyhow::Result<()> {
    memory::return_large_blocks();
    let levels = Levels::open(inputs);
    let (mut progress, is_piped) = (Progress::new(&levels), levels.again().is_none());
    let (feed, jobs) = spread.count_jobs(feed::plain(levels), is_piped, &mut options)?;
    let shares = Vec::from_iter(Shares::new(&options, jobs).1.into_iter().map(|share| {
        let (running_nodes, callback) = progress.add_job();
        (running_nodes, share.with_progress(callback))
    }));
    let work = move |level: Assignment| {
        let (running_nodes, options) = &shares[rayon::current_thread_index().unwrap_or(0)];
        let (item, _) = level?;
        let result = work(&item, options);
        running_nodes.store(0, Relaxed);
        Ok((item, result))
    };

    let shown = Mutex::new((progress, 0, 0));
    let lock = || shown.lock().unwrap_or_else(PoisonError::into_inner);
    thread::scope(|scope| {
        let (_running, ended) = mpsc::channel::<()>();
        thread::Builder::new().spawn_scoped(scope, move || {
            while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                let (progress, done, solved) = &mut *lock();
                progress.update(*done, *solved);
            }
        })?;
        in_order::map(feed, jobs, work, |result| {
            let (progress, done, solved) = &mut *lock();
            *solved += usize::from(progress.suspend(|| report(result))?);
            *done += 1;
            Ok(())
        })
    })
}
