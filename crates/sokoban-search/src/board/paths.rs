//! A search for shortest paths that costs only as much as it visits.

use super::{Dir, Grid, PerSquare, Sq};

pub(crate) const FAR: u16 = u16::MAX;

/// A step that costs this much or more is taken to cost one less.
const BUCKETS: usize = 32;

pub(crate) struct ShortestPaths {
    pub distance: PerSquare<u16>,
    previous: PerSquare<Sq>,
    /// The squares that have a distance.
    pub seen: Vec<Sq>,
    buckets: [Vec<Sq>; BUCKETS],
    visits: usize,
}

impl ShortestPaths {
    pub fn new(grid: &Grid) -> Self {
        Self {
            distance: PerSquare::new(grid.len(), FAR),
            previous: PerSquare::new(grid.len(), Sq::default()),
            seen: Vec::new(),
            buckets: Default::default(),
            visits: 0,
        }
    }

    /// Goes out over the floor from `seeds`, by the steps that have a `cost`, until `is_enough`
    /// accepts a square and the number of squares seen. Returns that square.
    pub fn spread(
        &mut self,
        grid: &Grid,
        seeds: impl IntoIterator<Item = Sq>,
        mut cost: impl FnMut(Sq, Dir) -> Option<u16>,
        mut is_enough: impl FnMut(Sq, usize) -> bool,
    ) -> Option<Sq> {
        self.seen.drain(..).for_each(|square| self.distance[square] = FAR);
        self.buckets.iter_mut().for_each(Vec::clear);
        let mut waiting = 0;
        for square in seeds {
            waiting += self.offer(square, square, 0);
        }
        let mut distance = 0;
        while waiting > 0 {
            let Some(square) = self.buckets[usize::from(distance) % BUCKETS].pop() else {
                distance += 1;
                continue;
            };
            waiting -= 1;
            if self.distance[square] != distance {
                continue;
            }
            self.visits += 1;
            if is_enough(square, self.seen.len()) {
                return Some(square);
            }
            for dir in Dir::ALL {
                let next = grid.next(square, dir);
                if self.distance[next] > distance
                    && grid.is_floor(next)
                    && let Some(cost) = cost(square, dir)
                {
                    // A way may be taken for shorter than it is, but never for no way.
                    let farther = distance.saturating_add(cost.min(BUCKETS as u16 - 1));
                    waiting += self.offer(next, square, farther.min(FAR - 1));
                }
            }
        }
        None
    }

    /// Goes out over the floor to `steps` from `seeds`.
    pub fn spread_within(&mut self, grid: &Grid, seeds: impl IntoIterator<Item = Sq>, steps: u16) {
        self.spread(grid, seeds, |_, _| None, |_, _| false);
        let mut head = 0;
        while let Some(&square) = self.seen.get(head).filter(|&&at| self.distance[at] < steps) {
            for next in Dir::each(|dir| grid.next(square, dir)) {
                if grid.is_floor(next) {
                    self.offer(next, square, self.distance[square] + 1);
                }
            }
            head += 1;
        }
        self.visits += head;
    }

    /// The squares visited since this was last asked.
    pub fn take_visits(&mut self) -> usize {
        std::mem::take(&mut self.visits)
    }

    /// Returns how many squares it queued.
    #[inline]
    fn offer(&mut self, square: Sq, from: Sq, distance: u16) -> usize {
        if distance >= self.distance[square] {
            return 0;
        }
        if self.distance[square] == FAR {
            self.seen.push(square);
        }
        (self.distance[square], self.previous[square]) = (distance, from);
        self.buckets[usize::from(distance) % BUCKETS].push(square);
        1
    }

    /// The way back from `square` to a seed, or no way if the wave did not get there.
    pub fn path(&self, square: Sq) -> impl Iterator<Item = Sq> {
        std::iter::successors(
            Some(square).filter(|&square| self.distance[square] != FAR),
            |&square| Some(self.previous[square]).filter(|&previous| previous != square),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::reference::track;

    #[test]
    fn a_way_too_long_to_count_is_still_a_way() {
        let grid = Grid::of_any_size(&track(120, 1).level);
        let goal = grid.goals[0];
        let found = ShortestPaths::new(&grid).spread(
            &grid,
            [grid.worker],
            |_, _| Some(30),
            |at, _| at == goal,
        );
        assert_eq!(found, Some(goal));
    }
}
