//! Breadth-first search, for small puzzles that no formula covers.

use std::collections::VecDeque;

use crate::{MAX_PEGS, Move, Puzzle, State};

/// The most states to search: few enough that a hint feels immediate.
const MAX_STATES: usize = 1 << 18;

/// A shortest solution, or `None` if the puzzle has too many states.
pub(crate) fn shortest(puzzle: &Puzzle) -> Option<Vec<Move>> {
    let rules = puzzle.rules;
    let base = rules.pegs().len();
    let states = base.checked_pow(puzzle.discs() as u32).filter(|&states| states <= MAX_STATES)?;
    // A state is a number with one digit for each disc, the smallest disc lowest.
    let encode =
        |state: &State| state.pegs().iter().rfold(0, |code, peg| code * base + peg.index());
    let moved = |code: usize, step: Move| {
        let place = base.pow(u32::from(step.disc) - 1);
        code - step.from.index() * place + step.to.index() * place
    };
    let (start, goal) = (encode(&puzzle.start), encode(&puzzle.goal));

    let mut reached_by: Vec<Option<Move>> = vec![None; states];
    let mut queue = VecDeque::from([start]);
    while let Some(code) = queue.pop_front().filter(|&code| code != goal) {
        let mut tops = [u16::MAX; MAX_PEGS];
        let mut digits = code;
        for disc in 1..=puzzle.discs() as u16 {
            tops[digits % base] = tops[digits % base].min(disc);
            digits /= base;
        }
        for from in rules.pegs() {
            let disc = tops[from.index()];
            for to in rules.pegs().filter(|&to| disc < tops[to.index()] && rules.allows(from, to)) {
                let step = Move { disc, from, to };
                let next = moved(code, step);
                if next != start && reached_by[next].is_none() {
                    reached_by[next] = Some(step);
                    queue.push_back(next);
                }
            }
        }
    }

    let mut moves = Vec::new();
    let mut code = goal;
    while code != start {
        let step = reached_by[code]?;
        moves.push(step);
        code = moved(code, Move { from: step.to, to: step.from, ..step });
    }
    moves.reverse();
    Some(moves)
}
