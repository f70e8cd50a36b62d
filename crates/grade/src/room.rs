//! What is known of one room, and how more is found out.
//!
//! The first questions go to the prover, and every state on a proved solution is remembered. If
//! questions keep coming, a table of all the solvable states is tried, and each is then a look-up.
//! That goes by counted work, so under a work limit no answer depends on how busy the machine is.

use std::collections::{HashMap, HashSet};
use std::time::{Duration, Instant};

use sokoban_model::{Direction, Level, Moves, Position, Square, Step, Tile};
use sokoban_search::{
    Algorithm, DistanceTable, LevelTables, Limit, Metric, Options, Outcome, Search, Status,
};

/// One answer takes two or three searches, and a room that is seen once should cost no more.
const SEARCHES_BEFORE_A_TABLE: u32 = 4;
/// A try at a table may take this many times as long as the searches so far. The next try waits
/// until they have taken as long, so failed tries cost a bounded share of the whole.
const TABLE_PATIENCE: u64 = 3;
/// A trainer asks a few dozen questions of a room and moves on, so until there have been this many
/// searches, a try has only their share of that time.
const SEARCHES_FOR_FULL_PATIENCE: u32 = 128;
/// Where a table looks too large for that time, the try takes only this share of it.
const LONG_SHOT: u64 = 24;
/// About the work that a table takes for each layout of the boxes.
const WORK_PER_LAYOUT: f64 = 300.0;
/// Whether a position is dead is first asked of the provers, for this long. They test a position
/// harder than the default solver does at first, and polish no solution.
const QUICK_PROOF_WORK: u64 = 3 * Search::MILLISECOND;

/// What has been proved about the states of one room, in one metric.
pub(crate) struct Room {
    metric: Metric,
    table: Option<DistanceTable>,
    /// The rest serves until there is a table.
    facts: HashMap<StateKey, Fact>,
    deadlocks: Option<LevelTables>,
    searches: u32,
    search_work: u64,
    /// The `search_work` at which a table is next tried.
    next_table_at: u64,
    memory: usize,
}

/// The boxes, and then the worker. In pushes, that is the first square of the worker's region.
type StateKey = Box<[Square]>;

#[derive(Clone, Copy)]
enum Fact {
    Distance(u32),
    Dead,
    /// The distance is not known. A search that was given `after`, in time or work, failed to find it.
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
            search_work: 0,
            next_table_at: 0,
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

    /// How long a search may take, by the clock or in counted work.
    fn allowance(&self) -> Result<Duration, Limit> {
        Ok(self
            .time_left()?
            .min(self.options.work_limit.map_or(Duration::MAX, Duration::from_nanos)))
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
                if self.allowance()? / 2 < after {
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

        let allowance = self.allowance()?;
        let Outcome { status, solution, .. } = match is_exact {
            true => self.search(position, Some(self.room.metric), None)?,
            false => match self.search(position, Some(Metric::Pushes), Some(QUICK_PROOF_WORK))? {
                quick if quick.solution.is_some() || quick.status == Status::Unsolvable => quick,
                _ => self.search(position, None, None)?,
            },
        };
        let room = &mut *self.room;
        room.searches += 1;
        let fact = match (status, &solution) {
            (Status::Solved, Some(solution)) if is_exact => {
                Ok(Fact::Distance(room.learn_path(position, solution)))
            }
            (Status::Unsolvable, _) => Ok(Fact::Dead),
            (_, Some(_)) if !is_exact => Ok(Fact::Open { after: tried, is_alive: true }),
            (Status::Limit(limit), _) if !matches!(limit, Limit::Time | Limit::Work) => Err(limit),
            _ => Ok(Fact::Open { after: allowance, is_alive: is_alive || solution.is_some() }),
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
        optimal: Option<Metric>,
        work: Option<u64>,
    ) -> Result<Outcome, Limit> {
        let options = (self.options.clone().with_algorithm(Algorithm::Auto))
            .with_optimal(optimal)
            .with_require_push(false)
            .with_time_limit(self.time_left()?)
            .with_work_limit(work.into_iter().chain(self.options.work_limit).min());
        let tables =
            self.room.deadlocks.get_or_insert_with(|| LevelTables::new(&position.to_level()));
        let outcome = tables.search(position, &options).and_then(|mut search| search.run());
        // `auto` can prove any metric, so this fails only on a fault of the search's own.
        let outcome = outcome.unwrap_or_else(|error| panic!("{error}"));
        self.room.search_work += outcome.work;
        Ok(outcome)
    }

    /// Builds the table if one is due, and says whether there now is one.
    fn try_table(&mut self, position: &Position) -> Result<bool, Limit> {
        let time_left = self.time_left()?;
        let room = &mut *self.room;
        if room.searches < SEARCHES_BEFORE_A_TABLE || room.search_work < room.next_table_at {
            return Ok(false);
        }
        room.next_table_at = room.search_work * TABLE_PATIENCE;
        let memory = self.memory_limit.min(self.options.memory_limit.unwrap_or(usize::MAX));
        let (level, full) = (position.to_level(), u64::from(SEARCHES_FOR_FULL_PATIENCE));
        let mut work = room.next_table_at / full * full.min(room.searches.into());
        if likely_layouts(&level) * WORK_PER_LAYOUT > work as f64 {
            work /= LONG_SHOT;
        }
        let options =
            (self.options.clone().with_memory_limit(memory).with_time_limit(time_left / 2))
                .with_work_limit(work.min(self.options.work_limit.unwrap_or(u64::MAX)));
        match DistanceTable::new(&level, room.metric, &options) {
            Ok(table) => {
                let memory = size_of::<Room>() + table.memory();
                *room = Room { table: Some(table), memory, ..Room::new(room.metric) };
            }
            Err(Limit::Time | Limit::Work | Limit::Cancelled) => {}
            Err(_) => room.next_table_at = u64::MAX,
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
