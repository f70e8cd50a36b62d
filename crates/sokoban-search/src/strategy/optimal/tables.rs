//! What the searches of one level share, each part built when it is first needed.

use std::sync::OnceLock;

use crate::board::{Board, Course, Distances, State, Way};
use crate::bound::Potential;
use crate::budget::{Budget, Lease, Meter};
use crate::deadlock::{Detector, SharedDeadlocks};
use crate::outcome::Limit;

/// The table of dead pairs is built once a search has done this much work for each entry.
const WORK_PER_PAIR: u64 = 500;

pub(crate) struct Tables<'a, const N: usize> {
    pub board: &'a Board<'a, N>,
    pub budget: &'a Budget,
    /// Indexed by [`Way`].
    distances: [OnceLock<Distances<N>>; 2],
    knowledge: [SharedDeadlocks<'a, N>; 2],
    potential: OnceLock<Potential>,
    lease: Lease<'a>,
}

impl<'a, const N: usize> Tables<'a, N> {
    pub fn new(board: &'a Board<'a, N>, budget: &'a Budget) -> Self {
        Self {
            board,
            budget,
            distances: Default::default(),
            knowledge: [Way::Push, Way::Pull]
                .map(|way| SharedDeadlocks::new(Course::new(board, way), budget)),
            potential: OnceLock::new(),
            lease: budget.lease(),
        }
    }

    pub fn knowledge(&self, way: Way) -> &SharedDeadlocks<'a, N> {
        &self.knowledge[way as usize]
    }

    /// Gives `detector` the table of dead pairs, once its search has done enough `work` for the
    /// table to be worth building.
    pub fn equip(
        &self,
        way: Way,
        detector: &mut Detector<N>,
        work: u64,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let knowledge = self.knowledge(way);
        if work >= u64::from(knowledge.course.live.count()).pow(2) * WORK_PER_PAIR {
            knowledge.build_pairs(self.budget, meter)?;
            detector.catch_up()?;
        }
        Ok(())
    }

    /// The distances to the targets of a search that goes `way`.
    #[inline]
    pub fn distances(&self, way: Way, meter: &mut Meter) -> Result<&Distances<N>, Limit> {
        let cell = &self.distances[way as usize];
        if let Some(distances) = cell.get() {
            return Ok(distances);
        }
        let (board, lease) = (self.board, self.budget.lease());
        let targets = self.knowledge(way).course.targets;
        let distances = Distances::new(board, way, targets, &lease, meter)?;
        Ok(cell.get_or_init(|| {
            self.lease.absorb(lease);
            distances
        }))
    }

    #[inline]
    pub fn potential(&self, meter: &mut Meter) -> Result<&Potential, Limit> {
        if let Some(potential) = self.potential.get() {
            return Ok(potential);
        }
        let potential = Potential::new(self.board, self.distances(Way::Push, meter)?, meter)?;
        Ok(self.potential.get_or_init(|| potential))
    }

    /// See [`Potential::left`].
    pub fn potential_left(
        &self,
        way: Way,
        state: &State<N>,
        meter: &mut Meter,
    ) -> Result<i32, Limit> {
        meter.work(5 * self.board.grid.boxes.len() as u64)?;
        Ok(self.potential(meter)?.left(self.distances(Way::Push, meter)?, way, state))
    }
}
