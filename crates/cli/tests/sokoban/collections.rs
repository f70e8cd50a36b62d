//! Sorting, thinning, turning and drawing whole collections.

use crate::*;

/// 7 moves and 1 push.
const WALK: &str = "11#|#@6-$.#|11#";
/// 3 moves and 2 pushes, with two boxes.
const PAIR: &str = "#######\n#.$@$.#\n#######";
/// 6 moves and 6 pushes.
const HAUL: &str = "10#|#@$5-.#|10#";

fn titles(folder: &Folder, arguments: &str, code: i32) -> String {
    folder.run(&format!("convert {arguments} -o out.sok")).exits(code);
    folder.run("list out.sok --json").column("title").replace("Level ", "")
}

#[test]
fn levels_are_sorted_with_the_unmeasured_last() {
    let boards = [NO_WORKER, CORNERED, WALK, PAIR, HAUL, TURN];
    let folder = Folder::with(&[("a.xsb", &collection(&boards))]);
    assert_eq!(titles(&folder, "a.xsb --sort moves", 2), "4,6,5,3,2,1");
    assert_eq!(titles(&folder, "a.xsb --sort pushes --level 2-", 0), "3,4,6,5,2");
    assert_eq!(titles(&folder, "a.xsb --sort boxes --level 2-", 0), "2,3,5,6,4");
    folder.run("convert a.xsb --level 2 --sort moves -o -").exits(0).complains("unsolvable");
}

#[test]
fn sorting_by_difficulty_puts_a_puzzle_after_a_corridor() {
    let folder = Folder::with(&[("a.xsb", &collection(&[CORNERED])), ("c.xsb", EASY)]);
    folder.run("generate --size 8x8 --boxes 3 --pushes 20- --seed 1 -o b.sok").exits(0);
    assert_eq!(titles(&folder, "a.xsb b.sok c.xsb --sort difficulty", 0), "null,Generated 1-1,1");
}

#[test]
fn a_level_beyond_the_limits_comes_last_with_exit_code_3() {
    let folder = Folder::with(&[("a.xsb", &collection(&[HARD, EASY]))]);
    assert_eq!(titles(&folder, "a.xsb --sort moves --node-limit 20", 3), "2,1");
}

#[test]
fn a_saved_proof_needs_no_search() {
    let folder = Folder::with(&[("a.xsb", TURN)]);
    let sort = |metric| {
        folder.run(&format!("solve a.xsb --optimal {metric} -o {metric}.sok")).exits(0);
        folder.run(&format!("convert {metric}.sok --sort moves --node-limit 0 -o -")).exits(0)
    };
    assert_eq!(sort("moves").stderr, "");
    sort("pushes").complains("not proved");
}

#[test]
fn unique_keeps_the_first_of_each_puzzle() {
    let mirrored = " #####\n#. $@ #\n #####";
    let folder = Folder::with(&[("a.xsb", &collection(&[EASY, TURN, mirrored, PAIR, TURN]))]);
    assert_eq!(titles(&folder, "a.xsb --unique", 0), "1,2,4");
    let report = folder.run("convert a.xsb a.xsb --unique -o b.sok").exits(0).stdout;
    assert_eq!(report, "Wrote 3 levels to b.sok, leaving out 7 duplicates\n");
}

#[test]
fn solutions_turn_with_their_boards() {
    let saved = "Solution\nul2D\nOptimal: moves\n\nSolution\nUp, Left, Down, Down\n";
    let folder = Folder::with(&[("a.sok", &format!("Turn\n{TURN}\n\n{saved}"))]);
    let mut files = std::collections::HashSet::new();
    for turn in ["", "--turn 90", "--turn 180", "--turn 270"] {
        for mirror in ["", "--mirror"] {
            folder.run(&format!("convert a.sok {turn} {mirror} -o b.sok")).exits(0);
            assert_eq!(folder.run("verify b.sok --json").exits(0).column("moves"), "4,4");
            assert!(folder.read("b.sok").contains("Optimal: moves"));
            assert!(files.insert(folder.read("b.sok")));
        }
    }
    let clockwise = folder.run_on("convert - --turn 90 -o -", EASY).exits(0).stdout;
    assert!(clockwise.contains("###\n#@#\n# #\n#$#\n# #\n#.#\n###"), "{clockwise}");
    let damaged = format!("{EASY}\n\nSolution\nrRxR\n");
    let ran = folder.run_on("convert - --mirror -o -", &damaged).exits(0);
    assert!(ran.stdout.contains("#. $ @#\n#######\n\nSolution\nlLxL"), "{}", ran.stdout);
    // A list that cannot be turned must still fit its board.
    let garbled = format!("{EASY}\n\nSolution\nright, rihgt, right\n");
    let ran = folder.run_on("convert - --mirror -o -", &garbled).exits(2);
    assert!(ran.complains("copied as it is").stdout.contains(garbled.trim_end()));
}

#[test]
fn a_sheet_labels_every_valid_level() {
    let folder = Folder::with(&[("a.xsb", &collection(&[TURN, NO_WORKER, CORNERED]))]);
    for name in ["sheet.svg", "sheet.html"] {
        folder.run(&format!("render a.xsb --sheet -o {name}")).exits(2).complains("no worker");
        let sheet = folder.read(name);
        for label in
            [">1. Level 1<", ">4 moves, 2 pushes<", ">difficulty ", ">3. Level 3<", ">unsolvable<"]
        {
            assert_eq!(sheet.matches(label).count(), 1, "{label}");
        }
    }
    folder.run("render a.xsb --sheet --level 1,3 -o sheet.png").exits(0);
    assert!(fs::read(folder.path("sheet.png")).unwrap().starts_with(b"\x89PNG"));
    folder.run("render a.xsb --sheet -o sheet.gif").exits(2).complains(".png, .svg or .html");
    folder.run("render a.xsb --sheet --at 3 -o sheet.png").exits(2).complains("--at");
}

#[test]
fn a_sheet_shows_only_scores_that_a_solution_has() {
    let folder = Folder::with(&[("a.xsb", include_str!("../../../../levels/puzzles.xsb"))]);
    folder.run("render a.xsb --level 7 --sheet --time-limit 0 -o sheet.svg").exits(0);
    let sheet = folder.read("sheet.svg");
    assert!(sheet.contains(">61 moves, 16 pushes<") && sheet.contains(">63 moves, 12 pushes<"));
}
