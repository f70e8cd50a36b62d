//! Making a lane of any `async` search that runs until it has an answer.

use std::sync::{Arc, Mutex};

use super::lane::{Lane, Pace, Report, SLICE, Team, Tools};
use crate::context::Context;
use crate::outcome::Limit;
use crate::runtime::{Coroutine, Restart, Task, lock};

/// Lets a search say how its slice is going.
pub(super) type SetPace<'a> = &'a (dyn Fn(Pace) + Sync);

/// Starts a search. It counts its work on the budget of the team that it is given, and so pauses at
/// the end of each slice.
type Start<const N: usize> =
    for<'a> fn(Team<'a, N>, Restart, SetPace<'a>) -> Task<'a, Result<Report<N>, Limit>>;

pub(super) struct Nested<'s, const N: usize> {
    team: Team<'s, N>,
    start: Start<N>,
    next: Restart,
    search: Option<Coroutine<'s, Result<Report<N>, Limit>>>,
    pace: Arc<Mutex<Pace>>,
}

impl<'s, const N: usize> Nested<'s, N> {
    pub fn lane(team: Team<'s, N>, first: Restart, start: Start<N>) -> Box<dyn Lane<'s, N> + 's> {
        Box::new(Self { team, start, next: first, search: None, pace: Arc::default() })
    }
}

impl<'s, const N: usize> Lane<'s, N> for Nested<'s, N> {
    fn advance<'a>(
        &'a mut self,
        tools: &'a mut Tools<'s, N>,
    ) -> Task<'a, Result<Report<N>, Limit>> {
        let Self { team, start, ref mut next, ref mut search, ref pace } = *self;
        let search = search.get_or_insert_with(|| {
            let (restart, pace) = (next.take(), Arc::clone(pace));
            Coroutine::new(Arc::new(team.context.budget.nested()), |budget| {
                Box::pin(async move {
                    let team =
                        Team { context: Context { budget: &budget, ..team.context }, ..team };
                    start(team, restart, &|now| *lock(&pace) = now).await
                })
            })
        });
        Box::pin(async move {
            let report = search.advance_within(SLICE, &mut tools.meter).await;
            report.unwrap_or_else(|| Ok(Report::Went(std::mem::take(&mut lock(pace)))))
        })
    }

    fn restart(&mut self) {
        (self.search, *lock(&self.pace)) = (None, Pace::Stalled);
    }
}
