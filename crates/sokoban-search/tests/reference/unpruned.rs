//! Dijkstra's algorithm over every step, with no pruning. A level may have 64 squares of floor.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;

use fxhash::FxHashMap;
use sokoban_model::{Direction, Level, Square};

/// The boxes, one bit for each square of the floor, and the worker.
pub type State = (u64, u8);

/// The floor, numbered.
pub struct Floor {
    pub squares: Vec<Square>,
    neighbors: Vec<[Option<u8>; 4]>,
}

impl Floor {
    pub fn of(level: &Level) -> Floor {
        let all = super::cases::squares(level.width(), level.height());
        let squares = Vec::from_iter(all.filter(|&square| level.is_floor(square)));
        assert!(squares.len() <= 64);
        let mut floor = Floor { squares, neighbors: Vec::new() };
        let around = |square: &Square| Direction::ALL.map(|way| floor.number(square.neighbor(way)));
        floor.neighbors = floor.squares.iter().map(around).collect();
        floor
    }

    pub fn number(&self, square: Square) -> Option<u8> {
        self.squares.iter().position(|&other| other == square).map(|number| number as u8)
    }

    pub fn set(&self, squares: &[Square]) -> u64 {
        squares.iter().fold(0, |set, &square| set | 1 << self.number(square).unwrap())
    }

    pub fn next(&self, number: u8, direction: Direction) -> Option<u8> {
        self.neighbors[usize::from(number)][direction as usize]
    }

    /// Whether two neighbours lie on either side of the right edge of `column`.
    pub fn crosses(&self, column: u16, a: u8, b: u8) -> bool {
        (self.squares[usize::from(a)].x <= column) != (self.squares[usize::from(b)].x <= column)
    }
}

#[derive(Default)]
pub struct Unpruned {
    pub pushes_first: bool,
    pub requires_push: bool,
    /// A column, and what it costs extra to cross its right edge: moves for the worker, and pushes
    /// for a box.
    pub toll: Option<(u16, usize)>,
}

impl Unpruned {
    /// The least counts, the first criterion first, and the steps that have them.
    pub fn search(&self, level: &Level) -> Option<((usize, usize), Vec<Direction>)> {
        let floor = Floor::of(level);
        let cost = |a, b| match self.toll {
            Some((column, extra)) if floor.crosses(column, a, b) => 1 + extra,
            _ => 1,
        };
        let start = (floor.set(level.boxes()), floor.number(level.worker()).unwrap());
        let goals = floor.set(level.goals());
        // The steps are a tree, of which each entry names the one before.
        let (mut steps, mut least) = (vec![(0, Direction::Left)], FxHashMap::default());
        let mut open = BinaryHeap::from([Reverse(((0, 0), start, 0))]);
        while let Some(Reverse((counts, state @ (boxes, worker), mut last))) = open.pop() {
            let (pushes, moves) = if self.pushes_first { counts } else { (counts.1, counts.0) };
            if boxes == goals && (pushes > 0 || !self.requires_push) {
                let mut path = Vec::new();
                while last != 0 {
                    path.insert(0, steps[last].1);
                    last = steps[last].0;
                }
                return Some((counts, path));
            }
            if least.get(&(state, pushes > 0)).is_some_and(|&least| least < counts) {
                continue;
            }
            for direction in Direction::ALL {
                let Some(next) = floor.next(worker, direction) else { continue };
                let (boxes, pushes) = match floor.next(next, direction) {
                    _ if boxes >> next & 1 == 0 => (boxes, pushes),
                    Some(beyond) if boxes >> beyond & 1 == 0 => {
                        (boxes ^ 1 << next ^ 1 << beyond, pushes + cost(next, beyond))
                    }
                    _ => continue,
                };
                let moves = moves + cost(worker, next);
                let counts = if self.pushes_first { (pushes, moves) } else { (moves, pushes) };
                match least.entry(((boxes, next), pushes > 0)) {
                    Entry::Occupied(known) if *known.get() <= counts => continue,
                    entry => drop(entry.insert_entry(counts)),
                }
                open.push(Reverse((counts, (boxes, next), steps.len())));
                steps.push((last, direction));
            }
        }
        None
    }
}
