//! Filling in the walking between pushes.

use super::Push;
use crate::board::{Dir, Grid, PerSquare, Sq};

/// Walls and boxes carry the highest stamp, so one comparison skips them and seen squares.
const BLOCKED: u32 = u32::MAX;

/// The worker's steps that make `pushes` from the start, each walk as short as can be.
///
/// Stops at the first push that the worker cannot get to; the final replay then rejects it.
pub(crate) fn steps_for(grid: &Grid, pushes: &[Push]) -> Vec<Dir> {
    let mut walker = Walker::new(grid);
    pushes.iter().all(|&push| walker.push(push));
    walker.steps
}

/// A worker who goes from the start to one push after another, by the shortest walks.
pub(crate) struct Walker<'a> {
    grid: &'a Grid,
    worker: Sq,
    pub steps: Vec<Dir>,
    /// The squares looked at so far.
    pub visited: usize,
    round: u32,
    stamp: PerSquare<u32>,
    onward: PerSquare<Dir>,
    queue: Vec<Sq>,
}

impl<'a> Walker<'a> {
    pub fn new(grid: &'a Grid) -> Self {
        let mut stamp = PerSquare::new(grid.len(), BLOCKED);
        grid.floor_squares().for_each(|square| stamp[square] = 0);
        grid.boxes.iter().for_each(|&square| stamp[square] = BLOCKED);
        let (onward, queue) =
            (PerSquare::new(grid.len(), Dir::Left), Vec::with_capacity(grid.len()));
        Self {
            grid,
            worker: grid.worker,
            steps: Vec::new(),
            visited: 0,
            round: 0,
            stamp,
            onward,
            queue,
        }
    }

    /// Walks to the free square `end`, if there is a way.
    pub fn walk(&mut self, end: Sq) -> bool {
        self.round += 1;
        let Self { grid, worker, round, stamp, onward, queue, .. } = self;
        // Searching from the destination leaves directions that read forward from the worker.
        queue.clear();
        queue.push(end);
        stamp[end] = *round;
        let mut head = 0;
        while stamp[*worker] != *round {
            let Some(&square) = queue.get(head) else { return false };
            head += 1;
            for dir in Dir::ALL {
                let next = grid.next(square, dir);
                if stamp[next] < *round {
                    stamp[next] = *round;
                    onward[next] = dir.opposite();
                    queue.push(next);
                }
            }
        }
        self.visited += head;
        while *worker != end {
            self.steps.push(onward[*worker]);
            *worker = grid.next(*worker, onward[*worker]);
        }
        true
    }

    /// Walks behind the box and pushes it, if there is a way.
    pub fn push(&mut self, Push { from, dir }: Push) -> bool {
        let has_way = self.walk(self.grid.next(from, dir.opposite()));
        if has_way {
            self.steps.push(dir);
            self.worker = from;
            (self.stamp[from], self.stamp[self.grid.next(from, dir)]) = (0, BLOCKED);
        }
        has_way
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::grid;

    #[test]
    fn the_worker_walks_round_the_box() {
        let grid = grid("######\n#    #\n#.$  #\n#@####\n######");
        let steps = steps_for(&grid, &[Push { from: grid.boxes[0], dir: Dir::Left }]);
        assert_eq!(steps, [Dir::Up, Dir::Up, Dir::Right, Dir::Right, Dir::Down, Dir::Left]);
    }
}
