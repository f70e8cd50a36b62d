//! `optimize`.

use crate::*;

const FIELDS: [&str; 4] = ["status", "solution", "moves_before", "pushes_before"];

#[test]
fn the_moves_given_are_shortened() {
    let folder = Folder::with(&[("a.xsb", TURN)]);
    for goal in ["pushes", "moves"] {
        let ran =
            folder.run(&format!("optimize a.xsb --for {goal} --solution duuldrld --json")).exits(0);
        assert_eq!(FIELDS.map(|field| ran.column(field)), ["solved", "ulDD", "8", "2"]);
    }
}

#[test]
fn it_starts_from_the_best_saved_solution_and_keeps_the_old_ones() {
    let text = format!("{TURN}\n\nLong\nduduulDD\n\nShorter\nduulDD\n\nSnapshot\nu\n");
    let folder = Folder::with(&[("a.sok", &text)]);
    let ran = folder.run("optimize a.sok -o a.sok --json").exits(0);
    assert_eq!(FIELDS.map(|field| ran.column(field)), ["solved", "ulDD", "6", "2"]);
    assert_eq!(folder.run("verify a.sok --json").column("moves"), "8,6,1,4");
}

#[test]
fn with_nothing_saved_it_solves_first() {
    let folder = Folder::with(&[("a.xsb", &collection(&[TURN, CORNERED]))]);
    let ran = folder.run("optimize a.xsb --json").exits(1);
    assert_eq!(
        (ran.column("status"), ran.column("solution")),
        ("solved,unsolvable".into(), "ulDD,null".into())
    );
}

#[test]
fn a_limit_leaves_a_solution_no_worse_than_the_start() {
    let ran = Folder::with(&[("a.xsb", TURN)])
        .run("optimize a.xsb --solution duulDD --node-limit 0 --json")
        .exits(0);
    assert!(ran.results()[0]["moves"].as_u64().unwrap() <= 6);
}

#[test]
fn moves_that_do_not_solve_the_level_are_refused() {
    let folder = Folder::with(&[("a.xsb", TURN)]);
    let run = |moves| folder.run(&format!("optimize a.xsb --solution {moves} --json"));
    assert_eq!(run("uu").exits(1).column("status"), "illegal");
    assert_eq!(run("ulD").exits(1).column("status"), "unfinished");
    run("ulx").exits(2).complains("malformed");
}
