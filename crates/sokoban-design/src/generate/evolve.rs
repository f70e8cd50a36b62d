//! Evolving rooms that are small enough for a distance table.
//!
//! One table gives every solvable start of a room with its optimum, so only the walls and the goals
//! are evolved. The fittest room breeds, and tires a little with each child, so that the search
//! leaves a summit once it has seen what lies around it.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;
use sokoban_search::{DistanceTable, Options};

use super::job::{Job, gap};
use super::quality::Start;
use super::room::{Room, Tile};
use super::{Random, Request, draw};

/// The fitness that one push or move is worth.
const UNIT: i64 = 256;
/// The fitness that a room loses with each child.
const FATIGUE: i64 = 16;
/// One room in this many is drawn afresh.
const FRESH_ODDS: u32 = 16;
/// The most layouts in the table of a fresh room.
const FRESH_LAYOUTS: u64 = 300_000;
/// The most layouts in any table.
const MAX_LAYOUTS: u64 = 3_000_000;
/// A room with more ways to place its boxes than this is not worth a try.
const MAX_PLACEMENTS: f64 = 3e7;
/// The rooms that are kept, and the number at which the rest are forgotten.
const POOL: usize = 1024;
const MEMORY: usize = 200_000;

/// A room that can breed.
struct Parent {
    fitness: i64,
    /// Unique, so that the order of the pool never depends on the heap's inner workings.
    serial: u64,
    layouts: u64,
    room: Room,
}

/// A room that is yet to be tried.
struct Trial {
    room: Room,
    is_fresh: bool,
    most_layouts: u64,
    seed: u64,
}

/// What a room's table showed.
struct Survey {
    depth: u32,
    layouts: u64,
    /// The best first.
    starts: Vec<Start>,
}

/// Evolves rooms until the job is over, or until they prove too large for tables.
pub fn run(job: &mut Job) {
    let request = job.request;
    // The size of a brood must not depend on the threads that share it.
    let (brood, founders) = if request.hardest { (8, 64) } else { (1, 4) };
    let threads = (job.threads() > 1)
        .then(|| rayon::ThreadPoolBuilder::new().num_threads(job.threads().min(brood)).build().ok())
        .flatten();
    let mut pool = Pool::default();
    let (mut fitted, mut too_large) = (0, 0);
    while !job.is_over() && too_large < 3 * fitted + 3 {
        let trials = Vec::from_iter((0..brood).map(|_| {
            let wants_fresh = fitted < founders || job.random.random_ratio(1, FRESH_ODDS);
            (!wants_fresh).then(|| pool.child(&mut job.random)).flatten().unwrap_or_else(|| Trial {
                room: draw::room(request, job.slack(), &mut job.random),
                is_fresh: true,
                most_layouts: FRESH_LAYOUTS,
                seed: job.random.random(),
            })
        }));
        let (limits, aim, least) = (job.limits(None), job.aim, job.least_useful());
        let look = |trial: &Trial| survey(trial, request, &limits, aim, least);
        let surveys: Vec<_> = match &threads {
            Some(threads) => threads.install(|| trials.par_iter().map(look).collect()),
            None => trials.iter().map(look).collect(),
        };
        for (trial, survey) in trials.into_iter().zip(surveys) {
            match survey {
                Ok(survey) => {
                    fitted += 1;
                    job.count_try(survey.layouts, survey.depth);
                    let layouts = survey.layouts;
                    pool.add(fitness(survey, job), layouts, trial.room);
                }
                Err(layouts) => {
                    too_large += u64::from(trial.is_fresh);
                    job.count_try(layouts, 0);
                }
            }
        }
    }
}

/// Offers a room's starts to the job, and says how well the room serves the request.
fn fitness(survey: Survey, job: &mut Job) -> i64 {
    let offered = job.offer(survey.starts);
    if job.request.hardest {
        let length = offered.map_or(survey.depth.min(job.aim), |(start, _)| start.hardness());
        // Of two rooms as deep, the one with the smaller table has more children in the time.
        let doublings = i64::from(survey.layouts.max(1).saturating_pow(2).ilog2());
        return UNIT * i64::from(length) - UNIT / 2 * doublings;
    }
    offered.map_or(i64::MIN / 2, |(start, miss)| {
        UNIT * (i64::from(start.interest) / 2 - 4 * i64::from(start.flaws) - 2 * i64::from(miss))
    })
}

/// Builds a room's table, and picks starts as near to `aim` as it has, unless it has none as long
/// as `least`. If the table is too large, the error is the layouts spent on finding that out.
fn survey(
    trial: &Trial,
    request: &Request,
    limits: &Options,
    aim: u32,
    least: u32,
) -> Result<Survey, u64> {
    let room = &trial.room;
    if trial.is_fresh && placements(room, request.boxes) > MAX_PLACEMENTS {
        return Err(0);
    }
    let goals = room.cells(Tile::Goal).into_iter().map(|cell| room.square(cell));
    let worker = room.cells(Tile::Floor).first().map(|&cell| room.square(cell));
    let solved = worker.and_then(|worker| room.level(worker, goals)).ok_or(0u64)?;
    let limits = limits.clone().with_node_limit(trial.most_layouts);
    let table =
        DistanceTable::new(&solved, request.metric(), &limits).map_err(|_| trial.most_layouts)?;
    let depth = table.max_distance().unwrap_or(0);
    let starts = match depth > 0 && depth >= least {
        true => starts(&table, trial, request, aim.min(depth)),
        false => Vec::new(),
    };
    Ok(Survey { depth, layouts: table.layouts() as u64, starts })
}

/// The ways to put the boxes on the squares from which a box can reach a goal.
fn placements(room: &Room, boxes: usize) -> f64 {
    let live = room.pushes_to_goals().iter().flatten().count();
    (0..boxes).map(|placed| live.saturating_sub(placed) as f64 / (placed + 1) as f64).product()
}

/// Some starts at `length` or a little less, the best first.
fn starts(table: &DistanceTable, trial: &Trial, request: &Request, length: u32) -> Vec<Start> {
    let random = &mut Random::seed_from_u64(trial.seed);
    let (shortest, sampled, solved) = match request.hardest {
        true => (length, 4, 2),
        false => ((length - length / 8).max(length.min(*request.lengths().start())), 256, 12),
    };
    let mut groups = Vec::from_iter((0..sampled).filter_map(|_| {
        let distance = random.random_range(shortest..=length);
        let mut groups = table.groups_at(distance);
        let index = random.random_range(0..groups.len());
        groups.nth(index).map(|group| (group.boxes_on_goals(), (distance, index), group))
    }));
    let mut seen = HashSet::new();
    groups.retain(|&(_, place, _)| seen.insert(place));
    groups.sort_by_key(|&(placed, ..)| placed);
    let mut starts = Vec::from_iter(groups.iter().take(solved).filter_map(|(_, _, group)| {
        // A goal under the worker is easy to overlook.
        let is_floor = |square: &sokoban_model::Square| {
            let cell = usize::from(square.y) * trial.room.width + usize::from(square.x);
            trial.room.tiles[cell] == Tile::Floor
        };
        let worker = group.workers().filter(is_floor).choose(random).or(group.workers().next())?;
        let solution = table.solution(worker, group.boxes())?;
        Some(Start::new(trial.room.level(worker, group.boxes())?, solution, request.metric()))
    }));
    starts.sort_by_key(|start| {
        let pushes = start.solution.pushes() as u32;
        (request.pushes.as_ref().map(|range| gap(range, pushes)), Reverse(start.appeal()))
    });
    starts
}

/// The rooms tried so far, the fittest on top.
#[derive(Default)]
struct Pool {
    parents: BinaryHeap<Parent>,
    tried: HashSet<Room>,
    kinds: HashSet<(i64, u64)>,
    added: u64,
}

impl Pool {
    fn add(&mut self, fitness: i64, layouts: u64, room: Room) {
        // Two rooms with the same figures differ only in what plays no part.
        if !self.kinds.insert((fitness, layouts)) {
            return;
        }
        self.added += 1;
        self.parents.push(Parent { fitness, serial: self.added, layouts, room });
        if self.parents.len() > 2 * POOL {
            self.parents =
                std::mem::take(&mut self.parents).into_sorted_vec().split_off(POOL).into();
        }
    }

    /// A room that has not been tried, unless the fittest have run out of those.
    fn child(&mut self, random: &mut Random) -> Option<Trial> {
        if self.tried.len() > MEMORY {
            self.tried.clear();
            self.kinds.clear();
        }
        (0..64).find_map(|_| {
            let mut parent = self.parents.peek_mut()?;
            parent.fitness -= FATIGUE / 4;
            let room = draw::mutant(&parent.room, random)?;
            if !self.tried.insert(room.clone()) {
                return None;
            }
            parent.fitness -= FATIGUE;
            let most_layouts = (4 * parent.layouts).clamp(20_000, MAX_LAYOUTS);
            Some(Trial { room, is_fresh: false, most_layouts, seed: random.random() })
        })
    }
}

impl Ord for Parent {
    fn cmp(&self, other: &Parent) -> std::cmp::Ordering {
        (self.fitness, self.serial).cmp(&(other.fitness, other.serial))
    }
}

impl PartialOrd for Parent {
    fn partial_cmp(&self, other: &Parent) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Parent {
    fn eq(&self, other: &Parent) -> bool {
        self.serial == other.serial
    }
}

impl Eq for Parent {}
