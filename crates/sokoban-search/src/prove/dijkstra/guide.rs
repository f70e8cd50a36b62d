//! The costs that steer both halves of the search.

use super::tour::{NEVER, PushCosts, Tours, relax};
use crate::board::{Dir, PerSquare, Sq, State, Way};
use crate::bound::{Assignment, MAX_MATCHED_BOXES};
use crate::context::Tables;
use crate::outcome::Limit;
use crate::runtime::{Boxed, Lease, Meter, cost};

/// Costs are in quarters of a move, or of a push.
pub(super) const WHOLE: u32 = 4;

pub(super) struct Guide {
    pub pushes: PushCosts,
    pub tours: Tours,
    /// A solution's length, in quarters, less its cost.
    pub offset: i32,
    /// Where the worker may end, and what that costs.
    pub ends: Vec<(Sq, u32)>,
}

impl Guide {
    /// With no `errands`, it has only the level's potential, which is ready at once. With some, it
    /// has their tours, and the mean of that potential and one for the way back.
    pub async fn new<const N: usize>(
        tables: &Tables<N>,
        errands: usize,
        lease: &Lease,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Limit> {
        let (board, grid) = (&*tables.board, &tables.board.grid);
        let (potential, distances) = tables.potential(meter).boxed().await?;
        let weight = if errands == 0 { 2 } else { 1 };
        let (mut pushes, live) =
            (PerSquare::new(grid.len(), [NEVER; 4]), tables.course(Way::Pull).live);
        for from in live.iter() {
            for dir in Dir::ALL {
                let (to, behind) = (grid.next(from, dir), grid.next(from, dir.opposite()));
                if live.contains(to)
                    && grid.is_floor(behind)
                    && let Some(cost) = potential.reduced_cost(distances, from, dir, to)
                {
                    pushes[from][dir as usize] = (cost * weight) as i32;
                }
            }
        }
        let mut ends = Vec::new();
        for worker in board.last_stands().iter() {
            // The height of a box on a goal in a doorway can depend on the worker's side.
            let left =
                potential.left(distances, Way::Push, &State { boxes: board.goals, worker }, meter);
            ends.push((worker, 2 * weight * left.unsigned_abs()));
            meter.checkpoint().await?;
        }
        let offset = 2 * weight as i32 * potential.left(distances, Way::Push, &board.start, meter);
        let mut guide = Self { pushes, tours: Tours::none(grid), offset, ends };
        if errands > 0 {
            guide.add_way_back(tables, meter).boxed().await?;
            guide.tours = Tours::new(grid, &guide.pushes, errands, lease, meter).boxed().await?;
        }
        Ok(guide)
    }

    /// Adds the reduced costs of a potential that measures how far the boxes are from their start.
    /// Alone, either potential lets many useless pushes go free.
    async fn add_way_back<const N: usize>(
        &mut self,
        tables: &Tables<N>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Limit> {
        let (board, grid) = (&*tables.board, &tables.board.grid);
        let distances = tables.distances(Way::Pull, meter).boxed().await?;
        let (mut assignment, mut work) = (Assignment::new(distances), 0);
        let mut heights = vec![0; grid.len()];
        if let Some(&(worker, _)) = self.ends.first()
            && distances.targets() <= MAX_MATCHED_BOXES
            && assignment
                .solve(distances, &State { boxes: board.goals, worker }, &mut work)
                .is_some()
        {
            assignment.lift(distances, grid.goals[0], worker);
            for square in board.live.iter() {
                let row = |side| distances.row_index_beside(square, side);
                let sides = Dir::ALL.map(|side| assignment.after_move(distances, row(side)));
                heights[square.index()] = sides.into_iter().fold(u32::MAX, u32::min) as i32;
            }
        }
        meter.work(work + cost::TOUR_WALK.each(2 * grid.len()));
        // Any heights will do, so long as no push raises a box by more than one.
        let rise = |from: Sq, dir| if self.pushes[from][dir as usize] < NEVER { 1 } else { NEVER };
        relax(grid, &mut heights, grid.floor_squares(), &rise);
        for from in grid.floor_squares() {
            for (cost, dir) in self.pushes[from].iter_mut().zip(Dir::ALL).filter(|it| *it.0 < NEVER)
            {
                *cost += 1 + heights[from.index()] - heights[grid.next(from, dir).index()];
            }
        }
        let total = |all: &[Sq]| all.iter().map(|it| heights[it.index()]).sum::<i32>();
        self.offset += 2 * (total(&grid.goals) - total(&grid.boxes));
        Ok(())
    }
}
