//! The waste that boxes force by being in each other's way.
//!
//! Taking boxes off the board never adds to the [waste](super::Potential) that the others need. So
//! take away every box that could go to a target without waste: what is left is the tangle. Search
//! its pushes, and after each take away the boxes that came free. The least waste that clears the
//! board is a lower bound. Free boxes are what makes a full search explode, by every order in which
//! they could move, so this search is far smaller, and positions share their tangles.

use std::ops::ControlFlow;

use super::Potential;
use crate::board::{Bits, Course, Dir, Distances, Obstacles, PerSquare, Sides, Sq, State, Way};
use crate::budget::{Lease, Meter};
use crate::cost;
use crate::deadlock::{Detector, restrict_to_corral};
use crate::moves::legal;
use crate::outcome::Limit;
use crate::table::StateSet;

/// Waste is counted up to this; a tangle that can never be cleared has it.
const MOST: u8 = u8::MAX;

/// The search gives up on a line of this many pushes.
const MAX_DEPTH: usize = 400;

/// What is known of a tangle's least waste.
#[derive(Clone, Copy)]
struct Range {
    at_least: u8,
    /// With this much slack or more, searching proves nothing.
    at_most: u8,
}

/// A tangle that one push leads to.
#[derive(Clone, Copy)]
struct Child {
    tangle: u32,
    waste: u8,
    /// Children are tried in rising order of this.
    rank: u32,
}

/// Not generic, so that it is compiled once.
fn sort(children: &mut [Child]) {
    children.sort_unstable_by_key(|child| child.rank);
}

/// A tangle whose children are being searched.
struct Frame {
    tangle: u32,
    slack: u8,
    /// The least waste found so far.
    least: u8,
    /// Where its children begin on the shared list, and the next to try.
    first: usize,
    next: usize,
}

/// The tangles met by searches in one direction, with what has been proved of each.
pub(crate) struct Tangles<'a, const N: usize> {
    course: Course<'a, N>,
    /// The waste of moving a box from each square in each direction.
    waste: PerSquare<[u8; 4]>,
    /// The directions that waste nothing, by square, and the squares by direction.
    thrifty: PerSquare<Sides>,
    thrifty_squares: [Bits<N>; 4],
    tangles: StateSet<N>,
    ranges: Vec<Range>,
    children: Vec<Child>,
    frames: Vec<Frame>,
    obstacles: Obstacles<'a>,
    seen: PerSquare<u8>,
    trail: Vec<Sq>,
    open: Vec<(Sq, Sides)>,

    lease: Lease,
}

impl<'a, const N: usize> Tangles<'a, N> {
    /// `distances` are those from which `potential` was made.
    pub fn new(
        course: Course<'a, N>,
        potential: &Potential,
        distances: &Distances<N>,
        lease: Lease,
    ) -> Self {
        let grid = &course.board.grid;
        let mut waste = PerSquare::new(grid.len(), [MOST; 4]);
        let mut thrifty = PerSquare::new(grid.len(), Sides::default());
        for from in course.live.iter() {
            waste[from] = Dir::ALL.map(|dir| {
                let to = grid.next(from, dir);
                let waste = match course.way {
                    _ if !course.live.contains(to) => MOST.into(),
                    Way::Push => potential.waste(distances, from, dir, to),
                    Way::Pull => potential.waste(distances, to, dir.opposite(), from),
                };
                waste.min(MOST.into()) as u8
            });
            thrifty[from] = Sides::matching(|dir| waste[from][dir as usize] == 0);
        }
        let squares = |dir| course.live.iter().filter(|&s| thrifty[s].contains(dir)).collect();
        Self {
            course,
            waste,
            thrifty_squares: Dir::ALL.map(squares),
            thrifty,
            tangles: StateSet::default(),
            ranges: Vec::new(),
            children: Vec::new(),
            frames: Vec::new(),
            obstacles: Obstacles::new(grid),
            seen: PerSquare::new(grid.len(), 0),
            trail: Vec::new(),
            open: Vec::new(),

            lease,
        }
    }

    /// A lower bound on the waste from `state`. It tries to prove one above `slack`, and returns
    /// `None` if `allowance` is not enough to decide; another call goes on from there.
    pub async fn waste(
        &mut self,
        state: State<N>,
        slack: u32,
        allowance: u64,
        detector: &Detector<'_, N>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<u32>, Limit> {
        let deadline = meter.work_done().saturating_add(allowance);
        self.children.clear();
        self.frames.clear();
        let mut tangle = self.tangle_of(state, meter).await?;
        let mut slack = slack.min(u32::from(MOST) - 1) as u8;
        // Depth-first. A push either wastes slack or lowers a box, so there are no cycles.
        loop {
            let Range { at_least, at_most } = self.ranges[tangle as usize];
            let mut known = Some(at_least);
            if at_least <= slack && at_most > slack && self.frames.len() < MAX_DEPTH {
                if meter.work_done() > deadline {
                    return Ok(None);
                }
                let first = self.children.len();
                let least = self.expand(tangle, slack, detector, meter).await?;
                sort(&mut self.children[first..]);
                self.frames.push(Frame { tangle, slack, least, first, next: first });
                known = None;
            }
            (tangle, slack) = match self.back_up(known) {
                ControlFlow::Continue(next) => next,
                ControlFlow::Break(waste) => return Ok(Some(waste.into())),
            };
        }
    }

    /// Takes in the bound `known` for the child last tried, if any, and closes every frame that is
    /// then decided. Gives the next tangle to search, with its slack, or the bound for the first.
    fn back_up(&mut self, mut known: Option<u8>) -> ControlFlow<u8, (u32, u8)> {
        while let Some(frame) = self.frames.last_mut() {
            let mut range = self.ranges[frame.tangle as usize];
            let mut is_cleared = false;
            if let Some(rest) = known {
                let Child { tangle, waste, .. } = self.children[frame.next - 1];
                frame.least = frame.least.min(waste.saturating_add(rest));
                is_cleared = frame.least <= frame.slack;
                if is_cleared {
                    let needed = waste.saturating_add(self.ranges[tangle as usize].at_most);
                    range.at_most = needed.min(frame.slack);
                }
            }
            if !is_cleared {
                if let Some(child) = self.children.get(frame.next) {
                    frame.next += 1;
                    return ControlFlow::Continue((child.tangle, frame.slack - child.waste));
                }
                range.at_least = range.at_least.max(frame.least);
            }
            self.ranges[frame.tangle as usize] = range;
            self.children.truncate(frame.first);
            self.frames.pop();
            known = Some(range.at_least);
        }
        ControlFlow::Break(known.unwrap_or(0))
    }

    /// Lists the children within `slack`. Returns the least waste of a push beyond it.
    async fn expand(
        &mut self,
        tangle: u32,
        slack: u8,
        detector: &Detector<'_, N>,
        meter: &mut Meter<'_>,
    ) -> Result<u8, Limit> {
        let Course { board, way, live, .. } = self.course;
        let state = *self.tangles.get(tangle);
        let reach = board.reach(&state);
        let mut movable = legal(board, way, state.boxes, reach, live);
        if way == Way::Push {
            // No box of a tangle is on a goal, so every corral has work left, as the rule demands.
            restrict_to_corral(board, detector.freeze(), state.boxes, reach, &mut movable);
        }
        meter.work(cost::TANGLE_EXPANSION.once(N));
        let mut beyond = MOST;
        for dir in Dir::ALL {
            for from in movable[dir as usize].iter() {
                let (to, waste) = (board.grid.next(from, dir), self.waste[from][dir as usize]);
                if waste > slack {
                    beyond = beyond.min(waste);
                    continue;
                }
                let worker = board.grid.next(to, way.worker_side(dir));
                let child = State { boxes: state.boxes.moved(from, to), worker };
                if detector.is_stuck(&child, to) {
                    continue;
                }
                let tangle = self.tangle_of(child, meter).await?;
                let is_easy = self.ranges[tangle as usize].at_most <= slack - waste;
                let size = self.tangles.get(tangle).boxes.count();
                let rank = if is_easy { 0 } else { 1 + size + u32::from(waste) };
                self.lease.push(&mut self.children, Child { tangle, waste, rank })?;
            }
        }
        Ok(beyond)
    }

    /// Takes away the free boxes, and returns the number of what is left.
    async fn tangle_of(
        &mut self,
        mut state: State<N>,
        meter: &mut Meter<'_>,
    ) -> Result<u32, Limit> {
        let Course { board, way, live, targets } = self.course;
        state.boxes -= targets;
        loop {
            let reach;
            (state, reach) = board.normalise(state);
            meter.work(cost::TANGLE_LOOKUP.once(N));
            meter.checkpoint().await?;
            if let Some(known) = self.tangles.find(&state) {
                return Ok(known);
            }
            let movable = legal(board, way, state.boxes, reach, live);
            let hopeful =
                (0..4).fold(Bits::EMPTY, |all, i| all | movable[i] & self.thrifty_squares[i]);
            let before = state.boxes;
            if !hopeful.is_empty() {
                self.obstacles.set_boxes(before.iter());
                meter.work(cost::OBSTACLE.each(before.len()));
                for square in hopeful.iter() {
                    if self.is_free(square, board.sides_in(square, &reach)) {
                        state.boxes = state.boxes.without(square);
                    }
                    meter.work(cost::TANGLE_ROUTE.each(1) + cost::STOP.each(self.trail.len()));
                }
            }
            if state.boxes == before {
                meter.node()?;
                let at_most = if before.is_empty() { 0 } else { MOST };
                self.lease.reserve(&mut self.ranges, 1)?;
                let (number, _) = self.tangles.insert(&state, &self.lease)?;
                self.ranges.push(Range { at_least: 0, at_most });
                return Ok(number);
            }
        }
    }

    /// Whether the box on `square` can reach a target without waste while the others stay put.
    fn is_free(&mut self, square: Sq, sides: Sides) -> bool {
        let Self { course: Course { board, way, targets, .. }, seen, trail, open, thrifty, .. } =
            self;
        trail.drain(..).for_each(|square| seen[square] = 0);
        open.clear();
        open.push((square, sides));
        self.obstacles.without(square, |others| {
            while let Some((from, sides)) = open.pop() {
                let possible = match way {
                    Way::Push => (sides.0 << 2 | sides.0 >> 2) & others.free_sides(from).0,
                    Way::Pull => sides.0,
                };
                for dir in Sides(possible & thrifty[from].0).iter() {
                    let (to, side) = (board.grid.next(from, dir), way.worker_side(dir));
                    if Sides(others.free_sides(to).0 & !seen[to]).contains(side) {
                        if targets.contains(to) {
                            return true;
                        }
                        let sides = others.cut(to).joined_to(side);
                        seen[to] |= sides.0;
                        trail.push(to);
                        open.push((to, sides));
                    }
                }
            }
            false
        })
    }
}
