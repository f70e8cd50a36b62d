//! Grades and labels, against a plain search of every state.

use std::collections::{HashMap, HashSet, VecDeque};
use std::time::Duration;

use grade::sokoban::{Attempt, Grade, Rules};
use grade::{Oracle, label};
use sokoban_model::{Direction, Entry, Level, Notation, Position, VerdictStatus};
use sokoban_search::{Limit, Metric, Options};

const CORRIDOR: &str = "########\n#@ $ . #\n########";
const ROOM: &str = "#######\n#   # #\n# $$  #\n# .@ .#\n#     #\n#######";

fn children(level: &Level) -> impl Iterator<Item = (Direction, bool, Level)> {
    Direction::ALL.into_iter().filter_map(|way| {
        let mut position = Position::new(level);
        position.step(way).ok().map(|step| (way, step.push, position.to_level()))
    })
}

fn plain_distance(level: &Level, metric: Metric) -> Option<u32> {
    let (mut done, mut open) = (HashSet::new(), VecDeque::from([(level.clone(), 0)]));
    while let Some((level, distance)) = open.pop_front() {
        if Position::new(&level).is_solved() {
            return Some(distance);
        }
        for (_, push, child) in children(&level).filter(|_| !done.contains(&level)) {
            match push || metric == Metric::Moves {
                true => open.push_back((child, distance + 1)),
                false => open.push_front((child, distance)),
            }
        }
        done.insert(level);
    }
    None
}

fn graded(board: &str, notation: Notation, answer: &str, rules: Rules) -> Grade {
    let entry = Entry::parse(board, Notation::Xsb).unwrap();
    Attempt::play(&entry, notation, answer, rules).measure(&Oracle::default(), &Options::default())
}

fn lenient() -> Rules {
    let mut rules = Rules::default();
    (rules.ignore_blocked, rules.stop_when_solved) = (true, true);
    rules
}

#[test]
fn each_ending_has_its_fields() {
    use VerdictStatus::{Illegal, Malformed, Solved, Unfinished};
    let strict = Rules::default();
    for (answer, rules, due) in [
        ("rlrrr", strict, (Solved, None, 5, Some(2), Some(0), None, 1.0)),
        ("rr", strict, (Unfinished, None, 2, None, Some(1), None, 1.0 - 1.0 / 3.0)),
        ("", strict, (Unfinished, None, 0, None, Some(3), None, 0.0)),
        ("rrrrl", strict, (Unfinished, None, 5, None, None, Some(4), 0.0)),
        ("rrrrr", strict, (Illegal, Some(5), 4, None, None, Some(4), 0.0)),
        ("urrr", strict, (Illegal, Some(1), 0, None, Some(3), None, 0.0)),
        ("urrrrr", lenient(), (Solved, None, 3, Some(0), Some(0), None, 1.0)),
        ("I give up.", strict, (Malformed, None, 0, None, Some(3), None, 0.0)),
    ] {
        let Grade { status, step, moves, excess, distance_left, fatal_step, credit, .. } =
            graded(CORRIDOR, Notation::Xsb, answer, rules);
        assert_eq!(
            (status, step, moves, excess, distance_left, fatal_step, credit.unwrap()),
            due,
            "{answer}"
        );
    }
}

#[test]
fn steps_count_the_actions_that_made_no_move() {
    let mut rules = Rules::default();
    assert_eq!(graded(CORRIDOR, Notation::Gym, "[0, 8, 8]", rules).step, Some(3));
    rules.ignore_blocked = true;
    let grade = graded(CORRIDOR, Notation::Gym, "[0, 8, 8, 4, 4, 4]", rules);
    assert_eq!((grade.moves, grade.blocked, grade.fatal_step), (4, 1, Some(6)));
}

#[test]
fn a_level_that_starts_dead_has_step_zero_as_fatal() {
    let grade = graded("######\n#.@$ #\n######", Notation::Xsb, "r", Rules::default());
    assert_eq!((grade.dead, grade.fatal_step, grade.fewest_moves), (Some(true), Some(0), None));
}

#[test]
fn what_is_not_proved_is_left_out() {
    let entry = Entry::parse(ROOM, Notation::Xsb).unwrap();
    let (oracle, options) = (Oracle::default(), Options::default());
    let attempt = Attempt::play(&entry, Notation::Xsb, "r", Rules::default());
    let no_time = options.clone().with_time_limit(Duration::ZERO);
    assert_eq!(&attempt.measure(&oracle, &no_time), attempt.grade());
    let whole = attempt.measure(&oracle, &options);
    assert!(whole.distance_left.is_some());
    assert_eq!(attempt.measure(&oracle, &no_time), whole, "it is kept");
    let level = entry.level.unwrap();
    assert_eq!(label(&level, Metric::Moves, 1, &Oracle::default(), &no_time), Err(Limit::Time));
}

/// An oracle with no memory forgets each room at once, and so never builds a table.
#[test]
fn random_answers_agree_with_a_plain_search_with_and_without_tables() {
    let entry = Entry::parse(ROOM, Notation::Xsb).unwrap();
    let (oracles, mut known) = ([Oracle::default(), Oracle::new(0)], HashMap::new());
    let mut state = 5u32;
    for length in (0..150).map(|round| round % 25) {
        let mut position = Position::new(entry.level.as_ref().unwrap());
        let (mut answer, mut fatal_step, mut left) = (String::new(), None, None);
        for step in 1..=length + 1 {
            state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let way = (state >> 30) as usize;
            answer.push(['l', 'u', 'r', 'd'][way]);
            let _ = position.step(Direction::ALL[way]);
            let level = position.to_level();
            left = *known
                .entry(level)
                .or_insert_with_key(|level| plain_distance(level, Metric::Moves));
            fatal_step = fatal_step.or(left.is_none().then_some(step));
        }
        let mut rules = Rules::default();
        rules.ignore_blocked = true;
        for oracle in &oracles {
            let grade = Attempt::play(&entry, Notation::Xsb, &answer, rules)
                .measure(oracle, &Options::default());
            assert_eq!((grade.distance_left, grade.fatal_step), (left, fatal_step), "{answer}");
        }
    }
    assert_eq!(oracles.map(|oracle| oracle.memory() > 0), [true, false]);
}

#[test]
fn labels_agree_with_a_plain_search() {
    let level: Level = ROOM.parse().unwrap();
    for metric in [Metric::Moves, Metric::Pushes] {
        let labels =
            |radius, oracle| label(&level, metric, radius, &oracle, &Options::default()).unwrap();
        let (near, far) = (labels(1, Oracle::default()), labels(2, Oracle::default()));
        assert_eq!(labels(2, Oracle::new(0)), far);
        let boards: HashSet<_> = far.iter().map(|label| label.board.clone()).collect();
        assert_eq!(boards.len(), far.len());
        assert_eq!(far[..near.len()], near);
        let reached = near.iter().flat_map(|label| children(&label.board)).map(|child| child.2);
        assert_eq!(reached.chain([level.clone()]).collect::<HashSet<_>>(), boards);

        let path = labels(0, Oracle::default());
        assert_eq!((&path[0].board, path[path.len() - 1].distance), (&level, Some(0)));
        assert!(
            path.windows(2)
                .all(|pair| children(&pair[0].board).any(|child| child.2 == pair[1].board))
        );
        assert!(far.iter().any(|label| label.distance.is_none()));
        for label in near {
            assert_eq!(label.distance, plain_distance(&label.board, metric));
            let is_best = |(_, push, child): &(_, bool, Level)| {
                let after = plain_distance(child, metric).filter(|_| label.distance != Some(0));
                after.is_some_and(|after| {
                    Some(after + u32::from(*push || metric == Metric::Moves)) == label.distance
                })
            };
            let best = children(&label.board)
                .filter(is_best)
                .map(|child| ['l', 'u', 'r', 'd'][child.0 as usize]);
            assert_eq!(label.best, String::from_iter(best), "{}", label.board);
        }
    }
}

#[test]
fn a_search_that_reached_the_work_limit_is_not_made_again_until_it_has_much_more() {
    // Large enough that the search outlasts its first look at the limits.
    let board = "\
###########
#@        #
# $ $ $ $ #
#         #
#  #####  #
#         #
# . . . . #
#         #
###########";
    let (level, oracle): (Level, _) = (board.parse().unwrap(), Oracle::default());
    let distance = |options: Options| {
        let start = Position::new(&level);
        oracle.ask(&level, Metric::Moves, &options, |room| room.distance(&start))
    };
    let little = Options::default().with_time_limit(None).with_work_limit(1000);
    assert_eq!(distance(little.clone()), Err(Limit::Time));
    // Any search would now end at the node limit.
    assert_eq!(distance(little.clone().with_node_limit(0)), Err(Limit::Time));
    assert!(distance(little.with_work_limit(None)).unwrap().is_some());
}
