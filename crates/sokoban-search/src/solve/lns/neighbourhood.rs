//! The part of the board that one repair works on.

use std::ops::Range;

use super::{Mask, bit, members};
use crate::board::{Dir, Grid, PerSquare, Sq};

/// The number of the first square of the rim. Those of the area come before it.
pub(super) const RIM: u8 = 128;

/// The number of every square that is not in the neighbourhood.
pub(super) const NOWHERE: u8 = u8::MAX;

/// The most boxes that one repair plans afresh.
pub(super) const MAX_BOXES: usize = 16;

/// Some squares of any shape, numbered: an area for the free boxes, and the rim round it.
pub(super) struct Neighbourhood {
    pub area: Vec<Sq>,
    pub rim: Vec<Sq>,
    pub number: PerSquare<u8>,
    pub next: [[u8; 4]; 256],
    /// Sorts the numbers row by row.
    pub rank: [u16; 256],
    /// The free boxes, and where the script leaves them.
    pub owners: Vec<u16>,
    pub ends: Mask,
    /// The goals of the area that no other box ends on, and those of them that the search aims at.
    pub goals: Mask,
    pub targets: Mask,
    /// For each square of the area, the cost of leaving it empty if it is such a goal, and of
    /// leaving a box on it if not.
    pub costs: Vec<u32>,
    /// For each square of the area, how much farther from an empty goal it is than the nearest.
    pub detours: Vec<u8>,
}

impl Neighbourhood {
    pub fn new(grid: &Grid) -> Self {
        Self {
            area: Vec::new(),
            rim: Vec::new(),
            number: PerSquare::new(grid.len(), NOWHERE),
            next: [[NOWHERE; 4]; 256],
            rank: [0; 256],
            owners: Vec::new(),
            ends: 0,
            goals: 0,
            targets: 0,
            costs: Vec::new(),
            detours: Vec::new(),
        }
    }

    pub fn clear(&mut self) {
        self.area
            .drain(..)
            .chain(self.rim.drain(..))
            .for_each(|square| self.number[square] = NOWHERE);
        self.owners.clear();
    }

    /// Adds `square` to the area, and its open neighbours to the rim, if they fit.
    pub fn include(&mut self, grid: &Grid, square: Sq, is_open: impl Fn(Sq) -> bool) -> bool {
        let old = self.number[square];
        if old < RIM {
            return true;
        }
        if self.area.len() == usize::from(RIM) || self.rim.len() + 4 > usize::from(NOWHERE - RIM) {
            return false;
        }
        if old != NOWHERE {
            self.rim.swap_remove(usize::from(old - RIM));
            self.rim.get(usize::from(old - RIM)).inspect(|&&moved| self.number[moved] = old);
        }
        self.number[square] = self.area.len() as u8;
        self.area.push(square);
        for next in Dir::each(|dir| grid.next(square, dir)) {
            if self.number[next] == NOWHERE && is_open(next) {
                self.number[next] = RIM + self.rim.len() as u8;
                self.rim.push(next);
            }
        }
        true
    }

    /// Fills in [`next`](Self::next) and [`rank`](Self::rank), once the area is whole.
    pub fn connect(&mut self, grid: &Grid) {
        for &square in self.area.iter().chain(&self.rim) {
            let (number, (column, row)) =
                (usize::from(self.number[square]), grid.layout.place(square));
            self.next[number] = Dir::each(|dir| self.number[grid.next(square, dir)]);
            self.rank[number] = (row * grid.layout.columns + column) as u16;
        }
    }

    /// The numbers of the area, and of the rim.
    pub fn parts(&self) -> [Range<usize>; 2] {
        [0..self.area.len(), RIM.into()..usize::from(RIM) + self.rim.len()]
    }

    pub fn numbers(&self) -> impl Iterator<Item = u8> + use<> {
        self.parts().into_iter().flatten().map(|number| number as u8)
    }

    /// The whole area, and the whole rim.
    pub fn all(&self) -> [Mask; 2] {
        [&self.area, &self.rim]
            .map(|part| Mask::MAX.checked_shr(Mask::BITS - part.len() as u32).unwrap_or(0))
    }

    /// `square` as a part of the area, and as a part of the rim.
    #[inline]
    pub fn masks(&self, square: Sq) -> [Mask; 2] {
        match self.number[square] {
            NOWHERE => [0, 0],
            number @ RIM.. => [0, bit(number)],
            number => [bit(number), 0],
        }
    }

    /// What it costs to end with the free boxes on `boxes`, after so many pushes of them.
    pub fn cost(&self, boxes: Mask, pushes: usize) -> u32 {
        members(boxes ^ self.goals).map(|number| self.costs[usize::from(number)]).sum::<u32>()
            + pushes as u32
    }

    /// Whether the box on `number` makes a block of four with `boxes` and walls, not all on goals.
    #[inline]
    pub fn is_frozen(&self, boxes: Mask, number: u8) -> bool {
        let next = |number: u8, dir: usize| self.next[usize::from(number)][dir % 4];
        let is_in = |set: Mask, number: u8| number < RIM && set & bit(number) != 0;
        let is_solid = |number: u8| number == NOWHERE || is_in(boxes, number);
        (0..4).any(|dir| {
            let (a, b) = (next(number, dir), next(number, dir + 1));
            is_solid(a) && is_solid(b) && {
                let corner = if a == NOWHERE { next(b, dir) } else { next(a, dir + 1) };
                is_solid(corner)
                    && [number, a, b, corner]
                        .into_iter()
                        .any(|number| is_in(boxes & !self.goals, number))
            }
        })
    }
}
