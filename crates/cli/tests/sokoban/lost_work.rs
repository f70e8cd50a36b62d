//! What `-o` must keep, and what it must refuse to touch.

use crate::*;

const LONGER: &str = "########\n#@ $  .#\n########";

/// Runs a command that writes `out.sok` three times, and returns the file, which must not change.
#[track_caller]
fn settled(folder: &Folder, arguments: &str, code: i32) -> String {
    folder.run(arguments).exits(code);
    let first = folder.read("out.sok");
    for _ in 0..2 {
        folder.run(arguments).exits(code);
        assert_eq!(folder.read("out.sok"), first);
    }
    first
}

#[test]
fn edits_to_the_output_are_kept() {
    let edited = format!(
        "Collection: Mine\nFile note of mine.\n\nMy better title\n\n{EASY}\nAuthor: Me\n\
         My precious note.\n\nMy way\nrRR\nA note on it.\n\nLevel 2\n\n{LONGER}\n"
    );
    for command in ["solve --resume", "solve", "optimize"] {
        let folder = Folder::with(&[("a.sok", &collection(&[EASY, LONGER])), ("out.sok", &edited)]);
        let kept = settled(&folder, &format!("{command} a.sok -o out.sok"), 0);
        assert!(edited.lines().all(|line| kept.lines().any(|kept| kept == line)), "{kept}");
        assert!(kept.contains("Also titled: Level 1\n"), "{kept}");
        let listed = folder.run("list out.sok --json");
        assert_eq!(
            ["title", "author", "solutions"].map(|field| listed.column(field)),
            ["My better title,Level 2", "Me,null", "1,1"]
        );
    }
}

#[test]
fn edits_follow_their_levels_when_the_input_is_reordered() {
    let level = |title: &str, board: &str, note: &str| format!("{title}\n\n{board}\n{note}\n\n");
    let earlier = [("One", EASY, "Mine 1."), ("Two", TURN, "Mine 2."), ("Twin", EASY, "Mine 3.")];
    let input = [("Twin", EASY, "New."), ("Two", TURN, ""), ("One", EASY, "")];
    let [earlier, input] = [earlier, input].map(|set| set.map(|(a, b, c)| level(a, b, c)).concat());
    let folder = Folder::with(&[("a.sok", &input), ("out.sok", &earlier)]);
    let kept = settled(&folder, "solve a.sok -o out.sok --resume", 0);
    for (title, board, notes) in
        [("Twin", EASY, "Mine 3.\nNew."), ("Two", TURN, "Mine 2."), ("One", EASY, "Mine 1.")]
    {
        assert!(kept.contains(&level(title, board, notes)), "{kept}");
    }
    assert_eq!(folder.run("list out.sok --json").column("title"), "Twin,Two,One");
}

#[test]
fn the_author_of_one_file_is_not_credited_with_the_levels_of_the_other() {
    let by = |author: &str, board: &str| format!("Author: {author}\n\nOne\n\n{board}\n");
    let folder = Folder::with(&[("a.sok", &by("A", EASY)), ("out.sok", &by("B", TURN))]);
    settled(&folder, "solve a.sok -o out.sok --resume", 0);
    assert_eq!(folder.run("list out.sok --json").column("author"), "A,B");
}

#[test]
fn copies_of_a_board_keep_their_own_solutions() {
    let copy = |index| format!("Copy {index}\n\n{EASY}\n\nSolution\n{}rRR\n\n", "rl".repeat(index));
    let text = (0..30).map(copy).collect::<String>() + &collection(&[EASY, TURN, TURN]);
    for input in ["a.sok", "out.sok", "a.sok out.sok"] {
        let folder = Folder::with(&[("a.sok", &text), ("out.sok", &text)]);
        settled(&folder, &format!("solve {input} -o out.sok --resume --threads 1"), 0);
        assert_eq!(folder.run("list out.sok --json").column("solutions"), ["1"; 33].join(","));
    }
}

#[test]
fn a_copy_takes_the_solution_of_another_unless_that_is_huge() {
    for (detours, moves) in [(2, "7,7"), (60_000, "120003,3")] {
        let text = format!("One\n\n{EASY}\n\nSolution\n{detours}(rl)rRR\n\nTwo\n\n{EASY}\n");
        let folder = Folder::with(&[("out.sok", &text)]);
        settled(&folder, "solve out.sok -o out.sok --resume", 0);
        assert_eq!(folder.run("verify out.sok --json").exits(0).column("moves"), moves);
    }
}

#[test]
fn the_same_rows_as_another_puzzle_do_not_take_a_solution_away() {
    let text = format!("Other\n\n{EASY}\nPuzzle Type: Hexoban\n\n{}", collection(&[EASY, EASY]));
    let folder = Folder::with(&[("a.sok", &text)]);
    settled(&folder, "solve a.sok -o out.sok --resume", 2);
    assert_eq!(folder.run("list out.sok --json").column("solutions"), "0,1,1");
    folder.run("convert out.sok --merge -o all.sok").exits(2);
    assert_eq!(folder.run("list all.sok --json").column("status"), "invalid,ok");
}

#[test]
fn a_board_that_is_kept_as_a_comment_is_kept_once() {
    let rows: String = EASY.lines().map(|row| format!("<L>{row}</L>")).collect();
    let text =
        format!("<SokobanLevels><Level>{rows}</Level><Level><L>ruined</L></Level></SokobanLevels>");
    let folder = Folder::with(&[("a.slc", &text)]);
    for _ in 0..3 {
        folder.run("solve a.slc -o out.sok --resume").exits(2);
        assert_eq!(folder.read("out.sok").matches("ruined").count(), 1);
    }
}

#[test]
fn merging_keeps_each_solution_note_and_name_once() {
    let copy = |index: usize| {
        let moves = "rl".repeat(index % 50);
        format!("Name {}\n\n{EASY}\nNote {}.\n\nSolution\n{moves}rRR\n\n", index % 2, index % 70)
    };
    let folder = Folder::with(&[("a.sok", &(0..200).map(copy).collect::<String>())]);
    let merged = settled(&folder, "convert a.sok --merge -o out.sok", 0);
    assert_eq!(folder.run("list out.sok --json").column("solutions"), "50");
    assert_eq!(["Note ", "Name 0", "Name 1"].map(|text| merged.matches(text).count()), [70, 1, 1]);
}

#[test]
fn levels_that_an_earlier_batch_left_out_go_first() {
    let folder = Folder::with(&[("a.xsb", &collection(&[HARD, EASY, TURN]))]);
    let order = |arguments: &str| {
        let limits = "--algorithm step-bfs --node-limit 999 --threads 1";
        let ran = folder.run(&format!("solve -o out.sok --resume {limits} {arguments}")).exits(3);
        let titles = ran.stdout.lines().filter_map(|line| line.split_once("Level "));
        titles.map(|(_, rest)| &rest[..1]).collect::<String>()
    };
    assert_eq!(order("a.xsb --level 1"), "1");
    assert_eq!(order("a.xsb"), "231");
    assert!(!folder.read("out.sok").contains("Tried"));
    fs::write(folder.path("a.xsb"), collection(&[HARD, EASY, TURN, LONGER])).unwrap();
    assert_eq!(order("a.xsb"), "2341");
}

#[test]
fn what_could_not_be_read_back_is_not_written() {
    let most = sokoban_model::limits::MAX_ENTRY_LINES;
    let text = format!("One\n\n{EASY}\n{}", "x\n".repeat(most - 100));
    let folder = Folder::with(&[("a.sok", &text)]);
    // These moves take more than 100 lines.
    folder
        .run("solve a.sok -o a.sok --after 5000(rl)")
        .exits(2)
        .complains("could not be read back");
    assert_eq!(folder.run("verify a.sok --json").exits(0).column("status"), "solved");

    let notes = |key| (0..most / 2 + 50).map(|index| format!("{key}{index}\n")).collect::<String>();
    let text = format!("One\n\n{EASY}\n{}\nOne\n\n{EASY}\n{}", notes("x"), notes("y"));
    let folder = Folder::with(&[("a.sok", &text), ("out.sok", TURN)]);
    folder.run("convert a.sok --merge -o out.sok").exits(2).complains("could not be read back");
    assert_eq!(folder.read("out.sok"), TURN);
    assert_eq!(folder.names(), ["a.sok", "out.sok"]);
}

#[test]
fn a_file_in_the_place_of_the_journal_is_left_alone() {
    for diary in ["Dear diary\n", "Dear diary", "\n", "# Monday\nRain.\n", "a\tb\tc\n"] {
        let folder = Folder::with(&[("a.xsb", EASY), ("out.sok.journal", diary)]);
        for command in ["solve", "optimize", "convert"] {
            let ran = folder.run(&format!("{command} a.xsb -o out.sok")).exits(2);
            ran.complains("out.sok.journal is in the way, and is not a journal");
            assert_eq!(folder.read("out.sok.journal"), diary);
            assert_eq!(folder.names(), ["a.xsb", "out.sok.journal"]);
        }
    }
}

#[test]
fn a_journal_torn_in_its_first_line_is_cleared() {
    for torn in ["#######|#@ $", "#######|#@ $ .#|#######\t-\trR", "\0\0\0\0"] {
        let folder = Folder::with(&[("out.sok", EASY), ("out.sok.journal", torn)]);
        folder.run("solve out.sok -o out.sok --resume").exits(0);
        assert_eq!(folder.names(), ["out.sok"]);
    }
}

#[test]
#[cfg(unix)]
fn a_link_in_the_place_of_the_journal_is_not_followed() {
    for target in ["thesis", "empty", "missing"] {
        let folder = Folder::with(&[("a.xsb", EASY), ("empty", ""), ("thesis", "Chapter 1")]);
        std::os::unix::fs::symlink(target, folder.path("out.sok.journal")).unwrap();
        folder.run("solve a.xsb -o out.sok").exits(2).complains("is a symbolic link");
        assert_eq!([folder.read("thesis"), folder.read("empty")], ["Chapter 1", ""]);
        assert_eq!(folder.names(), ["a.xsb", "empty", "out.sok.journal", "thesis"]);
    }
}

#[test]
#[cfg(unix)]
fn the_owner_and_the_mode_are_kept() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
    let folder = Folder::with(&[("a.sok", EASY)]);
    let file = folder.path("a.sok");
    fs::set_permissions(&file, fs::Permissions::from_mode(0o664)).unwrap();
    // Only root can give a file away.
    if rustix::process::geteuid().is_root() {
        chown(&file, Some(1234), Some(5678)).unwrap();
    }
    let rights = || fs::metadata(&file).map(|it| (it.uid(), it.gid(), it.mode())).unwrap();
    let before = rights();
    for command in ["solve", "optimize", "convert"] {
        folder.run(&format!("{command} a.sok -o a.sok")).exits(0);
        assert_eq!(rights(), before, "{command}");
    }
}
