//! The best solution so far and the proved lower bound, which a proof brings together.

use super::{Order, Solution};
use crate::options::Metric;

#[derive(Clone)]
pub(crate) struct Bounds {
    metric: Metric,
    /// No solution is shorter by the first criterion.
    pub lower: u32,
    best: Option<Solution>,
    /// The [key](Order::key) that a solution must stay below to be better by the metric.
    to_beat: u64,
    is_settled: bool,
}

impl Bounds {
    pub fn new(metric: Metric) -> Self {
        Self { metric, lower: 0, best: None, to_beat: u64::MAX, is_settled: false }
    }

    pub fn best(&self) -> Option<&Solution> {
        self.best.as_ref()
    }

    /// Whether the best solution is proved optimal or, if there is none, that none exists.
    pub fn is_proved(&self) -> bool {
        self.is_settled || !self.could_improve(self.lower, 0)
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
        self.is_settled = true;
        if self.best.is_some() {
            self.lower = (self.to_beat >> 32) as u32;
        }
    }

    /// Takes in what was found on a copy.
    pub fn merge(&mut self, other: Bounds) {
        self.raise(other.lower);
        other.best.into_iter().for_each(|solution| self.offer(solution));
        if other.is_settled {
            self.settle();
        }
    }
}
