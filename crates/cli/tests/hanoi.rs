//! `pushpeg hanoi`, through the real binary.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

const PUSHPEG: &str = env!("CARGO_BIN_EXE_pushpeg");

struct Run {
    code: i32,
    out: String,
    err: String,
}

fn hanoi(arguments: &str, input: &str) -> Run {
    let mut command = assert_cmd::Command::new(PUSHPEG);
    let output =
        command.arg("hanoi").args(arguments.split(' ')).write_stdin(input).output().unwrap();
    Run {
        code: output.status.code().unwrap(),
        out: String::from_utf8(output.stdout).unwrap(),
        err: String::from_utf8(output.stderr).unwrap(),
    }
}

fn ok(arguments: &str) -> String {
    let run = hanoi(arguments, "");
    assert_eq!((run.code, run.err.as_str()), (0, ""), "{arguments}");
    run.out
}

#[test]
fn solve_prints_each_notation() {
    assert_eq!(ok("solve 2"), "A -> B\nA -> C\nB -> C\n");
    assert_eq!(ok("solve 1 --format sentence"), "Move disk 1 from Peg 1 to Peg 3\n");
    assert_eq!(ok("solve 3 --take 2 --format triples"), "[[1, 0, 2], [2, 0, 1]]\n");
    assert_eq!(ok("solve 1 --format json"), "{\"disc\":1,\"from\":\"A\",\"to\":\"C\"}\n");
    assert_eq!(ok("solve 0"), "");
    assert_eq!(ok("solve 0 --format triples"), "[]\n");
}

#[test]
fn methods_and_threads_change_nothing() {
    let expected = ok("solve 15");
    assert_eq!(expected.lines().count(), 32_767);
    for options in
        ["--method recursive", "--method stack", "--method pattern", "--threads 1", "--threads 9"]
    {
        assert!(ok(&format!("solve 15 {options}")) == expected, "{options}");
    }
}

#[test]
fn every_method_answers_at_once_and_ends_quietly_on_a_closed_pipe() {
    for method in ["auto", "recursive", "stack", "pattern"] {
        let mut child = Command::new(PUSHPEG)
            .args(["hanoi", "solve", "64", "--method", method])
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
        assert_eq!(first.unwrap().unwrap(), "A -> B");
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));

        let middle = (1u128 << 126) - 1;
        let window =
            ok(&format!("solve 127 --method {method} --skip {middle} --take 2 --format triples"));
        assert_eq!(window, "[[127, 0, 2], [1, 1, 0]]\n");
    }
}

#[test]
fn count_and_state_follow_the_puzzle_options() {
    assert_eq!(ok("count 64"), "18446744073709551615\n");
    assert_eq!(ok("count 0"), "0\n");
    assert_eq!(ok("count 10000").len(), 3011 + 1);
    assert_eq!(ok("count 3 --from AAB --to BBA"), "5\n");
    assert_eq!(ok("count 3 --variant cyclic --to B"), "15\n");
    assert_eq!(ok("count 3 --variant adjacent"), "26\n");
    assert_eq!(ok("count 10 --pegs 4"), "49\n");
    assert_eq!(ok("state 3 4"), "BBC\n");
    assert_eq!(ok("state 3 0 --from b"), "BBB\n");
    let last = ok("count 127 --variant adjacent");
    assert_eq!(
        ok(&format!("state 127 {} --variant adjacent", last.trim())).trim(),
        "C".repeat(127)
    );
}

#[test]
fn bad_requests_get_a_reason_and_exit_code_2() {
    for (arguments, reason) in [
        ("solve -1", "from 0 to 10000"),
        ("count 10001", "from 0 to 10000"),
        ("count 3 --pegs 17", "3 to 16 pegs"),
        ("trace 3 --pegs 4", "classic three pegs"),
        ("trace 3 --from AAB", "full tower"),
        ("trace 3 --skip 8", "out of range"),
        ("solve 3 --pegs 4 --method stack --format triples", "use auto"),
        ("solve 3 --from AB", "2 letters"),
        ("solve 0 --to D", "no peg D"),
        ("solve 3 --to A1C", "not a peg"),
        ("solve 3 --skip 8", "out of range"),
        ("solve 3 --take x", "whole number"),
        ("state 3 8", "length is 7"),
        ("state 128 1", "up to 127 discs"),
        ("verify 3 no-such-file", "cannot read no-such-file"),
    ] {
        let run = hanoi(arguments, "");
        assert_eq!((run.code, run.out.as_str()), (2, ""), "{arguments}");
        assert!(run.err.contains(reason), "{arguments}: {}", run.err);
    }
}

#[test]
fn a_count_that_is_not_proved_says_so_beside_its_output() {
    let run = hanoi("count 8 --pegs 5", "");
    assert_eq!((run.code, run.out.as_str()), (0, "23\n"));
    assert!(run.err.contains("not proved"), "{}", run.err);
    assert_eq!(ok("count 3 --pegs 5 --from AAB"), "4\n");
}

#[test]
fn verify_reads_what_solve_writes() {
    for puzzle in [
        "5",
        "4 --variant cyclic",
        "9 --pegs 4",
        "3 --from AAB --to BBA",
        "3 --variant adjacent --from AAB",
        "7 --pegs 4 --variant cyclic",
        "12 --pegs 4 --from ABCDDCBAABCA",
        "8 --pegs 5",
    ] {
        let moves: u64 = hanoi(&format!("count {puzzle}"), "").out.trim().parse().unwrap();
        for format in ["arrow", "sentence", "triples", "json"] {
            let run = hanoi(
                &format!("verify {puzzle} --json"),
                &ok(&format!("solve {puzzle} --format {format}")),
            );
            let expected = json!({"status": "solved", "step": null, "moves": moves, "optimal": true, "message": null});
            assert_eq!((run.code, serde_json::from_str::<Value>(&run.out).unwrap()), (0, expected));
        }
    }
}

#[test]
fn verify_reads_what_powershell_saves() {
    let text = "\u{feff}A -> B\r\nA -> C\r\nB -> C\r\n";
    let mut command = assert_cmd::Command::new(PUSHPEG);
    command.args(["hanoi", "verify", "2"]);
    command.write_stdin(text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    command.assert().success().stdout("solved: 3 moves, optimal\n");
}

#[test]
fn verify_tells_the_outcomes_apart() {
    for (text, code, line) in [
        ("A -> C", 0, "solved: 1 move, optimal\n"),
        ("A -> B\nB -> C", 0, "solved: 2 moves, not optimal\n"),
        ("A -> B", 1, "unfinished: the moves end with 1 disc out of place\n"),
        ("A -> B\nA -> C", 1, "illegal: move 2 (line 2): peg A is empty\n"),
        ("[[1, 0, ?]]", 2, "malformed: move 1 (line 1): \"1, 0, ?]]\" cannot be read as moves\n"),
    ] {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, text).unwrap();
        let mut from_file = Command::new(PUSHPEG);
        let from_file = from_file.args(["hanoi", "verify", "1"]).arg(file.path()).output().unwrap();
        assert_eq!(
            (from_file.status.code(), from_file.stdout.as_slice()),
            (Some(code), line.as_bytes())
        );
        let piped = hanoi("verify 1 -", text);
        assert_eq!((piped.code, piped.out.as_str()), (code, line));
    }
}

#[test]
fn explore_counts_the_layers_on_any_number_of_threads() {
    assert_eq!(
        ok("explore 2 --pegs 4 --json"),
        "{\"radius\":3,\"states\":16,\"layers\":[1,3,6,6]}\n"
    );
    assert_eq!(
        ok("explore 1 --variant adjacent --from B"),
        "distance  states\n       0       1\n       1       2\nradius 1, widest layer 2, 3 in all\n"
    );
    let alone = ok("explore 12 --pegs 4 --threads 1");
    assert!(alone.ends_with("radius 81, widest layer 1174230, 16777216 in all\n"));
    assert_eq!(ok("explore 12 --pegs 4 --threads 2"), alone);
}

#[test]
fn a_search_past_the_memory_limit_is_refused_with_what_it_needs() {
    for command in ["solve", "count", "explore", "replay"] {
        let run = hanoi(&format!("{command} 14 --pegs 4 --variant cyclic --memory-limit 9M"), "");
        let needed = if command == "explore" { "64 MiB" } else { "128 MiB" };
        assert_eq!((run.code, run.out.as_str()), (3, ""));
        assert!(
            run.err.contains(&format!("needs {needed}, and the limit is 9 MiB")),
            "{}",
            run.err
        );
    }
    assert_eq!(hanoi("explore 10000 --pegs 16", "").code, 3);
    let moves = ok("solve 9 --pegs 4 --variant cyclic");
    let unproved = hanoi("verify 9 --pegs 4 --variant cyclic --memory-limit 1K", &moves);
    assert_eq!((unproved.code, unproved.out.ends_with("not known to be optimal\n")), (0, true));
}

#[test]
fn trace_gives_each_move_its_reason() {
    assert_eq!(
        ok("trace 2"),
        "step  disc  move    calls under way
   1     1  A -> B  tower(2, A -> C) > tower(1, A -> B)
   2     2  A -> C  tower(2, A -> C)
   3     1  B -> C  tower(2, A -> C) > tower(1, B -> C)
"
    );
    let stack = ok("trace 2 --method stack");
    assert!(stack.contains("A -> B  disc(2, A -> C)  tower(1, B -> C)\n"), "{stack}");
    assert!(ok("trace 2 --method pattern").contains("the only move that leaves disc 1 on B\n"));
    let last = ok(&format!("trace 64 --method stack --skip {} --json", u64::MAX - 1));
    assert_eq!(
        serde_json::from_str::<Value>(&last).unwrap(),
        json!({"number": u64::MAX, "disc": 1, "from": "B", "to": "C", "tasks": []})
    );
    assert_eq!(ok("trace 10000 --take 2").lines().count(), 3);
    assert_eq!(ok("trace 0"), "");
}

#[test]
fn bare_pushpeg_solves_three_discs() {
    let output = Command::new(PUSHPEG).output().unwrap();
    assert!(String::from_utf8(output.stdout).unwrap().contains(&ok("solve 3")));
}

#[test]
fn grade_gives_a_line_for_each_line() {
    let tasks = [
        json!({ "id": "a", "discs": 2, "answer": "A->C, C->B, A->C, B->C" }),
        json!({ "discs": 4.0, "pegs": 4, "from": 2, "to": 1, "answer": "Move disk 1 from Peg 2 to Peg 3" }),
        json!({ "discs": 2, "from": [1, 2], "to": "C", "variant": "cyclic", "answer": "A->C" }),
        json!({ "discs": -1, "answer": "" }),
        json!({ "discs": 2, "to": "Z", "answer": "" }),
        json!({ "discs": 100, "answer": null }),
    ];
    let run = hanoi("grade", &tasks.map(|task| format!("{task}\n")).concat());
    let grades: Vec<Value> =
        run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let statuses = Vec::from_iter(grades.iter().map(|grade| grade["status"].as_str().unwrap()));
    assert_eq!(statuses, ["solved", "unfinished", "illegal", "invalid", "invalid", "malformed"]);
    let due = json!({
        "id": "a", "status": "solved", "message": null, "step": null, "moves": 4, "excess": 1,
        "distance_left": 0, "fewest_moves": 3, "credit": 1.0, "found_in": "list",
        "read": "A->C, C->B, A->C, B->C",
    });
    assert_eq!((run.code, &grades[0], &grades[1]["distance_left"]), (0, &due, &json!(8)));
    assert!(run.out.contains(&format!(r#""distance_left":{},"#, (1u128 << 100) - 1)));
}
