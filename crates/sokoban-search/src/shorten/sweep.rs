//! Shortening a long solution a [segment](super::segment) at a time.

use super::reorder::reorder;
use super::segment::{Cutter, Segment, Size};
use super::vicinity::tighten;
use crate::board::{Board, Distances, Grid, Way, with_words};
use crate::bound::Potential;
use crate::context::Scoreboard;
use crate::moves::{Order, Push, Solution, Walker};
use crate::options::Metric;
use crate::outcome::Limit;
use crate::runtime::{Boxed, Budget, Task, cost, side_by_side};

/// A solution is long if it has more pushes than this, or more pushes times squares than that.
const LONG_PUSHES: usize = 2_000;
const LONG_PUSH_SQUARES: usize = 1_000_000;

/// The work for each line in the first sweep. It doubles after a sweep that gains little.
const FIRST_EFFORT: u64 = 4_000;
const LAST_EFFORT: u64 = FIRST_EFFORT << 10;

/// The sizes of the segments in one sweep after another, so that the cuts fall in new places.
const SIZES: [Size; 3] = [
    Size { lines: 64, squares: 320 },
    Size { lines: 200, squares: 768 },
    Size { lines: 120, squares: 4096 },
];

/// Whether a pass over all of `solution` would take too long.
pub(super) fn is_long(grid: &Grid, solution: &Solution) -> bool {
    let pushes = solution.pushes.len();
    pushes > LONG_PUSHES || pushes * grid.len() > LONG_PUSH_SQUARES
}

/// What the sweeps over one solution share.
#[derive(Clone, Copy)]
pub(crate) struct Sweeper<'a> {
    pub grid: &'a Grid,
    pub order: Order,
    pub budget: &'a Budget,
    pub threads: usize,
}

impl Sweeper<'_> {
    /// Sweeps until the solution is no longer long, nothing is left to try, or a limit is reached.
    pub async fn shorten(self, mut solution: Solution, scoreboard: &Scoreboard) -> Solution {
        let (mut effort, mut sizes) = (FIRST_EFFORT, SIZES.into_iter().cycle());
        let first = |solution: &Solution| self.order.key(solution.length()) >> 32;
        while is_long(self.grid, &solution)
            && effort <= LAST_EFFORT
            && let Some(size) = sizes.next()
        {
            let before = first(&solution);
            let stopped = self.sweep(&mut solution, size, effort, u64::MAX).boxed().await;
            scoreboard.show_solution(&solution);
            if stopped.is_err() {
                break;
            } else if first(&solution) >= before - before / 100 {
                effort *= 2;
            }
        }
        solution
    }

    /// One light sweep, as far as `allowance` goes.
    pub async fn polish(self, mut solution: Solution, allowance: u64) -> Solution {
        // What it gained before a limit is kept, and the limit is not the solution's concern.
        let _ = self.sweep(&mut solution, SIZES[0], FIRST_EFFORT, allowance).boxed().await;
        solution
    }

    async fn sweep(
        self,
        solution: &mut Solution,
        size: Size,
        effort: u64,
        allowance: u64,
    ) -> Result<(), Limit> {
        let Self { grid, budget, .. } = self;
        let (mut cutter, mut walker) = (Cutter::new(grid, solution), Walker::new(grid));
        let (mut meter, end) = (budget.meter(), budget.work().saturating_add(allowance));
        let (mut done, mut stopped) = (0, Ok(()));
        let mut uncut = std::iter::from_fn(|| cutter.next(size)).fuse();
        while budget.work() < end && stopped.is_ok() {
            let segments = Vec::from_iter(uncut.by_ref().take(self.threads));
            if segments.is_empty() {
                break;
            }
            let tasks = segments.iter().map(|segment| self.improve(segment, effort));
            let found = side_by_side(tasks.collect()).boxed().await;
            for (segment, found) in segments.iter().zip(found) {
                let given = &segment.solution.pushes;
                stopped = stopped.and(found.as_ref().map(drop).map_err(|&limit| limit));
                let pushes = found.ok().flatten();
                for &push in pushes.as_ref().unwrap_or(given) {
                    walker.push(segment.outer_push(grid, push));
                }
                done += given.len();
                meter.work(cost::SEGMENT_SQUARE.each(segment.grid.len()));
                meter.work(cost::STOP.each(std::mem::take(&mut walker.visited)));
            }
            stopped = stopped.and(meter.checkpoint_now().await);
        }
        let swept = rejoin(grid, solution, done, walker);
        let key = |solution: &Solution| self.order.key(solution.length());
        // A level that starts solved must keep a push.
        if let Some(swept) = swept.filter(|new| !new.pushes.is_empty() && key(new) < key(solution))
        {
            *solution = swept;
        }
        stopped
    }

    /// Better pushes for `segment`, if any are found.
    fn improve<'a>(
        self,
        segment: &'a Segment,
        effort: u64,
    ) -> Task<'a, Result<Option<Vec<Push>>, Limit>>
    where
        Self: 'a,
    {
        Box::pin(async move {
            let (grid, given) = (&segment.grid, &segment.solution);
            let key =
                |pushes: &[Push]| segment.length_of(pushes).map_or(u64::MAX, |l| self.order.key(l));
            if grid.boxes == grid.goals && key(&[]) < u64::MAX {
                return Ok(Some(Vec::new()));
            }
            // A node costs more on a wider board.
            let allowance = effort * segment.lines as u64 * (8 + grid.layout.words as u64) / 12;
            let task: Task<_> =
                with_words!(grid, N => Box::pin(self.tighten::<N>(segment, allowance)));
            let found = task.await?.pushes;
            Ok((key(&found) < key(&given.pushes)).then_some(found))
        })
    }

    async fn tighten<const N: usize>(
        self,
        segment: &Segment,
        allowance: u64,
    ) -> Result<Solution, Limit> {
        let (board, lease) = (Box::new(Board::<N>::new(&segment.grid)), self.budget.lease());
        let mut meter = self.budget.meter();
        meter.node()?;
        let distances =
            Distances::new(&board, Way::Push, board.goals, &lease, &mut meter).boxed().await?;
        let potential = Potential::new(&board, &distances, &mut meter).boxed().await?;
        drop(meter);
        let given = reorder(&board, segment.solution.clone(), self.budget).boxed().await;
        let metric = match self.order {
            Order::PushesFirst => Metric::PushesMoves,
            Order::MovesFirst => Metric::MovesPushes,
        };
        Ok(tighten(&board, &potential, given, metric, allowance, self.budget).boxed().await)
    }
}

/// The steps of `walker`, which stand for the first `done` pushes of `given`, and then the rest.
fn rejoin(grid: &Grid, given: &Solution, done: usize, mut walker: Walker) -> Option<Solution> {
    if let Some(&next) = given.pushes.get(done) {
        let (mut worker, mut pushes) = (grid.worker, given.pushes[..=done].iter().peekable());
        // The first step onto the square of the next box to be pushed is that push.
        let made = given.steps.iter().position(|&dir| {
            worker = grid.next(worker, dir);
            pushes.next_if(|push| push.from == worker);
            pushes.peek().is_none()
        })?;
        walker.push(next).then(|| walker.steps.extend(&given.steps[made + 1..]))?;
    }
    Some(Solution::from_steps(grid, walker.steps))
}
