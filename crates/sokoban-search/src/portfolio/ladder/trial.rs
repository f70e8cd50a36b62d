//! The searches of one window, which are paused and taken up again, and what came of them.

use std::sync::Arc;

use crate::board::{Grid, Sq};
use crate::budget::{Budget, Meter};
use crate::moves::Push;
use crate::outcome::Limit;
use crate::portfolio::derived::{self, Answer};
use crate::portfolio::lanes::{MS, WINDOW_LANES};
use crate::strategy::shuffle::{self, Aim, Room};
use crate::task::Coroutine;

/// The shuffle settles most windows within this much work, and needs no tables, so the lanes wait.
const HEAD_START: u64 = 12 * MS;

/// One problem, which comes up at every rung that looks the same nearby.
#[derive(Default)]
pub(super) struct Trial {
    /// How many windows have proved too small.
    pub widenings: usize,
    /// The work that led to no solution.
    pub work: u64,
    pub solutions: Vec<Vec<Push>>,
    /// The searches of the current window, each with the work that it must wait for.
    searches: Vec<(Coroutine<'static, Answer>, u64)>,
}

impl Trial {
    pub fn is_running(&self) -> bool {
        !self.searches.is_empty()
    }

    /// The work that the paused searches have done, which their memory grows with.
    pub fn running_work(&self) -> u64 {
        self.searches.iter().map(|(search, _)| search.work()).sum()
    }

    /// Sets up the searches of `part`. The shuffle keeps the boxes to `stands`.
    pub fn begin<const N: usize>(
        &mut self,
        part: Grid,
        stands: Vec<Sq>,
        aim: Aim,
        budget: &Budget,
    ) {
        if let Aim::Goals = aim {
            let lanes = derived::search::<N>(part.clone(), WINDOW_LANES.iter().collect(), budget);
            self.searches.push((lanes, HEAD_START));
        }
        self.begin_shuffle(part, stands, aim, budget);
    }

    fn begin_shuffle(&mut self, part: Grid, stands: Vec<Sq>, aim: Aim, budget: &Budget) {
        let Some(room) = Room::new(&part, stands) else { return };
        let shuffle = Coroutine::new(Arc::new(budget.nested()), |budget| {
            Box::pin(async move { shuffle::search(&part, &room, &aim, &mut budget.meter()).await })
        });
        self.searches.push((shuffle, 0));
    }

    /// Frees the searches' memory. They would have to begin again.
    pub fn forget(&mut self) {
        self.searches.clear();
    }

    /// Searches for about so much `work`, or until the window is solved or proves too small.
    pub async fn advance(&mut self, work: u64, meter: &mut Meter<'_>) -> Result<(), Limit> {
        let start = meter.work_done();
        while meter.work_done() - start < work {
            let next = self.searches.iter_mut().min_by_key(|(search, wait)| search.work() + wait);
            let answer = match next {
                Some((search, _)) => search.advance_within(work.min(2 * MS), meter).await,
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
