//! Whether a board can be solved, as far as a moment's work can tell.
//!
//! This tells boxes from goals where their looks do not: with the two exchanged, few levels work.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use crate::Square;
use crate::grid::Grid;

/// A named room. None of its cells is on the grid's border.
pub struct Board<'a> {
    grid: &'a Grid,
    squares: &'a [Square],
    room: &'a [usize],
    steps: [isize; 4],
    /// The pushes that take a lone box from each cell to a goal.
    to_goal: Vec<Option<usize>>,
}

impl<'a> Board<'a> {
    pub fn new(grid: &'a Grid, squares: &'a [Square], room: &'a [usize]) -> Board<'a> {
        let columns = grid.x.count as isize;
        let mut board =
            Board { grid, squares, room, steps: [1, columns, -1, -columns], to_goal: Vec::new() };
        board.to_goal = board.spread(Square::has_goal, 2);
        board
    }

    /// Whether a box is stuck already, a goal is out of every box's way, or there is no push.
    pub fn is_plainly_lost(&self) -> bool {
        let (boxes, from_box) = (self.cells(Square::has_box), self.spread(Square::has_box, -1));
        let is_solid = |cell: usize| !self.is_open(cell) || self.squares[cell].has_box();
        boxes
            .iter()
            .any(|&cell| self.is_stuck(cell, &is_solid, &|cell| self.squares[cell] == Square::Box))
            || self.cells(Square::has_goal).iter().any(|&cell| from_box[cell].is_none())
            || self.cells(Square::has_worker).iter().any(|&worker| {
                self.pushes(&self.grid.flood(&[worker], |cell| !is_solid(cell)), &is_solid)
                    .is_empty()
            })
    }

    /// Whether there is a solution, if a search that visits `budget` squares can tell.
    pub fn is_solvable(&self, mut budget: usize) -> Option<bool> {
        let worker = *self.cells(Square::has_worker).first()?;
        let mut waiting = BinaryHeap::from([(Reverse(0), self.cells(Square::has_box), worker)]);
        let mut seen = BTreeSet::new();
        let walls: Vec<bool> = self.squares.iter().map(|square| !square.is_inside()).collect();
        while let Some((_, boxes, worker)) = waiting.pop() {
            if boxes.iter().all(|&cell| self.squares[cell].has_goal()) {
                return Some(true);
            }
            let mut solid = walls.clone();
            boxes.iter().for_each(|&cell| solid[cell] = true);
            let is_solid = |cell: usize| solid.get(cell) != Some(&false);
            let reach = self.grid.flood(&[worker], |cell| !solid[cell]);
            budget = budget.checked_sub(reach.len() + boxes.len() + 20)?;
            let is_loose =
                |cell: usize| self.is_open(cell) && solid[cell] && !self.squares[cell].has_goal();
            if self.is_stuck_near(worker, &is_solid, &is_loose)
                || !seen.insert((boxes.clone(), reach.iter().min().copied()))
            {
                continue;
            }
            for (from, to) in self.pushes(&reach, &is_solid) {
                let mut next: Vec<usize> =
                    boxes.iter().map(|&cell| if cell == from { to } else { cell }).collect();
                next.sort_unstable();
                budget = budget.checked_sub(boxes.len())?;
                let left: usize = next.iter().filter_map(|&cell| self.to_goal[cell]).sum();
                waiting.push((Reverse(left), next, from));
            }
        }
        Some(false)
    }

    fn cells(&self, wanted: fn(Square) -> bool) -> Vec<usize> {
        self.room.iter().copied().filter(|&cell| wanted(self.squares[cell])).collect()
    }

    fn is_open(&self, cell: usize) -> bool {
        self.squares.get(cell).is_some_and(|square| square.is_inside())
    }

    /// How many steps a lone box needs from the squares that pass `start`, if the worker needs the
    /// square `worker` steps ahead of it: -1 to push, and 2 to pull.
    fn spread(&self, start: fn(Square) -> bool, worker: isize) -> Vec<Option<usize>> {
        let mut queue = self.cells(start);
        let mut distances = vec![None; self.squares.len()];
        queue.iter().for_each(|&cell| distances[cell] = Some(0));
        let mut done = 0;
        while let Some(&cell) = queue.get(done) {
            done += 1;
            for by in self.steps {
                let to = cell.wrapping_add_signed(by);
                if self.is_open(to)
                    && self.is_open(cell.wrapping_add_signed(worker * by))
                    && distances[to].is_none()
                {
                    distances[to] = distances[cell].map(|steps: usize| steps + 1);
                    queue.push(to);
                }
            }
        }
        distances
    }

    /// Each box that can be pushed from `reach` to a square with a way to a goal, and that square.
    fn pushes(&self, reach: &[usize], is_solid: &impl Fn(usize) -> bool) -> Vec<(usize, usize)> {
        let mut pushes = Vec::new();
        for &cell in reach {
            for by in self.steps {
                let (from, to) = (cell.wrapping_add_signed(by), cell.wrapping_add_signed(2 * by));
                if is_solid(from)
                    && self.is_open(from)
                    && !is_solid(to)
                    && self.to_goal[to].is_some()
                {
                    pushes.push((from, to));
                }
            }
        }
        pushes
    }

    /// Whether the box on `cell` has no way to a goal, or is in a solid block of four squares of
    /// which one `is_loose`: a box that is not on a goal.
    fn is_stuck(
        &self,
        cell: usize,
        is_solid: &impl Fn(usize) -> bool,
        is_loose: &impl Fn(usize) -> bool,
    ) -> bool {
        self.to_goal[cell].is_none()
            || (0..4).any(|turn| {
                let (a, b) = (self.steps[turn], self.steps[(turn + 1) % 4]);
                let block = [0, a, b, a + b].map(|by| cell.wrapping_add_signed(by));
                block.into_iter().all(is_solid) && block.into_iter().any(is_loose)
            })
    }

    /// Whether a box beside the worker, such as the one just pushed, is stuck.
    fn is_stuck_near(
        &self,
        worker: usize,
        is_solid: &impl Fn(usize) -> bool,
        is_loose: &impl Fn(usize) -> bool,
    ) -> bool {
        self.grid.beside(worker).any(|cell| {
            self.is_open(cell) && is_solid(cell) && self.is_stuck(cell, is_solid, is_loose)
        })
    }
}
