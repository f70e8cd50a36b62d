//! Pointing, records and hints, through the public API.

use std::collections::{BTreeMap, VecDeque};

use sokoban_model::{Direction, Level, Moves, Position, Square};
use sokoban_play::{
    Attempt, Damage, Record, Rewind, drag_box, drag_targets, export, follow, import, walk_to,
};

const YARD: &str = "########\n#      #\n#@ $ . #\n#  $ . #\n########";
const YARD_SOLUTION: &str = "rRRlldRR";
/// The box must go past a junction and come back, so that the worker can get round it.
const LOOP: &str = "#########\n#@ $    #\n### ##  #\n#   #####\n# $   ..#\n#   #   #\n#########";

fn level(board: &str) -> Level {
    board.parse().unwrap()
}

fn moves(text: &str) -> Moves {
    text.parse().unwrap()
}

fn after(level: &Level, text: &str) -> Position {
    let mut position = Position::new(level);
    for direction in moves(text).directions() {
        position.step(direction).unwrap();
    }
    position
}

fn scores(record: &Record) -> Vec<(usize, usize, bool)> {
    let score = |it: &Attempt| (it.moves.len(), it.moves.pushes(), it.assisted);
    record.solutions().iter().map(score).collect()
}

#[test]
fn a_walk_is_shortest_and_pushes_nothing() {
    let level = level(YARD);
    let walk = |x, y| Some(walk_to(&level, &Position::new(&level), Square::new(x, y))?.to_string());
    assert_eq!(walk(4, 3).unwrap().len(), 6);
    assert_eq!(after(&level, &walk(4, 3).unwrap()).moves().pushes(), 0);
    assert_eq!(walk(1, 2).unwrap(), "");
    assert_eq!([walk(3, 2), walk(0, 0), walk(900, 900)], [None, None, None]);
}

/// The fewest pushes and moves to each square, by relaxing single steps.
fn drags_by_steps(level: &Level, from: Square) -> BTreeMap<Square, (usize, usize)> {
    let (mut best, mut seen) = (BTreeMap::new(), BTreeMap::new());
    let mut queue = VecDeque::from([(Position::new(level), from)]);
    while let Some((position, square)) = queue.pop_front() {
        let cost = (position.moves().pushes(), position.moves().len());
        if seen.get(&position.state()).is_some_and(|&known| known <= cost) {
            continue;
        }
        seen.insert(position.state(), cost);
        best.entry(square).and_modify(|known| *known = cost.min(*known)).or_insert(cost);
        for direction in Direction::ALL {
            let mut next = position.clone();
            match next.step(direction) {
                Ok(step) if !step.push => queue.push_back((next, square)),
                Ok(_) if next.worker() == square => {
                    queue.push_back((next, square.neighbor(direction)));
                }
                _ => {}
            }
        }
    }
    best
}

#[test]
fn a_drag_agrees_with_a_search_over_steps() {
    for level in [YARD, LOOP].map(level) {
        let start = Position::new(&level);
        for &from in level.boxes() {
            let mut expected = drags_by_steps(&level, from);
            for to in (0..10).flat_map(|x| (0..10).map(move |y| Square::new(x, y))) {
                let found = drag_box(&level, &start, from, to);
                let cost = found.as_ref().map(|found| (found.pushes(), found.len()));
                assert_eq!(cost, expected.get(&to).copied(), "{from} to {to}");
                if let Some(found) = found {
                    let end = after(&level, &found.to_string());
                    assert!(end.has_box(to) && *end.moves() == found);
                }
            }
            expected.remove(&from);
            assert_eq!(drag_targets(&level, &start, from), Vec::from_iter(expected.into_keys()));
        }
        assert_eq!(drag_box(&level, &start, level.worker(), Square::new(2, 1)), None);
    }
}

#[test]
fn a_box_outside_the_walls_goes_nowhere() {
    let level = level("#####\n#@$.#*\n#####");
    assert_eq!(drag_targets(&level, &Position::new(&level), Square::new(5, 1)), []);
}

#[test]
fn a_solution_is_joined_wherever_the_boxes_agree() {
    let level = level(YARD);
    let rest =
        |made, solution| Some(follow(&level, &after(&level, made), &moves(solution))?.to_string());
    assert_eq!(rest("", YARD_SOLUTION).unwrap(), YARD_SOLUTION);
    assert_eq!(rest("rRul", YARD_SOLUTION).unwrap().len(), 8);
    assert_eq!(rest("rRRlld", YARD_SOLUTION).unwrap(), "RR");
    assert_eq!(rest("drR", YARD_SOLUTION), None);
    assert_eq!(rest("", "rRR"), None);
    assert_eq!(rest("", "l"), None);
}

#[test]
fn the_solver_never_displaces_the_players_own_best() {
    let mut record = Record::new(level(YARD));
    let mut add = |text: &str, assisted| record.add_solution(Attempt::new(moves(text), assisted));
    assert!(!add("rRR", false) && !add("l", false));
    assert!(add("rlrlrrrlldrr", false));
    assert!(add(YARD_SOLUTION, true));
    assert!(!add(YARD_SOLUTION, true) && !add("rlrlrlrRRlldRR", false));
    assert_eq!(scores(&record), [(12, 4, false), (8, 4, true)]);
    assert_eq!(record.hint(&Position::new(record.level())).unwrap().len(), 8);
    assert!(record.add_solution(Attempt::new(moves(YARD_SOLUTION), false)));
    assert_eq!(scores(&record), [(8, 4, false)]);
}

fn played() -> Record {
    let mut record = Record::new(level(YARD));
    record.title = Some("# Yard\nSolution".to_owned());
    record.add_solution(Attempt::new(moves("rlrRRlldRR"), false));
    record.add_solution(Attempt::new(moves(YARD_SOLUTION), true));
    record.set_game(Attempt::new(moves("drRu"), true)).unwrap();
    record
}

#[test]
fn records_come_back_from_sok_as_they_were() {
    let mut record = played();
    let (read, damage) = Record::from_sok(record.level(), &record.to_sok());
    record.title = Some("# Yard Solution".to_owned());
    assert_eq!((&read, damage), (&record, vec![]));

    let mut short = Record::new(level(LOOP));
    short.set_game(Attempt::new(moves("r"), false)).unwrap();
    assert_eq!(import(&export([&record, &short])), (vec![record, short], vec![]));
}

#[test]
fn damage_costs_only_what_it_touches() {
    let (level, text) = (level(YARD), played().to_sok());
    let read = |old, new| Record::from_sok(&level, &text.replace(old, new));

    let (record, damage) = read("rlrRRlldRR", "rlrRRll");
    assert_eq!((scores(&record), record.game().is_some()), (vec![(8, 4, true)], true));
    assert_eq!(damage[0].to_string(), "Solution 10/4: it does not solve the level");

    let (record, damage) = read("drRU", "drRd");
    assert_eq!((&record.game().unwrap().moves, damage.len()), (&moves("drR"), 1));

    let (record, damage) = read("#@ $", "#  $");
    assert_eq!(scores(&record).len(), 2);
    assert!(matches!(damage[..], [Damage::Unreadable(_)]));

    assert_eq!(read("#      #", "#     ##").1, [Damage::OtherBoard]);
    for junk in ["", "\0\0\0", "<"] {
        let (record, damage) = Record::from_sok(&level, junk);
        assert!(record.is_empty() && damage.len() == 1);
    }
}

#[test]
fn a_key_never_changes() {
    assert_eq!(Record::key(&level("#####\n#@$.#\n#####")), "b1aef2d2ad9f0475");
}

#[test]
fn merging_keeps_the_best_of_both_and_this_game() {
    let mut record = Record::new(level(YARD));
    record.set_game(Attempt::new(moves("u"), false)).unwrap();
    assert!(record.set_game(Attempt::new(moves("l"), false)).is_err());
    record.merge(played());
    assert_eq!((scores(&record).len(), &record.game().unwrap().moves), (2, &moves("u")));

    let mut other = Record::new(level(LOOP));
    other.merge(played());
    assert!(other.is_empty());
}

#[test]
fn rewinding_stops_just_before_the_fatal_push() {
    let game = moves("rRRulDDlu");
    for (fatal, expected) in [(0, None), (2, Some(1)), (3, Some(2)), (7, Some(6)), (99, Some(9))] {
        let mut rewind = Rewind::new(&game);
        while let Some(kept) = rewind.probe() {
            rewind.answer(kept < fatal);
        }
        assert_eq!(rewind.result(), expected);
    }
}
