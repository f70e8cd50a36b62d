//! The positions that an attempt has reached, and the steps that wait to be tried from them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::board::{Bits, Board, Dir, Distances, Sq, State, UNREACHABLE};
use crate::bound::Assignment;
use crate::moves::Push;
use crate::outcome::Limit;
use crate::runtime::{Lease, Meter, cost, mix_words};
use crate::store::StateSet;

/// Besides the pushes of the cheapest matching, a position's estimate counts this for each stray box,
/// and this for each region, less each way round.
const STRAY_ESTIMATE: i32 = 2;
const CLOSURE_ESTIMATE: i32 = 3;

/// A box on a goal is taken to fill another at most this many pushes away.
const MAX_SHIFT: u16 = 24;

/// Only the empty goals that are farthest from the strays, give or take this, are filled. The others
/// are kept for the worker.
const DEPTH_SPREAD: usize = 10;

/// An opening is sought only if there are so few strays, and ranks like a window of so many boxes.
const MAX_STRAYS_TO_OPEN: usize = 2;
pub(super) const OPENING_SIZE: usize = 12;

/// What a step is guessed to take with no box in the way. Every two boxes double it.
const LEAST_WORK: u64 = 120_000;

/// Twice the work is as bad as a subgoal that is this much higher.
const ESTIMATE_PER_DOUBLING: i32 = 5;

/// The work that a step whose window has `size` boxes is guessed to take.
pub(super) fn guess(size: usize) -> u64 {
    LEAST_WORK << (size / 2).min(14)
}

/// Replacing the box on `from` by one on `to`. If they are the same, opening a way near that stray.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Step {
    /// Never more than the true rank, which is worked out only when the step's turn comes.
    pub rank: i32,
    pub subgoal: Reverse<u32>,
    pub from: Sq,
    pub to: Sq,
}

impl Step {
    pub fn is_opening(self) -> bool {
        self.from == self.to
    }
}

pub(super) struct Subgoal {
    parent: Option<u32>,
    pushes: Vec<Push>,
    pub estimate: i32,
    /// The estimate that an opening has added, which is not held against the subgoals after it.
    credit: i32,
    /// The least estimate, less credit, on the way here.
    record: i32,
}

pub(super) struct Frontier<'a, const N: usize> {
    board: &'a Board<N>,
    distances: &'a Distances<N>,
    assignment: &'a mut Assignment,
    pub states: StateSet<N>,
    pub subgoals: Vec<Subgoal>,
    steps: BinaryHeap<Reverse<Step>>,
    /// The least record of any subgoal.
    pub record: i32,
    seed: u64,
    lease: Lease,
}

impl<'a, const N: usize> Frontier<'a, N> {
    pub fn new(
        board: &'a Board<N>,
        (distances, assignment): (&'a Distances<N>, &'a mut Assignment),
        seed: u64,
        lease: Lease,
    ) -> Self {
        let (states, subgoals, steps) = Default::default();
        Self {
            board,
            distances,
            assignment,
            states,
            subgoals,
            steps,
            record: i32::MAX,
            seed,
            lease,
        }
    }

    /// How far `state` is from the goal, and the pushes that are part of that.
    pub fn estimate(&mut self, state: &State<N>, meter: &mut Meter) -> Option<(i32, i32)> {
        let (board, mut work) = (self.board, cost::TURN.once(N));
        let pushes = self.assignment.solve(self.distances, state, &mut work);
        meter.work(work);
        // Euler's formula gives the regions less the ways round.
        let free = board.floor - state.boxes;
        let [across, down] = [Dir::Left, Dir::Up].map(|dir| free & board.shift(free, dir));
        let blocks = across & board.shift(across, Dir::Up);
        let closure = (free.len() + blocks.len()) as i32 - (across.len() + down.len()) as i32;
        let (pushes, strays) = (pushes? as i32, (state.boxes - board.goals).len() as i32);
        Some((pushes + STRAY_ESTIMATE * strays + CLOSURE_ESTIMATE * closure, pushes))
    }

    /// `step` with the rank that it has if it lowers the estimate by `gain` and takes `work`.
    pub fn ranked(&self, step: Step, gain: i32, work: u64) -> Step {
        let Subgoal { estimate, credit, .. } = self.subgoals[step.subgoal.0 as usize];
        let doublings = work.ilog2();
        let eighths = (8 * doublings + (work >> (doublings - 3)) as u32 % 8) as i32;
        let noise = mix_words(self.seed, &[step.from.into(), step.to.into()]) % 16;
        let rank =
            8 * (estimate - credit) - 2 * gain + ESTIMATE_PER_DOUBLING * eighths + noise as i32;
        Step { rank, ..step }
    }

    pub fn offer(&mut self, step: Step) -> Result<(), Limit> {
        self.lease.push_heap(&mut self.steps, Reverse(step))
    }

    pub fn next_step(&mut self) -> Option<Step> {
        self.steps.pop().map(|step| step.0)
    }

    /// Adds the position that `pushes` lead to by `step`, unless it is known, and offers its steps.
    pub async fn add(
        &mut self,
        state: State<N>,
        (step, pushes): (Option<Step>, Vec<Push>),
        meter: &mut Meter<'_>,
    ) -> Result<(), Limit> {
        let (board, (state, _)) = (self.board, self.board.normalise(state));
        let Some((estimate, distance)) = self.estimate(&state, meter) else { return Ok(()) };
        let (number, true) = self.states.insert(&state, &self.lease)? else { return Ok(()) };
        let parent = step.map(|step| step.subgoal.0);
        let (mut credit, record) = parent.map_or((0, i32::MAX), |parent| {
            (self.subgoals[parent as usize].credit, self.subgoals[parent as usize].record)
        });
        let is_opening = step.is_some_and(Step::is_opening);
        if is_opening {
            credit = (estimate - record).max(0);
        }
        self.lease.claim(size_of_val(&pushes[..]))?;
        let subgoal =
            Subgoal { parent, pushes, estimate, credit, record: record.min(estimate - credit) };
        self.record = self.record.min(subgoal.record);
        self.lease.push(&mut self.subgoals, subgoal)?;

        let strays = state.boxes - board.goals;
        let step = |from, to| Step { rank: 0, subgoal: Reverse(number), from, to };
        if estimate < record && credit == 0 && !is_opening && strays.len() <= MAX_STRAYS_TO_OPEN {
            for stray in strays.iter() {
                self.offer(self.ranked(step(stray, stray), 0, guess(OPENING_SIZE)))?;
            }
        }
        let holes = deepest(board, board.goals - state.boxes, strays, meter);
        for from in state.boxes.iter() {
            let (distances, is_stray) = (self.distances, strays.contains(from));
            self.assignment.lift(distances, from, state.worker);
            let row = distances.row(distances.row_index(from, state.worker));
            meter.work(cost::MATCHING_LIFT.once(N) + cost::STOP.each(holes.len()));
            for to in holes.iter() {
                let shift = row[board.goals.rank(to)];
                if shift > if is_stray { UNREACHABLE - 1 } else { MAX_SHIFT } {
                    continue;
                }
                meter.work(cost::ESTIMATE_ENTRY.each(row.len()));
                let least = self.assignment.after_move(distances, distances.row_index(to, from));
                let gain = (distance - least as i32).min(shift.into());
                let gain = gain + STRAY_ESTIMATE * i32::from(is_stray);
                if gain > 0 {
                    self.offer(self.ranked(step(from, to), gain, guess(usize::from(shift) / 2)))?;
                }
            }
            meter.checkpoint().await?;
        }
        Ok(())
    }

    /// The pushes from the start to a subgoal.
    pub fn pushes_to(&self, number: u32) -> Vec<Push> {
        let parent = |&number: &u32| self.subgoals[number as usize].parent;
        let way: Vec<_> = std::iter::successors(Some(number), parent).collect();
        way.iter()
            .rev()
            .flat_map(|&number| &self.subgoals[number as usize].pushes)
            .copied()
            .collect()
    }
}

/// Those of `holes` that are farthest from the `strays`.
fn deepest<const N: usize>(
    board: &Board<N>,
    holes: Bits<N>,
    strays: Bits<N>,
    meter: &mut Meter,
) -> Bits<N> {
    let spread = || board.spread(strays, board.live);
    let depth = spread().take_while(|&near| !holes.is_subset(near)).count();
    meter.work(cost::RIPPLE.times(N, 2 * depth));
    let near = depth.checked_sub(DEPTH_SPREAD).and_then(|steps| spread().nth(steps));
    holes - near.unwrap_or_default()
}
