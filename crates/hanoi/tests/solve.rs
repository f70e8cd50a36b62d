//! Solutions against published counts, a plain search, and each other.

use std::collections::{HashMap, VecDeque};
use std::ops::ControlFlow;

use hanoi::{
    BigUint, Error, Method, Move, Notation, Peg, Position, Puzzle, Rules, Solution, State, Variant,
    WriteOptions,
};
use proptest::prelude::*;

fn towers(rules: Rules, discs: usize, from: Peg, to: Peg) -> Puzzle {
    let tower = |peg| State::tower(discs, peg).unwrap();
    Puzzle::new(rules, tower(from), tower(to)).unwrap()
}

fn every_rules() -> Vec<Rules> {
    let three = Variant::ALL.iter().map(|&variant| Rules::new(3, variant));
    three
        .chain([4, 5, 9, 16].map(|pegs| Rules::new(pegs, Variant::Classic)))
        .map(Result::unwrap)
        .collect()
}

/// Replays a solution, checks its count, and returns that.
fn replay(puzzle: &Puzzle, solution: &Solution) -> usize {
    let mut position = Position::new(puzzle);
    let played = solution.moves().inspect(|&step| position.apply(step).unwrap()).count();
    assert!(position.is_solved(), "{puzzle:?}");
    assert_eq!(BigUint::from(played), *solution.count(), "{puzzle:?}");
    played
}

/// The distance to every state, by a search that shares no code with the crate's plans.
fn distances(rules: Rules, start: &[Peg]) -> HashMap<Vec<Peg>, usize> {
    let mut found = HashMap::from([(start.to_vec(), 0)]);
    let mut queue = VecDeque::from([(start.to_vec(), 0)]);
    while let Some((state, distance)) = queue.pop_front() {
        for (disc, &from) in state.iter().enumerate() {
            let clear = |peg| !state[..disc].contains(&peg);
            for to in rules.pegs().filter(|&to| clear(from) && clear(to) && rules.allows(from, to))
            {
                let mut next = state.clone();
                next[disc] = to;
                found.entry(next.clone()).or_insert_with(|| {
                    queue.push_back((next, distance + 1));
                    distance + 1
                });
            }
        }
    }
    found
}

fn for_all_pairs(rules: Rules, discs: usize, check: impl Fn(&Puzzle, usize)) {
    let states = distances(rules, &vec![Peg::A; discs]);
    assert_eq!(states.len(), rules.pegs().len().pow(discs as u32));
    for start in states.keys() {
        for (goal, distance) in distances(rules, start) {
            let (start, goal) = (State::new(start.clone()).unwrap(), State::new(goal).unwrap());
            check(&Puzzle::new(rules, start, goal).unwrap(), distance);
        }
    }
}

#[test]
#[ignore = "needs ../shared"]
fn counts_match_the_published_ones_in_shared() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/expected/hanoi.tsv");
    let table = std::fs::read_to_string(path).expect(path);
    assert!(table.lines().count() > 1);
    for row in table.lines().skip(1) {
        let [_, pegs, variant, to, counts] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("bad row {row}");
        };
        let rules = Rules::new(pegs.parse().unwrap(), variant.parse().unwrap()).unwrap();
        let to = to.parse::<State>().unwrap().pegs()[0];
        for (index, count) in counts.split(',').enumerate() {
            let puzzle = towers(rules, index + 1, Peg::A, to);
            let solution = puzzle.solve().unwrap();
            assert_eq!(solution.count().to_string(), count, "{puzzle:?}");
            if count.len() <= 5 {
                replay(&puzzle, &solution);
            }
        }
    }
}

#[test]
fn every_tower_replays_and_is_shortest() {
    for rules in every_rules().into_iter().filter(|rules| rules.pegs().len() <= 5) {
        for (discs, from) in (0..=5).flat_map(|discs| rules.pegs().map(move |from| (discs, from))) {
            let distances = distances(rules, &vec![from; discs]);
            for to in rules.pegs() {
                let puzzle = towers(rules, discs, from, to);
                assert_eq!(replay(&puzzle, &puzzle.solve().unwrap()), distances[&vec![to; discs]]);
            }
        }
    }
}

#[test]
fn frame_stewart_takes_the_best_split() {
    let mut fewer: Vec<u128> = (0..=60).map(|discs| (1 << discs) - 1).collect();
    for pegs in 4..=16 {
        let mut best = vec![0, 1];
        for discs in 2..=60 {
            best.push(
                (1..discs).map(|aside| 2 * best[aside] + fewer[discs - aside]).min().unwrap(),
            );
            let puzzle = Puzzle::tower(Rules::new(pegs, Variant::Classic).unwrap(), discs).unwrap();
            let solution = puzzle.solve().unwrap();
            assert_eq!(replay(&puzzle, &solution) as u128, best[discs]);
            assert_eq!(solution.is_optimal(), pegs == 4);
        }
        fewer = best;
    }
}

#[test]
fn shortest_paths_match_a_search_on_all_pairs() {
    for (pegs, discs) in [(3, 0), (3, 1), (3, 2), (3, 5), (4, 3), (5, 2)] {
        for &variant in Variant::ALL {
            for_all_pairs(Rules::new(pegs, variant).unwrap(), discs, |puzzle, distance| {
                assert_eq!(replay(puzzle, &puzzle.solve().unwrap()), distance, "{puzzle:?}");
            });
        }
    }
}

#[test]
fn small_hints_are_shortest_under_any_rules() {
    for rules in every_rules().into_iter().filter(|rules| rules.pegs().len() <= 4) {
        for_all_pairs(rules, 3, |puzzle, distance| {
            let hint = Position::new(puzzle).hint();
            assert!(hint.is_optimal());
            assert_eq!(replay(puzzle, &hint), distance, "{puzzle:?}");
        });
    }
}

#[test]
fn ten_thousand_discs_are_counted_exactly() {
    let count = |pegs, variant| {
        let puzzle = Puzzle::tower(Rules::new(pegs, variant).unwrap(), 10_000).unwrap();
        puzzle.solve().unwrap().count().clone()
    };
    assert_eq!(count(3, Variant::Classic), BigUint::from(2u8).pow(10_000) - 1u8);
    assert_eq!(count(3, Variant::Adjacent), BigUint::from(3u8).pow(10_000) - 1u8);
    let (mut one_step, mut two_steps) = (BigUint::ZERO, BigUint::ZERO);
    for _ in 0..10_000 {
        (one_step, two_steps) = (&two_steps * 2u8 + 1u8, two_steps * 2u8 + one_step + 2u8);
    }
    assert_eq!(count(3, Variant::Cyclic), two_steps);
    // 140 full rows of the triangle hold 9,870 discs; the other 130 cost 2^140 moves each.
    assert_eq!(count(4, Variant::Classic), (BigUint::from(139u32 + 130) << 140u32) + 1u8);
}

fn by_method(solution: &Solution, method: Method, limit: usize) -> Vec<Move> {
    let mut moves = Vec::new();
    let _ = solution.moves().visit(method, |step| {
        moves.push(step);
        if moves.len() == limit { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    moves
}

#[test]
fn the_methods_agree_and_stop_early() {
    let rules = Rules::default();
    for discs in (0..=9).chain([64, 10_000]) {
        for (from, to) in rules.pegs().flat_map(|from| rules.pegs().map(move |to| (from, to))) {
            let solution = towers(rules, discs, from, to).solve().unwrap();
            let expected: Vec<_> = solution.moves().take(1000).collect();
            for &method in Method::ALL {
                assert_eq!(by_method(&solution, method, 1000), expected, "{method}, {discs} discs");
            }
        }
    }
}

#[test]
fn random_access_matches_playing_through() {
    let scattered =
        Puzzle::new(Rules::default(), "CABAB".parse().unwrap(), "BBCBA".parse().unwrap());
    let towers = every_rules().into_iter().map(|rules| Puzzle::tower(rules, 6));
    for puzzle in towers.chain([scattered]).map(Result::unwrap) {
        let solution = puzzle.solve().unwrap();
        let mut position = Position::new(&puzzle);
        for (played, step) in solution.moves().enumerate() {
            assert_eq!(solution.state_after(played).as_ref(), Ok(position.state()));
            assert_eq!(solution.move_at(played + 1), Ok(step));
            position.apply(step).unwrap();
        }
        assert!(matches!(solution.move_at(0u8), Err(Error::OutOfRange { .. })));
        assert!(matches!(
            solution.state_after(solution.count() + 1u8),
            Err(Error::OutOfRange { .. })
        ));
    }
}

#[test]
fn random_access_reaches_the_end_of_127_discs() {
    for rules in every_rules() {
        let puzzle = Puzzle::tower(rules, 127).unwrap();
        let solution = puzzle.solve().unwrap();
        let near_end = solution.count() - 50u8;
        let state = solution.state_after(near_end.clone()).unwrap();
        let mut position =
            Position::new(&Puzzle::new(rules, state, puzzle.goal().clone()).unwrap());
        solution.moves_after(near_end).unwrap().for_each(|step| position.apply(step).unwrap());
        assert!(position.is_solved());
    }
    let middle = Puzzle::classic(127).unwrap().solve().unwrap().move_at(1u128 << 126);
    assert_eq!(middle, Ok(Move { disc: 127, from: Peg::A, to: Peg::C }));
}

#[test]
fn unsupported_requests_are_errors() {
    let state = |text: &str| text.parse::<State>().unwrap();
    let four = Rules::new(4, Variant::Classic).unwrap();
    assert_eq!(Rules::new(2, Variant::Classic), Err(Error::PegCount(2)));
    assert_eq!(Rules::new(17, Variant::Classic), Err(Error::PegCount(17)));
    assert_eq!(Puzzle::classic(usize::MAX), Err(Error::TooManyDiscs(usize::MAX)));
    assert_eq!("A1".parse::<State>(), Err(Error::NotAPeg('1')));
    assert!(matches!(Puzzle::new(four, state("AE"), state("AA")), Err(Error::NoSuchPeg { .. })));
    assert!(matches!(
        Puzzle::new(four, state("A"), state("AA")),
        Err(Error::DiscCountsDiffer { .. })
    ));
    let moves = Puzzle::tower(four, 3).unwrap().solve().unwrap().moves();
    let visited = moves.visit(Method::Pattern, |_| ControlFlow::<()>::Continue(()));
    assert_eq!(visited, Err(Error::MethodNeedsClassic(Method::Pattern)));
    let tall = Puzzle::classic(128).unwrap().solve().unwrap();
    assert_eq!(tall.state_after(1u8), Err(Error::TooManyDiscsToIndex(128)));
}

#[test]
fn undo_takes_back_a_cyclic_move_and_nothing_else() {
    let puzzle = Puzzle::tower(Rules::new(3, Variant::Cyclic).unwrap(), 2).unwrap();
    let mut position = Position::new(&puzzle);
    let step = position.play(Peg::A, Peg::B).unwrap();
    assert!(position.play(Peg::B, Peg::A).is_err());
    assert!(position.undo(Move { disc: 2, ..step }).is_err());
    position.undo(step).unwrap();
    assert_eq!(position.state(), puzzle.start());
    assert!(position.undo(step).is_err());
}

/// The text that `write` should give, made the slow and obvious way.
fn spelled_out(moves: impl Iterator<Item = Move>, notation: Notation) -> String {
    let each = moves.map(|Move { disc, from, to }| match notation {
        Notation::Arrow => format!("{from} -> {to}\n"),
        Notation::Sentence => {
            format!("Move disk {disc} from Peg {} to Peg {}\n", from.index() + 1, to.index() + 1)
        }
        Notation::Triples => format!("[{disc}, {}, {}]", from.index(), to.index()),
        _ => format!("{{\"disc\":{disc},\"from\":\"{from}\",\"to\":\"{to}\"}}\n"),
    });
    match notation {
        Notation::Triples => format!("[{}]\n", each.collect::<Vec<_>>().join(", ")),
        _ => each.collect(),
    }
}

fn check_text(
    solution: &Solution,
    method: Method,
    notation: Notation,
    skip: usize,
    take: Option<usize>,
) {
    let mut options = WriteOptions::default();
    (options.method, options.notation) = (method, notation);
    (options.skip, options.take) = (skip.into(), take.map(|take| take as u128));
    let mut text = Vec::new();
    solution.write(&mut text, &options).unwrap();
    let expected =
        spelled_out(solution.moves().skip(skip).take(take.unwrap_or(usize::MAX)), notation);
    assert!(text == expected.as_bytes(), "{options:?}");
}

#[test]
fn text_is_right_across_blocks() {
    let classic = Puzzle::classic(16).unwrap().solve().unwrap();
    for (&method, &notation) in Method::ALL.iter().zip(Notation::ALL.iter().rev()) {
        check_text(&classic, method, notation, 0, None);
        check_text(&classic, Method::Auto, notation, 16_380, Some(33_000));
    }
    // Enough different blocks to be formatted in parallel, and to overflow the cache.
    let many_pegs = Puzzle::tower(Rules::new(12, Variant::Classic).unwrap(), 10_000).unwrap();
    check_text(&many_pegs.solve().unwrap(), Method::Auto, Notation::Json, 0, None);
}

fn scattered(rules: Rules, discs: usize) -> impl Strategy<Value = Puzzle> {
    let pegs = prop::collection::vec(prop::sample::select(rules.pegs().collect::<Vec<_>>()), discs);
    (pegs.clone(), pegs).prop_map(move |(start, goal)| {
        Puzzle::new(rules, State::new(start).unwrap(), State::new(goal).unwrap()).unwrap()
    })
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn any_window_is_written_alike_by_every_method(
        puzzle in scattered(Rules::default(), 7),
        notation in prop::sample::select(Notation::ALL),
        skip in 0..128usize,
        take in prop::option::of(0..40usize),
    ) {
        let solution = puzzle.solve().unwrap();
        let skip = skip % (solution.moves().count() + 1);
        for &method in Method::ALL {
            check_text(&solution, method, notation, skip, take);
        }
    }

    #[test]
    fn hints_too_large_to_search_still_reach_the_goal(
        puzzle in prop::sample::select(every_rules()).prop_flat_map(|rules| scattered(rules, 12)),
    ) {
        replay(&puzzle, &Position::new(&puzzle).hint());
    }
}
