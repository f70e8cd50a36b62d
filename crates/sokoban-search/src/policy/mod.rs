//! The learned policy: how likely each move of a position is to be the next on a way to some targets.
//!
//! A small `network` judges each move by its `inputs`: chiefly the `windows` round the squares where the
//! box starts and ends, and what the move does to the matching. The positions of a search differ in few
//! squares, so the sum of each window's rows is kept, and only what has changed is added or taken away.
//!
//! The policy only orders moves. Whatever its weights, no move is lost.

mod history;
mod inputs;
mod network;
mod senses;
mod windows;

pub(crate) use history::{History, squares_moved};
#[cfg(any(test, feature = "training"))]
pub use inputs::INPUTS;
#[cfg(any(test, feature = "training"))]
pub(crate) use inputs::Input;
use inputs::{END_WINDOW, START_WINDOW};
use network::Units;
#[cfg(feature = "training")]
pub use network::adopt;
pub use network::{Network, SCALE};
#[cfg(any(test, feature = "training"))]
pub use network::{SECOND_WIDTH, WIDTH};
pub(crate) use senses::Scene;
use senses::Senses;
use windows::{View, Windows};

use crate::board::{Bits, Course, PerSquare};
use crate::moves::MacroMove;
use crate::outcome::Limit;
use crate::runtime::{Lease, cost, vectorized, vectorized_for};

/// Judges the moves of one position after another, for one set of targets.
pub(crate) struct Policy<'a, const N: usize> {
    targets: Bits<N>,
    judge: Judge<'a>,
}

/// The part of a [`Policy`] that is compiled once.
struct Judge<'a> {
    network: &'a Network,
    senses: Senses,
    /// The sums of the windows at the start of a move, and at its end.
    sums: [Sums; 2],
}

/// The sum of the rows of each window that has been used, as it was then.
struct Sums {
    /// For each square and side, its place in the lists.
    places: PerSquare<[u16; 4]>,
    units: Vec<Units>,
    seen: Vec<[u64; 2]>,
    /// The rows added or taken away, since they were last charged for.
    rows: usize,
}

impl<'a, const N: usize> Policy<'a, N> {
    pub fn new(
        network: &'a Network,
        course: &Course<N>,
        targets: Bits<N>,
        lease: &Lease,
    ) -> Result<Self, Limit> {
        let (squares, views) = (course.board.grid.len(), 4 * course.live.len());
        lease.claim(2 * views * (size_of::<Units>() + size_of::<[u64; 2]>()))?;
        let sums = [(); 2].map(|()| Sums {
            places: PerSquare::new(squares, [u16::MAX; 4]),
            units: Vec::with_capacity(views),
            seen: Vec::with_capacity(views),
            rows: 0,
        });
        Ok(Self { targets, judge: Judge { network, senses: Senses::new(course, targets), sums } })
    }

    /// Appends the logit of each of `moves`, which are grouped by box. `distances` are the matching's
    /// after each.
    pub fn judge(
        &mut self,
        scene: &Scene<N>,
        (moves, distances): (&[MacroMove], &[u32]),
        logits: &mut Vec<i32>,
        work: &mut u64,
    ) {
        vectorized_for::<N, _>(
            #[inline(always)]
            || self.judge.senses.look(scene, self.targets, moves),
        );
        *work += cost::POLICY_POSITION.once(N) + self.judge.logits(moves, distances, logits);
    }

    /// Appends all the inputs of a move of the position last judged.
    #[cfg(any(test, feature = "training"))]
    pub fn inputs(&self, step: &MacroMove, distance: u32, inputs: &mut Vec<Input>) {
        let senses = &self.judge.senses;
        for (group, square) in [(START_WINDOW, step.from), (END_WINDOW, step.to)] {
            let view = View { group, square, side: step.side };
            senses.windows.fixed_inputs(view, |input| inputs.push(input));
            senses.windows.changed_inputs(view, &mut [0; 2], |input, _| inputs.push(input));
        }
        inputs.extend(senses.of_position);
        inputs.extend(senses.of_box(step.from, step.side));
        inputs.extend(senses.of_move(step, distance));
    }
}

impl Judge<'_> {
    /// Returns the work done.
    fn logits(&mut self, moves: &[MacroMove], distances: &[u32], logits: &mut Vec<i32>) -> u64 {
        vectorized(
            #[inline(always)]
            || self.each_logit(moves, distances, logits),
        );
        let rows = self.sums.iter_mut().map(|sums| std::mem::take(&mut sums.rows)).sum();
        cost::POLICY_MOVE.each(moves.len()) + cost::POLICY_ROW.each(rows)
    }

    #[inline(always)]
    fn each_logit(&mut self, moves: &[MacroMove], distances: &[u32], logits: &mut Vec<i32>) {
        let Self { network, senses, sums: [starts, ends] } = self;
        let mut of_position = Units::ZERO;
        for input in senses.of_position {
            of_position.add(network.row(input));
        }
        // For each side, the box whose moves were last there, and what they share.
        let (mut movers, mut shared) = ([None; 4], [Units::ZERO; 4]);
        for (step @ &MacroMove { from, to, side, .. }, &distance) in moves.iter().zip(distances) {
            if movers[side as usize].replace(from) != Some(from) {
                let view = View { group: START_WINDOW, square: from, side };
                let mut sum = starts.of(view, &senses.windows, network);
                sum.add(&of_position);
                for input in senses.of_box(from, side) {
                    sum.add(network.row(input));
                }
                shared[side as usize] = sum;
            }
            let inputs = senses.of_move(step, distance);
            let mut sum =
                ends.of(View { group: END_WINDOW, square: to, side }, &senses.windows, network);
            sum.add(&shared[side as usize]);
            for input in inputs {
                sum.add(network.row(input));
            }
            logits.push(network.logit(&sum));
        }
    }
}

impl Sums {
    /// The sum of a window's rows, brought up to date.
    #[inline(always)]
    fn of(&mut self, view: View, windows: &Windows, network: &Network) -> Units {
        let place = &mut self.places[view.square][view.side as usize];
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
