//! Reverse play, snapshots and what moves in a step.

use std::collections::BTreeSet;

use sokoban_model::{
    Direction, Level, Moves, ReverseMoves, ReversePosition, ReverseStep, Square, replay,
};
use sokoban_play::{
    Attempt, Game, Record, Role, Snapshot, import, meet, move_lists, next_area, pull_box,
    pull_targets, walk_or_jump,
};

const YARD: &str = "########\n#      #\n#@ $ . #\n#  $ . #\n########";
/// Solved, it has three areas, and a box where the worker starts.
const SPLIT: &str = "###########\n# $ +  .$ #\n###########";

fn level(board: &str) -> Level {
    board.parse().unwrap()
}

fn pulled(level: &Level, moves: &str) -> ReversePosition {
    moves.parse::<ReverseMoves>().unwrap().replay(level).unwrap()
}

#[test]
fn games_meet_wherever_their_ways_cross() {
    let level = level(YARD);
    let solution = |forward: &str, backward: &str| {
        let moves = meet(&level, &forward.parse().unwrap(), &backward.parse().unwrap())?;
        assert!(replay(&level, moves.directions()).unwrap().solved);
        Some(moves.pushes())
    };
    assert_eq!(solution("rRR", "[rrrd]LL"), Some(4));
    assert_eq!(solution("rRRR", "[rrrd]LL"), Some(4), "the forward game has gone on");
    assert_eq!(solution("rRR", "[rrrd]LLL"), Some(4), "the backward game has gone on");
    assert_eq!(solution("", "[rrrd]LLurrLL"), Some(4));
    assert_eq!(solution("rR", "[rrrd]LL"), None);
    assert_eq!(solution("rRR", "[]"), None);
    assert_eq!(solution("l", "[rrrd]LL"), None);
}

#[test]
fn the_same_boxes_do_not_meet_if_the_worker_is_cut_off() {
    let level = level("#########\n#@$ .   #\n#########");
    let solution =
        |backward: &str| meet(&level, &"RRR".parse().unwrap(), &backward.parse().unwrap());
    assert_eq!(solution("[rrrr]R"), None);
    assert_eq!(solution("[rr]L").unwrap().to_string(), "RR");
}

#[test]
fn a_box_is_pulled_to_just_the_squares_that_single_steps_reach() {
    let level = level(YARD);
    let (game, from) = (pulled(&level, "[rrrd]L"), Square::new(5, 2));
    let (mut open, mut seen) = (vec![(game.clone(), from)], BTreeSet::new());
    while let Some((game, at)) = open.pop() {
        if !seen.insert((at, game.position().worker())) {
            continue;
        }
        for direction in Direction::ALL {
            let is_behind = at.neighbor(direction) == game.position().worker();
            let pull = is_behind.then_some((ReverseStep::Pull(direction), at.neighbor(direction)));
            for (step, at) in pull.into_iter().chain([(ReverseStep::Walk(direction), at)]) {
                let mut next = game.clone();
                open.extend(next.play(step).ok().map(|()| (next, at)));
            }
        }
    }
    let reached: BTreeSet<_> = seen.iter().map(|&(at, _)| at).filter(|&at| at != from).collect();
    assert_eq!(pull_targets(&level, &game, from), Vec::from_iter(reached.iter().copied()));
    assert!(!reached.is_empty());
    for to in reached {
        let mut after = game.clone();
        pull_box(&level, &game, from, to)
            .unwrap()
            .into_iter()
            .for_each(|step| after.play(step).unwrap());
        assert!(after.position().has_box(to) && !after.position().has_box(from));
    }
}

#[test]
fn the_worker_jumps_only_before_the_first_pull() {
    let level = level(SPLIT);
    let text = |steps: Option<Vec<_>>| Some(ReverseMoves::from_iter(steps?).to_string());
    let mut game = ReversePosition::new(&level);
    assert_eq!(text(walk_or_jump(&level, &game, Square::new(3, 1))).unwrap(), "[l]");
    let (from, to) = (Square::new(7, 1), Square::new(8, 1));
    assert_eq!(text(pull_box(&level, &game, from, to)).unwrap(), "[rrrr]R");
    let mut columns = Vec::new();
    for _ in 0..4 {
        game.jump_to(next_area(&level, game.position()).unwrap()).unwrap();
        columns.push(game.position().worker().x);
    }
    assert_eq!(columns, [1, 5, 8, 1]);

    let game = pulled(&level, "[l]L");
    assert_eq!(walk_or_jump(&level, &game, Square::new(5, 1)), None);
    assert_eq!(pull_box(&level, &game, from, to), None);
    let open = self::level(YARD);
    assert_eq!(next_area(&open, ReversePosition::new(&open).position()), None);
}

#[test]
fn snapshots_come_back_from_sok_whatever_their_names() {
    let mut record = Record::new(level(YARD));
    record.set_game(Attempt::new("r".parse().unwrap(), false)).unwrap();
    assert!(record.set_backward(Attempt::new("[rrrd]L".parse().unwrap(), true)));
    let names =
        ["by the door", "near a solution", "rrUU", "left, up, up", "12/3", "#####", "门口", "a: b"];
    for (index, name) in names.into_iter().enumerate() {
        for moves in ["", "rR", "[]u", "[rrrd]LL"] {
            let attempt = Attempt::new(moves.parse().unwrap(), index % 3 == 0);
            assert!(record.add_snapshot(Snapshot { name: name.to_owned(), attempt }));
        }
    }
    let attempt = Attempt::new("l".parse().unwrap(), false);
    assert!(!record.add_snapshot(Snapshot { name: "illegal".to_owned(), attempt }));
    assert_eq!(import(&record.to_sok()), (vec![record.clone()], vec![]));
    let before = record.clone();
    record.merge(before.clone());
    assert_eq!(record, before);
}

#[test]
fn no_list_of_another_programs_file_is_dropped() {
    let lists = [
        ("Snapshot 1/0", "u", Role::Snapshot),
        ("SaveGame", "rR", Role::Game),
        ("Second try", "drRR", Role::Snapshot),
        ("Solution", "udrRRlldRR", Role::Solution),
        ("Reverse Mode Solution", "[rrrd]LLurrLL\nSolver: other", Role::Solution),
    ];
    let text = lists
        .iter()
        .fold(YARD.to_owned(), |text, (title, moves, _)| format!("{text}\n\n{title}\n{moves}"));
    let read = move_lists(&text).remove(0);
    let found = Vec::from_iter(read.iter().map(|list| (list.name.as_str(), list.role)));
    assert_eq!(found, lists.map(|(title, _, role)| (title, role)));
    assert!(read[4].attempt.assisted && !read[3].attempt.assisted);
    assert_eq!(import(&text).0[0].snapshots().len(), 2);
}

#[test]
fn a_tie_in_moves_and_pushes_goes_to_the_straighter_solution() {
    let mut record = Record::new(level("#######\n#@    #\n#     #\n#   $.#\n#######"));
    let mut add = |moves: &str| record.add_solution(Attempt::new(moves.parse().unwrap(), false));
    assert!(add("rdrdR") && add("ddrrR") && !add("rrddR"));
}

#[test]
fn the_changes_keep_a_drawing_true() {
    let mut game = Game::new(level(YARD));
    let (mut worker, mut boxes) = (game.level().worker(), game.boxes().to_vec());
    let mut check = |game: &Game, moves: &str| {
        for change in game.changes() {
            assert_eq!(std::mem::replace(&mut worker, change.worker.to), change.worker.from);
            if let Some((index, shift)) = change.pushed {
                assert_eq!(std::mem::replace(&mut boxes[index], shift.to), shift.from);
            }
        }
        assert_eq!((worker, &boxes[..]), (game.position().worker(), game.boxes()));
        assert!(boxes.iter().all(|&square| game.position().has_box(square)));
        assert_eq!(game.position().moves().to_string(), moves);
    };
    let play = |game: &mut Game, moves: &str| {
        game.play(moves.parse::<Moves>().unwrap().directions()).is_ok()
    };
    assert!(play(&mut game, "rRRlldRR"));
    check(&game, "rRRlldRR");
    game.undo(usize::MAX);
    check(&game, "");
    assert!(!play(&mut game, "rRRRRR") && play(&mut game, ""));
    check(&game, "");
    game.redo(7);
    check(&game, "rRRlldR");
    assert!(game.can_redo() && play(&mut game, "u") && !game.can_redo());
    check(&game, "rRRlldRu");
}
