//! Levels that start solved, with and without `--require-push`.

use crate::*;

/// The box can be pushed off its goal and back: in two pushes, and six moves at best.
const CIRCULAR: &str = "#######\n#     #\n#@*   #\n#     #\n#######";
const ROUND_TRIP: &str = "RurrdLrl";
const WALLED_IN: &str = "#####\n#@ *#\n#####";

#[test]
fn the_default_is_no_moves_and_the_text_names_the_flag() {
    let folder = Folder::with(&[("a.xsb", CIRCULAR), ("b.xsb", EASY)]);
    let ran = folder.run("solve a.xsb --json").exits(0);
    assert_eq!(["solution", "message"].map(|field| ran.column(field)), ["", "null"]);
    for (arguments, hints) in [
        ("solve a.xsb", true),
        ("optimize a.xsb", true),
        ("solve a.xsb --require-push", false),
        ("solve b.xsb", false),
        ("solve b.xsb --after rRR", false),
    ] {
        let text = folder.run(arguments).exits(0).stdout;
        assert_eq!(text.contains("--require-push"), hints, "{text}");
    }
}

#[test]
fn every_search_finds_a_push_or_proves_that_none_helps() {
    let folder = Folder::with(&[("a.xsb", CIRCULAR), ("b.xsb", WALLED_IN)]);
    let algorithms = ["auto", "step-bfs", "step-dfs", "push-bfs", "push-dfs"];
    let algorithms = algorithms.map(|name| format!("solve --algorithm {name}"));
    let modes = ["pushes", "moves", "pushes-moves", "moves-pushes"];
    let modes = modes.map(|name| format!("solve --optimal {name}"));
    for command in algorithms.iter().chain(&modes).map(String::as_str).chain(["optimize"]) {
        let run = |file| folder.run(&format!("{command} {file} --require-push --json"));
        let solved = run("a.xsb").exits(0);
        let moves = solved.column("solution");
        folder.run(&format!("verify a.xsb --require-push --solution={moves}")).exits(0);
        if command.contains("optimal") {
            assert_eq!(solved.column("pushes"), "2", "{command}");
        }
        assert!(run("b.xsb").exits(1).column("message").contains("with a push"), "{command}");
    }
}

#[test]
fn a_push_among_the_moves_given_counts() {
    let folder = Folder::with(&[("a.xsb", CIRCULAR)]);
    let pushes_after = |moves| {
        let command = format!("solve a.xsb --require-push --optimal pushes --json --after {moves}");
        folder.run(&command).exits(0).column("pushes")
    };
    assert_eq!(["u", "R", ROUND_TRIP].map(pushes_after), ["2", "1", "0"]);
}

#[test]
fn resume_keeps_the_two_rules_apart() {
    let folder = Folder::with(&[("a.sok", CIRCULAR)]);
    let run = |flag: &str| {
        let command = format!("solve a.sok -o a.sok --resume --optimal moves --json {flag}");
        let ran = folder.run(&command).exits(0);
        (ran.column("moves"), ran.column("nodes") == "0")
    };
    assert_eq!(run("--require-push"), ("6".into(), false));
    assert_eq!(run("").0, "0");
    assert_eq!(run("--require-push"), ("6".into(), true));

    fs::write(folder.path("a.sok"), format!("{CIRCULAR}\n\nSolution\n()\nOptimal: moves")).unwrap();
    assert_eq!(run("--require-push"), ("6".into(), false));
}

#[test]
fn optimize_never_replaces_real_moves_with_none() {
    for others in ["", "Solution\n()\n\n"] {
        let text = format!("{CIRCULAR}\n\n{others}Solution\n{ROUND_TRIP}\n");
        let folder = Folder::with(&[("a.sok", &text)]);
        let ran = folder.run("optimize a.sok -o a.sok --json").exits(0);
        assert_eq!(["moves", "pushes", "optimal"].map(|it| ran.column(it)), ["6", "2", "null"]);
        assert_eq!(folder.read("a.sok").contains("()"), !others.is_empty());
    }
}

#[test]
fn optimize_refuses_moves_with_no_push_if_one_is_required() {
    let folder = Folder::with(&[("a.sok", &format!("{CIRCULAR}\n\nSolution\n()\n"))]);
    let run = |more| folder.run(&format!("optimize a.sok --require-push --json {more}"));
    assert_eq!(run("--solution ud").exits(1).column("status"), "unfinished");
    assert_eq!(run("").exits(0).column("pushes"), "2");
}
