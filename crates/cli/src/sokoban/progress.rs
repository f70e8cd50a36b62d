//! The progress bar, which appears on a terminal once the work has gone on for a while.

use std::io::{self, IsTerminal};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use pushpeg::input::Levels;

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
    done: u64,
    solved: u64,
}

impl Progress {
    /// A bar whose total comes from a second reading of the levels, if there can be one.
    pub fn new(uncounted: Option<Levels>) -> Progress {
        let started = Instant::now();
        let enabled = io::stderr().is_terminal();
        Progress {
            enabled,
            started,
            next_draw: started + DELAY,
            bar: None,
            uncounted,
            total: Arc::default(),
            done: 0,
            solved: 0,
        }
    }

    /// A bar for so many levels.
    pub fn of(total: usize) -> Progress {
        let progress = Progress::new(None);
        progress.total.get_or_init(|| total as u64);
        progress
    }

    /// Counts a level as done.
    pub fn count(&mut self, is_solved: bool) {
        self.done += 1;
        self.solved += u64::from(is_solved);
    }

    /// Redraws the bar, if it is time to. The running searches have stored so many `nodes`.
    pub fn update(&mut self, nodes: u64) {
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
        let solved =
            if self.solved > 0 { format!("{} solved, ", self.solved) } else { String::new() };
        let (seconds, nodes) = (self.started.elapsed().as_secs(), HumanCount(nodes));
        bar.set_position(self.done);
        bar.set_message(format!("{solved}{seconds} s; searching {nodes} nodes"));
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
