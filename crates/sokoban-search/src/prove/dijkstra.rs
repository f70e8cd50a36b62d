//! The fewest moves or the fewest pushes, by Dijkstra's algorithm from both ends at once.
//!
//! Bounds on pushes say little about walking, so A* is weak here, and meeting halfway wins. A step
//! costs one and a push only its [reduced cost](crate::bound::Potential), which steers both halves at no
//! cost per position. All the worker's squares in one layout of the boxes share a bitboard, so a
//! whole wave of steps is a few shifts. For the fewest pushes, steps are free and a wave floods.

use super::{Bounds, Prover, equip};
use crate::board::{Bits, Dir, Sq, State, Way};
use crate::context::Tables;
use crate::deadlock::Detector;
use crate::moves::{Order, Push, Solution, legal};
use crate::outcome::Limit;
use crate::runtime::{Boxed, Budget, Lease, Meter, Task, cost};
use crate::store::StateSet;

const NONE: u32 = u32::MAX;

/// What one direction knows of a layout.
#[derive(Clone, Copy)]
struct Label<const N: usize> {
    /// The worker's squares whose least cost is settled.
    settled: Bits<N>,
    /// Its latest settled edge, and its place among the next waves if it has one.
    settled_edge: u32,
    wave: u32,
}

/// The worker entering a layout, by moving a box in `dir` or as a root.
#[derive(Clone, Copy)]
struct Edge {
    layout: u32,
    /// The layout left, or [`NONE`].
    parent: u32,
    worker: Sq,
    dir: Dir,
}

/// An edge that settled its square. The cost of any other square is that of such an edge plus the
/// walk from it, so nothing more is stored.
#[derive(Clone, Copy)]
struct SettledEdge {
    edge: Edge,
    cost: u32,
    /// The one before it in the same layout.
    earlier: u32,
}

/// The search in one direction.
struct Half<'a, const N: usize> {
    /// The cost being settled.
    cost: u32,
    /// Layouts with the squares that the worker walks onto at this cost, and at the next.
    waves: Vec<(u32, Bits<N>)>,
    next_waves: Vec<(u32, Bits<N>)>,
    /// Edges by cost, and their number.
    edges: Vec<Vec<Edge>>,
    waiting: usize,
    /// The highest cost of a root.
    last_root: u32,
    settled_edges: Vec<SettledEdge>,
    live: Bits<N>,
    detector: Detector<'a, N>,
}

impl<const N: usize> Half<'_, N> {
    #[inline]
    fn enqueue(&mut self, edge: Edge, cost: u32, lease: &Lease) -> Result<(), Limit> {
        while self.edges.len() <= cost as usize {
            lease.push(&mut self.edges, Vec::new())?;
        }
        self.waiting += 1;
        lease.push(&mut self.edges[cost as usize], edge)
    }

    fn pending(&self) -> usize {
        self.waves.len() + self.waiting
    }
}

pub(crate) struct BidirectionalDijkstra<'a, const N: usize> {
    tables: &'a Tables<N>,
    counts_steps: bool,
    /// Layouts are stored with the worker on square 0.
    layouts: StateSet<N>,
    /// Both of these are indexed by [`Way`].
    labels: Vec<[Label<N>; 2]>,
    halves: [Half<'a, N>; 2],
    turn: Way,
    /// The reduced cost of a push from each square in each direction, or [`NONE`] if it strands the box.
    reduced_cost: Vec<[u32; 4]>,
    /// A solution's length less its cost.
    offset: i32,
    work: u64,
    lease: Lease,
}

impl<const N: usize> Prover for BidirectionalDijkstra<'_, N> {
    fn advance<'s>(
        &'s mut self,
        bounds: &'s mut Bounds,
        slice: u64,
        meter: &'s mut Meter<'_>,
    ) -> Task<'s, Result<(), Limit>> {
        Box::pin(self.run(bounds, slice, meter))
    }
}

impl<const N: usize> BidirectionalDijkstra<'_, N> {
    async fn run(
        &mut self,
        bounds: &mut Bounds,
        slice: u64,
        meter: &mut Meter<'_>,
    ) -> Result<(), Limit> {
        if self.layouts.len() == 0 {
            self.start(meter).boxed().await?;
            bounds.raise(0u32.saturating_add_signed(self.offset));
        }
        for way in [Way::Push, Way::Pull] {
            equip(self.tables, way, &mut self.halves[way as usize].detector, self.work / 2, meter)
                .boxed()
                .await?;
        }
        while meter.work_done() < slice && !bounds.is_proved() {
            meter.checkpoint().await?;
            let half = &mut self.halves[self.turn as usize];
            if let Some((layout, wave)) = half.waves.pop() {
                self.settle(layout, wave, bounds, meter)?;
            } else if let Some(edge) = half.edges.get_mut(half.cost as usize).and_then(Vec::pop) {
                half.waiting -= 1;
                self.settle_edge(edge, bounds, meter)?;
            } else {
                self.next_cost(bounds);
            }
        }
        self.work += meter.work_done();
        Ok(())
    }
}

impl<'a, const N: usize> BidirectionalDijkstra<'a, N> {
    pub fn new(tables: &'a Tables<N>, order: Order, budget: &Budget) -> Self {
        let half = |way| Half {
            cost: 0,
            waves: Vec::new(),
            next_waves: Vec::new(),
            edges: Vec::new(),
            waiting: 0,
            last_root: 0,
            settled_edges: Vec::new(),
            live: tables.course(way).live,
            detector: tables.detector(way, budget),
        };
        Self {
            tables,
            counts_steps: order == Order::MovesFirst,
            layouts: StateSet::default(),
            labels: Vec::new(),
            halves: [Way::Push, Way::Pull].map(half),
            turn: Way::Push,
            reduced_cost: Vec::new(),
            offset: 0,
            work: 0,
            lease: budget.lease(),
        }
    }

    async fn start(&mut self, meter: &mut Meter<'_>) -> Result<(), Limit> {
        let (tables, board) = (self.tables, &*self.tables.board);
        let (potential, distances) = tables.potential(meter).boxed().await?;
        self.reduced_cost = self.lease.filled(board.grid.len(), [NONE; 4])?;
        for from in board.live.iter() {
            for dir in Dir::ALL {
                let to = board.grid.next(from, dir);
                if board.live.contains(to) {
                    self.reduced_cost[from.index()][dir as usize] =
                        potential.reduced_cost(distances, from, dir, to).unwrap_or(NONE);
                }
            }
        }
        self.offset = potential.left(distances, Way::Push, &board.start, meter);
        let root = |layout, worker| Edge { layout, parent: NONE, worker, dir: Dir::Left };
        let layout = self.layout(board.start.boxes, meter)?;
        self.halves[0].enqueue(root(layout, board.start.worker), 0, &self.lease)?;
        let layout = self.layout(board.goals, meter)?;
        for worker in board.last_stands().iter() {
            // The height of a box on a goal in a doorway can depend on the worker's side.
            let left =
                potential.left(distances, Way::Push, &State { boxes: board.goals, worker }, meter);
            meter.checkpoint().await?;
            let half = &mut self.halves[1];
            half.last_root = half.last_root.max(left.unsigned_abs());
            half.enqueue(root(layout, worker), left.unsigned_abs(), &self.lease)?;
        }
        Ok(())
    }

    #[inline]
    fn layout(&mut self, boxes: Bits<N>, meter: &mut Meter) -> Result<u32, Limit> {
        let (number, is_new) =
            self.layouts.insert(&State { boxes, worker: Sq::default() }, &self.lease)?;
        if is_new {
            meter.node()?;
            let label = Label { settled: Bits::EMPTY, settled_edge: NONE, wave: NONE };
            self.lease.push(&mut self.labels, [label; 2])?;
        }
        Ok(number)
    }

    /// Moves on to the next cost, and gives the turn to the side with less to do.
    fn next_cost(&mut self, bounds: &mut Bounds) {
        let half = &mut self.halves[self.turn as usize];
        if let Some(done) = half.edges.get_mut(half.cost as usize) {
            self.lease.free(std::mem::take(done));
        }
        half.cost += 1;
        std::mem::swap(&mut half.waves, &mut half.next_waves);
        let [forward, backward] = &self.halves;
        if backward.cost <= backward.last_root {
            self.turn = Way::Pull;
            return;
        }
        // With all roots settled, a solution not yet seen passes a position that neither side has.
        let unseen = (forward.cost + backward.cost).saturating_add_signed(self.offset);
        if forward.pending() == 0 || backward.pending() == 0 || !bounds.could_improve(unseen, 0) {
            bounds.settle();
        } else {
            bounds.raise(unseen);
        }
        self.turn = if forward.pending() <= backward.pending() { Way::Push } else { Way::Pull };
    }

    #[inline]
    fn settle_edge(
        &mut self,
        edge: Edge,
        bounds: &mut Bounds,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let half = &mut self.halves[self.turn as usize];
        let label = &mut self.labels[edge.layout as usize][self.turn as usize];
        if label.settled.contains(edge.worker) {
            meter.work(cost::STALE_ENTRY.each(1));
            return Ok(());
        }
        let number = u32::try_from(half.settled_edges.len()).map_err(|_| Limit::Memory)?;
        let earlier = std::mem::replace(&mut label.settled_edge, number);
        self.lease.push(&mut half.settled_edges, SettledEdge { edge, cost: half.cost, earlier })?;
        let mut wave = Bits::single(edge.worker);
        if !self.counts_steps {
            let board = &*self.tables.board;
            wave = board.flood(wave, board.floor - self.layouts.get(edge.layout).boxes);
            meter.work(cost::DIJKSTRA_FLOOD.once(N));
        }
        self.settle(edge.layout, wave, bounds, meter)
    }

    /// Settles the worker's squares in `wave`, and makes every step and push from them.
    fn settle(
        &mut self,
        layout: u32,
        wave: Bits<N>,
        bounds: &mut Bounds,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        meter.work(cost::DIJKSTRA_WAVE.once(N));
        let (way, board) = (self.turn, &*self.tables.board);
        let (ours, theirs) = (way as usize, way.reverse() as usize);
        let (boxes, labels) = (self.layouts.get(layout).boxes, &mut self.labels[layout as usize]);
        let (free, wave) = (board.floor - boxes, wave - labels[ours].settled);
        labels[ours].settled |= wave;
        let onward = board.beside(wave) & (free - labels[ours].settled);
        let half = &mut self.halves[ours];
        match half.next_waves.get_mut(labels[ours].wave as usize) {
            Some(next) if next.0 == layout => next.1 |= onward,
            _ if onward.is_empty() => {}
            _ => {
                labels[ours].wave = half.next_waves.len() as u32;
                self.lease.push(&mut half.next_waves, (layout, onward))?;
            }
        }
        let cost = half.cost;
        for worker in ((wave | onward) & labels[theirs].settled).iter() {
            let cost = cost + u32::from(!wave.contains(worker));
            self.meet((layout, worker), None, cost, bounds, meter);
        }
        let live = self.halves[ours].live;
        let movable = match way {
            Way::Push => legal(board, way, boxes, wave, live),
            Way::Pull => Dir::ALL.map(|dir| {
                let back = dir.opposite();
                boxes & board.shift(wave & live & board.shift(free, back), back)
            }),
        };
        for dir in Dir::ALL {
            for from in movable[dir as usize].iter() {
                meter.work(cost::DIJKSTRA_PUSH.once(N));
                let to = board.grid.next(from, dir);
                let reduced_cost = match way {
                    Way::Push => self.reduced_cost[from.index()][dir as usize],
                    Way::Pull => self.reduced_cost[to.index()][dir.opposite() as usize],
                };
                let worker = board.grid.next(to, way.worker_side(dir));
                let child = State { boxes: boxes.moved(from, to), worker };
                if reduced_cost == NONE || self.halves[ours].detector.is_stuck(&child, to) {
                    continue;
                }
                let number = self.layout(child.boxes, meter)?;
                let labels = self.labels[number as usize];
                let edge = Edge { layout: number, parent: layout, worker, dir };
                if labels[theirs].settled.contains(worker) {
                    self.meet((number, worker), Some(edge), cost + reduced_cost, bounds, meter);
                } else if !labels[ours].settled.contains(worker) {
                    self.halves[ours].enqueue(edge, cost + reduced_cost, &self.lease)?;
                }
            }
        }
        Ok(())
    }

    /// Offers the solution through a position that the other side has settled, and that this side
    /// reaches at `cost`, by `edge` or else on foot.
    #[cold]
    fn meet(
        &self,
        at: (u32, Sq),
        edge: Option<Edge>,
        cost: u32,
        bounds: &mut Bounds,
        meter: &mut Meter,
    ) {
        meter.work(cost::DIJKSTRA_MEETING.once(N));
        let (way, other) = (self.turn, self.turn.reverse());
        let Some((rest, onward)) = self.nearest(other, at) else { return };
        if !bounds.could_improve((cost + rest).saturating_add_signed(self.offset), 0) {
            return;
        }
        let mut halves = [Vec::new(), Vec::new()];
        halves[way as usize] = self.trace(way, edge.or_else(|| Some(self.nearest(way, at)?.1)));
        halves[other as usize] = self.trace(other, Some(onward));
        let [forward, backward] = halves;
        let pushes = forward.into_iter().rev().chain(backward).collect();
        bounds.offer(Solution::from_pushes(&self.tables.board.grid, pushes));
    }

    /// The least cost of a position for the search going `way`, and the edge that gives it.
    fn nearest(&self, way: Way, (layout, worker): (u32, Sq)) -> Option<(u32, Edge)> {
        let (board, all) = (&*self.tables.board, &self.halves[way as usize].settled_edges);
        let latest = all.get(self.labels[layout as usize][way as usize].settled_edge as usize);
        let settled_edges = std::iter::successors(latest, |last| all.get(last.earlier as usize));
        let wanted = settled_edges.clone().map(|last| last.edge.worker).collect();
        let mut best: Option<(u32, Edge)> = None;
        board.ripple(
            worker,
            board.floor - self.layouts.get(layout).boxes,
            wanted,
            |square, steps| {
                let steps = if self.counts_steps { steps } else { 0 };
                for last in settled_edges.clone().filter(|last| last.edge.worker == square) {
                    if best.is_none_or(|(cost, _)| last.cost + steps < cost) {
                        best = Some((last.cost + steps, last.edge));
                    }
                }
            },
        );
        best
    }

    /// The pushes from an edge back to a root, each pull given as the push that undoes it.
    fn trace(&self, way: Way, mut edge: Option<Edge>) -> Vec<Push> {
        let (grid, mut pushes) = (&self.tables.board.grid, Vec::new());
        while let Some(Edge { parent, worker, dir, .. }) = edge.filter(|e| e.parent != NONE) {
            let before = grid.next(worker, dir.opposite());
            pushes.push(match way {
                Way::Push => Push { from: worker, dir },
                Way::Pull => Push { from: before, dir: dir.opposite() },
            });
            edge = self.nearest(way, (parent, before)).map(|(_, edge)| edge);
        }
        pushes
    }
}
