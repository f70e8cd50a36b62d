//! The search where there are no threads, no system clock and only 32 bits in a `usize`.
//!
//! `.ci/wasm` runs these as WebAssembly under Node. They hold on any other target too.

use std::time::Duration;

use sokoban_model::{Collection, Level, Moves, Position, replay};
use sokoban_search::{
    Algorithm, DeadlockDetector, DistanceTable, Hint, LevelTables, Limit, Metric, Options, Outcome,
    Search, Status, optimize, solve,
};
#[cfg(target_family = "wasm")]
use wasm_bindgen_test::wasm_bindgen_test as test;

/// The fewest moves are the 8 of `rRRlldRR`, and the fewest pushes its 4.
const YARD: &str = "########\n#      #\n#@ $ . #\n#  $ . #\n########";

fn levels(collection: &str) -> Vec<Level> {
    let entries = Collection::parse(collection).unwrap().entries;
    entries.into_iter().map(|entry| entry.level.unwrap()).collect()
}

fn untimed() -> Options {
    Options::default().with_time_limit(None)
}

#[track_caller]
fn solution(level: &Level, outcome: Outcome) -> Moves {
    assert_eq!(outcome.status, Status::Solved);
    let played = replay(level, outcome.solution.unwrap().directions()).unwrap();
    assert!(played.solved);
    played.moves
}

#[test]
fn warehouses_are_solved() {
    for level in levels(sokoban_levels::GOAL_ROOMS) {
        solution(&level, solve(&level, &untimed()).unwrap());
    }
}

#[test]
fn every_algorithm_runs_however_many_threads_are_asked_for() {
    let level = YARD.parse().unwrap();
    for &algorithm in Algorithm::ALL {
        for threads in [1, 4] {
            let options = untimed().with_algorithm(algorithm).with_threads(threads);
            solution(&level, solve(&level, &options).unwrap());
        }
    }
}

#[test]
fn proved_optima_are_those_of_breadth_first_search() {
    for level in &levels(sokoban_levels::PUZZLES)[..12] {
        let run = |options: Options, metric| {
            let outcome = solve(level, &options.with_optimal(metric)).unwrap();
            assert_eq!(outcome.optimal, Some(metric));
            solution(level, outcome)
        };
        let pushes = run(untimed().with_algorithm(Algorithm::PushBfs), Metric::Pushes).pushes();
        let moves = run(untimed().with_algorithm(Algorithm::StepBfs), Metric::Moves).len();
        assert_eq!(run(untimed(), Metric::Pushes).pushes(), pushes);
        assert_eq!(run(untimed(), Metric::PushesMoves).pushes(), pushes);
        assert_eq!(run(untimed(), Metric::Moves).len(), moves);
        assert_eq!(run(untimed(), Metric::MovesPushes).len(), moves);
    }
}

#[test]
fn a_paused_search_ends_as_an_unbroken_one_does() {
    let level = levels(sokoban_levels::GOAL_ROOMS).pop().unwrap();
    let (mut search, mut pauses) = (Search::new(&level, &untimed()).unwrap(), 0);
    let sliced = loop {
        match search.advance(Search::MILLISECOND / 10).unwrap() {
            Some(outcome) => break outcome,
            None => pauses += 1,
        }
        assert_eq!(search.best_position().boxes().len(), level.boxes().len());
    };
    let whole = solve(&level, &untimed()).unwrap();
    assert!(pauses > 1);
    assert_eq!(sliced.nodes, whole.nodes);
    assert_eq!(solution(&level, sliced), solution(&level, whole));
}

#[test]
fn the_clock_ends_a_search() {
    let level = levels(sokoban_levels::GOAL_ROOMS).pop().unwrap();
    let options = untimed().with_algorithm(Algorithm::StepBfs);
    let outcome = solve(&level, &options.with_time_limit(Duration::from_millis(20))).unwrap();
    assert_eq!(outcome.status, Status::Limit(Limit::Time));
}

#[test]
fn a_distance_table_is_built() {
    let level: Level = YARD.parse().unwrap();
    for (metric, fewest) in [(Metric::Moves, 8), (Metric::Pushes, 4)] {
        let table = DistanceTable::new(&level, metric, &Options::default()).unwrap();
        assert_eq!(table.distance(level.worker(), level.boxes().to_vec()), Some(fewest));
    }
}

#[test]
fn a_player_is_helped() {
    let level = YARD.parse().unwrap();
    let (tables, mut position) = (LevelTables::new(&level), Position::new(&level));
    assert!(matches!(tables.hint(&position, &untimed()).unwrap(), Hint::Next { .. }));
    for direction in "rRRR".parse::<Moves>().unwrap().directions() {
        position.step(direction).unwrap();
    }
    assert!(DeadlockDetector::with_tables(&tables).check(&position).is_some());

    let detour = "udrRRlldRR".parse().unwrap();
    let outcome = optimize(&level, &detour, Metric::Moves, &untimed()).unwrap();
    assert_eq!(solution(&level, outcome).len(), 8);
}
