//! A lane that makes one attempt after another.

use super::attempt::Attempt;
use super::{Recipe, Step};
use crate::board::{State, Way};
use crate::outcome::Limit;
use crate::runtime::{Boxed, Restart, Task};
use crate::solve::lane::{Ending, Lane, Pace, Report, SLICE, Team, Tools};

struct FessLane<'s, const N: usize> {
    name: &'static str,
    recipe: &'static Recipe,
    team: Team<'s, N>,
    attempt: Option<Box<Attempt<'s, N>>>,
    next: Restart,
}

pub(crate) fn lane<'s, const N: usize>(
    name: &'static str,
    recipe: &'static Recipe,
    team: Team<'s, N>,
    first: Restart,
) -> Box<dyn Lane<'s, N> + 's> {
    Box::new(FessLane { name, recipe, team, attempt: None, next: first })
}

impl<'s, const N: usize> Lane<'s, N> for FessLane<'s, N> {
    fn advance<'a>(
        &'a mut self,
        tools: &'a mut Tools<'s, N>,
    ) -> Task<'a, Result<Report<N>, Limit>> {
        Box::pin(self.run_slice(tools))
    }

    fn restart(&mut self) {
        self.attempt = None;
    }

    fn spare_memory(&self) -> Option<usize> {
        self.attempt.as_ref().map(|attempt| attempt.search.memory())
    }

    fn path_to(&self, _way: Way, node: u32) -> Option<Vec<State<N>>> {
        self.attempt.as_ref()?.search.path_to(node)
    }
}

impl<'s, const N: usize> FessLane<'s, N> {
    async fn run_slice(&mut self, tools: &mut Tools<'s, N>) -> Result<Report<N>, Limit> {
        let Self { name, recipe, team: team @ Team { context, best_paths, .. }, .. } = *self;
        let way = recipe.way;
        if let Some(spent) = self.attempt.take_if(|attempt| attempt.allowance == 0) {
            // The macro evaluates its arguments only if it logs them.
            let picture =
                || spent.search.best_path().last().map(|best| context.board.picture(best));
            tracing::trace!(
                lane = name,
                "restarting; its best position was\n{}",
                picture().unwrap_or_default()
            );
        }
        let Attempt { search, allowance, patience, restart } = &mut **match &mut self.attempt {
            Some(attempt) => attempt,
            none => none.insert(Box::new(
                Attempt::begin(recipe, self.next.take(), context, &mut tools.meter).boxed().await?,
            )),
        };
        let (detector, meter, opened) = tools.for_way(team, way)?;
        let (start, best, cell) = (meter.work_done(), search.best_score(), search.best_cell());
        while meter.work_done() - start < SLICE {
            meter.checkpoint().await?;
            match search.step(detector, meter).await? {
                Step::Nothing => {}
                Step::Opened(node) => opened.push((search.state(node).hash() as u32, way, node)),
                Step::Exhausted => return Ok(Report::Ended(Ending::Unsolvable)),
                Step::Finished(path) => return Ok(Report::Ended(Ending::along(way, path))),
            }
        }
        *allowance = allowance.saturating_sub(meter.work_done() - start);
        if search.best_cell() != cell {
            *allowance = (*allowance).max(*patience);
        }
        if search.best_score() == best {
            return Ok(Report::Went(Pace::Stalled));
        }
        let path = search.best_path();
        if way == Way::Push {
            context.scoreboard.show_path(&context.tables.board, &path);
        }
        best_paths.set((name, way), restart.copy, path);
        Ok(Report::Went(Pace::Progressed))
    }
}
