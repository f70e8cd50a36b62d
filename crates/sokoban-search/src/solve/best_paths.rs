//! The path to each lane's best position, for other lanes to aim at or go on from.

use std::sync::Mutex;

use crate::board::State;
use crate::runtime::lock;

/// A lane's name, and which copy of it.
type Owner = (&'static str, u32);

#[derive(Clone, Default)]
pub(super) struct Best<const N: usize> {
    pub path: Vec<State<N>>,
    /// The other direction's path to the position that was aimed at, if any.
    pub aim: Vec<State<N>>,
}

#[derive(Default)]
pub(super) struct BestPaths<const N: usize>(Mutex<Vec<(Owner, Best<N>)>>);

impl<const N: usize> BestPaths<N> {
    /// The paths of this copy of the lane with this name, or else those of its first copy; empty if
    /// there are none yet.
    pub fn get(&self, lane: &str, copy: u32) -> Best<N> {
        let paths = lock(&self.0);
        let of = |copy| paths.iter().find(|entry| entry.0 == (lane, copy));
        of(copy).or_else(|| of(0)).map(|entry| entry.1.clone()).unwrap_or_default()
    }

    pub fn set(&self, lane: &'static str, copy: u32, best: Best<N>) {
        let mut paths = lock(&self.0);
        paths.retain(|entry| entry.0 != (lane, copy));
        paths.push(((lane, copy), best));
    }
}
