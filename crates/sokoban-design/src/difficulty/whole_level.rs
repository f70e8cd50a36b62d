//! The chance that the [`Player`] wins, over every way that it could play.
//!
//! Its game is a Markov chain on the states that can be reached from the start. The distance table
//! tells which of them are lost, so that only the others are followed.

use std::iter;

use fxhash::{FxBuildHasher, FxHashMap};
use indexmap::IndexSet;
use pathfinding::kuhn_munkres::kuhn_munkres_min;
use pathfinding::matrix::Matrix;
use sokoban_model::Level;
use sokoban_search::{DistanceTable, Metric};

use super::player::Player;
use crate::deadline::Deadline;
use crate::floor_plan::{Cell, Reach};

/// The most layouts of the boxes in the table: about a tenth of a second's worth.
const MAX_LAYOUTS: u64 = 1_000_000;

/// The counted work that a layout stands for, for each square of the board. A table counts none itself.
const WORK_PER_SQUARE: u64 = 3;

/// The most work on the chain, about half a second's worth. A unit is one cell flooded, or one pair
/// of a box and a goal.
const MAX_WORK: usize = 50_000_000;

/// The chances are refined until the start's grows by less than this share, or this many times.
const PRECISION: f64 = 1e-4;
const MAX_SWEEPS: usize = 100;

/// The player wins one game in 2 to this power. `None` if the level is too large, starts solved, or
/// a limit is reached.
pub(super) fn surprise(level: &Level, player: &Player, deadline: &Deadline) -> Option<f64> {
    if player.distance() == 0 {
        return None;
    }
    let mut options = deadline.options();
    let layout_work = WORK_PER_SQUARE * (level.width() * level.height()) as u64;
    let limits = [options.node_limit, options.work_limit.map(|work| work / layout_work)];
    let most = limits.into_iter().flatten().fold(MAX_LAYOUTS, u64::min);
    options.node_limit = Some(most);
    let table = DistanceTable::new(level, Metric::Pushes, &options).ok();
    deadline.spend(layout_work * table.as_ref().map_or(most, |table| table.layouts() as u64));
    let table = table?;
    let memory = options.memory_limit.unwrap_or(usize::MAX).saturating_sub(table.memory());
    let chance = chance_of_winning(&chain(player, &table, memory, deadline)?, deadline)?;
    Some(chance.max(f64::MIN_POSITIVE).recip().log2().max(0.0))
}

/// A state that can still be won.
struct State {
    pushes_left: u32,
    /// The states that one push leads to, with the chance of each. The other pushes lose.
    next: Vec<(usize, f64)>,
}

/// Every state that the player can come to and still win. The first is the start.
fn chain(
    player: &Player,
    table: &DistanceTable,
    memory: usize,
    deadline: &Deadline,
) -> Option<Vec<State>> {
    let plan = &player.plan;
    let pushes_left = |worker: Cell, boxes: &[Cell]| {
        table.distance(plan.square(worker), boxes.iter().map(|&cell| plan.square(cell)))
    };
    let (mut reach, mut reach_after) = (Reach::new(plan), Reach::new(plan));
    let mut matchings = Matchings::new(player);
    // The worker stands on the first cell of its region.
    let mut key = |boxes: Vec<Cell>, worker: Cell| {
        reach_after.flood(plan, &plan.free_cells(&boxes), worker);
        (boxes, reach_after.cells().iter().copied().fold(worker, Cell::min))
    };
    let mut keys: IndexSet<_, FxBuildHasher> =
        iter::once(key(plan.boxes.clone(), plan.worker)).collect();
    let (mut states, mut pushes) = (Vec::new(), 0);
    while let Some((boxes, worker)) = keys.get_index(states.len()).cloned() {
        let layouts = matchings.known.len();
        let work = pushes * plan.is_floor.len() / 4 + layouts * boxes.len().pow(2);
        let bytes = 2 * ((keys.len() + layouts) * (64 + size_of_val(&boxes[..])) + 16 * pushes);
        if work > MAX_WORK || bytes > memory || deadline.check().is_err() {
            return None;
        }
        let mut state = State { pushes_left: pushes_left(worker, &boxes)?, next: Vec::new() };
        if state.pushes_left > 0 {
            let is_free = plan.free_cells(&boxes);
            reach.flood(plan, &is_free, worker);
            let (distance, mut total) = (matchings.distance(&boxes), 0.0);
            for (index, push) in player.choices(&boxes, &is_free, &reach) {
                let mut after = boxes.clone();
                after[index] = plan.target(push);
                after.sort_unstable();
                let appeal = Player::appeal(matchings.distance(&after) - distance);
                total += appeal;
                if pushes_left(push.from, &after).is_some() {
                    state.next.push((keys.insert_full(key(after, push.from)).0, appeal));
                }
                pushes += 1;
            }
            state.next.iter_mut().for_each(|(_, chance)| *chance /= total);
        }
        states.push(state);
    }
    Some(states)
}

/// Gauss-Seidel sweeps, from the end of the game backward.
fn chance_of_winning(states: &[State], deadline: &Deadline) -> Option<f64> {
    let mut order = Vec::from_iter((0..states.len()).filter(|&at| states[at].pushes_left > 0));
    order.sort_by_key(|&at| states[at].pushes_left);
    let mut chances = Vec::from_iter(states.iter().map(|state| f64::from(state.pushes_left == 0)));
    for _ in 0..MAX_SWEEPS {
        deadline.check().ok()?;
        let before = chances[0];
        for &at in &order {
            chances[at] = states[at].next.iter().map(|&(next, share)| share * chances[next]).sum();
        }
        if chances[0] - before <= PRECISION * before {
            break;
        }
    }
    Some(chances[0])
}

/// How far layouts are from the goals, when each box must have a goal of its own.
struct Matchings {
    /// For each goal, the pushes to it from each cell.
    to_goals: Vec<Vec<i32>>,
    known: FxHashMap<Vec<Cell>, i32>,
}

impl Matchings {
    fn new(player: &Player) -> Matchings {
        let to_goals = player.plan.goals.iter().map(|&goal| player.plan.push_distances(&[goal]));
        Matchings { to_goals: to_goals.collect(), known: FxHashMap::default() }
    }

    fn distance(&mut self, boxes: &[Cell]) -> i32 {
        if let Some(&distance) = self.known.get(boxes) {
            return distance;
        }
        let cost = |(index, goal): (usize, usize)| self.to_goals[goal][boxes[index]];
        let (distance, _) = kuhn_munkres_min(&Matrix::from_fn(boxes.len(), boxes.len(), cost));
        self.known.insert(boxes.to_vec(), distance);
        distance
    }
}
