//! One position, changed in place at a cost that hardly depends on the size of the board.

use super::neighbourhood::NOWHERE;
use super::outside::Outside;
use crate::board::{Dir, FAR, Grid, PerSquare, ShortestPaths, Sides, Sq, splits_locally};

/// A way round a box is sought among so many squares.
const MAX_DETOUR: usize = 256;

pub(super) struct Position<'g> {
    grid: &'g Grid,
    pub worker: Sq,
    /// The box that is being routed, whose square counts as free.
    pub lifted: Option<Sq>,
    regions: Outside,
    /// The numbers of a neighbourhood that has no squares, so that all the floor is outside it.
    numbers: PerSquare<u8>,
    wave: ShortestPaths,
}

impl<'g> Position<'g> {
    pub fn new(grid: &'g Grid, boxes: &[Sq], worker: Sq) -> Self {
        let (mut regions, numbers) = (Outside::new(grid), PerSquare::new(grid.len(), NOWHERE));
        regions.label_all(grid, boxes.iter().copied(), &numbers);
        Self { grid, worker, lifted: None, regions, numbers, wave: ShortestPaths::new(grid) }
    }

    pub fn is_free(&self, square: Sq) -> bool {
        self.regions.is_open(square) || self.lifted == Some(square)
    }

    pub fn move_box(&mut self, from: Sq, to: Sq) {
        self.regions.open(self.grid, from, NOWHERE);
        self.regions.close(self.grid, to, &self.numbers);
    }

    /// The sides of the box on `square` that the worker can walk to.
    pub fn sides(&mut self, square: Sq) -> Sides {
        let own = self.regions.region(self.worker);
        Sides::matching(|side| self.regions.region(self.grid.next(square, side)) == own)
    }

    /// The sides that a worker on `worker` could walk to, without going far, if the lifted box were
    /// next to him on `square`.
    pub fn sides_if_placed(&mut self, square: Sq, worker: Sq) -> Sides {
        let (grid, free) = (self.grid, self.free_sides(square));
        if !splits_locally(grid.ring_mask(square, |near| !self.is_free(near))) {
            return free;
        }
        let Self { regions, lifted, wave, .. } = self;
        let step = |from: Sq, dir: Dir| {
            let to = grid.next(from, dir);
            (to != square && (regions.is_open(to) || *lifted == Some(to))).then_some(1)
        };
        let mut missing = free.0.count_ones();
        wave.spread(grid, [worker], step, |at, seen| {
            missing -= u32::from(Dir::ALL.into_iter().any(|side| grid.next(square, side) == at));
            missing == 0 || seen > MAX_DETOUR
        });
        Sides::matching(|side| wave.distance[grid.next(square, side)] != FAR)
    }

    pub fn free_sides(&self, square: Sq) -> Sides {
        Sides::matching(|side| self.is_free(self.grid.next(square, side)))
    }

    /// The squares visited since this was last asked.
    pub fn take_visits(&mut self) -> usize {
        self.regions.take_visits() + self.wave.take_visits()
    }
}
