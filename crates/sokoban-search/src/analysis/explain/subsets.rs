//! Whether some of a level's boxes could all be put on goals if the others were gone.
//!
//! The solver cannot be asked, since its tests and its backward search take every goal to be filled.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Cause;
use crate::board::{Bits, Board, Dir, Grid, Obstacles, PerSquare, Router, Sides, Sq, State, Way};
use crate::deadlock::{Freeze, Supply};
use crate::moves::legal;
use crate::outcome::Limit;
use crate::runtime::{Budget, Lease, Meter, Stopwatch};
use crate::store::StateSet;

/// The effort between looks at the clock.
const EFFORT_PER_CHECK: u64 = 4096;

/// [`Subsets`] of any width. Boxes are named by the squares that they start on.
pub(super) trait Judge {
    /// A box that could reach no goal even if it were alone.
    fn dead_box(&self) -> Option<Sq>;

    /// The goals that no box could reach even if it were alone.
    fn unreachable_goals(&self) -> Vec<Sq>;

    /// The boxes round each area that the worker is shut out of: the likeliest dead sets.
    fn fences(&self) -> Vec<Vec<Sq>>;

    /// Why `boxes` are dead, if that needs no search.
    fn plain_cause(&self, boxes: &[Sq]) -> Option<Cause>;

    /// Whether `boxes` are dead, or `None` if it would take more effort than `allowance` to tell.
    fn is_dead(&mut self, boxes: &[Sq], allowance: u64) -> Result<Option<bool>, Limit>;

    /// The effort spent so far. A unit is one push tried on a small board.
    fn spent(&self) -> u64;
}

pub(super) struct Subsets<'a, const N: usize> {
    board: Board<N>,
    freeze: Freeze<N>,
    /// For the square of each box, the goals that it could reach alone.
    within_reach: PerSquare<Bits<N>>,
    /// The fewest pushes from each square to any goal.
    to_goal: PerSquare<u16>,
    seen: StateSet<N>,
    /// States by the sum of `to_goal`, the latest first.
    open: BinaryHeap<(Reverse<u32>, u32)>,
    spent: u64,
    next_check: u64,
    stopwatch: Stopwatch<'a>,
    meter: Meter<'a>,
    lease: Lease,
}

impl<'a, const N: usize> Subsets<'a, N> {
    /// What a push costs at this width.
    const PUSH: u64 = 1 + N as u64 / 5;

    pub fn new(grid: &Grid, budget: &'a Budget, stopwatch: Stopwatch<'a>) -> Self {
        let board = Board::<N>::new(grid);
        let (obstacles, mut router) = (Obstacles::new(grid), Router::new(grid));
        let mut within_reach = PerSquare::new(grid.len(), Bits::EMPTY);
        for &square in &grid.boxes {
            let reach = board.reach(&State { boxes: Bits::single(square), worker: grid.worker });
            let start = [(square, board.sides_in(square, &reach))];
            let stops = router.explore(&obstacles, Way::Push, start, Router::ANYWHERE);
            let squares: Bits<N> = stops.iter().map(|stop| stop.square).collect();
            within_reach[square] = squares.with(square) & board.goals;
        }
        let mut to_goal = PerSquare::new(grid.len(), 0);
        let goals = grid.goals.iter().map(|&goal| (goal, Sides::ALL));
        for stop in router.explore(&obstacles, Way::Pull, goals, Router::ANYWHERE).iter().rev() {
            to_goal[stop.square] = stop.distance;
        }
        Self {
            freeze: Freeze::forward(&board),
            board,
            within_reach,
            to_goal,
            seen: StateSet::default(),
            open: BinaryHeap::new(),
            spent: 0,
            next_check: 0,
            stopwatch,
            meter: budget.meter(),
            lease: budget.lease(),
        }
    }

    fn spend(&mut self, pushes: u64) -> Result<(), Limit> {
        self.spent += pushes * Self::PUSH;
        if self.spent >= self.next_check {
            self.next_check = self.spent + EFFORT_PER_CHECK;
            self.stopwatch.check(self.meter.budget())?;
        }
        Ok(())
    }

    fn visit(&mut self, state: State<N>, left: u32) -> Result<(), Limit> {
        let (number, is_new) = self.seen.insert(&self.board.normalise(state).0, &self.lease)?;
        if is_new {
            self.meter.node()?;
            self.lease.push_heap(&mut self.open, (Reverse(left), number))?;
        }
        Ok(())
    }
}

impl<const N: usize> Judge for Subsets<'_, N> {
    fn dead_box(&self) -> Option<Sq> {
        self.board.grid.boxes.iter().copied().find(|&square| self.within_reach[square].is_empty())
    }

    fn unreachable_goals(&self) -> Vec<Sq> {
        let boxes = self.board.grid.boxes.iter();
        boxes
            .fold(self.board.goals, |rest, &square| rest - self.within_reach[square])
            .iter()
            .collect()
    }

    fn fences(&self) -> Vec<Vec<Sq>> {
        let (board, boxes) = (&self.board, self.board.start.boxes);
        let closed = board.floor - board.reach(&board.start);
        let mut fences = Vec::new();
        for corral in board.regions(closed - boxes) {
            let near = board.around(corral) & boxes;
            let far = board.around(board.flood(corral, closed)) & boxes;
            for fence in [near, board.around(near) & boxes, far] {
                fences.push(Vec::from_iter(fence.iter()));
            }
        }
        fences
    }

    fn plain_cause(&self, boxes: &[Sq]) -> Option<Cause> {
        let frozen = self.freeze.frozen(&self.board, boxes.iter().copied().collect());
        if !frozen.is_subset(self.board.goals) {
            return Some(Cause::Frozen);
        }
        // The roles are swapped: here each box needs a goal of its own.
        let supply = Supply::from_sources(boxes.iter().map(|&square| self.within_reach[square]));
        (!supply.is_met_by(self.board.goals)).then_some(Cause::TooFewGoals)
    }

    fn is_dead(&mut self, boxes: &[Sq], allowance: u64) -> Result<Option<bool>, Limit> {
        self.spend(1 + boxes.len() as u64 / 4)?;
        if self.plain_cause(boxes).is_some() {
            return Ok(Some(true));
        }
        let end = self.spent.saturating_add(allowance);
        self.seen.clear();
        self.open.clear();
        let start = State { boxes: boxes.iter().copied().collect(), ..self.board.start };
        self.visit(start, boxes.iter().map(|&square| u32::from(self.to_goal[square])).sum())?;
        while let Some((Reverse(left), number)) = self.open.pop() {
            let state = *self.seen.get(number);
            if state.boxes.is_subset(self.board.goals) {
                return Ok(Some(false));
            }
            if self.spent >= end {
                return Ok(None);
            }
            let reach = self.board.reach(&state);
            let movable = legal(&self.board, Way::Push, state.boxes, reach, self.board.live);
            for dir in Dir::ALL {
                for from in movable[dir as usize].iter() {
                    self.spend(1)?;
                    let to = self.board.grid.next(from, dir);
                    let boxes = state.boxes.moved(from, to);
                    if !self.freeze.is_dead_after(&self.board, boxes, to) {
                        let left =
                            left + u32::from(self.to_goal[to]) - u32::from(self.to_goal[from]);
                        self.visit(State { boxes, worker: from }, left)?;
                    }
                }
            }
        }
        Ok(Some(true))
    }

    fn spent(&self) -> u64 {
        self.spent
    }
}
