//! Choosing the boxes to plan afresh, and the squares that they may use.

use super::neighbourhood::{MAX_BOXES, Neighbourhood};
use super::script::Script;
use super::{bit, members};
use crate::board::{Dir, FAR, Grid, PerSquare, ShortestPaths, SparseBoard, Sq};
use crate::runtime::Rng;

/// What it costs at first to leave a goal empty, in pushes, and what each failure to fill it adds.
/// So easy goals come to be given up for hard ones.
const FIRST_WEIGHT: u32 = 20;
const WEIGHT_PER_FAILURE: u32 = 10;

/// In [`Chooser::depth`], a box that never moves counts as so many steps.
const IDLE_BOX_STEPS: u16 = 30;

/// How often, in percent, a route is from the nearest stray that is left, and how often one that is
/// too crowded is mended at the hole's end.
const NEAREST_PERCENT: u32 = 70;
const AT_HOLE_PERCENT: u32 = 70;

/// A push on a route costs this much, and up to `ROUTE_NOISE` more by chance.
const ROUTE_PUSH: u16 = 6;
const ROUTE_NOISE: u32 = 4;

/// A distance beyond this is priced as this.
const MAX_PRICED_DISTANCE: u16 = 100;

pub(super) struct Chooser {
    /// The goals that the script leaves empty, and the boxes that it leaves off the goals.
    pub holes: Vec<Sq>,
    /// The pushes that a lone box needs to the nearest hole, and from the nearest stray.
    to_hole: ShortestPaths,
    from_stray: ShortestPaths,
    /// For each square, the idle boxes between it and the worker, and the next square toward him.
    depth: ShortestPaths,
    /// What it costs to leave each goal empty.
    weight: PerSquare<u32>,
    wave: ShortestPaths,
}

impl Chooser {
    pub fn new(grid: &Grid) -> Self {
        Self {
            holes: Vec::new(),
            to_hole: ShortestPaths::new(grid),
            from_stray: ShortestPaths::new(grid),
            depth: ShortestPaths::new(grid),
            weight: PerSquare::new(grid.len(), FIRST_WEIGHT),
            wave: ShortestPaths::new(grid),
        }
    }

    /// Takes in a new script.
    pub fn survey(&mut self, sparse: &SparseBoard, script: &Script) {
        let grid = &sparse.grid;
        self.holes.clear();
        self.holes.extend(grid.goals.iter().filter(|&&goal| script.owner_at_end(goal).is_none()));
        let strays = script.ends.iter().copied().filter(|&square| !sparse.is_goal[square]);
        self.to_hole.spread(
            grid,
            self.holes.iter().copied(),
            |square, dir| pushes(sparse, script, grid.next(square, dir), dir.opposite()),
            |_, _| false,
        );
        self.from_stray.spread(
            grid,
            strays,
            |square, dir| pushes(sparse, script, square, dir),
            |_, _| false,
        );
        self.depth.spread(
            grid,
            [grid.worker],
            |square, dir| {
                Some(
                    1 + IDLE_BOX_STEPS
                        * u16::from(script.idle_box(grid.next(square, dir)).is_some()),
                )
            },
            |_, _| false,
        );
    }

    /// Notes that a repair has left `hole` empty.
    pub fn note_failure(&mut self, hole: Sq) {
        self.weight[hole] += WEIGHT_PER_FAILURE;
    }

    /// The squares visited since this was last asked.
    pub fn take_visits(&mut self) -> usize {
        let waves = [&mut self.to_hole, &mut self.from_stray, &mut self.depth, &mut self.wave];
        waves.into_iter().map(ShortestPaths::take_visits).sum()
    }

    /// An empty goal, more often one that the worker gets near.
    pub fn hole(&self, rng: &mut Rng) -> Sq {
        let count = 1 + rng.below((self.holes.len() as u32 / 4).max(4));
        let picks = (0..count).map(|_| self.holes[rng.below(self.holes.len() as u32) as usize]);
        picks
            .min_by_key(|&hole| self.depth.distance[hole] / IDLE_BOX_STEPS)
            .unwrap_or(self.holes[0])
    }

    /// The squares by which one of the nearest strays could come to `hole`, if no other box were in
    /// the way. The hole comes last.
    fn route(&mut self, sparse: &SparseBoard, script: &Script, hole: Sq, rng: &mut Rng) -> Vec<Sq> {
        let (grid, mut end, mut left) = (&sparse.grid, hole, 1);
        while rng.below(100) >= NEAREST_PERCENT {
            left += 1;
        }
        let cost = |square: Sq, dir: Dir| {
            let from = grid.next(square, dir);
            Some(
                ROUTE_PUSH * pushes(sparse, script, from, dir.opposite())?
                    + rng.below(ROUTE_NOISE) as u16,
            )
        };
        self.wave.spread(grid, [hole], cost, |square, _| {
            if !sparse.is_goal[square] && script.owner_at_end(square).is_some() {
                (end, left) = (square, left - 1);
            }
            left == 0
        });
        self.wave.path(end).collect()
    }

    /// Makes `neighbourhood` one in which up to `count` boxes might fill `hole`, or bring it nearer
    /// to a stray.
    pub fn choose(
        &mut self,
        neighbourhood: &mut Neighbourhood,
        sparse: &SparseBoard,
        script: &Script,
        (hole, count): (Sq, usize),
        rng: &mut Rng,
    ) {
        let grid = &sparse.grid;
        let mut route = self.route(sparse, script, hole, rng);
        // A route with many boxes on it is mended from one end.
        let taken: Vec<usize> =
            (0..route.len()).filter(|&index| script.owner_at_end(route[index]).is_some()).collect();
        let most = 2 + rng.below(count as u32) as usize;
        if taken.len() > most {
            if rng.below(100) < AT_HOLE_PERCENT {
                route.drain(..taken[taken.len() - most.min(count)]);
            } else {
                route.truncate(taken[most.min(count)]);
            }
        }
        let ends = [route[route.len() - 1], route[0]];
        let mut seeds = match rng.below(5) {
            0 => vec![ends[0]],
            1 => vec![ends[1]],
            2 => vec![route[rng.below(route.len() as u32) as usize]],
            _ => route.clone(),
        };
        for end in ends {
            seeds.extend(self.depth.path(end).filter(|&square| script.idle_box(square).is_some()));
        }
        self.wave.spread(grid, seeds, |_, _| Some(1), |_, seen| seen > 40 + 12 * count);
        let chosen = self.nearest_boxes(grid, script, script.owner_at_end(route[0]), count, rng);

        neighbourhood.clear();
        let is_open = |square: Sq| {
            grid.is_floor(square)
                && script.idle_box(square).is_none_or(|owner| chosen.contains(&(owner as u16)))
        };
        let is_usable = |square: &&Sq| is_open(**square) && sparse.live[**square];
        for (index, &owner) in chosen.iter().enumerate() {
            if script.track(grid, owner).all(|square| neighbourhood.include(grid, square, is_open))
            {
                neighbourhood.owners.push(owner);
            }
            if index == 0 {
                route
                    .iter()
                    .filter(is_usable)
                    .for_each(|&square| _ = neighbourhood.include(grid, square, is_open));
            }
        }
        let size = neighbourhood.area.len() + (6 + 3 * count) * (2 + rng.below(5) as usize) / 4;
        self.wave.spread(
            grid,
            neighbourhood.area.iter().copied(),
            |_, _| Some(2 + rng.below(2) as u16),
            |_, seen| seen > 3 * size,
        );
        for &square in self.wave.seen.iter().filter(is_usable) {
            if neighbourhood.area.len() >= size || !neighbourhood.include(grid, square, is_open) {
                break;
            }
        }
        neighbourhood.connect(grid);
        self.price(neighbourhood, sparse, script, hole, rng);
    }

    /// About the `count` boxes that start or stop nearest to the seeds of the wave, after `first`.
    fn nearest_boxes(
        &self,
        grid: &Grid,
        script: &Script,
        first: Option<usize>,
        count: usize,
        rng: &mut Rng,
    ) -> Vec<u16> {
        let mut nearness: Vec<u16> =
            grid.boxes.iter().map(|&square| self.wave.distance[square]).collect();
        for steps in script.steps.chunk_by(|a, b| a.owner == b.owner) {
            let step = steps[steps.len() - 1];
            let least = &mut nearness[usize::from(step.owner)];
            *least = self.wave.distance[step.to].min(*least);
        }
        let noise = 5 + rng.below(16);
        let mut rank = |owner: usize| {
            if Some(owner) == first {
                0
            } else {
                1 + 4 * u32::from(nearness[owner]) + rng.below(noise)
            }
        };
        let near =
            (0..nearness.len()).filter(|&owner| nearness[owner] != FAR || Some(owner) == first);
        let mut ranked: Vec<_> = near.map(|owner| (rank(owner), owner as u16)).collect();
        ranked.sort_unstable();
        ranked.iter().take(count.min(MAX_BOXES)).map(|entry| entry.1).collect()
    }

    /// Says what each end is worth in the neighbourhood, and which goals to aim at.
    fn price(
        &self,
        neighbourhood: &mut Neighbourhood,
        sparse: &SparseBoard,
        script: &Script,
        hole: Sq,
        rng: &mut Rng,
    ) {
        let at = |square: Sq| bit(neighbourhood.number[square]);
        neighbourhood.ends = neighbourhood
            .owners
            .iter()
            .fold(0, |ends, &owner| ends | at(script.ends[usize::from(owner)]));
        let is_free_goal = |square: Sq| {
            sparse.is_goal[square]
                && (script.owner_at_end(square).is_none() || neighbourhood.ends & at(square) != 0)
        };
        neighbourhood.goals = neighbourhood
            .area
            .iter()
            .filter(|&&square| is_free_goal(square))
            .fold(0, |goals, &square| goals | at(square));
        let [to_hole, from_stray] = [&self.to_hole, &self.from_stray]
            .map(|wave| |square: Sq| u32::from(wave.distance[square].min(MAX_PRICED_DISTANCE)));
        let cost = |&square: &Sq| match neighbourhood.goals & at(square) {
            0 => to_hole(square),
            _ => self.weight[square] + 2 * from_stray(square),
        };
        neighbourhood.costs = neighbourhood.area.iter().map(cost).collect();
        let nearest = neighbourhood.area.iter().map(|&square| to_hole(square)).min().unwrap_or(0);
        neighbourhood.detours = neighbourhood
            .area
            .iter()
            .map(|&square| if nearest == 0 { 0 } else { (to_hole(square) - nearest) as u8 })
            .collect();
        // With more goals than boxes, the hole is to move to the goal that costs least to leave.
        let mut worth = |number: u8| {
            let is_hole = neighbourhood.ends & bit(number) == 0;
            match neighbourhood.area[usize::from(number)] == hole {
                true => u32::MAX,
                false if is_hole => 0,
                false => 1 + neighbourhood.costs[usize::from(number)] + rng.below(6),
            }
        };
        let mut goals: Vec<(u32, u8)> =
            members(neighbourhood.goals).map(|number| (worth(number), number)).collect();
        goals.sort_by_key(|goal| std::cmp::Reverse(goal.0));
        neighbourhood.targets = goals
            .iter()
            .take(neighbourhood.owners.len())
            .fold(0, |targets, goal| targets | bit(goal.1));
    }
}

/// What it adds to the script to take a box from `from` one square in `dir`: a push, or nothing if
/// that only takes back one of its pushes.
#[inline]
fn pushes(sparse: &SparseBoard, script: &Script, from: Sq, dir: Dir) -> Option<u16> {
    let to = sparse.grid.next(from, dir);
    if script.flow[to].contains(dir.opposite()) {
        return Some(0);
    }
    sparse.allows(from, dir).then_some(1)
}
