//! Files in the forms that real levels and answers have, through the real binary. They are model-made.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use serde_json::Value;

const PUSHPEG: &str = env!("CARGO_BIN_EXE_pushpeg");

/// What `pushpeg` prints when run in `reported/`.
fn output(arguments: &str, input: impl Into<Vec<u8>>) -> String {
    let mut command = assert_cmd::Command::new(PUSHPEG);
    command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/reported"));
    let output = command.args(arguments.split(' ')).write_stdin(input).output().unwrap();
    String::from_utf8(output.stdout).unwrap()
}

/// One field of every JSON result, joined by commas.
fn column(arguments: &str, field: &str) -> String {
    column_on(arguments, "", field)
}

fn column_on(arguments: &str, input: impl Into<Vec<u8>>, field: &str) -> String {
    let value = |line| match &serde_json::from_str::<Value>(line).unwrap()[field] {
        Value::String(text) => text.clone(),
        other => other.to_string(),
    };
    output(&format!("{arguments} --json"), input).lines().map(value).collect::<Vec<_>>().join(",")
}

#[test]
fn right_hanoi_answers_are_solved() {
    for name in [
        "skipped-legal-line",
        "json-string",
        "comment-in-list",
        "answer-tags",
        "arrow-in-heading",
        "a-to-b",
        "source-destination",
        "numbered-arrows",
        "pairs",
        "latex",
        "csv-with-pegs",
        "discs-from-zero",
        "tag-mentioned-after",
        "hash-and-dashes",
    ] {
        let verdict = output(&format!("hanoi verify 2 hanoi-{name}.txt"), "");
        assert_eq!(verdict, "solved: 3 moves, optimal\n", "{name}");
    }
}

#[test]
fn wrong_hanoi_answers_are_not() {
    for (discs, name, start) in [
        (2, "wrong-disk-label", "illegal: move 1 (line 1)"),
        (2, "skipped-illegal-line", "illegal: move 2 (line 2)"),
        (2, "disc-and-target", "malformed"),
        (2, "no-answer", "malformed"),
        (3, "states", "malformed: the text holds no moves"),
    ] {
        let verdict = output(&format!("hanoi verify {discs} hanoi-{name}.txt"), "");
        assert!(verdict.starts_with(start), "{name}: {verdict}");
    }
}

#[test]
fn an_outline_or_a_recap_is_not_the_answer() {
    assert_eq!(column("hanoi verify 3 hanoi-recap-below-list.txt", "status"), "solved");
    let outlined = "hanoi verify 2 --from 2 --to 1 hanoi-outline-above-list.txt";
    assert_eq!(column(outlined, "status"), "solved");
}

#[test]
fn replies_get_the_grades_that_their_ids_ask_for() {
    let statuses = |arguments: &str| {
        let status = |line| serde_json::from_str::<Value>(line).unwrap()["status"].to_string();
        Vec::from_iter(output(arguments, "").lines().map(status)).join(" ").replace('"', "")
    };
    for (arguments, due) in [
        (
            "sokoban grade sokoban-replies.jsonl",
            "unfinished solved illegal malformed solved solved solved solved illegal solved malformed solved",
        ),
        ("hanoi grade hanoi-replies.jsonl", "solved illegal solved"),
        ("hanoi grade hanoi-state-as-stacks.jsonl", "unfinished solved"),
        ("sokoban grade lmgame.jsonl --blocked ignore", "unfinished unfinished solved solved"),
        ("sokoban grade board-as-cells.jsonl", "solved"),
        ("sokoban grade board-as-cells.jsonl --answer-in tags", "malformed"),
        (
            "sokoban grade grade-own-symbols.jsonl --symbols wall=X,floor=E,worker=I,box=B,goal=T",
            "solved",
        ),
    ] {
        assert_eq!(statuses(arguments), due, "{arguments}");
    }
    for name in ["chinese", "compass-letters", "open-bracket-in-reasoning", "sequence-after-plan"] {
        let arguments = format!("sokoban verify hook.xsb --solution @moves-{name}.txt");
        assert_eq!(column(&arguments, "status"), "solved", "{name}");
    }
    let unwalled =
        "sokoban solve no-outer-wall.txt --symbols floor=.,worker=S,box=B,goal=T,edge=wall";
    assert_eq!(column(unwalled, "solution"), "RRR");
}

#[test]
fn a_chat_is_graded_by_its_last_reply_and_only_a_solution_has_full_credit() {
    let grade = |puzzle: &str, task: &str, answer: &str| {
        let line = output(&format!("{puzzle} grade"), format!("{{{task}, \"answer\": {answer}}}"));
        let grade: Value = serde_json::from_str(&line).unwrap();
        format!("{} {}", grade["status"].as_str().unwrap(), grade["credit"])
    };
    let (board, tower) = (r######""board": ["#####", "#@$.#", "#####"]"######, r#""discs": 1"#);
    let chat = r#"[{"role": "assistant", "content": [{"type": "text", "text": "R"}]}, {"role": "user", "content": "L"}]"#;
    assert_eq!(grade("sokoban", board, chat), "solved 1.0");
    assert_eq!(
        grade("hanoi", tower, r#"{"role": "assistant", "content": "A -> C"}"#),
        "solved 1.0"
    );
    assert_eq!(grade("sokoban", board, r#""RR""#), "illegal 0.0");
    assert_eq!(grade("hanoi", tower, r#""A -> C, A -> B""#), "illegal 0.0");
    assert_eq!(grade("hanoi", tower, r#""A -> C, B ->""#), "malformed 0.0");
}

#[test]
fn hanoi_pegs_may_be_numbers_in_the_arguments() {
    assert_eq!(output("hanoi solve 1 --from 2 --to 1", ""), "B -> A\n");
    assert_eq!(output("hanoi solve 1 --from 2 --to 0", ""), "C -> A\n");
    assert_eq!(column_on("hanoi verify 1 --from 3 --to 1", "3 -> 1", "status"), "solved");
}

#[test]
fn worded_sokoban_answers_are_solved() {
    for name in ["answer-tag", "commas", "words"] {
        let arguments = format!("sokoban verify corridor.xsb --solution @moves-{name}.txt");
        assert_eq!(column(&arguments, "status"), "solved", "{name}");
    }
    assert_eq!(
        column_on("sokoban verify corridor.xsb --solution @-", "1 R\n2 R\n3 R\n", "moves"),
        "3"
    );
    assert_eq!(column("sokoban verify worded-solutions.sok", "status"), "solved,solved,solved");
}

#[test]
fn moves_in_a_legacy_encoding_are_read() {
    let sokoban = b"right,\xa0right,\xa0right";
    assert_eq!(column_on("sokoban verify corridor.xsb --solution @-", sokoban, "status"), "solved");
    let hanoi = b"Voil\xe0, la r\xe9ponse d\xe9taill\xe9e:\r\nA\xa0\x96\xa0C\r\n";
    assert_eq!(column_on("hanoi verify 1", hanoi, "status"), "solved");
}

#[test]
fn verify_can_require_a_push() {
    let level = "#######\n#@*   #\n#     #\n#######";
    for (moves, plain, strict) in [("d", "solved", "unfinished"), ("RdrruL", "solved", "solved")] {
        let arguments = format!("sokoban verify - --solution {moves}");
        assert_eq!(column_on(&arguments, level, "status"), plain);
        assert_eq!(column_on(&format!("{arguments} --require-push"), level, "status"), strict);
    }
}

#[test]
fn row_numbers_are_no_part_of_the_board() {
    for (name, board) in [
        ("row-numbers", "#######\n#     #\n# @$  #\n###.  #\n  #####"),
        ("row-numbers-unsolvable", "#####\n#@  #\n# $ #\n# . #\n#####"),
    ] {
        assert_eq!(column(&format!("sokoban list {name}.txt"), "board"), board);
        assert_eq!(column(&format!("sokoban solve {name}.txt"), "status"), "solved");
    }
}

#[test]
fn other_puzzles_are_invalid_by_name() {
    for (name, puzzle) in [("other-tessellation", "Trioban"), ("hexagonal", "Hexoban")] {
        let arguments = format!("sokoban solve {name}.sok");
        assert_eq!(column(&arguments, "status"), "invalid");
        assert!(column(&arguments, "message").contains(&format!("Puzzle Type is {puzzle}")));
    }
}

#[test]
fn titles_and_authors_stay_with_their_levels() {
    for name in ["number-below.xsb", "tilde-between.txt", "padded-between-plain.txt"] {
        assert_eq!(column(&format!("sokoban list {name}"), "title"), "1,2,3", "{name}");
    }
    assert_eq!(column("sokoban list padded-between-plain.txt", "status"), "ok,invalid,ok");
    for (name, authors) in [
        ("heading-of-three-lines.txt", "Author A,Author B"),
        ("level-comment-author.txt", "null,Author B"),
    ] {
        assert_eq!(column(&format!("sokoban list {name}"), "author"), authors);
        let first = output(&format!("sokoban convert {name} --level 1 -o -"), "");
        assert!(first.contains('1') && first.contains("#@ $ .#"), "{first}");
        assert!(!["2", "Author B", "hort"].iter().any(|text| first.contains(text)), "{first}");
    }
}

#[test]
fn symbols_are_suggested_and_then_solve_the_level() {
    for (name, symbols) in [
        ("x-walls", "wall=X,floor=.,goal=G,box=J,worker=M"),
        ("ampersand-worker", "worker=&,box=B,floor=.,goal=X"),
        ("puzzlescript", "worker=P,floor=.,box=*,goal=O"),
    ] {
        let arguments = format!("sokoban solve {name}.txt");
        assert!(column(&arguments, "message").contains("--symbols"), "{name}");
        assert_eq!(column(&format!("{arguments} --symbols {symbols}"), "status"), "solved");
    }
}

#[test]
fn levels_on_an_open_pipe_are_listed_as_they_come() {
    let mut command = Command::new(PUSHPEG);
    command.args(["sokoban", "list", "-", "--json"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut results = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut send =
        |number| input.write_all(format!("; {number}\n#####\n#@$.#\n#####\n\n").as_bytes());
    send(1).unwrap();
    send(2).unwrap();
    for number in 1..=3 {
        // Notes on a level may follow it, up to the next board.
        let result = results.next().unwrap().unwrap();
        assert!(result.contains(&format!("\"title\":\"{number}\"")), "{result}");
        send(number + 2).unwrap();
    }
    drop(input);
    assert_eq!(results.count(), 2);
    assert!(child.wait().unwrap().success());
}
