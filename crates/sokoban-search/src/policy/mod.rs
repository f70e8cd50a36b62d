//! The learned policy: how likely each move of a position is to be the next on a way to some targets.
//!
//! It chooses in two stages. One small `network` ranks the boxes, so that only the likelier ones need their
//! moves listed, and another ranks those moves. Their `inputs` are chiefly the `windows` round the squares
//! where the box starts and ends, and what the move does to the matching. The positions of a search differ
//! in few squares, so the sum of each window's rows is kept, and only what has changed is added or taken away.
//!
//! The policy only orders moves. Whatever its weights, no move is lost.

mod history;
mod inputs;
mod network;
mod senses;
mod windows;

use std::cmp::Reverse;

pub(crate) use history::{History, squares_moved};
use inputs::{END_WINDOW, START_WINDOW};
use network::Units;
pub use network::{Network, SCALE};
pub(crate) use senses::Scene;
use senses::Senses;
use windows::{View, Windows};
#[cfg(feature = "training")]
pub use {
    inputs::{Input, Stage},
    network::{SECOND_WIDTH, WEIGHTS, WIDTH, adopt},
};

use crate::board::{Bits, Course, Dir, PerSquare, Sq, Way};
use crate::moves::MacroMove;
use crate::outcome::Limit;
use crate::runtime::{Lease, cost, vectorized, vectorized_for};

/// A box is likely if it is one of so many, and its logit is within this of the best.
const MOST_LIKELY: usize = 8;
const LIKELY_GAP: i32 = 5 * SCALE / 2;

/// Ranking so few boxes would cost as much as it saves.
const FEW_BOXES: usize = 3;

/// The first layer is worked out for so many moves, and then the second, whose loop has no branch to miss.
const BATCH: usize = 128;

/// Judges one position after another, for one set of targets.
pub(crate) struct Policy<'a, const N: usize> {
    way: Way,
    targets: Bits<N>,
    pub judge: Judge<'a>,
}

/// Ranks the boxes and moves of the position that its [`Policy`] last looked at. It is compiled once.
pub(crate) struct Judge<'a> {
    senses: Senses,
    /// The windows round a box, for each network, and those round the end of a move.
    boxes: Sums<'a>,
    starts: Sums<'a>,
    ends: Sums<'a>,
    /// The first layer for a batch of boxes or moves.
    active: Vec<Units>,
    box_logits: Vec<i32>,
    ranked: Vec<(Reverse<i32>, Sq)>,
}

/// The sum of the rows of each window that has been used, as it was then.
struct Sums<'a> {
    network: &'a Network,
    /// For each square and side, its place in the lists.
    places: PerSquare<[u16; 4]>,
    units: Vec<Units>,
    seen: Vec<[u64; 2]>,
    /// The rows added or taken away, since they were last charged for.
    rows: usize,
}

impl<'a, const N: usize> Policy<'a, N> {
    pub fn new(
        [of_boxes, of_moves]: [&'a Network; 2],
        course: &Course<N>,
        targets: Bits<N>,
        lease: &Lease,
    ) -> Result<Self, Limit> {
        let (squares, views) = (course.board.grid.len(), 4 * course.live.len());
        lease.claim(3 * views * (size_of::<Units>() + size_of::<[u64; 2]>()))?;
        let [boxes, starts, ends] = [of_boxes, of_moves, of_moves].map(|network| Sums {
            network,
            places: PerSquare::new(squares, [u16::MAX; 4]),
            units: Vec::with_capacity(views),
            seen: Vec::with_capacity(views),
            rows: 0,
        });
        let (senses, (active, box_logits, ranked)) =
            (Senses::new(course, targets), Default::default());
        let judge = Judge { senses, boxes, starts, ends, active, box_logits, ranked };
        Ok(Self { way: course.way, targets, judge })
    }

    /// Takes in a position, for the [`judge`](Self::judge).
    pub fn look(&mut self, scene: &Scene<N>, work: &mut u64) {
        vectorized_for::<N, _>(
            #[inline(always)]
            || self.judge.senses.look(scene, self.way, self.targets),
        );
        *work += cost::POLICY_POSITION.once(N);
    }
}

impl Judge<'_> {
    /// Sorts the movable `boxes`, and returns how many of them are likely to be moved.
    pub fn likeliest_first(&mut self, boxes: &mut [Sq], work: &mut u64) -> usize {
        if boxes.len() <= FEW_BOXES {
            return boxes.len();
        }
        self.boxes(boxes, work);
        let ranked = &mut self.ranked;
        ranked.clear();
        ranked.extend(self.box_logits.iter().copied().map(Reverse).zip(boxes.iter().copied()));
        ranked.sort_unstable();
        boxes.iter_mut().zip(&*ranked).for_each(|(square, ranked)| *square = ranked.1);
        let least = Reverse(ranked[0].0.0 - LIKELY_GAP);
        ranked.iter().take(MOST_LIKELY).take_while(|ranked| ranked.0 <= least).count()
    }

    /// The logit of each of the movable `boxes`.
    pub fn boxes(&mut self, boxes: &[Sq], work: &mut u64) -> &[i32] {
        let Self { senses, boxes: sums, active, box_logits: logits, .. } = self;
        logits.clear();
        active.clear();
        vectorized(
            #[inline(always)]
            || {
                let of_position = sums.network.sum(Units::ZERO, senses.of_position);
                for &from in boxes {
                    let seen = (from, senses.first_exit(from));
                    active.push(sums.of_box(senses, seen, &of_position).rectified());
                }
            },
        );
        sums.network.logits(active, logits);
        *work += cost::POLICY_CHOICE.each(boxes.len()) + sums.take_work();
        logits
    }

    /// Appends the logit of each of `moves`, which are grouped by box. `distances` are the matching's
    /// after each.
    pub fn moves(
        &mut self,
        (moves, distances): (&[MacroMove], &[u32]),
        logits: &mut Vec<i32>,
        work: &mut u64,
    ) {
        for (moves, distances) in moves.chunks(BATCH).zip(distances.chunks(BATCH)) {
            self.active.clear();
            vectorized(
                #[inline(always)]
                || self.first_layer(moves, distances),
            );
            self.ends.network.logits(&self.active, logits);
        }
        *work +=
            cost::POLICY_CHOICE.each(moves.len()) + self.starts.take_work() + self.ends.take_work();
    }

    #[inline(always)]
    fn first_layer(&mut self, moves: &[MacroMove], distances: &[u32]) {
        let Self { senses, starts, ends, active, .. } = self;
        let network = ends.network;
        let of_position = network.sum(Units::ZERO, senses.of_position);
        // For each side, the box whose moves were last there, and what they share.
        let (mut movers, mut shared) = ([None; 4], [Units::ZERO; 4]);
        for (step @ &MacroMove { from, to, side, .. }, &distance) in moves.iter().zip(distances) {
            if movers[side as usize].replace(from) != Some(from) {
                shared[side as usize] = starts.of_box(senses, (from, side), &of_position);
            }
            let inputs = senses.of_move(step, distance);
            let mut sum = ends.of(View { group: END_WINDOW, square: to, side }, &senses.windows);
            sum.add(&shared[side as usize]);
            active.push(network.sum(sum, inputs).rectified());
        }
    }

    /// Appends all the inputs of the box on `from` and, if one is given, of its move and the
    /// matching's distance after that.
    #[cfg(feature = "training")]
    pub fn inputs(&self, from: Sq, step: Option<(&MacroMove, u32)>, inputs: &mut Vec<Input>) {
        let senses = &self.senses;
        let side = step.map_or(senses.first_exit(from), |(step, _)| step.side);
        let end = step.map(|(step, _)| (END_WINDOW, step.to));
        for (group, square) in std::iter::once((START_WINDOW, from)).chain(end) {
            let view = View { group, square, side };
            senses.windows.fixed_inputs(view, |input| inputs.push(input));
            senses.windows.changed_inputs(view, &mut [0; 2], |input, _| inputs.push(input));
        }
        inputs.extend(senses.of_position);
        inputs.extend(senses.of_box(from, side));
        inputs.extend(step.into_iter().flat_map(|(step, distance)| senses.of_move(step, distance)));
    }
}

impl Sums<'_> {
    /// The sum of all the rows of a box that is seen from one side, given those `of_position`.
    #[inline(always)]
    fn of_box(&mut self, senses: &Senses, (square, side): (Sq, Dir), of_position: &Units) -> Units {
        let inputs = senses.of_box(square, side);
        let mut sum = self.of(View { group: START_WINDOW, square, side }, &senses.windows);
        sum.add(of_position);
        self.network.sum(sum, inputs)
    }

    fn take_work(&mut self) -> u64 {
        cost::POLICY_ROW.each(std::mem::take(&mut self.rows))
    }

    /// The sum of a window's rows, brought up to date.
    #[inline(always)]
    fn of(&mut self, view: View, windows: &Windows) -> Units {
        let (network, place) = (self.network, &mut self.places[view.square][view.side as usize]);
        let mut rows = 0;
        if usize::from(*place) >= self.units.len() {
            *place = self.units.len() as u16;
            let mut sum = Units::ZERO;
            windows.fixed_inputs(
                view,
                #[inline(always)]
                |input| {
                    sum.add(network.row(input));
                    rows += 1;
                },
            );
            self.units.push(sum);
            self.seen.push([0; 2]);
        }
        let place = usize::from(*place);
        let mut sum = self.units[place];
        windows.changed_inputs(
            view,
            &mut self.seen[place],
            #[inline(always)]
            |input, is_on| {
                sum.switch(network.row(input), is_on);
                rows += 1;
            },
        );
        self.units[place] = sum;
        self.rows += rows;
        sum
    }
}
