//! The breadth-first search, against a plain one and against published values.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use hanoi::{
    BigUint, Error, Peg, Position, Puzzle, Rules, SearchOptions, Solution, State, Variant,
};

fn puzzle(pegs: usize, variant: Variant, discs: usize, from: &str, to: &str) -> Puzzle {
    Puzzle::between(Rules::new(pegs, variant).unwrap(), discs, Some(from), Some(to)).unwrap()
}

fn replay(puzzle: &Puzzle, solution: &Solution) -> usize {
    let mut position = Position::new(puzzle);
    let played = solution.moves().inspect(|&step| position.apply(step).unwrap()).count();
    assert!(position.is_solved(), "{puzzle:?}");
    assert_eq!(BigUint::from(played), *solution.count(), "{puzzle:?}");
    played
}

/// The distance to each state by its number, from a search with a queue.
fn plain_search(puzzle: &Puzzle) -> Vec<u32> {
    let (rules, pegs) = (puzzle.rules(), puzzle.rules().pegs().len());
    let start = puzzle.start().pegs().iter().rfold(0, |code, peg| code * pegs + peg.index());
    let mut distances = vec![u32::MAX; pegs.pow(puzzle.discs() as u32)];
    distances[start] = 0;
    let mut queue = VecDeque::from([start]);
    while let Some(code) = queue.pop_front() {
        let mut covered = [false; 16];
        for place in (0..puzzle.discs() as u32).map(|disc| pegs.pow(disc)) {
            let from = code / place % pegs;
            if std::mem::replace(&mut covered[from], true) {
                continue;
            }
            for to in rules.pegs().filter(|&to| rules.allows(Peg::new(from).unwrap(), to)) {
                let next = code - from * place + to.index() * place;
                if !covered[to.index()] && distances[next] == u32::MAX {
                    distances[next] = distances[code] + 1;
                    queue.push_back(next);
                }
            }
        }
    }
    distances
}

/// Each has more than one block, and between them they have 0 to 15 spare pegs.
#[test]
fn layers_and_paths_match_a_plain_search() {
    use Variant::{Adjacent, Classic, Cyclic};
    let options = SearchOptions::default();
    for (pegs, variant, from) in [
        (3, Classic, "BBBBBBBBBBBB"),
        (3, Cyclic, "ABCCBAABCAB"),
        (4, Classic, "CCCCCCCCCCC"),
        (4, Classic, "ADDADAAADD"),
        (4, Cyclic, "ABDCBAADCB"),
        (4, Adjacent, "BBBBBBBBBB"),
        (5, Classic, "BBBBBBBBB"),
        (6, Cyclic, "FABCAAE"),
        (7, Classic, "CCGCCGC"),
        (9, Adjacent, "ACEGIB"),
        (16, Classic, "HHHHH"),
    ] {
        let whole = puzzle(pegs, variant, from.len(), from, "A");
        let distances = plain_search(&whole);
        let mut layers = vec![0; *distances.iter().max().unwrap() as usize + 1];
        distances.iter().for_each(|&distance| layers[distance as usize] += 1);
        let found = whole.explore(&options).unwrap();
        assert_eq!((found.radius + 1, found.layers), (layers.len() as u64, layers), "{whole:?}");

        let scattered = (1..4).map(|turn| turn * 1_000_003 % distances.len());
        for code in scattered.chain([0, 1, distances.len() - 1]) {
            let digit = |disc| Peg::new(code / pegs.pow(disc) % pegs).unwrap();
            let goal = State::new((0..from.len() as u32).map(digit).collect()).unwrap();
            let part = Puzzle::new(whole.rules(), whole.start().clone(), goal).unwrap();
            assert_eq!(part.distance(&options), Ok(distances[code].into()), "{part:?}");
            assert_eq!(replay(&part, &part.solve().unwrap()), distances[code] as usize);
        }
    }
}

#[test]
fn the_smallest_puzzles_are_explored() {
    let layers = |discs| Puzzle::classic(discs).unwrap().explore(&SearchOptions::quick());
    assert_eq!(layers(0).unwrap().layers, [1]);
    assert_eq!(layers(1).unwrap().layers, [1, 2]);
}

#[test]
#[ignore = "needs ../shared"]
fn four_pegs_match_the_published_values_in_shared() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/expected/hanoi-four-pegs.tsv");
    let table = std::fs::read_to_string(path).expect(path);
    let options = SearchOptions::default();
    assert_eq!(table.lines().count(), 16);
    for row in table.lines().skip(1) {
        let cells: Vec<u64> = row.split_whitespace().map(|cell| cell.parse().unwrap()).collect();
        let discs = cells[0] as usize;
        let found = puzzle(4, Variant::Classic, discs, "A", "D").explore(&options).unwrap();
        assert_eq!([found.radius, *found.layers.iter().max().unwrap()], cells[1..3], "{row}");
        if discs == 15 {
            // Korf's anomaly: these states are further away than the goal.
            assert_eq!(found.layers[130], 588);
        }
        let variants = [(Variant::Adjacent, "D"), (Variant::Cyclic, "B"), (Variant::Cyclic, "C")];
        for ((variant, to), &moves) in variants.into_iter().zip(&cells[3..]) {
            let puzzle = puzzle(4, variant, discs, "A", to);
            assert_eq!(replay(&puzzle, &puzzle.solve().unwrap()) as u64, moves, "{puzzle:?}");
        }
    }
}

#[test]
fn a_search_proves_frame_stewart_on_five_pegs() {
    let tower = puzzle(5, Variant::Classic, 10, "A", "E");
    assert_eq!(tower.distance(&SearchOptions::default()), Ok(31u8.into()));
}

#[test]
fn large_discs_that_are_home_cost_nothing() {
    let (from, to) = ("ABC".to_owned() + &"D".repeat(9997), "D".repeat(10_000));
    let nearly = puzzle(4, Variant::Classic, 10_000, &from, &to);
    assert_eq!(replay(&nearly, &nearly.solve_with(&SearchOptions::quick()).unwrap()), 3);
}

#[test]
fn too_large_a_puzzle_is_refused_with_a_size_that_will_do() {
    let limit = |bytes| SearchOptions::default().with_memory_limit(bytes);
    for (pegs, variant, discs) in
        [(3, Variant::Adjacent, 9), (4, Variant::Classic, 12), (4, Variant::Cyclic, 10)]
    {
        let puzzle = puzzle(pegs, variant, discs, "A", "B");
        let Err(Error::TooLarge { needed, limit: 1000 }) = puzzle.explore(&limit(1000)) else {
            panic!("{puzzle:?}");
        };
        assert!(puzzle.explore(&limit(needed as usize)).is_ok(), "{puzzle:?}");
    }
    for (pegs, discs) in [(3, 40), (4, 32), (16, 17), (16, 10_000)] {
        let refused = puzzle(pegs, Variant::Classic, discs, "A", "B").explore(&limit(usize::MAX));
        assert!(refused.unwrap_err().to_string().contains("more memory than any machine has"));
    }
}

#[test]
fn progress_can_cancel() {
    let options = SearchOptions::default().with_progress(|progress| {
        assert!(progress.states <= progress.total && progress.depth <= 9);
        if progress.depth == 9 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    let puzzle = puzzle(4, Variant::Cyclic, 8, "A", "C");
    assert_eq!(puzzle.explore(&options), Err(Error::Cancelled));
    assert_eq!(puzzle.solve_with(&options).err(), Some(Error::Cancelled));
}

#[test]
fn without_a_search_a_hint_still_reaches_the_goal() {
    let no_search = SearchOptions::default().with_memory_limit(0);
    for (pegs, &variant) in (4..=6).flat_map(|pegs| Variant::ALL.iter().map(move |it| (pegs, it))) {
        for (from, to) in [("ADBCA", "CCADB"), ("DDDDA", "A"), ("BACDB", "D")] {
            let puzzle = puzzle(pegs, variant, 5, from, to);
            let hint = Position::new(&puzzle).hint_with(&no_search);
            let played = replay(&puzzle, &hint);
            assert_eq!(hint.move_at(played).ok(), hint.moves().last());
        }
    }
    let tall = puzzle(16, Variant::Cyclic, 64, "A", "P");
    let (mut position, hint) = (Position::new(&tall), Position::new(&tall).hint());
    hint.moves().take(10_000).for_each(|step| position.apply(step).unwrap());
    assert!(!hint.is_optimal());
}
