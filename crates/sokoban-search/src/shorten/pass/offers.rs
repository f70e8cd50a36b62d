//! Listing the moves of a node.

use super::super::beam::FINE;
use super::super::lines::Move;
use super::Pass;
use super::select::Job;
use crate::board::{Bits, Dir, Grid, Obstacles, Router, Sides, Sq, Way};
use crate::moves::legal;
use crate::runtime::cost;

/// A move that turns may end anywhere within so many pushes.
const SHORT_ROUTE: u16 = 2;

/// A walk may take a rank this far over the ceiling, since the move at its end may bring it down.
const LONGER_WALK: i32 = 32;

/// A move from a node, or with none, the node itself.
#[derive(Clone, Copy)]
pub(super) struct Offer {
    pub node: u32,
    pub play: Option<Move>,
    /// What the move adds, with the walk to it. Only a strict beam needs the pushes.
    pub cost: i32,
    pub pushes: u8,
    pub niche: u32,
    /// The crowding that has been added to its rank.
    pub charged: u8,
    /// The next offer of the same rank.
    pub next: u32,
}

impl Offer {
    #[inline(always)]
    pub fn stay(node: usize, niche: u32) -> Self {
        Self { node: node as u32, play: None, cost: 0, pushes: 0, niche, charged: 0, next: 0 }
    }
}

/// What a pass needs for moves that turn.
pub(super) struct Routes<'a, const N: usize> {
    pub obstacles: Obstacles<'a>,
    pub router: Router,
    /// Where a long one may end.
    spots: Bits<N>,
    /// The cost of each stop of one box.
    costs: Vec<i32>,
}

impl<'a, const N: usize> Routes<'a, N> {
    pub fn new(grid: &'a Grid, spots: Bits<N>) -> Self {
        Self {
            obstacles: Obstacles::new(grid),
            router: Router::new(grid),
            spots,
            costs: Vec::new(),
        }
    }
}

/// A node with one box taken up, which can be put down in many places.
#[derive(Clone, Copy)]
struct Lifted {
    node: usize,
    from: Sq,
    /// Those of the node if the box is put where the anchor has none, and at no cost.
    strays: usize,
    niche: u32,
    outlook: i32,
}

impl<const N: usize> Pass<'_, N> {
    /// Files an offer whose position has so many `strays`, unless its `outlook`, the cost so far and to
    /// come, is hopeless.
    #[inline(always)]
    pub(super) fn offer(&mut self, strays: usize, outlook: i32, mut offer: Offer) {
        let noise = (offer.niche >> (u32::BITS - FINE)) as i32 * self.beam.noise;
        let rank = (outlook + noise - self.base) >> FINE;
        if let Some(tier) = self.tiers.get_mut(strays)
            && rank <= tier.ranking.ceiling
        {
            offer.next = tier.ranking.file(rank, self.offers.len() as u32);
            self.offers.push(offer);
        }
    }

    #[inline(always)]
    fn lift(&self, index: usize, from: Sq) -> Lifted {
        let (node, cell) = (&self.nodes[index], self.cells[from]);
        let strays = usize::from(node.strays) + usize::from(cell.anchored != 0);
        let (niche, outlook) = (node.niche ^ cell.anchored, node.cost + node.outlook - cell.value);
        Lifted { node: index, from, strays, niche, outlook }
    }

    /// The cost of one push or pull onto `to`.
    #[inline(always)]
    fn entry(&self, to: Sq, dir: Dir) -> i32 {
        self.beam.push + self.beam.toll * i32::from(self.cells[to].tolls[dir as usize])
    }

    /// Offers to put a box down on `to`, with the worker on `worker`.
    #[inline(always)]
    fn put_down(
        &mut self,
        lifted: Lifted,
        (to, dir, worker): (Sq, Dir, Sq),
        cost: i32,
        pushes: u8,
    ) {
        let (cell, play) = (self.cells[to], Some(Move { from: lifted.from, to, dir }));
        let offer =
            Offer { play, cost, pushes, ..Offer::stay(lifted.node, lifted.niche ^ cell.anchored) };
        let outlook = lifted.outlook + cost + cell.value + self.homing(worker);
        self.offer(lifted.strays - usize::from(cell.anchored != 0), outlook, offer);
    }

    /// Offers every move of the job's boxes.
    #[inline(always)]
    pub(super) fn offer_moves(&mut self, Job { node: index, movable, last }: Job<N>) {
        if self.beam.turns {
            return self.offer_routes(index, last.map_or(movable, |last| movable.without(last.to)));
        }
        let (board, node, beam) = (self.board, &self.nodes[index], self.beam);
        let (free, room) = (board.floor - node.boxes, self.slope.live - node.boxes);
        let mut stands = self.stands(&movable, &node.reach, (&free, &room));
        if let Some(last) = last {
            let stands = &mut stands[last.dir as usize];
            *stands = stands.without(last.worker(&board.grid, beam.way));
        }
        // If steps are free, or the worker may start anywhere, the first wave reaches every stand.
        let mut wanted = Bits::union(stands);
        let (mut front, mut unseen, mut farthest) = (wanted, Bits::EMPTY, 0);
        if beam.step != 0 && free.contains(node.worker) {
            let tiers = self.tiers.iter().skip(usize::from(node.strays).saturating_sub(1)).take(3);
            let ceiling =
                tiers.fold(-beam.margin, |most, tier| most.max(tier.ranking.ceiling)) + LONGER_WALK;
            farthest = (ceiling << FINE) + self.base - node.outlook - node.cost;
            (front, unseen) = (Bits::single(node.worker), free.without(node.worker));
        }
        let (mut walk, mut waves, mut offered) = (0, 0, 0);
        let mut has_arrived = Some(front.intersects(wanted)).filter(|_| !wanted.is_empty());
        while let Some(is_at_stand) = has_arrived {
            if is_at_stand {
                for stand in (front & wanted).iter() {
                    let dirs = Sides::matching(
                        #[inline(always)]
                        |dir| stands[dir as usize].contains(stand),
                    );
                    for dir in dirs.iter() {
                        let from = board.grid.next(stand, beam.way.worker_side(dir).opposite());
                        offered +=
                            self.offer_lines(self.lift(index, from), dir, walk, (&free, &room));
                    }
                }
                wanted -= front;
                if wanted.is_empty() {
                    break;
                }
            }
            (walk, waves) = (walk + beam.step, waves + 1);
            has_arrived = board.wave(&mut front, &mut unseen, &wanted).filter(|_| walk <= farthest);
        }
        self.work += cost::PASS_STANDS.once(N)
            + cost::PASS_WAVE.times(N, waves)
            + cost::PASS_OFFER.each(offered);
    }

    /// For each direction, the squares of `reach` from which the worker can move a `movable` box that
    /// way. Only a square of `room` can take a box.
    #[inline(always)]
    fn stands(
        &self,
        movable: &Bits<N>,
        reach: &Bits<N>,
        (free, room): (&Bits<N>, &Bits<N>),
    ) -> [Bits<N>; 4] {
        let (board, grid, way) = (self.board, &self.board.grid, self.beam.way);
        // On the widest boards a few boxes are tested sooner than a set is shifted.
        if const { N > 16 } {
            let mut stands = [Bits::EMPTY; 4];
            for (from, dir) in movable.iter().flat_map(|from| Dir::ALL.map(|dir| (from, dir))) {
                let play = Move { from, to: grid.next(from, dir), dir };
                let (stand, worker) = (play.stand(grid, way), play.worker(grid, way));
                if reach.contains(stand)
                    && room.contains(play.to)
                    && (way == Way::Push || free.contains(worker))
                {
                    stands[dir as usize].insert(stand);
                }
            }
            return stands;
        }
        Dir::each(
            #[inline(always)]
            |dir| {
                let back = dir.opposite();
                *reach
                    & match way {
                        Way::Push => board.shift(*movable & board.shift(*room, back), back),
                        Way::Pull => board.shift(*movable, dir) & *room & board.shift(*free, back),
                    }
            },
        )
    }

    /// Offers each square of `room` in a straight line from a box, after a walk at this `cost`. Returns
    /// how many there are.
    #[inline(always)]
    fn offer_lines(
        &mut self,
        lifted: Lifted,
        dir: Dir,
        mut cost: i32,
        (free, room): (&Bits<N>, &Bits<N>),
    ) -> usize {
        let (grid, way) = (&self.board.grid, self.beam.way);
        let (mut at, mut to, mut pushes) = (lifted.from, grid.next(lifted.from, dir), 0);
        loop {
            let next = grid.next(to, dir);
            (cost, pushes) = (cost + self.entry(to, dir), pushes + 1);
            self.put_down(
                lifted,
                (to, dir, if way == Way::Push { at } else { next }),
                cost,
                pushes,
            );
            if !room.contains(next)
                || way == Way::Pull && !free.contains(grid.next(next, dir))
                || pushes == u8::MAX
            {
                return pushes.into();
            }
            (at, to) = (to, next);
        }
    }

    /// Offers the shortest route of each `movable` box to everywhere that it can go.
    #[inline(never)]
    fn offer_routes(&mut self, index: usize, movable: Bits<N>) {
        let (board, node, beam, live) = (self.board, self.nodes[index], self.beam, self.slope.live);
        let movable = movable & Bits::union(legal(board, beam.way, node.boxes, node.reach, live));
        self.work += cost::PASS_STANDS.once(N);
        let Some(mut routes) = self.routes.take_if(|_| !movable.is_empty()) else { return };
        let Routes { obstacles, router, spots, costs } = &mut *routes;
        obstacles.set_boxes(&node.boxes);
        self.work += cost::PASS_OBSTACLE.each(board.grid.boxes.len());
        for from in movable.iter() {
            let lifted = self.lift(index, from);
            // A box that only makes way for a stray need not go far.
            let range =
                if lifted.strays > node.strays.max(1).into() { beam.range } else { u16::MAX };
            let start = (from, board.sides_in(from, &node.reach));
            let stops = obstacles.without(from, |others| {
                router.explore_within(others, beam.way, start, range, live.words())
            });
            self.work += cost::ROUTE.each(1) + cost::STOP.each(stops.len());
            costs.clear();
            for stop in stops {
                let (to, dir) = (stop.square, beam.way.worker_side(stop.side));
                let cost = costs
                    .get(usize::from(stop.previous))
                    .map_or(0, |before| before + self.entry(to, dir));
                costs.push(cost);
                if stop.distance > 0 && (stop.distance <= SHORT_ROUTE || spots.contains(to)) {
                    self.put_down(lifted, (to, dir, to), cost, 0);
                }
            }
        }
        self.routes = Some(routes);
    }
}
