//! Everywhere one box can go while the others stay put.

use super::obstacles::Floor;
use super::{Dir, Grid, Obstacles, PerSquare, Sides, Sq, Way};

/// A square that the box reaches, with the worker in one region beside it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stop {
    pub square: Sq,
    /// The fewest pushes or pulls that get here.
    pub distance: u16,
    /// The index of the stop before this one. A starting stop names itself.
    pub previous: u16,
    /// The side on which the worker arrives.
    pub side: Dir,
    /// The sides that the worker can walk to.
    pub sides: Sides,
    /// The regions that the box adds by standing here.
    pub regions: i8,
    /// The ways round an island of wall that it closes.
    pub loops: u8,
}

impl Stop {
    #[inline(always)]
    fn new(floor: &Floor, square: Sq, side: Dir, distance: u16, previous: usize) -> Self {
        let cut = floor.cut(square);
        let (previous, sides) = (previous as u16, cut.joined_to(side));
        Self { square, distance, previous, side, sides, regions: cut.regions, loops: cut.loops }
    }
}

/// Reusable memory for a breadth-first search over (box square, worker's side).
pub(crate) struct Router {
    /// The sides of each square that the worker has been on, and [`BARRED`] and [`ENDS`].
    marks: PerSquare<u8>,
    /// The words of the sets that the marks show. One box's are much like the last one's, so only
    /// the difference is marked.
    allowed: Vec<u64>,
    ends: Vec<u64>,
    stops: Vec<Stop>,
}

/// The box may not enter the square.
const BARRED: u8 = 1 << 4;
/// The search ends when it does.
const ENDS: u8 = 1 << 5;

impl Router {
    /// Allows every square.
    pub const ANYWHERE: &[u64] = &[u64::MAX; 128];
    const NOWHERE: &[u64] = &[0; 128];

    pub fn new(grid: &Grid) -> Self {
        let words = grid.layout.words;
        Self {
            marks: PerSquare::new(64 * words, 0),
            allowed: Self::ANYWHERE[..words].to_vec(),
            ends: Self::NOWHERE[..words].to_vec(),
            stops: Vec::with_capacity(grid.len()),
        }
    }

    /// Lists the stops of a box in order of distance, the starting ones first.
    ///
    /// Each start is a square and the sides that the worker may begin on. The box must not be
    /// among `obstacles`. It enters only the squares in the words of `allowed`.
    #[inline]
    pub fn explore(
        &mut self,
        obstacles: &Obstacles,
        way: Way,
        starts: impl IntoIterator<Item = (Sq, Sides)>,
        allowed: &[u64],
    ) -> &[Stop] {
        self.clear(allowed, Self::NOWHERE);
        for (square, sides) in starts {
            self.start(&obstacles.floor(), square, sides);
        }
        self.spread(obstacles, way, u16::MAX)
    }

    /// As [`explore`](Self::explore) from one start, but no farther than `range` pushes or pulls.
    pub fn explore_within(
        &mut self,
        obstacles: &Obstacles,
        way: Way,
        (square, sides): (Sq, Sides),
        range: u16,
        allowed: &[u64],
    ) -> &[Stop] {
        self.clear(allowed, Self::NOWHERE);
        self.start(&obstacles.floor(), square, sides);
        self.spread(obstacles, way, range)
    }

    /// As [`explore`](Self::explore) from one start, but ends at the first stop in the words of `ends`.
    pub fn explore_until(
        &mut self,
        obstacles: &Obstacles,
        way: Way,
        (square, sides): (Sq, Sides),
        allowed: &[u64],
        ends: &[u64],
    ) -> &[Stop] {
        self.clear(allowed, ends);
        self.start(&obstacles.floor(), square, sides);
        self.spread(obstacles, way, u16::MAX)
    }

    #[inline(always)]
    fn clear(&mut self, allowed: &[u64], ends: &[u64]) {
        let marks = self.marks.as_mut_slice();
        self.stops.iter().for_each(|stop| marks[stop.square.index()] &= BARRED | ENDS);
        self.stops.clear();
        remark(marks, &mut self.allowed, allowed, BARRED);
        remark(marks, &mut self.ends, ends, ENDS);
    }

    #[inline(always)]
    fn start(&mut self, floor: &Floor, square: Sq, sides: Sides) {
        let mut unseen = sides.0 & floor.free_sides(square).0 & !self.marks[square];
        while let Some(side) = Sides(unseen).iter().next() {
            let stop = Stop::new(floor, square, side, 0, self.stops.len());
            self.marks[square] |= stop.sides.0;
            unseen &= !stop.sides.0;
            self.stops.push(stop);
        }
    }

    #[inline(always)]
    fn spread(&mut self, obstacles: &Obstacles, way: Way, range: u16) -> &[Stop] {
        let (marks, stops) = (self.marks.as_mut_slice(), &mut self.stops);
        match way {
            Way::Push => spread::<true>(obstacles, range, marks, stops),
            Way::Pull => spread::<false>(obstacles, range, marks, stops),
        }
        &self.stops
    }
}

/// Flips `mark` on each square that is in only one of two sets, and makes the `old` set the `new`.
#[inline(always)]
fn remark(marks: &mut [u8], old: &mut [u64], new: &[u64], mark: u8) {
    if old.iter().zip(new).fold(0, |any, (old, new)| any | (old ^ new)) == 0 {
        return;
    }
    for ((old, new), marks) in old.iter_mut().zip(new).zip(marks.as_chunks_mut::<64>().0) {
        let mut changed = std::mem::replace(old, *new) ^ new;
        while changed != 0 {
            marks[changed.trailing_zeros() as usize % 64] ^= mark;
            changed &= changed - 1;
        }
    }
}

#[inline(never)]
fn spread<const PUSHES: bool>(
    obstacles: &Obstacles,
    range: u16,
    marks: &mut [u8],
    stops: &mut Vec<Stop>,
) {
    let (floor, way) = (obstacles.floor(), if PUSHES { Way::Push } else { Way::Pull });
    let (marks, mut index) = (&mut marks[..floor.len()], 0);
    while let Some(&stop) = stops.get(index).filter(|stop| stop.distance < range) {
        let possible = match way {
            Way::Push => (stop.sides.0 << 2 | stop.sides.0 >> 2) & floor.free_sides(stop.square).0,
            Way::Pull => stop.sides.0,
        };
        // Testing all four ways costs less than a branch for each.
        let new = Sides::matching(
            #[inline(always)]
            |dir| {
                let (to, side) = (floor.next(stop.square, dir), 1 << way.worker_side(dir) as u8);
                let blocked = if PUSHES { 0 } else { !floor.free_sides(to).0 & side };
                (marks[to.index()] | blocked) & (BARRED | side) == 0
            },
        );
        for dir in Sides(possible & new.0).iter() {
            let (to, side) = (floor.next(stop.square, dir), way.worker_side(dir));
            let next = Stop::new(&floor, to, side, stop.distance + 1, index);
            marks[to.index()] |= next.sides.0;
            stops.push(next);
            if marks[to.index()] & ENDS != 0 {
                return;
            }
        }
        index += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Board, State};
    use crate::moves::legal;
    use crate::testing::random_level;

    #[test]
    fn stops_are_the_positions_that_single_moves_of_one_box_reach() {
        for (seed, way) in (0..150).flat_map(|seed| [(seed, Way::Push), (seed, Way::Pull)]) {
            let grid = Grid::new(&random_level(seed, 9, 8, 5)).unwrap();
            let board = Board::<2>::new(&grid);
            let from = grid.boxes[0];
            let others = board.start.boxes.without(from);
            let region =
                |square, worker| board.reach(&State { boxes: others.with(square), worker });

            let mut expected = vec![(from, region(from, grid.worker), 0)];
            let mut index = 0;
            while let Some(&(square, reach, distance)) = expected.get(index) {
                let movable = legal(&board, way, others.with(square), reach, board.floor);
                for dir in Dir::ALL.into_iter().filter(|&d| movable[d as usize].contains(square)) {
                    let to = grid.next(square, dir);
                    let reach = region(to, grid.next(to, way.worker_side(dir)));
                    if !expected.iter().any(|seen| (seen.0, seen.1) == (to, reach)) {
                        expected.push((to, reach, distance + 1));
                    }
                }
                index += 1;
            }

            let mut obstacles = Obstacles::new(&grid);
            obstacles.set_boxes(&others);
            let start = [(from, board.sides_in(from, &expected[0].1))];
            let mut router = Router::new(&grid);
            let stops = router.explore(&obstacles, way, start, Router::ANYWHERE);
            assert_eq!(stops.len().max(1), expected.len(), "seed {seed}");
            for stop in stops {
                let reach = region(stop.square, grid.next(stop.square, stop.side));
                assert!(expected.contains(&(stop.square, reach, stop.distance)), "seed {seed}");
            }
        }
    }
}
