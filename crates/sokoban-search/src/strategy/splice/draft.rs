//! The easy part of a script: boxes are taken along a [`Flow`] to their goals, one whole haul at a time.
//!
//! A haul waits while its goal is still in the way of another. When none can be made, a box that
//! keeps the worker out is nudged aside. There is no going back, so what the draft cannot do it leaves
//! to the splices. Each haul costs only as much as it is long.

use super::flow::Flow;
use super::position::Position;
use super::site::Site;
use super::wave::{FAR, Wave};
use crate::board::{Dir, PerSquare, Rng, Sides, Sq};
use crate::budget::Meter;
use crate::cost;
use crate::moves::Push;
use crate::outcome::Limit;

/// What a haul may do.
#[derive(Clone, Copy)]
struct Licence {
    /// How many steps from the flow the box may stray.
    slack: u16,
    /// Whether it may end where the flow needs the worker, in the hope of another way round.
    may_obstruct: bool,
}

/// Each is tried only when those before it allow no haul at all.
const LICENCES: [Licence; 3] = [
    Licence { slack: 1, may_obstruct: false },
    Licence { slack: 5, may_obstruct: false },
    Licence { slack: 5, may_obstruct: true },
];

/// A box gives up after trying so many goals.
const MAX_GOALS: usize = 3;

/// A nudge takes a box up to so many steps.
const NUDGE: u16 = 3;

/// After a haul, the boxes within so many steps of its ends are tried next.
const NEARBY: u16 = 3;

/// A push in a tree of pushes of one box, and the place of the push before it.
type Branch = (Push, u32);
const ROOT: u32 = u32::MAX;

struct Draft<'s> {
    site: &'s Site,
    flow: Flow,
    position: Position<'s>,
    pushes: Vec<Push>,
    corridor: Wave,
    wave: Wave,
    /// The directions in which a tree has pushed the box off each square.
    tried: PerSquare<Sides>,
    /// Where a nudge has begun. None does so twice, so the draft ends.
    was_nudged: PerSquare<bool>,
    /// The direction that is tried first.
    first: usize,
    branches: usize,
}

/// As many hauls as can be made from a position, along its `flow`.
pub(super) async fn draft(
    site: &Site,
    (boxes, worker): (&[Sq], Sq),
    flow: Flow,
    rng: &mut Rng,
    meter: &mut Meter<'_>,
) -> Result<Vec<Push>, Limit> {
    let grid = &site.grid;
    let mut draft = Draft {
        site,
        flow,
        position: Position::new(grid, boxes, worker),
        pushes: Vec::new(),
        corridor: Wave::new(grid),
        wave: Wave::new(grid),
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
    draft.wave.spread(grid, [worker], |_, _| Some(0), visit);
    meter.work(cost::DRAFT_SQUARE.each(grid.len()));
    let mut stage = 0;
    while stage <= LICENCES.len() {
        let (licence, before) = (LICENCES.get(stage).copied(), draft.pushes.len());
        let boxes = tour.iter().rev().filter(|&&square| !draft.position.is_free(square));
        let mut due: Vec<_> = boxes.map(|&square| (square, licence)).collect();
        meter.work(cost::DRAFT_SWEEP.each(tour.len()));
        while let Some((square, licence)) = due.pop() {
            let end = match licence {
                Some(licence) => draft.haul(square, licence),
                None => draft.nudge(square),
            };
            draft.position.lifted = None;
            if let Some(end) = end {
                meter.node()?;
                due.extend(draft.waiting_near([square, end]).map(|near| (near, Some(LICENCES[0]))));
            }
            meter.work(draft.take_work());
            meter.checkpoint().await?;
        }
        stage = if draft.pushes.len() > before { 0 } else { stage + 1 };
    }
    Ok(draft.pushes)
}

impl Draft<'_> {
    /// Whether `square` has a box that the flow takes elsewhere.
    fn is_waiting(&self, square: Sq) -> bool {
        self.flow.leaves(square) && !self.position.is_free(square)
    }

    /// Such boxes near `ends`, the nearest last.
    fn waiting_near(&mut self, ends: [Sq; 2]) -> impl Iterator<Item = Sq> {
        self.wave.spread_within(&self.site.grid, ends, NEARBY);
        self.wave.seen.iter().rev().copied().filter(|&square| self.is_waiting(square))
    }

    fn take_work(&mut self) -> u64 {
        let squares = self.wave.take_visits() + self.corridor.take_visits();
        cost::WAVE_SQUARE.each(squares + self.position.take_visits())
            + cost::DRAFT_PUSH.each(1 + std::mem::take(&mut self.branches))
    }

    /// Takes the box on `start` to a goal at which the flow ends, and returns that goal.
    fn haul(&mut self, start: Sq, licence: Licence) -> Option<Sq> {
        if !self.is_waiting(start) {
            return None;
        }
        let sides = self.position.sides(start);
        if sides == Sides(0) {
            return None;
        }
        self.position.lifted = Some(start);
        for line in self.lines(start, licence) {
            self.flow.take(&line);
            let goal = self.end_of(line[line.len() - 1]);
            let squares = line.iter().map(|push| push.from).chain([goal]);
            self.corridor.spread_within(&self.site.grid, squares, licence.slack);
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
        self.corridor.spread_within(&self.site.grid, [start], NUDGE);
        let can_return = |square, dir, sides: Sides| square != start && sides.contains(dir);
        let route = self.route(start, sides, &can_return)?;
        self.was_nudged[start] = true;
        route.iter().for_each(|&push| self.flow.make_up_for(self.site, push));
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
        self.site.grid.next(push.from, push.dir)
    }

    /// Lines of the flow from `start`, over free squares, to goals that may be filled now.
    fn lines(&mut self, start: Sq, licence: Licence) -> Vec<Vec<Push>> {
        let (mut tree, mut lines) = (Vec::new(), Vec::new());
        let mut open = vec![(start, ROOT)];
        while let Some((square, parent)) = open.pop().filter(|_| lines.len() < MAX_GOALS) {
            if self.site.is_goal[square]
                && !self.flow.leaves(square)
                && (licence.may_obstruct || !self.flow.needs_worker(self.site, square))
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
                if self.site.live[to] && self.corridor.distance[to] != FAR {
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
        let Self { site, flow, position, wave, .. } = self;
        let grid = &site.grid;
        let beyond = Sides(position.free_sides(goal).0 & !sides.0);
        let step = |square, dir| {
            let next = grid.next(square, dir);
            (next != goal && position.is_free(next)).then_some(1)
        };
        let seeds = beyond.iter().map(|side| grid.next(goal, side));
        wave.spread(grid, seeds, step, |square, _| flow.needs_worker(site, square)).is_some()
    }
}

/// The pushes from the root of `tree` to the one at `index`.
fn pushes_to(tree: &[Branch], index: u32) -> Vec<Push> {
    let branches = std::iter::successors(tree.get(index as usize), |at| tree.get(at.1 as usize));
    let mut pushes: Vec<Push> = branches.map(|branch| branch.0).collect();
    pushes.reverse();
    pushes
}
