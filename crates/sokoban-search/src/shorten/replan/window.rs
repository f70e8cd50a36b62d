//! The search of one window.
//!
//! A state is where the free boxes stand, how many of the others' lines have been pushed, and the
//! last push. That push tells all that the minor measures need to know of the past.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::prices::{Cost, MAX_STEPS, Prices};
use super::walks::Walks;
use super::{Cursor, End};
use crate::board::{Dir, FAR, Grid, PerSquare, ShortestPaths, Sq};
use crate::moves::{Push, Solution};
use crate::outcome::Limit;
use crate::runtime::{Lease, Meter, Rng, cost};
use crate::store::Arena;

/// The most boxes that a state has room for.
pub(super) const MAX_FREE: usize = 6;

/// The most box lines in a window.
const MAX_LINES: usize = 2000;

/// The size of a window.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub free: usize,
    /// The box lines that it spans.
    pub lines: usize,
    /// The positions after which its search gives up.
    pub expansions: usize,
}

#[derive(Default)]
pub(super) struct Improvement {
    /// Whether the first measure fell.
    pub has_gained: bool,
    /// Whether every box was free over the whole solution, and the search ran to its end.
    pub is_exact: bool,
}

/// An unbroken run of pushes.
#[derive(Clone, Copy)]
struct Line {
    first: Push,
    length: usize,
    to: Sq,
    /// Where its box stood at the start of the window.
    owner: Sq,
}

#[derive(Clone, Copy)]
struct State {
    /// In rising order. Only as many count as are free.
    free: [Sq; MAX_FREE],
    /// The lines of the script that have been pushed.
    stage: usize,
    worker: Sq,
    facing: Option<Dir>,
}

impl State {
    fn key(&self) -> u128 {
        let last = self.stage << 3 | self.facing.map_or(4, |dir| dir as usize);
        let squares = self.free.iter().chain([&self.worker]);
        squares.fold(last as u128, |key, square| key << 16 | square.index() as u128)
    }

    fn of(key: u128) -> State {
        let field = |place: usize| (key >> (16 * (MAX_FREE - place))) as u16 as usize;
        let last = (key >> (16 * (MAX_FREE + 1))) as usize;
        State {
            free: std::array::from_fn(|place| Sq::new(field(place))),
            stage: last >> 3,
            worker: Sq::new(field(MAX_FREE)),
            facing: Dir::ALL.get(last & 7).copied(),
        }
    }
}

/// A stretch of a solution, as a small puzzle.
#[derive(Default)]
struct Window {
    /// The lines of the boxes that are not free.
    script: Vec<Line>,
    /// Whether the last of those ends the window, and so must wait for the free boxes.
    is_closed: bool,
    /// For each stage, a lower bound on the cost of the rest of the script.
    ahead: Vec<Cost>,
    /// Where the free boxes start and must end, in rising order.
    starts: Vec<Sq>,
    ends: Vec<Sq>,
    /// What the solution spends here.
    cost: Cost,
    pushes: usize,
    steps: usize,
}

pub(super) struct Planner<'a> {
    grid: &'a Grid,
    prices: Prices,
    end: End,
    window: Window,
    /// The stage whose boxes the cursor shows.
    stage: usize,
    /// The pushes from each square to the nearest of the window's ends.
    to_ends: ShortestPaths,
    walks: Walks<'a>,
    states: Arena<u128>,
    /// For each state, its cost and its parent.
    nodes: Vec<(Cost, u32)>,
    open: BinaryHeap<Reverse<(Cost, u32)>>,
    rng: Rng,
    lease: Lease,
}

impl<'a> Planner<'a> {
    pub fn new(grid: &'a Grid, prices: Prices, end: End, lease: Lease) -> Self {
        Self {
            grid,
            prices,
            end,
            window: Window::default(),
            stage: 0,
            to_ends: ShortestPaths::new(grid),
            walks: Walks::new(grid, prices),
            states: Arena::default(),
            nodes: Vec::new(),
            open: BinaryHeap::new(),
            rng: Rng::new(0),
            lease,
        }
    }

    /// Searches a window that starts at `cursor`, and puts what is better into `solution`.
    pub async fn improve(
        &mut self,
        solution: &mut Solution,
        cursor: &mut Cursor,
        shape: Shape,
        meter: &mut Meter<'_>,
    ) -> Result<Improvement, Limit> {
        if self.lease.held() == 0 {
            self.lease.claim(Walks::BYTES_PER_SQUARE * self.grid.len())?;
        }
        let is_cut = self.cut(solution, cursor, shape);
        meter.work(cost::SOLUTION_STEP.each(self.window.steps));
        meter.work(cost::WAVE_SQUARE.each(self.to_ends.take_visits()));
        if !is_cut {
            return Ok(Improvement::default());
        }
        let Window { pushes, steps, cost: before, .. } = self.window;
        let is_whole = pushes == solution.pushes.len();
        let has_box = &mut cursor.has_box;
        self.window.starts.iter().for_each(|&square| has_box[square] = false);
        let mut free = [Sq::default(); MAX_FREE];
        free[..self.window.starts.len()].copy_from_slice(&self.window.starts);
        let root = State { free, stage: 0, worker: cursor.worker, facing: cursor.facing };

        let found = self.search(root, is_whole, shape.expansions, has_box, meter).await?;
        if let Some(last) = found {
            let better = self.trace(last, has_box);
            solution.pushes.splice(cursor.pushes..cursor.pushes + pushes, better.pushes);
            solution.steps.splice(cursor.steps..cursor.steps + steps, better.steps);
        }
        self.go_to(0, has_box);
        self.window.starts.iter().for_each(|&square| has_box[square] = true);
        let after = found.map_or(before, |last| self.nodes[last as usize].0);
        let is_all_free = self.window.starts.len() == self.grid.boxes.len();
        Ok(Improvement {
            has_gained: Prices::first(after) < Prices::first(before),
            is_exact: is_whole && is_all_free && (found.is_some() || self.open.is_empty()),
        })
    }

    /// Sets up the window. Returns false if there is no point in searching it.
    fn cut(&mut self, solution: &Solution, cursor: &Cursor, shape: Shape) -> bool {
        let (grid, prices) = (self.grid, self.prices);
        let (mut lines, mut window) = (Vec::<Line>::new(), Window::default());
        let (mut worker, mut facing) = (cursor.worker, cursor.facing);
        let mut last_box = facing.map(|dir| grid.next(worker, dir));
        let first_box = last_box;
        for &push @ Push { from, dir } in &solution.pushes[cursor.pushes..] {
            let steps = &solution.steps[cursor.steps + window.steps..];
            let goes_on = last_box == Some(from) && Some(steps[0]) == facing;
            let is_new = !goes_on || lines.is_empty();
            if is_new && lines.len() == shape.lines.min(MAX_LINES) {
                break;
            }
            let mut walked = 0;
            while worker != from {
                let step = steps[walked];
                window.cost += if facing == Some(step) { 0 } else { prices.player_line };
                (worker, facing, walked) = (grid.next(worker, step), Some(step), walked + 1);
            }
            let has_walked = walked > 1 || last_box.is_none();
            window.cost += prices.push + prices.step * walked as Cost;
            window.cost += prices.start(has_walked, last_box != Some(from));
            (window.pushes, window.steps) = (window.pushes + 1, window.steps + walked);
            let to = grid.next(from, dir);
            last_box = Some(to);
            match lines.last_mut() {
                Some(line) if !is_new => (line.length, line.to) = (line.length + 1, to),
                _ => {
                    let owner =
                        lines.iter().rfind(|line| line.to == from).map_or(from, |it| it.owner);
                    lines.push(Line { first: push, length: 1, to, owner });
                }
            }
        }
        let is_last = cursor.pushes + window.pushes == solution.pushes.len();
        window.is_closed = !is_last || self.end == End::Kept;
        let closing = lines.pop_if(|_| window.is_closed);

        // The first line's box is always freed, so that a sweep comes to every box.
        let mut owners = if shape.lines > MAX_LINES { grid.boxes.clone() } else { Vec::new() };
        for line in &lines {
            owners.extend((!owners.contains(&line.owner)).then_some(line.owner));
        }
        while owners.len() > shape.free {
            let kept = usize::from(shape.free > 0);
            owners.swap_remove(kept + self.rng.below((owners.len() - kept) as u32) as usize);
        }
        let end =
            |&owner: &Sq| lines.iter().rfind(|it| it.owner == owner).map_or(owner, |it| it.to);
        window.ends = owners.iter().map(end).collect();
        lines.retain(|line| !owners.contains(&line.owner));
        lines.extend(closing);

        window.ahead = vec![0; lines.len() + 1];
        for (stage, line) in lines.iter().enumerate().rev() {
            let previous = stage.checked_sub(1).map(|before| lines[before].to).or(first_box);
            // A free box may be anywhere, and so may be the one that was pushed last.
            let is_change = previous != Some(line.first.from) && !owners.contains(&line.owner);
            let change = if is_change { prices.start(false, true) + prices.player_line } else { 0 };
            window.ahead[stage] = window.ahead[stage + 1] + prices.pushes(line.length) + change;
        }
        owners.sort_unstable();
        window.ends.sort_unstable();
        let pull = |square, dir| grid.is_floor(grid.next(grid.next(square, dir), dir)).then_some(1);
        self.to_ends.spread(grid, window.ends.iter().copied(), pull, |_, _| false);
        let has_choice = shape.free > 0 || window.steps > window.pushes + 1;
        self.window = Window { script: lines, starts: owners, ..window };
        has_choice && self.window.steps < MAX_STEPS
    }

    /// A lower bound on the cost from `state` to the end of the window.
    fn estimate(&self, state: &State) -> Option<Cost> {
        let last_box = state.facing.map(|dir| self.grid.next(state.worker, dir));
        let mut estimate = self.window.ahead[state.stage];
        for &square in &state.free[..self.window.ends.len()] {
            match self.to_ends.distance[square] {
                0 => continue,
                FAR => return None,
                distance => estimate += self.prices.pushes(distance.into()),
            }
            if last_box != Some(square) {
                estimate += self.prices.start(false, true) + self.prices.player_line;
            }
        }
        Some(estimate)
    }

    /// The last state of a cheaper way through the window, if one is found.
    async fn search(
        &mut self,
        root: State,
        needs_a_push: bool,
        mut expansions: usize,
        has_box: &mut PerSquare<bool>,
        meter: &mut Meter<'_>,
    ) -> Result<Option<u32>, Limit> {
        self.states.clear();
        self.nodes.clear();
        self.open.clear();
        self.offer(&root, 0, 0, meter)?;
        while expansions > 0
            && let Some(Reverse((total, number))) = self.open.pop()
        {
            let (state, (cost, _)) =
                (State::of(*self.states.get(number)), self.nodes[number as usize]);
            if self.estimate(&state).map(|rest| cost + rest) != Some(total) {
                continue;
            }
            let is_placed = state.free[..self.window.ends.len()] == self.window.ends;
            if is_placed && state.stage == self.window.script.len() && (number > 0 || !needs_a_push)
            {
                return Ok(Some(number));
            }
            // The estimate may hold one of the walk's turns already.
            let slack = self.window.cost - total + self.prices.player_line;
            let visits = self.enter(&state, slack, has_box);
            let expanded = self.expand((&state, number), is_placed, has_box, meter);
            self.leave(&state, has_box);
            meter.work(cost::WAVE_SQUARE.each(visits + 8 * (1 + self.window.ends.len())));
            expanded?;
            meter.checkpoint().await?;
            expansions -= 1;
        }
        Ok(None)
    }

    fn expand(
        &mut self,
        (state, number): (&State, u32),
        is_placed: bool,
        has_box: &PerSquare<bool>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Limit> {
        let (grid, free) = (self.grid, self.window.ends.len());
        let must_wait = self.window.is_closed && state.stage + 1 == self.window.script.len();
        let next_line = self.window.script.get(state.stage).filter(|_| is_placed || !must_wait);
        let scripted = next_line.map(|line| (line.first, line.length, None));
        let pushes = (0..4 * free).map(|it| {
            (Push { from: state.free[it / 4], dir: Dir::from_index(it) }, 1, Some(it / 4))
        });
        let last_box = state.facing.map(|dir| grid.next(state.worker, dir));
        for (Push { from, dir }, length, moved) in scripted.into_iter().chain(pushes) {
            let behind = grid.next(from, dir.opposite());
            let Some(walk) = self.walks.cost(behind, dir) else { continue };
            let step = |square, _| {
                Some(grid.next(square, dir)).filter(|&to| grid.is_floor(to) && !has_box[to])
            };
            let Some(to) = (0..length).try_fold(from, step) else { continue };
            let mut child =
                State { worker: grid.next(to, dir.opposite()), facing: Some(dir), ..*state };
            match moved {
                Some(index) => {
                    child.free[index] = to;
                    child.free[..free].sort_unstable();
                }
                None => child.stage += 1,
            }
            let has_walked = behind != state.worker || last_box.is_none();
            let start = self.prices.start(has_walked, last_box != Some(from));
            let cost = self.nodes[number as usize].0 + walk + start + self.prices.pushes(length);
            self.offer(&child, cost, number, meter)?;
        }
        Ok(())
    }

    fn offer(
        &mut self,
        state: &State,
        cost: Cost,
        parent: u32,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let total = self.estimate(state).map(|rest| cost + rest);
        let Some(total) = total.filter(|&total| total < self.window.cost) else { return Ok(()) };
        let (number, is_new) = self.states.insert(&state.key(), &self.lease)?;
        if is_new {
            meter.node()?;
            self.lease.push(&mut self.nodes, (Cost::MAX, 0))?;
        }
        if cost < self.nodes[number as usize].0 {
            self.nodes[number as usize] = (cost, parent);
            self.lease.push_heap(&mut self.open, Reverse((total, number)))?;
        }
        Ok(())
    }

    /// Sets up the boxes of `state`, and finds the walks that cost up to `most`. Returns the
    /// squares visited.
    fn enter(&mut self, state: &State, most: Cost, has_box: &mut PerSquare<bool>) -> usize {
        self.go_to(state.stage, has_box);
        state.free[..self.window.ends.len()].iter().for_each(|&square| has_box[square] = true);
        self.walks.spread((state.worker, state.facing), has_box, most)
    }

    fn leave(&self, state: &State, has_box: &mut PerSquare<bool>) {
        state.free[..self.window.ends.len()].iter().for_each(|&square| has_box[square] = false);
    }

    /// Moves the script's boxes to where they are at `stage`.
    fn go_to(&mut self, stage: usize, has_box: &mut PerSquare<bool>) {
        while self.stage != stage {
            let is_forward = self.stage < stage;
            let line = self.window.script[self.stage - usize::from(!is_forward)];
            (has_box[line.first.from], has_box[line.to]) = (!is_forward, is_forward);
            self.stage = if is_forward { self.stage + 1 } else { self.stage - 1 };
        }
    }

    /// The pushes and steps that lead to a state.
    fn trace(&mut self, last: u32, has_box: &mut PerSquare<bool>) -> Solution {
        let parent = |&number: &u32| (number > 0).then(|| self.nodes[number as usize].1);
        let path = Vec::from_iter(std::iter::successors(Some(last), parent));
        let (grid, mut way) = (self.grid, Solution::default());
        for pair in path.windows(2).rev() {
            let [child, state] =
                [pair[0], pair[1]].map(|number| State::of(*self.states.get(number)));
            let (Push { mut from, dir }, length) = match self.window.script.get(state.stage) {
                Some(line) if child.stage > state.stage => (line.first, line.length),
                _ => (Push { from: child.worker, dir: child.facing.unwrap_or(Dir::Left) }, 1),
            };
            self.enter(&state, self.nodes[pair[0] as usize].0, has_box);
            self.walks.trace(grid.next(from, dir.opposite()), dir, &mut way.steps);
            self.leave(&state, has_box);
            for _ in 0..length {
                way.steps.push(dir);
                way.pushes.push(Push { from, dir });
                from = grid.next(from, dir);
            }
        }
        way
    }
}
