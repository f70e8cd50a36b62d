//! What the lanes of one solve have in common. Tables are built when a lane first needs them.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use crate::board::{Board, Course, State, Way};
use crate::budget::{Budget, Lease, Meter};
use crate::deadlock::SharedDeadlocks;
use crate::outcome::Limit;
use crate::plan::LoneBox;

/// A panic in another thread is raised when it is joined; until then the data is still usable.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) struct Shared<'a, const N: usize> {
    pub board: &'a Board<'a, N>,
    pub budget: &'a Budget,
    knowledge: [OnceLock<SharedDeadlocks<'a, N>>; 2],
    lone_box: OnceLock<(LoneBox<N>, Lease<'a>)>,
    /// The path to each lane's best position, by the lane's name.
    best_paths: Mutex<Vec<(&'static str, Vec<State<N>>)>>,
}

impl<'a, const N: usize> Shared<'a, N> {
    pub fn new(board: &'a Board<'a, N>, budget: &'a Budget) -> Self {
        Self {
            board,
            budget,
            knowledge: Default::default(),
            lone_box: OnceLock::new(),
            best_paths: Mutex::default(),
        }
    }

    pub fn knowledge(&self, way: Way) -> &SharedDeadlocks<'a, N> {
        self.knowledge[way as usize]
            .get_or_init(|| SharedDeadlocks::new(Course::new(self.board, way), self.budget))
    }

    pub fn lone_box(&self, meter: &mut Meter) -> Result<&LoneBox<N>, Limit> {
        if let Some((lone_box, _)) = self.lone_box.get() {
            return Ok(lone_box);
        }
        let lease = self.budget.lease();
        let lone_box = LoneBox::new(self.board, &lease, meter)?;
        Ok(&self.lone_box.get_or_init(|| (lone_box, lease)).0)
    }

    /// The path to the best position of a lane's latest attempt; empty if it has not run.
    pub fn best_path(&self, lane: &str) -> Vec<State<N>> {
        let best_paths = lock(&self.best_paths);
        best_paths
            .iter()
            .find(|best_path| best_path.0 == lane)
            .map(|best_path| best_path.1.clone())
            .unwrap_or_default()
    }

    pub fn set_best_path(&self, lane: &'static str, path: Vec<State<N>>) {
        let mut best_paths = lock(&self.best_paths);
        best_paths.retain(|best_path| best_path.0 != lane);
        best_paths.push((lane, path));
    }
}
