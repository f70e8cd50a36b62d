//! What is known of one room, and how more is found out.
//!
//! The first questions go to the prover, and every state on a proved solution is remembered. If
//! questions keep coming, a table of all the solvable states is tried, and each is then a look-up.

use std::collections::{HashMap, HashSet};
use std::time::{Duration, Instant};

use sokoban_model::{Direction, Level, Moves, Position, Square, Step, Tile};
use sokoban_search::{Algorithm, DistanceTable, LevelTables, Limit, Metric, Options, Status};

/// One answer takes two or three searches, and a room that is seen once should cost no more.
const SEARCHES_BEFORE_A_TABLE: u32 = 4;
/// A try at a table may take this many times as long as the searches so far. The next try waits
/// until they have taken as long, so failed tries cost a bounded share of the whole.
const TABLE_PATIENCE: u32 = 3;
/// Where a table looks too large for that time, the try takes only this share of it.
const LONG_SHOT: u32 = 24;
/// About how long a table takes for each layout of the boxes.
const SECONDS_PER_LAYOUT: f64 = 3e-7;

/// What has been proved about the states of one room, in one metric.
pub(crate) struct Room {
    metric: Metric,
    table: Option<DistanceTable>,
    /// The rest serves until there is a table.
    facts: HashMap<StateKey, Fact>,
    deadlocks: Option<LevelTables>,
    searches: u32,
    search_time: Duration,
    /// The `search_time` at which a table is next tried.
    next_table_at: Duration,
    memory: usize,
}

/// The boxes, and then the worker. In pushes, that is the first square of the worker's region.
type StateKey = Box<[Square]>;

#[derive(Clone, Copy)]
enum Fact {
    Distance(u32),
    Dead,
    /// The distance is not known. A search that was given `after` failed to find it.
    Open {
        after: Duration,
        is_alive: bool,
    },
}

impl Room {
    pub(crate) fn new(metric: Metric) -> Room {
        Room {
            metric,
            table: None,
            facts: HashMap::new(),
            deadlocks: None,
            searches: 0,
            search_time: Duration::ZERO,
            next_table_at: Duration::ZERO,
            memory: 0,
        }
    }

    pub(crate) fn memory(&self) -> usize {
        self.memory
    }

    fn key(&self, position: &Position) -> StateKey {
        let mut worker = position.worker();
        if self.metric == Metric::Pushes {
            let (mut seen, mut open) = (HashSet::from([worker]), vec![worker]);
            while let Some(square) = open.pop() {
                worker = worker.min(square);
                let is_free =
                    |&next: &Square| !position.has_box(next) && position.tile(next) != Tile::Wall;
                let around = Direction::ALL.map(|way| square.neighbor(way)).into_iter();
                open.extend(around.filter(is_free).filter(|&next| seen.insert(next)));
            }
        }
        position.boxes().chain([worker]).collect()
    }

    fn cost(&self, step: Step) -> u32 {
        u32::from(step.push || self.metric == Metric::Moves)
    }

    /// Every state on a shortest solution has its distance proved too.
    fn learn_path(&mut self, start: &Position, solution: &Moves) -> u32 {
        let whole = solution.steps().iter().map(|&step| self.cost(step)).sum();
        let (mut position, mut left) = (start.clone(), whole);
        self.facts.insert(self.key(&position), Fact::Distance(left));
        for &step in solution.steps() {
            if position.step(step.direction).is_ok() && self.cost(step) > 0 {
                left -= 1;
                self.facts.insert(self.key(&position), Fact::Distance(left));
            }
        }
        whole
    }
}

/// Questions about the positions of one level, under one time limit. See [`Oracle::ask`](crate::Oracle::ask).
///
/// Every answer is a proof. Each method fails with the limit that kept it from one.
pub struct Inquiry<'a> {
    room: &'a mut Room,
    options: &'a Options,
    started: Instant,
    /// The most bytes that the room may keep.
    memory_limit: usize,
}

impl<'a> Inquiry<'a> {
    pub(crate) fn new(room: &'a mut Room, options: &'a Options, memory_limit: usize) -> Self {
        Inquiry { room, options, started: Instant::now(), memory_limit }
    }

    /// The fewest moves or pushes that solve `position`, or `None` if it is dead.
    pub fn distance(&mut self, position: &Position) -> Result<Option<u32>, Limit> {
        match self.find(position, true)? {
            Fact::Distance(distance) => Ok(Some(distance)),
            Fact::Dead => Ok(None),
            Fact::Open { .. } => Err(Limit::Time),
        }
    }

    /// Whether the distance of `position` is known without a search.
    pub(crate) fn knows(&self, position: &Position) -> bool {
        matches!(self.room.facts.get(&self.room.key(position)), Some(Fact::Distance(_)))
    }

    /// Whether `position` has no solution. This is often known where the distance is not.
    pub fn is_dead(&mut self, position: &Position) -> Result<bool, Limit> {
        match self.find(position, false)? {
            Fact::Dead => Ok(true),
            Fact::Distance(_) | Fact::Open { is_alive: true, .. } => Ok(false),
            Fact::Open { is_alive: false, .. } => Err(Limit::Time),
        }
    }

    /// The distance, and the steps that a shortest solution can start with, in LURD order. There
    /// are none if `position` is dead or solved. In pushes a walk costs nothing, so all are among them.
    pub fn best_steps(&mut self, position: &Position) -> Result<(Option<u32>, Vec<Step>), Limit> {
        let distance = self.distance(position)?;
        let mut best = Vec::new();
        if let Some(distance @ 1..) = distance {
            let mut position = position.clone();
            for direction in Direction::ALL {
                let Ok(step) = position.step(direction) else { continue };
                if self.distance(&position)? == Some(distance - self.room.cost(step)) {
                    best.push(step);
                }
                position.undo();
            }
        }
        Ok((distance, best))
    }

    /// Fails if the time is up or the work is cancelled. Answers that are known need no such check.
    pub(crate) fn time_left(&self) -> Result<Duration, Limit> {
        if self.options.cancel.as_ref().is_some_and(|cancel| cancel.is_cancelled()) {
            return Err(Limit::Cancelled);
        }
        let limit = self.options.time_limit.unwrap_or(Duration::MAX);
        Some(limit.saturating_sub(self.started.elapsed()))
            .filter(|left| !left.is_zero())
            .ok_or(Limit::Time)
    }

    fn find(&mut self, position: &Position, is_exact: bool) -> Result<Fact, Limit> {
        if position.is_solved() {
            return Ok(Fact::Distance(0));
        }
        if let Some(table) = &self.room.table {
            let distance = table.distance(position.worker(), position.boxes());
            return Ok(distance.map_or(Fact::Dead, Fact::Distance));
        }
        let key = self.room.key(position);
        let (mut tried, mut is_alive) = (Duration::ZERO, false);
        match self.room.facts.get(&key).copied() {
            Some(Fact::Open { after, is_alive: known }) if is_exact || !known => {
                // The same search would only fail again, unless it has much longer.
                if self.time_left()? / 2 < after {
                    return Ok(Fact::Open { after, is_alive: known });
                }
                (tried, is_alive) = (after, known);
            }
            Some(fact) => return Ok(fact),
            None => {}
        }
        if self.try_table(position)? {
            return self.find(position, is_exact);
        }

        let time = self.time_left()?;
        let started = Instant::now();
        let (status, solution) = self.search(position, is_exact, time);
        let room = &mut *self.room;
        room.searches += 1;
        room.search_time += started.elapsed();
        let fact = match (status, &solution) {
            (Status::Solved, Some(solution)) if is_exact => {
                Ok(Fact::Distance(room.learn_path(position, solution)))
            }
            (Status::Unsolvable, _) => Ok(Fact::Dead),
            (Status::Limit(Limit::Time), _) => {
                Ok(Fact::Open { after: time, is_alive: is_alive || solution.is_some() })
            }
            (Status::Limit(limit), _) => Err(limit),
            _ => Ok(Fact::Open { after: tried, is_alive: true }),
        };
        let fact_bytes = 2 * size_of::<(StateKey, Fact)>() + size_of_val(&*key);
        if room.facts.len() * fact_bytes > self.memory_limit {
            room.facts.clear();
        }
        room.facts.extend(fact.map(|fact| (key, fact)));
        let deadlocks = room.deadlocks.as_ref().map_or(0, LevelTables::memory);
        room.memory = size_of::<Room>() + room.facts.len() * fact_bytes + deadlocks;
        fact
    }

    fn search(
        &mut self,
        position: &Position,
        is_exact: bool,
        time: Duration,
    ) -> (Status, Option<Moves>) {
        let options = (self.options.clone().with_algorithm(Algorithm::Auto))
            .with_optimal(is_exact.then_some(self.room.metric))
            .with_require_push(false)
            .with_time_limit(time);
        let tables =
            self.room.deadlocks.get_or_insert_with(|| LevelTables::new(&position.to_level()));
        let outcome = tables.search(position, &options).and_then(|mut search| search.run());
        // `auto` can prove any metric, so this fails only on a fault of the search's own.
        let outcome = outcome.unwrap_or_else(|error| panic!("{error}"));
        (outcome.status, outcome.solution)
    }

    /// Builds the table if one is due, and says whether there now is one.
    fn try_table(&mut self, position: &Position) -> Result<bool, Limit> {
        let time_left = self.time_left()?;
        let room = &mut *self.room;
        if room.searches < SEARCHES_BEFORE_A_TABLE || room.search_time < room.next_table_at {
            return Ok(false);
        }
        room.next_table_at = room.search_time * TABLE_PATIENCE;
        let memory = self.memory_limit.min(self.options.memory_limit.unwrap_or(usize::MAX));
        let (level, mut time) = (position.to_level(), room.next_table_at.min(time_left / 2));
        if likely_layouts(&level) * SECONDS_PER_LAYOUT > time.as_secs_f64() {
            time /= LONG_SHOT;
        }
        let options = self.options.clone().with_memory_limit(memory).with_time_limit(time);
        match DistanceTable::new(&level, room.metric, &options) {
            Ok(table) => {
                let memory = size_of::<Room>() + table.memory();
                *room = Room { table: Some(table), memory, ..Room::new(room.metric) };
            }
            Err(Limit::Time | Limit::Cancelled) => {}
            Err(_) => room.next_table_at = Duration::MAX,
        }
        Ok(room.table.is_some())
    }
}

/// A guess at the size of a table: the ways to set the boxes on the half or so of the floor that is
/// clear of the walls.
fn likely_layouts(level: &Level) -> f64 {
    let squares = level.squares().filter(|&square| level.is_floor(square)).count() as f64 * 0.6;
    let boxes = level.boxes().iter().filter(|&&square| level.is_floor(square)).count();
    (0..boxes).map(|placed| ((squares - placed as f64) / (placed + 1) as f64).max(1.0)).product()
}
