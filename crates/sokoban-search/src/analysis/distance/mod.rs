//! Every solvable state of a small level, with its exact distance from the end.

mod farthest;
mod waves;

use std::collections::{HashMap, VecDeque};
use std::fmt;

pub use farthest::{Farthest, farthest_layout};
use sokoban_model::{Direction, Level, Moves, Square, Step};
use waves::{Store, Waves};

use crate::board::{Grid, Sq, with_words};
use crate::options::{Metric, Options};
use crate::outcome::Limit;
use crate::runtime::{Budget, Stopwatch};

/// Every solvable state of a room, with the fewest moves or pushes that solve it.
///
/// It comes from one search backward from the goals, so it depends only on the walls and the goals,
/// and serves every start in that room. A state is the worker's square and the boxes' squares. One
/// that is not in the table cannot be solved. Boxes outside the worker's area are decoration, and
/// may be left out of a look-up.
///
/// ```
/// use sokoban_model::{Level, Position};
/// use sokoban_search::{DistanceTable, Metric, Options};
///
/// let level: Level = "#######\n#@ $ .#\n#######".parse()?;
/// let table = DistanceTable::new(&level, Metric::Moves, &Options::default())?;
/// let start = Position::new(&level);
/// assert_eq!(table.distance(start.worker(), start.boxes()), Some(3));
/// assert_eq!(table.solution(start.worker(), start.boxes()).unwrap().to_string(), "rRR");
/// assert_eq!((table.len(), table.max_distance()), (10, Some(3)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct DistanceTable {
    level: Level,
    grid: Grid,
    counts_steps: bool,
    store: Box<dyn Store>,
}

impl DistanceTable {
    /// Builds the table for the room of `level`. Where its boxes and worker start plays no part.
    ///
    /// A `metric` of two criteria counts as its first. Of the `options`, the limits, `cancel` and
    /// `progress` are used, and a node is one layout of the boxes.
    ///
    /// # Errors
    ///
    /// The limit that was reached. No part of the table is kept.
    pub fn new(level: &Level, metric: Metric, options: &Options) -> Result<DistanceTable, Limit> {
        let mut stopwatch = Stopwatch::start(options);
        let grid = Grid::narrowest(level).ok_or(Limit::BoardSize)?;
        let counts_steps = matches!(metric, Metric::Moves | Metric::MovesPushes);
        let budget = Budget::new(options);
        let is_shut_out = |square: &&Square| !level.is_floor(**square);
        let can_be_solved =
            level.boxes().iter().filter(is_shut_out).eq(level.goals().iter().filter(is_shut_out));
        let store: Box<dyn Store> = with_words!(narrowest grid, N => {
            let mut waves = Box::new(Waves::<N>::empty(&budget));
            if can_be_solved {
                waves.fill(&grid, counts_steps, &budget, &mut stopwatch)?;
            }
            waves
        });
        Ok(DistanceTable { level: level.clone(), grid, counts_steps, store })
    }

    /// What the distances count: [`Metric::Moves`] or [`Metric::Pushes`].
    pub fn metric(&self) -> Metric {
        if self.counts_steps { Metric::Moves } else { Metric::Pushes }
    }

    /// The number of solvable states, which is the same in both metrics. It is counted anew.
    pub fn len(&self) -> usize {
        self.store.states()
    }

    /// Whether no state can be solved, as when a goal is walled off.
    pub fn is_empty(&self) -> bool {
        self.layouts() == 0
    }

    /// The number of ways in which the boxes stand in those states.
    pub fn layouts(&self) -> usize {
        self.store.layouts()
    }

    /// The bytes that the table holds.
    pub fn memory(&self) -> usize {
        self.store.memory()
    }

    /// Whether `level` is a position in this table's room: the same floor and goals, in the same
    /// place. Only then does a look-up speak of it.
    pub fn fits(&self, level: &Level) -> bool {
        level.goals() == self.level.goals()
            && Grid::narrowest(level).is_some_and(|grid| grid.is_same_room(&self.grid))
    }

    /// The fewest moves or pushes that solve a state. `None` if it is dead, or is no state of this
    /// room. The boxes may come in any order.
    pub fn distance(&self, worker: Square, boxes: impl IntoIterator<Item = Square>) -> Option<u32> {
        self.look_up(worker, &mut boxes.into_iter())
    }

    /// The steps that a shortest solution of a state can start with, in LURD order. There are none
    /// if it is dead or solved.
    ///
    /// In pushes a walk costs nothing, so every walk is among them. Use
    /// [`solution`](Self::solution) for a way that ends.
    pub fn best_moves(&self, worker: Square, boxes: impl IntoIterator<Item = Square>) -> Vec<Step> {
        self.best_steps(worker, &Vec::from_iter(boxes))
    }

    /// A shortest solution of a state, or `None` if it is dead. In pushes, the worker always walks
    /// to the nearest push that is on one.
    pub fn solution(
        &self,
        worker: Square,
        boxes: impl IntoIterator<Item = Square>,
    ) -> Option<Moves> {
        self.descend(worker, Vec::from_iter(boxes))
    }

    /// The greatest distance of any state. `None` if the table is empty.
    pub fn max_distance(&self) -> Option<u32> {
        (self.store.layers().len() as u32).checked_sub(2)
    }

    /// All the states at one distance, in groups that share a layout of the boxes. The order is the
    /// same on every run, and `nth` takes constant time.
    pub fn groups_at(
        &self,
        distance: u32,
    ) -> impl ExactSizeIterator<Item = StateGroup<'_>> + DoubleEndedIterator + Clone {
        let waves = match self.store.layers().get(distance as usize..) {
            Some(&[start, end, ..]) => start..end,
            _ => 0..0,
        };
        Groups { table: self, waves }
    }

    fn look_up(&self, worker: Square, boxes: &mut dyn Iterator<Item = Square>) -> Option<u32> {
        let (level, grid) = (&self.level, &self.grid);
        let worker = level.is_floor(worker).then(|| grid.square(worker))?;
        let mut is_stranded = false;
        let mut inside = boxes.filter_map(|square| {
            is_stranded |= !level.is_floor(square) && !level.is_goal(square);
            level.is_floor(square).then(|| grid.square(square))
        });
        let wave = self.store.find(worker, &mut inside).filter(|_| !is_stranded)?;
        Some(self.store.layers().partition_point(|&start| start <= wave) as u32 - 1)
    }

    fn best_steps(&self, worker: Square, boxes: &[Square]) -> Vec<Step> {
        let Some(left @ 1..) = self.distance(worker, boxes.iter().copied()) else {
            return Vec::new();
        };
        let best = |direction| {
            let (step, after) = self.after(worker, boxes, direction)?;
            (after + u32::from(step.push || self.counts_steps) == left).then_some(step)
        };
        Direction::ALL.into_iter().filter_map(best).collect()
    }

    /// A step, and the distance after it. `None` if it is blocked or fatal.
    fn after(&self, worker: Square, boxes: &[Square], direction: Direction) -> Option<(Step, u32)> {
        let next = worker.neighbor(direction);
        let (push, beyond) = (boxes.contains(&next), next.neighbor(direction));
        // A box pushed onto another leaves too few for any layout in the table.
        let moved = boxes.iter().map(|&square| if square == next { beyond } else { square });
        Some((Step { direction, push }, self.distance(next, moved)?))
    }

    fn descend(&self, mut worker: Square, mut boxes: Vec<Square>) -> Option<Moves> {
        let mut steps = Vec::new();
        for left in (0..self.distance(worker, boxes.iter().copied())?).rev() {
            let leg = self.way_down(worker, &boxes, left)?;
            for step in &leg {
                worker = worker.neighbor(step.direction);
                if let Some(pushed) = boxes.iter_mut().find(|square| **square == worker) {
                    *pushed = worker.neighbor(step.direction);
                }
            }
            steps.extend(leg);
        }
        Some(steps.into_iter().collect())
    }

    /// The fewest steps to a state at distance `wanted`, from one that is one further.
    fn way_down(&self, start: Square, boxes: &[Square], wanted: u32) -> Option<Vec<Step>> {
        let (mut came_by, mut open) = (HashMap::new(), VecDeque::new());
        let mut worker = start;
        loop {
            for direction in Direction::ALL {
                let next = worker.neighbor(direction);
                match self.after(worker, boxes, direction) {
                    Some((step, left)) if left == wanted => {
                        let mut leg = vec![step];
                        while worker != start {
                            let step: Step = came_by[&worker];
                            worker = worker.neighbor(step.direction.opposite());
                            leg.push(step);
                        }
                        leg.reverse();
                        return Some(leg);
                    }
                    Some((step, _)) if !step.push && !self.counts_steps => {
                        came_by.entry(next).or_insert_with(|| {
                            open.push_back(next);
                            step
                        });
                    }
                    _ => {}
                }
            }
            worker = open.pop_front()?;
        }
    }
}

impl fmt::Debug for DistanceTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("DistanceTable").field("metric", &self.metric()))
            .field("layouts", &self.layouts())
            .finish_non_exhaustive()
    }
}

/// One layout of the boxes, and the worker's squares in it that are at one distance. In a table of
/// pushes those are one whole region.
#[derive(Clone, Copy)]
pub struct StateGroup<'a> {
    grid: &'a Grid,
    boxes: &'a [u64],
    workers: &'a [u64],
}

impl<'a> StateGroup<'a> {
    /// The boxes in the worker's area, in no particular order.
    pub fn boxes(&self) -> impl Iterator<Item = Square> + Clone + use<'a> {
        squares(self.grid, self.boxes)
    }

    /// The worker's squares, in no particular order. There is at least one.
    pub fn workers(&self) -> impl Iterator<Item = Square> + Clone + use<'a> {
        squares(self.grid, self.workers)
    }

    /// How many of [`boxes`](Self::boxes) stand on goals.
    pub fn boxes_on_goals(&self) -> usize {
        self.grid.goals.iter().filter(|goal| goal.is_in(self.boxes)).count()
    }
}

impl fmt::Debug for StateGroup<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("StateGroup").field("boxes", &Vec::from_iter(self.boxes())))
            .field("workers", &Vec::from_iter(self.workers()))
            .finish()
    }
}

fn squares<'a>(grid: &'a Grid, words: &'a [u64]) -> impl Iterator<Item = Square> + Clone {
    words.iter().enumerate().flat_map(move |(index, &word)| {
        let mut rest = word;
        std::iter::from_fn(move || {
            let bit = (rest != 0).then(|| rest.trailing_zeros() as usize)?;
            rest &= rest - 1;
            Some(grid.level_square(Sq::new(64 * index + bit)))
        })
    })
}

/// `Range::map` would do, but its `nth` visits every group that it skips.
#[derive(Clone)]
struct Groups<'a> {
    table: &'a DistanceTable,
    waves: std::ops::Range<u32>,
}

impl<'a> Groups<'a> {
    fn group(&self, wave: u32) -> StateGroup<'a> {
        let (boxes, workers) = self.table.store.wave(wave as usize);
        StateGroup { grid: &self.table.grid, boxes, workers }
    }
}

impl<'a> Iterator for Groups<'a> {
    type Item = StateGroup<'a>;

    fn next(&mut self) -> Option<StateGroup<'a>> {
        self.nth(0)
    }

    fn nth(&mut self, skipped: usize) -> Option<StateGroup<'a>> {
        self.waves.nth(skipped).map(|wave| self.group(wave))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.waves.size_hint()
    }
}

impl DoubleEndedIterator for Groups<'_> {
    fn next_back(&mut self) -> Option<Self::Item> {
        self.waves.next_back().map(|wave| self.group(wave))
    }
}

impl ExactSizeIterator for Groups<'_> {}
