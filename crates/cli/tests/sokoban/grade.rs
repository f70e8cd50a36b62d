//! `sokoban grade`.

use std::fs;
use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};

use crate::{EASY, Folder, NO_WORKER, TURN};

fn line(id: impl Into<Value>, board: impl Into<Value>, answer: impl Into<Value>) -> String {
    format!("{}\n", json!({ "id": id.into(), "board": board.into(), "answer": answer.into() }))
}

#[test]
fn a_result_has_every_field() {
    let ran = Folder::with(&[]).run_on("grade", &line("a", TURN, "<answer>ulul</answer>")).exits(0);
    let due = json!({
        "id": "a", "status": "illegal", "step": 3, "moves": 2, "pushes": 0, "blocked": 0,
        "message": "step 3 (up, from row 2, column 3): the worker walks into a wall",
        "excess": null, "distance_left": 2, "dead": false, "fatal_step": null,
        "fewest_moves": 4, "credit": 0.5, "found_in": "tags", "read": "ULUL",
    });
    assert_eq!(ran.results(), [due]);
}

#[test]
fn every_line_gets_one_result_whatever_it_holds() {
    let lines = [
        line(1, EASY, "rrr"),
        "\n".into(),
        "{\"id\": 3, \"board\": \n".into(),
        "[4]\n".into(),
        line(5, NO_WORKER, "rrr"),
        line(6, EASY, Value::Null),
        line(7, EASY, "CUT").replace("CUT", r"<answer>rrr</answer> \ud83d"),
        line(8, EASY.lines().collect::<Vec<_>>(), ["right", "right", "right"]),
        format!("{}\n", json!({ "id": 9, "board": EASY })),
        line(10, EASY, "99999999999r").replace('\n', ""),
    ];
    for threads in [1, 3] {
        let ran = Folder::with(&[])
            .run_on(&format!("grade --threads {threads}"), &lines.concat())
            .exits(0);
        assert_eq!(ran.column("id"), "1,null,null,null,5,6,7,8,9,10");
        assert_eq!(
            ran.column("status"),
            "solved,invalid,invalid,invalid,invalid,malformed,solved,solved,invalid,malformed"
        );
    }
}

#[test]
fn a_file_saved_by_windows_reads_alike_and_ids_stay_as_written() {
    let id = "123456789012345678901234567890";
    let text =
        format!("\u{feff}{}", line("ID", EASY, "→→→").replace("\"ID\"", id).replace('\n', "\r\n"));
    let folder = Folder::with(&[]);
    fs::write(folder.path("a"), Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes)))
        .unwrap();
    assert!(
        folder
            .run("grade a")
            .exits(0)
            .stdout
            .starts_with(&format!(r#"{{"id":{id},"status":"solved""#))
    );
    folder.run("grade missing").exits(2).complains("cannot read missing");
}

#[test]
fn the_environments_rules_are_options() {
    let (folder, input) = (Folder::with(&[]), line(1, EASY, "urrrr"));
    let status = |options| folder.run_on(&format!("grade {options}"), &input).column("status");
    assert_eq!(status(""), "illegal");
    assert_eq!(status("--blocked ignore"), "solved");
    let input = line(1, TURN, "uldddd");
    assert_eq!(folder.run_on("grade --stop-when-solved", &input).column("excess"), "0");
    assert_eq!(
        folder.run_on("grade --stop-when-solved --no-distances", &input).column("excess"),
        "null"
    );
}

#[test]
fn a_board_is_read_in_its_notation_or_names_it() {
    let folder = Folder::with(&[]);
    let board = json!({ "room_state": [[0, 0, 0, 0, 0], [0, 5, 4, 2, 0], [0, 0, 0, 0, 0]] });
    let input = line(1, board.clone(), [0, 4]);
    assert!(folder.run_on("grade", &input).column("message").contains("--notation gym"));
    assert_eq!(folder.run_on("grade --notation gym", &input).column("status"), "solved");
    let input = json!({ "board": board, "notation": "gym", "answer": "8" }).to_string();
    assert_eq!(folder.run_on("grade", &input).column("status"), "illegal");
}

#[test]
fn it_answers_each_line_before_it_is_given_the_next() {
    for threads in [1, 2] {
        let folder = Folder::with(&[]);
        let mut child = folder.command(&format!("grade --threads {threads}")).spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        let mut results = BufReader::new(child.stdout.take().unwrap()).lines();
        for moves in 0..=3 {
            input.write_all(line(moves, EASY, "r".repeat(moves)).as_bytes()).unwrap();
            let result: Value = serde_json::from_str(&results.next().unwrap().unwrap()).unwrap();
            assert_eq!(result["distance_left"], 3 - moves);
        }
        drop(input);
        assert!(child.wait().unwrap().success());
    }
}
