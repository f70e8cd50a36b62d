//! `--notation`, `--actions` and `convert --to`.

use serde_json::json;

use crate::{CORNERED, EASY, Folder, collection};

const RAGEN: &str = "#######\n#P_X_O#\n#######\n";
const PROBLEM: &str = include_str!("../../../sokoban-model/tests/notations/all-tiles/problem.pddl");

#[test]
fn a_board_in_another_notation_is_answered_with_the_flag() {
    let folder = Folder::with(&[("a.txt", RAGEN), ("p.pddl", PROBLEM)]);
    for (file, notation) in [("a.txt", "ragen"), ("p.pddl", "pddl")] {
        let ran = folder.run(&format!("solve {file}")).exits(2);
        assert!((ran.stdout + &ran.stderr).contains(&format!("--notation {notation}")), "{file}");
        folder.run(&format!("solve {file} --notation {notation}")).exits(0);
    }
}

#[test]
fn lmgame_is_named_when_only_a_later_level_has_a_free_goal() {
    let folder = Folder::with(&[("a.txt", "####\n#@*#\n####\n\n#####\n#@$?#\n#####\n")]);
    let ran = folder.run("solve a.txt").exits(2);
    assert!((ran.stdout + &ran.stderr).contains("--notation lmgame"));
}

#[test]
fn actions_are_a_field_only_on_request() {
    let folder = Folder::with(&[("a.xsb", &collection(&[EASY, CORNERED]))]);
    assert_eq!(folder.run("solve a.xsb --json").results()[0].get("actions"), None);
    for (notation, actions) in [
        ("reasoning-gym", json!("RRR")),
        ("gym", json!([4, 4, 4])),
        ("jumanji", json!([1, 1, 1])),
        ("lmgame", json!(["right", "push right", "push right"])),
    ] {
        let results = folder.run(&format!("solve a.xsb --json --actions {notation}")).results();
        assert_eq!(results[0]["actions"], actions);
        assert_eq!(results[1].get("actions"), Some(&json!(null)));
    }
}

#[test]
fn a_folder_of_problems_gives_plans() {
    let domain = "(define (domain sokoban-sequential) (:requirements :typing))";
    let folder = Folder::with(&[("set/domain.pddl", domain), ("set/p01.pddl", PROBLEM)]);
    let ran = folder.run("solve set --notation pddl --actions pddl --after luur --json").exits(0);
    let plan = "(push-to-goal player-01 stone-01 pos-3-2 pos-3-3 pos-3-4 dir-down)\n";
    assert_eq!(ran.column("actions"), plan);
}

#[test]
fn solutions_are_saved_as_sok_and_never_over_the_input() {
    let folder = Folder::with(&[("a.txt", RAGEN)]);
    folder.run("solve a.txt --notation ragen -o out.sok").exits(0);
    assert_eq!(folder.run("verify out.sok --json").exits(0).column("moves"), "3");
    folder.run("solve a.txt --notation ragen -o a.txt").exits(2).complains("notation");
    assert_eq!(folder.read("a.txt"), RAGEN);
}

#[test]
fn convert_writes_each_notation_and_reads_it_back() {
    let folder = Folder::with(&[("a.xsb", &collection(&[EASY, CORNERED]))]);
    assert_eq!(folder.run("convert a.xsb --level 1 --to ragen").exits(0).stdout, RAGEN);
    for notation in ["xsb", "reasoning-gym", "ragen", "lmgame", "gym", "jumanji", "pddl"] {
        folder.run(&format!("convert a.xsb --to {notation} -o out.data")).exits(0);
        let listed = folder.run(&format!("list out.data --notation {notation} --json")).exits(0);
        assert_eq!(listed.column("board"), format!("{EASY},{CORNERED}"), "{notation}");
    }
    folder.run("convert a.xsb --to gym -o a.xsb").exits(2).complains("only its boards");
}
