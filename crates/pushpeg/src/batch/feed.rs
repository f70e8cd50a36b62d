//! The levels of a batch, in the order in which the jobs take them.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{iter, thread};

use anyhow::Context;

use crate::input::{Item, Levels};
use crate::store::{Place, Places};

/// Each turn reads the inputs again. Levels that would need more turns share the last.
const MAX_TURNS: usize = 4;
/// How long a pipe may pause before it is taken to have many more levels to come.
const PATIENCE: Duration = Duration::from_millis(100);

/// A level to work on, and its place in the output file.
pub type Assignment = anyhow::Result<(Item, Place)>;
pub type Feed<T = Assignment> = Box<dyn Iterator<Item = T> + Send>;

/// The levels that `open` reads, each with its place and the moves that the output file has for it.
/// If the batch `resumes`, the less a level has been tried, the sooner it comes.
pub fn of_output(
    open: impl Fn() -> Levels + Send + 'static,
    mut places: Places,
    resumes: bool,
) -> Feed {
    let turns = places.turns().into_iter().skip(1).take(if resumes { MAX_TURNS - 1 } else { 0 });
    let starts: Vec<u64> = iter::once(0).chain(turns.map(u64::from)).chain([u64::MAX]).collect();
    let mut turns = (1..starts.len()).map(move |next| starts[next - 1]..starts[next]);
    let mut current = None;
    Box::new(iter::from_fn(move || {
        loop {
            let (turn, levels) = match &mut current {
                Some(current) => current,
                None => current.insert((turns.next()?, open())),
            };
            match levels.next() {
                None => current = None,
                Some(Err(error)) if turn.start == 0 => return Some(Err(error)),
                // It was told in the first turn.
                Some(Err(_)) => {}
                Some(Ok(mut item)) => {
                    let place = places.find(&item);
                    if !turn.contains(&places.turn(place).into()) {
                        continue;
                    }
                    return Some(places.restore(place, &mut item.entry).map(|()| (item, place)));
                }
            }
        }
    }))
}

/// The levels of a batch with no output file.
pub fn plain(levels: Levels) -> Feed {
    Box::new(levels.map(|item| Ok((item?, Place::default()))))
}

/// The same feed, and how many jobs it can keep busy, up to `most`.
pub fn count_jobs<T: Send + 'static>(mut feed: Feed<T>, most: usize) -> (Feed<T>, usize) {
    let first: Vec<T> = feed.by_ref().take(most).collect();
    let jobs = first.len().max(1);
    (Box::new(first.into_iter().chain(feed)), jobs)
}

/// As [`count_jobs`], but it does not keep the levels that have come through a pipe waiting for
/// those that have not.
pub fn count_jobs_on_pipe<T: Send + 'static>(
    feed: Feed<T>,
    most: usize,
) -> anyhow::Result<(Feed<T>, usize)> {
    let (sender, receiver) = mpsc::channel();
    let reader = thread::Builder::new().spawn(move || {
        let mut feed = feed.fuse();
        // Sending fails only when the batch is over.
        let _ = feed.by_ref().take(most).try_for_each(|level| sender.send(level).map_err(drop));
        feed
    });
    let reader = reader.context("cannot start a thread")?;
    let mut first = Vec::from_iter(receiver.recv());
    let jobs = loop {
        match receiver.recv_timeout(PATIENCE) {
            Ok(level) => first.push(level),
            Err(RecvTimeoutError::Timeout) => break most,
            Err(RecvTimeoutError::Disconnected) => break first.len().max(1),
        }
    };
    let rest = iter::once(reader).flat_map(|reader| match reader.join() {
        Ok(rest) => rest,
        Err(panic) => std::panic::resume_unwind(panic),
    });
    Ok((Box::new(first.into_iter().chain(receiver).chain(rest)), jobs))
}
