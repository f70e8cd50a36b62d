//! Levels for unit tests.

use sokoban_model::Level;

use crate::board::{Grid, mix_words};
use crate::solve::{Tuning, solve_tuned};
use crate::strategy::blind::Pruning;
use crate::{Algorithm, Options, Status};

/// The grid of one XSB board.
pub(crate) fn grid(board: &str) -> Grid {
    Grid::new(&board.parse().unwrap()).unwrap()
}

/// A generated level of the given outer size, with walls, boxes and goals scattered at random.
/// It is valid, but seldom solvable.
pub(crate) fn random_level(seed: u64, width: usize, height: usize, boxes: usize) -> Level {
    let mut draws = 0;
    let mut below = |limit: usize| {
        draws += 1;
        mix_words(seed, &[draws]) as usize % limit
    };
    // A random walk digs the floor, so that it is connected.
    let mut floor = vec![(1 + below(width - 2), 1 + below(height - 2))];
    let (mut x, mut y) = floor[0];
    while floor.len() < (width - 2) * (height - 2) * 4 / 5 {
        match below(2) {
            0 => x = (x + 2 * below(2) - 1).clamp(1, width - 2),
            _ => y = (y + 2 * below(2) - 1).clamp(1, height - 2),
        }
        if !floor.contains(&(x, y)) {
            floor.push((x, y));
        }
    }
    let mut pick = |count: usize| {
        let mut rest = floor.clone();
        (0..count).map(|_| rest.swap_remove(below(rest.len()))).collect::<Vec<_>>()
    };
    let (goals, pieces) = (pick(boxes), pick(boxes + 1));
    let square = |at| {
        let symbols = match pieces.iter().position(|&piece| piece == at) {
            Some(0) => ['@', '+'],
            Some(_) => ['$', '*'],
            None if floor.contains(&at) => [' ', '.'],
            None => ['#', '#'],
        };
        symbols[usize::from(goals.contains(&at))]
    };
    let rows = (0..height).map(|y| (0..width).map(|x| square((x, y))).collect::<String>());
    rows.collect::<Vec<_>>().join("\n").parse().unwrap()
}

/// The verdict of an exhaustive search with no pruning.
pub(crate) fn is_solvable(level: &Level) -> bool {
    let options = Options { algorithm: Algorithm::PushBfs, ..Options::default() };
    let tuning = Tuning { pruning: Pruning::None, lanes: None };
    solve_tuned(level, &options, &tuning).unwrap().status == Status::Solved
}
