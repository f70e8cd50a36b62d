//! The chance that the [`Player`] keeps to one solution, for levels too large to be played out.
//!
//! The order of the pushes is free as far as they do not cross. Otherwise a room full of boxes that
//! have nothing to do with each other would seem very hard.

use sokoban_model::Moves;

use super::player::Player;
use crate::deadline::Deadline;
use crate::floor_plan::{Push, Reach};

/// So many pushes are judged even after the deadline, as a sample of the rest.
const LEAST_SAMPLE: usize = 200;

/// The player keeps to `solution`, which has its pushes marked, in one game in 2 to this power.
pub(super) fn surprise(player: &Player, solution: &Moves, deadline: &Deadline) -> f64 {
    let plan = &player.plan;
    let pushes = plan.pushes(solution);
    let mut schedule = Schedule::new(player, solution, &pushes);
    let (mut boxes, mut worker) = (plan.boxes.clone(), plan.worker);
    let (mut is_free, mut reach) = (plan.free_cells(&boxes), Reach::new(plan));
    let mut bits = 0.0;
    for (turn, &push) in pushes.iter().enumerate() {
        if turn >= LEAST_SAMPLE && deadline.check().is_err() {
            return bits * pushes.len() as f64 / turn as f64;
        }
        reach.flood(plan, &is_free, worker);
        let (mut good, mut total) = (0.0, 0.0);
        for (_, choice) in player.choices(&boxes, &is_free, &reach) {
            let further = player.to_goal[plan.target(choice)] - player.to_goal[choice.from];
            total += Player::appeal(further);
            if choice == push || schedule.can_come_early(choice, plan.target(choice)) {
                good += Player::appeal(further);
            }
        }
        if good > 0.0 {
            bits += f64::log2(total / good);
        }
        let to = plan.target(push);
        boxes.iter_mut().filter(|cell| **cell == push.from).for_each(|cell| *cell = to);
        (is_free[push.from], is_free[to], worker) = (true, false, push.from);
        schedule.pass(turn);
    }
    bits
}

/// When the rest of a solution uses each cell. A turn is a push and the walk before it.
struct Schedule<'a> {
    pushes: &'a [Push],
    /// For each cell, the turns in which the worker or a box enters it, the last first.
    entries: Vec<Vec<usize>>,
    /// For each turn, the cells entered.
    cells: Vec<Vec<usize>>,
}

impl<'a> Schedule<'a> {
    fn new(player: &Player, solution: &Moves, pushes: &'a [Push]) -> Schedule<'a> {
        let (plan, mut worker) = (&player.plan, player.plan.worker);
        let turns = solution.steps().split_inclusive(|step| step.push).zip(pushes);
        let cells = Vec::from_iter(turns.map(|(steps, &push)| {
            let walk = steps.iter().map(|step| {
                worker = plan.next(worker, step.direction);
                worker
            });
            Vec::from_iter(walk.chain([plan.target(push)]))
        }));
        let mut entries = vec![Vec::new(); plan.is_floor.len()];
        for (turn, entered) in cells.iter().enumerate().rev() {
            entered.iter().for_each(|&cell| entries[cell].push(turn));
        }
        Schedule { pushes, entries, cells }
    }

    /// Whether `push` is the next of its box, and nothing else needs the cell `to` before then.
    fn can_come_early(&self, push: Push, to: usize) -> bool {
        // The first to enter a box's cell is the worker who pushes it.
        self.entries[push.from].last().is_some_and(|&turn| {
            self.pushes[turn] == push && self.entries[to].last() == Some(&turn)
        })
    }

    fn pass(&mut self, turn: usize) {
        for &cell in &self.cells[turn] {
            self.entries[cell].pop();
        }
    }
}
