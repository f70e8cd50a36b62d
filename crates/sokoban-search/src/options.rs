//! What a caller can ask for.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

/// How to search, and when to give up.
///
/// Start from [`Options::default`] and set the fields.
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
    /// The most bytes that the search's tables may take. Default: 2 GiB.
    pub memory_limit: Option<usize>,
    /// How many threads to use; 0 counts as 1. Default: 1, which is deterministic.
    pub threads: usize,
    /// Lets another thread stop the search.
    pub cancel: Option<CancelHandle>,
    /// Called about ten times a second during a long search.
    pub progress: Option<ProgressCallback>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            algorithm: Algorithm::Auto,
            optimal: None,
            time_limit: Some(Duration::from_secs(60)),
            node_limit: None,
            memory_limit: Some(2 << 30),
            threads: 1,
            cancel: None,
            progress: None,
        }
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
}

/// A function that receives [`Progress`], on any of the search's threads but one call at a time.
#[derive(Clone)]
pub struct ProgressCallback(Arc<dyn Fn(&Progress) + Send + Sync>);

impl ProgressCallback {
    /// Wraps `callback`. The search waits for it, so it should be quick.
    pub fn new(callback: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        Self(Arc::new(callback))
    }

    pub(crate) fn call(&self, progress: &Progress) {
        self.0(progress);
    }
}

impl fmt::Debug for ProgressCallback {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("ProgressCallback")
    }
}
