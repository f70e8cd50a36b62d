//! The moves that wait to be tried, filed by how far the plan has come.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::board::{Dir, Sq};
use crate::budget::Lease;
use crate::outcome::Limit;

/// A macro move from a node. The lowest rank is tried first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Offer {
    pub rank: u32,
    pub parent: u32,
    pub from: Sq,
    pub to: Sq,
    /// The index of the side on which the worker ends.
    pub side: u8,
    pub distance: u16,
    /// What it adds to its parent's weight.
    pub weight: u16,
}

impl Offer {
    pub fn side(&self) -> Dir {
        Dir::from_index(self.side.into())
    }
}

/// A heap for each stage of the plan. They take turns, so that a late stage that is doomed does not
/// hold up the earlier ones, nor a crowded early stage the later ones.
pub(super) struct Agenda<T> {
    stages: Vec<BinaryHeap<Reverse<T>>>,
    turn: usize,
}

impl<T: Ord> Agenda<T> {
    pub fn new() -> Self {
        Self { stages: Vec::new(), turn: 0 }
    }

    pub fn push(&mut self, stage: u16, item: T, lease: &Lease) -> Result<(), Limit> {
        while self.stages.len() <= stage.into() {
            lease.push(&mut self.stages, BinaryHeap::new())?;
        }
        lease.push_heap(&mut self.stages[usize::from(stage)], Reverse(item))
    }

    pub fn pop(&mut self) -> Option<T> {
        (0..self.stages.len()).find_map(|_| {
            self.turn = (self.turn + 1) % self.stages.len();
            self.stages[self.turn].pop().map(|Reverse(item)| item)
        })
    }
}
