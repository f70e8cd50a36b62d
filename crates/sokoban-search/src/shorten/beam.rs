//! The shapes of the passes. No one shape finds everything, so they vary from pass to pass.
//!
//! Ranks are small whole numbers: a push is 16 where steps are free, and otherwise a step is 4. Costs
//! and values have [`FINE`] more bits, in which they break ties.

use crate::board::{Grid, Way};
use crate::moves::{Order, Solution};
use crate::runtime::Rng;

/// The bits of a cost below a rank.
pub(super) const FINE: u32 = 8;
const RANK: i32 = 1 << FINE;

/// If a solution has more moves than this for each line, a step counts for less in proportion.
const USUAL_LINE: usize = 8;

/// A pass narrower than this has no taste, and so leaves the order of the lines alone if it can.
const TASTEFUL_WIDTH: usize = 16;

/// The boxes that may join the strays, besides that of the anchor's line.
#[derive(Clone, Copy, Debug)]
pub(super) enum Helpers {
    None,
    BesideWorker,
    /// Those beside a square where the anchor has a box and the position has none.
    BesideGaps,
    BesideGapsOrStrays,
}

/// The shape of one pass.
#[derive(Clone, Copy, Debug)]
pub(super) struct Beam {
    pub way: Way,
    /// Whether a move may take its box round corners. Only if steps are free.
    pub turns: bool,
    /// The costs of a push, a step and a toll. Free steps make a pass quicker.
    pub push: i32,
    pub step: i32,
    pub toll: i32,
    /// Whether fewer pushes win at any cost.
    pub is_strict: bool,
    /// The strength of the pass's random taste in the order of the lines.
    pub taste: i32,

    /// The positions kept at each line.
    pub width: usize,
    /// The most stray boxes. For each further one, so many eighths as many positions are kept.
    pub strays: usize,
    pub thinning: usize,
    /// Whether any box of the anchor may go astray, and not only that of its line.
    pub lifts: bool,
    pub helpers: Helpers,
    /// The most pushes of a helper's move that turns.
    pub range: u16,
    /// A box that is far from the line has its moves offered again once in so many lines.
    pub period: usize,

    /// The value of a unit of height, and what is taken off where a line of the solution ends.
    pub height: i32,
    pub spot: i32,
    /// The value of a wasted push, and of a step out of his way, that the worker will make for a box.
    pub waste: i32,
    pub detour: i32,
    /// How far a rank may exceed the anchor's.
    pub margin: i32,
    /// Added to a rank each time the kept positions that miss the same boxes of the anchor double.
    /// Without it, the variants of one tempting but doomed idea fill the beam.
    pub crowding: i32,
    /// The most that chance adds to the ranks of those positions.
    pub noise: i32,
    pub seed: u64,
}

impl Beam {
    /// Pass number `pass` along `solution`. With no `order` it counts pushes alone.
    pub fn new(order: Option<Order>, width: usize, pass: u64, style: Style) -> Self {
        let way = if pass.is_multiple_of(2) { Way::Push } else { Way::Pull };
        let mut rng = Rng::new(pass);
        let hauls = rng.below(100) < style.haul_percent;
        let mut pick = |choices: &[i32]| choices[rng.below(choices.len() as u32) as usize];
        let helpers = [
            Helpers::None,
            Helpers::BesideWorker,
            Helpers::BesideGapsOrStrays,
            Helpers::BesideGaps,
        ];
        let Some(order) = order else {
            let push = 16 * RANK;
            return Self {
                way,
                turns: hauls,
                push,
                step: 0,
                toll: 2 * push,
                is_strict: false,
                taste: if width < TASTEFUL_WIDTH { 0 } else { 1 + i32::from(hauls) },
                width,
                strays: pick(if hauls { &[2, 3, 4] } else { &[2, 3, 4, 5] }) as usize,
                thinning: pick(&[4, 5]) as usize,
                lifts: pick(if hauls { &[0, 0, 1] } else { &[0, 1] }) == 1,
                helpers: helpers[pick(if hauls { &[1, 1, 2, 3] } else { &[1, 2, 3] }) as usize],
                range: pick(&[6, 8, 12]) as u16,
                period: if hauls { 8 } else { 6 },
                height: push + pick(&[0, 4]) * RANK,
                spot: 10 * RANK,
                waste: pick(if hauls { &[8, 16, 24] } else { &[0, 8, 16] }) * RANK,
                detour: 0,
                margin: pick(&[64, 128]),
                crowding: pick(if hauls { &[8, 16, 32] } else { &[8, 16] }),
                noise: pick(&[0, 16, 48]),
                seed: pass,
            };
        };
        let (is_strict, unit) = (order == Order::PushesFirst, style.unit);
        let push = if is_strict { pick(&[16, 24]) } else { pick(&[4, 6, 10]) } * unit;
        Self {
            way,
            turns: false,
            // Of two ways with the same moves, that with fewer pushes wins.
            push: push + 1,
            step: 4 * unit,
            toll: 12 * RANK,
            is_strict,
            taste: 0,
            width,
            strays: pick(&[2, 2, 3]) as usize,
            thinning: pick(&[3, 4]) as usize,
            lifts: pick(&[0, 1]) == 1,
            helpers: helpers[pick(&[0, 1, 2]) as usize],
            range: 0,
            period: 4,
            height: push + if hauls { pick(&[9, 18]) } else { pick(&[6, 9]) } * unit,
            spot: 16 * RANK,
            waste: pick(&[0, 8]) * unit,
            detour: pick(&[2, 4]) * unit,
            margin: pick(&[40, 64, 128]),
            crowding: pick(&[8, 16]),
            noise: 0,
            seed: pass,
        }
    }

    /// The cost of so many pushes, steps of walking and tolls.
    pub fn price(&self, pushes: u32, walk: u32, tolls: u32) -> i64 {
        let terms = [(self.push, pushes), (self.step, walk), (self.toll, tolls)];
        terms.iter().map(|&(each, count)| i64::from(each) * i64::from(count)).sum()
    }
}

/// What the shapes depend on in a solution.
#[derive(Clone, Copy)]
pub(super) struct Style {
    /// The share of the passes that are made for boxes that go far without a stop.
    haul_percent: u32,
    /// A quarter of the cost of a step.
    unit: i32,
}

impl Style {
    pub fn of(grid: &Grid, solution: &Solution) -> Self {
        let (mut journeys, mut lines) = (1, 1);
        for pair in solution.pushes.windows(2) {
            let is_other_box = grid.next(pair[0].from, pair[0].dir) != pair[1].from;
            journeys += u64::from(is_other_box);
            lines += u64::from(is_other_box || pair[0].dir != pair[1].dir);
        }
        // No pass if a box goes two squares at a time, and most if it goes eight.
        let haul_percent = (100 * solution.pushes.len() as u64 / journeys).saturating_sub(200) / 6;
        let unit = (RANK as usize * USUAL_LINE) as u64 * lines / solution.steps.len().max(1) as u64;
        Self { haul_percent: haul_percent.min(85) as u32, unit: unit.clamp(8, RANK as u64) as i32 }
    }
}
