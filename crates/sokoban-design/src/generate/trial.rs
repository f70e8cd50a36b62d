//! Trying one room: its distance table gives every solvable start, with its optimum.

use std::cmp::Reverse;
use std::collections::HashSet;

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use sokoban_model::Square;
use sokoban_search::{DistanceTable, Options, StateGroup, farthest_layout};

use super::draw::{self, Random};
use super::quality::Start;
use super::request::{Request, gap};
use super::room::{Room, Tile};

/// The most layouts in the table of a fresh room.
const FRESH_LAYOUTS: u64 = 300_000;
/// The most layouts in any search.
const MAX_LAYOUTS: u64 = 3_000_000;
/// Setting a table up takes about as long as storing this many layouts.
const SETUP_LAYOUTS: u64 = 400;
/// The squares beside the goals that a relocation may use, beyond those that boxes can use already.
const RELOCATION_SQUARES: usize = 3;

/// Boxes and a worker.
#[derive(Clone)]
pub struct State {
    pub worker: Square,
    pub boxes: Vec<Square>,
}

/// A room that is yet to be tried.
pub struct Trial {
    room: Room,
    /// If set, the goals first move to the layout that is farthest from this start. That cannot
    /// make the room shallower, and moves at once goals that would gain nothing one by one.
    relocate_from: Option<State>,
    most_layouts: u64,
    seed: u64,
}

/// What a room's table showed.
pub struct Evaluation {
    pub room: Room,
    /// The longest optimum, and a start that has it.
    pub depth: u32,
    pub deepest: State,
    /// The goals whose boxes seem never to move.
    pub idle: u32,
    pub layouts: u64,
    /// The best first. There are none unless the job can use them.
    pub starts: Vec<Start>,
}

/// What a job wants of a trial.
pub struct Target<'a> {
    pub request: &'a Request,
    pub limits: Options,
    /// The length to look for, and the least that is of use.
    pub target_length: u32,
    pub least: u32,
}

impl Trial {
    /// A trial of `room`, which ends if its table passes `most_layouts`.
    pub fn new(room: Room, most_layouts: u64, random: &mut Random) -> Trial {
        let most_layouts = most_layouts.min(MAX_LAYOUTS);
        Trial { room, relocate_from: None, most_layouts, seed: random.random() }
    }

    /// A trial of a new room with so many `goals`, which may be fewer than it is drawn for.
    pub fn fresh(request: &Request, goals: usize, slack: usize, random: &mut Random) -> Trial {
        let room = draw::room(request, goals, slack, random);
        let most_layouts = if is_too_large(&room, goals) { 0 } else { FRESH_LAYOUTS };
        Trial::new(room, most_layouts, random)
    }

    /// This trial, with the goals moved as far from `start` as they can be.
    pub fn relocating_from(self, start: State) -> Trial {
        Trial { relocate_from: Some(start), ..self }
    }

    /// Builds the table, unless it is too large. Also returns the layouts that the work was worth.
    pub fn run(&self, target: &Target) -> (Option<Evaluation>, u64) {
        let mut spent = SETUP_LAYOUTS;
        (self.evaluate(target, &mut spent), spent)
    }

    fn evaluate(&self, target: &Target, spent: &mut u64) -> Option<Evaluation> {
        let Target { request, target_length, least, .. } = *target;
        let limits = target.limits.clone().with_node_limit(self.most_layouts);
        let room = match &self.relocate_from {
            _ if self.most_layouts == 0 => return None,
            Some(start) => self.relocate_goals(start, &limits, spent)?,
            None => self.room.clone(),
        };
        let goals = room.cells(Tile::Goal);
        let worker = room.square(*room.cells(Tile::Floor).first()?);
        let solved = room.level(worker, goals.iter().map(|&cell| room.square(cell)))?;
        let table = DistanceTable::new(&solved, request.metric(), &limits);
        *spent += table.as_ref().map_or(self.most_layouts, |table| table.layouts() as u64);
        let table = table.ok()?;
        let depth = table.max_distance()?;
        let group = table.groups_at(depth).next_back()?;
        let deepest = State { worker: group.workers().next()?, boxes: group.boxes().collect() };
        let starts = match goals.len() == request.boxes && depth >= least.max(1) {
            true => starts(&table, &room, self.seed, request, target_length.min(depth)),
            false => Vec::new(),
        };
        let (idle, layouts) = (idle_goals(&table, &group, depth), table.layouts() as u64);
        Some(Evaluation { room, depth, deepest, idle, layouts, starts })
    }

    /// The room with its goals relocated away from `start`, if that changes them and keeps it tidy.
    fn relocate_goals(&self, start: &State, limits: &Options, spent: &mut u64) -> Option<Room> {
        let room = &self.room;
        // With every square open to the boxes, the search would be many times larger than the table.
        let beside = room.cells(Tile::Goal).into_iter().flat_map(|goal| room.beside(goal));
        let beside = Vec::from_iter(beside.filter(|&cell| room.tiles[cell] == Tile::Floor));
        let mut wider = room.clone();
        let random = &mut Random::seed_from_u64(self.seed);
        beside.sample(random, RELOCATION_SQUARES).for_each(|&cell| wider.tiles[cell] = Tile::Goal);
        let pushes = wider.pushes_to_goals();
        let allowed = room.open().filter(|&cell| pushes[cell].is_some());
        let level = room.level(start.worker, start.boxes.iter().copied())?;
        let farthest = farthest_layout(&level, allowed.map(|cell| room.square(cell)), limits);
        *spent += farthest.as_ref().map_or(self.most_layouts, |found| found.layouts as u64);

        let mut relocated = room.clone();
        room.open().for_each(|cell| relocated.tiles[cell] = Tile::Floor);
        farthest
            .ok()?
            .boxes
            .iter()
            .for_each(|&square| relocated.tiles[room.cell(square)] = Tile::Goal);
        (relocated != *room && relocated.defects() <= room.defects()).then_some(relocated)
    }
}

/// The boxes of `deepest` that stand in the same place in a sample from every distance. Following
/// a solution would be surer, but takes longer than building a small table.
fn idle_goals(table: &DistanceTable, deepest: &StateGroup, depth: u32) -> u32 {
    let mut idle = Vec::from_iter(deepest.boxes());
    for group in (0..depth).filter_map(|distance| table.groups_at(distance).next()) {
        idle.retain(|&square| group.boxes().any(|other| other == square));
    }
    idle.len() as u32
}

/// Whether a room's table would almost surely be too large, by the ways to put the boxes on the
/// squares from which a box can reach a goal. In a crowded room, few of those can be solved.
fn is_too_large(room: &Room, boxes: usize) -> bool {
    let live = room.pushes_to_goals().iter().flatten().count();
    let ways = (0..boxes).map(|placed| live.saturating_sub(placed) as f64 / (placed + 1) as f64);
    let ways_per_layout = if live > 8 * boxes { 3.0 } else { 100.0 };
    ways.product::<f64>() > ways_per_layout * FRESH_LAYOUTS as f64
}

/// Some starts at `length` or a little less, the best first.
fn starts(
    table: &DistanceTable,
    room: &Room,
    seed: u64,
    request: &Request,
    length: u32,
) -> Vec<Start> {
    let random = &mut Random::seed_from_u64(seed);
    let (shortest, sampled, solved) = match request.hardest {
        true => (length, 4, 2),
        false => ((length - length / 6).max(length.min(*request.lengths().start())), 256, 12),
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
        let is_floor = |square: &Square| room.tiles[room.cell(*square)] == Tile::Floor;
        let worker = group.workers().filter(is_floor).choose(random).or(group.workers().next())?;
        let solution = table.solution(worker, group.boxes())?;
        Some(Start::new(room.level(worker, group.boxes())?, solution, request.metric()))
    }));
    starts.sort_by_key(|start| {
        let pushes = start.solution.pushes() as u32;
        let miss = request.pushes.as_ref().map(|range| gap(range, pushes));
        (miss, start.flaws > 0, Reverse(start.appeal()))
    });
    starts
}
