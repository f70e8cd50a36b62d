//! Games that outlive the program.

use std::fs;
use std::path::{Path, PathBuf};

use super::*;
use crate::view::saves::{Saveable, Saves};
use crate::view::session::left_off;

/// Plays with the saves in `folder`, and ends as a kill would: with no word to the app.
fn run<G: Playable + Saveable + 'static>(
    folder: &Path,
    deck: Deck<G>,
    play: impl FnOnce(&mut App<G, Play<G>>),
) -> Option<String> {
    let saves = Saves::new(folder.to_owned()).unwrap();
    let mut deck = deck.with_saves(saves.clone());
    deck.first = left_off(&deck).unwrap_or(0);
    play(&mut App::new(deck, 8));
    saves.flush()
}

fn only_file(folder: &Path) -> PathBuf {
    let files = fs::read_dir(folder.join("sokoban")).unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<_> = files.filter(|path| !path.ends_with(".lock")).collect();
    assert_eq!(files.len(), 1, "{files:?}");
    files[0].clone()
}

#[test]
fn a_game_is_resumed_by_its_board_and_can_still_be_undone() {
    let folder = tempfile::tempdir().unwrap();
    run(folder.path(), sokoban_deck(&[YARD], None), |app| _ = app.keys([Right, Right]));
    assert!(fs::read_to_string(only_file(folder.path())).unwrap().contains("Snapshot 2/1\nrR\n"));
    run(folder.path(), sokoban_deck(&[CHUTE, YARD], None), |app| {
        app.shows("2 of 2").shows("2 moves, 1 push").shows("left off").typed("uu").shows("0 moves");
    });
    run(folder.path(), sokoban_deck(&[YARD], None), |app| _ = app.shows("0 moves"));
}

#[test]
fn solutions_are_kept_and_help_is_marked_and_never_displaces_the_players_own() {
    let folder = tempfile::tempdir().unwrap();
    let deck = || sokoban_deck(&[CHUTE], None);
    run(folder.path(), deck(), |app| _ = app.typed("h").settle().keys([Right]));
    run(folder.path(), deck(), |app| {
        app.keys([Right; 3]).shows("The solver helped").shows("best 4/2 with help");
        app.typed("ryyyy").shows("The solver helped");
        app.typed("r").keys([Right, Left, Right, Right, Right, Right]).shows("first without help");
    });
    let text = fs::read_to_string(only_file(folder.path())).unwrap();
    assert!(
        text.contains("Solution 6/2\n") && text.contains("Solution 4/2 (solver-assisted)\n"),
        "{text}"
    );
    run(folder.path(), deck(), |app| {
        app.shows("0 moves, 0 pushes  (best 6/2)").keys([Right; 4]).shows("a new best");
    });
    assert!(!fs::read_to_string(only_file(folder.path())).unwrap().contains("assisted"));
    run(folder.path(), sokoban_deck(&[CHUTE, YARD], None), |app| {
        app.shows("2 of 2").typed("l").shows("1 of 2 solved").shows("✓ Level 1");
    });
}

#[test]
fn the_game_is_saved_while_the_solver_plays() {
    let folder = tempfile::tempdir().unwrap();
    let deck = || tower_deck(3, Variant::Classic, 6);
    run(folder.path(), deck(), |app| {
        app.typed("h").settle().typed("s");
        (0..40).for_each(|_| app.advance(Duration::from_millis(125)));
        app.shows("The solver is playing");
    });
    run(folder.path(), deck(), |app| _ = app.shows("left off").shows("39 moves"));
}

#[test]
fn two_windows_on_one_board_lose_no_solution() {
    let folder = tempfile::tempdir().unwrap();
    let deck = || sokoban_deck(&[CHUTE], None);
    run(folder.path(), deck(), |app| {
        run(folder.path(), deck(), |other| _ = other.keys([Right; 4]));
        app.keys([Right]);
    });
    run(folder.path(), deck(), |app| _ = app.shows("1 move, 0 pushes  (best 4/2)"));
}

#[test]
fn another_windows_game_outlives_a_solution_and_is_set_aside_by_a_move() {
    let folder = tempfile::tempdir().unwrap();
    let (deck, saves) =
        (|| sokoban_deck(&[CHUTE], None), Saves::new(folder.path().into()).unwrap());
    let mut app: App<_, Play<_>> = App::new(deck().with_saves(saves.clone()), 8);
    app.keys([Right; 3]);
    assert_eq!(saves.flush(), None);
    run(folder.path(), deck(), |other| _ = other.typed("r").keys([Right, Left]));
    let file = only_file(folder.path());

    app.keys([Right]).typed("r");
    assert_eq!(saves.flush(), None);
    run(folder.path(), deck(), |app| _ = app.shows("2 moves, 0 pushes  (best 4/2)"));

    app.keys([Right]);
    assert_eq!(saves.flush(), None);
    run(folder.path(), deck(), |app| _ = app.shows("1 move, 0 pushes  (best 4/2)"));
    let aside = fs::read_to_string(file.with_extension("sok.other-window")).unwrap();
    assert!(aside.contains("Snapshot 2/0\nrl\n"), "{aside}");
}

#[test]
fn a_hint_follows_a_saved_solution_where_no_search_could() {
    let folder = tempfile::tempdir().unwrap();
    let solution = [Right, Right, Right, Left, Left, Down, Right, Right];
    run(folder.path(), sokoban_deck(&[YARD], None), |app| _ = app.keys(solution));
    let load = |_| {
        let limits = Limits { node_limit: Some(0), ..Limits::default() };
        Round::new("Yard".into(), Sokoban::new(YARD.parse().unwrap(), true, limits), None)
    };
    run(folder.path(), Deck { len: 1, first: 0, load: Box::new(load) }, |app| {
        app.keys([Down, Right, Right]).typed("h").settle().shows("No solution was found");
        app.typed("b")
            .settle()
            .shows("Went back 1 move to the last position that the search could");
        app.typed("s").settle().shows("Solved in 10 moves");
    });
}

#[test]
fn a_damaged_file_is_told_of_and_set_aside_with_what_can_be_kept() {
    let folder = tempfile::tempdir().unwrap();
    let deck = || sokoban_deck(&[CHUTE], None);
    run(folder.path(), deck(), |app| _ = app.keys([Right; 4]).typed("r").keys([Right, Left]));
    let file = only_file(folder.path());
    let damaged = fs::read_to_string(&file).unwrap().replace("\nrl\n", "\nru\n");
    fs::write(&file, &damaged).unwrap();
    run(folder.path(), deck(), |app| {
        app.shows("is damaged").shows("1 move, 0 pushes  (best 4/2)").keys([Right]);
    });
    assert_eq!(fs::read_to_string(file.with_extension("sok.damaged-1")).unwrap(), damaged);
    run(folder.path(), deck(), |app| _ = app.shows("left off").shows("2 moves"));
}

#[test]
fn play_goes_on_if_nothing_can_be_saved() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let failure = run(file.path(), sokoban_deck(&[CHUTE], None), |app| {
        app.keys([Right; 4]).shows("Solved in 4 moves");
    });
    assert!(failure.unwrap().starts_with("cannot save the game in"));
}

#[test]
fn a_solution_that_could_not_be_saved_is_told_of_until_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let (deck, obstacle) = (|| sokoban_deck(&[CHUTE], None), folder.path().join("sokoban"));
    fs::write(&obstacle, "").unwrap();
    let saves = Saves::new(folder.path().to_owned()).unwrap();
    let mut app: App<_, Play<_>> = App::new(deck().with_saves(saves.clone()), 8);
    app.keys([Right; 4]);
    assert!(saves.flush().is_some() && (app.is_busy() || app.text(120, 24).contains("NOT SAVED")));
    app.settle().shows("Solved in 4 moves").shows("cannot save").typed("r").shows("NOT SAVED");

    fs::remove_file(obstacle).unwrap();
    app.keys([Right]);
    assert_eq!(saves.flush(), None);
    assert!(!app.settle().text(120, 24).contains("NOT SAVED"));
    run(folder.path(), deck(), |app| _ = app.shows("1 move, 0 pushes  (best 4/2)"));
}

#[test]
fn the_games_that_a_release_saved_are_resumed() {
    let released = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/9a886f0/saves");
    let folder = tempfile::tempdir().unwrap();
    for puzzle in ["sokoban", "hanoi"] {
        fs::create_dir(folder.path().join(puzzle)).unwrap();
        for file in fs::read_dir(released.join(puzzle)).unwrap().map(Result::unwrap) {
            fs::copy(file.path(), folder.path().join(puzzle).join(file.file_name())).unwrap();
        }
    }
    for (board, shown) in [
        (" ######|##    ##|#@ $  .#|##    ##| ######", "0 moves, 0 pushes  (best 4/3)"),
        ("7#|#5-##|#@-$3-#|##5-#|-4#--##|3-#--.-#|3-##3-#|4-5#", "2 moves, 1 push"),
    ] {
        run(folder.path(), sokoban_deck(&[board], None), |app| _ = app.shows(shown));
    }
    for (discs, shown) in [(2, "0 moves  (best 3)"), (3, "1 move")] {
        run(folder.path(), tower_deck(3, Variant::Classic, discs), |app| _ = app.shows(shown));
    }
}

#[test]
fn towers_are_remembered_too() {
    let folder = tempfile::tempdir().unwrap();
    let deck = || tower_deck(3, Variant::Classic, 2);
    run(folder.path(), deck(), |app| _ = app.typed("s").settle().typed("r1332"));
    run(folder.path(), deck(), |app| {
        app.shows("2 moves  (best 3 with help)").typed("1323").shows("Solved in 4 moves");
    });
    run(folder.path(), deck(), |app| _ = app.shows("0 moves  (best 4)"));
    fs::write(folder.path().join("hanoi/classic-3-AA-CC.json"), "{").unwrap();
    run(folder.path(), deck(), |app| _ = app.shows("is damaged"));
}
