//! Groups of obstacles that touch, and how a group falls apart when one is taken away.
//!
//! One depth-first search, as in Tarjan's method for cut vertices, tells that for every obstacle.

use super::walls::{OUTER_WALL, Walls};

/// The place of an obstacle that the search has not reached, and that of a square with no box.
const UNSEEN: u16 = u16::MAX - 1;
const ABSENT: u16 = u16::MAX;

/// An obstacle in the tree of the search.
#[derive(Clone, Copy, Default)]
struct Node {
    vertex: u16,
    /// The place of its parent.
    parent: u16,
    /// Its list in [`Walls::touched`], and the entries of it that the search has yet to follow.
    list: u16,
    pending: u8,
    /// The end of its subtree's places.
    end: u16,
    /// The earliest place that its subtree touches.
    low: u16,
    /// The label that its subtree would have alone.
    label: u16,
}

/// Obstacles are known by their [vertices](super::walls).
pub(super) struct Clusters {
    /// For each obstacle, a number that its cluster alone has: an island, if it holds one.
    pub label: Vec<u16>,
    /// The number of clusters, and of those that hold an island.
    pub count: u16,
    pub walled: u16,
    /// Each vertex's place in the order of the search.
    place: Vec<u16>,
    /// By place.
    tree: Vec<Node>,
    /// The boxes that the search has not reached, as the words of a set. One more word takes the
    /// writes for islands, which spares a branch.
    unseen: Vec<u64>,
}

impl Clusters {
    /// The islands, each alone.
    pub fn new(walls: &Walls) -> Self {
        let (islands, vertices) = (walls.islands, walls.touched.len());
        let mut place = vec![ABSENT; vertices];
        place[..usize::from(islands)].fill(UNSEEN);
        let (label, unseen) = ((0..vertices as u16).collect(), vec![0; walls.rim.len() + 1]);
        Self { label, count: islands, walled: islands, place, tree: Vec::new(), unseen }
    }

    /// Forgets the last search. Until the next, boxes may be [toggled](Self::toggle).
    pub fn reset(&mut self) {
        self.tree.drain(..).for_each(|node| self.place[usize::from(node.vertex)] = UNSEEN);
    }

    /// Adds or removes a box.
    #[inline]
    pub fn toggle(&mut self, vertex: usize) {
        self.place[vertex] ^= UNSEEN ^ ABSENT;
    }

    /// Labels the clusters of the walls and of `boxes`, which have been toggled in.
    pub fn find(&mut self, walls: &Walls, boxes: &[u64]) {
        self.unseen[..boxes.len()].copy_from_slice(boxes);
        // The outer wall touches too many squares to look at each, so its boxes come to it.
        self.tree.push(Node::default());
        self.place[usize::from(OUTER_WALL)] = 0;
        let first_in = |bits: u64, word: usize| {
            (bits != 0).then(|| walls.islands + 64 * word as u16 + bits.trailing_zeros() as u16)
        };
        for (word, rim) in walls.rim.iter().enumerate() {
            while let Some(first) = first_in(self.unseen[word] & rim, word) {
                self.search(walls, first, OUTER_WALL);
            }
        }
        self.count = 1;
        for island in 1..walls.islands {
            if self.place[usize::from(island)] == UNSEEN {
                self.search(walls, island, island);
                self.count += 1;
            }
        }
        self.walled = self.count;
        for word in 0..boxes.len() {
            while let Some(first) = first_in(self.unseen[word], word) {
                self.search(walls, first, walls.islands + self.tree.len() as u16);
                self.count += 1;
            }
        }
    }

    /// Gives `label` to all that is unseen and joined to `root`.
    fn search(&mut self, walls: &Walls, root: u16, label: u16) {
        let (mut vertex, mut at) = (root, 0);
        loop {
            let (place, index) = (self.tree.len() as u16, usize::from(vertex));
            (self.place[index], self.label[index]) = (place, label);
            let square = usize::from(vertex.wrapping_sub(walls.islands));
            let word = (square / 64).min(self.unseen.len() - 1);
            self.unseen[word] &= !(1 << (square % 64));
            let own = if vertex < walls.islands { vertex } else { walls.islands + place };
            let (pending, low) = self.scan(&walls.touched[index]);
            let mut node =
                Node { vertex, parent: at, list: vertex, pending, end: 0, low, label: own };
            self.tree.push(node);
            at = place;
            loop {
                let list = usize::from(node.list);
                if node.pending != 0 {
                    vertex = walls.touched[list][node.pending.trailing_zeros() as usize % 8];
                    node.pending &= node.pending - 1;
                    if self.place[usize::from(vertex)] == UNSEEN {
                        self.tree[usize::from(at)] = node;
                        break;
                    }
                } else if walls.more[list] != 0 {
                    node.list = walls.more[list];
                    let (pending, low) = self.scan(&walls.touched[usize::from(node.list)]);
                    (node.pending, node.low) = (pending, node.low.min(low));
                } else {
                    node.end = self.tree.len() as u16;
                    self.tree[usize::from(at)] = node;
                    if node.parent == 0 {
                        return;
                    }
                    let child = node;
                    (at, node) = (child.parent, self.tree[usize::from(child.parent)]);
                    (node.low, node.label) = (node.low.min(child.low), node.label.min(child.label));
                }
            }
        }
    }

    /// Which of these vertices are unseen obstacles, and the earliest place of any.
    #[inline(always)]
    fn scan(&self, touched: &[u16; 8]) -> (u8, u16) {
        let (mut unseen, mut low) = (0, ABSENT);
        for (index, &vertex) in touched.iter().enumerate() {
            let place = self.place[usize::from(vertex)];
            (unseen, low) = (unseen | u8::from(place == UNSEEN) << index, low.min(place));
        }
        (unseen, low)
    }

    /// Relabels the parts that only the box on `vertex` joins to its cluster: as clusters of their own
    /// if it `is_lifted`, and otherwise as they were.
    pub fn set_lifted(&mut self, vertex: usize, is_lifted: bool) {
        let (place, whole) = (self.place[vertex], self.label[vertex]);
        let (mut next, end) = (place + 1, self.tree[usize::from(place)].end);
        while next < end {
            let child = self.tree[usize::from(next)];
            if child.low >= place {
                let label = if is_lifted { child.label } else { whole };
                for member in &self.tree[usize::from(next)..usize::from(child.end)] {
                    self.label[usize::from(member.vertex)] = label;
                }
            }
            next = child.end;
        }
    }
}
