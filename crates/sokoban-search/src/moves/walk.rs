//! Filling in the walking between pushes.

use super::Push;
use crate::board::{Dir, Grid, PerSquare, Sq};

/// The worker's steps that make `pushes` from the start, each walk as short as can be.
///
/// Stops at the first push that the worker cannot get to; the final replay then rejects it.
pub(crate) fn steps_for(grid: &Grid, pushes: &[Push]) -> Vec<Dir> {
    // Walls and boxes carry the highest stamp, so one comparison skips them and seen squares.
    const BLOCKED: u32 = u32::MAX;
    let mut stamp = PerSquare::new(grid.len(), BLOCKED);
    grid.floor_squares().for_each(|square| stamp[square] = 0);
    grid.boxes.iter().for_each(|&square| stamp[square] = BLOCKED);
    let mut onward = PerSquare::new(grid.len(), Dir::Left);
    let mut queue: Vec<Sq> = Vec::with_capacity(grid.len());
    let mut steps = Vec::new();
    let mut worker = grid.worker;
    for (round, push) in (1..).zip(pushes) {
        // Searching from the destination leaves directions that read forward from the worker.
        let behind = grid.next(push.from, push.dir.opposite());
        queue.clear();
        queue.push(behind);
        stamp[behind] = round;
        let mut head = 0;
        while stamp[worker] != round {
            let Some(&square) = queue.get(head) else { return steps };
            head += 1;
            for dir in Dir::ALL {
                let next = grid.next(square, dir);
                if stamp[next] < round {
                    stamp[next] = round;
                    onward[next] = dir.opposite();
                    queue.push(next);
                }
            }
        }
        while worker != behind {
            steps.push(onward[worker]);
            worker = grid.next(worker, onward[worker]);
        }
        steps.push(push.dir);
        worker = push.from;
        stamp[worker] = 0;
        stamp[grid.next(worker, push.dir)] = BLOCKED;
    }
    steps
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
