//! Where the worker can walk in a neighbourhood, at every stage at once.

use super::neighbourhood::{NOWHERE, Neighbourhood};
use super::timeline::Timeline;
use super::{Mask, Times, members};

/// [`Times`] in halves, which the compiler keeps in one vector register.
#[derive(Clone, Copy, PartialEq)]
#[repr(align(16))]
struct Halves([u64; 2]);

impl Halves {
    const NONE: Halves = Halves([0; 2]);

    fn of(times: Times) -> Halves {
        Halves([times as u64, (times >> 64) as u64])
    }

    #[inline]
    fn with(self, other: Halves, combine: impl Fn(u64, u64) -> u64) -> Halves {
        Halves([combine(self.0[0], other.0[0]), combine(self.0[1], other.0[1])])
    }
}

/// A square in a sweep.
#[derive(Clone, Copy)]
struct Visit {
    /// All stages if the square before it in the sweep is a neighbour, and otherwise none.
    from_last: Halves,
    number: u8,
    /// Its other neighbours. The last one's stages are still in a register, and would be slow to read.
    next: [u8; 4],
}

pub(super) struct Reach {
    /// For each square of the neighbourhood, the stages at which he can get there.
    times: [Halves; 256],
    /// As [`Timeline::open`], less the squares of the free boxes while a flood runs.
    open: [Halves; 256],
    entry: [Halves; 256],
    /// The squares that a flood can add stages to, row by row and the other way round.
    sweeps: [Vec<Visit>; 2],
    /// The squares updated so far.
    pub visits: usize,
}

impl Reach {
    pub fn new() -> Self {
        let none = [Halves::NONE; 256];
        Self { times: none, open: none, entry: none, sweeps: Default::default(), visits: 0 }
    }

    pub fn prepare(&mut self, neighbourhood: &Neighbourhood, timeline: &Timeline) {
        (self.open, self.entry) = (timeline.open.map(Halves::of), timeline.entry.map(Halves::of));
        let is_variable =
            |&number: &u8| self.open[usize::from(number)] != self.entry[usize::from(number)];
        let mut order = Vec::from_iter(neighbourhood.numbers().filter(is_variable));
        order.sort_unstable_by_key(|&number| neighbourhood.rank[usize::from(number)]);
        for sweep in &mut self.sweeps {
            let mut last = NOWHERE;
            sweep.clear();
            sweep.extend(order.iter().map(|&number| {
                let all = neighbourhood.next[usize::from(number)];
                let next = all.map(|next| if next == last { NOWHERE } else { next });
                last = number;
                Visit {
                    from_last: Halves::of(if next == all { 0 } else { Times::MAX }),
                    number,
                    next,
                }
            }));
            order.reverse();
        }
    }

    #[inline]
    pub fn times(&self, number: u8) -> Times {
        let Halves([low, high]) = self.times[usize::from(number)];
        Times::from(high) << 64 | Times::from(low)
    }

    /// Floods from where the script leaves him, round the free `boxes`.
    pub fn flood_from_entry(
        &mut self,
        neighbourhood: &Neighbourhood,
        timeline: &Timeline,
        boxes: Mask,
    ) {
        for part in neighbourhood.parts() {
            self.times[part.clone()].copy_from_slice(&self.entry[part]);
        }
        members(boxes).for_each(|number| self.times[usize::from(number)] = Halves::NONE);
        self.flood(timeline, boxes);
    }

    /// Floods from one square, at stages at which he is cut off there from where the script left him.
    pub fn flood_from_square(
        &mut self,
        neighbourhood: &Neighbourhood,
        timeline: &Timeline,
        boxes: Mask,
        (number, times): (u8, Times),
    ) {
        for part in neighbourhood.parts() {
            self.times[part].fill(Halves::NONE);
        }
        self.times[usize::from(number)] = Halves::of(times);
        self.flood(timeline, boxes);
    }

    /// Sweeps to and fro until nothing changes. That does more than a queue would, but with no
    /// branch to mispredict.
    fn flood(&mut self, timeline: &Timeline, boxes: Mask) {
        members(boxes).for_each(|number| self.open[usize::from(number)] = Halves::NONE);
        let Self { times, open, sweeps, .. } = self;
        for sweep in sweeps.iter().cycle() {
            let (mut gained, mut last) = (Halves::NONE, Halves::NONE);
            for &Visit { from_last, number, next } in sweep {
                let old = times[usize::from(number)];
                let beside = next
                    .iter()
                    .fold(old, |all, &next| all.with(times[usize::from(next)], |a, b| a | b));
                let beside = beside.with(last.with(from_last, |a, b| a & b), |a, b| a | b);
                last = beside.with(open[usize::from(number)], |a, b| a & b);
                times[usize::from(number)] = last;
                gained = gained.with(last.with(old, |a, b| a ^ b), |a, b| a | b);
            }
            for &(ends, joined) in &timeline.links {
                let [a, b] = ends.map(|end| times[usize::from(end)]);
                let missing = a.with(b, |a, b| a ^ b).with(Halves::of(joined), |a, b| a & b);
                times[usize::from(ends[0])] = a.with(missing, |a, b| a | b);
                times[usize::from(ends[1])] = b.with(missing, |a, b| a | b);
                gained = gained.with(missing, |a, b| a | b);
            }
            self.visits += sweep.len() + timeline.links.len();
            if gained == Halves::NONE {
                break;
            }
        }
        members(boxes).for_each(|number| {
            open[usize::from(number)] = Halves::of(timeline.open[usize::from(number)])
        });
    }

    /// The stages at which he gets to where the script needs him, other than from outside.
    pub fn exits(&self, timeline: &Timeline) -> Times {
        timeline.exits.iter().fold(0, |all, &(number, times)| all | times & self.times(number))
    }
}
