//! Runs a search on each of many levels: shares out the threads and the memory, saves each result,
//! and only then reports it.

mod answer;
mod job;
mod progress;
mod reporter;

use std::path::PathBuf;
use std::sync::{Arc, Mutex, mpsc};
use std::thread;

use anyhow::Context;
use sokoban_model::{Entry, Level};
use sokoban_search::{CancelHandle, Options};

pub use self::answer::{Answer, Status, Style};
use self::job::{Job, Shared};
use self::progress::Progress;
use self::reporter::Reporter;
use super::args::{Inputs, Limits, Shard, parse_threads};
use super::input::{Item, Levels};
use super::source::Source;
use super::store::{Shelf, Store};
use crate::exit::Exit;
use crate::memory;

/// The most results that may wait to be reported before the jobs wait too.
const BACKLOG: usize = 2048;

/// What is done with each valid level.
pub type Work =
    dyn Fn(&Entry, &Level, &Options) -> Result<Answer, sokoban_search::Error> + Send + Sync;

type Feed = Box<dyn Iterator<Item = anyhow::Result<Item>> + Send>;

/// The arguments of every batch.
#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    #[command(flatten)]
    inputs: Inputs,
    /// Take every Nth level of all the inputs, starting from the Ith (from 1)
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Write the collection, with its solutions, as SOK; it may be the input
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print one JSON object per level
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub limits: Limits,
    /// Levels at a time; 1 gives each level every thread [default: enough to keep the threads busy]
    #[arg(long, value_name = "N", value_parser = parse_threads, help_heading = "Limits")]
    jobs: Option<usize>,
}

/// A command's part in a batch.
pub struct Task {
    /// The options of a search that has the whole machine.
    pub options: Options,
    pub style: Style,
    /// Whether entries come with the moves that the `-o` file held for them.
    pub with_earlier_output: bool,
    pub work: Box<Work>,
}

/// Runs `task` on every level that `args` picks.
pub fn run(args: Args, task: Task) -> anyhow::Result<Exit> {
    memory::return_large_blocks();
    let mut sources = Source::expand(&args.inputs, args.output.as_deref());
    let (mut store, mut shelf) = (None, None);
    if let Some(path) = &args.output {
        sources.iter_mut().try_for_each(Source::make_rereadable)?;
        let to_write = sources.clone();
        if sources.len() > 1 {
            // It is about to hold the other inputs' levels too, which must not be reported twice.
            for source in sources.iter_mut().filter(|source| source.is(path)) {
                *source = source.copied()?;
            }
        }
        let (created, earlier) = Store::create(path, &to_write, task.options.threads)?;
        (store, shelf) = (Some(created), earlier.filter(|_| task.with_earlier_output));
    }
    let levels = Levels::new(sources.into(), args.inputs.level, args.shard);
    let mut progress = Progress::new(&levels);

    // `--threads` is a cap, but `--jobs` alone may ask for more than there are cores.
    let most_jobs =
        args.jobs.unwrap_or(task.options.threads).min(args.limits.threads.unwrap_or(usize::MAX));
    let (feed, jobs) = start_feed(levels, shelf, most_jobs);
    tracing::info!(
        jobs,
        threads = task.options.threads,
        memory_limit = task.options.memory_limit,
        "starting"
    );

    let shared = Arc::new(Shared {
        feed: Mutex::new(feed),
        work: task.work,
        style: task.style,
        saves: store.is_some(),
        jobs,
        cancel: CancelHandle::new(),
        busy: 0.into(),
    });
    let (sender, reports) = mpsc::sync_channel(BACKLOG);
    let mut threads = Vec::new();
    let started = std::time::Instant::now();
    for index in 0..jobs {
        let mut options = share_of(&task.options, index, jobs);
        let (running_nodes, callback) = progress.add_job();
        (options.cancel, options.progress) = (Some(shared.cancel.clone()), callback);
        let job = Job { shared: shared.clone(), options, running_nodes, reports: sender.clone() };
        let reporter = thread::current();
        let body = move || {
            job.run();
            reporter.unpark();
        };
        threads.push(
            thread::Builder::new()
                .stack_size(memory::SEARCH_STACK_BYTES)
                .spawn(body)
                .context("cannot start a thread")?,
        );
    }
    drop(sender);
    let exit = Reporter::new(&shared, store, progress, started).run(&reports)?;
    if exit != Exit::Interrupted {
        // A job dies only of a fault outside any search, and its level would go unreported.
        anyhow::ensure!(
            threads.into_iter().all(|thread| thread.join().is_ok()),
            "internal error: a job failed"
        );
    }
    Ok(exit)
}

/// The stream of levels, and how many jobs it can keep busy.
fn start_feed(levels: Levels, mut shelf: Option<Shelf>, most_jobs: usize) -> (Feed, usize) {
    let mut levels = levels.map(move |item| {
        let mut item = item?;
        shelf.iter_mut().try_for_each(|shelf| shelf.restore(&mut item.entry))?;
        Ok(item)
    });
    let first: Vec<anyhow::Result<Item>> = levels.by_ref().take(most_jobs).collect();
    let jobs = first.len().max(1);
    (Box::new(first.into_iter().chain(levels)), jobs)
}

/// The threads and memory of job `index` of `jobs`.
fn share_of(whole: &Options, index: usize, jobs: usize) -> Options {
    let mut options = whole.clone();
    options.threads = (whole.threads / jobs + usize::from(index < whole.threads % jobs)).max(1);
    options.memory_limit = whole.memory_limit.map(|bytes| bytes / jobs);
    options
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn jobs_share_the_threads_and_the_memory() {
        let mut whole = Options::default();
        (whole.threads, whole.memory_limit) = (8, Some(900));
        let shares = |jobs| {
            (0..jobs)
                .map(|index| share_of(&whole, index, jobs))
                .map(|share| (share.threads, share.memory_limit.unwrap()))
                .collect::<Vec<_>>()
        };
        assert_eq!(shares(1), [(8, 900)]);
        assert_eq!(shares(3), [(3, 300), (3, 300), (2, 300)]);
        assert_eq!(shares(9), [(1, 100); 9]);
    }
}
