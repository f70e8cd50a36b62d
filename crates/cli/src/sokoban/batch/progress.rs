//! The progress bar, which appears on a terminal once the work has gone on for a while.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use sokoban_search::ProgressCallback;

use crate::sokoban::input::Levels;

const DELAY: Duration = Duration::from_millis(500);
const REDRAW: Duration = Duration::from_millis(100);

/// The bar of one batch. It does nothing unless standard error is a terminal.
pub struct Progress {
    enabled: bool,
    started: Instant,
    next_draw: Instant,
    bar: Option<ProgressBar>,
    /// A second reading of the levels, to count them if the bar comes to be shown.
    uncounted: Option<Levels>,
    total: Arc<OnceLock<u64>>,
    /// The nodes of each job's running search.
    running: Vec<Arc<AtomicU64>>,
}

impl Progress {
    pub fn new(levels: &Levels) -> Progress {
        let started = Instant::now();
        let enabled = io::stderr().is_terminal();
        let uncounted = if enabled { levels.again() } else { None };
        Progress {
            enabled,
            started,
            next_draw: started + DELAY,
            bar: None,
            uncounted,
            total: Arc::default(),
            running: Vec::new(),
        }
    }

    /// A counter for one job, and the callback that keeps it up to date.
    pub fn add_job(&mut self) -> (Arc<AtomicU64>, Option<ProgressCallback>) {
        let nodes = Arc::new(AtomicU64::new(0));
        self.running.push(nodes.clone());
        let counter = nodes.clone();
        (
            nodes,
            self.enabled.then(|| {
                ProgressCallback::new(move |progress| counter.store(progress.nodes, Relaxed))
            }),
        )
    }

    /// Redraws the bar, if it is time to.
    pub fn update(&mut self, done: usize, solved: usize) {
        if !self.enabled || Instant::now() < self.next_draw {
            return;
        }
        self.next_draw = Instant::now() + REDRAW;
        if let Some(levels) = self.uncounted.take() {
            let total = self.total.clone();
            // If the system refuses the thread, the bar does without a total.
            let _ = std::thread::Builder::new()
                .spawn(move || total.set(levels.flatten().count() as u64));
        }
        let bar = self.bar.get_or_insert_with(|| styled("{spinner} {pos} done, {wide_msg}"));
        if let (Some(&total), None) = (self.total.get(), bar.length()) {
            bar.finish_and_clear();
            *bar = styled("{spinner} [{bar:24}] {pos}/{len} done, {wide_msg}");
            bar.set_length(total);
        }
        let nodes = HumanCount(self.running.iter().map(|nodes| nodes.load(Relaxed)).sum());
        bar.set_position(done as u64);
        bar.set_message(format!(
            "{solved} solved, {} s; searching {nodes} nodes",
            self.started.elapsed().as_secs()
        ));
        bar.tick();
    }

    /// Runs `print` with the bar out of the way.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}

fn styled(template: &str) -> ProgressBar {
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_spinner());
    ProgressBar::no_length().with_style(style.progress_chars("=> "))
}
