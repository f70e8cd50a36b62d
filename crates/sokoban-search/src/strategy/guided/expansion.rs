//! Generating and scoring the moves of one position.

use super::advice::{Advice, Choices};
use super::{Guide, Position, Score};
use crate::board::{Bits, Course, State, Way};
use crate::cost;
use crate::deadlock::{Detector, restrict_to_corral};
use crate::moves::{MacroMove, MacroMoves, legal};

/// The moves of the position last expanded. The buffers are reused.
pub(super) struct Expansion<'a> {
    generator: MacroMoves<'a>,
    /// The most pushes or pulls in one move.
    range: u16,
    pub moves: Vec<MacroMove>,
    pub scores: Vec<Score>,
    pub advised: Vec<Choices>,
}

impl<'a> Expansion<'a> {
    pub fn new<const N: usize>(course: &Course<'a, N>, range: u16) -> Self {
        let generator = MacroMoves::new(course.board);
        Self { generator, range, moves: Vec::new(), scores: Vec::new(), advised: Vec::new() }
    }

    /// Lists the moves that keep to `live` squares, leave the `fixed` boxes alone and pass the cheap
    /// deadlock tests. Returns the position, unless it has no move.
    pub fn generate<const N: usize>(
        &mut self,
        course: &Course<N>,
        (state, reach): (State<N>, Bits<N>),
        (live, fixed): (Bits<N>, Bits<N>),
        detector: &Detector<N>,
        work: &mut u64,
    ) -> Option<Position<N>> {
        let (board, way, boxes) = (course.board, course.way, state.boxes);
        let mut single = legal(board, way, boxes, reach, live);
        let mut movable = Bits::union(single) - fixed;
        if way == Way::Push {
            restrict_to_corral(board, detector.freeze(), boxes, reach, &mut single);
            // A corral of fixed boxes is for another repair to open.
            let urgent = Bits::union(single);
            if urgent.is_empty() || !urgent.is_subset(fixed) {
                movable &= urgent;
            }
        }
        *work += cost::MOVABLE.once(N);
        if movable.is_empty() {
            return None;
        }
        // The squares that at least one box forbids to the others, those that two do, and those on
        // which a box might be stuck. Pulls seldom freeze a box, so that test waits for them.
        let (mut once, mut twice) = (Bits::EMPTY, Bits::EMPTY);
        let mut risky = match way {
            Way::Push => detector.freeze().held(board, board.beside(boxes), boxes),
            Way::Pull => Bits::EMPTY,
        };
        if let Some(pairs) = detector.pairs() {
            for square in boxes.iter() {
                twice |= once & pairs.forbidden_by(square);
                once |= pairs.forbidden_by(square);
                risky |= pairs.endangered_by(square);
            }
        }
        self.generator.set_position(board, boxes, reach);
        *work += cost::CORRAL_REGION.times(N, self.generator.regions.into());
        self.moves.clear();
        for from in movable.iter() {
            let own = detector.pairs().map_or(Bits::EMPTY, |pairs| pairs.forbidden_by(from));
            let origin = (from, board.sides_in(from, &reach));
            self.generator.of_box(
                way,
                origin,
                self.range,
                &(live - twice - (once - own)),
                &mut self.moves,
            );
        }
        let (count, movers) = (boxes.len(), movable.len());
        *work += cost::OBSTACLE.each(count)
            + cost::LIFT.each(movers)
            + cost::RECLUSTER.each(movers * count)
            + cost::MACRO_MOVE.times(N, self.moves.len());
        self.moves.retain(|step| {
            !risky.contains(step.to) || !detector.is_stuck(&step.apply(board, boxes), step.to)
        });
        let MacroMoves { regions, loops, .. } = self.generator;
        (!self.moves.is_empty()).then_some(Position { way, state, reach, regions, loops })
    }

    /// Scores the moves, takes advice if `wants_advice`, and returns the position's own score.
    pub fn judge<const N: usize>(
        &mut self,
        guide: &mut dyn Guide<N>,
        position: &Position<N>,
        wants_advice: bool,
        work: &mut u64,
    ) -> Score {
        let score = guide.assess(position, work);
        self.scores.clear();
        self.advised.clear();
        guide.score(position, &self.moves, &mut self.scores, work);
        if wants_advice {
            let mut advice =
                Advice { moves: &self.moves, scores: &self.scores, given: &mut self.advised, work };
            guide.advise(position, &mut advice);
            // With next to no choice, a move says nothing against the path.
            if self.moves.len() <= 2 {
                advice.best(|_, _| true);
            }
        }
        score
    }
}
