//! Plans between states that are not towers.
//!
//! The largest misplaced disc can move only once all the smaller ones are out of its way. So gather
//! those into a tower, move it, and deal the tower out to its goals, largest disc first.

use crate::plan::{Planner, Task};
use crate::rules::PegSet;
use crate::{Move, Peg, Puzzle, Rules};

/// The shortest plan for a three-peg puzzle.
///
/// The largest misplaced disc goes either straight home or by way of the third peg, which costs a
/// move but changes where the others gather. No other disc has a choice. In the variants that one
/// has none either: any other route would bring it back to a state that it has been in.
pub(crate) fn shortest(planner: &Planner, puzzle: &Puzzle) -> Vec<Task> {
    if puzzle.rules != Rules::default() {
        return direct(puzzle);
    }
    let (once, twice) = (plan(puzzle, false), plan(puzzle, true));
    if planner.total(&twice) < planner.total(&once) { twice } else { once }
}

/// A legal plan under any rules, though not always the shortest.
pub(crate) fn direct(puzzle: &Puzzle) -> Vec<Task> {
    plan(puzzle, false)
}

fn plan(puzzle: &Puzzle, detour: bool) -> Vec<Task> {
    let (start, goal) = (puzzle.start.pegs(), puzzle.goal.pegs());
    let Some(largest) = (0..start.len()).rfind(|&index| start[index] != goal[index]) else {
        return Vec::new();
    };
    let mut route = Route { rules: puzzle.rules, tasks: Vec::new(), tower: Peg::A };
    let (from, to) = (start[largest], goal[largest]);
    let first_stop = if detour { route.spare(from, to) } else { route.rules.next_stop(from, to) };

    route.gather(&start[..largest], from, first_stop);
    route.carry(largest, from, first_stop);
    route.carry(largest, first_stop, to);
    for smaller in (0..largest).rev() {
        route.carry(smaller, route.tower, goal[smaller]);
    }
    route.tasks
}

/// A plan being built. Discs are known here by how many are smaller than they are.
struct Route {
    rules: Rules,
    tasks: Vec<Task>,
    /// Where the discs smaller than the one in hand stand, all together.
    tower: Peg,
}

impl Route {
    fn spare(&self, from: Peg, to: Peg) -> Peg {
        PegSet::all(self.rules).spare(from, to)
    }

    fn refuge(&self, current: Peg, from: Peg, to: Peg) -> Peg {
        PegSet::all(self.rules).refuge(current, from, to)
    }

    /// Stacks scattered discs into one tower, clear of a move between `from` and `to`.
    fn gather(&mut self, pegs: &[Peg], from: Peg, to: Peg) {
        let Some(&bottom) = pegs.last() else { return };
        // Each disc's target follows from the next larger one's, so work downwards in size.
        let mut targets = vec![self.refuge(bottom, from, to); pegs.len()];
        for index in (1..pegs.len()).rev() {
            let (peg, target) = (pegs[index], targets[index]);
            targets[index - 1] = if peg == target {
                target
            } else {
                self.refuge(pegs[index - 1], peg, self.rules.next_stop(peg, target))
            };
        }
        for (index, (&peg, &target)) in pegs.iter().zip(&targets).enumerate() {
            self.carry(index, peg, target);
            self.shift_tower(index, target);
        }
    }

    /// Takes the disc with `smaller` discs below it in size to `to`, moving those aside as needed.
    fn carry(&mut self, smaller: usize, mut from: Peg, to: Peg) {
        while from != to {
            let stop = self.rules.next_stop(from, to);
            self.shift_tower(smaller, self.refuge(self.tower, from, stop));
            self.tasks.push(Task::Single(Move { disc: smaller as u16 + 1, from, to: stop }));
            from = stop;
        }
    }

    fn shift_tower(&mut self, discs: usize, to: Peg) {
        if discs > 0 && self.tower != to {
            self.tasks.push(Task::tower(self.rules, discs, self.tower, to));
        }
        self.tower = to;
    }
}
