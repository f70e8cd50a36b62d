//! The guide that brings the boxes near a set of targets, by minimum-cost matching.

use super::novelty::Novelty;
use super::score::Field;
use super::{Guide, Position, Score, Shortlist};
use crate::board::{Bits, Board};
use crate::moves::MacroMove;
use crate::runtime::{Lease, mix_words};

/// The two coordinates of the cell: see [`CellOrder`].
const MAJOR: Field = Field::first(10);
const MINOR: Field = MAJOR.then(10);
/// Set for a move that is not novel.
const FAMILIAR: Field = MINOR.then(1);
/// The matching distance, plus a charge for each region.
const COST: Field = FAMILIAR.then(19);
const REGIONS: Field = COST.then(8);
const NOISE: Field = REGIONS.then(6);

/// Which features make the cells. They rank above the matching distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CellOrder {
    /// One cell: best-first search.
    Flat,
    /// Regions, then boxes off the targets.
    ConnectedFirst,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct MatchingStyle {
    pub cell_order: CellOrder,
    /// The pushes that one more region is as bad as.
    pub region_cost: u32,
    /// Whether novel moves come first.
    pub seeks_novelty: bool,
}

pub(crate) struct MatchingGuide<const N: usize> {
    targets: Bits<N>,
    novelty: Option<Novelty<N>>,
    style: MatchingStyle,
    seed: u64,
}

impl<const N: usize> MatchingGuide<N> {
    /// A guide toward `targets`. A `seed` other than 0 breaks ties.
    pub fn new(
        board: &Board<N>,
        targets: Bits<N>,
        (style, seed): (MatchingStyle, u64),
        lease: &Lease,
    ) -> Self {
        let novelty = style.seeks_novelty.then(|| Novelty::new(board.grid.len(), lease.sibling()));
        Self { targets, novelty, style, seed }
    }
}

impl MatchingStyle {
    #[inline]
    fn score(&self, astray: u32, regions: u32, distance: u32) -> u64 {
        let cell = match self.cell_order {
            CellOrder::Flat => 0,
            CellOrder::ConnectedFirst => MAJOR.put(regions) | MINOR.put(astray),
        };
        cell | COST.put(distance + self.region_cost * regions) | REGIONS.put(regions)
    }
}

impl<const N: usize> Guide<N> for MatchingGuide<N> {
    fn assess(&mut self, position: &Position<N>, _work: &mut u64) -> Score {
        let astray = (position.state.boxes - self.targets).count();
        let score = |distance| Score(self.style.score(astray, position.regions.into(), distance));
        position.distance.map_or(Score::WORST, score)
    }

    fn shortlist(&self, _position: &Position<N>) -> Shortlist<'_> {
        Shortlist::Likely
    }

    fn score(
        &mut self,
        position: &Position<N>,
        (moves, distances): (&[MacroMove], &[u32]),
        scores: &mut Vec<Score>,
        _work: &mut u64,
    ) {
        if position.distance.is_none() {
            return scores.resize(moves.len(), Score::WORST);
        }
        let (boxes, targets) = (&position.state.boxes, &self.targets);
        let strays = (*boxes - *targets).count();
        for (step @ &MacroMove { from, to, .. }, &distance) in moves.iter().zip(distances) {
            let astray =
                strays + u32::from(targets.contains(from)) - u32::from(targets.contains(to));
            let mut score = self.style.score(astray, step.regions.into(), distance);
            if let Some(novelty) = &mut self.novelty {
                // Features next to each other share a stage only rarely.
                let stage = 3 * distance + u32::from(step.regions);
                score |= FAMILIAR.put(!novelty.record(stage, to, &boxes.without(from)));
            }
            if self.seed != 0 {
                let squares = u64::from(from) << 16 | u64::from(to);
                score |= NOISE.mask() & mix_words(self.seed, &[squares]);
            }
            scores.push(Score(score));
        }
    }

    fn cell(&self, score: Score) -> u64 {
        score.0 & (MAJOR.mask() | MINOR.mask())
    }
}
