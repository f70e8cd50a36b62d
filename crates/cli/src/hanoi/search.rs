//! The limits of a Hanoi search, and its progress bar.

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use hanoi::{Error, Progress, Puzzle, SearchOptions, Solution};
use indicatif::{HumanCount, ProgressBar, ProgressStyle};

use crate::exit::Exit;
use crate::sokoban::args::parse_bytes;
use crate::{machine, output};

/// How long a search runs before it gets a bar.
const DELAY: Duration = Duration::from_millis(500);

/// The limits of the search that a puzzle may take.
#[derive(clap::Args)]
pub struct SearchArgs {
    /// Memory for a search: 512MiB, 2G [default: half of the memory available; 256MiB to verify, grade or play]
    #[arg(long, value_name = "M", value_parser = parse_bytes, help_heading = "Limits")]
    memory_limit: Option<usize>,
    /// The most threads to use [default: every core, or Slurm's allocation]
    #[arg(long, value_name = "T", help_heading = "Limits")]
    threads: Option<NonZeroUsize>,
}

impl SearchArgs {
    /// Sets up the threads, and gives the options for a search that the answer depends on.
    pub fn needed(&self) -> anyhow::Result<SearchOptions> {
        self.options(machine::default_memory)
    }

    /// As [`needed`](Self::needed), for a search that only improves an answer. Unasked, it is kept
    /// to a few seconds.
    pub fn optional(&self) -> anyhow::Result<SearchOptions> {
        self.options(|| machine::default_memory().min(SearchOptions::default().memory_limit))
    }

    /// Solves a puzzle, with a bar if that takes long.
    pub fn solve(&self, puzzle: &Puzzle) -> anyhow::Result<Solution> {
        Ok(with_bar(self.needed()?, |options| puzzle.solve_with(options))?)
    }

    fn options(&self, default_memory: impl FnOnce() -> usize) -> anyhow::Result<SearchOptions> {
        // It is all computation, so threads beyond the cores could only get in the way.
        let most = machine::default_threads().min(machine::most_threads());
        let threads = self.threads.map_or(most, |threads| most.min(threads.get()));
        // Left alone, rayon takes every core, and starts no thread until one is needed.
        if thread::available_parallelism().is_ok_and(|cores| threads < cores.get()) {
            rayon::ThreadPoolBuilder::new().num_threads(threads).build_global()?;
        }
        let memory = self.memory_limit.unwrap_or_else(default_memory);
        Ok(SearchOptions::default().with_memory_limit(memory.min(machine::most_memory(threads))))
    }
}

/// Runs `work`, and shows the progress of any long search in it if standard error is a terminal.
pub fn with_bar<T>(options: SearchOptions, work: impl FnOnce(&SearchOptions) -> T) -> T {
    if !io::stderr().is_terminal() {
        return work(&options);
    }
    let (began, bar) = (Instant::now(), Arc::new(OnceLock::new()));
    let shown = bar.clone();
    let result = work(&options.with_progress(move |Progress { depth, states, total, .. }| {
        if began.elapsed() >= DELAY {
            let bar = shown.get_or_init(|| new_bar(total));
            bar.set_position(states);
            bar.set_message(format!("{depth} moves deep, {} states", HumanCount(states)));
        }
        ControlFlow::Continue(())
    }));
    bar.get().into_iter().for_each(ProgressBar::finish_and_clear);
    result
}

fn new_bar(total: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} [{bar:24}] {percent}% of all; {wide_msg}");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(total).with_style(style.progress_chars("=> "))
}

/// Reports a puzzle that is too large to search as a limit, and leaves any other result alone.
pub fn refusal_as_limit(result: anyhow::Result<Exit>) -> anyhow::Result<Exit> {
    let Some(refusal @ Error::TooLarge { needed, .. }) =
        result.as_ref().err().and_then(|error| error.downcast_ref())
    else {
        return result;
    };
    let advice = if *needed == u64::MAX { "try fewer discs" } else { "see --memory-limit" };
    output::error(&anyhow::anyhow!("{refusal}: {advice}"));
    Ok(Exit::Limit)
}
