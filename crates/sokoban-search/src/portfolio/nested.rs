//! Lanes that own a whole search, with restarts of its own, and run it a slice at a time.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::best_paths::BestPaths;
use super::relay::relay;
use super::spec::Nest;
use crate::board::{Grid, Sq};
use crate::budget::Meter;
use crate::moves::Push;
use crate::outcome::Limit;
use crate::strategy::{Context, Turn, splice};
use crate::task::{Boxed, Coroutine};

/// The pushes of a solution, or `None` if the real level is proved to have none.
type Answer = Result<Option<Vec<Push>>, Limit>;

pub(super) struct Nested<'s> {
    task: Coroutine<'s, Answer>,
    has_progressed: Arc<AtomicBool>,
}

impl<'s> Nested<'s> {
    /// Prepares a search that begins at `turn`.
    pub fn new<const N: usize>(
        nest: Nest,
        turn: Turn,
        context: Context<'s, N>,
        best_paths: &'s BestPaths<N>,
    ) -> Self {
        let has_progressed = Arc::<AtomicBool>::default();
        let (grid, progress) = (&context.board.grid, Arc::clone(&has_progressed));
        let task = Coroutine::new(Arc::new(context.budget.nested()), |budget| match nest {
            Nest::Splice => Box::pin(async move {
                let watcher = |rest: &Grid, boxes: &[Sq], worker: Sq| {
                    progress.store(true, Relaxed);
                    context.scoreboard.show_rest(grid, rest, boxes, worker);
                };
                let spliced = splice::solve(grid, turn, &watcher, &mut budget.meter()).await?;
                Ok(spliced.map(|spliced| spliced.pushes))
            }),
            Nest::Relay => Box::pin(async move {
                let context = Context { budget: &budget, ..context };
                relay(context, best_paths, turn).boxed().await.map(Some)
            }),
        });
        Self { task, has_progressed }
    }

    /// Does about `work` more, and returns the answer if there is one by then.
    pub async fn advance(&mut self, work: u64, meter: &mut Meter<'_>) -> Option<Answer> {
        self.task.advance_within(work, meter).await
    }

    /// Whether the search has bettered its best position since this was last asked.
    pub fn take_progress(&self) -> bool {
        self.has_progressed.swap(false, Relaxed)
    }
}
