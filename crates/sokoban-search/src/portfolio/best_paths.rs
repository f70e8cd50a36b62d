//! The path to each lane's best position, for other lanes to aim at or repair.

use std::sync::Mutex;

use super::spec::LaneSpec;
use crate::board::{State, Way};
use crate::budget::lock;
use crate::strategy::Context;

#[derive(Default)]
pub(super) struct BestPaths<const N: usize>(Mutex<Vec<(&'static str, Vec<State<N>>)>>);

impl<const N: usize> BestPaths<N> {
    /// The path of the lane with this name; empty if it has none yet.
    pub fn get(&self, lane: &str) -> Vec<State<N>> {
        let paths = lock(&self.0);
        paths.iter().find(|entry| entry.0 == lane).map(|entry| entry.1.clone()).unwrap_or_default()
    }

    pub fn set(&self, lane: &LaneSpec, path: Vec<State<N>>, context: Context<N>) {
        if let Some(best) = path.last().filter(|_| lane.way == Way::Push) {
            context.scoreboard.show_position(context.board, best);
        }
        let mut paths = lock(&self.0);
        paths.retain(|entry| entry.0 != lane.name);
        paths.push((lane.name, path));
    }
}
