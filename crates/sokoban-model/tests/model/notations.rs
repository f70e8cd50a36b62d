//! The research notations, against the samples in `tests/notations`.

use std::fs;

use serde_json::{Value, json};
use sokoban_model::Direction::{Down, Left, Right, Up};
use sokoban_model::{
    Action, Actions, Arrays, Entry, Header, LevelFault, Moves, Notation, ReadError, Reader, Writer,
};

use sokoban_model::{Blocked, Position, Symbols};

use crate::{BOARD, level};

const SAMPLES: [&str; 4] = ["all-tiles", "dead", "fresh30", "two-boxes"];
const FILES: [(Notation, &str); 6] = [
    (Notation::ReasoningGym, "reasoning-gym.txt"),
    (Notation::Ragen, "ragen.txt"),
    (Notation::Lmgame, "lmgame.txt"),
    (Notation::Gym, "gym-sokoban.json"),
    (Notation::Jumanji, "jumanji.json"),
    (Notation::Pddl, "problem.pddl"),
];

fn sample(name: &str, file: &str) -> String {
    let folder = env!("CARGO_MANIFEST_DIR");
    fs::read_to_string(format!("{folder}/tests/notations/{name}/{file}")).unwrap()
}

fn read(text: impl AsRef<[u8]>, notation: Notation) -> Vec<Entry> {
    Reader::with_notation(text.as_ref(), notation).unwrap().map(Result::unwrap).collect()
}

fn message(text: &str, notation: Notation) -> String {
    Entry::parse(text, notation).unwrap_err().to_string()
}

fn actions(entry: &Entry, notation: Notation, moves: &str) -> Actions {
    entry.actions(notation, &Moves::default(), &moves.parse().unwrap()).unwrap()
}

#[test]
fn samples_are_read_however_they_were_saved() {
    for (name, (notation, file)) in SAMPLES.iter().flat_map(|name| FILES.map(|file| (name, file))) {
        let (text, board) = (sample(name, file), sample(name, "level.xsb"));
        let crlf = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let fenced = format!("Here is the board:\n```\n{}\n```\nGood luck!", text.trim_end());
        for text in [&text, &crlf, &text.replace('\n', "\r"), &fenced] {
            let entry = Entry::parse(text, notation).unwrap();
            assert_eq!(entry.board(), board.trim_end(), "{name} {notation}");
        }
        let utf16: Vec<u8> = crlf.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(read(utf16, notation)[0].board(), board.trim_end());
    }
}

#[test]
fn samples_are_written_as_their_projects_write_them() {
    for (name, (notation, file)) in SAMPLES.iter().flat_map(|name| FILES.map(|file| (name, file))) {
        let mut entry = Entry::parse(&sample(name, "level.xsb"), Notation::Xsb).unwrap();
        entry.title = Some((*name).into());
        let mut written = Vec::new();
        let mut writer = Writer::with_notation(&mut written, notation, &Header::default());
        if notation == Notation::Lmgame && entry.board().contains('+') {
            assert!(writer.write(&entry).unwrap_err().to_string().contains("worker on a goal"));
            continue;
        }
        writer.write(&entry).unwrap();
        assert!(writer.finish().unwrap().is_empty());
        let lines = |text: &str| {
            let mut lines: Vec<_> =
                text.trim().lines().map(|line| line.trim().to_owned()).collect();
            if notation == Notation::Pddl {
                lines.sort();
            }
            lines
        };
        assert_eq!(lines(str::from_utf8(&written).unwrap()), lines(&sample(name, file)));
    }
}

#[test]
fn several_ragged_levels_survive_every_notation() {
    for &notation in Notation::ALL {
        let mut written = Vec::new();
        let mut writer = Writer::with_notation(&mut written, notation, &Header::default());
        (0..3).for_each(|_| writer.write(&Entry::new(level())).unwrap());
        writer.finish().unwrap();
        let boards: Vec<_> = read(written, notation).iter().map(Entry::board).collect();
        let filled = "########\n##    ##\n#  $# ##\n# @ *  #\n#.     #\n########";
        assert_eq!(boards, [if notation == Notation::Lmgame { filled } else { BOARD }; 3]);
    }
}

#[test]
fn a_board_read_in_the_wrong_notation_names_its_own() {
    for (name, (notation, file)) in SAMPLES.iter().flat_map(|name| FILES.map(|file| (name, file))) {
        let text = sample(name, file);
        // With every goal covered, lmgame's board is XSB.
        if notation == Notation::Lmgame && !text.contains('?') {
            continue;
        }
        let wrong = if notation == Notation::Gym { Notation::Jumanji } else { Notation::Gym };
        for given in [Notation::Xsb, wrong] {
            let fault = Entry::parse(&text, given).unwrap_err().fault;
            assert_eq!(fault, LevelFault::Notation(notation), "{name}");
        }
    }
    assert!(matches!(Reader::new(&b"Some prose."[..]), Err(ReadError::NoLevel)));
}

#[test]
fn a_prompts_legend_is_no_board() {
    let prompt = "Solve it.\n\n* - The player\n+ - A wall\n- - An empty position\n\nThe puzzle:\n";
    let text = format!("{prompt}+ + + + +\n+ * @ X +\n+ + + + +\n");
    assert_eq!(Entry::parse(&text, Notation::ReasoningGym).unwrap().board(), "#####\n#@$.#\n#####");
}

#[test]
fn faults_are_told_in_the_notations_own_terms() {
    let spaced =
        |row: &str| message(&format!("+ + + + + +\n{row}\n+ + + + + +"), Notation::ReasoningGym);
    assert_eq!(spaced("+ * @ q X +"), "line 2, column 7: stray character 'q' in the board");
    assert_eq!(spaced("+ - @ - X +"), "line 1: no worker (*) on the board");
    assert!(spaced("+ * @ * X +").starts_with("line 2, column 7: two workers"));
    assert!(
        message("#####\n#PXO#\n#####\n\n#####\n#PXO#\n#####", Notation::Ragen).contains("second")
    );
    for (state, cause) in [
        (json!([[0, 0], [0]]), "equal rows"),
        (json!([[0, 256]]), "small whole numbers"),
        (json!([[0, 9]]), "row 1, column 2: 9 in room_state"),
        (json!([[0, 1]]), "no worker"),
        (json!([[5, 5]]), "two workers"),
    ] {
        let text = json!({ "room_state": state }).to_string();
        assert!(message(&text, Notation::Gym).contains(cause), "{text}");
    }
}

#[test]
fn json_may_be_lines_or_a_list_and_a_broken_line_costs_one_level() {
    let line = sample("two-boxes", "jumanji.json").trim().to_owned();
    let validity = |text: String| -> Vec<_> {
        read(text, Notation::Jumanji).iter().map(|entry| entry.level.is_ok()).collect()
    };
    assert_eq!(validity(format!("{line}\n{}\n{line}", &line[..40])), [true, false, true]);
    let value: Value = serde_json::from_str(&line).unwrap();
    assert_eq!(validity(format!("{:#}", json!([value, value]))), [true, true]);
}

#[test]
fn arrays_give_the_level_back() {
    for notation in [Notation::Gym, Notation::Jumanji] {
        let mut arrays = Arrays::new(&level(), notation).unwrap();
        assert_eq!(arrays.to_level(notation), Ok(level()));
        arrays.fixed.pop();
        assert!(arrays.to_level(notation).is_err());
    }
    assert_eq!(Arrays::new(&level(), Notation::Ragen), None);
}

#[test]
fn actions_are_those_of_the_samples_and_read_back() {
    for name in ["all-tiles", "fresh30", "two-boxes"] {
        let expected: Value = serde_json::from_str(&sample(name, "expected.json")).unwrap();
        let entry = Entry::parse(&sample(name, "problem.pddl"), Notation::Pddl).unwrap();
        let lurd = expected["lurd"].as_str().unwrap();
        let text = |notation| actions(&entry, notation, &lurd.to_lowercase()).to_string();
        assert_eq!(text(Notation::Xsb), lurd);
        assert_eq!(text(Notation::ReasoningGym), expected["reasoning_gym"]);
        assert_eq!(text(Notation::Ragen), expected["ragen"]);
        assert_eq!(text(Notation::Jumanji).replace(' ', ""), expected["jumanji_and_astar_csv"]);
        assert_eq!(
            format!("[{}]", text(Notation::Gym).replace(' ', ",")),
            expected["gym_sokoban"].to_string()
        );
        for &notation in Notation::ALL {
            let step = |action| match action {
                Action::Step(way) | Action::Walk(way) | Action::Push(way) => way,
                other => panic!("{other:?} in {notation}"),
            };
            let read = entry.read_actions(notation, &text(notation)).unwrap();
            assert!(read.into_iter().map(step).eq(lurd.parse::<Moves>().unwrap().directions()));
        }
    }
}

#[test]
fn numbered_and_named_actions_are_found_in_a_reply() {
    use Action::{Step, Wait, Walk};
    let entry = Entry::new(level());
    let read = |notation, answer| entry.read_actions(notation, answer);
    for answer in [
        "[4, 0, 5]",
        "405",
        "[4.0, 0.0, 5.0]",
        "[4. 0. 5.]",
        "4.0\n0.0\n5.0",
        "1. 4\n2. 0\n3. 5",
        "<think>[1, 2]</think>The actions are: 4, 0, 5.",
        "The box is to the right.\n```\n4 0 5\n```\nTotal: 3",
        r#"{"actions": [4, 0, 5]}"#,
    ] {
        assert_eq!(read(Notation::Gym, answer).unwrap(), [Step(Right), Wait, Walk(Up)], "{answer}");
    }
    assert_eq!(read(Notation::Jumanji, "2 3").unwrap(), [Step(Down), Step(Left)]);
    assert_eq!(read(Notation::Ragen, "<answer>2 || 3</answer>").unwrap(), [Step(Down), Step(Left)]);
    assert_eq!(read(Notation::Gym, "2 x down\nPushes: 1").unwrap(), [Step(Down); 2]);
    assert_eq!(read(Notation::Lmgame, "up, push left").unwrap(), [Walk(Up), Action::Push(Left)]);
    assert_eq!(read(Notation::Lmgame, "up, left").unwrap(), [Step(Up), Step(Left)]);
    assert_eq!(
        read(Notation::Jumanji, "[1, 4]").unwrap_err().to_string(),
        "line 1 of the moves: \"4]\" cannot be read as moves"
    );
    for answer in ["[1, 4]\nOr maybe\n[2]", "[44, 4]", "[10]", "[4.5]", "[4, -1]"] {
        assert!(read(Notation::Gym, answer).is_err(), "{answer}");
    }
    let long = format!("[{}]", ["1.0"; 20_000].join(", "));
    assert_eq!(read(Notation::Jumanji, &long).unwrap(), [Step(Right); 20_000]);
}

#[test]
fn a_plan_uses_its_problems_names() {
    let problem =
        sample("all-tiles", "problem.pddl").replace("pos-", "cell_1").replace("stone-01", "rock");
    let entry = Entry::parse(&format!(";; #####\n{problem}"), Notation::Pddl).unwrap();
    let plan = actions(&entry, Notation::Pddl, "luurd").to_string();
    assert_eq!(plan.lines().next(), Some("(move player-01 cell_13-4 cell_12-4 dir-left)"));
    let push = "(push-to-goal player-01 rock cell_13-2 cell_13-3 cell_13-4 dir-down)";
    assert_eq!(plan.lines().last(), Some(push));
    let rest = entry.actions(Notation::Pddl, &"luur".parse().unwrap(), &"d".parse().unwrap());
    assert_eq!(rest.unwrap().to_string(), push);

    let again = Entry::parse(&entry.board_in(Notation::Pddl).unwrap(), Notation::Pddl).unwrap();
    assert_eq!(actions(&again, Notation::Pddl, "luurd").to_string(), plan);
    let last = |plan: &str| entry.read_actions(Notation::Pddl, plan).unwrap().pop().unwrap();
    assert_eq!(
        last(&format!("{}\n; cost = 1 (unit cost)", plan.to_uppercase())),
        Action::Step(Down)
    );
    assert_eq!(last(&plan.replace("rock", "stone-02")), Action::Inapplicable);
    assert_eq!(last(&plan.replace("to-goal", "to-nongoal")), Action::Inapplicable);
}

#[test]
fn a_problem_that_is_not_sokoban_is_refused() {
    let problem = sample("all-tiles", "problem.pddl");
    for (from, to, cause) in [
        ("(MOVE-DIR pos-2-2 pos-2-3 dir-down)", "", "no MOVE-DIR from pos-2-2"),
        ("(MOVE-DIR pos-2-2 pos-2-3", "(MOVE-DIR pos-2-2 pos-6-3", "does not fit a grid"),
        ("(and (at-goal stone-01)", "(and", "every stone"),
        ("(at player-01 pos-3-4)", "", "0 players"),
        ("(IS-NONGOAL pos-2-2)", "", "pos-2-2 must be"),
        ("pos-1-1 -", "home -", "not named pos-COLUMN-ROW"),
        ("(:metric", "((:metric", "parentheses"),
        ("(:metric", &"(".repeat(100_000), "parentheses"),
    ] {
        assert!(message(&problem.replace(from, to), Notation::Pddl).contains(cause), "{cause}");
    }
}

#[test]
fn lmgames_push_needs_a_box() {
    let mut position = Position::new(&"#######\n#@ $ .#\n#######".parse().unwrap());
    let [push, walk] = [4, 8].map(|number| Notation::Lmgame.action(number).unwrap());
    assert_eq!(position.act(push), Err(Blocked::NoBox));
    assert!(position.act(walk).is_ok() && position.act(push).is_ok());
    assert_eq!(position.moves().to_string(), "rR");
}

#[test]
fn lmgame_is_given_no_worker_on_a_goal() {
    let entry = Entry::parse("######\n#+$  #\n######", Notation::Xsb).unwrap();
    let mut writer = Writer::with_notation(Vec::new(), Notation::Lmgame, &Header::default());
    assert!(writer.write(&entry).unwrap_err().to_string().contains("worker on a goal"));
}

#[test]
fn textarenas_worker_may_hide_a_goal() {
    let board = |row| {
        let text = format!("Current Board:\n\n# # # # #\n{row}\n# # # # #\n\nAvailable Moves: up");
        Entry::parse(&text, Notation::TextArena).unwrap().board()
    };
    assert_eq!(board("# P X O #"), "#####\n#@$.#\n#####");
    assert_eq!(board("# P X _ #"), "#####\n#+$ #\n#####");
}

#[test]
fn the_edge_may_be_wall() {
    let symbols: Symbols = "floor=.,worker=S,box=B,goal=T,edge=wall".parse().unwrap();
    let board = "#######\n#@$  .#\n#  #  #\n#######";
    for text in ["2 5\nSB..T\n..#..", "Level 1\r\nSB..T\r\n..#..\r\n", "  S B . . T\n  . . # . ."] {
        assert_eq!(Entry::parse_with_symbols(text, &symbols).unwrap().board(), board, "{text}");
    }
    let read = |text| Entry::parse_with_symbols(text, &symbols).map(|entry| entry.board());
    assert_eq!(read("...\nSBT\n .").unwrap(), "#####\n#   #\n#@$.#\n## ##\n#####");
    assert!(read("SB..T\n..?..").unwrap_err().to_string().starts_with("line 2, column 3: stray"));
    let two = Reader::with_symbols(&b"One\nSBT\n\nTwo\nTB\n.S\n"[..], &symbols).unwrap();
    let titles: Vec<_> = two.map(|entry| entry.unwrap().title.unwrap()).collect();
    assert_eq!(titles, ["One", "Two"]);
    let plain = Entry::parse_with_symbols("@ $.", &"edge=wall".parse().unwrap()).unwrap();
    assert_eq!(plain.board(), "######\n#@ $.#\n######");
}
