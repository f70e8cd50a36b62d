//! Limits, cancelling, progress, and boards at the edges of what is searched.

mod reference;

use std::sync::{Arc, Mutex};
use std::time::Duration;

use sokoban_model::{Collection, Level, Moves, Position};
use sokoban_search::{
    Algorithm, CancelHandle, Cause, DeadlockDetector, DeadlockKind, Error, Grant, Limit, Metric,
    Options, ProgressCallback, Search, Status, explain, optimize, solve, solve_from,
};

fn goal_room() -> Level {
    Collection::parse(sokoban_levels::GOAL_ROOMS).unwrap().entries.pop().unwrap().level.unwrap()
}

/// Every algorithm, on one thread and on three, with one change to the options.
fn each(change: impl Fn(&mut Options)) -> impl Iterator<Item = Options> {
    Algorithm::ALL.iter().flat_map(|&algorithm| [(algorithm, 1), (algorithm, 3)]).map(
        move |choice| {
            let mut options = Options::default();
            (options.algorithm, options.threads) = choice;
            change(&mut options);
            options
        },
    )
}

#[test]
fn the_node_limit_is_never_passed() {
    for limit in [0, 1, 10] {
        for options in each(|options| options.node_limit = Some(limit)) {
            let outcome = solve(&goal_room(), &options).unwrap();
            assert_eq!(
                (outcome.status, outcome.nodes),
                (Status::Limit(Limit::Nodes), limit),
                "{options:?}"
            );
        }
    }
}

#[test]
fn a_small_memory_limit_stops_every_search() {
    for limit in [0, 5000] {
        for options in each(|options| options.memory_limit = Some(limit)) {
            let outcome = solve(&goal_room(), &options).unwrap();
            assert_eq!(outcome.status, Status::Limit(Limit::Memory), "{options:?}");
            assert!(outcome.peak_memory <= limit);
        }
    }
}

#[test]
fn running_out_of_memory_never_passes_for_a_proof() {
    let (mut proofs, mut stopped) = (0, 0);
    for (seed, limit) in (0..2000).zip([3000, 6000, 10_000, 20_000].into_iter().cycle()) {
        let level = reference::level(seed);
        let status = solve(&level, &Options::default().with_memory_limit(limit)).unwrap().status;
        let is_solvable = reference::optimum(&level, true).is_some();
        assert!(status != Status::Unsolvable || !is_solvable, "{level}");
        proofs += usize::from(status == Status::Unsolvable);
        stopped += usize::from(status == Status::Limit(Limit::Memory) && is_solvable);
    }
    assert!(proofs > 50 && stopped > 50, "{proofs} {stopped}");
}

#[test]
fn a_solve_recovers_after_an_eviction() {
    let mut recovered = 0;
    for entry in Collection::parse(sokoban_levels::GOAL_ROOMS).unwrap().entries {
        let (level, options) = (entry.level.unwrap(), Options::default().with_time_limit(None));
        let free = solve(&level, &options).unwrap();
        let limit = free.peak_memory / 4 * 3;
        let tight = solve(&level, &options.with_memory_limit(limit)).unwrap();
        assert!(tight.peak_memory <= limit);
        // Attempts are dropped when the memory is seven-eighths full, which changes the search.
        let has_evicted = tight.peak_memory > limit / 8 * 7 && tight.nodes != free.nodes;
        recovered += usize::from(has_evicted && tight.status == Status::Solved);
    }
    assert!(recovered >= 2, "{recovered}");
}

#[test]
fn no_time_at_all_is_a_time_limit() {
    for options in each(|options| options.time_limit = Some(Duration::ZERO)) {
        assert_eq!(solve(&goal_room(), &options).unwrap().status, Status::Limit(Limit::Time));
    }
}

#[test]
fn progress_rises_and_a_running_search_can_be_cancelled() {
    let (cancel, reports) = (CancelHandle::new(), Arc::new(Mutex::new(Vec::new())));
    let mut options = Options::default();
    (options.algorithm, options.threads, options.cancel) =
        (Algorithm::PushBfs, 2, Some(cancel.clone()));
    let seen = Arc::clone(&reports);
    options.progress = Some(ProgressCallback::new(move |progress| {
        let mut seen = seen.lock().unwrap();
        seen.push(progress.nodes);
        if seen.len() == 3 {
            cancel.cancel();
        }
    }));
    let outcome = solve(&goal_room(), &options).unwrap();
    let reports = reports.lock().unwrap();
    assert_eq!(outcome.status, Status::Limit(Limit::Cancelled));
    assert!(reports.is_sorted() && reports[2] > 0 && reports[2] <= outcome.nodes);
}

#[test]
fn boards_of_every_width_are_solved_up_to_the_largest() {
    for side in [7, 10, 15, 22, 30, 40, 63, 64, 65, 254] {
        let outcome = solve(&reference::hall(side, 1), &Options::default()).unwrap();
        assert_eq!(outcome.status, Status::Solved, "{side}");
    }
}

#[test]
fn a_board_too_large_for_bitboards_is_solved_only_by_auto_and_keeps_every_limit() {
    let level = reference::hall(100, 1);
    for options in each(|_| ()) {
        let status = |options: Options| solve(&level, &options).unwrap().status;
        if options.algorithm != Algorithm::Auto {
            assert_eq!(status(options), Status::Limit(Limit::BoardSize));
            continue;
        }
        assert_eq!(status(options.clone()), Status::Solved);
        assert_eq!(status(options.clone().with_node_limit(0)), Status::Limit(Limit::Nodes));
        assert_eq!(status(options.clone().with_memory_limit(5000)), Status::Limit(Limit::Memory));
        assert_eq!(status(options.with_time_limit(Duration::ZERO)), Status::Limit(Limit::Time));
    }
}

/// An open hall of 100 by 100 squares whose first rows are `rows`.
fn vast(rows: &[&str]) -> Level {
    let wall = "#".repeat(102);
    let row = |index| format!("#{:100}#\n", rows.get(index).unwrap_or(&""));
    format!("{wall}\n{}{wall}", String::from_iter((0..100).map(row))).parse().unwrap()
}

#[test]
fn such_a_board_gets_the_verdicts_that_need_no_prover() {
    let options = Options::default().with_require_push(true);
    let status = |rows| solve(&vast(rows), &options).unwrap().status;
    assert_eq!(status(&[" $ @", " ."]), Status::Unsolvable);
    assert_eq!(status(&["@", " $$..", " $$.."]), Status::Unsolvable);
    assert_eq!(status(&["*@"]), Status::Unsolvable);
    assert_eq!(status(&["@", "", "  *"]), Status::Solved);

    let level = vast(&["@", "  $  ."]);
    let proof = |metric| solve(&level, &options.clone().with_optimal(metric)).unwrap();
    let (pushes, moves) = (proof(Metric::Pushes), proof(Metric::Moves));
    assert_eq!((pushes.optimal, pushes.lower_bound), (Some(Metric::Pushes), Some(3)));
    assert_eq!((moves.optimal, moves.status), (None, Status::Limit(Limit::BoardSize)));
    let shorter = optimize(&level, &"rldrRRR".parse().unwrap(), Metric::Moves, &options).unwrap();
    assert_eq!(shorter.solution.unwrap().len(), 5);

    let (mut detector, mut position) = (DeadlockDetector::new(&level), Position::new(&level));
    assert_eq!(detector.check(&position), None);
    "ddrrU".parse::<Moves>().unwrap().directions().for_each(|way| _ = position.step(way).unwrap());
    assert_eq!(detector.check(&position).unwrap().kind, DeadlockKind::DeadSquare);
}

#[test]
fn such_a_board_is_told_why_it_is_unsolvable() {
    let cases: [(&[&str], _, &[_]); 4] = [
        (&["$ @", " ."], Cause::DeadBox, &[(1, 1)]),
        (&["@#.#", "  ##", " $ $ ."], Cause::UnreachableGoals, &[(3, 1)]),
        (&["@ $$ ..", "", "  $ ."], Cause::Frozen, &[(3, 1), (4, 1)]),
        (&["@ $ $ .", "", " $ . ."], Cause::TooFewGoals, &[(3, 1), (5, 1)]),
    ];
    for (rows, cause, culprits) in cases {
        let (level, options) = (vast(rows), Options::default());
        let why = explain(&level, &solve(&level, &options).unwrap(), &options).unwrap();
        let found = Vec::from_iter(why.culprits.iter().map(|square| (square.x, square.y)));
        assert_eq!((why.cause, &found[..]), (cause, culprits));
    }
}

#[test]
fn a_large_board_that_starts_solved_is_solved_by_one_push_and_its_undoing() {
    // Nearly every first push is fatal, but not plainly so.
    let (blocks, gap) = ("** ".repeat(30), "");
    let mut rows = [&blocks[..], gap, gap].repeat(30);
    (rows[0], rows[1]) = ("@", gap);
    let options = Options::default().with_require_push(true).with_time_limit(None);
    let outcome = solve(&vast(&rows), &options.with_work_limit(20 * Search::MILLISECOND)).unwrap();
    assert_eq!(outcome.solution.unwrap().pushes(), 2);
}

#[test]
fn the_work_limit_stops_a_search_in_one_place_however_it_is_sliced() {
    let (level, limit) = (reference::hardest_goal_room(), 3 * Search::MILLISECOND);
    let proving = Options::default().with_optimal(Metric::Moves);
    for options in each(|_| ()).filter(|options| options.threads == 1).chain([proving]) {
        let options = options.with_time_limit(None).with_work_limit(limit);
        let ends = [70_000, 1_300_000, u64::MAX].map(|slice| {
            let mut search = Search::new(&level, &options).unwrap();
            let outcome =
                std::iter::repeat_with(|| search.advance(slice).unwrap()).flatten().next();
            outcome.map(|it| (it.status, it.work, it.nodes, it.lower_bound)).unwrap()
        });
        assert_eq!(ends, [ends[0]; 3]);
        assert_eq!(ends[0].0, Status::Limit(Limit::Work));
        assert!((limit..2 * limit).contains(&ends[0].1), "{ends:?}");
    }
}

#[test]
fn a_known_solution_is_the_first_upper_bound() {
    let level = goal_room();
    let known = solve(&level, &Options::default()).unwrap().solution.unwrap();
    let hurried = Options::default().with_optimal(Metric::Moves).with_node_limit(500);
    for options in [
        hurried.clone(),
        hurried.clone().with_algorithm(Algorithm::StepBfs),
        hurried.clone().with_memory_limit(1),
    ] {
        assert_eq!(solve(&level, &options).unwrap().solution, None);
        let outcome = solve_from(&level, &known, &options).unwrap();
        assert!(matches!(outcome.status, Status::Limit(_)));
        assert!(outcome.solution.unwrap().len() <= known.len());
    }
    let unfinished = solve_from(&level, &Moves::default(), &hurried);
    assert!(matches!(unfinished, Err(Error::Unfinished { .. })));
}

#[test]
fn a_running_search_takes_the_threads_and_memory_that_it_is_granted() {
    let grant = Grant::new();
    let options = Options::default().with_memory_limit(100_000).with_grant(grant.clone());
    let mut search = Search::new(&goal_room(), &options).unwrap();
    assert!(search.advance(1).unwrap().is_none());
    grant.raise(3, 1 << 30);
    let outcome = search.run().unwrap();
    assert!(outcome.status == Status::Solved && outcome.peak_memory > 100_000);
}

#[test]
fn a_long_corridor_is_solved_by_every_algorithm() {
    let wall = "#".repeat(256);
    let level: Level = format!("{wall}\n#@${}.#\n{wall}", " ".repeat(251)).parse().unwrap();
    for options in each(|_| ()) {
        assert_eq!(solve(&level, &options).unwrap().solution.unwrap().pushes(), 252);
    }
}

#[test]
fn an_algorithm_refuses_a_proof_that_it_cannot_give() {
    let mut options = Options::default();
    (options.algorithm, options.optimal) = (Algorithm::PushBfs, Some(Metric::Moves));
    assert!(matches!(solve(&goal_room(), &options), Err(Error::CannotProve { .. })));
}
