//! `sokoban label`.

use crate::{CORNERED, EASY, Folder, HARD, NO_WORKER, TURN, collection};

#[test]
fn the_solution_comes_first_and_then_its_neighbours() {
    let folder = Folder::with(&[("a.xsb", &collection(&[EASY, TURN]))]);
    let ran = folder.run("label a.xsb --level 1 --metric moves --radius 1 --json").exits(0);
    assert_eq!(ran.column("distance"), "3,2,1,0,2,0");
    assert_eq!(ran.column("best"), "r,r,r,,r,");
    assert_eq!(ran.column("offset"), "0,0,0,0,1,1");
    assert_eq!(ran.results()[0]["board"], EASY);
    let ran = folder.run("label a.xsb --level 2 --metric pushes --json").exits(0);
    assert_eq!(ran.column("distance"), "2,2,2,1,0");
    assert!(folder.run("label a.xsb").exits(0).stdout.contains("3 moves left; best: r"));
}

#[test]
fn a_level_without_labels_does_not_stop_the_others() {
    let folder = Folder::with(&[("a.xsb", &collection(&[CORNERED, HARD, NO_WORKER, EASY]))]);
    let run = |levels| folder.run(&format!("label a.xsb --level {levels} --node-limit 100 --json"));
    assert_eq!(run("1").exits(1).column("distance"), "null");
    assert_eq!(run("2,4").exits(3).complains("level 2 has no labels").column("level"), "4,4,4,4");
    assert_eq!(run("3,4").exits(2).complains("no worker").column("level"), "4,4,4,4");
}
