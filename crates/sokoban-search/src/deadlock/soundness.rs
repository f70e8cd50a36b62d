//! No position on a known solution may be called dead, forward or backward.

use sokoban_model::{Level, Moves};

use crate::board::{Dir, Grid, State, Way, with_words};
use crate::budget::Budget;
use crate::moves::legal;
use crate::tables::Tables;
use crate::task::complete;
use crate::testing::{SHARED_SOLUTIONS, our_solutions, shared_solutions, states_along};

/// Examines every position of a solution, and their children too, so that the detector learns
/// patterns close to the path. Returns how many children it called dead.
fn check<const N: usize>(grid: &Grid, solution: &Moves) -> usize {
    let (tables, budget) = (Tables::<N>::new(grid), Budget::unlimited());
    let (board, path) = (&*tables.board, states_along(&tables.board, solution));
    let mut dead = 0;
    for way in [Way::Push, Way::Pull] {
        let (course, mut meter) = (tables.course(way), budget.meter());
        complete(tables.build_pairs(way, &mut meter)).unwrap();
        let mut detector = tables.detector(way, &budget);
        detector.catch_up().unwrap();
        let mut is_dead = |state: &State<N>, earns: i64| {
            detector.grant(earns);
            let live =
                complete(detector.examine((state, board.reach(state)), state.boxes, &mut meter))
                    .unwrap();
            live.is_none()
                || !state.boxes.is_subset(course.live)
                || state.boxes.iter().any(|square| detector.is_stuck(state, square))
        };
        for state in path.iter().step_by(4) {
            let moves = legal(board, way, state.boxes, board.reach(state), course.live);
            for (dir, from) in Dir::ALL
                .into_iter()
                .flat_map(|dir| moves[dir as usize].iter().map(move |from| (dir, from)))
            {
                let to = grid.next(from, dir);
                let worker = grid.next(to, way.worker_side(dir));
                dead +=
                    usize::from(is_dead(&State { boxes: state.boxes.moved(from, to), worker }, 0));
            }
        }
        for state in &path {
            assert!(!is_dead(state, 10_000), "{way:?}\n{}", board.picture(state));
        }
    }
    dead
}

fn check_all(cases: Vec<(Level, Moves)>) {
    let mut dead = 0;
    for (level, solution) in cases {
        let grid = Grid::new(&level).unwrap();
        dead += with_words!(grid, N => check::<N>(&grid, &solution));
    }
    assert!(dead > 100, "the tests found only {dead} dead positions beside the solutions");
}

#[test]
fn solutions_of_our_levels_pass_through_no_dead_position_at_any_width() {
    check_all(our_solutions());
}

#[test]
#[ignore = "needs ../shared"]
fn shared_solutions_pass_through_no_dead_position() {
    let files = Vec::from_iter(std::fs::read_dir(SHARED_SOLUTIONS).unwrap());
    assert!(!files.is_empty());
    for file in files {
        check_all(shared_solutions(&file.unwrap().path()));
    }
}
