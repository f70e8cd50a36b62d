//! The guide that loosens a cramped position: it has no targets, and seeks room to move.
//!
//! An open position is easy for a search from the other end to reach, so lanes aim at its best.

use super::score::Field;
use super::{Advice, Guide, Position, Score};
use crate::board::{Bits, Board, Course, Obstacles, PerSquare, Router, Sides, Sq, Way};
use crate::moves::MacroMove;
use crate::runtime::{cost, mix_words};

/// The two coordinates of the cell: see [`Loosening`].
const MAJOR: Field = Field::first(10);
const MINOR: Field = MAJOR.then(10);
const LOOPS: Field = MINOR.then(8);
/// How near the boxes still are to where they began, and to each other.
const CROWDING: Field = LOOPS.then(26);

/// Farther than this from where the boxes began is far enough.
const FAR: u16 = 60;

/// Which of the two features that make the cells ranks higher.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Loosening {
    /// Fewer regions, then fewer boxes on the squares where boxes began.
    RegionsFirst,
    BoxesFirst,
}

pub(crate) struct LooseningGuide<'a, const N: usize> {
    board: &'a Board<N>,
    loosening: Loosening,
    origins: Bits<N>,
    nearness: PerSquare<u16>,
    now: Score,
    crowding: u32,
}

impl<'a, const N: usize> LooseningGuide<'a, N> {
    /// A `seed` other than 0 blurs the distances.
    pub fn new(course: &Course<'a, N>, loosening: Loosening, seed: u64) -> Self {
        let Course { board, way, .. } = *course;
        let origins = if way == Way::Push { board.start.boxes } else { board.goals };
        let (obstacles, mut router) = (Obstacles::new(&board.grid), Router::new(&board.grid));
        let mut nearness = PerSquare::new(board.grid.len(), 0);
        let starts = origins.iter().map(|square| (square, Sides::ALL));
        for stop in router.explore(&obstacles, way, starts, Router::ANYWHERE).iter().rev() {
            let noise = if seed == 0 { 0 } else { mix_words(seed, &[stop.square.into()]) % 3 };
            nearness[stop.square] = FAR.saturating_sub(stop.distance) + noise as u16;
        }
        Self { board, loosening, origins, nearness, now: Score::WORST, crowding: 0 }
    }

    #[inline]
    fn contacts(&self, square: Sq, boxes: &Bits<N>) -> u32 {
        self.board.sides_in(square, boxes).0.count_ones()
    }

    #[inline]
    fn pack(&self, unmoved: u32, (regions, loops): (u16, u16), crowding: u32) -> Score {
        let cell = match self.loosening {
            Loosening::RegionsFirst => MAJOR.put(regions) | MINOR.put(unmoved),
            Loosening::BoxesFirst => MAJOR.put(unmoved) | MINOR.put(regions),
        };
        Score(cell | LOOPS.put(loops) | CROWDING.put(crowding))
    }
}

impl<const N: usize> Guide<N> for LooseningGuide<'_, N> {
    fn assess(&mut self, position: &Position<N>, work: &mut u64) -> Score {
        let boxes = position.state.boxes;
        *work += cost::LOOSENING_BOX.each(boxes.len());
        let twice = |square| 2 * u32::from(self.nearness[square]) + self.contacts(square, &boxes);
        self.crowding = boxes.iter().map(twice).sum::<u32>() / 2;
        let unmoved = (boxes & self.origins).count();
        self.now = self.pack(unmoved, (position.regions, position.loops), self.crowding);
        self.now
    }

    fn score(
        &mut self,
        position: &Position<N>,
        moves: &[MacroMove],
        scores: &mut Vec<Score>,
        work: &mut u64,
    ) {
        *work += cost::LOOSENING_MOVE.each(moves.len());
        for moves in moves.chunk_by(|a, b| a.from == b.from) {
            let others = position.state.boxes.without(moves[0].from);
            let share = |square| u32::from(self.nearness[square]) + self.contacts(square, &others);
            let (unmoved, crowding) =
                ((others & self.origins).count(), self.crowding - share(moves[0].from));
            scores.extend(moves.iter().map(|step| {
                let unmoved = unmoved + u32::from(self.origins.contains(step.to));
                self.pack(unmoved, (step.regions, step.loops), crowding + share(step.to))
            }));
        }
    }

    fn advise(&mut self, position: &Position<N>, advice: &mut Advice) {
        advice.best(|_, score| score < self.now);
        advice.best(|_, score| MINOR.get(score) < MINOR.get(self.now));
        advice.opening_a_door(self.board, position, |_, _| true);
    }

    fn cell(&self, score: Score) -> u64 {
        score.0 & (MAJOR.mask() | MINOR.mask())
    }
}
