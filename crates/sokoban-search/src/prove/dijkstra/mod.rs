//! The fewest moves or the fewest pushes, by Dijkstra's algorithm from both ends at once.
//!
//! An edge is a walk and then a push. A step costs one, or nothing for the fewest pushes, and a push
//! only its [reduced cost](crate::bound::Potential), which steers both halves at no cost per position.
//! That says nothing of the walking. So a search for moves that goes on for long starts again with
//! a table of [tours](tour), and then with larger ones.
//!
//! Most edges are never taken from the queue, so a position is stored and tested only when it is.

mod guide;
mod tour;

use self::guide::{Guide, WHOLE};
use self::tour::NEVER;
use super::{Bounds, Prover, equip};
use crate::board::{Bits, Dir, PerSquare, Sq, State, Way};
use crate::context::Tables;
use crate::deadlock::Detector;
use crate::moves::{Order, Push, Solution, legal};
use crate::outcome::Limit;
use crate::runtime::{Boxed, Budget, Lease, Meter, Task, cost};
use crate::store::StateSet;

const NONE: u32 = u32::MAX;

/// The errands of each table of tours in turn.
const ERRANDS: [usize; 3] = [8, 11, 14];
/// A table is built once the search has done this much work for each entry, unless it is too large.
const WORK_PER_TOUR: u64 = 6;
const MAX_TOURS: usize = 1 << 22;

/// What one direction knows of a layout.
#[derive(Clone, Copy)]
struct Label<const N: usize> {
    /// The squares where the worker has entered it or, if steps are free, their regions.
    settled: Bits<N>,
    /// The latest of those entries.
    entry: u32,
}

/// The worker coming to a square by moving a box of the layout `parent`, or as a root in it.
#[derive(Clone, Copy)]
struct Edge {
    parent: u32,
    worker: Sq,
    dir: Option<Dir>,
}

/// An edge that settled its square. The cost of any other square is that of an entry plus the walk
/// from it, so nothing more is stored.
#[derive(Clone, Copy)]
struct Entry {
    edge: Edge,
    cost: u32,
    /// The one before it in the same layout.
    earlier: u32,
}

/// The search in one direction.
struct Half<'a, const N: usize> {
    /// An edge's key is its cost, plus this, plus or minus the balance of the tours.
    base: i32,
    /// The key being settled, and the highest of a root.
    key: u32,
    last_root: u32,
    /// Edges by key, and their number.
    edges: Vec<Vec<Edge>>,
    waiting: usize,
    entries: Vec<Entry>,
    /// A Bloom filter of the layouts entered. It is small enough to ask about every edge.
    filter: Vec<u64>,
    live: Bits<N>,
    detector: Detector<'a, N>,
}

impl<const N: usize> Half<'_, N> {
    #[inline]
    fn enqueue(&mut self, edge: Edge, key: u32, lease: &Lease) -> Result<(), Limit> {
        debug_assert!(key >= self.key, "the guide is not consistent");
        while self.edges.len() <= key as usize {
            lease.push(&mut self.edges, Vec::new())?;
        }
        self.waiting += 1;
        lease.push(&mut self.edges[key as usize], edge)
    }

    /// The word of the filter for a layout, and its bits there.
    #[inline]
    fn bits(&self, layout: &State<N>) -> (usize, u64) {
        let hash = layout.hash();
        (hash as usize & (self.filter.len() - 1), 1 << (hash >> 58) | 1 << (hash >> 52 & 63))
    }

    fn mark(&mut self, layout: &State<N>) {
        let (word, bits) = self.bits(layout);
        self.filter[word] |= bits;
    }
}

pub(crate) struct BidirectionalDijkstra<'a, const N: usize> {
    tables: &'a Tables<N>,
    budget: &'a Budget,
    order: Order,
    /// The cost of a step.
    step: u32,
    /// `None` until the search has started. It has so many errands.
    guide: Option<Guide>,
    errands: usize,
    /// Layouts are stored with the worker on square 0.
    layouts: StateSet<N>,
    /// Both of these are indexed by [`Way`].
    labels: Vec<[Label<N>; 2]>,
    halves: [Half<'a, N>; 2],
    turn: Way,
    /// A solution is better than the best if its cost is below this.
    ceiling: u32,
    /// Scratch: the cost of the walk to each square.
    walks: PerSquare<u32>,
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

impl<'a, const N: usize> BidirectionalDijkstra<'a, N> {
    pub fn new(tables: &'a Tables<N>, order: Order, budget: &'a Budget) -> Self {
        let half = |way| Half {
            base: 0,
            key: 0,
            last_root: 0,
            edges: Vec::new(),
            waiting: 0,
            entries: Vec::new(),
            filter: Vec::new(),
            live: tables.course(way).live,
            detector: tables.detector(way, budget),
        };
        Self {
            tables,
            budget,
            order,
            step: if order == Order::MovesFirst { WHOLE } else { 0 },
            guide: None,
            errands: 0,
            layouts: StateSet::default(),
            labels: Vec::new(),
            halves: [Way::Push, Way::Pull].map(half),
            turn: Way::Push,
            ceiling: u32::MAX,
            walks: PerSquare::new(tables.board.grid.len(), 0),
            work: 0,
            lease: budget.lease(),
        }
    }

    /// As [`new`](Self::new), with the tours of so many `errands` from the start.
    #[cfg(test)]
    pub fn with_tours(tables: &'a Tables<N>, errands: usize, budget: &'a Budget) -> Self {
        Self { errands, ..Self::new(tables, Order::MovesFirst, budget) }
    }

    async fn run(
        &mut self,
        bounds: &mut Bounds,
        slice: u64,
        meter: &mut Meter<'_>,
    ) -> Result<(), Limit> {
        if let Some(errands) = self.errands_due() {
            *self = Self {
                errands,
                work: self.work,
                ..Self::new(self.tables, self.order, self.budget)
            };
        }
        let guide = match self.guide.take() {
            Some(guide) => guide,
            None => self.start(bounds, meter).boxed().await?,
        };
        for way in [Way::Push, Way::Pull] {
            equip(self.tables, way, &mut self.halves[way as usize].detector, self.work / 2, meter)
                .boxed()
                .await?;
        }
        self.lower_ceiling(&guide, bounds);
        while meter.work_done() < slice && !bounds.is_proved() {
            meter.checkpoint().await?;
            let half = &mut self.halves[self.turn as usize];
            if let Some(edge) = half.edges.get_mut(half.key as usize).and_then(Vec::pop) {
                half.waiting -= 1;
                self.settle(edge, &guide, bounds, meter)?;
            } else {
                self.next_key(&guide, bounds);
            }
        }
        self.guide = Some(guide);
        self.work += meter.work_done();
        Ok(())
    }

    /// The errands of the next table, if it is time for one.
    fn errands_due(&self) -> Option<usize> {
        let board = &*self.tables.board;
        let all = 2 * (board.goals - board.start.boxes).count() as usize;
        let next = ERRANDS.into_iter().map(|most| most.min(all)).find(|&it| it > self.errands)?;
        let entries = board.grid.len() << next;
        let is_due = self.work >= (board.grid.len() << next.max(ERRANDS[0])) as u64 * WORK_PER_TOUR;
        (self.step > 0 && entries <= MAX_TOURS && is_due).then_some(next)
    }

    async fn start(&mut self, bounds: &mut Bounds, meter: &mut Meter<'_>) -> Result<Guide, Limit> {
        let board = &*self.tables.board;
        let guide = Guide::new(self.tables, self.errands, &self.lease, meter).boxed().await?;
        let (tours, State { boxes, worker }) = (&guide.tours, board.start);
        let [start, end] = [self.layout(boxes, meter)?, self.layout(board.goals, meter)?];
        let [forward, backward] = &mut self.halves;
        (forward.filter, backward.filter) = (self.lease.filled(16, 0)?, self.lease.filled(16, 0)?);
        forward.base = -tours.balance(tours.left(boxes.words()), worker);
        forward.enqueue(Edge { parent: start, worker, dir: None }, 0, &self.lease)?;
        backward.base = guide.ends.iter().map(|end| tours.balance(0, end.0)).max().unwrap_or(0);
        for &(worker, cost) in &guide.ends {
            let key = cost.wrapping_add_signed(backward.base - tours.balance(0, worker));
            backward.last_root = backward.last_root.max(key);
            backward.enqueue(Edge { parent: end, worker, dir: None }, key, &self.lease)?;
        }
        bounds.raise(0u32.saturating_add_signed(guide.offset).div_ceil(WHOLE));
        Ok(guide)
    }

    #[inline]
    fn layout(&mut self, boxes: Bits<N>, meter: &mut Meter) -> Result<u32, Limit> {
        let (number, is_new) = self.layouts.insert(&stored(boxes), &self.lease)?;
        if is_new {
            meter.node()?;
            self.lease.push(&mut self.labels, [Label { settled: Bits::EMPTY, entry: NONE }; 2])?;
        }
        Ok(number)
    }

    fn lower_ceiling(&mut self, guide: &Guide, bounds: &Bounds) {
        if let Some(length) = bounds.best().map(Solution::length) {
            let best = if self.step > 0 { length.moves } else { length.pushes };
            self.ceiling = (WHOLE * best).saturating_add_signed(1 - WHOLE as i32 - guide.offset);
        }
    }

    /// The least cost of a solution through a position with these keys.
    #[inline]
    fn through(&self, keys: u32) -> u32 {
        keys.saturating_add_signed(-self.halves[0].base - self.halves[1].base)
    }

    /// Moves on to the next key, and gives the turn to the side with less to do.
    fn next_key(&mut self, guide: &Guide, bounds: &mut Bounds) {
        let half = &mut self.halves[self.turn as usize];
        if let Some(done) = half.edges.get_mut(half.key as usize) {
            self.lease.free(std::mem::take(done));
        }
        half.key += 1;
        let [forward, backward] = &self.halves;
        if backward.key <= backward.last_root {
            self.turn = Way::Pull;
            return;
        }
        // With all roots settled, a solution not yet seen passes a position that neither side has.
        let unseen = self.through(forward.key + backward.key);
        if forward.waiting == 0 || backward.waiting == 0 || unseen >= self.ceiling {
            bounds.settle();
        } else {
            bounds.raise(unseen.saturating_add_signed(guide.offset).div_ceil(WHOLE));
        }
        self.turn = if forward.waiting <= backward.waiting { Way::Push } else { Way::Pull };
    }

    /// Enters the position that `edge` leads to, unless it is dead or was reached as cheaply before.
    fn settle(
        &mut self,
        edge: Edge,
        guide: &Guide,
        bounds: &mut Bounds,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        meter.work(cost::DIJKSTRA_ENTRY.once(N));
        let (way, board, worker) = (self.turn, &*self.tables.board, edge.worker);
        let (half, mut boxes) = (&self.halves[way as usize], self.layouts.get(edge.parent).boxes);
        if let Some(dir) = edge.dir {
            let to = board.grid.next(worker, way.worker_side(dir).opposite());
            boxes = boxes.moved(board.grid.next(to, dir.opposite()), to);
            if half.detector.is_stuck(&State { boxes, worker }, to) {
                return Ok(());
            }
        }
        let left = guide.tours.left(boxes.words());
        let cost = half
            .key
            .wrapping_add_signed(-half.base - sign(way) * guide.tours.balance(left, worker));
        let layout = self.layout(boxes, meter)?;
        let Label { settled, entry: earlier } = self.labels[layout as usize][way as usize];
        if settled.contains(worker)
            || self.step > 0 && self.nearest(way, (layout, worker), cost + 1, meter).is_some()
        {
            return Ok(());
        }
        let mut entered = Bits::single(worker);
        if self.step == 0 {
            entered = board.flood(entered, board.floor - boxes);
            meter.work(cost::DIJKSTRA_FLOOD.once(N));
        }
        let half = &mut self.halves[way as usize];
        let entry = u32::try_from(half.entries.len()).map_err(|_| Limit::Memory)?;
        self.labels[layout as usize][way as usize] = Label { settled: settled | entered, entry };
        self.lease.push(&mut half.entries, Entry { edge, cost, earlier })?;
        half.mark(&stored(boxes));
        if half.entries.len() > 8 * half.filter.len() {
            self.grow_filter()?;
        }
        self.meet(layout, edge, cost, guide, bounds, meter);
        let reach = if self.step == 0 { entered } else { board.floor - boxes };
        self.expand((layout, worker), (reach, left), cost, guide, bounds, meter)
    }

    #[cold]
    fn grow_filter(&mut self) -> Result<(), Limit> {
        let half = &mut self.halves[self.turn as usize];
        let larger = self.lease.filled(4 * half.filter.len(), 0)?;
        self.lease.free(std::mem::replace(&mut half.filter, larger));
        for (layout, labels) in (0..).zip(&self.labels) {
            if labels[self.turn as usize].entry != NONE {
                half.mark(self.layouts.get(layout));
            }
        }
        Ok(())
    }

    /// Queues every walk within `reach` and then a push or pull, with so many errands `left`.
    fn expand(
        &mut self,
        (layout, worker): (u32, Sq),
        (reach, left): (Bits<N>, u16),
        cost: u32,
        guide: &Guide,
        bounds: &mut Bounds,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let (way, board, grid) = (self.turn, &*self.tables.board, &self.tables.board.grid);
        let (ours, theirs) = (way as usize, way.reverse() as usize);
        let boxes = self.layouts.get(layout).boxes;
        let movable = legal(board, way, boxes, reach, self.halves[ours].live);
        let mut stands = Dir::each(|dir| board.shift(movable[dir as usize], way.worker_side(dir)));
        if self.step > 0 {
            let mut reached = Bits::EMPTY;
            let steps = board.ripple(worker, reach, Bits::union(stands), |square, steps| {
                self.walks[square] = steps * WHOLE;
                reached.insert(square);
            });
            stands = stands.map(|stands| stands & reached);
            meter.work(cost::DIJKSTRA_WAVE.times(N, steps as usize));
        }
        for dir in Dir::ALL {
            for stand in stands[dir as usize].iter() {
                meter.work(cost::DIJKSTRA_PUSH.once(N));
                let (from, worker) =
                    (grid.next(stand, way.worker_side(dir).opposite()), grid.next(stand, dir));
                let to = grid.next(from, dir);
                let push = match way {
                    Way::Push => guide.pushes[from][dir as usize],
                    Way::Pull => guide.pushes[to][dir.opposite() as usize],
                };
                if push == NEVER {
                    continue;
                }
                let (cost, child) =
                    (cost + self.walks[stand] + 2 * push as u32, stored(boxes.moved(from, to)));
                let edge = Edge { parent: layout, worker, dir: Some(dir) };
                let (word, bits) = self.halves[theirs].bits(&child);
                if self.halves[theirs].filter[word] & bits == bits
                    && let Some(layout) = self.layouts.find(&child)
                {
                    self.meet(layout, edge, cost, guide, bounds, meter);
                }
                let left = left ^ guide.tours.errand_at[from] ^ guide.tours.errand_at[to];
                let key = cost.wrapping_add_signed(
                    self.halves[ours].base + sign(way) * guide.tours.balance(left, worker),
                );
                if self.through(key + self.halves[theirs].key) < self.ceiling {
                    self.halves[ours].enqueue(edge, key, &self.lease)?;
                }
            }
        }
        Ok(())
    }

    /// Offers the solution that comes by `edge` into `layout` at `cost` and goes on as the other
    /// side knows, if it is the best yet.
    #[inline(never)]
    fn meet(
        &mut self,
        layout: u32,
        edge: Edge,
        cost: u32,
        guide: &Guide,
        bounds: &mut Bounds,
        meter: &mut Meter,
    ) {
        let (way, other, below) =
            (self.turn, self.turn.reverse(), self.ceiling.saturating_sub(cost));
        let Some(onward) = self.nearest(other, (layout, edge.worker), below, meter) else { return };
        let mut halves = [Vec::new(), Vec::new()];
        halves[way as usize] = self.trace(way, edge, meter);
        halves[other as usize] = self.trace(other, onward, meter);
        let [forward, backward] = halves;
        let pushes = forward.into_iter().rev().chain(backward).collect();
        bounds.offer(Solution::from_pushes(&self.tables.board.grid, pushes));
        self.lower_ceiling(guide, bounds);
    }

    /// The edge by which the search going `way` reaches a position most cheaply, if that is `below` a cost.
    fn nearest(
        &self,
        way: Way,
        (layout, worker): (u32, Sq),
        mut below: u32,
        meter: &mut Meter,
    ) -> Option<Edge> {
        let (board, all) = (&*self.tables.board, &self.halves[way as usize].entries);
        let Label { settled, entry } = &self.labels[layout as usize][way as usize];
        let entries =
            std::iter::successors(all.get(*entry as usize), |it| all.get(it.earlier as usize));
        let least = entries.clone().map(|entry| entry.cost).min()?;
        (self.step > 0 || settled.contains(worker)).then_some(())?;
        meter.work(cost::DIJKSTRA_MEETING.once(N));
        let (free, mut best, mut walk) = (board.floor - self.layouts.get(layout).boxes, None, 0);
        for near in board.spread(Bits::single(worker), free) {
            if least + walk >= below {
                break;
            }
            for entry in entries.clone() {
                if entry.cost + walk < below && near.contains(entry.edge.worker) {
                    (below, best) = (entry.cost + walk, Some(entry.edge));
                }
            }
            walk += self.step;
        }
        best
    }

    /// The pushes from an edge back to a root, each pull given as the push that undoes it.
    fn trace(&self, way: Way, edge: Edge, meter: &mut Meter) -> Vec<Push> {
        let (grid, mut pushes, mut edge) = (&self.tables.board.grid, Vec::new(), Some(edge));
        while let Some(Edge { parent, worker, dir: Some(dir) }) = edge {
            let before = grid.next(worker, dir.opposite());
            pushes.push(match way {
                Way::Push => Push { from: worker, dir },
                Way::Pull => Push { from: before, dir: dir.opposite() },
            });
            edge = self.nearest(way, (parent, before), u32::MAX, meter);
        }
        pushes
    }
}

#[inline]
fn stored<const N: usize>(boxes: Bits<N>) -> State<N> {
    State { boxes, worker: Sq::default() }
}

/// The balance of the tours falls on the way forward, and rises on the way back.
#[inline]
fn sign(way: Way) -> i32 {
    if way == Way::Push { 1 } else { -1 }
}
