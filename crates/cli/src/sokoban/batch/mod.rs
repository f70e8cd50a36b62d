//! Runs a search on each of many levels: shares out the threads and the memory, saves each result,
//! and only then reports it.

mod answer;
mod feed;
mod job;
mod progress;
mod reporter;
mod shares;
pub mod unsaved;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Context;
use sokoban_model::{Entry, Level, Notation};
use sokoban_search::record::Request;
use sokoban_search::{CancelHandle, Options};

pub use self::answer::{Answer, exit_of, show_duration};
use self::feed::Feed;
pub use self::job::surviving_panics;
use self::job::{Job, Shared};
use self::progress::Progress;
use self::reporter::Reporter;
use self::shares::Shares;
use super::args::{Inputs, Limits, Shard, parse_threads};
use super::input::Levels;
use super::source::Source;
use super::store::{Places, Store};
use crate::exit::Exit;
use crate::{machine, memory};

/// The most results that may wait to be reported before the jobs wait too.
const BACKLOG: usize = 2048;
/// The same in bytes, since one solution may have millions of steps.
const BACKLOG_BYTES: usize = 4 << 20;
/// How long results gather. One sync and one write then serve them all, and no job has to wake
/// the reporter, which would cost more than an easy level does.
const TICK: Duration = Duration::from_millis(10);

/// What is done with each valid level.
pub type Work = dyn Fn(&Entry, &Level, &Options) -> Answer + Send + Sync;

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
    /// A level that starts solved needs at least one push, as players count it
    #[arg(long)]
    require_push: bool,
    /// Print one JSON object per level
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    spread: Spread,
}

/// The limits of a batch, and how many levels share them.
#[derive(clap::Args)]
pub struct Spread {
    #[command(flatten)]
    limits: Limits,
    /// Levels at a time; 1 gives each level every thread [default: enough to keep the threads busy]
    #[arg(long, value_name = "N", value_parser = parse_threads, help_heading = "Limits")]
    jobs: Option<usize>,
}

impl Args {
    /// The options of a search that has the whole machine.
    pub fn options(&self) -> Options {
        self.spread.options().with_require_push(self.require_push)
    }
}

impl Spread {
    /// The options of a search that has the whole machine.
    pub fn options(&self) -> Options {
        self.limits.options()
    }

    /// The same feed, and how many jobs it gets. The memory in `options` is lowered to what fits.
    fn count_jobs(
        &self,
        feed: Feed,
        is_piped: bool,
        options: &mut Options,
    ) -> anyhow::Result<(Feed, usize)> {
        // `--threads` is a cap, but `--jobs` alone may ask for more than there are cores.
        let most = self.jobs.unwrap_or(options.threads);
        let most = most.min(self.limits.threads.unwrap_or(usize::MAX)).min(machine::most_threads());
        let (feed, jobs) = match is_piped && most > 1 {
            true => feed::count_jobs_on_pipe(feed, most)?,
            false => feed::count_jobs(feed, most),
        };
        options.memory_limit =
            options.memory_limit.map(|bytes| bytes.min(machine::most_memory(jobs)));
        tracing::info!(
            jobs,
            threads = options.threads,
            memory_limit = options.memory_limit,
            "starting"
        );
        Ok((feed, jobs))
    }
}

/// A command's part in a batch.
pub struct Task {
    /// The options of a search that has the whole machine.
    pub options: Options,
    pub request: Request,
    /// The notation in which solutions are also given.
    pub actions: Option<Notation>,
    /// Whether levels come with the moves that the `-o` file held for them, the untried first.
    pub resumes: bool,
    pub work: Box<Work>,
}

/// Runs `task` on every level that `args` picks.
pub fn run(args: Args, mut task: Task) -> anyhow::Result<Exit> {
    memory::return_large_blocks();
    let mut sources = Source::expand(&args.inputs, args.output.as_deref());
    let output = args.output.as_deref().map(|path| create_store(path, &mut sources, &task));
    let (store, places) = output.transpose()?.unzip();
    let is_piped = store.is_none() && !sources.iter().all(Source::is_shareable);
    let (wanted, shard) = (args.inputs.level, args.shard);
    let takes_all = wanted.is_none() && shard.is_none();
    let sources: Arc<[Source]> = sources.into();
    let open = move || Levels::new(sources.clone(), wanted.clone(), shard);
    let mut progress = Progress::new(&open());
    let feed: Feed = match places {
        Some(places) => feed::of_output(open, places, task.resumes),
        None => feed::plain(open()),
    };

    let (feed, jobs) = args.spread.count_jobs(feed, is_piped, &mut task.options)?;
    let (shares, options) = Shares::new(&task.options, jobs);
    let shared = Arc::new(Shared {
        feed: Mutex::new(feed),
        work: task.work,
        request: task.request,
        actions: task.actions,
        json: args.json,
        saves: store.is_some(),
        attempts: (0..jobs).map(|_| Mutex::default()).collect(),
        shares,
        cancel: CancelHandle::new(),
        busy: 0.into(),
        backlog_bytes: 0.into(),
    });
    let (sender, reports) = mpsc::sync_channel(BACKLOG);
    let mut threads = Vec::new();
    let started = Instant::now();
    for (index, mut options) in options.into_iter().enumerate() {
        let (running_nodes, callback) = progress.add_job();
        (options.cancel, options.progress) = (Some(shared.cancel.clone()), callback);
        let job =
            Job { index, shared: shared.clone(), options, running_nodes, reports: sender.clone() };
        let reporter = thread::current();
        let body = move || {
            job.run();
            reporter.unpark();
        };
        match thread::Builder::new().stack_size(memory::SEARCH_STACK_BYTES).spawn(body) {
            Ok(thread) => threads.push(thread),
            Err(error) if index == 0 => return Err(error).context("cannot start a thread"),
            // The jobs that have started take its levels.
            Err(error) => tracing::warn!(%error, "cannot start another job"),
        }
    }
    drop(sender);
    let exit = Reporter::new(&shared, store, progress, started).run(&reports, takes_all)?;
    if exit != Exit::Interrupted {
        // A job dies only of a fault outside any search, and its level would go unreported.
        anyhow::ensure!(
            threads.into_iter().all(|thread| thread.join().is_ok()),
            "internal error: a job failed"
        );
    }
    Ok(exit)
}

/// Writes the `-o` file, and makes `sources` give what they gave before, as often as needed.
fn create_store(
    path: &Path,
    sources: &mut [Source],
    task: &Task,
) -> anyhow::Result<(Store, Places)> {
    if let Some(input) = sources.iter().find(|source| source.is(path)) {
        let (name, notation) = (&input.name, input.notation);
        let cause = "which cannot hold solutions; give -o a .sok file";
        anyhow::ensure!(notation == Notation::Xsb, "{name} is in {notation} notation, {cause}");
    }
    sources.iter_mut().try_for_each(Source::make_rereadable)?;
    let to_write = sources.to_vec();
    let is_alone = sources.len() == 1;
    for source in sources.iter_mut().filter(|source| source.is(path)) {
        let name = source.name.clone();
        // Alone, it keeps its levels but is then plain SOK. Otherwise it is about to hold the other
        // inputs' levels too, which must not be reported twice.
        *source = if is_alone { Source::file(path) } else { source.copied()? };
        source.name = name;
    }
    Store::create(path, &to_write, task.resumes, task.options.threads)
}
