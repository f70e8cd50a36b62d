//! The cheapest way to give each free box of a neighbourhood its own target.

use super::neighbourhood::MAX_BOXES;

/// A square's pushes to each target.
pub(super) type Row = [i16; MAX_BOXES];

/// An assignment of least cost, with the prices that prove it so. Small enough to keep with every
/// position, and to repair after a push.
#[derive(Clone, Copy)]
pub(super) struct Matching {
    /// The square of the box that has each target.
    holders: [u8; MAX_BOXES],
    prices: Row,
}

const NO_BOX: u8 = u8::MAX;
const INFINITE: i16 = i16::MAX / 2;

impl Matching {
    /// `rows` has as many targets as there are `boxes`, and is [`Self::UNUSED`] beyond them.
    pub fn new(rows: &[Row; 128], boxes: impl Iterator<Item = u8>) -> Self {
        let mut matching = Self { holders: [NO_BOX; MAX_BOXES], prices: [0; MAX_BOXES] };
        boxes.for_each(|square| matching.add(rows, square));
        matching
    }

    /// The distance to a target that does not exist.
    pub const UNUSED: i16 = INFINITE / 2;

    pub fn after_push(mut self, rows: &[Row; 128], from: u8, to: u8) -> Self {
        self.holders[self.target_of(from)] = NO_BOX;
        self.add(rows, to);
        self
    }

    fn target_of(&self, square: u8) -> usize {
        self.holders.iter().position(|&holder| holder == square).unwrap_or(0)
    }

    pub fn total(&self, rows: &[Row; 128]) -> i16 {
        let held = self.holders.iter().enumerate().take_while(|held| *held.1 != NO_BOX);
        held.map(|(target, &holder)| rows[usize::from(holder & 127)][target]).sum()
    }

    /// Twice a guess at how much a push adds to the total: the sum of a lower and an upper bound.
    #[inline]
    pub fn change(&self, rows: &[Row; 128], from: u8, to: u8) -> i16 {
        let (own, row) = (self.target_of(from), &rows[usize::from(to & 127)]);
        let before = rows[usize::from(from & 127)][own];
        let least =
            (0..MAX_BOXES).map(|target| row[target] - self.prices[target]).min().unwrap_or(0);
        let lower = least + self.prices[own] - before;
        lower + (row[own] - before).min(lower + 2)
    }

    /// Finds the shortest chain of exchanges that frees a target for the box on `square`.
    fn add(&mut self, rows: &[Row; 128], square: u8) {
        let reduced = |square: u8, prices: &Row| -> Row {
            std::array::from_fn(|target| rows[usize::from(square & 127)][target] - prices[target])
        };
        let (mut costs, mut via) = (reduced(square, &self.prices), [MAX_BOXES as i16; MAX_BOXES]);
        // Added to the costs of the targets that are settled, to keep them out of the minimum.
        let mut settled = [0; MAX_BOXES];
        let (mut target, least) = loop {
            let open: Row = std::array::from_fn(|target| costs[target] + settled[target]);
            let least = open.into_iter().min().unwrap_or(0);
            let target = open.iter().position(|&cost| cost == least).unwrap_or(0);
            if self.holders[target] == NO_BOX {
                break (target, least);
            }
            settled[target] = INFINITE;
            let row = reduced(self.holders[target], &self.prices);
            for other in 0..MAX_BOXES {
                let cost = least - row[target] + row[other];
                via[other] = if cost < costs[other] { target as i16 } else { via[other] };
                costs[other] = costs[other].min(cost);
            }
        };
        for other in 0..MAX_BOXES {
            self.prices[other] -= if settled[other] == 0 { 0 } else { least - costs[other] };
        }
        while let Some(&holder) = self.holders.get(via[target] as usize) {
            self.holders[target] = holder;
            target = via[target] as usize;
        }
        self.holders[target] = square;
    }
}
