//! The [reduced cost](super::Potential) that boxes force by being in each other's way.
//!
//! Taking boxes off the board never adds to what the others need. So take away every box that could
//! go to a target by tight moves: what is left is the **tangle**. Search its pushes, and after each take
//! away the boxes that came free. The least reduced cost that clears the board is a lower bound. Free
//! boxes are what makes a full search explode, by every order in which they could move, so this search
//! is far smaller, and positions share their tangles.
//!
//! Any box may be taken away at any time, and the bound only gets weaker. That is why a search may
//! be given a horizon or exits, and may try a part of a tangle before the whole.

mod search;

pub(crate) use search::Spare;
use search::{Child, Frame};

use super::reduced_costs::{MOST, ReducedCosts};
use crate::board::{Bits, Course, Obstacles, PerSquare, Sides, Sq, State, Way};
use crate::moves::legal;
use crate::outcome::Limit;
use crate::runtime::{Lease, Meter, cost};
use crate::store::StateSet;

/// What is known of a tangle's least reduced cost.
#[derive(Clone, Copy)]
struct Range {
    at_least: u8,
    /// With this much slack or more, searching proves nothing.
    at_most: u8,
}

/// The tangles met by searches in one direction, with what has been proved of each.
pub(crate) struct Tangles<'a, const N: usize> {
    course: Course<'a, N>,
    costs: ReducedCosts,
    /// A box that can go this far by tight moves counts as free.
    horizon: u16,
    /// The box that a search first tries to do without. It may change between searches.
    pub spare: Spare,
    /// By direction, the squares from which a move is tight or an exit.
    open_squares: [Bits<N>; 4],
    tangles: StateSet<N>,
    ranges: Vec<Range>,
    children: Vec<Child>,
    frames: Vec<Frame>,
    obstacles: Obstacles<'a>,
    seen: PerSquare<u8>,
    trail: Vec<Sq>,
    open: Vec<(Sq, Sides, u16)>,
    lease: Lease,
}

impl<'a, const N: usize> Tangles<'a, N> {
    pub fn new(course: Course<'a, N>, costs: ReducedCosts, lease: Lease) -> Self {
        let grid = &course.board.grid;
        let mut open_squares = [Bits::EMPTY; 4];
        for square in course.live.iter() {
            for dir in Sides(costs.tight[square].0 | costs.exits[square].0).iter() {
                open_squares[dir as usize].insert(square);
            }
        }
        Self {
            course,
            costs,
            horizon: u16::MAX,
            spare: Spare::None,
            open_squares,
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

    /// Counts a box as free once it can go `horizon` squares by tight moves. Boxes that can roam
    /// multiply the positions, and are seldom what forces the reduced cost.
    pub fn with_horizon(self, horizon: u16) -> Self {
        Self { horizon, ..self }
    }

    pub fn course(&self) -> Course<'a, N> {
        self.course
    }

    pub fn costs(&self) -> &ReducedCosts {
        &self.costs
    }

    /// Takes away the free boxes, and returns the number of what is left.
    async fn tangle_of(
        &mut self,
        mut state: State<N>,
        meter: &mut Meter<'_>,
    ) -> Result<u32, Limit> {
        state.boxes -= self.course.targets;
        loop {
            let reach;
            (state, reach) = self.course.board.normalise(state);
            meter.work(cost::TANGLE_LOOKUP.once(N));
            meter.checkpoint().await?;
            if let Some(known) = self.tangles.find(&state) {
                return Ok(known);
            }
            let free = self.free_boxes(state.boxes, reach, state.boxes, meter);
            if free.is_empty() {
                meter.node()?;
                let at_most = if state.boxes.is_empty() { 0 } else { MOST };
                self.lease.reserve(&mut self.ranges, 1)?;
                let (number, _) = self.tangles.insert(&state, &self.lease)?;
                self.ranges.push(Range { at_least: 0, at_most });
                return Ok(number);
            }
            state.boxes -= free;
        }
    }

    /// Those `among` the `boxes` that can reach a target by tight moves while the others stay put.
    pub fn free_boxes(
        &mut self,
        boxes: Bits<N>,
        reach: Bits<N>,
        among: Bits<N>,
        meter: &mut Meter,
    ) -> Bits<N> {
        let Course { board, way, live, .. } = self.course;
        let movable = legal(board, way, boxes, reach, live);
        let mut free = among & Bits::union([0, 1, 2, 3].map(|i| movable[i] & self.open_squares[i]));
        if !free.is_empty() {
            self.obstacles.set_boxes(&boxes);
            meter.work(cost::OBSTACLE.each(boxes.len()));
            for square in free {
                if !self.is_free(square, board.sides_in(square, &reach)) {
                    free = free.without(square);
                }
                meter.work(cost::TANGLE_ROUTE.each(1) + cost::STOP.each(self.trail.len()));
            }
        }
        free
    }

    fn is_free(&mut self, square: Sq, sides: Sides) -> bool {
        let Self { course: Course { board, way, targets, .. }, seen, trail, open, costs, .. } =
            self;
        trail.drain(..).for_each(|square| seen[square] = 0);
        open.clear();
        open.push((square, sides, self.horizon));
        self.obstacles.without(square, |others| {
            let others = others.floor();
            while let Some((from, sides, left)) = open.pop() {
                let possible = match way {
                    Way::Push => (sides.0 << 2 | sides.0 >> 2) & others.free_sides(from).0,
                    Way::Pull => sides.0,
                };
                let exits = costs.exits[from];
                for dir in Sides(possible & (costs.tight[from].0 | exits.0)).iter() {
                    let (to, side) = (board.grid.next(from, dir), way.worker_side(dir));
                    if Sides(others.free_sides(to).0 & !seen[to]).contains(side) {
                        if targets.contains(to) || left == 1 || exits.contains(dir) {
                            return true;
                        }
                        let sides = others.cut(to).joined_to(side);
                        seen[to] |= sides.0;
                        trail.push(to);
                        open.push((to, sides, left - 1));
                    }
                }
            }
            false
        })
    }
}
