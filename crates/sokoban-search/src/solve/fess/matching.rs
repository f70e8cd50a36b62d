//! The guide that brings the boxes near a set of targets, by minimum-cost matching.

use super::novelty::Novelty;
use super::score::Field;
use super::{Advice, Guide, Position, Score};
use crate::board::{Bits, Board, Course, Distances, State};
use crate::bound::Assignment;
use crate::moves::MacroMove;
use crate::outcome::Limit;
use crate::runtime::{Boxed, Lease, Meter, cost, mix_words, vectorized};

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
    /// One cell: greedy search on the distance.
    Flat,
    /// Boxes off the targets, then regions.
    PlacedFirst,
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

pub(crate) struct MatchingGuide<'a, const N: usize> {
    board: &'a Board<N>,
    targets: Bits<N>,
    distances: Distances<N>,
    assignment: Assignment,
    novelty: Option<Novelty<N>>,
    style: MatchingStyle,
    seed: u64,
    /// The score and matching distance of the position last assessed.
    now: Score,
    distance: u32,
}

impl<'a, const N: usize> MatchingGuide<'a, N> {
    /// A guide toward `targets`, which need not be the course's. A `seed` other than 0 breaks ties.
    pub async fn new(
        course: &Course<'a, N>,
        targets: Bits<N>,
        (style, seed): (MatchingStyle, u64),
        lease: &Lease,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Limit> {
        let board = course.board;
        let distances = Distances::new(board, course.way, targets, lease, meter).boxed().await?;
        let mut assignment = Assignment::new(&distances);
        if let Some(root) = course.roots().first() {
            assignment.prime(&distances, root, meter).boxed().await?;
        }
        let novelty = style.seeks_novelty.then(|| Novelty::new(board.grid.len(), lease.sibling()));
        Ok(Self {
            board,
            targets,
            distances,
            assignment,
            novelty,
            style,
            seed,
            now: Score::WORST,
            distance: 0,
        })
    }

    #[inline(always)]
    fn score_each(
        &mut self,
        position: &Position<N>,
        moves: &[MacroMove],
        scores: &mut Vec<Score>,
        work: &mut u64,
    ) {
        let (State { boxes, worker }, style) = (position.state, self.style);
        let all_astray = (boxes - self.targets).count();
        for moves in moves.chunk_by(|a, b| a.from == b.from) {
            *work += cost::MATCHING_LIFT.once(N);
            let (from, others) = (moves[0].from, boxes.without(moves[0].from));
            self.assignment.lift(&self.distances, from, worker);
            let others_astray = all_astray - u32::from(!self.targets.contains(from));
            for step in moves {
                let row = self.distances.row_index_beside(step.to, step.side);
                let astray = others_astray + u32::from(!self.targets.contains(step.to));
                let floor = self.distance.saturating_sub(step.distance.into());
                let distance = self.assignment.after_move(&self.distances, row).max(floor);
                let mut score = style.score(astray, step.regions.into(), distance);
                if let Some(novelty) = &mut self.novelty {
                    let stage = style.stage(astray, step.regions.into(), distance);
                    score |= FAMILIAR.put(!novelty.record(stage, step.to, &others));
                }
                if self.seed != 0 {
                    let squares = u64::from(from) << 16 | u64::from(step.to);
                    score |= NOISE.mask() & mix_words(self.seed, &[squares]);
                }
                scores.push(Score(score));
            }
        }
    }
}

impl MatchingStyle {
    #[inline]
    fn score(&self, astray: u32, regions: u32, distance: u32) -> u64 {
        let cell = match self.cell_order {
            CellOrder::Flat => 0,
            CellOrder::PlacedFirst => MAJOR.put(astray) | MINOR.put(regions),
            CellOrder::ConnectedFirst => MAJOR.put(regions) | MINOR.put(astray),
        };
        cell | COST.put(distance + self.region_cost * regions) | REGIONS.put(regions)
    }

    /// How far along a position is, for novelty: a number that features next to each other share
    /// only rarely.
    #[inline]
    fn stage(&self, astray: u32, regions: u32, distance: u32) -> u32 {
        if self.cell_order == CellOrder::Flat {
            3 * distance + regions
        } else {
            8 * astray + regions
        }
    }
}

impl<const N: usize> Guide<N> for MatchingGuide<'_, N> {
    fn assess(&mut self, position: &Position<N>, work: &mut u64) -> Score {
        let distance = self.assignment.solve(&self.distances, &position.state, work);
        let astray = (position.state.boxes - self.targets).count();
        let score = |distance| Score(self.style.score(astray, position.regions.into(), distance));
        self.distance = distance.unwrap_or(0);
        self.now = distance.map_or(Score::WORST, score);
        self.now
    }

    fn score(
        &mut self,
        position: &Position<N>,
        moves: &[MacroMove],
        scores: &mut Vec<Score>,
        work: &mut u64,
    ) {
        if self.now == Score::WORST {
            return scores.resize(moves.len(), Score::WORST);
        }
        *work += cost::MATCHING_MOVE.each(moves.len())
            + cost::ESTIMATE_ENTRY.each(moves.len() * self.distances.targets());
        vectorized(
            #[inline(always)]
            || self.score_each(position, moves, scores, work),
        );
    }

    fn advise(&mut self, position: &Position<N>, advice: &mut Advice) {
        advice.best(|_, score| score < self.now);
        advice.best(|step, _| step.regions < position.regions);
        advice.opening_a_door(self.board, position, |_, _| true);
    }

    fn cell(&self, score: Score) -> u64 {
        score.0 & (MAJOR.mask() | MINOR.mask())
    }
}
