//! The guide that heads for the end of the other direction's path, its **aim**. The **gap** is the squares
//! that have a box in a position or in the aim, but not in both.

use super::local_search::Trial;
use crate::board::{Bits, Board, PerSquare, State, Way};
use crate::moves::MacroMove;
use crate::policy::SCALE;
use crate::runtime::{cost, mix_words};
use crate::solve::fess::score::Field;
use crate::solve::fess::{Guide, Position, Score, Shortlist};

const COST: Field = Field::first(30);

/// What a position costs for each push of the matching with the aim, and for each region of its floor.
const PUSH: u32 = 100;
const REGION: u32 = 200;

/// It is easy to come near the aim by walling in what is left to do. So a position costs this for each wall
/// of boxes between the worker and some of the gap, this for each square of the gap behind it, and this if the
/// worker could not walk to his place in the aim.
const WALL: u32 = 250;
const WALLED_SQUARE: u32 = 50;
const WORKER_APART: u32 = 200;
const MOST_WALLS: usize = 6;

/// The cost that puts off a position's moves by one weight.
const COST_PER_WEIGHT: u32 = 125;

/// A move's logit changes at random by up to this for each of its two squares, or most rounds would go alike.
const NOISE: u64 = SCALE as u64;

/// It falls by this if the move would put back a box in the zone that was undone. Outside the zone it
/// rises by as much, since those moves were lost only along with the others.
const REDO: i16 = SCALE as i16;

pub(super) struct GapGuide<'a, const N: usize> {
    board: &'a Board<N>,
    pub targets: Bits<N>,
    /// Where the worker stands in the aim.
    stands: Bits<N>,
    tolls: PerSquare<u16>,
    /// What is added to a move's logit, by where it starts and by where it ends.
    sway: PerSquare<[i16; 2]>,
    /// The cost of the position last assessed.
    cost: u32,
}

/// The cost of a position that this guide has scored.
pub(super) fn cost(score: Score) -> u32 {
    COST.get(score) as u32
}

impl<'a, const N: usize> GapGuide<'a, N> {
    /// The guide for a `trial`, in which each square of the gap costs its toll.
    pub fn new(board: &'a Board<N>, trial: &Trial<N>, tolls: PerSquare<u16>) -> Self {
        let aim = &trial.paths[trial.way.reverse() as usize];
        let State { boxes: targets, worker } = aim[aim.len() - 1];
        // Pulls may begin in any region.
        let is_open = aim.len() == 1 && trial.way == Way::Push;
        let stands = if is_open { board.floor } else { Bits::single(worker) };
        let mut sway = PerSquare::new(board.grid.len(), [0; 2]);
        for square in board.floor.iter() {
            let noise = mix_words(trial.seed, &[square.into()]);
            sway[square] = [noise, noise >> 32].map(|noise| (noise % NOISE) as i16);
        }
        for square in trial.vacated.iter() {
            sway[square][1] += if trial.zone.contains(square) { -REDO } else { REDO };
        }
        Self { board, targets, stands, tolls, sway, cost: 0 }
    }

    /// The cost of the boxes that stand between the worker and the `gap`.
    fn walls(&self, position: &Position<N>, mut gap: Bits<N>, work: &mut u64) -> u32 {
        let (board, boxes, mut seen) = (self.board, position.state.boxes, position.reach);
        let mut cost = if seen.intersects(self.stands) { 0 } else { WORKER_APART };
        for _ in 0..MOST_WALLS {
            seen |= board.beside(seen) & boxes;
            gap -= seen;
            if gap.is_empty() {
                break;
            }
            cost += WALL + WALLED_SQUARE * gap.count();
            seen = board.flood(seen, (board.floor - boxes) | seen);
            *work += cost::GAP_WALL.once(N);
        }
        cost
    }
}

impl<const N: usize> Guide<N> for GapGuide<'_, N> {
    fn assess(&mut self, position: &Position<N>, work: &mut u64) -> Score {
        let Some(distance) = position.distance else {
            self.cost = u32::MAX;
            return Score::WORST;
        };
        let gap = position.state.boxes ^ self.targets;
        let tolls: u32 = gap.iter().map(|square| u32::from(self.tolls[square])).sum();
        let plain = PUSH * distance + REGION * u32::from(position.regions);
        self.cost = plain + tolls + self.walls(position, gap, work);
        Score(COST.put(self.cost))
    }

    fn shortlist(&self, _position: &Position<N>) -> Shortlist<'_> {
        Shortlist::Likely
    }

    fn score(
        &mut self,
        _position: &Position<N>,
        (moves, _distances): (&[MacroMove], &[u32]),
        scores: &mut Vec<Score>,
        _work: &mut u64,
    ) {
        // The noise leaves few ties to break.
        scores.resize(moves.len(), Score(0));
    }

    fn sway(&self, moves: &[MacroMove], logits: &mut [i32]) {
        for (step, logit) in moves.iter().zip(logits) {
            *logit += i32::from(self.sway[step.from][0] + self.sway[step.to][1]);
        }
    }

    fn delay(&self) -> u16 {
        (self.cost / COST_PER_WEIGHT).min((u16::MAX / 2).into()) as u16
    }

    fn cell(&self, _score: Score) -> u64 {
        0
    }
}
