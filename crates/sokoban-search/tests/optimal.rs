//! Proved optima through the public interface.

mod reference;

use sokoban_model::{Collection, Level, Moves};
use sokoban_search::{CancelHandle, Limit, Metric, Options, Status, solve};

fn options(metric: Metric) -> Options {
    let mut options = Options::default();
    (options.optimal, options.time_limit) = (Some(metric), None);
    options
}

fn goal_room() -> Level {
    Collection::parse(sokoban_levels::GOAL_ROOMS).unwrap().entries.remove(0).level.unwrap()
}

#[test]
fn all_four_modes_agree_with_an_unpruned_search() {
    for seed in 1000..1200 {
        let level = reference::level(seed);
        for (single, double, pushes_first) in [
            (Metric::Pushes, Metric::PushesMoves, true),
            (Metric::Moves, Metric::MovesPushes, false),
        ] {
            let expected = reference::optimum(&level, pushes_first);
            let counts = |moves: &Moves| {
                if pushes_first {
                    (moves.pushes(), moves.len())
                } else {
                    (moves.len(), moves.pushes())
                }
            };
            for metric in [single, double] {
                let outcome = solve(&level, &options(metric)).unwrap();
                let Some(expected) = expected else {
                    assert_eq!((outcome.status, outcome.lower_bound), (Status::Unsolvable, None));
                    continue;
                };
                let found = counts(&outcome.solution.unwrap());
                assert_eq!((outcome.status, outcome.optimal), (Status::Solved, Some(metric)));
                assert_eq!((found.0, outcome.lower_bound), (expected.0, Some(expected.0 as u32)));
                assert!(metric == single || found == expected, "seed {seed}, {metric}");
            }
        }
    }
}

#[test]
fn a_limit_keeps_the_best_solution_and_the_bound_and_repeats_exactly() {
    let mut options = options(Metric::Moves);
    options.node_limit = Some(150_000);
    let [first, second] = [(); 2].map(|()| solve(&goal_room(), &options).unwrap());
    assert_eq!((first.status, first.optimal), (Status::Limit(Limit::Nodes), None));
    assert!(first.nodes <= 150_000);
    assert_eq!((&first.solution, first.nodes), (&second.solution, second.nodes));
    let (bound, moves) = (first.lower_bound.unwrap() as usize, first.solution.unwrap().len());
    assert!(0 < bound && bound < moves, "{bound} {moves}");
}

#[test]
fn memory_and_cancelling_stop_every_mode() {
    for &metric in Metric::ALL {
        let mut options = options(metric);
        options.memory_limit = Some(20_000);
        let outcome = solve(&goal_room(), &options).unwrap();
        assert_eq!(outcome.status, Status::Limit(Limit::Memory), "{metric}");
        assert!(outcome.peak_memory <= 20_000);
        let cancel = CancelHandle::new();
        cancel.cancel();
        options.cancel = Some(cancel);
        assert_eq!(solve(&goal_room(), &options).unwrap().status, Status::Limit(Limit::Cancelled));
    }
}

#[test]
fn threads_prove_the_same_optimum() {
    for entry in Collection::parse(sokoban_levels::PUZZLES).unwrap().entries {
        let (level, mut options) = (entry.level.unwrap(), options(Metric::Pushes));
        let alone = solve(&level, &options).unwrap();
        options.threads = 3;
        let together = solve(&level, &options).unwrap();
        assert_eq!((together.optimal, together.lower_bound), (options.optimal, alone.lower_bound));
    }
}

#[test]
fn the_largest_boards_get_a_true_bound() {
    for (box_rows, metric) in [(1, Metric::Pushes), (16, Metric::Pushes), (16, Metric::Moves)] {
        let (level, mut options) = (reference::hall(64, box_rows), options(metric));
        options.node_limit = Some(5_000);
        let outcome = solve(&level, &options).unwrap();
        let (bound, pushes) = (outcome.lower_bound.unwrap() as usize, 2 * level.boxes().len());
        assert_ne!(outcome.status, Status::Unsolvable);
        assert!(
            if metric == Metric::Pushes { bound == pushes } else { bound >= pushes },
            "{bound}"
        );
    }
}
