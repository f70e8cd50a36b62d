//! Hints and the dead-position check.

mod reference;

use sokoban_model::{Level, Position, Square};
use sokoban_search::{DeadlockDetector, DeadlockKind, Hint, Options, hint};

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
