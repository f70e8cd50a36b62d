//! Hints and the dead-position check.

mod reference;

use sokoban_model::{Collection, Level, Position, Square};
use sokoban_search::{
    Algorithm, DeadlockDetector, DeadlockKind, Hint, HintMemory, LevelTables, Metric, Options, hint,
};

fn diagnosis(board: &str) -> Option<(DeadlockKind, Vec<(u16, u16)>)> {
    let level: Level = board.parse().unwrap();
    let deadlock = DeadlockDetector::new(&level).check(&Position::new(&level))?;
    Some((deadlock.kind, deadlock.boxes.iter().map(|&Square { x, y }| (x, y)).collect()))
}

#[test]
fn each_kind_of_deadlock_names_its_boxes() {
    let cases = [
        ("#######\n#$    #\n# @$..#\n#######", DeadlockKind::DeadSquare, vec![(1, 1)]),
        (
            "########\n# $$ ..#\n# @ $. #\n#      #\n########",
            DeadlockKind::Frozen,
            vec![(2, 1), (3, 1)],
        ),
        (
            "########\n# $ $. #\n# $ .. #\n#  @   #\n########",
            DeadlockKind::Unmatched,
            vec![(2, 1), (4, 1)],
        ),
        (
            "########\n# $   .#\n#$  @  #\n#.     #\n########",
            DeadlockKind::Trapped,
            vec![(2, 1), (1, 2)],
        ),
    ];
    for (board, kind, boxes) in cases {
        assert_eq!(diagnosis(board), Some((kind, boxes)), "{board}");
    }
}

#[test]
fn hints_lead_to_the_goal_through_positions_never_called_dead() {
    for level in (0..150).map(reference::level) {
        let (mut position, mut detector) = (Position::new(&level), DeadlockDetector::new(&level));
        match hint(&position, &Options::default()).unwrap() {
            Hint::Next { push, rest } => {
                assert!(push.pushes() == 1 && push.steps().last().unwrap().push);
                for direction in push.directions().chain(rest.directions()) {
                    assert_eq!(detector.check(&position), None, "{level}");
                    position.step(direction).unwrap();
                }
                assert_eq!(hint(&position, &Options::default()).unwrap(), Hint::Solved);
            }
            Hint::Solved => assert!(position.is_solved()),
            other => {
                assert_eq!((other, reference::optimum(&level, true)), (Hint::Unsolvable, None))
            }
        }
    }
}

/// Makes `steps` steps of each hint, and checks that fewer pushes are left after each push.
fn follow(level: &Level, steps: usize, hint: impl Fn(&Position) -> Hint) {
    let (mut position, mut left) = (Position::new(level), usize::MAX);
    // A new position each time, as a caller that keeps only the board would make.
    while let Hint::Next { push, rest } = hint(&Position::new(&position.to_level())) {
        assert!(rest.pushes() < left, "{level}");
        for step in push.steps().iter().take(steps) {
            position.step(step.direction).unwrap();
            left = if step.push { rest.pushes() } else { left };
        }
    }
    assert!(position.is_solved(), "{level}");
}

#[test]
fn following_hints_always_reaches_the_end() {
    let reported = Collection::parse(include_str!("reported/hint-loop.xsb")).unwrap().entries;
    let pulled = (0..20).map(|seed| reference::pulled(seed, 9, 5).level);
    let options = Options::default().with_time_limit(None);
    for level in reported.into_iter().map(|entry| entry.level.unwrap()).chain(pulled) {
        for steps in [usize::MAX, 1] {
            follow(&level, steps, |position| hint(position, &options).unwrap());
        }
        let cut_short = options.clone().with_optimal(Metric::Pushes).with_work_limit(100_000);
        let tables = LevelTables::new(&level);
        tables.hint(&Position::new(&level), &options).unwrap();
        follow(&level, usize::MAX, |position| tables.hint(position, &cut_short).unwrap());
        let tables = LevelTables::new(&level);
        follow(&level, usize::MAX, |at| tables.search(at, &options).unwrap().run().unwrap().into());
    }
    let blind = options.with_algorithm(Algorithm::PushDfs);
    for level in (1..5).map(reference::level) {
        follow(&level, usize::MAX, |position| hint(position, &blind).unwrap());
    }
}

#[test]
fn a_remembered_solution_serves_only_positions_from_which_it_can_be_played() {
    let (memory, parse) =
        (HintMemory::new(), |row| format!("########\n{row}\n########").parse().unwrap());
    memory.keep(&parse("#@ $  .#"), &"rlrRRR".parse().unwrap());
    memory.keep(&parse("#@$   .#"), &"RR".parse().unwrap());
    let recall = |row| memory.recall(&parse(row)).map(|moves| moves.to_string());
    assert_eq!(recall("#@  $ .#").as_deref(), Some("rrRR"));
    for other in ["#   $@.#", "#@$   .#", "#@ $ . #", "#@    *#"] {
        assert_eq!(recall(other), None, "{other}");
    }
}
