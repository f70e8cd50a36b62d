//! Reverse mode, and what saved lists say of themselves.

use sokoban_model::{
    Blocked, Collection, Entry, Format, Level, MovesError, ReverseMoves, ReversePosition,
    SavedMoves, Symmetry, VerdictStatus, VerifyOptions, replay, verify_reverse,
};

use crate::{BOARD, level, only, rewritten};

fn reverse(text: &str) -> ReverseMoves {
    text.parse().unwrap()
}

fn forward(level: &Level, text: &str) -> Option<String> {
    let moves = reverse(text).replay(level).unwrap().to_forward()?;
    let played = replay(level, moves.directions()).unwrap();
    assert!(played.solved && played.moves == moves, "{text}");
    Some(moves.to_string())
}

#[test]
fn a_reverse_solution_turns_forward_however_it_is_written() {
    for text in [
        "[d]RRruuullddUU",
        "<d>2Rr3u2(l)dd\nUU",
        "[]dRRruuullddUU",
        "[llll][rrrrd]RRruuullddUU*ldd",
        "[d]RRruuullddUUrr",
    ] {
        assert_eq!(forward(&level(), text).unwrap(), "uurDDuurrdddlLL", "{text}");
    }
    // A jump after a pull stands for a walk, and a walk home is kept as it was made.
    assert_eq!(forward(&level(), "[d]RR[lu]UU").unwrap(), "uurDDuurrdddlLL");
    assert_eq!(forward(&level(), "[d]RR[lu]UUlddlr").unwrap(), "lruurDDuurrdddlLL");
    assert_eq!(forward(&level(), "[d]RR"), None);
}

#[test]
fn the_worker_must_be_able_to_get_back_to_its_start() {
    let level: Level = "########\n#@ $.  #\n# ## # #\n#      #\n########".parse().unwrap();
    assert_eq!(forward(&level, "[rr]L").unwrap(), "rR");
    let level: Level = "########\n#@ .$  #\n########".parse().unwrap();
    let verdict = verify_reverse(&level, &reverse("[rrr]R"), VerifyOptions::default());
    assert_eq!(verdict.status, VerdictStatus::Unfinished);
    assert!(verdict.message.unwrap().contains("cannot get back"));
}

#[test]
fn illegal_steps_are_named() {
    let on_goal: Level = "######\n#+$  #\n#    #\n######".parse().unwrap();
    let corridor: Level = "########\n#@ .$  #\n########".parse().unwrap();
    for (level, text, step, reason) in [
        (&level(), "[]L", 1, Blocked::NothingToPull),
        (&level(), "[]rr", 2, Blocked::Box),
        (&level(), "[]ll", 2, Blocked::Wall),
        (&level(), "[rr]", 1, Blocked::Landing),
        (&level(), "[99l]", 1, Blocked::Landing),
        (&on_goal, "[]r", 1, Blocked::OnBox),
        (&corridor, "[rrr]R[lll]", 3, Blocked::LateJump),
    ] {
        let illegal = reverse(text).replay(level).unwrap_err();
        assert_eq!((illegal.step, illegal.reason), (step, reason), "{text}");
    }
    assert_eq!(forward(&on_goal, "[r]R").unwrap(), "drruL");
    for text in ["rL", "[r", "[r]]", "[[r]]"] {
        assert_eq!(text.parse::<ReverseMoves>(), Err(MovesError::Jump), "{text}");
    }
    assert_eq!("[]2000(r[l])".parse::<ReverseMoves>(), Err(MovesError::TooManyJumps));
}

#[test]
fn every_step_can_be_undone() {
    let mut game = reverse("[d]RR[lu]UU").replay(&level()).unwrap();
    assert_eq!(format!("{:#}", game.moves().scores()), "7/4/2/1/2/4");
    while game.undo().is_some() {}
    assert_eq!(game, ReversePosition::new(&level()));
}

#[test]
fn named_snapshots_and_reverse_lists_are_saved_and_turned() {
    let mut entry = Entry::new(level());
    entry.solutions.push(SavedMoves::new(&"uur".parse().unwrap()).titled("Snapshot: by the door"));
    entry.solutions.push(SavedMoves::reverse(&reverse("[d]RR[lu]UU")).titled("Dull"));
    entry.solutions.push(SavedMoves::reverse(&ReverseMoves::default()));
    let mut collection = Collection::default();
    collection.entries.push(entry.clone());
    assert_eq!(rewritten(&collection, Format::Sok).entries[0].solutions, entry.solutions);
    assert_eq!(
        Vec::from_iter(entry.solutions.iter().map(SavedMoves::is_snapshot)),
        [true, false, false]
    );
    for symmetry in Symmetry::ALL {
        let turned = entry.solutions[1].transformed(symmetry).unwrap().reverse_moves().unwrap();
        assert!(turned.replay(&level().transformed(symmetry)).unwrap().is_solved());
    }
}

#[test]
fn a_list_says_which_program_found_it() {
    let lists = "Solution\nu\nSolver: YASS 2\n\nSolution\nu\noptimizer: pushpeg\n\n\
        Solution 1/0 (solver-assisted)\nu\n\nSolution\nu\nAuthor: A. Solver\n";
    let entry = only(format!("{BOARD}\n\n{lists}"));
    let programs = Vec::from_iter(entry.solutions.iter().map(SavedMoves::program));
    assert_eq!(programs, [Some("YASS 2"), Some("pushpeg"), Some("pushpeg"), None]);
}
