//! The shapes of the passes, from the first and narrowest on.

use super::bias::PUSH;
use crate::board::Way;
use crate::moves::Order;
use crate::runtime::mix_words;

/// The shape of one pass.
#[derive(Clone, Copy, Debug)]
pub(super) struct Beam {
    pub way: Way,
    /// `None` counts pushes alone, which is several times quicker.
    pub order: Option<Order>,
    /// The positions kept for each number of stray boxes.
    pub width: usize,
    /// The most stray boxes.
    pub strays: usize,
    /// In positions with fewer strays than this, any box may move.
    pub lifts_below: usize,
    /// The most legs played for each leg of the solution.
    pub rounds: usize,
    /// Added to a rank each time the kept positions that miss the same boxes of the anchor double.
    /// Without it, the variants of one tempting but doomed idea fill the beam.
    pub crowding: i64,
    /// The most that chance adds to a rank.
    pub noise: i64,
    /// What a unit of the potential adds to a rank, and how far a rank may exceed the anchor's.
    pub height: i64,
    pub margin: i64,
    /// Taken off a rank for each unit of reduced cost still to come on a box that has moved.
    pub hindsight: i64,
    /// The strength of the pass's random taste in the order of the legs, and its weight in a rank,
    /// in 64ths.
    pub taste: i32,
    pub taste_weight: i64,
    /// A leg of more pushes than `near` ends on a goal, where a leg of the solution does, or on one
    /// of this many squares in 16.
    pub spots: u64,
    pub near: u32,
    pub seed: u64,
}

impl Beam {
    /// Pass number `pass`, at a cost that doubles with each `stage`. No one shape finds
    /// everything, so the shapes vary from pass to pass.
    pub fn new(order: Option<Order>, stage: u32, pass: u64) -> Self {
        let draw =
            |salt: u64, choices: u32| (mix_words(pass, &[salt]) % u64::from(choices)) as usize;
        let strays = 2 + draw(0, (1 + stage / 2).min(4));
        let plain = Self {
            way: if pass.is_multiple_of(2) { Way::Push } else { Way::Pull },
            order,
            width: (4usize << stage).div_ceil(strays),
            strays,
            lifts_below: draw(1, (1 + stage / 2).min(3)),
            rounds: 2 + draw(2, 1 + u32::from(strays > 2)),
            crowding: 32 << draw(3, 3),
            noise: 24 << draw(4, 3),
            height: if order == Some(Order::MovesFirst) { 12 } else { 40 },
            margin: 128,
            hindsight: 0,
            taste: 0,
            taste_weight: 0,
            spots: 16,
            near: 2,
            seed: pass,
        };
        if order.is_some() {
            return plain;
        }
        Self {
            height: [12, 16, 20][draw(5, 3)],
            noise: plain.noise / 2,
            hindsight: [8, 12, 16, 24][draw(6, 4)],
            taste: [0, 1, 2][draw(7, 1 + stage.min(2))],
            taste_weight: [0, 8][draw(8, 2)],
            spots: [0, 2][draw(9, 2)],
            ..plain
        }
    }

    /// What a push and a move add to a position's rank.
    pub fn weights(&self) -> (i64, i64) {
        match self.order {
            None => (PUSH.into(), 0),
            Some(Order::PushesFirst) => (32, 4),
            Some(Order::MovesFirst) => (1, 4),
        }
    }
}
