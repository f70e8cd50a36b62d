//! `-o` and `--resume`.

use crate::*;

#[test]
fn the_output_has_every_level_in_input_order() {
    let folder = Folder::with(&[("a.xsb", &corridors(300))]);
    folder.run("solve a.xsb -o out.sok --threads 4").exits(0);
    assert_eq!(
        folder.run("verify out.sok --json").exits(0).column("title"),
        folder.run("list a.xsb --json").column("title")
    );
    assert_eq!(folder.names(), ["a.xsb", "out.sok"]);
    folder.run_on("solve - -o piped.sok --threads 1", &corridors(300)).exits(0);
    assert_eq!(folder.read("piped.sok"), folder.read("out.sok"));
}

#[test]
fn the_output_may_be_the_input() {
    let text = format!(
        "Notes on all.\n\nOne\n{EASY}\nA note.\n\nSolution\nrlrRR\n\nReverse\n[]L\n\nTwo\n{NO_WORKER}\n\nThree\n{TURN}\n"
    );
    let folder = Folder::with(&[("a.sok", &text)]);
    folder.run("solve a.sok --level 1 -o ./a.sok").exits(0);
    let once = folder.read("a.sok");
    assert_eq!(folder.run("list a.sok --json").column("solutions"), "3,0,0");
    assert!(text.lines().all(|line| once.lines().any(|kept| kept == line)), "{once}");
    folder.run("solve a.sok --level 1 -o a.sok").exits(0);
    assert_eq!(folder.read("a.sok"), once);
}

#[test]
fn the_output_may_be_one_of_several_inputs() {
    let folder = Folder::with(&[("a.xsb", EASY), ("b.sok", TURN)]);
    let ran = folder.run("solve a.xsb b.sok -o b.sok --json").exits(0);
    assert_eq!(
        ["file", "level", "pushes"].map(|field| ran.column(field)),
        ["a.xsb,b.sok", "1,1", "2,2"]
    );
    assert_eq!(folder.run("verify b.sok --json").exits(0).column("status"), "solved,solved");
}

#[test]
fn an_input_is_not_rewritten_without_one_of_its_levels() {
    let rows: String = EASY.lines().map(|row| format!("<L>{row}</L>")).collect();
    let text =
        format!("<SokobanLevels><Level><L>ruined</L></Level><Level>{rows}</Level></SokobanLevels>");
    let folder = Folder::with(&[("a.txt", &text)]);
    folder.run("solve a.txt -o a.txt").exits(2).complains("would lose 1 damaged board");
    assert_eq!(folder.read("a.txt"), text);
}

#[test]
fn an_earlier_output_loses_nothing() {
    let earlier =
        format!("Gone\n{CORNERED}\n\nSnapshot\nl\n\nOld name\n{EASY}\n\nMine\nrlrRR\nMy note.\n");
    let folder =
        Folder::with(&[("a.xsb", &collection(&[TURN, EASY, NO_WORKER])), ("out.sok", &earlier)]);
    for _ in 0..2 {
        folder.run("solve a.xsb -o out.sok").exits(2).complains("1 level found in no input");
        let listed = folder.run("list out.sok --json");
        assert_eq!(
            (listed.column("title"), listed.column("solutions")),
            ("Level 1,Old name,Level 3,Gone".into(), "1,2,0,1".into())
        );
        assert!(folder.read("out.sok").contains("Mine\nrlrRR\nMy note.\n"));
    }
}

#[test]
fn a_folder_does_not_feed_on_its_own_output() {
    let folder = Folder::with(&[("set/a.xsb", EASY)]);
    for _ in 0..2 {
        assert_eq!(folder.run("solve set -o set/out.sok --json").exits(0).results().len(), 1);
    }
}

#[test]
fn resume_matches_by_board_and_trusts_only_what_replays() {
    let earlier = format!("{TURN}\n\nSolution\nulD\n\n{EASY}\n\nSolution\nrlrrr\n");
    let folder = Folder::with(&[("a.xsb", &collection(&[EASY, TURN])), ("out.sok", &earlier)]);
    let results = folder.run("solve a.xsb -o out.sok --resume --json").exits(0).results();
    assert!(
        results[0]["nodes"] == 0 && results[0]["solution"] == "rlrRR" && results[1]["nodes"] != 0,
        "{results:?}"
    );
    assert_eq!(
        folder.run("solve a.xsb -o out.sok --resume --json").exits(0).column("nodes"),
        "0,0"
    );
}

#[test]
fn resume_with_optimal_skips_only_what_was_proved_for_that_mode() {
    let folder = Folder::with(&[("a.sok", &format!("{TURN}\n\nSolution\nulDD\n"))]);
    let skipped = |mode| {
        let algorithm = if mode == "moves" { "step-bfs" } else { "push-bfs" };
        let ran = folder
            .run(&format!(
                "solve a.sok -o a.sok --resume --json --optimal {mode} --algorithm {algorithm}"
            ))
            .exits(0);
        assert_eq!(ran.column("optimal"), mode);
        ran.column("nodes") == "0"
    };
    assert_eq!(
        ["pushes", "pushes", "moves", "moves", "pushes"].map(skipped),
        [false, true, false, true, true]
    );
}

#[test]
fn a_level_that_starts_solved_is_unfinished_until_its_empty_solution_is_saved() {
    let folder = Folder::with(&[("a.xsb", "#####\n#@* #\n#####")]);
    let unsaved = folder.run("verify a.xsb --json").exits(1);
    assert_eq!(["status", "moves"].map(|field| unsaved.column(field)), ["unfinished", "0"]);
    folder.run("verify a.xsb --solution=").exits(0);
    folder.run("solve a.xsb -o out.sok --optimal moves").exits(0);
    for options in ["--resume", ""] {
        let ran = folder.run(&format!("solve a.xsb -o out.sok --json {options}")).exits(0);
        assert_eq!(ran.column("optimal") == "moves", options == "--resume");
        let saved = folder.run("verify out.sok --json").exits(0);
        assert_eq!(["status", "moves"].map(|field| saved.column(field)), ["solved", "0"]);
    }
}

#[test]
fn a_torn_or_false_journal_line_is_ignored() {
    let key = |board: &str| board.replace('\n', "|");
    let journal = format!("{0}\t-\trRR\nrubbish\n{1}\t-\tulD\n{1}\t-\tulDD", key(EASY), key(TURN));
    let folder =
        Folder::with(&[("out.sok", &collection(&[EASY, TURN])), ("out.sok.journal", &journal)]);
    assert_eq!(folder.run("list out.sok --json").exits(0).column("solutions"), "1,0");
    folder.run("solve out.sok -o out.sok --resume").exits(0);
    assert_eq!(folder.run("list out.sok --json").column("solutions"), "1,1");
    assert_eq!(folder.names(), ["out.sok"]);
}

#[test]
fn an_output_that_cannot_be_used_is_refused_before_any_search() {
    let folder = Folder::with(&[("a.xsb", EASY), ("letter.txt", "Dear reader")]);
    for (output, words) in [
        ("letter.txt", "will not overwrite"),
        ("gone/out.sok", "cannot write"),
        (".", "not a regular file"),
        ("out.slc", "cannot hold"),
    ] {
        assert_eq!(
            folder.run(&format!("solve a.xsb -o {output}")).exits(2).complains(words).stdout,
            ""
        );
    }
    folder.run("solve gone.xsb -o out.sok").exits(2).complains("gone.xsb");
    assert_eq!(folder.names(), ["a.xsb", "letter.txt"]);
    assert_eq!(folder.read("letter.txt"), "Dear reader");
}

#[test]
#[cfg(unix)]
fn a_link_is_written_through_and_permissions_stay() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::with(&[("a.sok", EASY)]);
    fs::set_permissions(folder.path("a.sok"), fs::Permissions::from_mode(0o600)).unwrap();
    symlink("a.sok", folder.path("link.sok")).unwrap();
    folder.run("solve a.sok -o link.sok").exits(0);
    folder.run("verify a.sok").exits(0);
    assert!(folder.path("link.sok").is_symlink());
    assert_eq!(fs::metadata(folder.path("a.sok")).unwrap().permissions().mode() & 0o777, 0o600);
}
