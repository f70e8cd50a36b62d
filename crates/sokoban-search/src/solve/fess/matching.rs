//! The guide that brings the boxes near a set of targets, by minimum-cost matching.

use super::novelty::Novelty;
use super::score::Field;
use super::{Guide, Position, Score};
use crate::board::{Bits, Board, Course, Distances, State};
use crate::bound::Assignment;
use crate::moves::MacroMove;
use crate::outcome::Limit;
use crate::policy::{History, Network, Policy, Scene};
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

/// The tenths of a weight that each push of the matching distance, and each region, puts a position off by.
const DISTANCE_DELAY: u64 = 12;
const REGION_DELAY: u64 = 32;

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

pub(crate) struct MatchingGuide<'a, const N: usize> {
    board: &'a Board<N>,
    targets: Bits<N>,
    distances: Distances<N>,
    assignment: Assignment,
    novelty: Option<Novelty<N>>,
    policy: Option<Policy<'a, N>>,
    /// The matching distance after each move last scored.
    estimates: Vec<u32>,
    style: MatchingStyle,
    seed: u64,
    /// The score and matching distance of the position last assessed.
    now: Score,
    distance: u32,
}

impl<'a, const N: usize> MatchingGuide<'a, N> {
    /// A guide toward `targets`, which need not be the course's. A `seed` other than 0 breaks ties.
    /// Without a `network` it weighs all moves alike.
    pub async fn new(
        course: &Course<'a, N>,
        targets: Bits<N>,
        (style, seed): (MatchingStyle, u64),
        network: Option<&'a Network>,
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
            policy: network
                .map(|network| Policy::new(network, course, targets, lease))
                .transpose()?,
            estimates: Vec::new(),
            style,
            seed,
            now: Score::WORST,
            distance: 0,
        })
    }

    /// Weighs the moves of a position that another guide has scored.
    pub fn weigh_alone(
        &mut self,
        position: &Position<N>,
        history: &History<N>,
        moves: &[MacroMove],
        logits: &mut Vec<i32>,
        work: &mut u64,
    ) {
        let mut scores = Vec::with_capacity(moves.len());
        self.assess(position, work);
        self.score(position, moves, &mut scores, work);
        self.weigh(position, history, moves, logits, work);
    }

    /// Whether the boxes of the position last assessed can be matched with the targets.
    pub fn is_matched(&self) -> bool {
        self.now != Score::WORST
    }

    /// Appends the policy's inputs for one of the `moves` last weighed.
    #[cfg(any(test, feature = "training"))]
    pub fn inputs(
        &self,
        moves: &[MacroMove],
        index: usize,
        inputs: &mut Vec<crate::policy::Input>,
    ) {
        if let Some(policy) = &self.policy {
            policy.inputs(&moves[index], self.estimates[index], inputs);
        }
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
        self.estimates.clear();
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
                self.estimates.push(distance);
                let mut score = style.score(astray, step.regions.into(), distance);
                if let Some(novelty) = &mut self.novelty {
                    // Features next to each other share a stage only rarely.
                    let stage = 3 * distance + u32::from(step.regions);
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
    /// For a guide whose scores are not used.
    pub const PLAIN: Self =
        Self { cell_order: CellOrder::Flat, region_cost: 0, seeks_novelty: false };

    #[inline]
    fn score(&self, astray: u32, regions: u32, distance: u32) -> u64 {
        let cell = match self.cell_order {
            CellOrder::Flat => 0,
            CellOrder::ConnectedFirst => MAJOR.put(regions) | MINOR.put(astray),
        };
        cell | COST.put(distance + self.region_cost * regions) | REGIONS.put(regions)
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
        if !self.is_matched() {
            return scores.resize(moves.len(), Score::WORST);
        }
        *work += cost::MATCHING_MOVE.each(moves.len())
            + cost::ESTIMATE_ENTRY.each(moves.len() * self.distances.targets());
        vectorized(
            #[inline(always)]
            || self.score_each(position, moves, scores, work),
        );
    }

    fn weigh(
        &mut self,
        position: &Position<N>,
        history: &History<N>,
        moves: &[MacroMove],
        logits: &mut Vec<i32>,
        work: &mut u64,
    ) {
        let is_matched = self.is_matched();
        let Some(policy) = self.policy.as_mut().filter(|_| is_matched) else {
            return logits.resize(moves.len(), 0);
        };
        let scene = Scene {
            board: self.board,
            state: &position.state,
            reach: &position.reach,
            history,
            shape: (position.regions, position.loops),
            distances: &self.distances,
            assignment: &self.assignment,
            distance: self.distance,
        };
        policy.judge(&scene, (moves, &self.estimates), logits, work);
    }

    fn delay(&self) -> u16 {
        // Where there are cells, they favour the positions that are farther on.
        match self.style.cell_order {
            CellOrder::Flat if !self.is_matched() => u16::MAX / 2,
            CellOrder::Flat => {
                let tenths = DISTANCE_DELAY * u64::from(self.distance)
                    + REGION_DELAY * REGIONS.get(self.now);
                (tenths / 10).min((u16::MAX / 2).into()) as u16
            }
            CellOrder::ConnectedFirst => 0,
        }
    }

    fn cell(&self, score: Score) -> u64 {
        score.0 & (MAJOR.mask() | MINOR.mask())
    }
}
