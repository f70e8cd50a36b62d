//! The best solution so far and the proved lower bound, which a proof brings together.

use crate::moves::{Order, Solution};
use crate::options::Metric;

#[derive(Clone)]
pub(crate) struct Bounds {
    metric: Metric,
    /// No solution is shorter by the first criterion.
    pub lower: u32,
    best: Option<Solution>,
    /// The [key](Order::key) that a solution must stay below to be better by the metric.
    to_beat: u64,
    /// What `to_beat` was when a search showed that nothing does.
    settled_at: Option<u64>,
}

impl Bounds {
    pub fn new(metric: Metric) -> Self {
        Self { metric, lower: 0, best: None, to_beat: u64::MAX, settled_at: None }
    }

    pub fn best(&self) -> Option<&Solution> {
        self.best.as_ref()
    }

    /// Whether the best solution is proved optimal or, if there is none, that none exists.
    pub fn is_proved(&self) -> bool {
        self.settled_at.is_some() || !self.could_improve(self.lower, 0)
    }

    /// Whether the best solution is better than what was proved possible, which is a fault of ours.
    pub fn is_refuted(&self) -> bool {
        self.lower > (self.to_beat >> 32) as u32
            || self.settled_at.is_some_and(|settled_at| self.to_beat < settled_at)
    }

    /// Whether a solution with these criteria would be better than the best.
    #[inline]
    pub fn could_improve(&self, first: u32, second: u32) -> bool {
        (u64::from(first) << 32 | u64::from(second)) < self.to_beat
    }

    /// Keeps `solution` if it is the best yet. Ties go by the other count even if it is not asked.
    pub fn offer(&mut self, solution: Solution) {
        let key = |solution: &Solution| Order::of(self.metric).key(solution.length());
        if self.best.as_ref().is_none_or(|best| key(&solution) < key(best)) {
            self.to_beat = match self.metric {
                Metric::Pushes | Metric::Moves => key(&solution) >> 32 << 32,
                Metric::PushesMoves | Metric::MovesPushes => key(&solution),
            };
            self.best = Some(solution);
        }
    }

    #[inline]
    pub fn raise(&mut self, lower: u32) {
        self.lower = self.lower.max(lower);
    }

    /// Records that nothing is better than the best.
    pub fn settle(&mut self) {
        self.settled_at = self.settled_at.max(Some(self.to_beat));
        if self.best.is_some() {
            self.raise((self.to_beat >> 32) as u32);
        }
    }

    /// Takes in what was found on a copy.
    pub fn merge(&mut self, other: Bounds) {
        self.raise(other.lower);
        other.best.into_iter().for_each(|solution| self.offer(solution));
        self.settled_at = self.settled_at.max(other.settled_at);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Dir, Sq};
    use crate::moves::Push;

    fn with_best(metric: Metric, pushes: usize, moves: usize) -> Bounds {
        let (mut bounds, dir) = (Bounds::new(metric), Dir::Left);
        bounds.offer(Solution {
            steps: vec![dir; moves],
            pushes: vec![Push { from: Sq::default(), dir }; pushes],
        });
        bounds
    }

    #[test]
    fn a_solution_refutes_a_bound_above_it_and_any_proof_that_it_beats() {
        let mut bounds = with_best(Metric::Pushes, 10, 30);
        bounds.raise(10);
        assert!(bounds.is_proved() && !bounds.is_refuted());
        bounds.raise(12);
        bounds.settle();
        assert!(bounds.is_refuted());

        let metric = Metric::PushesMoves;
        for mut proof in [Bounds::new(metric), with_best(metric, 10, 31), with_best(metric, 12, 20)]
        {
            proof.settle();
            assert!(!proof.is_refuted());
            let mut bounds = with_best(metric, 10, 30);
            bounds.merge(proof);
            assert!(bounds.is_refuted());
        }
    }
}
