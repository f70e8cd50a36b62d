//! The path to each lane's best position, for other lanes to go on from.

use std::sync::Mutex;

use crate::board::{State, Way};
use crate::runtime::lock;

/// A lane's name, and the direction of its path.
pub(super) type Source = (&'static str, Way);

/// A source, and which copy of its lane.
type Owner = (Source, u32);

#[derive(Default)]
pub(super) struct BestPaths<const N: usize>(Mutex<Vec<(Owner, Vec<State<N>>)>>);

impl<const N: usize> BestPaths<N> {
    /// The path of this copy of a lane, or else that of its first copy; empty if there is none yet.
    pub fn get(&self, source: Source, copy: u32) -> Vec<State<N>> {
        let paths = lock(&self.0);
        let of = |copy| paths.iter().find(|entry| entry.0 == (source, copy));
        of(copy).or_else(|| of(0)).map(|entry| entry.1.clone()).unwrap_or_default()
    }

    pub fn set(&self, source: Source, copy: u32, path: Vec<State<N>>) {
        let mut paths = lock(&self.0);
        paths.retain(|entry| entry.0 != (source, copy));
        paths.push(((source, copy), path));
    }
}
