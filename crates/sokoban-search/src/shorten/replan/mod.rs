//! Improving a solution by any of the six measures, the other five breaking ties.
//!
//! This is a large-neighbourhood search. A window of the solution is cut out and a few of its boxes
//! are freed. The others keep their pushes, in order, and A* finds the best way for the free ones
//! between those. With no box free, that only straightens the walks. With all free and the whole
//! solution for a window, the search is exact.
//!
//! It looks only at where the solution leaves the boxes, so it serves a part of a level too.

mod prices;
mod walks;
mod window;

use prices::Prices;
use sokoban_model::Measure;
use window::{MAX_FREE, Planner, Shape};

use crate::board::{Dir, Grid, PerSquare, Sq};
use crate::context::Scoreboard;
use crate::moves::{Push, Solution};
use crate::outcome::Limit;
use crate::runtime::{Budget, Meter, cost};

/// Each kind of window: its free boxes, its box lines at first, and the lines that each rise in
/// effort adds.
const WINDOWS: [(usize, usize, usize); 4] = [(1, 24, 12), (2, 8, 3), (3, 5, 2), (MAX_FREE, 3, 1)];

/// The positions that a window's search may expand at first. Each rise in effort doubles them.
const EXPANSIONS: usize = 1500;
const MAX_EFFORT: usize = 12;

/// What may change at the end of a solution.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum End {
    /// The worker may end anywhere.
    Open,
    /// The last push stays, and so the worker ends on the same square.
    Kept,
}

/// A place in a solution: its start, or just after a push.
struct Cursor {
    pushes: usize,
    steps: usize,
    has_box: PerSquare<bool>,
    worker: Sq,
    /// The direction of the last push.
    facing: Option<Dir>,
}

impl Cursor {
    fn start(grid: &Grid) -> Self {
        let mut has_box = PerSquare::new(grid.len(), false);
        grid.boxes.iter().for_each(|&square| has_box[square] = true);
        Self { pushes: 0, steps: 0, has_box, worker: grid.worker, facing: None }
    }

    /// Goes past the next push.
    fn advance(&mut self, grid: &Grid, solution: &Solution) {
        let Push { from, dir } = solution.pushes[self.pushes];
        while self.worker != from {
            self.worker = grid.next(self.worker, solution.steps[self.steps]);
            self.steps += 1;
        }
        (self.has_box[from], self.has_box[grid.next(from, dir)]) = (false, true);
        (self.pushes, self.facing) = (self.pushes + 1, Some(dir));
    }
}

/// Improves `solution` until a limit stops it or nothing is left to try.
pub(crate) async fn replan(
    grid: &Grid,
    solution: Solution,
    (first, end): (Measure, End),
    scoreboard: &Scoreboard,
    budget: &Budget,
) -> Solution {
    let planner = Planner::new(grid, Prices::new(first), end, budget.lease());
    let mut replanner = Replanner { grid, solution, planner, scoreboard };
    // Whichever limit ends it, the solution is whole.
    let _ = replanner.run(&mut budget.meter()).await;
    replanner.solution
}

struct Replanner<'a> {
    grid: &'a Grid,
    solution: Solution,
    planner: Planner<'a>,
    scoreboard: &'a Scoreboard,
}

impl Replanner<'_> {
    async fn run(&mut self, meter: &mut Meter<'_>) -> Result<(), Limit> {
        self.sweep(Shape { free: 0, lines: 1, expansions: 1 }, meter).await?;
        let mut effort = 0;
        while effort <= MAX_EFFORT && !self.solution.pushes.is_empty() {
            let (expansions, mut has_gained) = (EXPANSIONS << effort, false);
            if self.grid.boxes.len() <= MAX_FREE {
                let whole = Shape { free: MAX_FREE, lines: usize::MAX, expansions: 4 * expansions };
                let start = &mut Cursor::start(self.grid);
                if self.planner.improve(&mut self.solution, start, whole, meter).await?.is_exact {
                    break;
                }
            }
            for (free, lines, growth) in WINDOWS {
                let shape = Shape { free, lines: lines + growth * effort, expansions };
                has_gained |= self.sweep(shape, meter).await?;
            }
            effort += usize::from(!has_gained);
        }
        Ok(())
    }

    /// Tries a window wherever the solution turns to another box, or with no box free at each push.
    /// Returns whether the first measure fell.
    async fn sweep(&mut self, shape: Shape, meter: &mut Meter<'_>) -> Result<bool, Limit> {
        let (grid, mut cursor, mut has_gained) = (self.grid, Cursor::start(self.grid), false);
        while let Some(next) = self.solution.pushes.get(cursor.pushes) {
            let ahead = cursor.facing.map(|facing| grid.next(cursor.worker, facing));
            if shape.free == 0 || ahead != Some(next.from) {
                let result = self.planner.improve(&mut self.solution, &mut cursor, shape, meter);
                has_gained |= result.await?.has_gained;
            }
            if cursor.pushes < self.solution.pushes.len() {
                cursor.advance(grid, &self.solution);
            }
            meter.work(cost::SOLUTION_STEP.each(1));
            meter.checkpoint().await?;
        }
        self.solution.steps.truncate(cursor.steps);
        self.scoreboard.show_solution(&self.solution);
        Ok(has_gained)
    }
}
