//! The squares blamed for an unsolvable level, against a search that prunes nothing.

mod reference;

use std::collections::HashSet;

use sokoban_model::{Direction, Level, Square};
use sokoban_search::{Cause, Explanation, Options, explain, solve};

fn why(level: &Level, options: &Options) -> Option<Explanation> {
    explain(level, &solve(level, options).unwrap(), options)
}

/// Every layout that `boxes` can be pushed into, with the other boxes gone.
fn layouts(level: &Level, boxes: &[Square]) -> impl Iterator<Item = Vec<Square>> + use<> {
    let (mut open, mut seen) = (vec![(level.worker(), boxes.to_vec())], HashSet::new());
    while let Some((worker, mut boxes)) = open.pop() {
        boxes.sort();
        if !seen.insert((worker, boxes.clone())) {
            continue;
        }
        for direction in Direction::ALL {
            let next = worker.neighbor(direction);
            let beyond = next.neighbor(direction);
            let has_room = level.is_floor(beyond) && !boxes.contains(&beyond);
            if level.is_floor(next) && (has_room || !boxes.contains(&next)) {
                open.push((
                    next,
                    boxes.iter().map(|&s| if s == next { beyond } else { s }).collect(),
                ));
            }
        }
    }
    seen.into_iter().map(|(_, boxes)| boxes)
}

fn is_dead(level: &Level, boxes: &[Square]) -> bool {
    !layouts(level, boxes).any(|boxes| boxes.iter().all(|&square| level.is_goal(square)))
}

/// A generated room with its boxes moved to squares where none is dead alone.
fn scattered(seed: u64) -> Option<Level> {
    let level = reference::level(seed);
    let all = (0..8).flat_map(|x| (0..7).map(move |y| Square::new(x, y)));
    let is_live = |&s: &Square| level.is_floor(s) && s != level.worker() && !is_dead(&level, &[s]);
    let mut live = Vec::from_iter(all.clone().filter(is_live));
    live.sort_by_key(|s| (u64::from(s.x * 7 + s.y + 1) * (seed + 3)).pow(2) % 101);
    let boxes = live.get(..level.boxes().len())?.to_vec();
    let walls = all.filter(|&square| level.is_wall(square));
    Level::from_squares(walls, level.goals().to_vec(), boxes, level.worker()).ok()
}

#[test]
fn the_culprits_are_a_smallest_dead_set_or_goals_that_nothing_reaches() {
    let mut causes = HashSet::new();
    for level in
        (0..300).flat_map(|seed| scattered(seed).into_iter().chain([reference::level(seed)]))
    {
        let Some(why) = why(&level, &Options::default()) else { continue };
        causes.insert(format!("{:?}", why.cause));
        let boxes = level.boxes();
        assert!(why.is_smallest && !why.culprits.is_empty(), "{level}");
        if why.cause == Cause::UnreachableGoals {
            assert!(why.culprits.iter().all(|&square| level.is_goal(square)), "{level}");
            let mut reached = boxes.iter().flat_map(|&square| layouts(&level, &[square])).flatten();
            assert!(!reached.any(|square| why.culprits.contains(&square)), "{level}");
            continue;
        }
        assert!(why.culprits.iter().all(|square| boxes.contains(square)), "{level}");
        assert!(is_dead(&level, &why.culprits), "{level}");
        for mask in
            (0..1u32 << boxes.len()).filter(|m| m.count_ones() as usize + 1 == why.culprits.len())
        {
            let fewer = (0..boxes.len()).filter(|i| mask >> i & 1 != 0).map(|i| boxes[i]);
            assert!(!is_dead(&level, &Vec::from_iter(fewer)), "{level}");
        }
    }
    assert_eq!(causes.len(), 6, "{causes:?}");
}

#[test]
fn each_cause_has_its_message() {
    for (board, message) in [
        ("#######\n#@.#$ #\n#######", "the box at row 2, column 5 is walled off from the worker"),
        ("#######\n#. @$ #\n#######", "the box at row 2, column 5 can never reach a goal"),
        ("#########\n#@$ $.#.#\n#########", "no box can reach the goal at row 2, column 8"),
        (
            "########\n# $$.. #\n#  @   #\n########",
            "the boxes at row 2, column 3 and row 2, column 4 block each other for good",
        ),
        (
            "########\n# $ $. #\n#      #\n# $ .. #\n#  @   #\n########",
            "the boxes at row 2, column 3 and row 2, column 5 have too few goals within reach",
        ),
        ("####\n#@*#\n####", "no sequence of moves with a push leaves every box on a goal"),
    ] {
        let why = why(&board.parse().unwrap(), &Options::default().with_require_push(true));
        assert_eq!(why.unwrap().to_string(), message);
    }
}

#[test]
fn a_fenced_corner_is_picked_out_from_many_boxes() {
    let level: Level = "\
##############
#  $    .    #
##$#  $ $ $  #
#            #
#  $ $ $ $ $ #
#      @     #
#  ......    #
#  ...       #
#            #
##############"
        .parse()
        .unwrap();
    let why = why(&level, &Options::default()).unwrap();
    assert_eq!(why.culprits, [Square::new(3, 1), Square::new(2, 2)]);
    assert_eq!((why.cause, why.is_smallest), (Cause::Entangled, true));
}

#[test]
fn spent_limits_still_leave_a_dead_set() {
    let level: Level = "########\n# $$.. #\n#  $  .#\n#  @   #\n########".parse().unwrap();
    let outcome = solve(&level, &Options::default()).unwrap();
    let spent = Options::default().with_time_limit(outcome.elapsed);
    let why = explain(&level, &outcome, &spent).unwrap();
    assert!(!why.is_smallest && is_dead(&level, &why.culprits));
}
