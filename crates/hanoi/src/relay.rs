//! Moving a tower under the cyclic or adjacent rule on four pegs or more.
//!
//! No shortest plan is known there. This one is merely legal, for hints in puzzles too large to
//! search: the largest disc goes a peg at a time, and the others get out of its way as one tower.

use std::collections::BTreeMap;

use crate::plan::Task;
use crate::rules::PegSet;
use crate::{BigUint, Move, Peg, Rules};

/// The parts of a tower of the smallest `discs` discs, in order.
pub(crate) fn parts(rules: Rules, discs: u16, from: Peg, to: Peg) -> Vec<Task> {
    let rest = |from, to| {
        (discs > 1 && from != to).then(|| Task::tower(rules, usize::from(discs) - 1, from, to))
    };
    let (mut parts, mut largest, mut others) = (Vec::new(), from, from);
    while largest != to {
        let stop = rules.next_stop(largest, to);
        let refuge = PegSet::all(rules).refuge(others, largest, stop);
        parts.extend(rest(others, refuge));
        parts.push(Task::Single(Move { disc: discs, from: largest, to: stop }));
        (largest, others) = (stop, refuge);
    }
    parts.extend(rest(others, to));
    parts
}

/// How many moves some tasks take together.
pub(crate) fn total(rules: Rules, tasks: &[Task]) -> BigUint {
    let mut moves = BigUint::ZERO;
    // How often each tower occurs. The tallest is unfolded first, so none is unfolded twice.
    let mut towers = BTreeMap::<_, BigUint>::new();
    let (mut tasks, mut times) = (tasks.to_vec(), BigUint::from(1u8));
    loop {
        for task in tasks {
            match task {
                Task::Single(_) => moves += &times,
                Task::Tower(it) => *towers.entry((it.discs, it.from, it.to)).or_default() += &times,
            }
        }
        let Some(((discs, from, to), count)) = towers.pop_last() else { return moves };
        (tasks, times) = (parts(rules, discs, from, to), count);
    }
}
