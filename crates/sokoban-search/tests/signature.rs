//! The states stored and the moves found over a fixed set of our own levels.
//!
//! One thread is deterministic, so these totals change only if some search does. A refactor must
//! keep them. A change to a search updates them in the same commit.

use sokoban_model::{Collection, Level};
use sokoban_search::{Algorithm, Metric, Options, Outcome, optimize, solve};

const CROWDED: &str = include_str!("../../../levels/crowded.xsb");

fn levels(collection: &str, count: usize) -> Vec<Level> {
    let entries = Collection::parse(collection).unwrap().entries;
    entries.into_iter().take(count).map(|entry| entry.level.unwrap()).collect()
}

fn options(node_limit: u64) -> Options {
    let mut options = Options::default();
    (options.node_limit, options.time_limit) = (Some(node_limit), None);
    options
}

/// The total nodes and moves.
fn signature(levels: &[Level], run: impl Fn(&Level) -> Outcome) -> (u64, usize) {
    levels.iter().map(run).fold((0, 0), |(nodes, moves), outcome| {
        (nodes + outcome.nodes, moves + outcome.solution.map_or(0, |moves| moves.len()))
    })
}

#[test]
fn auto() {
    let sets = [(sokoban_levels::PUZZLES, 36), (sokoban_levels::GOAL_ROOMS, 7), (CROWDED, 4)];
    let found = sets.map(|(set, count)| {
        signature(&levels(set, count), |level| solve(level, &options(60_000)).unwrap())
    });
    assert_eq!(found, [(7481, 3030), (26_443, 5507), (28_804, 4488)]);
}

#[test]
fn blind_searches() {
    let levels = levels(sokoban_levels::PUZZLES, 24);
    let algorithms =
        [Algorithm::StepBfs, Algorithm::StepDfs, Algorithm::PushBfs, Algorithm::PushDfs];
    let found = algorithms.map(|algorithm| {
        let mut options = options(300_000);
        options.algorithm = algorithm;
        signature(&levels, |level| solve(level, &options).unwrap())
    });
    assert_eq!(found, [(2_619_712, 1374), (1_330_999, 40_949), (85_728, 2260), (26_111, 48_109)]);
}

#[test]
fn optimal_modes() {
    let levels =
        [levels(sokoban_levels::PUZZLES, 30), levels(sokoban_levels::GOAL_ROOMS, 1)].concat();
    let metrics = [Metric::Pushes, Metric::Moves, Metric::PushesMoves, Metric::MovesPushes];
    let found = metrics.map(|metric| {
        let mut options = options(150_000);
        options.optimal = Some(metric);
        signature(&levels, |level| solve(level, &options).unwrap())
    });
    assert_eq!(found, [(7635, 3972), (225_758, 2863), (347_440, 2749), (1_380_091, 3644)]);
}

#[test]
fn optimizer() {
    let levels = levels(sokoban_levels::PUZZLES, 30);
    let found = [Metric::Pushes, Metric::Moves].map(|metric| {
        signature(&levels, |level| {
            let mut first = options(u64::MAX);
            first.algorithm = Algorithm::PushDfs;
            let given = solve(level, &first).unwrap().solution.unwrap();
            optimize(level, &given, metric, &options(30_000)).unwrap()
        })
    });
    assert_eq!(found, [(442_805, 20_052), (570_315, 7965)]);
}
