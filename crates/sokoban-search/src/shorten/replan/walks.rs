//! The cheapest walks, where turns have a price too.

use super::prices::{Cost, Prices};
use crate::board::{Dir, Grid, PerSquare, Sq};

/// More than any walk costs, with room to add to it.
const UNREACHED: Cost = Cost::MAX >> 1;

#[derive(Clone, Copy)]
struct Arrivals {
    /// The cheapest by a last step in each direction.
    by: [Cost; 4],
    least: Cost,
    is_queued: bool,
}

const NONE: Arrivals = Arrivals { by: [UNREACHED; 4], least: UNREACHED, is_queued: false };

pub(super) struct Walks<'a> {
    grid: &'a Grid,
    prices: Prices,
    start: Sq,
    arrivals: PerSquare<Arrivals>,
    /// The squares in the order of their visits. One comes again if a cheaper way to it turns up.
    queue: Vec<Sq>,
}

impl<'a> Walks<'a> {
    /// What the table takes for each square.
    pub const BYTES_PER_SQUARE: usize = size_of::<Arrivals>();

    pub fn new(grid: &'a Grid, prices: Prices) -> Self {
        let arrivals = PerSquare::new(grid.len(), NONE);
        Self { grid, prices, start: grid.worker, arrivals, queue: Vec::new() }
    }

    /// Finds every walk that costs up to `most`, for a worker who came to `start` by a step in
    /// `facing`. Returns the squares visited.
    pub fn spread(
        &mut self,
        (start, facing): (Sq, Option<Dir>),
        has_box: &PerSquare<bool>,
        most: Cost,
    ) -> usize {
        self.queue.drain(..).for_each(|square| self.arrivals[square] = NONE);
        let by = Dir::each(|dir| if facing == Some(dir) { 0 } else { UNREACHED });
        (self.start, self.arrivals[start]) = (start, Arrivals { by, least: 0, is_queued: true });
        self.queue.push(start);
        let mut visits = 0;
        while let Some(&square) = self.queue.get(visits) {
            visits += 1;
            self.arrivals[square].is_queued = false;
            for dir in Dir::ALL {
                let next = self.grid.next(square, dir);
                if has_box[next] || !self.grid.is_floor(next) {
                    continue;
                }
                let cost = self.leaving(square, dir) + self.prices.step;
                if cost < self.leaving(next, dir) && cost <= most {
                    let there = &mut self.arrivals[next];
                    (there.by[dir as usize], there.least) = (cost, there.least.min(cost));
                    if !std::mem::replace(&mut there.is_queued, true) {
                        self.queue.push(next);
                    }
                }
            }
        }
        visits
    }

    #[inline]
    fn leaving(&self, square: Sq, dir: Dir) -> Cost {
        let here = &self.arrivals[square];
        here.by[dir as usize].min(here.least + self.prices.player_line)
    }

    /// The cost of getting to `square` and turning to `dir`, if the worker gets there.
    #[inline]
    pub fn cost(&self, square: Sq, dir: Dir) -> Option<Cost> {
        Some(self.leaving(square, dir)).filter(|&cost| cost < UNREACHED)
    }

    /// Adds the steps of that walk.
    pub fn trace(&self, mut square: Sq, mut dir: Dir, steps: &mut Vec<Dir>) {
        let first = steps.len();
        while square != self.start {
            let here = &self.arrivals[square];
            if here.by[dir as usize] != self.leaving(square, dir) {
                dir = Dir::from_index(here.by.iter().position(|&it| it == here.least).unwrap_or(0));
            }
            steps.push(dir);
            square = self.grid.next(square, dir.opposite());
        }
        steps[first..].reverse();
    }
}
