//! Everywhere one box can go while the others stay put.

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

/// Reusable memory for a breadth-first search over (box square, worker's side).
pub(crate) struct Router {
    seen: PerSquare<u8>,
    stops: Vec<Stop>,
}

impl Router {
    /// Allows every square.
    pub const ANYWHERE: &[u64] = &[u64::MAX; 128];

    pub fn new(grid: &Grid) -> Self {
        Self { seen: PerSquare::new(grid.len(), 0), stops: Vec::with_capacity(grid.len()) }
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
        self.explore_within(obstacles, way, starts, u16::MAX, allowed)
    }

    /// As [`explore`](Self::explore), but no farther than `range` pushes or pulls.
    #[inline]
    pub fn explore_within(
        &mut self,
        obstacles: &Obstacles,
        way: Way,
        starts: impl IntoIterator<Item = (Sq, Sides)>,
        range: u16,
        allowed: &[u64],
    ) -> &[Stop] {
        self.clear();
        for (square, sides) in starts {
            self.start(obstacles, square, sides);
        }
        self.spread(obstacles, way, range, allowed, &[])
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
        self.clear();
        self.start(obstacles, square, sides);
        self.spread(obstacles, way, u16::MAX, allowed, ends)
    }

    fn clear(&mut self) {
        for stop in &self.stops {
            self.seen[stop.square] = 0;
        }
        self.stops.clear();
    }

    fn start(&mut self, obstacles: &Obstacles, square: Sq, sides: Sides) {
        for side in Sides(sides.0 & obstacles.free_sides(square).0).iter() {
            if !Sides(self.seen[square]).contains(side) {
                self.arrive(obstacles, square, side, 0, self.stops.len());
            }
        }
    }

    fn spread(
        &mut self,
        obstacles: &Obstacles,
        way: Way,
        range: u16,
        allowed: &[u64],
        ends: &[u64],
    ) -> &[Stop] {
        let mut index = 0;
        while let Some(&stop) = self.stops.get(index).filter(|stop| stop.distance < range) {
            let directions = match way {
                Way::Push => {
                    (stop.sides.0 << 2 | stop.sides.0 >> 2) & obstacles.free_sides(stop.square).0
                }
                Way::Pull => stop.sides.0,
            };
            for dir in Sides(directions).iter() {
                let (to, side) = (obstacles.grid().next(stop.square, dir), way.worker_side(dir));
                let unseen = Sides(obstacles.free_sides(to).0 & !self.seen[to]);
                if unseen.contains(side) && to.is_in(allowed) {
                    self.arrive(obstacles, to, side, stop.distance + 1, index);
                    if to.is_in(ends) {
                        return &self.stops;
                    }
                }
            }
            index += 1;
        }
        &self.stops
    }

    #[inline]
    fn arrive(&mut self, obstacles: &Obstacles, square: Sq, side: Dir, distance: u16, from: usize) {
        let cut = obstacles.cut(square);
        let sides = cut.joined_to(side);
        self.seen[square] |= sides.0;
        self.stops.push(Stop {
            square,
            distance,
            previous: from as u16,
            side,
            sides,
            regions: cut.regions,
            loops: cut.loops,
        });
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
            let board = Board::<1>::new(&grid);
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
            obstacles.set_boxes(others.iter());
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
