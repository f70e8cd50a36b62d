//! The easy part of a script: boxes are taken along a [`Flow`] to their goals, one whole delivery at
//! a time.
//!
//! A delivery waits while its goal is still in the way of another. When none can be made, a box that
//! keeps the worker out is nudged aside. There is no going back, so what the construction cannot do
//! it leaves to the repairs. Each delivery costs only as much as it is long.

use super::position::Position;
use crate::board::{Dir, FAR, PerSquare, ShortestPaths, Sides, SparseBoard, Sq};
use crate::bound::Flow;
use crate::moves::Push;
use crate::outcome::Limit;
use crate::runtime::{Meter, Rng, cost};

/// What a delivery may do.
#[derive(Clone, Copy)]
struct RouteLimits {
    /// How many steps from the flow the box may stray.
    slack: u16,
    /// Whether it may end where the flow needs the worker, in the hope of another way round.
    may_obstruct: bool,
}

/// Each is tried only when those before it allow no delivery at all.
const ROUTE_LIMITS: [RouteLimits; 3] = [
    RouteLimits { slack: 1, may_obstruct: false },
    RouteLimits { slack: 5, may_obstruct: false },
    RouteLimits { slack: 5, may_obstruct: true },
];

/// A box gives up after trying so many goals.
const MAX_GOALS: usize = 3;

/// A nudge takes a box up to so many steps.
const NUDGE: u16 = 3;

/// After a delivery, the boxes within so many steps of its ends are tried next.
const NEARBY: u16 = 3;

/// A push in a tree of pushes of one box, and the place of the push before it.
type Branch = (Push, u32);
const ROOT: u32 = u32::MAX;

struct Construction<'s> {
    sparse: &'s SparseBoard,
    flow: Flow,
    position: Position<'s>,
    pushes: Vec<Push>,
    corridor: ShortestPaths,
    wave: ShortestPaths,
    /// The directions in which a tree has pushed the box off each square.
    tried: PerSquare<Sides>,
    /// Where a nudge has begun. None does so twice, so the construction ends.
    was_nudged: PerSquare<bool>,
    /// The direction that is tried first.
    first: usize,
    branches: usize,
}

/// As many deliveries as can be made from a position, along its `flow`.
pub(super) async fn construct(
    sparse: &SparseBoard,
    (boxes, worker): (&[Sq], Sq),
    flow: Flow,
    rng: &mut Rng,
    meter: &mut Meter<'_>,
) -> Result<Vec<Push>, Limit> {
    let grid = &sparse.grid;
    let mut construction = Construction {
        sparse,
        flow,
        position: Position::new(grid, boxes, worker),
        pushes: Vec::new(),
        corridor: ShortestPaths::new(grid),
        wave: ShortestPaths::new(grid),
        tried: PerSquare::new(grid.len(), Sides(0)),
        was_nudged: PerSquare::new(grid.len(), false),
        first: rng.below(4) as usize,
        branches: 0,
    };
    // With steps that cost nothing the wave goes depth first, which makes a tour with short walks.
    let mut tour = Vec::new();
    let visit = |square, _| {
        tour.push(square);
        false
    };
    construction.wave.spread(grid, [worker], |_, _| Some(0), visit);
    meter.work(cost::CONSTRUCTION_SQUARE.each(grid.len()));
    let mut stage = 0;
    while stage <= ROUTE_LIMITS.len() {
        let (limits, before) = (ROUTE_LIMITS.get(stage).copied(), construction.pushes.len());
        let boxes = tour.iter().rev().filter(|&&square| !construction.position.is_free(square));
        let mut due: Vec<_> = boxes.map(|&square| (square, limits)).collect();
        meter.work(cost::CONSTRUCTION_SWEEP.each(tour.len()));
        while let Some((square, limits)) = due.pop() {
            let end = match limits {
                Some(limits) => construction.deliver(square, limits),
                None => construction.nudge(square),
            };
            construction.position.lifted = None;
            if let Some(end) = end {
                meter.node()?;
                due.extend(
                    construction
                        .waiting_near([square, end])
                        .map(|near| (near, Some(ROUTE_LIMITS[0]))),
                );
            }
            meter.work(construction.take_work());
            meter.checkpoint().await?;
        }
        stage = if construction.pushes.len() > before { 0 } else { stage + 1 };
    }
    Ok(construction.pushes)
}

impl Construction<'_> {
    /// Whether `square` has a box that the flow takes elsewhere.
    fn is_waiting(&self, square: Sq) -> bool {
        self.flow.leaves(square) && !self.position.is_free(square)
    }

    /// Such boxes near `ends`, the nearest last.
    fn waiting_near(&mut self, ends: [Sq; 2]) -> impl Iterator<Item = Sq> {
        self.wave.spread_within(&self.sparse.grid, ends, NEARBY);
        self.wave.seen.iter().rev().copied().filter(|&square| self.is_waiting(square))
    }

    fn take_work(&mut self) -> u64 {
        let squares = self.wave.take_visits() + self.corridor.take_visits();
        cost::WAVE_SQUARE.each(squares + self.position.take_visits())
            + cost::CONSTRUCTION_PUSH.each(1 + std::mem::take(&mut self.branches))
    }

    /// Takes the box on `start` to a goal at which the flow ends, and returns that goal.
    fn deliver(&mut self, start: Sq, limits: RouteLimits) -> Option<Sq> {
        if !self.is_waiting(start) {
            return None;
        }
        let sides = self.position.sides(start);
        if sides == Sides(0) {
            return None;
        }
        self.position.lifted = Some(start);
        for line in self.lines(start, limits) {
            self.flow.take(&line);
            let goal = self.end_of(line[line.len() - 1]);
            let squares = line.iter().map(|push| push.from).chain([goal]);
            self.corridor.spread_within(&self.sparse.grid, squares, limits.slack);
            if let Some(route) = self.route(start, sides, &|square, _, _| square == goal) {
                return Some(self.play(route));
            }
            self.flow.give_back(&line);
        }
        None
    }

    /// Takes the box on `start` out of the worker's way, if it is in it, to where he can push it back.
    fn nudge(&mut self, start: Sq) -> Option<Sq> {
        if self.position.is_free(start) || self.was_nudged[start] {
            return None;
        }
        let sides = self.position.sides(start);
        if sides == Sides(0) || !self.cuts_off_work(start, sides) {
            return None;
        }
        self.position.lifted = Some(start);
        self.corridor.spread_within(&self.sparse.grid, [start], NUDGE);
        let can_return = |square, dir, sides: Sides| square != start && sides.contains(dir);
        let route = self.route(start, sides, &can_return)?;
        self.was_nudged[start] = true;
        route.iter().for_each(|&push| self.flow.make_up_for(self.sparse, push));
        Some(self.play(route))
    }

    /// Makes the pushes of a lifted box, and returns where it ends.
    fn play(&mut self, route: Vec<Push>) -> Sq {
        let last = route[route.len() - 1];
        self.position.worker = last.from;
        self.position.move_box(route[0].from, self.end_of(last));
        self.pushes.extend(route);
        self.end_of(last)
    }

    fn end_of(&self, push: Push) -> Sq {
        self.sparse.grid.next(push.from, push.dir)
    }

    /// Lines of the flow from `start`, over free squares, to goals that may be filled now.
    fn lines(&mut self, start: Sq, limits: RouteLimits) -> Vec<Vec<Push>> {
        let (mut tree, mut lines) = (Vec::new(), Vec::new());
        let mut open = vec![(start, ROOT)];
        while let Some((square, parent)) = open.pop().filter(|_| lines.len() < MAX_GOALS) {
            if self.sparse.is_goal[square]
                && !self.flow.leaves(square)
                && (limits.may_obstruct || !self.flow.needs_worker(self.sparse, square))
            {
                lines.push(pushes_to(&tree, parent));
            }
            for dir in (self.first..self.first + 4).map(Dir::from_index) {
                let push = Push { from: square, dir };
                if self.flow.counts[square][dir as usize] > 0
                    && self.branch(&mut tree, (push, parent))
                {
                    open.push((self.end_of(push), tree.len() as u32 - 1));
                }
            }
        }
        self.forget(&tree);
        lines
    }

    /// The fewest pushes within the corridor that take a lifted box from `start`, whose `sides` the
    /// worker can get to, to an end that leaves him a way to all that is still to do. `is_end` is
    /// asked about a square, the last push's direction and the sides that he can then get to.
    fn route(
        &mut self,
        start: Sq,
        mut sides: Sides,
        is_end: &dyn Fn(Sq, Dir, Sides) -> bool,
    ) -> Option<Vec<Push>> {
        let (mut tree, mut square, mut index) = (Vec::new(), start, ROOT);
        let is_found = loop {
            for push in sides.iter().map(|side| Push { from: square, dir: side.opposite() }) {
                let to = self.end_of(push);
                if self.sparse.live[to] && self.corridor.distance[to] != FAR {
                    self.branch(&mut tree, (push, index));
                }
            }
            index = index.wrapping_add(1);
            let Some(&(push, _)) = tree.get(index as usize) else { break false };
            square = self.end_of(push);
            sides = self.position.sides_if_placed(square, push.from);
            if is_end(square, push.dir, sides) && !self.cuts_off_work(square, sides) {
                break true;
            }
        };
        self.forget(&tree);
        is_found.then(|| pushes_to(&tree, index))
    }

    /// Adds a push to `tree` if it is new and has a free square to go to.
    fn branch(&mut self, tree: &mut Vec<Branch>, branch @ (push, _): Branch) -> bool {
        let is_added =
            !self.tried[push.from].contains(push.dir) && self.position.is_free(self.end_of(push));
        if is_added {
            self.tried[push.from].0 |= 1 << push.dir as u8;
            tree.push(branch);
        }
        is_added
    }

    fn forget(&mut self, tree: &[Branch]) {
        tree.iter().for_each(|(push, _)| self.tried[push.from] = Sides(0));
        self.branches += tree.len();
    }

    /// Whether the flow needs the worker beyond a box on `goal`, of which he can get to `sides`.
    fn cuts_off_work(&mut self, goal: Sq, sides: Sides) -> bool {
        let Self { sparse, flow, position, wave, .. } = self;
        let grid = &sparse.grid;
        let beyond = Sides(position.free_sides(goal).0 & !sides.0);
        let step = |square, dir| {
            let next = grid.next(square, dir);
            (next != goal && position.is_free(next)).then_some(1)
        };
        let seeds = beyond.iter().map(|side| grid.next(goal, side));
        wave.spread(grid, seeds, step, |square, _| flow.needs_worker(sparse, square)).is_some()
    }
}

/// The pushes from the root of `tree` to the one at `index`.
fn pushes_to(tree: &[Branch], index: u32) -> Vec<Push> {
    let branches = std::iter::successors(tree.get(index as usize), |at| tree.get(at.1 as usize));
    let mut pushes: Vec<Push> = branches.map(|branch| branch.0).collect();
    pushes.reverse();
    pushes
}
