//! Rivals to a solution, made by solving all of it or half of it afresh.
//!
//! Passes soon come to the best of one plan, and cannot change where many boxes are parked at once. The
//! default solver, led by the learned policy, knows nothing of that plan. Its way is long, but a few passes
//! show whether it ends up the shorter.

use std::ops::Range;

use super::reorder::reorder;
use super::report::Report;
use super::terrain::Terrain;
use super::vicinity::VicinitySearch;
use crate::board::{Bits, Board, Grid, State};
use crate::moves::{Push, Solution};
use crate::options::Metric;
use crate::outcome::Limit;
use crate::runtime::{Boxed, Budget, Meter, Rng, Task, cost};
use crate::solve::solve_derived;

/// The solver's work for each push that it is to replace. It doubles after each failure, up to the last.
const FIRST_EFFORT: u64 = 200_000;
const LAST_EFFORT: u64 = FIRST_EFFORT << 5;

/// The work of a solver that fails counts so many times, which leaves most of a hard level to the passes.
const FAILURE_WEIGHT: u64 = 3;

/// A rival is given up after this many passes in a row that gain nothing, and fewer the more it is behind.
fn patience(excess_pushes: usize) -> usize {
    64usize.div_ceil(4 + excess_pushes).max(2)
}

/// Makes one rival after another.
pub(super) struct Rivals {
    turns: u64,
    /// For the whole solution, and for a half. Shorter stretches gain next to nothing.
    efforts: [u64; 2],
    /// The work that they have had, by its weight.
    pub had: u64,
}

impl Rivals {
    pub fn new() -> Self {
        Self { turns: 0, efforts: [FIRST_EFFORT; 2], had: 0 }
    }

    /// Tries for a rival to `best` on each thread. Those found may be longer.
    pub async fn make<const N: usize>(
        &mut self,
        terrain: &Terrain<'_, N>,
        best: &Solution,
        threads: usize,
        budget: &Budget,
    ) -> Report {
        let (pushes, halves) = (best.pushes.len(), self.turns % 2 == 1);
        let length = if halves { pushes.div_ceil(2) } else { pushes };
        let effort = &mut self.efforts[usize::from(halves)];
        let attempts = (self.turns * threads as u64..).take(threads).map(|seed| {
            let middle = Rng::new(seed).below(pushes as u32) as usize;
            let start = middle.saturating_sub(length / 2).min(pushes - length);
            Attempt { terrain, best, stretch: start..start + length, effort: *effort, seed }
                .run(budget)
        });
        let mut report = Report::of_all(attempts.collect()).boxed().await;
        // The passes need much less memory, and may go on.
        report.ended =
            report.ended.or_else(|limit| (limit == Limit::Memory).then_some(()).ok_or(limit));
        self.turns += 1;
        if report.found.is_empty() {
            self.had += FAILURE_WEIGHT * report.work;
            *effort = (2 * *effort).min(LAST_EFFORT);
        } else {
            self.had += report.work;
        }
        report
    }
}

/// One try at replacing a `stretch` of the pushes of `best`.
struct Attempt<'a, const N: usize> {
    terrain: &'a Terrain<'a, N>,
    best: &'a Solution,
    stretch: Range<usize>,
    effort: u64,
    seed: u64,
}

impl<'a, const N: usize> Attempt<'a, N> {
    /// Solves the stretch, and shortens the result until it has fewer pushes than the best, or no hope.
    fn run(self, budget: &'a Budget) -> Task<'a, Report> {
        Box::pin(async move {
            let (&Terrain { board, potential, .. }, goal) = (self.terrain, self.best.pushes.len());
            let mut meter = budget.meter();
            let (solved, mut work) = (self.solve(&mut meter).boxed().await, meter.work_done());
            drop(meter);
            let Ok(Some(rival)) = solved else {
                return Report { found: Vec::new(), work, ended: solved.map(drop) };
            };
            let rival = reorder(board, rival, budget).boxed().await;
            let mut search = VicinitySearch::new(board, potential, Metric::Pushes, rival, budget);
            search.seed(self.seed);
            let (mut idle, mut ended) = (0, Ok(()));
            while let Some(excess) = search.best.pushes.len().checked_sub(goal)
                && idle < patience(excess)
                && ended.is_ok()
            {
                ended =
                    search.take_turn(u64::MAX, 1, budget).boxed().await.map(|done| work += done);
                idle = if search.best.pushes.len() < goal + excess { 0 } else { idle + 1 };
            }
            Report { found: vec![search.best], work, ended }
        })
    }

    /// The best solution with the default solver's way through the stretch, if that is found in time.
    async fn solve(&self, meter: &mut Meter<'_>) -> Result<Option<Solution>, Limit> {
        let (board, given, seed) = (self.terrain.board, &self.best.pushes, self.seed as u16);
        let grid = level_of(board, given, self.stretch.clone());
        meter.work(cost::SEGMENT_SQUARE.each(grid.len()));
        let mut solver = solve_derived::<N>(grid, seed, meter.budget());
        let answer = solver.advance_within(self.effort * self.stretch.len() as u64, meter).await;
        let Range { start, end } = self.stretch;
        let whole = |new: Vec<Push>| [&given[..start], &new, &given[end..]].concat();
        Ok(answer.transpose()?.flatten().map(|new| Solution::from_pushes(&board.grid, whole(new))))
    }
}

/// The level of doing what a `stretch` of `pushes` does.
fn level_of<const N: usize>(board: &Board<N>, pushes: &[Push], stretch: Range<usize>) -> Grid {
    let grid = &board.grid;
    let after = |state: State<N>, push: &Push| push.apply(grid, state.boxes);
    let start = pushes[..stretch.start].iter().fold(board.start, after);
    let exit = pushes.get(stretch.end).map(|next| grid.next(next.from, next.dir.opposite()));
    let goals = pushes[stretch].iter().fold(start, after).boxes;
    grid.part(board.floor, start, (goals, Bits::from_iter(exit)))
}

#[cfg(test)]
mod tests {
    use super::super::testing::wander;
    use super::*;
    use crate::context::Tables;
    use crate::moves::play;
    use crate::runtime::complete;
    use crate::testing::random_level;

    #[test]
    fn rivals_to_the_whole_and_to_a_half_solve_the_level_and_some_are_shorter() {
        let (budget, mut shorter) = (Budget::unlimited(), [0; 2]);
        for seed in 0..30 {
            let mut grid = Grid::new(&random_level(seed, 9, 8, 5)).unwrap();
            let given = wander::<2>(&mut grid, seed, 30);
            if given.pushes.is_empty() {
                continue;
            }
            let tables = Tables::<2>::new(&grid);
            let (potential, _) = complete(tables.potential(&mut budget.meter())).unwrap();
            let board = &*tables.board;
            let (terrain, mut rivals) =
                (Terrain::new(board, potential, budget.lease()), Rivals::new());
            for turn in 0..4 {
                let report = complete(rivals.make(&terrain, &given, 2, &budget));
                assert_eq!((report.found.len(), report.ended), (2, Ok(())), "{seed} {turn}");
                for rival in report.found {
                    let end = play(board, board.start, &rival.pushes);
                    assert_eq!(end.map(|end| end.boxes), Some(board.goals), "{seed} {turn}");
                    shorter[turn % 2] += u32::from(rival.pushes.len() < given.pushes.len());
                }
            }
        }
        assert!(shorter.iter().all(|&count| count >= 20), "{shorter:?}");
    }
}
