//! What the lanes of one solve have in common. Tables are built when a lane first needs them.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use crate::board::{Board, Course, State, Way};
use crate::budget::{Budget, Lease, Meter};
use crate::deadlock::Knowledge;
use crate::outcome::Limit;
use crate::plan::Survey;

/// A panic in another thread is raised when it is joined; until then the data is still usable.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) struct Shared<'a, const N: usize> {
    pub board: &'a Board<'a, N>,
    pub budget: &'a Budget,
    knowledge: [OnceLock<Knowledge<'a, N>>; 2],
    survey: OnceLock<(Survey<N>, Lease<'a>)>,
    /// The path to each lane's best position, by the lane's name.
    beacons: Mutex<Vec<(&'static str, Vec<State<N>>)>>,
}

impl<'a, const N: usize> Shared<'a, N> {
    pub fn new(board: &'a Board<'a, N>, budget: &'a Budget) -> Self {
        Self {
            board,
            budget,
            knowledge: Default::default(),
            survey: OnceLock::new(),
            beacons: Mutex::default(),
        }
    }

    pub fn knowledge(&self, way: Way) -> &Knowledge<'a, N> {
        self.knowledge[way as usize]
            .get_or_init(|| Knowledge::new(Course::new(self.board, way), self.budget))
    }

    pub fn survey(&self, meter: &mut Meter) -> Result<&Survey<N>, Limit> {
        if let Some((survey, _)) = self.survey.get() {
            return Ok(survey);
        }
        let lease = self.budget.lease();
        let survey = Survey::new(self.board, &lease, meter)?;
        Ok(&self.survey.get_or_init(|| (survey, lease)).0)
    }

    /// The path to the best position of a lane's latest attempt; empty if it has not run.
    pub fn beacon(&self, lane: &str) -> Vec<State<N>> {
        let beacons = lock(&self.beacons);
        beacons
            .iter()
            .find(|beacon| beacon.0 == lane)
            .map(|beacon| beacon.1.clone())
            .unwrap_or_default()
    }

    pub fn set_beacon(&self, lane: &'static str, path: Vec<State<N>>) {
        let mut beacons = lock(&self.beacons);
        beacons.retain(|beacon| beacon.0 != lane);
        beacons.push((lane, path));
    }
}
