//! `solve`: results, exit codes and options.

use std::process::Command;

use serde_json::json;

use crate::*;

#[test]
fn the_bare_command_shows_a_solution_and_what_to_try() {
    let run = |arguments: &[&str]| {
        Ran::from(Command::new(env!("CARGO_BIN_EXE_pushpeg")).args(arguments).output().unwrap())
            .exits(0)
            .stdout
    };
    let welcome = run(&[]);
    assert!(
        welcome.contains("Solved in") && welcome.contains("pushpeg sokoban solve"),
        "{welcome}"
    );
    assert!(run(&["completions", "bash"]).contains("--time-limit"));
    assert!(run(&["man"]).contains(".SH \"PUSHPEG SOKOBAN SOLVE\""));
}

#[test]
fn a_result_has_the_fields_of_the_contract() {
    let folder = Folder::with(&[("a.xsb", &collection(&[TURN]))]);
    let mut result =
        folder.run("solve a.xsb --algorithm step-bfs --json").exits(0).results().remove(0);
    assert!(result["nodes"].take().as_u64().unwrap() > 0 && result["seconds"].take().is_f64());
    let expected = json!({"file": "a.xsb", "level": 1, "title": "Level 1", "status": "solved", "solution": "ulDD",
        "moves": 4, "pushes": 2, "optimal": "moves", "nodes": null, "seconds": null, "message": null,
        "limit": null});
    assert_eq!(result, expected);
    let proved = folder.run("solve a.xsb --optimal pushes --json").exits(0);
    assert_eq!(
        (proved.column("optimal"), proved.column("lower_bound")),
        ("pushes".into(), "2".into())
    );
}

#[test]
fn the_worst_result_sets_the_exit_code() {
    let folder = Folder::with(&[("a.xsb", &collection(&[EASY, CORNERED, HARD, NO_WORKER]))]);
    let run = |levels| {
        folder.run(&format!(
            "solve a.xsb --algorithm step-bfs --node-limit 999 --json --level {levels}"
        ))
    };
    run("1").exits(0);
    run("1-2").exits(1);
    run("1-3").exits(3);
    let all = run("1-").exits(2);
    assert_eq!(all.column("status"), "solved,unsolvable,limit,invalid");
    assert_eq!(all.results()[3]["message"], "a.xsb: line 16: no worker (@) on the board");
    assert!(all.results()[1..].iter().all(|result| result["message"].is_string()));
}

#[test]
fn people_get_a_line_per_level_and_a_summary_without_colour() {
    let ran =
        Folder::with(&[("a.xsb", &collection(&[EASY, CORNERED]))]).run("solve a.xsb").exits(1);
    for words in ["Level 1", "3 moves, 2 pushes", "rRR", "Solved 1 of 2 levels", "1 unsolvable"] {
        assert!(ran.stdout.contains(words), "{}", ran.stdout);
    }
    assert!(!ran.stdout.contains('\x1b') && ran.stderr.is_empty());
}

#[test]
fn each_limit_is_named() {
    let folder = Folder::with(&[("a.xsb", HARD)]);
    for (limit, word) in [
        ("--time-limit 50ms", "time"),
        ("--memory-limit 1MiB", "memory"),
        ("--node-limit 50", "node"),
    ] {
        let ran = folder.run(&format!("solve a.xsb --algorithm step-bfs --json {limit}")).exits(3);
        assert!(ran.column("message").contains(word), "{}", ran.stdout);
    }
}

#[test]
fn a_level_that_fills_its_share_of_the_memory_says_how_to_get_more() {
    let folder = Folder::with(&[("a.xsb", &collection(&[HARD, HARD]))]);
    let message = |jobs| {
        let limits = format!("--memory-limit 2MiB --threads 2 --jobs {jobs}");
        folder
            .run(&format!("solve a.xsb --algorithm step-bfs --json {limits}"))
            .exits(3)
            .column("message")
    };
    assert!(message(2).contains("had 1/2 of it; --jobs 1"));
    assert!(!message(1).contains("--jobs"));
}

#[test]
fn bad_arguments_exit_with_2_and_print_no_result() {
    let folder = Folder::with(&[("a.xsb", EASY)]);
    for (arguments, words) in [
        ("--level 0", "counted from 1"),
        ("--level 2", "there is no level 2: a.xsb has 1 level"),
        ("--shard 3/2", "I/N"),
        ("--threads 0", "from 1"),
        ("--time-limit soon", "500ms"),
        ("--memory-limit 512", "unit"),
        ("--resume", "--output"),
        ("--after rrx", "'x'"),
        ("--algorithm push-dfs --optimal moves", "cannot prove"),
    ] {
        assert_eq!(
            folder.run(&format!("solve a.xsb {arguments}")).exits(2).complains(words).stdout,
            ""
        );
    }
}

#[test]
fn folders_standard_input_and_a_missing_file() {
    let folder = Folder::with(&[
        ("set/b.sok", TURN),
        ("set/a.txt", EASY),
        ("set/readme.txt", "Hello."),
        ("set/c.png", EASY),
        ("set/.d.xsb", EASY),
    ]);
    let ran = folder
        .run_on("solve gone.xsb set - --json --jobs 1", EASY)
        .exits(2)
        .complains("gone.xsb")
        .complains("readme.txt");
    assert_eq!(ran.column("file").replace('\\', "/"), "-,set/a.txt,set/b.sok");
    assert_eq!(
        folder.run("solve --level 1-2 --json").exits(0).column("file"),
        "(embedded),(embedded)"
    );
}

#[test]
fn after_solves_on_and_saves_the_whole() {
    let folder = Folder::with(&[("a.xsb", TURN)]);
    let after = |moves| {
        folder.run(&format!(
            "solve a.xsb --algorithm step-bfs --json -o out.sok --resume --after {moves}"
        ))
    };
    assert_eq!(after("du").exits(0).column("solution"), "ulDD");
    assert_eq!(folder.run("verify out.sok --json").exits(0).column("moves"), "6");
    assert!(!folder.read("out.sok").contains("Optimal"));
    assert_eq!(after("duu").column("nodes"), "0");
    assert_eq!(after("l").exits(1).column("status"), "unsolvable");
    assert!(after("uu").exits(2).column("message").contains("step 2"));
}

#[test]
fn moves_may_be_given_in_words() {
    let folder = Folder::with(&[
        ("a.xsb", TURN),
        ("start", "up, left"),
        ("all", "1. up\n2. left\n3. down\n4. down"),
    ]);
    let solution = |command| folder.run(command).exits(0).column("solution");
    assert_eq!(solution("solve a.xsb --after @start --optimal moves --json"), "DD");
    assert_eq!(solution("optimize a.xsb --solution @all --json"), "ulDD");
}

#[test]
fn shards_cover_each_level_once_and_merge_in_order() {
    let folder =
        Folder::with(&[("a.xsb", &corridors(7)), ("b.xsb", &collection(&[TURN, CORNERED]))]);
    let mut covered = Vec::new();
    for shard in 1..=4 {
        let results = folder
            .run(&format!("solve a.xsb b.xsb --shard {shard}/4 --json -o {shard}.sok"))
            .results();
        assert_eq!(results.len(), if shard == 1 { 3 } else { 2 });
        covered
            .extend(results.iter().map(|result| format!("{}{}", result["file"], result["level"])));
    }
    covered.sort();
    covered.dedup();
    assert_eq!(covered.len(), 9);
    folder.run("convert 1.sok 2.sok 3.sok 4.sok --merge -o all.sok").exits(0);
    assert_eq!(folder.run("list all.sok --json").column("solutions"), "1,1,1,1,1,1,1,1,0");
    assert!(
        folder.run("list all.sok --json").column("title").starts_with("Corridor 0,Corridor 1,")
    );
}

#[test]
#[cfg(debug_assertions)]
fn a_panic_spoils_one_level_only() {
    let folder = Folder::with(&[("a.xsb", &corridors(3))]);
    let ran = Ran::from(
        folder
            .command("solve a.xsb --json --jobs 1 -o out.sok")
            .env("PUSHPEG_TEST_PANIC", "2")
            .output()
            .unwrap(),
    )
    .exits(2);
    assert_eq!(ran.column("status"), "solved,error,solved");
    assert_eq!(folder.run("list out.sok --json").column("solutions"), "1,0,1");
}

#[test]
fn logs_go_to_standard_error() {
    let folder = Folder::with(&[("a.xsb", EASY)]);
    assert_eq!(folder.run("solve a.xsb --json -v").exits(0).complains("INFO").results().len(), 1);
    Ran::from(folder.command("solve a.xsb").env("RUST_LOG", "pushpeg=info").output().unwrap())
        .complains("INFO");
}
