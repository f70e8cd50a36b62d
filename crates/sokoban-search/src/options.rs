//! What a caller can ask for.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use sokoban_model::Moves;

use crate::grant::Grant;

/// How to search, and when to give up.
///
/// Start from [`Options::default`], and set the fields or chain the `with_` methods.
///
/// ```
/// use std::time::Duration;
/// use sokoban_search::{Metric, Options};
///
/// let options = Options::default().with_optimal(Metric::Moves).with_time_limit(Duration::from_secs(5));
/// assert_eq!(options.with_memory_limit(None).memory_limit, None);
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The search to run.
    pub algorithm: Algorithm,
    /// Prove the solution best by this measure. Default: accept any solution.
    pub optimal: Option<Metric>,
    /// The longest the call may take. Default: 60 seconds.
    pub time_limit: Option<Duration>,
    /// The most states to store, over all lanes and sub-searches. Default: no limit.
    pub node_limit: Option<u64>,
    /// The most [work](crate::Search::advance) that a search may count, over all its threads. Unlike
    /// the time limit, on one thread it gives the same result on any machine. Default: no limit.
    pub work_limit: Option<u64>,
    /// The most bytes that the search's tables may take. Default: 2 GiB.
    pub memory_limit: Option<usize>,
    /// How many threads to use; 0 counts as 1. Default: 1, which is deterministic.
    pub threads: usize,
    /// Lets another thread stop the search.
    pub cancel: Option<CancelHandle>,
    /// Lets another thread give the search more threads and memory.
    pub grant: Option<Grant>,
    /// Called about ten times a second during a long search.
    pub progress: Option<ProgressCallback>,
    /// A level that starts solved needs at least one push, as players and benchmarks count it.
    /// Default: no moves at all solve it.
    pub require_push: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            algorithm: Algorithm::Auto,
            optimal: None,
            time_limit: Some(Duration::from_secs(60)),
            node_limit: None,
            work_limit: None,
            memory_limit: Some(2 << 30),
            threads: 1,
            cancel: None,
            grant: None,
            progress: None,
            require_push: false,
        }
    }
}

impl Options {
    /// Sets [`algorithm`](Self::algorithm).
    #[must_use]
    pub fn with_algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm, ..self }
    }

    /// Sets [`optimal`](Self::optimal).
    #[must_use]
    pub fn with_optimal(self, optimal: impl Into<Option<Metric>>) -> Self {
        Self { optimal: optimal.into(), ..self }
    }

    /// Sets [`require_push`](Self::require_push).
    #[must_use]
    pub fn with_require_push(self, require_push: bool) -> Self {
        Self { require_push, ..self }
    }

    /// Sets [`time_limit`](Self::time_limit). `None` is no limit.
    #[must_use]
    pub fn with_time_limit(self, time_limit: impl Into<Option<Duration>>) -> Self {
        Self { time_limit: time_limit.into(), ..self }
    }

    /// Sets [`node_limit`](Self::node_limit). `None` is no limit.
    #[must_use]
    pub fn with_node_limit(self, node_limit: impl Into<Option<u64>>) -> Self {
        Self { node_limit: node_limit.into(), ..self }
    }

    /// Sets [`work_limit`](Self::work_limit). `None` is no limit.
    #[must_use]
    pub fn with_work_limit(self, work_limit: impl Into<Option<u64>>) -> Self {
        Self { work_limit: work_limit.into(), ..self }
    }

    /// Sets [`memory_limit`](Self::memory_limit). `None` is no limit.
    #[must_use]
    pub fn with_memory_limit(self, memory_limit: impl Into<Option<usize>>) -> Self {
        Self { memory_limit: memory_limit.into(), ..self }
    }

    /// Sets [`threads`](Self::threads).
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Sets [`cancel`](Self::cancel).
    #[must_use]
    pub fn with_cancel(self, cancel: impl Into<Option<CancelHandle>>) -> Self {
        Self { cancel: cancel.into(), ..self }
    }

    /// Sets [`grant`](Self::grant).
    #[must_use]
    pub fn with_grant(self, grant: impl Into<Option<Grant>>) -> Self {
        Self { grant: grant.into(), ..self }
    }

    /// Sets [`progress`](Self::progress).
    #[must_use]
    pub fn with_progress(self, progress: impl Into<Option<ProgressCallback>>) -> Self {
        Self { progress: progress.into(), ..self }
    }

    /// WebAssembly cannot start threads.
    pub(crate) fn usable_threads(&self) -> usize {
        let granted = self.grant.as_ref().map_or(0, Grant::threads);
        if cfg!(target_family = "wasm") { 1 } else { self.threads.max(granted).max(1) }
    }

    pub(crate) fn usable_memory(&self) -> usize {
        let granted = self.grant.as_ref().map_or(0, Grant::memory);
        self.memory_limit.unwrap_or(usize::MAX).max(granted)
    }
}

/// A search algorithm.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// A portfolio of searches: the quickest way to a solution, or to a proved optimum.
    #[default]
    Auto,
    /// Breadth-first over worker steps. Finds the fewest moves.
    StepBfs,
    /// Depth-first over worker steps.
    StepDfs,
    /// Breadth-first over box pushes. Finds the fewest pushes.
    PushBfs,
    /// Depth-first over box pushes.
    PushDfs,
}

/// A measure of a solution's length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// Fewest pushes.
    Pushes,
    /// Fewest moves; a push is a move too.
    Moves,
    /// Fewest pushes, and among those the fewest moves.
    PushesMoves,
    /// Fewest moves, and among those the fewest pushes.
    MovesPushes,
}

/// The text names no [`Algorithm`] or [`Metric`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown name {given:?}; expected one of {expected}")]
pub struct ParseNameError {
    given: String,
    expected: String,
}

macro_rules! named {
    ($type:ident { $($variant:ident = $name:literal),* }) => {
        impl $type {
            /// Every choice.
            pub const ALL: &[$type] = &[$($type::$variant),*];

            /// The name used on the command line and in JSON.
            pub const fn name(self) -> &'static str {
                match self { $($type::$variant => $name),* }
            }
        }

        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.name())
            }
        }

        impl FromStr for $type {
            type Err = ParseNameError;

            fn from_str(text: &str) -> Result<Self, ParseNameError> {
                match text {
                    $($name => Ok($type::$variant),)*
                    _ => Err(ParseNameError { given: text.into(), expected: [$($name),*].join(", ") }),
                }
            }
        }
    };
}
named!(Algorithm {
    Auto = "auto", StepBfs = "step-bfs", StepDfs = "step-dfs", PushBfs = "push-bfs", PushDfs = "push-dfs"
});
named!(Metric {
    Pushes = "pushes", Moves = "moves", PushesMoves = "pushes-moves", MovesPushes = "moves-pushes"
});

/// Stops searches from another thread. Clones share one flag.
#[derive(Clone, Debug, Default)]
pub struct CancelHandle(Arc<AtomicBool>);

impl CancelHandle {
    /// A handle that is not yet cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes every search that holds this handle stop soon, with
    /// [`Limit::Cancelled`](crate::Limit::Cancelled).
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// How far a running search has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// States stored so far. Never falls.
    pub nodes: u64,
    /// Time since the search began.
    pub elapsed: Duration,
    /// Bytes that the search's tables hold now.
    pub memory: usize,
    /// The work done so far, in the unit of [`Search::advance`](crate::Search::advance).
    pub work: u64,
    /// The moves of the best solution so far. [`ProgressCallback::with_solution`] gives the solution.
    pub best_moves: Option<usize>,
    /// The pushes of that solution.
    pub best_pushes: Option<usize>,
    /// With [`Options::optimal`], the bound proved so far on the first criterion.
    pub lower_bound: Option<u32>,
}

/// A function that receives [`Progress`], on the thread that runs the search.
#[derive(Clone)]
pub struct ProgressCallback(Arc<Report>);

type Report = dyn Fn(&Progress, Option<&Moves>) + Send + Sync;

impl ProgressCallback {
    /// Wraps `callback`. The search waits for it, so it should be quick.
    pub fn new(callback: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        Self::with_solution(move |progress, _| callback(progress))
    }

    /// As [`new`](Self::new), for a function that also receives the best solution so far.
    pub fn with_solution(
        callback: impl Fn(&Progress, Option<&Moves>) + Send + Sync + 'static,
    ) -> Self {
        Self(Arc::new(callback))
    }

    pub(crate) fn call(&self, progress: &Progress, best: Option<&Moves>) {
        self.0(progress, best);
    }
}

impl fmt::Debug for ProgressCallback {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("ProgressCallback")
    }
}
