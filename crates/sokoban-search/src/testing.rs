//! Levels for unit tests.

#[path = "../tests/reference/mod.rs"]
pub(crate) mod reference;

use sokoban_model::{Collection, Level, Moves};
use sokoban_search::internals::{Pruning, Tuning, solve_tuned};
use sokoban_search::{Algorithm, Options, Status};

use crate::board::{Bits, Board, Grid, Sq, State};
use crate::runtime::mix_words;

/// The set of the squares with these numbers.
pub(crate) fn squares<const N: usize>(numbers: &[usize]) -> Bits<N> {
    numbers.iter().copied().map(Sq::new).collect()
}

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

/// The positions at the start and after each push of `moves`.
pub(crate) fn states_along<const N: usize>(board: &Board<N>, moves: &Moves) -> Vec<State<N>> {
    let (grid, mut state, mut path) = (&board.grid, board.start, vec![board.start]);
    for dir in moves.directions().map(|direction| grid.dir(direction)) {
        state.worker = grid.next(state.worker, dir);
        if state.boxes.contains(state.worker) {
            state.boxes = state.boxes.moved(state.worker, grid.next(state.worker, dir));
            path.push(state);
        }
    }
    path
}

/// [`reference::our_solutions`], which must cover every width of bitboard.
pub(crate) fn our_solutions() -> Vec<(Level, Moves)> {
    let solved = reference::our_solutions();
    let width = |level| crate::board::with_words!(Grid::new(level).unwrap(), N => N);
    let widths = std::collections::BTreeSet::from_iter(solved.iter().map(|case| width(&case.0)));
    assert_eq!(Vec::from_iter(widths), crate::board::WIDTHS);
    solved
}

/// The levels of a file in `../shared/solutions`, each with its first solution.
pub(crate) fn shared_solutions(path: &std::path::Path) -> Vec<(Level, Moves)> {
    let entries = Collection::read(std::fs::File::open(path).unwrap()).unwrap().entries;
    let case = |entry: sokoban_model::Entry| {
        Some((entry.level.unwrap(), entry.solutions.first()?.moves().unwrap()))
    };
    entries.into_iter().filter_map(case).collect()
}

pub(crate) const SHARED_SOLUTIONS: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/solutions");

/// The verdict of an exhaustive search with no pruning.
pub(crate) fn is_solvable(level: &Level) -> bool {
    let options = Options::default().with_algorithm(Algorithm::PushBfs);
    let tuning = Tuning { pruning: Pruning::None, ..Tuning::default() };
    solve_tuned(level, &options, &tuning).unwrap().status == Status::Solved
}
