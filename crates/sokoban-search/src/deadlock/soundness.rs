//! No position on a known solution may be called dead, forward or backward.

use sokoban_model::{Collection, Direction, Level};

use super::{Detector, SharedDeadlocks};
use crate::board::{Board, Course, Dir, Grid, State, Way};
use crate::budget::Budget;
use crate::moves::legal;
use crate::{Options, solve};

/// Examines every position of a solution, and their children too, so that the detector learns
/// patterns close to the path. Returns how many children it called dead.
fn check<const N: usize>(grid: &Grid, solution: &[Direction]) -> usize {
    let (board, budget) = (Board::<N>::new(grid), Budget::unlimited());
    let (mut state, mut path) = (board.start, vec![board.start]);
    for dir in solution.iter().map(|&direction| grid.dir(direction)) {
        state.worker = grid.next(state.worker, dir);
        if state.boxes.contains(state.worker) {
            state.boxes = state.boxes.moved(state.worker, grid.next(state.worker, dir));
            path.push(state);
        }
    }
    assert_eq!(state.boxes, board.goals);
    let mut dead = 0;
    for way in [Way::Push, Way::Pull] {
        let (course, mut meter) = (Course::new(&board, way), budget.meter());
        let knowledge = SharedDeadlocks::new(course, &budget);
        knowledge.build_pairs(&budget, &mut meter).unwrap();
        let mut detector = Detector::new(&knowledge, &budget);
        detector.catch_up().unwrap();
        let mut is_dead = |state: &State<N>, earns: i64| {
            detector.grant(earns);
            let live =
                detector.examine((state, board.reach(state)), state.boxes, &mut meter).unwrap();
            live.is_none()
                || !state.boxes.is_subset(course.live)
                || state.boxes.iter().any(|square| detector.is_stuck(state, square))
        };
        for state in path.iter().step_by(4) {
            let moves = legal(&board, way, state.boxes, board.reach(state), course.live);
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

fn check_level(level: &Level, solution: impl Iterator<Item = Direction>) -> usize {
    let solution: Vec<_> = solution.collect();
    match Grid::new(level) {
        Some(grid) if grid.len() <= 64 * 8 => check::<8>(&grid, &solution),
        _ => 0,
    }
}

#[test]
fn solutions_of_our_levels_pass_through_no_dead_position() {
    let mut dead = 0;
    for entry in Collection::parse(sokoban_levels::COLLECTION).unwrap().entries {
        let level = entry.level.unwrap();
        let solution = solve(&level, &Options::default()).unwrap().solution.unwrap();
        dead += check_level(&level, solution.directions());
    }
    assert!(dead > 100, "the tests found only {dead} dead positions beside the solutions");
}

#[test]
fn published_solutions_pass_through_no_dead_position() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/solutions");
    let Ok(files) = std::fs::read_dir(folder) else {
        return eprintln!("skipped: no ../shared");
    };
    for file in files {
        let text = std::fs::read_to_string(file.unwrap().path()).unwrap();
        let mut dead = 0;
        for entry in Collection::parse(&text).unwrap().entries {
            let level = entry.level.unwrap();
            for saved in &entry.solutions {
                dead += check_level(&level, saved.moves().unwrap().directions());
            }
        }
        assert!(dead > 100);
    }
}
