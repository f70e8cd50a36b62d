//! Choosing the boxes to plan afresh, and the squares that they may use.

use super::script::Script;
use super::site::Site;
use super::wave::{FAR, Wave};
use super::window::{MAX_BOXES, Window};
use super::{bit, members};
use crate::board::{Dir, Grid, PerSquare, Rng, Sq};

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
    to_hole: Wave,
    from_stray: Wave,
    /// For each square, the idle boxes between it and the worker, and the next square toward him.
    depth: Wave,
    /// What it costs to leave each goal empty.
    weight: PerSquare<u32>,
    wave: Wave,
}

impl Chooser {
    pub fn new(grid: &Grid) -> Self {
        Self {
            holes: Vec::new(),
            to_hole: Wave::new(grid),
            from_stray: Wave::new(grid),
            depth: Wave::new(grid),
            weight: PerSquare::new(grid.len(), FIRST_WEIGHT),
            wave: Wave::new(grid),
        }
    }

    /// Takes in a new script.
    pub fn survey(&mut self, site: &Site, script: &Script) {
        let grid = &site.grid;
        self.holes.clear();
        self.holes.extend(grid.goals.iter().filter(|&&goal| script.owner_at_end(goal).is_none()));
        let strays = script.ends.iter().copied().filter(|&square| !site.is_goal[square]);
        self.to_hole.spread(
            grid,
            self.holes.iter().copied(),
            |square, dir| pushes(site, script, grid.next(square, dir), dir.opposite()),
            |_, _| false,
        );
        self.from_stray.spread(
            grid,
            strays,
            |square, dir| pushes(site, script, square, dir),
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

    /// Notes that a splice has left `hole` empty.
    pub fn note_failure(&mut self, hole: Sq) {
        self.weight[hole] += WEIGHT_PER_FAILURE;
    }

    /// The squares visited since this was last asked.
    pub fn take_visits(&mut self) -> usize {
        let waves = [&mut self.to_hole, &mut self.from_stray, &mut self.depth, &mut self.wave];
        waves.into_iter().map(Wave::take_visits).sum()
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
    fn route(&mut self, site: &Site, script: &Script, hole: Sq, rng: &mut Rng) -> Vec<Sq> {
        let (grid, mut end, mut left) = (&site.grid, hole, 1);
        while rng.below(100) >= NEAREST_PERCENT {
            left += 1;
        }
        let cost = |square: Sq, dir: Dir| {
            let from = grid.next(square, dir);
            Some(
                ROUTE_PUSH * pushes(site, script, from, dir.opposite())?
                    + rng.below(ROUTE_NOISE) as u16,
            )
        };
        self.wave.spread(grid, [hole], cost, |square, _| {
            if !site.is_goal[square] && script.owner_at_end(square).is_some() {
                (end, left) = (square, left - 1);
            }
            left == 0
        });
        self.wave.path(end).collect()
    }

    /// Makes `window` one in which up to `count` boxes might fill `hole`, or bring it nearer to a stray.
    pub fn choose(
        &mut self,
        window: &mut Window,
        site: &Site,
        script: &Script,
        (hole, count): (Sq, usize),
        rng: &mut Rng,
    ) {
        let grid = &site.grid;
        let mut route = self.route(site, script, hole, rng);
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

        window.clear();
        let is_open = |square: Sq| {
            grid.is_floor(square)
                && script.idle_box(square).is_none_or(|owner| chosen.contains(&(owner as u16)))
        };
        let is_usable = |square: &&Sq| is_open(**square) && site.live[**square];
        for (index, &owner) in chosen.iter().enumerate() {
            if script.track(grid, owner).all(|square| window.include(grid, square, is_open)) {
                window.owners.push(owner);
            }
            if index == 0 {
                route
                    .iter()
                    .filter(is_usable)
                    .for_each(|&square| _ = window.include(grid, square, is_open));
            }
        }
        let size = window.area.len() + (6 + 3 * count) * (2 + rng.below(5) as usize) / 4;
        self.wave.spread(
            grid,
            window.area.iter().copied(),
            |_, _| Some(2 + rng.below(2) as u16),
            |_, seen| seen > 3 * size,
        );
        for &square in self.wave.seen.iter().filter(is_usable) {
            if window.area.len() >= size || !window.include(grid, square, is_open) {
                break;
            }
        }
        window.connect(grid);
        self.price(window, site, script, hole, rng);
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

    /// Says what each end is worth in the window, and which goals to aim at.
    fn price(&self, window: &mut Window, site: &Site, script: &Script, hole: Sq, rng: &mut Rng) {
        let at = |square: Sq| bit(window.number[square]);
        window.ends =
            window.owners.iter().fold(0, |ends, &owner| ends | at(script.ends[usize::from(owner)]));
        let is_free_goal = |square: Sq| {
            site.is_goal[square]
                && (script.owner_at_end(square).is_none() || window.ends & at(square) != 0)
        };
        window.goals = window
            .area
            .iter()
            .filter(|&&square| is_free_goal(square))
            .fold(0, |goals, &square| goals | at(square));
        let [to_hole, from_stray] = [&self.to_hole, &self.from_stray]
            .map(|wave| |square: Sq| u32::from(wave.distance[square].min(MAX_PRICED_DISTANCE)));
        let cost = |&square: &Sq| match window.goals & at(square) {
            0 => to_hole(square),
            _ => self.weight[square] + 2 * from_stray(square),
        };
        window.costs = window.area.iter().map(cost).collect();
        let nearest = window.area.iter().map(|&square| to_hole(square)).min().unwrap_or(0);
        window.detours = window
            .area
            .iter()
            .map(|&square| if nearest == 0 { 0 } else { (to_hole(square) - nearest) as u8 })
            .collect();
        // With more goals than boxes, the hole is to move to the goal that costs least to leave.
        let mut worth = |number: u8| {
            let is_hole = window.ends & bit(number) == 0;
            match window.area[usize::from(number)] == hole {
                true => u32::MAX,
                false if is_hole => 0,
                false => 1 + window.costs[usize::from(number)] + rng.below(6),
            }
        };
        let mut goals: Vec<(u32, u8)> =
            members(window.goals).map(|number| (worth(number), number)).collect();
        goals.sort_by_key(|goal| std::cmp::Reverse(goal.0));
        window.targets =
            goals.iter().take(window.owners.len()).fold(0, |targets, goal| targets | bit(goal.1));
    }
}

/// What it adds to the script to take a box from `from` one square in `dir`: a push, or nothing if
/// that only takes back one of its pushes.
#[inline]
fn pushes(site: &Site, script: &Script, from: Sq, dir: Dir) -> Option<u16> {
    let to = site.grid.next(from, dir);
    if script.flow[to].contains(dir.opposite()) {
        return Some(0);
    }
    site.allows(from, dir).then_some(1)
}
