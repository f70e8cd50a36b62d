//! Running a few jobs side by side.

use std::thread::{Builder, scope};

/// Runs the first job on this thread and each other on its own. If the system refuses a thread,
/// that job and the rest are left undone.
pub(super) fn side_by_side<'a, T: Send>(jobs: Vec<Box<dyn FnOnce() -> T + Send + 'a>>) -> Vec<T> {
    let mut jobs = jobs.into_iter();
    let Some(first) = jobs.next() else { return Vec::new() };
    scope(|scope| {
        let others: Vec<_> =
            jobs.map_while(|job| Builder::new().spawn_scoped(scope, job).ok()).collect();
        let mut results = vec![first()];
        for thread in others {
            results.push(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    })
}
