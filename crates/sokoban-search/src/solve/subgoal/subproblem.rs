//! The searches of one window, which are paused and taken up again, and what came of them.

use std::sync::Arc;

use super::two_way;
use super::two_way::{Aim, Graph};
use crate::board::{Grid, Sq};
use crate::moves::Push;
use crate::outcome::Limit;
use crate::runtime::cost::MS;
use crate::runtime::{Budget, Coroutine, FairShare, Meter};
use crate::solve::lane::{Answer, SolvePart};

/// The two-way search settles most windows within this much work, and needs no tables, so the lanes wait.
const HEAD_START: u64 = 7 * MS;

/// One problem, which comes up at every subgoal that looks the same nearby.
#[derive(Default)]
pub(super) struct Subproblem {
    /// How many windows have proved too small.
    pub widenings: usize,
    /// The work that led to no solution.
    pub work: u64,
    pub solutions: Vec<Vec<Push>>,
    /// The searches of the current window, which get equal shares.
    searches: Vec<(Coroutine<'static, Answer>, FairShare)>,
}

impl Subproblem {
    pub fn is_running(&self) -> bool {
        !self.searches.is_empty()
    }

    /// The work that the paused searches have done, which their memory grows with.
    pub fn running_work(&self) -> u64 {
        self.searches.iter().map(|(search, _)| search.work()).sum()
    }

    /// Sets up the searches of `part`. The two-way search keeps the boxes to `stands`.
    pub fn begin(
        &mut self,
        part: Grid,
        stands: Vec<Sq>,
        aim: Aim,
        solve_part: SolvePart,
        budget: &Budget,
    ) {
        if let Aim::Goals = aim {
            let lanes = solve_part(part.clone(), budget);
            self.searches.push((lanes, FairShare::after(HEAD_START)));
        }
        let Some(graph) = Graph::new(&part, stands) else { return };
        let two_way = Coroutine::new(Arc::new(budget.nested()), |budget| {
            Box::pin(async move { two_way::search(&part, &graph, &aim, &mut budget.meter()).await })
        });
        self.searches.push((two_way, FairShare::default()));
    }

    /// Frees the searches' memory. They would have to begin again.
    pub fn forget(&mut self) {
        self.searches.clear();
    }

    /// Searches for about so much `work`, or until the window is solved or proves too small.
    pub async fn advance(&mut self, work: u64, meter: &mut Meter<'_>) -> Result<(), Limit> {
        let start = meter.work_done();
        while meter.work_done() - start < work {
            let next = self.searches.iter_mut().min_by_key(|(_, had)| *had);
            let answer = match next {
                Some((search, had)) => {
                    let before = search.work();
                    let answer = search.advance_within(work.min(2 * MS), meter).await;
                    had.charge(search.work() - before, 1);
                    answer
                }
                None => Some(Ok(None)),
            };
            let Some(answer) = answer else { continue };
            self.forget();
            if let Some(pushes) = answer? {
                self.solutions.push(pushes);
                return Ok(());
            }
            self.widenings += 1;
            break;
        }
        self.work += meter.work_done() - start;
        Ok(())
    }
}
