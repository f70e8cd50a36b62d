//! What the generator promises of its levels.

use std::collections::HashSet;
use std::ops::ControlFlow;

use sokoban_design::{
    Event, Generated, Request, RequestError, difficulty, fingerprint, generate, generate_each,
    parse_range, room_fingerprint,
};
use sokoban_model::replay;
use sokoban_search::{Algorithm, CancelHandle, Limit, Metric, Options, solve};

fn request(count: usize, (width, height): (usize, usize), boxes: usize) -> Request {
    let mut request = Request::default();
    (request.count, request.width, request.height, request.boxes) = (count, width, height, boxes);
    request
}

/// No clock, so that a busy machine changes nothing.
fn limits(nodes: u64) -> Options {
    Options::default().with_time_limit(None).with_node_limit(nodes)
}

/// Makes the levels, and checks all that is claimed of them but the optimum.
#[track_caller]
fn made(request: &Request, options: &Options) -> Vec<Generated> {
    let batch = generate(request, options).unwrap();
    assert!(batch.shortfall.is_none(), "{}", batch.shortfall.unwrap());
    let fingerprints = HashSet::<_>::from_iter(batch.levels.iter().map(|it| it.fingerprint));
    assert_eq!((batch.levels.len(), fingerprints.len()), (request.count, request.count));
    for made in &batch.levels {
        let level = &made.level;
        assert_eq!(level.to_string().parse().as_ref(), Ok(level));
        assert_eq!((level.width(), level.height()), (request.width, request.height));
        assert_eq!(level.boxes().len(), request.boxes);
        assert!(level.boxes().iter().chain(level.goals()).all(|&square| level.is_floor(square)));
        assert_eq!(made.fingerprint, fingerprint(level));
        let played = replay(level, made.solution.directions()).unwrap();
        assert!(played.solved && played.moves == made.solution && made.solution.pushes() > 0);
        assert!(made.fewest_moves.is_none_or(|moves| moves as usize == made.solution.len()));
        assert!(made.fewest_pushes.is_none_or(|pushes| pushes as usize == made.solution.pushes()));
        for (range, value) in [
            (&request.moves, made.fewest_moves),
            (&request.pushes, made.fewest_pushes),
            (&request.difficulty, made.difficulty.map(u32::from)),
        ] {
            assert!(range.as_ref().is_none_or(|range| range.contains(&value.unwrap())), "{made:?}");
        }
    }
    batch.levels
}

#[track_caller]
fn assert_breadth_first_search_agrees(levels: &[Generated]) {
    for made in levels {
        let shortest = |algorithm| {
            let options = limits(u64::MAX).with_algorithm(algorithm);
            solve(&made.level, &options).unwrap().solution.unwrap()
        };
        if let Some(moves) = made.fewest_moves {
            assert_eq!(shortest(Algorithm::StepBfs).len(), moves as usize);
        }
        if let Some(pushes) = made.fewest_pushes {
            assert_eq!(shortest(Algorithm::PushBfs).pushes(), pushes as usize);
        }
    }
}

#[test]
fn the_optimum_is_true_and_in_range() {
    for (moves, pushes) in [
        (None, None),
        (Some(40..=50), None),
        (Some(7..=7), None),
        (None, Some(20..=u32::MAX)),
        (Some(30..=60), Some(10..=12)),
    ] {
        let mut request = request(5, (9, 7), 3);
        (request.moves, request.pushes) = (moves, pushes);
        let levels = made(&request, &limits(20_000_000));
        let has_pushes = request.pushes.is_some() || request.moves.is_none();
        assert_eq!(levels[0].fewest_pushes.is_some(), has_pushes);
        assert_breadth_first_search_agrees(&levels);
    }
}

#[test]
fn the_difficulty_is_that_of_the_rating() {
    for range in [10..=25, 55..=70] {
        let mut request = request(3, (8, 8), 3);
        request.difficulty = Some(range);
        for made in made(&request, &limits(20_000_000)) {
            let rating = difficulty(&made.level, &Options::default().with_time_limit(None));
            assert_eq!(made.difficulty, Some(rating.unwrap().score));
        }
    }
}

#[test]
fn a_room_too_large_for_a_table_has_a_proved_optimum_too() {
    let mut request = request(2, (18, 14), 9);
    request.pushes = Some(30..=35);
    for made in made(&request, &limits(20_000_000)) {
        let proof = solve(&made.level, &limits(u64::MAX).with_optimal(Metric::Pushes)).unwrap();
        assert_eq!(Some(proof.solution.unwrap().pushes() as u32), made.fewest_pushes);
    }
}

#[test]
fn threads_and_the_count_change_nothing_but_the_seed_does() {
    // So small a board gives many repeats, and they are where threads could differ.
    let mut request = request(60, (6, 5), 1);
    let alone = made(&request, &limits(1_000_000));
    assert_eq!(made(&request, &limits(1_000_000).with_threads(3)), alone);
    request.count = 5;
    assert_eq!(made(&request, &limits(1_000_000)), alone[..5]);
    request.seed = 1;
    assert_ne!(made(&request, &limits(1_000_000)), alone[..5]);
}

#[test]
fn the_hardest_is_longer_and_under_a_node_limit_repeatable() {
    let mut request = request(2, (7, 7), 3);
    let plain = made(&request, &limits(400_000));
    request.hardest = true;
    let hardest = made(&request, &limits(400_000));
    assert_eq!(made(&request, &limits(400_000).with_threads(4)), hardest);
    assert_breadth_first_search_agrees(&hardest);
    let pushes = |levels: &[Generated]| Vec::from_iter(levels.iter().map(|it| it.fewest_pushes));
    assert!(pushes(&hardest).iter().min() > pushes(&plain).iter().max());
}

#[test]
fn excluded_levels_are_not_made() {
    let mut request = request(4, (7, 7), 2);
    request.exclude = made(&request, &limits(1_000_000)).iter().map(|it| it.fingerprint).collect();
    let others = made(&request, &limits(1_000_000));
    assert!(others.iter().all(|it| !request.exclude.contains(&it.fingerprint)));
}

#[test]
fn no_level_is_made_in_an_excluded_room() {
    let mut request = request(30, (6, 6), 1);
    let rooms = |request: &Request| -> HashSet<_> {
        made(request, &limits(1_000_000)).iter().map(|it| room_fingerprint(&it.level)).collect()
    };
    let tested = rooms(&request);
    request.seed = 1;
    assert!(!rooms(&request).is_disjoint(&tested));
    request.exclude_rooms = tested.clone();
    assert!(rooms(&request).is_disjoint(&tested));
}

#[test]
fn a_length_out_of_reach_gives_the_nearest() {
    let mut request = request(3, (6, 6), 2);
    request.pushes = Some(500..=600);
    for threads in [1, 2] {
        let batch = generate(&request, &limits(20_000).with_threads(threads)).unwrap();
        let shortfall = batch.shortfall.unwrap();
        assert_eq!((batch.levels.len(), shortfall.limit), (0, Limit::Nodes));
        let pushes = shortfall.nearest.as_ref().unwrap().fewest_pushes.unwrap();
        assert!(pushes >= 8 && shortfall.to_string().ends_with(&format!("has {pushes} pushes")));
    }
}

#[test]
fn a_board_that_runs_out_of_levels_gives_all_that_it_has() {
    // One goal and one box in a row of four, with the worker behind the box: `@$._`, `@$_.`, `_@$.`.
    let batch = generate(&request(10, (6, 3), 1), &limits(100_000)).unwrap();
    assert_eq!(batch.levels.len(), 3);
    assert!(batch.shortfall.is_some_and(|shortfall| shortfall.met_repeats && shortfall.made == 3));
}

#[test]
fn the_caller_can_stop_it() {
    for threads in [1, 2] {
        let (request, cancel) = (request(usize::MAX, (7, 7), 2), CancelHandle::new());
        let options = limits(1_000_000).with_threads(threads);
        let mut levels = 0;
        let shortfall = generate_each(&request, &options, |event| {
            levels += usize::from(matches!(event, Event::Level(_)));
            if levels == 2 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let shortfall = shortfall.unwrap().unwrap();
        assert_eq!((levels, shortfall.made, shortfall.limit), (2, 2, Limit::Cancelled));

        let shortfall = generate_each(&request, &options.with_cancel(cancel.clone()), |_| {
            cancel.cancel();
            ControlFlow::Continue(())
        });
        assert_eq!(shortfall.unwrap().unwrap().limit, Limit::Cancelled);
    }
}

#[test]
fn cancelling_keeps_the_hardest_so_far() {
    let (mut request, cancel) = (request(3, (7, 7), 3), CancelHandle::new());
    request.hardest = true;
    let mut levels = 0;
    let options = limits(u64::MAX).with_cancel(cancel.clone());
    let shortfall = generate_each(&request, &options, |event| {
        match event {
            Event::Progress { longest: Some(20..) } => cancel.cancel(),
            Event::Level(_) => levels += 1,
            _ => {}
        }
        ControlFlow::Continue(())
    });
    assert_eq!((levels, shortfall.unwrap().unwrap().made), (1, 1));
}

#[test]
fn senseless_requests_are_refused() {
    let fault = |request: &Request| generate(request, &Options::default()).unwrap_err();
    for size in [(4, 4), (2, 9), (65, 10), (0, 0), (usize::MAX, usize::MAX)] {
        assert!(matches!(fault(&request(1, size, 1)), RequestError::Size { .. }));
    }
    for boxes in [0, 8] {
        assert_eq!(fault(&request(1, (5, 5), boxes)), RequestError::Boxes { boxes, most: 7 });
    }
    let mut request = Request::default();
    request.hardest = true;
    assert_eq!(request.check(&limits(1).with_node_limit(None)), Err(RequestError::Endless));
    request.difficulty = Some(101..=200);
    assert_eq!(fault(&request), RequestError::Difficulty);
    request.moves = Some(0..=0);
    assert_eq!(fault(&request), RequestError::Length("moves"));
}

#[test]
fn ranges() {
    for (text, range) in [("5-7", 5..=7), (" 5 – 7 ", 5..=7), ("5", 5..=5), ("5-", 5..=u32::MAX)]
    {
        assert_eq!(parse_range(text), Ok(range));
    }
    for text in ["", "-", "-5", "7-5", "5-7-9", "x", "99999999999"] {
        assert_eq!(parse_range(text), Err(RequestError::Range), "{text}");
    }
}
