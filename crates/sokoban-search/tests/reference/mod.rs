//! Generated levels, and their optima by a search that prunes nothing and shares no code with ours.

// Each test file uses only a part of this.
#![allow(dead_code)]

mod cases;
mod unpruned;

use std::collections::HashSet;

#[allow(unused_imports)]
pub use cases::{Case, Truth, pulled, searched, stretched, track};
use sokoban_model::{Collection, Direction, Level, Moves, Square};
use unpruned::Unpruned;

const WIDTH: usize = 8;
const HEIGHT: usize = 7;
const STEPS: [isize; 4] = [-1, 1, -(WIDTH as isize), WIDTH as isize];

/// A small level with two to four boxes. Most are made by pulling boxes off the goals; every
/// fifth has one box put anywhere, and is often unsolvable.
pub fn level(seed: u64) -> Level {
    let mut state = seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) | 1;
    let mut below = |limit: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % limit
    };
    let is_inside = |at: usize| {
        (1..WIDTH - 1).contains(&(at % WIDTH)) && (1..HEIGHT - 1).contains(&(at / WIDTH))
    };
    let mut worker = 3 * WIDTH + 3;
    let mut floor = vec![worker];
    while floor.len() < 19 + seed as usize % 7 {
        let next = floor[below(floor.len())].wrapping_add_signed(STEPS[below(4)]);
        if is_inside(next) && !floor.contains(&next) {
            floor.push(next);
        }
    }
    let mut spare = floor[1..].to_vec();
    let goals: Vec<_> = (0..2 + seed % 3).map(|_| spare.swap_remove(below(spare.len()))).collect();
    let mut boxes = goals.clone();
    for _ in 0..400 {
        let step = STEPS[below(4)];
        let (ahead, behind) = (worker.wrapping_add_signed(step), worker.wrapping_add_signed(-step));
        if floor.contains(&ahead) && !boxes.contains(&ahead) {
            if let Some(pulled) = boxes.iter_mut().find(|at| **at == behind && below(3) > 0) {
                *pulled = worker;
            }
            worker = ahead;
        }
    }
    let anywhere = floor[below(floor.len())];
    if seed.is_multiple_of(5) && anywhere != worker && !boxes.contains(&anywhere) {
        boxes[0] = anywhere;
    }
    let symbol = |at: usize| {
        let symbols = match at {
            _ if at == worker => ['@', '+'],
            _ if boxes.contains(&at) => ['$', '*'],
            _ if floor.contains(&at) => [' ', '.'],
            _ => ['#', '#'],
        };
        symbols[usize::from(goals.contains(&at))]
    };
    let row = |y: usize| (0..WIDTH).map(|x| symbol(y * WIDTH + x)).collect::<String>();
    (0..HEIGHT).map(row).collect::<Vec<_>>().join("\n").parse().unwrap()
}

/// The least (pushes, moves) of a solution of a small level, or the least (moves, pushes).
pub fn optimum(level: &Level, pushes_first: bool) -> Option<(usize, usize)> {
    Unpruned { pushes_first, ..Unpruned::default() }.search(level).map(|found| found.0)
}

/// As [`optimum`], among the solutions that have a push.
pub fn optimum_with_push(level: &Level, pushes_first: bool) -> Option<(usize, usize)> {
    Unpruned { pushes_first, requires_push: true, toll: None }.search(level).map(|found| found.0)
}

/// An open square of this side, with a row of boxes above each row of goals.
pub fn hall(side: usize, box_rows: usize) -> Level {
    let row = |y: usize| {
        let symbol = |x: usize| match (x % 2, y % 4) {
            _ if (x, y) == (0, 0) => '@',
            (1, 1) if y / 4 < box_rows && x + 1 < side => '$',
            (1, 3) if y / 4 < box_rows && x + 1 < side => '.',
            _ => ' ',
        };
        format!("#{}#\n", (0..side).map(symbol).collect::<String>())
    };
    let wall = "#".repeat(side + 2);
    format!("{wall}\n{}{wall}", (0..side).map(row).collect::<String>()).parse().unwrap()
}

/// For each bitboard width from two words up, a side for [`padded`] that needs it. The last also
/// has rows longer than a word.
pub const SIDES: [usize; 6] = [10, 15, 20, 31, 45, 64];

/// `level` in the last corner of a board whose floor spans `side` squares each way, with the same
/// solutions. The rest is a corridor behind a square of four placed boxes, which no push can move.
/// Returns `None` if the level does not fit.
pub fn padded(level: &Level, side: usize) -> Option<Level> {
    let squares = |width: usize, height: usize| {
        (0..height as u16).flat_map(move |y| (0..width as u16).map(move |x| Square::new(x, y)))
    };
    let floor: Vec<_> =
        squares(level.width(), level.height()).filter(|&s| level.is_floor(s)).collect();
    let door = *floor.iter().min_by_key(|square| square.x)?;
    let (right, bottom) = (floor.iter().map(|s| s.x).max()?, floor.last()?.y);
    let (dx, dy) = ((side as u16).checked_sub(right)?, (side as u16).checked_sub(bottom)?);
    let shift = |square: &Square| Square::new(square.x + dx, square.y + dy);
    let Square { x, y } = Some(shift(&door)).filter(|door| door.x > 3 && door.y > 1)?;
    let plug = [(1, 0), (2, 0), (1, 1), (2, 1)].map(|(left, up)| Square::new(x - left, y - up));
    let corridor = (1..x - 2).map(|x| Square::new(x, y)).chain((1..y).map(|y| Square::new(1, y)));
    let open: HashSet<_> = floor.iter().map(shift).chain(plug).chain(corridor).collect();
    let inside = |all: &[Square]| {
        let kept = all.iter().filter(|&&square| level.is_floor(square));
        kept.map(shift).chain(plug).collect::<Vec<_>>()
    };
    let walls = squares(side + 2, side + 2).filter(|square| !open.contains(square));
    Level::from_squares(walls, inside(level.goals()), inside(level.boxes()), shift(&level.worker()))
        .ok()
}

/// A [`level`] with its boxes on the goals, and so a different puzzle if a push is required.
pub fn solved_level(seed: u64) -> Level {
    let level = level(seed);
    let all = (0..HEIGHT as u16).flat_map(|y| (0..WIDTH as u16).map(move |x| Square::new(x, y)));
    let mut free = all.clone().filter(|&square| level.is_floor(square) && !level.is_goal(square));
    let (worker, goals) = (free.nth(seed as usize % 15).unwrap(), level.goals().iter().copied());
    Level::from_squares(all.filter(|&square| level.is_wall(square)), goals.clone(), goals, worker)
        .unwrap()
}

/// Endless random steps.
pub fn walk(seed: u64) -> impl Iterator<Item = Direction> {
    let next = |state: &u64| Some(state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1));
    std::iter::successors(Some(seed), next)
        .skip(2)
        .map(|state| Direction::ALL[(state >> 62) as usize])
}

/// Our own levels, each with a solution: as they are, and padded to each wider bitboard in turn.
pub fn our_solutions() -> Vec<(Level, Moves)> {
    let mut solved = Vec::new();
    let entries = Collection::parse(sokoban_levels::COLLECTION).unwrap().entries;
    for (index, level) in entries.into_iter().map(|entry| entry.level.unwrap()).enumerate() {
        let solution =
            sokoban_search::solve(&level, &Default::default()).unwrap().solution.unwrap();
        let sides = SIDES[index % SIDES.len()..].iter();
        let padded = sides.filter_map(|&side| padded(&level, side)).next();
        solved.extend(padded.into_iter().chain([level]).map(|level| (level, solution.clone())));
    }
    solved
}

/// The one of our goal rooms for which the default solver takes longest to find a first solution.
pub fn hardest_goal_room() -> Level {
    let entries = Collection::parse(sokoban_levels::GOAL_ROOMS).unwrap().entries;
    let work = |level: &Level| {
        let mut search = sokoban_search::Search::new(level, &Default::default()).unwrap();
        while search.progress().best_moves.is_none() {
            search.advance(0).unwrap();
        }
        search.progress().work
    };
    entries.into_iter().map(|entry| entry.level.unwrap()).max_by_key(work).unwrap()
}
