//! A* over single pushes or pulls, in one direction and in slices.
//!
//! A child is queued under a quick estimate. The dear bounds and deadlock tests run only when it
//! leaves the queue, and may send it back under a higher one. The search does not stop at a
//! solution: it hands it over, and goes on until nothing in the queue could beat the best known.

use super::Bounds;
use crate::board::{Bits, Course, Dir, Distances, Sq, State, Way};
use crate::bound::{Assignment, MAX_MATCHED_BOXES, Potential, Tangles};
use crate::context::Tables;
use crate::deadlock::{Detector, restrict_to_corral};
use crate::moves::{Length, Order, Push, Solution, legal, reach_after_push};
use crate::options::Metric;
use crate::outcome::Limit;
use crate::runtime::{Boxed, Lease, Meter, cost};
use crate::store::{Buckets, StateSet};

/// The `queued` of a node that is not in the queue, and of one that can never lead anywhere.
const CLOSED: u32 = u32::MAX - 1;
const DEAD: u32 = u32::MAX;

/// The work that tangles earn for each node and for each that they prune, and the most that they
/// may spend on one. Where they never prune, they thus cost little.
const TANGLE_CREDIT_PER_NODE: i64 = 300;
const TANGLE_CREDIT_PER_PRUNE: i64 = 100_000;
const TANGLE_ALLOWANCE: i64 = 1_000_000;

/// A waiting node. The least `first` leaves first, then the least `second`, then the newest.
#[derive(Clone, Copy)]
struct Entry {
    first: u32,
    second: u32,
    node: u32,
}

#[derive(Clone, Copy)]
struct Node {
    /// A root names itself.
    parent: u32,
    /// The best way here so far. With [`Metric::Pushes`], moves are not counted.
    length: Length,
    /// The bucket in which it waits. Entries in other buckets are stale.
    queued: u32,
}

pub(super) struct AStar<'a, const N: usize> {
    course: Course<'a, N>,
    metric: Metric,
    order: Order,
    distances: &'a Distances<N>,
    /// With its own distances. Present if there are tangles, or no assignment.
    pub potential: Option<(&'a Potential, &'a Distances<N>)>,
    /// `None` on a level with too many boxes.
    assignment: Option<Assignment>,
    pub detector: Detector<'a, N>,
    /// Whether the detector's dear tests run. Easy levels are done before they would pay.
    pub is_thorough: bool,
    pub tangles: Option<Tangles<'a, N>>,
    /// The work that tangles may still take.
    tangle_credit: i64,
    states: StateSet<N>,
    nodes: Vec<Node>,
    /// By the first criterion: the complement of the second, and below it the node.
    queue: Buckets<u64>,
    /// The highest bucket opened, or a bound proved otherwise: no solution is shorter.
    level: u32,
    /// For each square, the walk to it from the node being expanded.
    walks: Vec<u32>,
    lease: Lease,
}

impl<'a, const N: usize> AStar<'a, N> {
    pub async fn new(
        tables: &'a Tables<N>,
        way: Way,
        metric: Metric,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Limit> {
        let (course, budget) = (tables.course(way), meter.budget());
        let (board, distances) = (course.board, tables.distances(way, meter).boxed().await?);
        let is_matched = distances.targets() <= MAX_MATCHED_BOXES;
        let potential =
            if is_matched { None } else { Some(tables.potential(meter).boxed().await?) };
        let mut search = Self {
            course,
            metric,
            order: Order::of(metric),
            distances,
            potential,
            assignment: is_matched.then(|| Assignment::new(distances)),
            detector: tables.detector(way, budget),
            is_thorough: false,
            tangles: None,
            tangle_credit: 0,
            states: StateSet::default(),
            nodes: Vec::new(),
            queue: Buckets::default(),
            level: 0,
            walks: vec![0; board.grid.len()],
            lease: budget.lease(),
        };
        let roots = match course.way {
            _ if metric == Metric::Pushes => {
                course.roots().into_iter().map(|root| board.normalise(root).0).collect()
            }
            Way::Push => course.roots(),
            // The last push leaves the worker beside a box, and walking on from there is no use.
            Way::Pull => board
                .last_stands()
                .iter()
                .map(|worker| State { boxes: board.goals, worker })
                .collect(),
        };
        for root in roots {
            search.reach(&root, search.nodes.len() as u32, Length::default(), 0, meter)?;
        }
        Ok(search)
    }

    /// Searches until the meter reads `until` or `bounds` meet, and improves `bounds`.
    pub async fn advance(
        &mut self,
        bounds: &mut Bounds,
        until: u64,
        meter: &mut Meter<'_>,
    ) -> Result<(), Limit> {
        self.level = self.level.max(bounds.lower);
        while meter.work_done() < until {
            meter.checkpoint().await?;
            let Some((first, rest)) = self.queue.pop_lowest() else {
                bounds.settle();
                return Ok(());
            };
            let entry =
                Entry { first: first as u32, second: !(rest >> 32) as u32, node: rest as u32 };
            if self.nodes[entry.node as usize].queued != entry.first {
                meter.work(cost::STALE_ENTRY.each(1));
                continue;
            }
            if !bounds.could_improve(entry.first, entry.second) {
                bounds.settle();
                return Ok(());
            }
            self.level = self.level.max(entry.first);
            bounds.raise(self.level);
            self.visit(entry, bounds, meter).await?;
        }
        Ok(())
    }

    /// Where a node waits, given the pushes that it still needs.
    #[inline]
    fn entry(&self, node: u32, length: Length, left: u32) -> Entry {
        let Length { pushes, moves } = length + Length { pushes: left, moves: left };
        // Without a second criterion, ties go to the node that is nearest the end.
        let (first, second) = match self.metric {
            Metric::Pushes => (pushes, left),
            Metric::Moves => (moves, left),
            Metric::PushesMoves => (pushes, moves),
            Metric::MovesPushes => (moves, pushes),
        };
        Entry { first, second, node }
    }

    #[inline]
    fn enqueue(&mut self, entry: Entry) -> Result<(), Limit> {
        self.nodes[entry.node as usize].queued = entry.first;
        let rest = u64::from(!entry.second) << 32 | u64::from(entry.node);
        self.queue.push(entry.first as usize, rest, &self.lease)
    }

    /// Records a way to `state`, unless one as good is known.
    #[inline]
    fn reach(
        &mut self,
        state: &State<N>,
        parent: u32,
        length: Length,
        left: u32,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let (number, is_new) = self.states.insert(state, &self.lease)?;
        let node = Node { parent, length, queued: CLOSED };
        if is_new {
            meter.node()?;
            self.lease.push(&mut self.nodes, node)?;
        } else {
            let known = &mut self.nodes[number as usize];
            let is_better = match self.metric {
                Metric::Moves => length.moves < known.length.moves,
                _ => self.order.key(length) < self.order.key(known.length),
            };
            if !is_better || known.queued == DEAD {
                return Ok(());
            }
            *known = node;
        }
        self.enqueue(self.entry(number, length, left))
    }

    /// Bounds a node that has left the queue, then drops, requeues or expands it.
    async fn visit(
        &mut self,
        entry: Entry,
        bounds: &mut Bounds,
        meter: &mut Meter<'_>,
    ) -> Result<(), Limit> {
        let Course { board, way, mut live, .. } = self.course;
        let (state, Node { parent, length, .. }) =
            (*self.states.get(entry.node), self.nodes[entry.node as usize]);
        debug_assert!(board.is_whole(&state));
        self.nodes[entry.node as usize].queued = DEAD;
        let mut work = cost::ASTAR_VISIT.once(N);
        let potential = self.potential;
        let unhindered = |meter: &mut Meter| {
            potential
                .map_or(0, |(potential, distances)| potential.left(distances, way, &state, meter))
        };
        let left = match &mut self.assignment {
            Some(assignment) => assignment.lower_bound(self.distances, &state, &mut work),
            None => Some(unhindered(meter).max(0) as u32),
        };
        meter.work(work);
        let Some(left) = left else { return Ok(()) };
        let exact = self.entry(entry.node, length, left);
        if exact.first > self.level {
            return self.enqueue(exact);
        }
        if self.is_thorough {
            let changed = if parent == entry.node {
                state.boxes
            } else {
                state.boxes - self.states.get(parent).boxes
            };
            match self.detector.examine((&state, board.reach(&state)), changed, meter).await? {
                Ok(usable) => live = usable,
                Err(_) => return Ok(()),
            }
        }
        if let Some(tangles) = &mut self.tangles {
            self.tangle_credit += TANGLE_CREDIT_PER_NODE;
            if self.tangle_credit > 0 {
                let unhindered = unhindered(meter);
                let slack = (self.level - length.pushes).saturating_add_signed(-unhindered);
                let before = meter.work_done();
                let allowance = self.tangle_credit.min(TANGLE_ALLOWANCE) as u64;
                let reduced_cost = tangles
                    .reduced_cost(state, slack, allowance, &self.detector, meter)
                    .boxed()
                    .await?;
                self.tangle_credit -= (meter.work_done() - before) as i64;
                if let Some(reduced_cost) =
                    reduced_cost.filter(|&reduced_cost| reduced_cost > slack)
                {
                    self.tangle_credit += TANGLE_CREDIT_PER_PRUNE;
                    let left = reduced_cost.saturating_add_signed(unhindered);
                    return self.enqueue(self.entry(entry.node, length, left));
                }
            }
        }
        self.nodes[entry.node as usize].queued = CLOSED;
        self.expand(entry.node, &state, left, live, bounds, meter).await
    }

    async fn expand(
        &mut self,
        number: u32,
        state: &State<N>,
        left: u32,
        live: Bits<N>,
        bounds: &mut Bounds,
        meter: &mut Meter<'_>,
    ) -> Result<(), Limit> {
        let Course { board, way, targets, .. } = self.course;
        let (grid, length) = (&board.grid, self.nodes[number as usize].length);
        let counts_moves = self.metric != Metric::Pushes;
        let reach = board.reach(state);
        let mut movable = legal(board, way, state.boxes, reach, live);
        if counts_moves {
            let stands = |dir: Dir| board.shift(movable[dir as usize], way.worker_side(dir));
            let wanted = Bits::union(Dir::each(stands));
            let record = |square: Sq, steps| self.walks[square.index()] = steps;
            let looked = board.ripple(state.worker, reach, wanted, record);
            meter.work(cost::RIPPLE.times(N, looked as usize));
        } else if way == Way::Push {
            restrict_to_corral(board, self.detector.freeze(), state.boxes, reach, &mut movable);
            meter.work(cost::ASTAR_CORRAL.once(N));
        }
        // Where pushes come first, most children are worse than the level, and the search may end
        // before their turn. They are not stored; the node waits in their place.
        let mut deferred = u32::MAX;
        for from in Bits::union(movable).iter() {
            meter.checkpoint().await?;
            if let Some(assignment) = &mut self.assignment {
                assignment.lift(self.distances, from, state.worker);
            }
            for dir in Dir::ALL.into_iter().filter(|&dir| movable[dir as usize].contains(from)) {
                meter.work(
                    cost::ASTAR_CHILD.once(N) + cost::ESTIMATE_ENTRY.each(self.distances.targets()),
                );
                let (to, side) = (grid.next(from, dir), way.worker_side(dir));
                let mut child =
                    State { boxes: state.boxes.moved(from, to), worker: grid.next(to, side) };
                let walk = self.walks[grid.next(from, side).index()];
                let length =
                    length + Length { pushes: 1, moves: if counts_moves { walk + 1 } else { 0 } };
                let row = self.distances.row_index_beside(to, side);
                let estimate = self
                    .assignment
                    .as_ref()
                    .map_or(0, |assignment| assignment.after_move(self.distances, row));
                let left = estimate.max(left.saturating_sub(1));
                let entry = self.entry(0, length, left);
                if !bounds.could_improve(entry.first, entry.second)
                    || self.detector.is_stuck(&child, to)
                {
                    continue;
                }
                if child.boxes == targets
                    && self.course.is_finished(child.boxes, board.reach(&child))
                {
                    bounds.offer(self.solution(number, &child));
                    // The worker's first walk may be longer than pushing a box aside and back.
                    if way == Way::Push || self.order == Order::PushesFirst {
                        continue;
                    }
                }
                if self.order == Order::PushesFirst && entry.first > self.level {
                    deferred = deferred.min(left + 1);
                    continue;
                }
                if !counts_moves {
                    let region = match way {
                        Way::Push => {
                            reach_after_push(board, reach, board.floor - child.boxes, from, to)
                        }
                        Way::Pull => board.reach(&child),
                    };
                    child.worker = region.first().unwrap_or(child.worker);
                }
                meter.work(cost::ASTAR_STORE.once(N));
                self.reach(&child, number, length, left, meter)?;
            }
        }
        if deferred != u32::MAX {
            self.enqueue(self.entry(number, length, deferred))?;
        }
        Ok(())
    }

    /// The solution that runs through a node and on to `last`.
    #[cold]
    fn solution(&self, mut number: u32, last: &State<N>) -> Solution {
        let mut layouts = vec![last.boxes, self.states.get(number).boxes];
        while self.nodes[number as usize].parent != number {
            number = self.nodes[number as usize].parent;
            layouts.push(self.states.get(number).boxes);
        }
        if self.course.way == Way::Push {
            layouts.reverse();
        }
        let grid = &self.course.board.grid;
        let push = |pair: &[Bits<N>]| {
            let (from, to) = ((pair[0] - pair[1]).first()?, (pair[1] - pair[0]).first()?);
            Some(Push { from, dir: Dir::ALL.into_iter().find(|&dir| grid.next(from, dir) == to)? })
        };
        Solution::from_pushes(grid, layouts.windows(2).filter_map(push).collect())
    }
}
