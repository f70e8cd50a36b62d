//! A search as a value, and tables kept between searches.

mod reference;

use std::time::Duration;

use sokoban_model::{Collection, Level, Position, Symmetry, replay};
use sokoban_search::{
    Algorithm, CancelHandle, DeadlockDetector, Hint, LevelTables, Limit, Metric, Options, Outcome,
    ProgressCallback, Search, Status, optimize, solve,
};

fn goal_rooms() -> Vec<Level> {
    let entries = Collection::parse(sokoban_levels::GOAL_ROOMS).unwrap().entries;
    entries.into_iter().map(|entry| entry.level.unwrap()).collect()
}

/// The outcome, and the most work that one call did.
fn sliced(mut search: Search, work: u64) -> (Outcome, u64) {
    let mut longest = 0;
    loop {
        let before = search.progress().work;
        let outcome = search.advance(work).unwrap();
        longest = longest.max(search.progress().work - before);
        if let Some(outcome) = outcome {
            return (outcome, longest);
        }
    }
}

fn essence(outcome: Outcome) -> impl PartialEq + std::fmt::Debug {
    (outcome.status, outcome.nodes, outcome.lower_bound, outcome.peak_memory, outcome.solution)
}

#[test]
fn slicing_changes_no_result_and_no_slice_is_long() {
    let base = Options::default().with_node_limit(40_000).with_time_limit(None);
    let algorithms = Algorithm::ALL.iter().map(|&algorithm| base.clone().with_algorithm(algorithm));
    let proofs = Metric::ALL.iter().map(|&metric| base.clone().with_optimal(metric));
    let level = goal_rooms().pop().unwrap();
    for options in algorithms.chain(proofs) {
        let whole = essence(solve(&level, &options).unwrap());
        for work in [0, 777_777] {
            let (outcome, longest) = sliced(Search::new(&level, &options).unwrap(), work);
            assert_eq!(essence(outcome), whole, "{options:?}");
            assert!(longest < 4 * Search::MILLISECOND, "{longest} {options:?}");
        }
    }
    let given = solve(&level, &Options::default()).unwrap().solution.unwrap();
    let (outcome, longest) =
        sliced(Search::optimizing(&level, &given, Metric::Moves, &base).unwrap(), 0);
    assert_eq!(essence(outcome), essence(optimize(&level, &given, Metric::Moves, &base).unwrap()));
    assert!(longest < Search::MILLISECOND, "{longest}");
}

#[test]
fn a_paused_search_moves_between_threads_and_repeats_its_outcome() {
    for threads in [1, 3] {
        let level = reference::hardest_goal_room();
        let mut search = Search::new(&level, &Options::default().with_threads(threads)).unwrap();
        drop(level);
        let mut slices = 0;
        while search.progress().best_moves.is_none() {
            let slice = move || search.advance(Search::MILLISECOND).map(|_| search).unwrap();
            search = std::thread::spawn(slice).join().unwrap();
            slices += 1;
        }
        let outcome = search.run().unwrap();
        assert!(slices > 3 && outcome.status == Status::Solved, "{slices}");
        assert_eq!(search.advance(1).unwrap().unwrap().solution, outcome.solution);
        assert_eq!(search.stop().unwrap().status, Status::Solved);
    }
}

#[test]
fn a_proof_shows_its_solution_and_bound_closing_in_and_keeps_them_when_stopped() {
    let level = goal_rooms().remove(0);
    let mut search = Search::new(&level, &Options::default().with_optimal(Metric::Moves)).unwrap();
    assert_eq!((search.best_solution(), search.best_position()), (None, level.clone()));
    let (mut bounds, mut lengths) = (Vec::new(), Vec::new());
    while lengths.len() < 100 {
        assert!(search.advance(2 * Search::MILLISECOND).unwrap().is_none());
        bounds.push(search.lower_bound().unwrap() as usize);
        if let Some(moves) = search.best_solution() {
            assert!(replay(&level, moves.directions()).unwrap().solved);
            assert_eq!(search.progress().best_moves, Some(moves.len()));
            lengths.push(moves.len());
        }
    }
    assert!(bounds.is_sorted() && lengths.iter().rev().is_sorted());
    assert!(bounds[0] < bounds[bounds.len() - 1] && bounds[bounds.len() - 1] < lengths[99]);
    assert!(Position::new(&search.best_position()).is_solved());
    let outcome = search.stop().unwrap();
    assert_eq!(outcome.status, Status::Limit(Limit::Cancelled));
    assert!(outcome.solution.unwrap().len() <= lengths[99]);
}

#[test]
fn the_best_position_gains_boxes_on_goals() {
    let level = reference::hardest_goal_room();
    let placed = |level: &Level| level.boxes().iter().filter(|&&s| level.is_goal(s)).count();
    let (mut search, mut seen) = (Search::new(&level, &Options::default()).unwrap(), Vec::new());
    while search.advance(0).unwrap().is_none() {
        let best = search.best_position();
        assert_eq!((best.goals(), best.boxes().len()), (level.goals(), level.boxes().len()));
        seen.push(placed(&best));
    }
    seen.dedup();
    assert!(seen.is_sorted() && seen.len() > 2, "{seen:?}");
}

#[test]
fn progress_reports_carry_the_best_solution_and_bound() {
    let (cancel, level) = (CancelHandle::new(), goal_rooms().remove(0));
    let stop = cancel.clone();
    let report = ProgressCallback::with_solution(move |progress, best| {
        assert_eq!(progress.best_pushes, best.map(|moves| moves.pushes()));
        if best.is_some() && progress.lower_bound > Some(0) {
            stop.cancel();
        }
    });
    let options =
        Options::default().with_optimal(Metric::Moves).with_cancel(cancel).with_progress(report);
    assert_eq!(solve(&level, &options).unwrap().status, Status::Limit(Limit::Cancelled));
}

#[test]
fn running_for_no_time_leaves_the_search_to_be_finished() {
    let mut search = Search::new(&goal_rooms().pop().unwrap(), &Options::default()).unwrap();
    assert!(search.run_for(Duration::ZERO).unwrap().is_none());
    assert_eq!(search.run().unwrap().status, Status::Solved);
}

#[test]
fn kept_tables_save_work_and_count_toward_the_memory_limit() {
    let level = reference::hardest_goal_room();
    let (tables, position) = (LevelTables::new(&level), Position::new(&level));
    let first = tables.search(&position, &Options::default()).unwrap().run().unwrap();
    assert_eq!(first.solution, solve(&level, &Options::default()).unwrap().solution);
    let held = tables.memory();
    assert!(held > 50_000, "{held}");
    // Only a search for an optimum does more than recall the first solution.
    let options = Options::default().with_optimal(Metric::Pushes).with_node_limit(0);
    let mut again = tables.search(&position, &options).unwrap();
    assert!(again.run().unwrap().peak_memory >= held);
    let tight = options.with_memory_limit(held);
    assert!(tables.search(&position, &tight).unwrap().run().unwrap().peak_memory < held / 2);
}

/// Backward tables that outlived their start, or patterns shared wrongly, would give a false verdict.
#[test]
fn shared_tables_give_true_verdicts_all_along_a_random_walk() {
    let mut verdicts = [0; 3];
    for seed in 0..150 {
        let level = reference::level(seed);
        let (tables, mut position) = (LevelTables::new(&level), Position::new(&level));
        let mut detector = DeadlockDetector::with_tables(&tables);
        for (step, direction) in reference::walk(seed).take(60).enumerate() {
            if !position.step(direction).is_ok_and(|step| step.push) || position.is_solved() {
                continue;
            }
            let expected = reference::optimum(&position.to_level(), true).map(|best| best.0);
            let is_called_dead = detector.check(&position).is_some();
            assert!(!is_called_dead || expected.is_none(), "{}", position.to_level());
            let options =
                Options::default().with_optimal((step % 2 == 0).then_some(Metric::Pushes));
            match tables.hint(&position, &options).unwrap() {
                Hint::Next { rest, .. } if step % 2 == 0 => {
                    assert_eq!(Some(1 + rest.pushes()), expected)
                }
                Hint::Next { .. } => assert!(expected.is_some()),
                other => {
                    assert_eq!((other, expected), (Hint::Unsolvable, None));
                    position.undo();
                }
            }
            verdicts[usize::from(expected.is_none()) + usize::from(is_called_dead)] += 1;
        }
    }
    assert!(verdicts[0] > 100 && verdicts[2] > 100, "{verdicts:?}");
}

#[test]
fn a_position_of_another_level_is_solved_on_its_own_tables() {
    let [first, second] = [0, 1].map(|index| goal_rooms().remove(index));
    let tables = LevelTables::new(&first);
    let outcome =
        tables.search(&Position::new(&second), &Options::default()).unwrap().run().unwrap();
    assert_eq!((outcome.status, tables.memory()), (Status::Solved, 0));
}

#[test]
fn every_start_in_a_symmetric_room_shares_its_tables() {
    let rows = ["#######", "#.   .#", "# $$  #", "#   $ #", "# $ @ #", "#.   .#", "#######"];
    let level: Level = rows.join("\n").parse().unwrap();
    for start in Symmetry::ALL.map(|symmetry| level.transformed(symmetry)) {
        let (tables, options) =
            (LevelTables::new(&level), Options::default().with_optimal(Metric::Pushes));
        let outcome = tables.search(&Position::new(&start), &options).unwrap().run().unwrap();
        assert_eq!(outcome.status, Status::Solved, "{start}");
        assert!(tables.memory() > 0, "{start}");
    }
}
