//! Which ends of a part will do.

use std::sync::Arc;

use super::Means;
use crate::analysis::{Exchange, Mailbox};
use crate::board::{Dir, Grid, PerSquare, Sq};
use crate::context::Finding;
use crate::engine::{Job, Launch, Tuning, engine};
use crate::outcome::{Limit, Status};
use crate::runtime::cost::{self, MS};
use crate::runtime::{Coroutine, Meter, Task, lock, resume};

/// The deadlock tests learn as they go, so an end is put to them this often.
const CHECKS: usize = 8;

/// The work for which the solver tries to prove an end lost.
const PROBE: u64 = 30 * MS;

pub(super) struct Judge<'a> {
    /// The level, with the target's boxes for goals if there is a target.
    whole: &'a Grid,
    rule: Rule,
    /// The ends that were proved lost: their boxes, and a square of the worker's region.
    lost: Vec<(Vec<Sq>, Sq)>,
}

enum Rule {
    /// The worker must be able to walk to this square, if there is one.
    Near(Option<Sq>),
    /// The level must not be lost, by the deadlock tests in this task.
    Alive(Task<'static, ()>, Arc<Mailbox>),
}

/// The squares that a worker on `from` can walk to.
pub(super) fn region(grid: &Grid, boxes: &[Sq], from: Sq) -> PerSquare<bool> {
    let [mut has_box, mut region] = [(); 2].map(|()| PerSquare::new(grid.len(), false));
    boxes.iter().for_each(|&square| has_box[square] = true);
    let mut open = vec![from];
    while let Some(square) = open.pop() {
        if grid.is_floor(square) && !has_box[square] && !region[square] {
            region[square] = true;
            open.extend(Dir::each(|dir| grid.next(square, dir)));
        }
    }
    region
}

/// Starts the default solver on `grid`.
pub(super) fn solver(grid: &Grid, means: &Means, seed: u16) -> Coroutine<'static, Finding> {
    let (scoreboard, threads) = (Arc::clone(&means.scoreboard), means.threads);
    let job = Job::Solve(Tuning { seed, ..Tuning::default() });
    Coroutine::new(Arc::new(means.budget.nested_on_another_level()), |budget| {
        engine(grid).launch(Launch { job, budget, scoreboard, threads })
    })
}

impl<'a> Judge<'a> {
    pub fn of_target(whole: &'a Grid, worker: Option<Sq>) -> Self {
        Self { whole, rule: Rule::Near(worker), lost: Vec::new() }
    }

    pub fn of_rectangle(whole: &'a Grid) -> Self {
        let mailbox = Arc::default();
        let rule = Rule::Alive(engine(whole).watch(Arc::clone(&mailbox)), mailbox);
        Self { whole, rule, lost: Vec::new() }
    }

    pub fn is_of_rectangle(&self) -> bool {
        matches!(self.rule, Rule::Alive(..))
    }

    /// Whether nothing that is quickly seen speaks against an end. `boxes` are all of the level's,
    /// in rising order.
    pub fn may_accept(&mut self, boxes: &[Sq], worker: Sq, meter: &mut Meter<'_>) -> bool {
        meter.work(cost::WAVE_SQUARE.each(self.whole.len()));
        let region = region(self.whole, boxes, worker);
        match &mut self.rule {
            Rule::Near(square) => square.is_none_or(|square| region[square]),
            _ if self.lost.iter().any(|(lost, worker)| lost == boxes && region[*worker]) => false,
            Rule::Alive(tests, mailbox) => {
                meter.work(cost::SPARSE_SQUARE.each(self.whole.len()));
                *lock(mailbox) = Exchange { boxes: boxes.to_vec(), worker, verdict: None };
                resume(tests.as_mut());
                lock(mailbox).verdict.is_none()
            }
        }
    }

    /// Whether an end will do.
    pub async fn accepts(
        &mut self,
        boxes: &[Sq],
        worker: Sq,
        means: &Means,
        meter: &mut Meter<'_>,
    ) -> Result<bool, Limit> {
        let is_solved = self.whole.goals.iter().all(|goal| boxes.binary_search(goal).is_ok());
        if is_solved {
            return Ok(self.is_of_rectangle() || self.may_accept(boxes, worker, meter));
        }
        for _ in 0..CHECKS {
            meter.checkpoint_now().await?;
            if !self.may_accept(boxes, worker, meter) {
                return Ok(false);
            }
        }
        let mut rest = self.whole.clone();
        (rest.boxes, rest.worker) = (boxes.to_vec(), worker);
        // What the probe sees is no progress of the part's.
        let quiet =
            Means { budget: Arc::clone(&means.budget), scoreboard: Arc::default(), threads: 1 };
        let finding = solver(&rest, &quiet, 0).advance_within(PROBE, meter).await;
        let is_lost = finding.is_some_and(|finding| finding.status == Status::Unsolvable);
        self.lost.extend(is_lost.then_some((rest.boxes, worker)));
        Ok(!is_lost)
    }
}
