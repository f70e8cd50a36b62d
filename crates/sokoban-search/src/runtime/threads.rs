//! Running a few tasks side by side, and sharing data among them.

use std::panic::resume_unwind;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{Builder, scope};

use super::{Task, pause, resume};

/// A panic in another thread is raised when it is joined; until then the data is still usable.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs the first task on this thread and each other on its own, and returns the results in order.
///
/// When the tasks pause, their threads end, so a paused search holds none. A task for which the
/// system refuses a thread takes its turn on this one.
pub(crate) async fn side_by_side<T: Send>(mut tasks: Vec<Task<'_, T>>) -> Vec<T> {
    let mut results: Vec<Option<T>> = tasks.iter().map(|_| None).collect();
    loop {
        let unfinished = tasks.iter_mut().zip(&mut results).filter(|(_, result)| result.is_none());
        let mut turns: Vec<_> =
            unfinished.map(|(task, result)| || *result = resume(task.as_mut())).collect();
        run_all(turns.iter_mut().map(|turn| turn as Job).collect());
        drop(turns);
        if results.iter().all(Option::is_some) {
            return results.into_iter().flatten().collect();
        }
        pause().await;
    }
}

type Job<'a> = &'a mut (dyn FnMut() + Send);

fn run_all(mut turns: Vec<Job>) {
    let Some((first, others)) = turns.split_first_mut() else { return };
    if others.is_empty() {
        return first();
    }
    let started = scope(|scope| {
        let spawn = |turn| Builder::new().spawn_scoped(scope, turn).ok();
        let threads: Vec<_> = others.iter_mut().map_while(spawn).collect();
        let started = threads.len();
        first();
        threads.into_iter().for_each(|thread| thread.join().unwrap_or_else(|p| resume_unwind(p)));
        started
    });
    others[started..].iter_mut().for_each(|turn| turn());
}
