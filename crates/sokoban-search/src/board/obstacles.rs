//! What a box would cut off, answered in constant time for every square.
//!
//! The board is planar, so a box separates two of its sides exactly when it closes a ring of
//! obstacles between them: when the obstacles that it touches on either hand already belong to
//! one cluster of walls and boxes. Labelling the clusters once replaces a flood per square.

use std::hint::select_unpredictable;

use super::clusters::Clusters;
use super::walls::Walls;
use super::{Bits, Dir, Grid, PerSquare, Sides, Sq};

/// The effect of putting a box on a square.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cut {
    /// For each free side, four bits: the sides that the worker can still walk to from it.
    joined: u16,
    /// The change in the number of regions of free floor.
    pub regions: i8,
    /// How many ways round an island of wall are closed.
    pub loops: u8,
}

impl Cut {
    #[inline]
    pub fn joined_to(&self, side: Dir) -> Sides {
        Sides((self.joined >> (4 * side as u16)) as u8 & 15)
    }
}

/// How the eight neighbours alone divide the free sides of a square.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Surroundings {
    free: u8,
    /// The number of runs of obstacles between free sides.
    runs: u8,
    /// For each run, the ring position of one of its obstacles. The first fills the places left.
    obstacle: [u8; 4],
    /// For each of [`PAIRS`], what is left of [`Cut::joined`] if the two are of one cluster.
    if_joined: [u16; 6],
    /// With at most two runs, the cut if they are of two clusters and if of one, but for its loops.
    cuts: [Cut; 2],
}

impl Surroundings {
    /// The cut, given the cluster of each [`obstacle`](Self::obstacle).
    #[inline(never)]
    fn cut(&self, labels: [u16; 4], islands: u16) -> Cut {
        let (mut joined, mut is_first) = (self.cuts[0].joined, [true; 4]);
        for (&(a, b), if_joined) in PAIRS.iter().zip(self.if_joined) {
            let differ = labels[a] != labels[b];
            joined &= select_unpredictable(differ, u16::MAX, if_joined);
            is_first[b] &= differ;
        }
        let (mut clusters, mut walled) = (0, 0u8);
        for (label, is_first) in labels.into_iter().zip(is_first) {
            clusters += u8::from(is_first);
            walled += u8::from(is_first & (label < islands));
        }
        Cut { joined, regions: (self.runs - clusters) as i8, loops: walled.saturating_sub(1) }
    }
}

const PAIRS: [(usize, usize); 6] = [(0, 1), (0, 2), (1, 2), (0, 3), (1, 3), (2, 3)];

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
    let cuts = [Cut { joined: 0, regions: 0, loops: 0 }; 2];
    let mut result = Surroundings { free: 0, runs: 0, obstacle: [0; 4], if_joined: [0; 6], cuts };
    // The free sides that come before each run, clockwise from the left.
    let mut before = [15; 4];
    let mut side = 0;
    while side < 4 {
        if !is_blocked(blocked, 2 * side) {
            let (corner, previous) = ((2 * side + 7) % 8, (2 * side + 6) % 8);
            if is_blocked(blocked, corner) || is_blocked(blocked, previous) {
                let obstacle = if is_blocked(blocked, corner) { corner } else { previous } as u8;
                if result.runs == 0 {
                    (result.obstacle, before) = ([obstacle; 4], [result.free; 4]);
                }
                result.obstacle[result.runs as usize] = obstacle;
                before[result.runs as usize] = result.free;
                result.runs += 1;
            }
            result.free |= 1 << side;
        }
        side += 1;
    }
    let mut index = 0;
    while index < 24 {
        let (pair, side) = (index / 4, index % 4);
        let between = before[PAIRS[pair].0] ^ before[PAIRS[pair].1];
        let joined = if between >> side & 1 != 0 { between } else { !between & 15 };
        result.if_joined[pair] |= (joined as u16) << (4 * side);
        index += 1;
    }
    let joined = result.free as u16 * 0x1111;
    let regions = if result.free == 0 { -1 } else { (result.runs > 1) as i8 };
    result.cuts[0].joined = joined;
    result.cuts[1] = Cut { joined: joined & result.if_joined[0], regions, loops: 0 };
    result
}

/// Whether a box amid these blocked neighbours (see [`Grid::ring_mask`]) could split a region.
#[inline]
pub(crate) fn splits_locally(blocked: u8) -> bool {
    SURROUNDINGS[usize::from(blocked)].runs > 1
}

/// The walls and a set of boxes, grouped into clusters that touch.
pub(crate) struct Obstacles<'g> {
    grid: &'g Grid,
    walls: &'g Walls,
    /// Each square's blocked neighbours.
    blocked: PerSquare<u8>,
    /// The words of the set of boxes.
    boxes: Vec<u64>,
    /// The regions of free floor less the clusters, which each box changes by its neighbours alone.
    euler: i16,
    clusters: Clusters,
}

impl<'g> Obstacles<'g> {
    /// The walls alone.
    pub fn new(grid: &'g Grid) -> Self {
        let walls = grid.walls();
        Self {
            grid,
            walls,
            blocked: walls.around.clone(),
            boxes: vec![0; grid.layout.words],
            euler: walls.euler,
            clusters: Clusters::new(walls),
        }
    }

    /// Replaces the boxes.
    #[inline]
    pub fn set_boxes<const N: usize>(&mut self, boxes: &Bits<N>) {
        self.clusters.reset();
        for square in (*boxes ^ Bits::from_words(&self.boxes)).iter() {
            self.add_or_remove(square, boxes.contains(square));
        }
        self.boxes.copy_from_slice(boxes.words());
        self.clusters.find(self.walls, &self.boxes);
    }

    fn add_or_remove(&mut self, square: Sq, is_added: bool) {
        let change = i16::from(SURROUNDINGS[usize::from(self.blocked[square])].runs) - 1;
        self.euler += if is_added { change } else { -change };
        self.clusters.toggle(self.walls.vertex(square));
        self.toggle(square);
    }

    /// Calls `visit` with the box on `square` taken away.
    #[inline]
    pub fn without<T>(&mut self, square: Sq, visit: impl FnOnce(&Self) -> T) -> T {
        // Only a box between two runs of obstacles can hold a cluster together.
        let may_split = splits_locally(self.blocked[square]);
        self.toggle(square);
        if may_split {
            self.clusters.set_lifted(self.walls.vertex(square), true);
        }
        let result = visit(self);
        if may_split {
            self.clusters.set_lifted(self.walls.vertex(square), false);
        }
        self.toggle(square);
        result
    }

    #[inline]
    fn toggle(&mut self, square: Sq) {
        let (ring, blocked) = (self.grid.ring[square], self.blocked.as_mut_slice());
        for (position, neighbour) in ring.into_iter().enumerate() {
            blocked[neighbour.index()] ^= 1 << (position ^ 4);
        }
    }

    /// The regions of free floor.
    pub fn regions(&self) -> u16 {
        self.clusters.count.wrapping_add_signed(self.euler)
    }

    /// How many ways round an island of wall the boxes close.
    pub fn closed_loops(&self) -> u16 {
        self.walls.islands - self.clusters.walled
    }

    #[inline]
    pub fn grid(&self) -> &'g Grid {
        self.grid
    }

    #[inline(always)]
    pub fn floor(&self) -> Floor<'_> {
        let (len, islands) = (self.grid.len(), self.walls.islands);
        Floor {
            ring: &self.grid.ring.as_slice()[..len],
            blocked: &self.blocked.as_slice()[..len],
            touched: &self.walls.touched[usize::from(islands)..][..len],
            label: &self.clusters.label,
            islands,
        }
    }
}

/// The floor among some [`Obstacles`], as slices of one length. A loop that holds this follows no
/// pointers, and checks each square's bounds once.
#[derive(Clone, Copy)]
pub(crate) struct Floor<'a> {
    ring: &'a [[Sq; 8]],
    blocked: &'a [u8],
    touched: &'a [[u16; 8]],
    label: &'a [u16],
    islands: u16,
}

impl Floor<'_> {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.ring.len()
    }

    #[inline(always)]
    pub fn next(&self, square: Sq, dir: Dir) -> Sq {
        self.ring[square.index()][2 * dir as usize]
    }

    #[inline(always)]
    pub fn free_sides(&self, square: Sq) -> Sides {
        Sides(SURROUNDINGS[usize::from(self.blocked[square.index()])].free)
    }

    /// The effect of adding a box on the free `square`.
    #[inline(always)]
    pub fn cut(&self, square: Sq) -> Cut {
        let local = &SURROUNDINGS[usize::from(self.blocked[square.index()])];
        let touched = &self.touched[square.index()];
        let label =
            |run: usize| self.label[usize::from(touched[usize::from(local.obstacle[run] % 8)])];
        if local.runs > 2 {
            return local.cut([label(0), label(1), label(2), label(3)], self.islands);
        }
        // Most squares are here, where no branch could be predicted. A lone run is its own second.
        let (first, second) = (label(0), label(1));
        let mut cut = local.cuts[usize::from(first == second)];
        cut.loops = u8::from((first != second) & (first.max(second) < self.islands));
        cut
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;
    use crate::testing::random_level;

    #[test]
    fn cuts_agree_with_flooding_for_every_lifted_box_and_square() {
        for seed in 0..60 {
            let grid = Grid::new(&random_level(seed, 11, 10, 12)).unwrap();
            let board = Board::<2>::new(&grid);
            let mut obstacles = Obstacles::new(&grid);
            let mut fresh = Obstacles::new(&grid);
            obstacles.set_boxes(&board.start.boxes);
            for lifted in board.start.boxes.iter() {
                let others = board.start.boxes.without(lifted);
                let free = board.floor - others;
                let regions = board.regions(free).count() as i8;
                fresh.set_boxes(&others);
                assert_eq!(fresh.regions(), regions as u16);
                let loops = fresh.closed_loops();
                for square in free.iter() {
                    let cut = obstacles.without(lifted, |obstacles| obstacles.floor().cut(square));
                    let rest = free.without(square);
                    assert_eq!(board.regions(rest).count() as i8, regions + cut.regions);
                    fresh.set_boxes(&others.with(square));
                    assert_eq!(fresh.closed_loops(), loops + u16::from(cut.loops));
                    for side in board.sides_in(square, &rest).iter() {
                        let region = board.flood(Bits::single(grid.next(square, side)), rest);
                        assert_eq!(cut.joined_to(side), board.sides_in(square, &region));
                    }
                }
            }
        }
    }
}
