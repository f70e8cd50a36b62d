//! What a box would cut off, answered in constant time for every square.
//!
//! The board is planar, so a box separates two of its sides exactly when it closes a ring of
//! obstacles between them: when the obstacles that it touches on either hand already belong to
//! one cluster of walls and boxes. Labelling the clusters once replaces a flood per square.

use super::clusters::Clusters;
use super::{Dir, Grid, PerSquare, Sides, Sq};

/// The effect of putting a box on a square.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cut {
    /// For each free side, the sides that the worker can still walk to from it.
    joined: [u8; 4],
    /// The change in the number of regions of free floor.
    pub regions: i8,
    /// How many ways round an island of wall are closed.
    pub loops: u8,
}

impl Cut {
    #[inline]
    pub fn joined_to(&self, side: Dir) -> Sides {
        Sides(self.joined[side as usize])
    }
}

/// How the eight neighbours alone divide the free sides of a square.
#[derive(Clone, Copy)]
struct Surroundings {
    free: u8,
    /// The number of runs of obstacles between free sides.
    gaps: u8,
    /// For each run, the ring position of one of its obstacles.
    obstacle: [u8; 4],
    /// For each run, the free sides between it and the next one clockwise.
    sides_after: [u8; 4],
}

static SURROUNDINGS: [Surroundings; 256] = {
    let mut table = [surroundings(0); 256];
    let mut blocked = 0;
    while blocked < 256 {
        table[blocked] = surroundings(blocked as u8);
        blocked += 1;
    }
    table
};

const fn surroundings(blocked: u8) -> Surroundings {
    const fn is_blocked(blocked: u8, position: usize) -> bool {
        blocked >> (position % 8) & 1 != 0
    }
    let mut result = Surroundings { free: 0, gaps: 0, obstacle: [0; 4], sides_after: [0; 4] };
    let mut before_first_gap = 0;
    let mut side = 0;
    while side < 4 {
        if !is_blocked(blocked, 2 * side) {
            result.free |= 1 << side;
            let (corner, previous) = ((2 * side + 7) % 8, (2 * side + 6) % 8);
            if is_blocked(blocked, corner) || is_blocked(blocked, previous) {
                let obstacle = if is_blocked(blocked, corner) { corner } else { previous };
                result.obstacle[result.gaps as usize] = obstacle as u8;
                result.gaps += 1;
            }
            match result.gaps {
                0 => before_first_gap |= 1 << side,
                gaps => result.sides_after[gaps as usize - 1] |= 1 << side,
            }
        }
        side += 1;
    }
    result.sides_after[result.gaps.saturating_sub(1) as usize] |= before_first_gap;
    result
}

/// Whether a box amid these blocked neighbours (see [`Grid::ring_mask`]) could split a region.
#[inline]
pub(crate) fn splits_locally(blocked: u8) -> bool {
    SURROUNDINGS[usize::from(blocked)].gaps > 1
}

/// The walls and a set of boxes, grouped into clusters that touch.
pub(crate) struct Obstacles<'g> {
    grid: &'g Grid,
    /// Each square's blocked neighbours.
    blocked: PerSquare<u8>,
    /// Each obstacle's number: islands of wall first, then boxes.
    number: PerSquare<u16>,
    boxes: Vec<Sq>,
    /// The label of a cluster is an island if it holds one.
    clusters: Clusters,
}

/// The number of a square that holds no obstacle.
const FREE: u16 = u16::MAX;

impl<'g> Obstacles<'g> {
    /// The walls alone.
    pub fn new(grid: &'g Grid) -> Self {
        let (squares, mut clusters) = (grid.squares(), Clusters::default());
        clusters.reset(grid.islands);
        Self {
            grid,
            blocked: squares.map(|square| grid.ring_mask(square, |s| !grid.is_floor(s))).collect(),
            number: grid.island.clone(),
            boxes: Vec::new(),
            clusters,
        }
    }

    /// Replaces the boxes.
    pub fn set_boxes(&mut self, boxes: impl Iterator<Item = Sq>) {
        while let Some(square) = self.boxes.pop() {
            self.toggle(square);
            self.number[square] = FREE;
        }
        self.boxes.extend(boxes);
        self.place_boxes();
    }

    /// Not generic, so that it is compiled once.
    fn place_boxes(&mut self) {
        self.clusters.reset(self.grid.islands + self.boxes.len() as u16);
        for index in 0..self.boxes.len() {
            let (number, square) = (self.grid.islands + index as u16, self.boxes[index]);
            self.number[square] = number;
            self.toggle(square);
            let (mut touching, mut last) = (self.blocked[square], FREE);
            while touching != 0 {
                let other = self.grid.ring[square][touching.trailing_zeros() as usize % 8];
                if self.number[other] != last {
                    last = self.number[other];
                    self.clusters.touch(number, last);
                }
                touching &= touching - 1;
            }
        }
        self.clusters.find();
    }

    /// Calls `visit` with the box on `square` taken away.
    #[inline]
    pub fn without<T>(&mut self, square: Sq, visit: impl FnOnce(&Self) -> T) -> T {
        // Only a box between two runs of obstacles can hold a cluster together.
        let may_split = splits_locally(self.blocked[square]);
        self.toggle(square);
        if may_split {
            self.clusters.set_lifted(self.number[square], true);
        }
        let result = visit(self);
        if may_split {
            self.clusters.set_lifted(self.number[square], false);
        }
        self.toggle(square);
        result
    }

    #[inline]
    fn toggle(&mut self, square: Sq) {
        for (position, &neighbour) in self.grid.ring[square].iter().enumerate() {
            self.blocked[neighbour] ^= 1 << (position ^ 4);
        }
    }

    /// How many ways round an island of wall the boxes close.
    pub fn closed_loops(&self) -> u32 {
        (0..self.grid.islands).filter(|&i| self.clusters.label[usize::from(i)] != i).count() as u32
    }

    #[inline]
    pub fn grid(&self) -> &'g Grid {
        self.grid
    }

    #[inline]
    pub fn free_sides(&self, square: Sq) -> Sides {
        Sides(SURROUNDINGS[usize::from(self.blocked[square])].free)
    }

    /// The effect of adding a box on the free `square`.
    #[inline]
    pub fn cut(&self, square: Sq) -> Cut {
        let local = &SURROUNDINGS[usize::from(self.blocked[square])];
        let whole = Cut { joined: [local.free; 4], regions: -i8::from(local.free == 0), loops: 0 };
        if local.gaps < 2 {
            return whole;
        }
        let cluster_at = |gap: usize| {
            let obstacle = self.grid.ring[square][usize::from(local.obstacle[gap] % 8)];
            self.clusters.label[usize::from(self.number[obstacle])]
        };
        let gaps = usize::from(local.gaps).min(4);
        let mut cut = whole;
        let mut walled = 0u8;
        let mut clusters = [FREE; 4];
        for gap in 0..gaps {
            clusters[gap] = cluster_at(gap);
            match (0..gap).rfind(|&earlier| clusters[earlier] == clusters[gap]) {
                Some(earlier) => {
                    let inside = local.sides_after[earlier..gap].iter().fold(0, |a, b| a | b);
                    for (side, joined) in cut.joined.iter_mut().enumerate() {
                        *joined &= if inside >> side & 1 != 0 { inside } else { !inside };
                    }
                    cut.regions += 1;
                }
                None => walled += u8::from(clusters[gap] < self.grid.islands),
            }
        }
        cut.loops = walled.saturating_sub(1);
        cut
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Bits, Board};
    use crate::testing::random_level;

    #[test]
    fn cuts_agree_with_flooding_for_every_lifted_box_and_square() {
        for seed in 0..60 {
            let grid = Grid::new(&random_level(seed, 11, 10, 12)).unwrap();
            let board = Board::<2>::new(&grid);
            let mut obstacles = Obstacles::new(&grid);
            let mut fresh = Obstacles::new(&grid);
            obstacles.set_boxes(board.start.boxes.iter());
            for lifted in board.start.boxes.iter() {
                let others = board.start.boxes.without(lifted);
                let free = board.floor - others;
                let regions = board.regions(free).count() as i8;
                fresh.set_boxes(others.iter());
                let loops = fresh.closed_loops();
                for square in free.iter() {
                    let cut = obstacles.without(lifted, |obstacles| obstacles.cut(square));
                    let rest = free.without(square);
                    assert_eq!(board.regions(rest).count() as i8, regions + cut.regions);
                    fresh.set_boxes(others.with(square).iter());
                    assert_eq!(fresh.closed_loops(), loops + u32::from(cut.loops));
                    for side in board.sides_in(square, &rest).iter() {
                        let region = board.flood(Bits::single(grid.next(square, side)), rest);
                        assert_eq!(cut.joined_to(side), board.sides_in(square, &region));
                    }
                }
            }
        }
    }
}
