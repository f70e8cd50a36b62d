//! The table of requests that every front answers alike. The command has no `hint`.

use crate::*;

#[test]
fn the_table_of_requests_gives_its_results() {
    let table = include_str!("../../../pushpeg/tests/requests.jsonl").lines();
    let rows = table.map(|line| serde_json::from_str::<Value>(line).unwrap());
    for row in rows.filter(|row| row["task"] != "hint") {
        let folder = Folder::with(&[("a.sok", row["level"].as_str().unwrap())]);
        let mut command =
            folder.command(&format!("{} a.sok --json", row["task"].as_str().unwrap()));
        for (name, value) in row["request"].as_object().unwrap() {
            let option =
                name.replace("Limit", "-limit").replace("Push", "-push").replace("metric", "for");
            match value {
                _ if name == "resume" => command.args(["--resume", "-o", "a.sok"]),
                Value::String(board) if name == "target" => {
                    fs::write(folder.path("target.xsb"), board).unwrap();
                    command.arg("--target=target.xsb")
                }
                // The command counts rows and columns from 1.
                Value::Array(corners) => {
                    let places = corners.iter().map(|it| (it.as_u64().unwrap() + 1).to_string());
                    command.arg(format!("--{option}={}", Vec::from_iter(places).join(",")))
                }
                Value::Bool(true) => command.arg(format!("--{option}")),
                Value::String(text) => command.arg(format!("--{option}={text}")),
                number => command.arg(format!("--{option}={number}")),
            };
        }
        let ran = Ran::from(command.output().unwrap());
        let Some(wanted) = row["result"].as_object() else {
            assert_eq!(ran.exits(2).stdout, "");
            continue;
        };
        for (field, value) in wanted {
            assert_eq!(ran.results()[0].get(field), Some(value), "{field}: {}", row["name"]);
        }
    }
}
