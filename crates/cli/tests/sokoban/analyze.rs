//! What a designer is told of drafts.

use crate::*;

const LEAKY: &str = "### ###\n#@ $ .#\n#     #\n#### ##";
const PADDED: &str = "########\n# @$ .*#\n########";

#[test]
fn every_draft_gets_its_verdict_in_order() {
    let mirrored = " #####\n#. $@ #\n #####";
    let boards = collection(&[EASY, CORNERED, PADDED, LEAKY]);
    let folder = Folder::with(&[("a.xsb", &boards), ("b.xsb", mirrored)]);
    for threads in [1, 3] {
        let ran = folder.run(&format!("analyze a.xsb b.xsb --json --threads {threads}")).exits(2);
        let printed = ran.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        assert_eq!(Vec::from_iter(printed), ran.results());
        assert_eq!(ran.column("status"), "solved,unsolvable,solved,invalid,solved");
        assert_eq!(ran.column("culprits"), "[],[[1,1]],[],[],[]");
        assert_eq!(ran.column("fewest_moves"), "3,null,2,null,2");
        assert_eq!(ran.column("fewest_pushes"), "2,null,2,null,2");
        assert_eq!(ran.column("idle_boxes"), "[],[],[[1,6]],[],[]");
        assert_eq!(ran.column("spare_floor"), "[],[],[[1,1]],[],[[1,5]]");
        let first = r#"{"file":"a.xsb","level":1}"#;
        assert_eq!(ran.column("duplicate_of"), format!("null,null,null,null,{first}"));
    }
}

#[test]
fn people_get_a_table_and_marked_boards() {
    let folder = Folder::with(&[("a.xsb", &collection(&[PADDED, CORNERED, LEAKY, PADDED]))]);
    let table = folder.run("analyze a.xsb --boards").exits(2).stdout;
    for part in [
        "Difficulty",
        "1 idle box; 1 spare square",
        "# @$ .*#    #x@$ .x#",
        "unsolvable: the box at row 2, column 2 can never reach a goal",
        "#$ @.#    #! @.#",
        "### ###    ###!###",
        "#### ##    ####!##",
        "duplicate of level 1",
        "2 solved, 1 unsolvable, 1 invalid, 1 duplicate",
    ] {
        assert!(table.contains(part), "{part}\n{table}");
    }
}

#[test]
fn what_the_limits_leave_open_is_named() {
    let folder = Folder::with(&[("a.xsb", HARD)]);
    let ran = folder.run("analyze a.xsb --node-limit 5 --json").exits(3);
    assert_eq!(ran.column("status"), "limit");
    assert!(ran.column("undecided").contains("fewest_pushes"));
    assert_ne!(ran.column("fingerprint"), "null");
}

#[test]
fn a_picture_marks_the_squares_at_fault() {
    let folder = Folder::with(&[("a.xsb", &collection(&[EASY, CORNERED, LEAKY, NO_WORKER]))]);
    for (level, code, marks, words) in
        [(1, 0, 0, ""), (2, 0, 1, "never reach"), (3, 2, 2, "not enclosed"), (4, 2, 0, "no worker")]
    {
        let ran = folder.run(&format!("render a.xsb --level {level} -o {level}.svg"));
        ran.exits(code).complains(words);
        assert_eq!(folder.read(&format!("{level}.svg")).matches("#fault").count(), marks);
    }
    folder.run("render a.xsb --level 2 --explain -o a.png").exits(0).complains("row 2, column 2");
    folder.run("render a.xsb --level 2 --explain -o a.gif").exits(2).complains(".png or .svg");
    folder.run("render a.xsb --level 3 -o a.gif").exits(2).complains("not enclosed");
    assert!(!folder.path("a.gif").exists());
}
