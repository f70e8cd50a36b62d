//! What is done to one level, alike for every front.

mod guide;
mod part;
mod position;
mod stages;
mod start;
mod task;

use std::panic::{AssertUnwindSafe, catch_unwind};

pub use guide::{Guide, Retreat};
pub use position::position;
use sokoban_model::Entry;
use sokoban_search::Metric;
pub use start::position_after;
pub use task::Task;

use crate::report::{Analysis, Hint, Outcome, Status};
use crate::request::{Analyze, Limits, Optimize, Solve};
use crate::saved::{self, Best};

/// Finds a solution, or proves a shortest one. Whatever happens is an outcome: see its `status`.
pub fn solve(entry: &Entry, request: &Solve, limits: &Limits) -> Outcome {
    Task::solve(entry, request, limits).run()
}

/// Shortens a solution until it is proved the shortest or a limit is reached. If a first solution
/// has to be found, the limits cover both searches together.
pub fn optimize(entry: &Entry, request: &Optimize, limits: &Limits) -> Outcome {
    Task::optimize(entry, request, limits).run()
}

/// Names the next push. Following hints always reaches the end, since the process remembers the
/// solution behind each. A game does better with a [`Guide`] of its own.
pub fn hint(entry: &Entry, request: &Solve, limits: &Limits) -> Hint {
    Guide::shared().hint(entry, request, limits).run().into()
}

/// Solves a level or says why it cannot be solved, rates it, proves its optima, and finds what it
/// could do without. The limits of time and work are for all of that together.
pub fn analyze(entry: &Entry, request: &Analyze, limits: &Limits) -> Analysis {
    let level = match &entry.level {
        Ok(level) => level,
        Err(error) => return Analysis::failed(Status::Invalid, error),
    };
    let options = limits.search_options().with_require_push(request.require_push);
    let analyze = || {
        let best = Best::preferring_a_push(saved::solutions(entry, options.memory_limit));
        let known = [Metric::Pushes, Metric::Moves].map(|metric| best.by(metric).cloned());
        sokoban_design::analyze_from(level, &Vec::from_iter(known.into_iter().flatten()), &options)
    };
    surviving_panics(analyze)
        .map_or_else(|cause| Analysis::failed(Status::Error, cause), From::from)
}

/// The result of `search`, or else a message about its panic, so that a batch outlives it.
pub(crate) fn surviving_panics<T>(search: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(search)).map_err(|panic| {
        let owned = || panic.downcast_ref::<String>().map(String::as_str);
        let message = panic.downcast_ref::<&str>().copied().or_else(owned);
        format!("the search panicked: {}", message.unwrap_or("no message"))
    })
}
