//! A part of the board as a small graph, so that a position is one number.

use crate::board::mask::{Mask, bit, members};
use crate::board::{Dir, Grid, PerSquare, Sq};

/// A set of the nodes of a [`Graph`].
pub(super) type Nodes = Mask;

/// The bits of [`Nodes`] above these are spare.
pub(super) const MAX_NODES: usize = 120;

/// A node that is in no set.
const WALL: u8 = 127;

/// Each square that a box may stand on is a node, and so is each connected part of the other floor.
/// So a long way round costs the worker one step.
pub(crate) struct Graph {
    /// The square of each node of `stands`.
    pub(super) squares: Vec<Sq>,
    pub(super) stands: Nodes,
    pub(super) all: Nodes,
    node: PerSquare<u8>,
    next: [[u8; 4]; 128],
    beside: [Nodes; 128],
}

impl Graph {
    /// The floor of `grid`, with boxes kept to `stands`. `None` if that takes too many nodes.
    pub fn new(grid: &Grid, stands: Vec<Sq>) -> Option<Graph> {
        let (mut node, mut count) = (PerSquare::new(grid.len(), WALL), stands.len());
        stands.iter().zip(0..WALL).for_each(|(&square, number)| node[square] = number);
        let mut open = Vec::new();
        for square in grid.floor_squares() {
            if node[square] == WALL && count <= MAX_NODES {
                open.push(square);
                while let Some(square) = open.pop() {
                    if grid.is_floor(square) && node[square] == WALL {
                        node[square] = count as u8;
                        open.extend(Dir::each(|dir| grid.next(square, dir)));
                    }
                }
                count += 1;
            }
        }
        if count > MAX_NODES {
            return None;
        }
        let (mut next, mut beside) = ([[WALL; 4]; 128], [0; 128]);
        for (number, &square) in stands.iter().enumerate() {
            next[number] = Dir::each(|dir| node[grid.next(square, dir)]);
            for other in next[number].into_iter().filter(|&other| other != WALL) {
                beside[number] |= bit(other);
                beside[usize::from(other)] |= bit(number as u8);
            }
        }
        let [all, first] = [count, stands.len()].map(|count| (1 << count) - 1);
        Some(Graph { squares: stands, stands: first, all, node, next, beside })
    }

    /// The nodes that hold any of `squares`.
    pub(super) fn nodes(&self, squares: &[Sq]) -> Nodes {
        squares.iter().fold(0, |set, &square| set | bit(self.node[square])) & self.all
    }

    #[inline]
    pub(super) fn step(&self, node: u8, dir: Dir) -> u8 {
        self.next[usize::from(node & 127)][dir as usize]
    }

    #[inline]
    pub(super) fn beside(&self, node: u8) -> Nodes {
        self.beside[usize::from(node & 127)]
    }

    /// The part of `free` that holds `seed`.
    #[inline]
    pub(super) fn flood(&self, seed: u8, free: Nodes) -> Nodes {
        free & !self.spread(bit(seed), free & !bit(seed), bit(WALL)).1
    }

    /// The same after a box has left `from`. Once the worker has seen all the `links`, what is left
    /// of his `old` region is known to be in one piece, and need not be walked again.
    #[inline]
    pub(super) fn flood_again(
        &self,
        (seed, from): (u8, u8),
        free: Nodes,
        (old, links): (Nodes, Nodes),
    ) -> Nodes {
        let (ring, unseen) = self.spread(bit(seed), free & !bit(seed), links);
        if links & unseen != 0 {
            return free & !unseen;
        }
        free & !self.spread(ring & !old | bit(from), unseen & !old, bit(WALL)).1
    }

    /// Takes ring after ring out of `unseen`, until all that is `wanted` has been seen, which a wall
    /// never is. Returns the last ring and the rest.
    #[inline]
    fn spread(&self, mut ring: Nodes, mut unseen: Nodes, wanted: Nodes) -> (Nodes, Nodes) {
        while ring != 0 && wanted & (unseen | bit(WALL)) != 0 {
            ring = members(ring).fold(0, |next, node| next | self.beside(node)) & unseen;
            unseen &= !ring;
        }
        (ring, unseen)
    }

    /// The connected parts of what is not `blocked`.
    pub(super) fn regions(&self, blocked: Nodes) -> u32 {
        let (mut free, mut count) = (self.all & !blocked, 0);
        while let Some(seed) = members(free).next() {
            free &= !self.flood(seed, free);
            count += 1;
        }
        count
    }

    /// The box on `node` and those that hold it, if it can never move while the boxes on `walls`
    /// stay; otherwise none.
    pub(super) fn frozen(&self, node: u8, boxes: Nodes, walls: Nodes) -> Nodes {
        let (walls, mut frozen) = (walls | bit(node), bit(node));
        for dir in [Dir::Left, Dir::Up] {
            let sides = bit(self.step(node, dir)) | bit(self.step(node, dir.opposite()));
            if sides & (walls | bit(WALL)) == 0 && sides & self.stands != 0 {
                let mut holders =
                    members(sides & boxes).map(|box_| self.frozen(box_, boxes, walls));
                let Some(holders) = holders.find(|&holders| holders != 0) else { return 0 };
                frozen |= holders;
            }
        }
        frozen
    }
}
