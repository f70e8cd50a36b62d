//! A solution as a few tasks, each of which unfolds into smaller ones.
//!
//! Counting, jumping to a move, streaming and block output all rest on two operations: the length
//! of a task, and its parts.

use crate::frame_stewart::Splits;
use crate::rules::PegSet;
use crate::{BigUint, Move, Peg, Rules, State, Variant, relay};

/// A stretch of a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Task {
    Single(Move),
    Tower(Tower),
}

/// Discs of consecutive sizes that go from one peg to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Tower {
    /// How many smaller discs are parked on pegs outside `usable`.
    pub parked: u16,
    /// At least one.
    pub discs: u16,
    pub from: Peg,
    pub to: Peg,
    /// At least three pegs, `from` and `to` among them.
    pub usable: PegSet,
}

impl Task {
    /// The smallest `discs` discs, free to use every peg.
    pub fn tower(rules: Rules, discs: usize, from: Peg, to: Peg) -> Self {
        Self::Tower(Tower { parked: 0, discs: discs as u16, from, to, usable: PegSet::all(rules) })
    }

    /// Changes `state` as the task's moves would.
    pub fn apply(self, state: &mut State) {
        match self {
            Self::Single(step) => state.0[usize::from(step.disc) - 1] = step.to,
            Self::Tower(tower) => {
                state.0[usize::from(tower.parked)..][..usize::from(tower.discs)].fill(tower.to);
            }
        }
    }
}

/// Measures and unfolds tasks under one set of rules.
#[derive(Debug)]
pub(crate) struct Planner {
    pub rules: Rules,
    splits: Splits,
}

impl Planner {
    pub fn new(rules: Rules, discs: usize) -> Self {
        Self { rules, splits: Splits::new(rules.pegs().len(), discs) }
    }

    /// Pushes the parts of `tower` on a stack, so that the first part is popped first.
    #[inline]
    pub fn unfold(&self, tower: Tower, stack: &mut Vec<Task>) {
        let Tower { parked, discs, from, to, usable } = tower;
        if !self.rules.has_tower_formula() {
            return stack.extend(relay::parts(self.rules, discs, from, to).into_iter().rev());
        }
        let spare = usable.spare(from, to);
        let largest = |from, to| Task::Single(Move { disc: parked + discs, from, to });
        let top = |discs, from, to| Task::Tower(Tower { discs, from, to, ..tower });
        let direct = self.rules.allows(from, to);

        if discs == 1 && direct {
            stack.push(largest(from, to));
        } else if discs == 1 {
            stack.extend([largest(spare, to), largest(from, spare)]);
        } else if !direct {
            // The largest disc calls at the spare peg, and the others dodge it twice.
            let rest = discs - 1;
            stack.extend([
                top(rest, from, to),
                largest(spare, to),
                top(rest, to, from),
                largest(from, spare),
                top(rest, from, to),
            ]);
        } else if usable.len() == 3 {
            let rest = discs - 1;
            stack.extend([top(rest, spare, to), largest(from, to), top(rest, from, spare)]);
        } else {
            let aside = self.splits.parked(usable.len(), discs);
            let bottom = Task::Tower(Tower {
                parked: parked + aside,
                discs: discs - aside,
                usable: usable.without(spare),
                ..tower
            });
            stack.extend([top(aside, spare, to), bottom, top(aside, from, spare)]);
        }
    }

    /// Takes the next move off a stack of tasks.
    #[inline]
    pub fn next_move(&self, stack: &mut Vec<Task>) -> Option<Move> {
        loop {
            match stack.pop()? {
                Task::Single(step) => return Some(step),
                Task::Tower(tower) => self.unfold(tower, stack),
            }
        }
    }

    /// How many moves a task takes.
    pub fn count(&self, task: Task) -> BigUint {
        let Task::Tower(Tower { discs, from, to, usable, .. }) = task else {
            return BigUint::from(1u8);
        };
        let n = u32::from(discs);
        match (self.rules.variant(), self.rules.allows(from, to)) {
            _ if !self.rules.has_tower_formula() => relay::total(self.rules, &[task]),
            (Variant::Classic, _) if usable.len() > 3 => self.splits.count(usable.len(), discs),
            (Variant::Classic, _) => (BigUint::from(1u8) << n) - 1u8,
            (Variant::Adjacent, true) => BigUint::from(3u8).pow(n) / 2u8,
            (Variant::Adjacent, false) => BigUint::from(3u8).pow(n) - 1u8,
            (Variant::Cyclic, true) => root_three_part(n + 1) - 1u8,
            (Variant::Cyclic, false) => root_three_part(n + 2) / 2u8 - 1u8,
        }
    }

    /// How many moves a tower takes, if that is at most `limit`. Quick for a tall tower too.
    pub fn count_within(&self, tower: Tower, limit: u32) -> Option<u32> {
        // Except in Frame and Stewart's plan, each disc at least doubles the length.
        let doubles = tower.usable.len() == 3 || self.rules.variant() != Variant::Classic;
        if doubles && u32::from(tower.discs) > u32::BITS {
            return None;
        }
        u32::try_from(self.count(Task::Tower(tower))).ok().filter(|&count| count <= limit)
    }

    /// How many moves some tasks take together.
    pub fn total(&self, tasks: &[Task]) -> BigUint {
        if !self.rules.has_tower_formula() {
            return relay::total(self.rules, tasks);
        }
        tasks.iter().map(|&task| self.count(task)).sum()
    }
}

/// The `b` in `(1 + √3)^power = a + b√3`, which solves the cyclic variant's pair of recurrences.
fn root_three_part(power: u32) -> BigUint {
    let (mut a, mut b) = (BigUint::from(1u8), BigUint::ZERO);
    for bit in (0..=power.ilog2()).rev() {
        (a, b) = (&a * &a + &b * &b * 3u8, a * b * 2u8);
        if power >> bit & 1 == 1 {
            (a, b) = (&a + &b * 3u8, a + b);
        }
    }
    b
}
