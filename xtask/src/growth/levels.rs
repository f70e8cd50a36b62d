//! Levels that are large but easy: each box is pulled a little way off its goal.

use std::collections::VecDeque;

use anyhow::{Context, Result};
use clap::ValueEnum;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use sokoban_model::{Level, Square};

/// The shape of the floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Kind {
    /// One open hall.
    Warehouse,
    /// Rooms in a winding row, each with a door to the next.
    Rooms,
    /// A hall with a pillar on every second square of every second row.
    Lattice,
}

/// A room's side, with one of its walls.
const ROOM: usize = 8;

/// A box is pulled up to this many times.
const MAX_PULLS: usize = 8;

/// A box that would bar the worker's way is put back and pulled anew, up to so many times.
const TRIES: usize = 4;

impl Kind {
    /// The squares of the board, walls included, for each box.
    fn squares_per_box(self) -> usize {
        match self {
            Kind::Warehouse => 5,
            Kind::Rooms => 10,
            Kind::Lattice => 12,
        }
    }

    /// The side of a board that is about `side`, and has walls in its last row and column.
    fn round(self, side: usize) -> usize {
        side.next_multiple_of(if self == Kind::Rooms { ROOM } else { 2 }) + 1
    }

    fn is_wall(self, x: usize, y: usize, side: usize) -> bool {
        let is_inner = match self {
            Kind::Warehouse => false,
            Kind::Lattice => x.is_multiple_of(2) && y.is_multiple_of(2),
            Kind::Rooms if y.is_multiple_of(ROOM) => {
                x != if (y / ROOM).is_multiple_of(2) { ROOM / 2 } else { side - 1 - ROOM / 2 }
            }
            Kind::Rooms => x.is_multiple_of(ROOM) && y % ROOM != ROOM / 2,
        };
        is_inner || [x, y].iter().any(|&along| along == 0 || along == side - 1)
    }
}

/// A square board, with its squares numbered row by row.
struct Board {
    side: usize,
    is_free: Vec<bool>,
    worker: usize,
}

impl Board {
    fn steps(&self) -> [isize; 4] {
        [-1, 1, -(self.side as isize), self.side as isize]
    }

    /// Whether the worker can walk to a square that `is_end` accepts, with the number of squares seen.
    fn can_walk(&self, is_end: impl Fn(usize, usize) -> bool) -> bool {
        let (mut is_new, mut open, mut seen) =
            (self.is_free.clone(), VecDeque::from([self.worker]), 0);
        while let Some(square) = open.pop_front() {
            seen += 1;
            if is_end(square, seen) {
                return true;
            }
            let beside = self.steps().map(|step| square.wrapping_add_signed(step));
            open.extend(beside.into_iter().filter(|&next| std::mem::take(&mut is_new[next])));
        }
        false
    }

    /// Pulls the box on `square` about at random, never straight back, and returns where it ends.
    fn pull(&mut self, mut square: usize, rng: &mut Xoshiro256PlusPlus) -> usize {
        let mut last = 0;
        for _ in 0..rng.random_range(1..=MAX_PULLS) {
            let mut steps = self.steps();
            steps.shuffle(rng);
            let ahead = |step: isize, count: isize| square.wrapping_add_signed(step * count);
            let is_legal = |&step: &isize| {
                step != -last
                    && (1..=2).all(|count| self.is_free[ahead(step, count)])
                    && self.can_walk(|at, _| at == ahead(step, 1))
            };
            let Some(step) = steps.into_iter().find(is_legal) else { break };
            self.is_free.swap(square, ahead(step, 1));
            (self.worker, last, square) = (ahead(step, 2), step, ahead(step, 1));
        }
        square
    }
}

/// A solvable level with this many boxes, the same for the same seed.
pub fn generate(kind: Kind, boxes: usize, seed: u64) -> Result<Level> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let side = kind.round((boxes * kind.squares_per_box()).isqrt().max(ROOM));
    let is_wall = |square: usize| kind.is_wall(square % side, square / side, side);
    let is_free = (0..side * side).map(|square| !is_wall(square)).collect();
    let mut board = Board { side, is_free, worker: side + 1 };

    // Goals keep out of the doorways of rooms, and away from the square where the worker ends.
    let is_in_doorway = |square: usize| {
        let (x, y) = (square % side % ROOM, square / side % ROOM);
        kind == Kind::Rooms
            && [(x, y), (y, x)].iter().any(|&(a, b)| a == ROOM / 2 && (b + 1) % ROOM < 3)
    };
    let suits = |&square: &usize| {
        !is_wall(square) && !is_in_doorway(square) && square % side + square / side > 4
    };
    let sites: Vec<usize> = (0..side * side).filter(suits).collect();
    let mut goals: Vec<usize> = sites.sample(&mut rng, boxes).copied().collect();
    goals.iter().for_each(|&goal| board.is_free[goal] = false);
    // The worker takes them in the order of the rooms, so that he never has to go far back.
    goals.sort_by_key(|&goal| {
        let (x, y) = (goal % side, goal / side);
        (y / ROOM, if (y / ROOM).is_multiple_of(2) { x } else { side - x }, y)
    });

    let mut starts = goals.clone();
    for (index, &goal) in goals.iter().enumerate() {
        let ahead = &goals[goals.len().min(index + 2 * ROOM)..];
        let is_ahead = |at: usize, _| {
            ahead.iter().take(ROOM).any(|&goal| [1, side].contains(&goal.abs_diff(at)))
        };
        for _ in 0..TRIES {
            let (worker, end) = (board.worker, board.pull(goal, &mut rng));
            let has_room = |_, seen| seen > boxes.min(4 * ROOM * ROOM);
            if board.can_walk(has_room) && (ahead.len() < ROOM || board.can_walk(is_ahead)) {
                starts[index] = end;
                break;
            }
            board.is_free.swap(goal, end);
            board.worker = worker;
        }
    }
    let at = |square: usize| Square::new((square % side) as u16, (square / side) as u16);
    let walls = (0..side * side).filter(|&square| is_wall(square)).map(at);
    Level::from_squares(
        walls,
        goals.into_iter().map(at),
        starts.into_iter().map(at),
        at(board.worker),
    )
    .with_context(|| format!("cannot make a level with {boxes} boxes"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use sokoban_search::{Options, Status, solve};

    #[test]
    fn every_kind_has_most_boxes_astray_and_is_solved_on_both_sides_of_the_widest_bitboard() {
        for (&kind, boxes) in
            Kind::value_variants().iter().flat_map(|kind| [(kind, 60), (kind, 900)])
        {
            let level = generate(kind, boxes, 1).unwrap();
            let astray = level.boxes().iter().filter(|&&square| !level.is_goal(square)).count();
            assert!(level.boxes().len() == boxes && astray > boxes / 2, "{kind:?}: {astray}");
            let outcome = solve(&level, &Options::default().with_node_limit(5_000_000)).unwrap();
            assert_eq!(outcome.status, Status::Solved, "{kind:?} with {boxes} boxes");
        }
    }
}
