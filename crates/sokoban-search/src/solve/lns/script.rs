//! A list of pushes that can be played from the start, and which box makes each.

use crate::board::{Grid, PerSquare, Sides, Sq};
use crate::moves::Push;

const NO_BOX: u16 = u16::MAX;
const NO_STEP: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct Step {
    pub push: Push,
    pub to: Sq,
    /// The box, by its place in [`Grid::boxes`].
    pub owner: u16,
}

pub(super) struct Script {
    pub steps: Vec<Step>,
    /// Where each box ends.
    pub ends: Vec<Sq>,
    /// The first step of each box, and after each step the next of its box.
    firsts: Vec<u32>,
    nexts: Vec<u32>,
    owner_at_end: PerSquare<u16>,
    /// The ways in which boxes are pushed off each square.
    pub flow: PerSquare<Sides>,
}

impl Script {
    pub fn new(grid: &Grid, pushes: Vec<Push>) -> Self {
        let mut owner_at = PerSquare::new(grid.len(), NO_BOX);
        (0..).zip(&grid.boxes).for_each(|(owner, &square)| owner_at[square] = owner);
        let mut ends = grid.boxes.clone();
        let step = |push: Push| {
            let (owner, to) = (
                std::mem::replace(&mut owner_at[push.from], NO_BOX),
                grid.next(push.from, push.dir),
            );
            (owner_at[to], ends[usize::from(owner)]) = (owner, to);
            Step { push, to, owner }
        };
        let steps: Vec<Step> = pushes.into_iter().map(step).collect();
        let mut flow = PerSquare::new(grid.len(), Sides(0));
        steps.iter().for_each(|step| flow[step.push.from].0 |= 1 << step.push.dir as u8);
        let (mut firsts, mut nexts) = (vec![NO_STEP; ends.len()], vec![NO_STEP; steps.len()]);
        for (index, step) in steps.iter().enumerate().rev() {
            nexts[index] = std::mem::replace(&mut firsts[usize::from(step.owner)], index as u32);
        }
        Self { steps, ends, firsts, nexts, flow, owner_at_end: owner_at }
    }

    fn steps_of(&self, owner: u16) -> impl Iterator<Item = &Step> {
        let indices = std::iter::successors(Some(self.firsts[usize::from(owner)]), |&index| {
            self.nexts.get(index as usize).copied()
        });
        indices.map_while(|index| self.steps.get(index as usize))
    }

    /// The squares that a box stands on, in order.
    pub fn track(&self, grid: &Grid, owner: u16) -> impl Iterator<Item = Sq> {
        [grid.boxes[usize::from(owner)]].into_iter().chain(self.steps_of(owner).map(|step| step.to))
    }

    /// Where the worker ends.
    pub fn worker(&self, grid: &Grid) -> Sq {
        self.steps.last().map_or(grid.worker, |step| step.push.from)
    }

    pub fn pushes(&self) -> Vec<Push> {
        self.steps.iter().map(|step| step.push).collect()
    }

    pub fn owner_at_end(&self, square: Sq) -> Option<usize> {
        Some(self.owner_at_end[square]).filter(|&owner| owner != NO_BOX).map(usize::from)
    }

    /// The box that stays on `square` from start to end.
    pub fn idle_box(&self, square: Sq) -> Option<usize> {
        self.owner_at_end(square).filter(|&owner| self.firsts[owner] == NO_STEP)
    }
}
