//! The rules of the planner's game: pulling boxes, and removing those that reach a start square.

use super::Pull;
use crate::board::{Bits, Board, Course, LoneBox, State, Way};
use crate::deadlock::Supply;
use crate::moves::{MacroMove, MacroMoves};
use crate::runtime::{Meter, cost};

/// On a wide floor each box has a thousand pulls, and it matters little which leaves first.
const ENOUGH_PULLS: usize = 5000;

/// A position of the backward search.
#[derive(Clone, Copy)]
pub(super) struct PlanState<const N: usize> {
    pub state: State<N>,
    /// The start squares not yet used.
    pub starts: Bits<N>,
}

impl<const N: usize> PlanState<N> {
    pub fn after(&self, pull: &Pull) -> Self {
        let (boxes, worker) = (self.state.boxes.without(pull.from), pull.worker);
        match pull.removes {
            true => Self { state: State { boxes, worker }, starts: self.starts.without(pull.to) },
            false => Self { state: State { boxes: boxes.with(pull.to), worker }, ..*self },
        }
    }
}

/// The moves of a backward position.
pub(super) struct Puller<'a, const N: usize> {
    pub board: &'a Board<N>,
    pub lone_box: &'a LoneBox<N>,
    pub live: Bits<N>,
    pub supply_percent: u32,
    pub generator: MacroMoves<'a>,
    pub moves: Vec<MacroMove>,
}

impl<'a, const N: usize> Puller<'a, N> {
    pub fn new(backward: &Course<'a, N>, lone_box: &'a LoneBox<N>, supply_percent: u32) -> Self {
        let board = backward.board;
        let (live, generator) = (backward.live | board.goals, MacroMoves::new(board));
        Self { board, lone_box, live, supply_percent, generator, moves: Vec::new() }
    }

    /// Lists the pulls of the boxes in `only`, box by box, and returns the worker's region. After
    /// [`ENOUGH_PULLS`] it stops at the next box that can be removed.
    pub fn generate(
        &mut self,
        position: &PlanState<N>,
        only: Bits<N>,
        meter: &mut Meter,
    ) -> Bits<N> {
        let state = &position.state;
        let reach = self.board.reach(state);
        self.generator.set_position(&state.boxes);
        self.moves.clear();
        let movers = state.boxes & only & self.board.beside(reach);
        for from in movers.iter() {
            let (origin, first) = ((from, self.board.sides_in(from, &reach)), self.moves.len());
            self.generator.of_box(Way::Pull, origin, u16::MAX, &self.live, &mut self.moves);
            meter.work(cost::LIFT.each(1));
            if first > ENOUGH_PULLS && self.is_supplied(position, &self.moves[first..]) {
                break;
            }
        }
        meter.work(cost::PLAN_POSITION.once(N) + cost::PLAN_PULL.each(self.moves.len()));
        meter.work(cost::OBSTACLE.each(state.boxes.len()));
        reach
    }

    /// Whether the box that has these `moves` is well enough supplied to be removed.
    pub fn is_supplied(&self, position: &PlanState<N>, moves: &[MacroMove]) -> bool {
        let Some(first) = moves.first() else { return false };
        let possible = position.starts & self.lone_box.sources[first.from];
        let possible = possible - position.state.boxes.without(first.from);
        let reached =
            moves.iter().map(|pull| pull.to).collect::<Bits<N>>().with(first.from) & possible;
        !reached.is_empty() && 100 * reached.count() >= self.supply_percent * possible.count()
    }

    /// The removal of the box that has these `moves`, to the farthest start that can be spared.
    pub fn removal(&self, position: &PlanState<N>, moves: &[MacroMove]) -> Option<(Pull, u16)> {
        if !self.is_supplied(position, moves) {
            return None;
        }
        let from = moves[0].from;
        let others = position.state.boxes.without(from).into_iter();
        let needs = Supply::from_sources(others.map(|square| self.lone_box.sources[square]));
        let ends = moves.iter().rev().map(|pull| (pull.to, pull.distance)).chain([(from, 0)]);
        let mut ends = ends.filter(|end| position.starts.contains(end.0));
        let (to, distance) = ends.find(|end| needs.is_met_by(position.starts.without(end.0)))?;
        Some((Pull { from, to, worker: from, removes: true }, distance))
    }
}
