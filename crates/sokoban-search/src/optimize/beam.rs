//! The shapes of the passes, from the first and narrowest on.

use crate::board::{Way, mix_words};
use crate::strategy::optimal::Order;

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
    pub seed: u64,
}

impl Beam {
    /// Pass number `pass`, at a cost that doubles with each `stage`. No one shape finds
    /// everything, so the shapes vary from pass to pass.
    pub fn new(order: Option<Order>, stage: u32, pass: u64) -> Self {
        let draw =
            |salt: u64, choices: u32| (mix_words(pass, &[salt]) % u64::from(choices)) as usize;
        let strays = 2 + draw(0, (1 + stage / 3).min(4));
        Self {
            way: if pass.is_multiple_of(2) { Way::Push } else { Way::Pull },
            order,
            width: (4usize << stage).div_ceil(strays),
            strays,
            lifts_below: draw(1, (1 + stage / 2).min(3)),
            rounds: 2 + draw(2, 1 + u32::from(strays > 2)),
            crowding: 32 << draw(3, 3),
            noise: 24 << draw(4, 3),
            seed: pass,
        }
    }
}

/// What a push, a move and a unit of the potential add to a position's rank, and how far its rank
/// may exceed the anchor's.
pub(super) struct Weights {
    pub push: i64,
    pub step: i64,
    pub height: i64,
    pub margin: i64,
}

impl Weights {
    pub fn of(order: Option<Order>) -> Self {
        match order {
            None => Self { push: 16, step: 0, height: 16, margin: 64 },
            Some(Order::PushesFirst) => Self { push: 32, step: 4, height: 40, margin: 128 },
            Some(Order::MovesFirst) => Self { push: 1, step: 4, height: 12, margin: 128 },
        }
    }
}
