//! A solution cut into the moves that a pass follows.

use std::ops::Range;

use crate::board::{Dir, Grid, Sq, Way};
use crate::moves::Solution;

/// One box goes `from` one square `to` another while the rest stay put.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Move {
    pub from: Sq,
    pub to: Sq,
    /// That of its last push or pull. It has no other, unless the beam's moves may turn.
    pub dir: Dir,
}

impl Move {
    /// Where the worker stands before it, if it is straight.
    #[inline]
    pub fn stand(self, grid: &Grid, way: Way) -> Sq {
        grid.next(self.from, way.worker_side(self.dir))
    }

    /// Where it leaves the worker.
    #[inline]
    pub fn worker(self, grid: &Grid, way: Way) -> Sq {
        grid.next(self.to, way.worker_side(self.dir))
    }
}

/// A move of the solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Line {
    pub play: Move,
    /// The numbers of its pushes in the solution.
    pub pushes: Range<usize>,
    /// The steps walked since the last line.
    pub walk: u32,
}

impl Line {
    /// Its pushes, and the steps walked before them.
    pub fn moves(&self) -> usize {
        self.walk as usize + self.pushes.len()
    }
}

/// The lines of `solution`, in the order in which a search going `way` meets them. Each is as long as
/// can be, and straight unless they may make `turns`.
pub(super) fn lines(grid: &Grid, solution: &Solution, way: Way, turns: bool) -> Vec<Line> {
    let (mut lines, mut worker) = (Vec::<Line>::new(), grid.worker);
    let mut steps = solution.steps.iter();
    for (number, push) in solution.pushes.iter().enumerate() {
        // The first step onto the square of the next box to be pushed is that push.
        let walk = steps.position(|&dir| {
            worker = grid.next(worker, dir);
            worker == push.from
        });
        let to = grid.next(push.from, push.dir);
        match lines.last_mut() {
            Some(line) if line.play.to == push.from && (turns || line.play.dir == push.dir) => {
                (line.play.to, line.pushes.end) = (to, number + 1);
                if way == Way::Push {
                    line.play.dir = push.dir;
                }
            }
            _ => lines.push(Line {
                play: Move { from: push.from, to, dir: push.dir },
                pushes: number..number + 1,
                walk: walk.unwrap_or(0) as u32,
            }),
        }
    }
    if way == Way::Pull {
        lines.reverse();
        let mut walk = 0;
        for line in &mut lines {
            let Move { from, to, dir } = line.play;
            line.play = Move { from: to, to: from, dir: dir.opposite() };
            std::mem::swap(&mut line.walk, &mut walk);
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Dir::{Down, Left, Right, Up};
    use crate::testing::grid;

    #[test]
    fn a_box_that_turns_makes_two_lines_or_one_in_either_direction() {
        let grid = grid("########\n#      #\n#@ $   #\n#    . #\n########");
        let steps = vec![Right, Right, Right, Up, Right, Down];
        let solution = Solution::from_steps(&grid, steps);
        let listed = |way, turns| {
            let lines = lines(&grid, &solution, way, turns).into_iter();
            Vec::from_iter(lines.map(|line| (line.play.dir, line.pushes, line.walk)))
        };
        assert_eq!(listed(Way::Push, false), [(Right, 0..2, 1), (Down, 2..3, 2)]);
        assert_eq!(listed(Way::Pull, false), [(Up, 2..3, 0), (Left, 0..2, 2)]);
        assert_eq!(listed(Way::Push, true), [(Down, 0..3, 1)]);
        assert_eq!(listed(Way::Pull, true), [(Left, 0..3, 0)]);
    }
}
