//! The reduced cost of each push or pull, as one direction of search sees it.

use super::Potential;
use crate::board::{Course, Dir, Distances, PerSquare, Sides, Sq, Way};

/// The reduced cost of a move that is in no solution. As a bound, it means this much or more.
pub(super) const MOST: u8 = u8::MAX;

/// A dearer move counts as this, which only weakens a bound. It must differ from
/// [`MOST`]: a [`Split`](super::Split) leaves those moves to both of the bounds that it adds.
const MOST_COUNTED: u8 = MOST - 1;

/// The [reduced cost](Potential) of moving a box from each square in each direction.
#[derive(Clone)]
pub(crate) struct ReducedCosts {
    of_move: PerSquare<[u8; 4]>,
    /// By square and the worker's side. It falls by one with each tight move.
    heights: PerSquare<[i32; 4]>,
    /// The directions that are tight.
    pub(super) tight: PerSquare<Sides>,
    /// The directions whose reduced cost is counted elsewhere. A box that can take one is free.
    pub(super) exits: PerSquare<Sides>,
}

impl ReducedCosts {
    /// `distances` are those from which `potential` was made.
    pub fn new<const N: usize>(
        course: &Course<N>,
        potential: &Potential,
        distances: &Distances<N>,
    ) -> Self {
        let (grid, sign) = (&course.board.grid, if course.way == Way::Push { 1 } else { -1 });
        let mut costs = Self {
            of_move: PerSquare::new(grid.len(), [MOST; 4]),
            heights: PerSquare::new(grid.len(), [0; 4]),
            tight: PerSquare::new(grid.len(), Sides::default()),
            exits: PerSquare::new(grid.len(), Sides::default()),
        };
        for from in course.live.iter() {
            costs.of_move[from] = Dir::ALL.map(|dir| {
                let to = grid.next(from, dir);
                let reduced_cost = match course.way {
                    _ if !course.live.contains(to) => None,
                    Way::Push => potential.reduced_cost(distances, from, dir, to),
                    Way::Pull => potential.reduced_cost(distances, to, dir.opposite(), from),
                };
                reduced_cost
                    .map_or(MOST, |reduced_cost| reduced_cost.min(MOST_COUNTED.into()) as u8)
            });
            costs.heights[from] =
                Dir::ALL.map(|side| sign * potential.height_beside(distances, from, side));
            costs.tight[from] = Sides::matching(|dir| costs.of_move(from, dir) == 0);
        }
        costs
    }

    #[inline]
    pub fn of_move(&self, from: Sq, dir: Dir) -> u8 {
        self.of_move[from][dir as usize]
    }

    /// The most that a search with these costs counts for a move.
    #[cfg(test)]
    pub fn counted(&self, from: Sq, dir: Dir) -> u8 {
        if self.exits[from].contains(dir) { 0 } else { self.of_move(from, dir) }
    }

    /// The height of a box on `square`, with the worker on `side`.
    #[inline]
    pub fn height(&self, square: Sq, side: Dir) -> i32 {
        self.heights[square][side as usize]
    }

    /// The height of a box on `square`, with the worker on the best side.
    #[inline]
    pub(super) fn lowest(&self, square: Sq) -> i32 {
        self.heights[square].into_iter().fold(i32::MAX, i32::min)
    }

    /// The directions from `square` that are not tight, but do not lose the box.
    pub(super) fn detours(&self, square: Sq) -> Sides {
        Sides::matching(|dir| (1..MOST).contains(&self.of_move(square, dir)))
    }
}
