//! The tasks, as a Rust program calls them.
//!
//! `requests.jsonl` is one table for every front: the command, Python and JavaScript each run it too.
//! A row's `result` has some fields of the report, or is null if the request must be refused.

use pushpeg::model::MoveList;
use pushpeg::report::Standing;
use pushpeg::request::parse;
use pushpeg::{Collection, Entry, Limits, Notation, Optimize, Solve, Status, Task};
use serde_json::{Value, json};

fn answer(task: &str, entry: &Entry, request: &str) -> Option<Value> {
    let solve = || parse::<Solve>(request).ok().filter(|(request, _)| request.check().is_ok());
    match task {
        "solve" => solve().map(|(it, limits)| json!(pushpeg::solve(entry, &it, &limits))),
        "hint" => solve().map(|(it, limits)| json!(pushpeg::hint(entry, &it, &limits))),
        "optimize" => {
            parse(request).ok().map(|(it, limits)| json!(pushpeg::optimize(entry, &it, &limits)))
        }
        "position" => pushpeg::position(entry, &parse(request).ok()?.0).ok().map(|it| json!(it)),
        "scores" => Some(json!(Standing::of(entry))),
        "verify" => {
            let request: Value = serde_json::from_str(request).ok()?;
            let moves = MoveList::from_answer(request["solution"].as_str()?).ok()?;
            Some(json!(moves.verify(entry.level.as_ref().ok()?, Default::default())))
        }
        _ => parse(request).ok().map(|(it, limits)| json!(pushpeg::analyze(entry, &it, &limits))),
    }
}

#[test]
fn the_table_of_requests_gives_its_results() {
    for line in include_str!("requests.jsonl").lines() {
        let row: Value = serde_json::from_str(line).unwrap();
        let entry = Entry::parse(row["level"].as_str().unwrap(), Notation::Xsb).unwrap();
        let found = answer(row["task"].as_str().unwrap(), &entry, &row["request"].to_string());
        assert_eq!(found.is_none(), row["result"].is_null(), "{}", row["name"]);
        for (field, value) in row["result"].as_object().into_iter().flatten() {
            assert_eq!(found.as_ref().unwrap().get(field), Some(value), "{field}: {}", row["name"]);
        }
    }
}

#[test]
fn following_hints_ends_though_the_caller_keeps_nothing() {
    let levels = Collection::parse(include_str!("../../cli/tests/reported/hint-loop.xsb")).unwrap();
    for mut entry in levels.entries {
        let mut left = usize::MAX;
        while let pushpeg::Hint { push: Some(push), outcome, .. } =
            pushpeg::hint(&entry, &Solve::default(), &Limits::default())
        {
            assert!(std::mem::replace(&mut left, outcome.pushes.unwrap()) > left);
            let position =
                pushpeg::position_after(entry.level.as_ref().unwrap(), &push.to_string());
            entry = Entry::new(position.unwrap().to_level());
        }
        assert!(entry.level.unwrap().starts_solved());
    }
}

#[test]
fn solving_and_then_shortening_share_one_limit() {
    let hard = "16#|#@13-#|#-6($-)-#|#14-#|#-6($-)-#|4(#14-#|)#-12.-#|#14-#|16#";
    let entry = Entry::new(hard.parse().unwrap());
    let first = pushpeg::solve(&entry, &Solve::default(), &Limits::default());
    let limits = Limits { node_limit: Some(first.nodes + 1), ..Limits::default() };
    let mut task = Task::optimize(&entry, &Optimize::default(), &limits);
    let outcome = std::iter::repeat_with(|| task.advance(100_000)).flatten().next().unwrap();
    assert_eq!((outcome.status, outcome.moves_before), (Status::Solved, Some(first.moves)));
    assert!((first.nodes..first.nodes * 3 / 2).contains(&outcome.nodes), "{outcome:?} {first:?}");
}
