//! One search along one plan, for a solution with a given number of pushes.

use std::cmp::Reverse;

use super::plan::Phase;
use super::{Tools, Weights};
use crate::board::{Bits, Course, Dir, Sq, State, Way};
use crate::bound::Root;
use crate::deadlock::restrict_to_corral;
use crate::moves::{MacroMove, legal};
use crate::outcome::Limit;
use crate::runtime::{Boxed, Lease, Meter, cost, mix_words};
use crate::store::{Buckets, StateSet};

/// The weight of a move that does not follow the plan, and what it adds that the plan could go on.
const MOVE_WEIGHT: u16 = 4;
const DETOUR_WEIGHT: u32 = 4;

const NO_PARENT: u32 = u32::MAX;

/// A macro move from a node. The lowest rank is tried first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Offer {
    rank: u32,
    parent: u32,
    from: Sq,
    to: Sq,
    /// The index of the side on which the worker ends.
    side: u8,
    distance: u16,
    /// What it adds to its parent's weight.
    weight: u16,
}

impl Offer {
    fn side(&self) -> Dir {
        Dir::from_index(self.side.into())
    }
}

#[derive(Clone, Copy)]
struct Node<const N: usize> {
    /// [`NO_PARENT`] at a root.
    parent: u32,
    /// The boxes that stand where the plan wants them. Only the plan moves them.
    placed: Bits<N>,
    /// The index of the phase, and the steps of the plan that are done.
    phase: u16,
    stage: u16,
    pushes: u32,
    /// The reduced cost that is still allowed.
    slack: i32,
    weight: u32,
    /// The square of the box that was last moved aside. To move it again would be the same move.
    aside: Option<Sq>,
}

pub(super) struct Probe<const N: usize> {
    /// The most pushes that will do.
    pub pushes: u32,
    weights: Weights,
    phases: Vec<Phase<N>>,
    states: StateSet<N>,
    nodes: Vec<Node<N>>,
    /// By the stage of the plan. The stages take turns, so that a late one that is doomed does not hold
    /// up the earlier ones, nor a crowded early one the later.
    offers: Buckets<Reverse<Offer>>,
    /// The nodes from which only the plan's own move was tried, by weight.
    reserve: Buckets<Reverse<(u32, u32)>>,
    /// The position to look at next, whatever the queues hold.
    next: Vec<(State<N>, Node<N>)>,
    turns: u32,
    /// The work that the tangle test may still take.
    credit: i64,
    moves: Vec<MacroMove>,
    lease: Lease,
}

/// How a slice of a probe ended.
pub(super) enum ProbeEnd<const N: usize> {
    Paused,
    Exhausted,
    /// The positions of a solution, in the order of the search.
    Solved(Vec<State<N>>),
}

impl<const N: usize> Probe<N> {
    pub fn new(
        roots: &[Root<N>],
        phases: Vec<Phase<N>>,
        pushes: u32,
        weights: Weights,
        lease: Lease,
    ) -> Self {
        let phase = phases.len() as u16 - 1;
        let root = |root: &Root<N>| {
            let (placed, slack) = (Bits::EMPTY, pushes as i32 - root.unhindered);
            let (stage, pushes, weight, aside) = (0, 0, 0, None);
            (
                root.state,
                Node { parent: NO_PARENT, placed, phase, stage, pushes, slack, weight, aside },
            )
        };
        Self {
            pushes,
            weights,
            phases,
            states: StateSet::default(),
            nodes: Vec::new(),
            offers: Buckets::default(),
            reserve: Buckets::default(),
            next: roots.iter().map(root).collect(),
            turns: 0,
            credit: 0,
            moves: Vec::new(),
            lease,
        }
    }

    /// Searches until the meter reads `until`.
    pub async fn advance(
        &mut self,
        tools: &mut Tools<'_, N>,
        until: u64,
        meter: &mut Meter<'_>,
    ) -> Result<ProbeEnd<N>, Limit> {
        while meter.work_done() < until {
            meter.checkpoint().await?;
            if let Some((state, node)) = self.next.pop() {
                let course = tools.course;
                let (state, reach) = course.board.normalise(state);
                if course.is_finished(state.boxes, reach) && node.pushes > 0 {
                    return Ok(ProbeEnd::Solved(self.path(node.parent, state)));
                }
                self.visit((state, reach), node, tools, meter).boxed().await?;
                continue;
            }
            self.turns += 1;
            let offer = match self.turns % self.weights.reserve_odds {
                0 => None,
                _ => self.offers.pop_in_turn(),
            };
            if offer.is_none()
                && let Some(Reverse((_, number))) = self.reserve.pop_in_turn()
            {
                self.list_moves(number, tools, meter);
                self.offer_all(number, DETOUR_WEIGHT, tools, meter)?;
            } else if let Some(Reverse(offer)) = offer.or_else(|| self.offers.pop_in_turn()) {
                let child = self.child(offer, tools, meter);
                self.next.push(child);
            } else {
                return Ok(ProbeEnd::Exhausted);
            }
        }
        Ok(ProbeEnd::Paused)
    }

    /// Stores a position if it is new and hopeful. Then follows the plan, or else offers all moves.
    async fn visit(
        &mut self,
        (state, reach): (State<N>, Bits<N>),
        mut node: Node<N>,
        tools: &mut Tools<'_, N>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Limit> {
        let mut work = cost::TURN.once(N);
        self.lease.reserve(&mut self.nodes, 1)?;
        let (number, is_new) = self.states.insert(&state, &self.lease)?;
        if is_new {
            self.nodes.push(node);
            meter.node()?;
        }
        let known = self.nodes[number as usize];
        // With no more pushes than before, the new parent cannot be a descendant.
        let is_fresh = is_new || node.pushes < known.pushes;
        let left = is_fresh.then(|| tools.assignment.solve(tools.distances, &state, &mut work));
        meter.work(work);
        if left.flatten().is_none_or(|left| node.pushes + left > self.pushes) {
            return Ok(());
        }
        self.place_those_in_place(state, &mut node, tools, meter).boxed().await?;
        self.nodes[number as usize] = node;
        self.list_moves(number, tools, meter);
        if let Some(child) = self.follow_plan(number, tools, meter).boxed().await? {
            self.next.push(child);
            return self.reserve.push(
                node.stage.into(),
                Reverse((node.weight, number)),
                &self.lease,
            );
        }
        let changed = match node.parent {
            NO_PARENT => state.boxes,
            parent => state.boxes - self.states.get(parent).boxes,
        };
        if tools.detector.examine((&state, reach), changed, meter).boxed().await?.is_err() {
            return Ok(());
        }
        let slack = self.slack(&node).max(0) as u32;
        self.credit += self.weights.tangle_work;
        let (before, loose) =
            (meter.work_done(), State { boxes: state.boxes - node.placed, ..state });
        let allowance = self.credit.max(0) as u64;
        let reduced_cost =
            tools.tangles.reduced_cost(loose, slack, allowance, &tools.detector, meter);
        let reduced_cost = reduced_cost.boxed().await?;
        self.credit -= (meter.work_done() - before) as i64;
        match reduced_cost {
            Some(reduced_cost) if reduced_cost > slack => Ok(()),
            Some(_) => self.offer_all(number, 0, tools, meter),
            None => self.offer_all(number, self.weights.doubt_weight, tools, meter),
        }
    }

    /// The reduced cost that the loose boxes of `node` may have.
    fn slack(&self, node: &Node<N>) -> i32 {
        node.slack - i32::from(self.phases[usize::from(node.phase)].reduced_cost)
    }

    /// Counts as placed the loose boxes that happen to stand where the plan can use them now.
    async fn place_those_in_place(
        &mut self,
        state: State<N>,
        node: &mut Node<N>,
        tools: &mut Tools<'_, N>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Limit> {
        let phase = &mut self.phases[usize::from(node.phase)];
        loop {
            let before = node.stage;
            for square in ((state.boxes - node.placed) & phase.full.boxes).iter() {
                let placed = State { boxes: node.placed.with(square), ..state };
                if phase
                    .can_follow(tools.course.board, placed, &mut tools.opposite, &self.lease, meter)
                    .boxed()
                    .await?
                {
                    (node.placed, node.stage) = (placed.boxes, node.stage + 1);
                }
            }
            if node.stage == before {
                return Ok(());
            }
        }
    }

    /// Lists the macro moves of a node's loose boxes whose reduced cost is within the slack.
    fn list_moves(&mut self, number: u32, tools: &mut Tools<'_, N>, meter: &mut Meter) {
        let Course { board, way, live, .. } = tools.course;
        let (state, node) = (self.states.get(number), self.nodes[number as usize]);
        let reach = board.reach(state);
        let movable = Bits::union(legal(board, way, state.boxes, reach, live)) - node.placed;
        self.moves.clear();
        tools.macros.set_position(&state.boxes);
        for from in movable.iter() {
            let start = (from, board.sides_in(from, &reach));
            tools.macros.of_box(way, start, u16::MAX, &live, &mut self.moves);
        }
        meter.work(
            cost::MOVABLE.once(N)
                + cost::OBSTACLE.each(state.boxes.len())
                + cost::ROUTE.each(movable.len())
                + cost::STOP.each(self.moves.len()),
        );
        let slack = self.slack(&node);
        self.moves.retain(|&m| {
            tools.reduced_cost(m.from, state.worker, m.to, m.side, m.distance) <= slack
        });
    }

    /// The position after the plan's next step, if that can be made by tight moves.
    async fn follow_plan(
        &mut self,
        number: u32,
        tools: &mut Tools<'_, N>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<(State<N>, Node<N>)>, Limit> {
        let Course { board, way, live, .. } = tools.course;
        let (state, node) = (*self.states.get(number), self.nodes[number as usize]);
        let phase = &mut self.phases[usize::from(node.phase)];
        let child = Node { parent: number, stage: node.stage + 1, aside: None, ..node };
        if node.placed == phase.full.boxes {
            let movable = legal(board, way, state.boxes, board.reach(&state), live);
            let shift = phase.shift.filter(|&(from, dir)| movable[dir as usize].contains(from));
            return Ok(shift.map(|(from, dir)| {
                let (to, side) = (board.grid.next(from, dir), way.worker_side(dir));
                let slack = node.slack - tools.reduced_cost(from, state.worker, to, side, 1);
                let (placed, phase) = (node.placed.moved(from, to), node.phase - 1);
                let state =
                    State { boxes: state.boxes.moved(from, to), worker: board.grid.next(to, side) };
                (state, Node { placed, phase, slack, pushes: node.pushes + 1, ..child })
            }));
        }
        let mut steps = Vec::new();
        for (index, m) in self.moves.iter().enumerate() {
            if phase.full.boxes.contains(m.to)
                && tools.reduced_cost(m.from, state.worker, m.to, m.side, m.distance) <= 0
            {
                let depth = phase.layers.iter().rposition(|layer| layer.contains(m.to));
                let luck = |square: Sq| mix_words(self.weights.seed, &[square.into()]) as u8;
                let (height, depth) =
                    (tools.tangles.costs().height(m.to, m.side), depth.unwrap_or(0));
                let first = match self.weights.fills_by_height {
                    true => 4 * height + i32::from(luck(m.to) % 8),
                    false => i32::from(luck(m.to)) - 256 * depth as i32,
                };
                steps.push((first, m.regions, luck(m.from), index));
            }
        }
        meter.work(cost::PROBE_MOVE.times(N, steps.len()));
        sort(&mut steps);
        for m in steps.into_iter().map(|(.., index)| self.moves[index]) {
            let after = m.apply(board, state.boxes);
            let placed = State { boxes: node.placed.with(m.to), ..after };
            let pushes = node.pushes + u32::from(m.distance);
            if phase
                .can_follow(board, placed, &mut tools.opposite, &self.lease, meter)
                .boxed()
                .await?
                && !tools.detector.is_stuck(&after, m.to)
            {
                let mut work = 0;
                let left = tools.assignment.solve(tools.distances, &after, &mut work);
                meter.work(work);
                if left.is_some_and(|left| pushes + left <= self.pushes) {
                    return Ok(Some((after, Node { placed: placed.boxes, pushes, ..child })));
                }
            }
        }
        Ok(None)
    }

    /// Queues the listed moves of a node, each with `extra` weight.
    fn offer_all(
        &mut self,
        number: u32,
        extra: u32,
        tools: &mut Tools<'_, N>,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let Course { board, way, live, .. } = tools.course;
        let (state, node) = (self.states.get(number), self.nodes[number as usize]);
        let reach = board.reach(state);
        let mut movable = legal(board, way, state.boxes, reach, live);
        if way == Way::Push {
            restrict_to_corral(board, tools.detector.freeze(), state.boxes, reach, &mut movable);
        }
        let movable = node.aside.into_iter().fold(Bits::union(movable), Bits::without);
        meter.work(cost::ASTAR_CORRAL.once(N) + cost::PROBE_MOVE.times(N, self.moves.len()));
        for &MacroMove { from, to, side, distance, regions, loops, .. } in &self.moves {
            let child =
                State { boxes: state.boxes.moved(from, to), worker: board.grid.next(to, side) };
            if !movable.contains(from) || tools.detector.is_stuck(&child, to) {
                continue;
            }
            let reduced_cost =
                tools.reduced_cost(from, state.worker, to, side, distance).clamp(0, 255) as u16;
            let weight = MOVE_WEIGHT + reduced_cost * self.weights.cost_weight + extra as u16;
            let shape = u32::from(regions) * self.weights.region_weight + u32::from(loops) / 2;
            let luck = mix_words(self.weights.seed, &[child.hash()]) as u8;
            let rank = (node.weight + u32::from(weight) + shape) << 8 | u32::from(luck);
            let offer =
                Offer { rank, parent: number, from, to, side: side as u8, distance, weight };
            self.offers.push(node.stage.into(), Reverse(offer), &self.lease)?;
        }
        Ok(())
    }

    /// The position that `offer` leads to.
    fn child(&self, offer: Offer, tools: &Tools<'_, N>, meter: &mut Meter) -> (State<N>, Node<N>) {
        let Offer { parent, from, to, distance, .. } = offer;
        let (state, node) = (self.states.get(parent), self.nodes[parent as usize]);
        meter.work(cost::PASS_PICK.each(1));
        let child = Node {
            parent,
            pushes: node.pushes + u32::from(distance),
            slack: node.slack - tools.reduced_cost(from, state.worker, to, offer.side(), distance),
            weight: node.weight + u32::from(offer.weight),
            aside: Some(to),
            ..node
        };
        let worker = tools.course.board.grid.next(to, offer.side());
        (State { boxes: state.boxes.moved(from, to), worker }, child)
    }

    /// The positions from a root through the node `number` to `last`.
    fn path(&self, mut number: u32, last: State<N>) -> Vec<State<N>> {
        let mut path = vec![last];
        while number != NO_PARENT {
            path.push(*self.states.get(number));
            number = self.nodes[number as usize].parent;
        }
        path.reverse();
        path
    }
}

/// Not generic, so that it is compiled once.
fn sort(steps: &mut [(i32, u16, u8, usize)]) {
    steps.sort_unstable();
}
