//! Lanes that own a whole search, with restarts of its own, and run it a slice at a time.

use std::sync::{Arc, Mutex};

use super::best_paths::BestPaths;
use super::derived::Answer;
use super::factor::factor;
use super::ladder::climb;
use super::relay::relay;
use super::spec::Nest;
use crate::board::{Grid, Sq};
use crate::budget::{Meter, lock};
use crate::strategy::{Context, Turn, splice};
use crate::task::{Boxed, Coroutine};

/// How a slice went, short of an answer.
#[derive(Clone, Copy, Default)]
pub(super) enum Pace {
    #[default]
    Stalled,
    /// The search has bettered its best position.
    Progressed,
    /// It has run out of things to try.
    Idle,
}

pub(super) struct Nested<'s> {
    task: Coroutine<'s, Answer>,
    pace: Arc<Mutex<Pace>>,
}

impl<'s> Nested<'s> {
    /// Prepares a search that begins at `turn`.
    pub fn new<const N: usize>(
        nest: Nest,
        turn: Turn,
        context: Context<'s, N>,
        best_paths: &'s BestPaths<N>,
    ) -> Self {
        let pace = Arc::<Mutex<Pace>>::default();
        let (grid, shared) = (&context.board.grid, Arc::clone(&pace));
        let report = move |pace| *lock(&shared) = pace;
        let task = Coroutine::new(Arc::new(context.budget.nested()), |budget| match nest {
            Nest::Splice => Box::pin(async move {
                let watcher = |rest: &Grid, boxes: &[Sq], worker: Sq| {
                    report(Pace::Progressed);
                    context.scoreboard.show_rest(grid, rest, boxes, worker);
                };
                let spliced = splice::solve(grid, turn, &watcher, &mut budget.meter()).await?;
                Ok(spliced.map(|spliced| spliced.pushes))
            }),
            Nest::Ladder => Box::pin(async move {
                let context = Context { budget: &budget, ..context };
                climb(context, turn, &report).boxed().await.map(Some)
            }),
            Nest::Factor => Box::pin(async move {
                let context = Context { budget: &budget, ..context };
                factor(context, turn).boxed().await
            }),
            Nest::Relay => Box::pin(async move {
                let context = Context { budget: &budget, ..context };
                relay(context, best_paths, turn).boxed().await.map(Some)
            }),
        });
        Self { task, pace }
    }

    /// Does about `work` more, and returns the answer if there is one by then.
    pub async fn advance(&mut self, work: u64, meter: &mut Meter<'_>) -> Option<Answer> {
        self.task.advance_within(work, meter).await
    }

    /// How the search has fared since this was last asked.
    pub fn take_pace(&self) -> Pace {
        std::mem::take(&mut lock(&self.pace))
    }
}
