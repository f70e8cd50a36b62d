//! Every search, and every lane on its own, agrees with an unpruned search on small levels.

mod reference;

use sokoban_model::{Collection, Level, Symmetry};
use sokoban_search::internals::{Pruning, Tuning, complete_lane_names, set_portable, solve_tuned};
use sokoban_search::{Algorithm, Metric, Options, Outcome, Status, optimize, solve};

const CROWDED: &str = include_str!("../../../levels/crowded.xsb");

/// The lanes that meet.
const PAIRS: [[&str; 2]; 2] = [["forward", "backward"], ["learned-forward", "learned-backward"]];

fn run(level: &Level, algorithm: Algorithm, threads: usize, tuning: &Tuning) -> Outcome {
    let mut options = Options::default();
    (options.algorithm, options.threads, options.time_limit) = (algorithm, threads, None);
    solve_tuned(level, &options, tuning).unwrap()
}

fn verdict(is_solvable: bool) -> Status {
    if is_solvable { Status::Solved } else { Status::Unsolvable }
}

fn only(lanes: &[&str]) -> Tuning {
    Tuning { lanes: Some(lanes.iter().map(|&lane| lane.into()).collect()), ..Tuning::default() }
}

fn levels(collection: &str) -> impl Iterator<Item = Level> {
    Collection::parse(collection).unwrap().entries.into_iter().map(|entry| entry.level.unwrap())
}

#[test]
fn all_algorithms_agree_with_the_reference() {
    let mut unsolvable = 0;
    for seed in 0..400 {
        let level = reference::level(seed);
        let [pushes, moves] =
            [true, false].map(|first| reference::optimum(&level, first).map(|best| best.0));
        unsolvable += usize::from(pushes.is_none());
        let level = level.transformed(Symmetry::ALL[seed as usize % 8]);
        for (pruning, threads) in
            [(Pruning::None, 1), (Pruning::Basic, 1), (Pruning::Full, 1), (Pruning::Full, 3)]
        {
            for &algorithm in Algorithm::ALL {
                let outcome =
                    run(&level, algorithm, threads, &Tuning { pruning, ..Tuning::default() });
                assert_eq!(outcome.status, verdict(pushes.is_some()), "{algorithm}\n{level}");
                let solution = outcome.solution.as_ref();
                match algorithm {
                    Algorithm::PushBfs => {
                        assert_eq!(solution.map(|s| s.pushes()), pushes, "{level}")
                    }
                    Algorithm::StepBfs => assert_eq!(solution.map(|s| s.len()), moves, "{level}"),
                    _ => assert_eq!(outcome.optimal, None),
                }
            }
        }
    }
    assert!((20..200).contains(&unsolvable), "{unsolvable}");
}

#[test]
fn each_lane_alone_agrees_with_the_reference() {
    for seed in 0..1500 {
        let level = reference::level(seed);
        let expected = verdict(reference::optimum(&level, true).is_some());
        // The opening lane has only one slice, which is enough for levels as small as these.
        let opening = (!level.starts_solved()).then_some("greedy");
        for lane in complete_lane_names().into_iter().chain(opening) {
            assert_eq!(
                run(&level, Algorithm::Auto, 1, &only(&[lane])).status,
                expected,
                "{lane}\n{level}"
            );
        }
    }
}

#[test]
fn a_lane_that_retires_proves_nothing_and_leaves_the_others_running() {
    let level = levels(CROWDED).next().unwrap();
    for threads in [1, 8] {
        let outcome = |lanes| run(&level, Algorithm::Auto, threads, &only(lanes));
        let (alone, together) = (outcome(&["greedy"]), outcome(&["greedy", "retarget"]));
        assert!(matches!(alone.status, Status::Limit(_)));
        assert_eq!(together.status, Status::Solved);
        // `greedy` goes first, so it had retired by then.
        assert!(together.work > 2 * alone.work + 2_000_000, "{}", together.work);
    }
}

#[test]
fn every_search_agrees_with_the_reference_at_every_width() {
    let mut unsolvable = 0;
    for (seed, side) in (0..96).zip(reference::SIDES.into_iter().cycle()) {
        let level = reference::level(seed * 5 / 3);
        let optima = [true, false].map(|first| reference::optimum(&level, first));
        unsolvable += usize::from(optima[0].is_none());
        let level = reference::padded(&level, side).unwrap();
        check_every_search(&level.transformed(Symmetry::ALL[seed as usize / 6 % 8]), false, optima);
    }
    assert!(unsolvable > 10, "{unsolvable}");
}

#[test]
fn every_search_can_require_a_push_of_a_level_that_starts_solved() {
    let mut lengths = [0; 3];
    for seed in 0..600 {
        let level = reference::solved_level(seed);
        let optima = [true, false].map(|first| reference::optimum_with_push(&level, first));
        lengths[optima[0].map_or(0, |(pushes, _)| 1 + usize::from(pushes > 2))] += 1;
        check_every_search(&level, true, optima);
        assert!(solve(&level, &Options::default()).unwrap().solution.unwrap().is_empty());
    }
    assert!(lengths[0] > 50 && lengths[1] > 50 && lengths[2] > 3, "{lengths:?}");
}

#[test]
fn retargeting_solves_what_can_be_solved() {
    let options = Options::default().with_time_limit(None).with_work_limit(5_000_000);
    for level in (0..600).map(reference::level) {
        let status = solve_tuned(&level, &options, &only(&["retarget"])).unwrap().status;
        assert_eq!(status == Status::Solved, reference::optimum(&level, true).is_some(), "{level}");
    }
}

#[test]
fn lns_solves_what_can_be_solved_and_refutes_nothing_else() {
    let (options, mut refuted) = (Options::default().with_node_limit(3000), 0);
    for level in (0..600).map(reference::level) {
        let status = solve_tuned(&level, &options, &only(&["lns"])).unwrap().status;
        assert_eq!(status == Status::Solved, reference::optimum(&level, true).is_some(), "{level}");
        refuted += usize::from(status == Status::Unsolvable);
    }
    assert!(refuted > 20, "{refuted}");
}

/// Runs each algorithm, optimal mode, lane and pair of lanes, and the optimizer. `optima` are the
/// least (pushes, moves) and (moves, pushes).
fn check_every_search(level: &Level, require_push: bool, optima: [Option<(usize, usize)>; 2]) {
    let base = Options::default().with_time_limit(None).with_require_push(require_push);
    let check = |outcome: Outcome, what: &dyn std::fmt::Debug| {
        assert_eq!(outcome.status, verdict(optima[0].is_some()), "{what:?}\n{level}");
        let moves = outcome.solution?;
        let (found, [by_pushes, by_moves]) =
            ((moves.pushes(), moves.len()), optima.map(Option::unwrap));
        let is_right = match outcome.optimal {
            Some(Metric::Pushes) => found.0 == by_pushes.0,
            Some(Metric::Moves) => found.1 == by_moves.0,
            Some(Metric::PushesMoves) => found == by_pushes,
            Some(_) => (found.1, found.0) == by_moves,
            None => found.0 >= by_pushes.0,
        };
        assert!(is_right, "{what:?} {moves}\n{level}");
        Some((moves, outcome.optimal))
    };
    for &algorithm in Algorithm::ALL {
        let found =
            check(solve(level, &base.clone().with_algorithm(algorithm)).unwrap(), &algorithm);
        if let (Some((moves, _)), Algorithm::StepDfs) = (found, algorithm) {
            for metric in [Metric::PushesMoves, Metric::MovesPushes] {
                let shortened = check(optimize(level, &moves, metric, &base).unwrap(), &"optimize");
                assert_eq!(shortened.unwrap().1, Some(metric));
            }
        }
    }
    for &metric in Metric::ALL {
        let found = check(solve(level, &base.clone().with_optimal(metric)).unwrap(), &metric);
        assert!(found.is_none_or(|(_, optimal)| optimal == Some(metric)));
    }
    for lanes in
        complete_lane_names().into_iter().map(|lane| vec![lane]).chain(PAIRS.map(Vec::from))
    {
        check(solve_tuned(level, &base, &only(&lanes)).unwrap(), &lanes);
    }
    // These refute few levels, or none.
    for lane in ["lns", "retarget"].into_iter().filter(|_| optima[0].is_some()) {
        check(solve_tuned(level, &base, &only(&[lane])).unwrap(), &lane);
    }
}

/// These levels are large enough for frontiers to be shared out, and for the pair table.
#[test]
fn the_optimum_depends_on_neither_threads_nor_pruning() {
    let mut largest = 0;
    for level in levels(sokoban_levels::PUZZLES).take(30) {
        let basic = run(
            &level,
            Algorithm::PushBfs,
            1,
            &Tuning { pruning: Pruning::Basic, ..Tuning::default() },
        );
        let parallel = run(&level, Algorithm::PushBfs, 4, &Tuning::default());
        assert_eq!(parallel.optimal, Some(Metric::Pushes));
        assert_eq!(
            parallel.solution.unwrap().pushes(),
            basic.solution.unwrap().pushes(),
            "{level}"
        );
        largest = largest.max(parallel.nodes);
    }
    assert!(largest > 50_000, "{largest}");
}

#[test]
fn lanes_that_work_in_pairs_solve_goal_rooms() {
    let level = levels(sokoban_levels::GOAL_ROOMS).next().unwrap();
    for (pair, threads) in PAIRS.iter().flat_map(|pair| [(pair, 1), (pair, 2)]) {
        assert_eq!(
            run(&level, Algorithm::Auto, threads, &only(pair)).status,
            Status::Solved,
            "{pair:?}"
        );
    }
}

#[test]
fn goal_rooms_are_solved_in_every_view_and_one_thread_repeats_itself() {
    for (level, symmetry) in levels(sokoban_levels::GOAL_ROOMS).zip(Symmetry::ALL) {
        let level = level.transformed(symmetry);
        let [first, second, parallel] =
            [1, 1, 9].map(|threads| run(&level, Algorithm::Auto, threads, &Tuning::default()));
        assert_eq!((first.status, parallel.status), (Status::Solved, Status::Solved));
        assert_eq!((first.nodes, first.solution), (second.nodes, second.solution));
    }
}

#[test]
fn one_thread_does_the_same_work_in_every_view() {
    let sets = [sokoban_levels::PUZZLES, sokoban_levels::GOAL_ROOMS];
    for level in sets.into_iter().flat_map(|set| levels(set).step_by(3)) {
        let found = Symmetry::ALL.map(|symmetry| {
            let outcome = run(&level.transformed(symmetry), Algorithm::Auto, 1, &Tuning::default());
            (outcome.work, outcome.nodes, outcome.solution.unwrap().pushes())
        });
        assert_eq!(found, [found[0]; 8], "{level}");
    }
}

#[test]
fn retargeting_alone_solves_crowded_levels() {
    let tuning = only(&["retarget"]);
    for (level, threads) in levels(CROWDED).zip([1, 2]) {
        assert_eq!(run(&level, Algorithm::Auto, threads, &tuning).status, Status::Solved);
    }
}

#[test]
fn the_subgoal_search_alone_solves_a_train_in_every_view() {
    // Model-made. The stray box closes the way round the train, and must first be moved aside.
    let rows = [
        "#############",
        "#           #",
        "#+********* #",
        "#         * #",
        "######### * #",
        "#         * #",
        "####      * #",
        "#   $****** #",
        "#           #",
        "#############",
    ];
    let level: Level = rows.join("\n").parse().unwrap();
    for (symmetry, threads) in Symmetry::ALL.into_iter().zip([1, 3].into_iter().cycle()) {
        let level = level.transformed(symmetry);
        let outcome = run(&level, Algorithm::Auto, threads, &only(&["subgoal"]));
        assert_eq!(outcome.status, Status::Solved, "{level}");
    }
}

#[test]
fn the_vector_kernels_and_their_portable_twins_visit_the_same_nodes() {
    let options = Options::default().with_time_limit(None).with_node_limit(6000);
    for (level, side) in
        levels(sokoban_levels::GOAL_ROOMS).zip(reference::SIDES.into_iter().cycle())
    {
        let level = reference::padded(&level, side).unwrap_or(level);
        for algorithm in [Algorithm::Auto, Algorithm::PushBfs] {
            let [portable, vector] = [true, false].map(|is_portable| {
                set_portable(is_portable);
                let outcome = solve(&level, &options.clone().with_algorithm(algorithm)).unwrap();
                (outcome.nodes, outcome.work, outcome.solution)
            });
            assert_eq!(portable, vector, "{level}");
        }
    }
}
