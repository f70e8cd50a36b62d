//! The guide that brings the boxes near a set of targets, by minimum-cost matching.

use super::score::Field;
use super::{Advice, Guide, Position, Score};
use crate::board::{Bits, Board, Distances, Way};
use crate::bound::Assignment;
use crate::budget::{Lease, Meter};
use crate::moves::MacroMove;
use crate::outcome::Limit;

/// Boxes off the targets.
const ASTRAY: Field = Field::first(12);
const REGIONS: Field = ASTRAY.then(8);
/// The matching distance, with the style's penalties.
const COST: Field = REGIONS.then(22);
const TIE: Field = COST.then(12);

#[derive(Clone, Copy, Debug)]
pub(crate) struct NearnessStyle {
    /// Whether boxes off the targets and regions make cells, and rank above the cost.
    pub has_cells: bool,
    /// What each region, closed loop and box off the targets adds to the cost, in quarter pushes.
    pub penalties: [u32; 3],
    /// Whether a move's matching is exact, or only bounded.
    pub exact: bool,
}

pub(crate) struct Nearness<const N: usize> {
    targets: Bits<N>,
    distances: Distances<N>,
    assignment: Assignment,
    style: NearnessStyle,
    now: Score,
}

impl<const N: usize> Nearness<N> {
    pub fn new(
        board: &Board<N>,
        (way, targets): (Way, Bits<N>),
        style: NearnessStyle,
        lease: &Lease,
        meter: &mut Meter,
    ) -> Result<Self, Limit> {
        let distances = Distances::new(board, way, targets, lease, meter)?;
        let assignment = Assignment::new(&distances);
        Ok(Self { targets, distances, assignment, style, now: Score::WORST })
    }

    #[inline]
    fn pack(&self, astray: u32, (regions, loops): (u16, u16), distance: u32) -> Score {
        let [per_region, per_loop, per_box] = self.style.penalties;
        let cost = 4 * distance + per_region * u32::from(regions) + per_loop * u32::from(loops) + per_box * astray;
        let cell = if self.style.has_cells { ASTRAY.put(astray) | REGIONS.put(regions) } else { 0 };
        Score(cell | COST.put(cost) | TIE.put(regions))
    }
}

impl<const N: usize> Guide<N> for Nearness<N> {
    fn assess(&mut self, position: &Position<N>, work: &mut u64) -> Score {
        let distance = self.assignment.solve(&self.distances, &position.state, work);
        let astray = (position.state.boxes - self.targets).count();
        self.now = distance.map_or(Score::WORST, |distance| self.pack(astray, (position.regions, position.loops), distance));
        self.now
    }

    fn score(&mut self, position: &Position<N>, moves: &[MacroMove], scores: &mut Vec<Score>, work: &mut u64) {
        if self.now == Score::WORST {
            return scores.resize(moves.len(), Score::WORST);
        }
        let n = self.distances.targets() as u64;
        let astray = (position.state.boxes - self.targets).count();
        for moves in moves.chunk_by(|a, b| a.from == b.from) {
            *work += if self.style.exact { 2 * n * n } else { 2 * n } + (12 + n / 4) * moves.len() as u64;
            let from = moves[0].from;
            self.assignment.lift(&self.distances, from, position.state.worker, self.style.exact);
            let astray = astray + u32::from(self.targets.contains(from));
            scores.extend(moves.iter().map(|step| {
                let row = self.distances.row(self.distances.row_index_beside(step.to, step.side));
                let astray = astray - u32::from(self.targets.contains(step.to));
                self.pack(astray, (step.regions, step.loops), self.assignment.after_move(row))
            }));
        }
    }

    fn advise(&mut self, _: &Position<N>, advice: &mut Advice) {
        advice.best(|_, score| score < self.now);
        advice.best(|_, score| REGIONS.get(score) < REGIONS.get(self.now));
    }

    fn cell(&self, score: Score) -> u64 {
        score.0 & (ASTRAY.mask() | REGIONS.mask())
    }
}
