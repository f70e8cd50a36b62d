//! Generating and scoring the moves of one position.

use super::advice::{Advice, Choices};
use super::{Guide, Position, Score, Style};
use crate::board::{Bits, Course, PerSquare, Sides, Sq, State, Way, splits_locally};
use crate::deadlock::{Detector, restrict_to_corral};
use crate::moves::{MacroMove, MacroMoves, legal};
use crate::policy::History;
use crate::runtime::{cost, vectorized_for};
use crate::solve::profile::HUGE_MACRO_MOVES;

/// On a wide floor a position has a hundred thousand moves, and most boxes are as good as any other.
const ENOUGH_MOVES: usize = 2000;

/// The most pushes in one move of a position that might have a huge number. Only a guide with a focus
/// makes longer ones there, since the others would get through too few positions.
const SHORT_RANGE: u16 = 3;

/// The moves of the position last expanded. The buffers are reused.
pub(super) struct Expansion<'a> {
    generator: MacroMoves<'a>,
    /// The most pushes or pulls in one move.
    range: u16,
    /// The squares of the floor.
    floor: u32,
    /// See [`Style::hasty`].
    is_hasty: bool,
    movers: Vec<Sq>,
    pub moves: Vec<MacroMove>,
    /// Whether the moves of some boxes were left out.
    pub is_partial: bool,
    pub scores: Vec<Score>,
    pub advised: Vec<Choices>,
    /// Empty unless the moves have been [weighed](Self::weigh).
    pub logits: Vec<i32>,
}

impl<'a> Expansion<'a> {
    pub fn new<const N: usize>(course: &Course<'a, N>, style: Style) -> Self {
        let generator = MacroMoves::new(course.board);
        Self {
            generator,
            range: style.range,
            floor: course.board.floor.count(),
            is_hasty: style.hasty,
            movers: Vec::new(),
            moves: Vec::new(),
            is_partial: false,
            scores: Vec::new(),
            advised: Vec::new(),
            logits: Vec::new(),
        }
    }

    /// Lists the moves that keep to `live` squares and pass the cheap deadlock tests. Returns the
    /// position, unless it has no move. With a `focus`, the boxes nearest to it come first, and the
    /// list ends once it has [`ENOUGH_MOVES`].
    pub fn generate<const N: usize>(
        &mut self,
        course: &Course<N>,
        position: (State<N>, Bits<N>),
        live: Bits<N>,
        focus: Option<&PerSquare<u16>>,
        detector: &Detector<N>,
        work: &mut u64,
    ) -> Option<Position<N>> {
        vectorized_for::<N, _>(
            #[inline(always)]
            || self.list_moves(course, position, live, focus, detector, work),
        )
    }

    #[inline(always)]
    fn list_moves<const N: usize>(
        &mut self,
        course: &Course<N>,
        (state, reach): (State<N>, Bits<N>),
        live: Bits<N>,
        focus: Option<&PerSquare<u16>>,
        detector: &Detector<N>,
        work: &mut u64,
    ) -> Option<Position<N>> {
        let (board, way, boxes) = (course.board, course.way, state.boxes);
        let mut single = legal(board, way, boxes, reach, live);
        if way == Way::Push {
            restrict_to_corral(board, detector.freeze(), boxes, reach, &mut single);
        }
        let movable = Bits::union(single);
        *work += cost::MOVABLE.once(N);
        if movable.is_empty() {
            return None;
        }
        self.moves.clear();
        self.is_partial = false;
        if self.is_hasty {
            self.list_single_moves(course, boxes, &single, detector, work);
            return (!self.moves.is_empty()).then_some(Position {
                state,
                reach,
                regions: 1,
                loops: 0,
            });
        }
        // The squares that at least one box forbids to the others, those that two do, and those on
        // which a box might freeze. Pulls seldom freeze a box, so that test waits for them.
        let (mut once, mut twice) = (Bits::EMPTY, Bits::EMPTY);
        let risky = match way {
            Way::Push => detector.freeze().held(board, board.beside(boxes), boxes),
            Way::Pull => Bits::EMPTY,
        };
        if let Some(pairs) = detector.pairs() {
            for square in boxes.iter() {
                twice |= once & pairs.forbidden_by(square);
                once |= pairs.forbidden_by(square);
            }
        }
        self.generator.set_position(&boxes);
        self.movers.clear();
        movable.iter().for_each(|square| self.movers.push(square));
        if let Some(steps) = focus {
            nearest_first(&mut self.movers, steps);
        }
        let is_wide = focus.is_none() && self.movers.len() as u32 * self.floor > HUGE_MACRO_MOVES;
        let range = if is_wide { self.range.min(SHORT_RANGE) } else { self.range };
        for &from in &self.movers {
            if focus.is_some() && self.moves.len() >= ENOUGH_MOVES {
                self.is_partial = true;
                break;
            }
            let own = detector.pairs().map_or(Bits::EMPTY, |pairs| pairs.forbidden_by(from));
            let (origin, first) = ((from, board.sides_in(from, &reach)), self.moves.len());
            let allowed = live - twice - (once - own);
            self.generator.of_box(way, origin, range, &allowed, &mut self.moves);
            *work += cost::LIFT.once(N) + cost::MACRO_MOVE.each(self.moves.len() - first);
            let (mut kept, others) = (first, boxes.without(from));
            for index in first..self.moves.len() {
                let step @ MacroMove { to, side, .. } = self.moves[index];
                let mut is_dead = detector
                    .pairs()
                    .is_some_and(|pairs| pairs.forbidden_from(to, side).intersects(others));
                if !is_dead & risky.contains(to) {
                    *work += cost::RISKY_MOVE.once(N);
                    is_dead = detector.freeze().is_dead_after(board, others.with(to), to);
                }
                self.moves[kept] = step;
                kept += usize::from(!is_dead);
            }
            self.moves.truncate(kept);
        }
        *work += cost::OBSTACLE.each(boxes.len());
        let MacroMoves { regions, loops, .. } = self.generator;
        (!self.moves.is_empty()).then_some(Position { state, reach, regions, loops })
    }

    /// Lists those of the `single` moves that freeze no box. Nothing is flooded: a move that could
    /// part the floor is taken to do so, and only the side that the worker ends on is known.
    #[inline(always)]
    fn list_single_moves<const N: usize>(
        &mut self,
        &Course { board, way, .. }: &Course<N>,
        boxes: Bits<N>,
        single: &[Bits<N>; 4],
        detector: &Detector<N>,
        work: &mut u64,
    ) {
        for from in Bits::union(*single).iter() {
            let free = board.floor - boxes.without(from);
            for dir in Sides::matching(|dir| single[dir as usize].contains(from)).iter() {
                let (to, side) = (board.grid.next(from, dir), way.worker_side(dir));
                *work += cost::RISKY_MOVE.once(N);
                if !detector.freeze().is_dead_after(board, boxes.moved(from, to), to) {
                    let regions = 1 + u16::from(splits_locally(
                        board.grid.ring_mask(to, |s| !free.contains(s)),
                    ));
                    let sides = Sides(1 << side as u8);
                    self.moves.push(MacroMove {
                        from,
                        to,
                        side,
                        sides,
                        distance: 1,
                        regions,
                        loops: 0,
                    });
                }
            }
        }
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
        }
        score
    }

    /// Takes the policy's opinion of the moves just judged.
    pub fn weigh<const N: usize>(
        &mut self,
        guide: &mut dyn Guide<N>,
        position: &Position<N>,
        history: &History<N>,
        work: &mut u64,
    ) {
        self.logits.clear();
        guide.weigh(position, history, &self.moves, &mut self.logits, work);
    }
}

/// Not generic, so that it is compiled once.
fn nearest_first(squares: &mut [Sq], steps: &PerSquare<u16>) {
    for sorted in 1..squares.len() {
        let place = squares[..sorted].partition_point(|&at| steps[at] <= steps[squares[sorted]]);
        squares[place..=sorted].rotate_right(1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::context::Tables;
    use crate::runtime::Budget;
    use crate::solve::methods::LEARNED;
    use crate::testing::grid;

    #[test]
    fn on_a_wide_floor_a_focus_keeps_the_moves_of_the_nearest_boxes() {
        let row = |inside: &str| format!("#{inside:30}#\n");
        let (wall, gap) = (row(&"#".repeat(30)), row("").repeat(8));
        let (boxes, goals) = (row(&" $".repeat(12)), row(&" .".repeat(12)));
        let grid = grid(&format!("{wall}{}{gap}{boxes}{gap}{goals}{wall}", row("@")));
        let (tables, budget) = (Tables::<16>::new(&grid), Budget::unlimited());
        let (course, detector) = (tables.course(Way::Push), tables.detector(Way::Push, &budget));
        let start = course.board.normalise(course.board.start);
        let movers = |focus| {
            let mut expansion = Expansion::new(&course, LEARNED);
            expansion.generate(&course, start, course.live, focus, &detector, &mut 0);
            let by_box = expansion.moves.chunk_by(|a, b| a.from == b.from);
            (Vec::from_iter(by_box.map(|moves| moves[0].from)), expansion.is_partial)
        };
        assert_eq!(movers(None), (grid.boxes.clone(), false));
        let to_the_end = (0..grid.len() as u16).rev().collect();
        let last_five = grid.boxes.iter().rev().take(5).copied().collect();
        assert_eq!(movers(Some(&to_the_end)), (last_five, true));
    }

    #[test]
    fn on_a_vast_floor_moves_are_kept_short() {
        let row = |inside: &str| format!("#{inside:60}#\n");
        let (wall, gap) = (row(&"#".repeat(60)), row("").repeat(15));
        let (boxes, goals) = (row(&" $".repeat(29)), row(&" .".repeat(29)));
        let grid = grid(&format!("{wall}{}{gap}{boxes}{gap}{goals}{gap}{wall}", row("@")));
        let (tables, budget) = (Tables::<68>::new(&grid), Budget::unlimited());
        let (course, detector) = (tables.course(Way::Push), tables.detector(Way::Push, &budget));
        let (start, mut expansion) =
            (course.board.normalise(course.board.start), Expansion::new(&course, LEARNED));
        expansion.generate(&course, start, course.live, None, &detector, &mut 0);
        assert_eq!(expansion.moves.iter().map(|step| step.distance).max(), Some(SHORT_RANGE));
    }
}
