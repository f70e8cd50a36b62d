//! The regions of the floor outside a neighbourhood's area, kept up to date as boxes move there.

use super::neighbourhood::NOWHERE;
use super::{Mask, bit};
use crate::board::{Dir, Grid, PerSquare, Sq, splits_locally};

const CLOSED: u32 = u32::MAX;
const UNLABELLED: u32 = u32::MAX - 1;

pub(super) struct Outside {
    /// Each free square's label. Labels that have been joined form a tree, whose root is the region.
    label: PerSquare<u32>,
    parent: Vec<u32>,
    /// The squares of the neighbourhood's rim in each region.
    rim: Vec<Mask>,
    /// Whether some rim has changed since this was last cleared.
    pub has_changed: bool,
    /// Scratch for searches from the four sides of a square.
    seen: PerSquare<u32>,
    round: u32,
    fronts: [Vec<Sq>; 4],
    visits: usize,
}

impl Outside {
    pub fn new(grid: &Grid) -> Self {
        Self {
            label: PerSquare::new(grid.len(), CLOSED),
            parent: Vec::new(),
            rim: Vec::new(),
            has_changed: false,
            seen: PerSquare::new(grid.len(), 0),
            round: 0,
            fronts: Default::default(),
            visits: 0,
        }
    }

    /// Labels the floor but for `closed`. `number` is each square's in the neighbourhood.
    pub fn label_all(
        &mut self,
        grid: &Grid,
        closed: impl Iterator<Item = Sq>,
        number: &PerSquare<u8>,
    ) {
        grid.floor_squares()
            .for_each(|square| (self.label[square], self.seen[square]) = (UNLABELLED, 0));
        closed.for_each(|square| self.label[square] = CLOSED);
        self.parent.clear();
        self.rim.clear();
        self.round = 0;
        for first in grid.floor_squares() {
            if self.label[first] != UNLABELLED {
                continue;
            }
            let (region, mut rim) = (self.new_region(), 0);
            let open = &mut self.fronts[0];
            open.clear();
            open.push(first);
            self.label[first] = region;
            while let Some(square) = open.pop() {
                rim |= bit(number[square]);
                for next in Dir::each(|dir| grid.next(square, dir)) {
                    if self.label[next] == UNLABELLED {
                        self.label[next] = region;
                        open.push(next);
                    }
                }
            }
            self.rim[region as usize] = rim & !bit(NOWHERE);
        }
    }

    fn new_region(&mut self) -> u32 {
        let region = self.parent.len() as u32;
        self.parent.push(region);
        self.rim.push(0);
        region
    }

    /// The squares that cuts have had to look at since this was last asked.
    pub fn take_visits(&mut self) -> usize {
        std::mem::take(&mut self.visits)
    }

    pub fn is_open(&self, square: Sq) -> bool {
        self.label[square] != CLOSED
    }

    /// The region of a free square outside the area.
    pub fn region(&mut self, square: Sq) -> Option<u32> {
        let mut label = self.label[square];
        while let &parent = self.parent.get(label as usize)?
            && parent != label
        {
            self.parent[label as usize] = self.parent[parent as usize];
            label = parent;
        }
        Some(label)
    }

    /// The squares of the rim that can be walked to from `square` without entering the area.
    pub fn rim_from(&mut self, square: Sq) -> Mask {
        self.region(square).map_or(0, |region| self.rim[region as usize])
    }

    /// A box leaves `square`, whose `number` is that in the neighbourhood.
    pub fn open(&mut self, grid: &Grid, square: Sq, number: u8) {
        let mut own = None;
        for next in Dir::each(|dir| grid.next(square, dir)) {
            let Some(region) = self.region(next) else { continue };
            let own = *own.get_or_insert(region);
            if own != region {
                self.parent[region as usize] = own;
                let rim = self.rim[region as usize];
                self.has_changed |= rim | self.rim[own as usize] != 0;
                self.rim[own as usize] |= rim;
            }
        }
        let own = own.unwrap_or_else(|| self.new_region());
        self.label[square] = own;
        if number != NOWHERE {
            self.rim[own as usize] |= bit(number);
            self.has_changed = true;
        }
    }

    /// A box arrives on `square`.
    ///
    /// If it may cut its region, a search from each side takes a step in turn until all but one have
    /// met another or run dry. So a small part is cut off in a short time, however large the rest.
    pub fn close(&mut self, grid: &Grid, square: Sq, number: &PerSquare<u8>) {
        let Some(region) = self.region(square) else { return };
        self.label[square] = CLOSED;
        if number[square] != NOWHERE {
            self.rim[region as usize] &= !bit(number[square]);
            self.has_changed = true;
        }
        if !splits_locally(grid.ring_mask(square, |near| self.label[near] == CLOSED)) {
            return;
        }
        self.round += 4;
        let (mut group, mut heads, mut left) = ([0, 1, 2, 3], [0; 4], 0);
        for (side, front) in self.fronts.iter_mut().enumerate() {
            let first = grid.next(square, Dir::from_index(side));
            front.clear();
            if self.label[first] != CLOSED {
                front.push(first);
                self.seen[first] = self.round + side as u32;
                left += 1;
            }
        }
        while left > 1 {
            for side in 0..4 {
                let Some(&at) = self.fronts[side].get(heads[side]).filter(|_| left > 1) else {
                    continue;
                };
                heads[side] += 1;
                self.visits += 1;
                for next in Dir::each(|dir| grid.next(at, dir)) {
                    if self.label[next] == CLOSED {
                        continue;
                    }
                    if self.seen[next] < self.round {
                        self.seen[next] = self.round + side as u32;
                        self.fronts[side].push(next);
                    } else if let (own, other) = (group[side], group[self.seen[next] as usize % 4])
                        && own != other
                    {
                        group = group.map(|each| if each == other { own } else { each });
                        left -= 1;
                    }
                }
                let sides = (0..4).filter(|&other| group[other] == group[side]);
                if heads[side] == self.fronts[side].len()
                    && left > 1
                    && sides.clone().all(|side| heads[side] == self.fronts[side].len())
                {
                    let (part, mut rim) = (self.new_region(), 0);
                    for &inside in sides.flat_map(|side| &self.fronts[side]) {
                        self.label[inside] = part;
                        rim |= bit(number[inside]) & !bit(NOWHERE);
                    }
                    self.has_changed |= self.rim[region as usize] != 0;
                    self.rim[part as usize] = rim;
                    self.rim[region as usize] &= !rim;
                    left -= 1;
                }
            }
        }
    }
}
