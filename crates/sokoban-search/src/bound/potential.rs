//! A lower bound that is a plain sum over the boxes.
//!
//! A minimum-cost matching of the start's boxes to the goals puts a price on each goal. The **height**
//! of a box, its potential, is its least distance to a goal less that goal's price. No push lowers a
//! box by more than one, and what it falls short of that is its **reduced cost**: 0 for a push straight
//! toward a goal, and 2 for one straight away. A push with none is **tight**. So every solution is as
//! long as the matching's total plus the reduced costs of all its pushes.

use super::Assignment;
use crate::board::{Board, Course, Dir, Distances, PerSquare, Sq, State, UNREACHABLE, Way};
use crate::outcome::Limit;
use crate::runtime::{Meter, cost};

/// Matching takes time in the cube of the boxes, and cannot be stopped midway.
pub(crate) const MAX_MATCHED_BOXES: usize = 200;

/// A first position of a search.
#[derive(Clone, Copy)]
pub(crate) struct Root<const N: usize> {
    pub state: State<N>,
    /// The pushes of a solution through it, less their reduced cost. May be negative.
    pub unhindered: i32,
}

/// The heights of one level.
pub(crate) struct Potential {
    /// For each row of the distance table.
    by_row: Vec<i32>,
    can_arrive: Vec<bool>,
    /// For each square, with the worker on the best side.
    by_square: PerSquare<i32>,
    /// The total height at the start, and the most that it can be at the end.
    start: i32,
    end: i32,
}

impl Potential {
    /// `distances` are the pushes to the goals. On a level with too many boxes to match, or no
    /// matching, every price is zero.
    pub async fn new<const N: usize>(
        board: &Board<N>,
        distances: &Distances<N>,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Limit> {
        let (mut assignment, mut work) = (Assignment::new(distances), 0);
        let is_priced = distances.targets() <= MAX_MATCHED_BOXES
            && assignment.solve(distances, &board.start, &mut work).is_some();
        if is_priced {
            // The estimate for one box moved anywhere is its height there, plus a constant.
            assignment.lift(distances, board.grid.boxes[0], board.start.worker);
        }
        let (mut by_row, mut can_arrive) = (Vec::with_capacity(distances.len()), Vec::new());
        for (index, row) in (0..distances.len() as u16).map(|index| (index, distances.row(index))) {
            meter.work(
                std::mem::take(&mut work)
                    + cost::HEIGHT.each(1)
                    + cost::ESTIMATE_ENTRY.each(row.len()),
            );
            meter.checkpoint().await?;
            let nearest = row.iter().copied().min().unwrap_or(UNREACHABLE);
            by_row.push(if is_priced {
                assignment.after_move(distances, index) as i32
            } else {
                nearest.into()
            });
            can_arrive.push(nearest < UNREACHABLE);
        }
        let sides = |square| {
            Dir::ALL.map(|side| by_row[usize::from(distances.row_index_beside(square, side))])
        };
        let lowest = |square| sides(square).into_iter().fold(i32::MAX, i32::min);
        let by_square = board.grid.squares().map(lowest).collect();
        let end = board.goals.iter().map(|goal| sides(goal).into_iter().fold(0, i32::max)).sum();
        let mut potential = Self { by_row, can_arrive, by_square, start: 0, end };
        potential.start = potential.total(distances, &board.start);
        Ok(potential)
    }

    fn total<const N: usize>(&self, distances: &Distances<N>, state: &State<N>) -> i32 {
        let rows = state.boxes.iter().map(|square| distances.row_index(square, state.worker));
        rows.map(|row| self.by_row[usize::from(row)]).sum()
    }

    /// A lower bound on the pushes of any solution.
    pub fn at_start(&self) -> u32 {
        (self.start - self.end).max(0) as u32
    }

    /// The pushes that a search going `way` needs from `state` if all are tight. May be negative.
    pub fn left<const N: usize>(
        &self,
        distances: &Distances<N>,
        way: Way,
        state: &State<N>,
        meter: &mut Meter,
    ) -> i32 {
        meter.work(cost::HEIGHT.each(distances.targets()));
        match way {
            Way::Push => self.total(distances, state) - self.end,
            Way::Pull => self.start - self.total(distances, state),
        }
    }

    /// The first positions of `course`.
    pub fn roots<const N: usize>(
        &self,
        course: &Course<N>,
        distances: &Distances<N>,
        meter: &mut Meter,
    ) -> Vec<Root<N>> {
        let root =
            |state| Root { unhindered: self.left(distances, course.way, &state, meter), state };
        course.roots().into_iter().map(root).collect()
    }

    /// The reduced cost of pushing a box `from` a square in `dir` `to` the next, or `None` if it can reach
    /// no goal from there.
    pub fn reduced_cost<const N: usize>(
        &self,
        distances: &Distances<N>,
        from: Sq,
        dir: Dir,
        to: Sq,
    ) -> Option<u32> {
        let height = |s| self.height_beside(distances, s, dir.opposite());
        let can_arrive =
            self.can_arrive[usize::from(distances.row_index_beside(to, dir.opposite()))];
        can_arrive.then(|| (1 + height(to) - height(from)).max(0) as u32)
    }

    /// The height of a box on `square`, with the worker anywhere else, on `worker`.
    #[inline]
    pub fn height_with<const N: usize>(
        &self,
        distances: &Distances<N>,
        square: Sq,
        worker: Sq,
    ) -> i32 {
        self.by_row[usize::from(distances.row_index(square, worker))]
    }

    /// The height of a box on `square`, with the worker on `side`.
    pub fn height_beside<const N: usize>(
        &self,
        distances: &Distances<N>,
        square: Sq,
        side: Dir,
    ) -> i32 {
        self.by_row[usize::from(distances.row_index_beside(square, side))]
    }

    /// The height of a box on `square`, with the worker on its best side.
    #[inline]
    pub fn height(&self, square: Sq) -> i32 {
        self.by_square[square]
    }
}
