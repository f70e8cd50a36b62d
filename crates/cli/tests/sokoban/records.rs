//! Keeping a collection: scores, own solutions, pruning, resuming, naming, parts and reverse mode.

use crate::*;

const PAIR: &str = "#######\n#.$@$.#\n#######";

#[test]
fn what_the_program_finds_is_marked_and_a_players_own_never_is() {
    let folder = Folder::with(&[("a.sok", &collection(&[TURN, EASY]))]);
    folder.run("verify a.sok --level 1 --solution DUULDD -o a.sok").exits(0);
    folder.run("verify a.sok --level 2 --solution rrr -o a.sok").exits(0);
    let ran = folder.run("optimize a.sok -o a.sok").exits(0);
    assert!(ran.stdout.contains("; 1 improved\n"), "{}", ran.stdout);
    folder.run("solve a.sok --optimal moves -o a.sok").exits(0);
    let scores = folder.run("scores a.sok --json").exits(0).results();
    assert_eq!(
        (&scores[0]["by_moves"]["program"], &scores[0]["by_moves"]["moves"]),
        (&"pushpeg".into(), &4.into())
    );
    assert_eq!(scores[0]["own_by_pushes"]["moves"], 6);
    assert_eq!(
        (&scores[1]["by_moves"]["program"], &scores[1]["by_moves"]["moves"]),
        (&Value::Null, &3.into())
    );
    assert_eq!(folder.run("list a.sok --json").column("solutions"), "2,1");

    // A player who finds the program's moves has them too, and wins the tie.
    folder.run("verify a.sok --level 1 --solution ulDD -o a.sok").exits(0);
    assert_eq!(folder.read("a.sok").matches("Optimizer: pushpeg").count(), 1);
    let text = folder.run("scores a.sok").exits(0).stdout;
    assert!(
        text.contains("by moves 4/2/1/1/1/3 (player)") && text.contains("7 moves, 4 pushes"),
        "{text}"
    );
}

#[test]
fn moves_that_solve_nothing_are_not_saved() {
    let folder = Folder::with(&[("a.xsb", EASY)]);
    folder.run("verify a.xsb --solution rR -o b.sok").exits(1).complains("nothing was saved");
    assert_eq!(folder.names(), ["a.xsb"]);
    folder.run_on("verify - --solution [rrr]LL -o b.sok", EASY).exits(0);
    assert!(folder.read("b.sok").contains("Solution 3/2\nrRR\n"));
}

#[test]
fn two_files_are_compared_by_their_boards() {
    let ours =
        format!("A\n{TURN}\n\nSolution\nduulDD\n\nB\n{EASY}\n\nSolution\nrRR\n\nC\n{PAIR}\n");
    let theirs = format!("X\n{EASY}\n\nY\n{TURN}\n\nSolution\nulDD\nAuthor: Player Y\n");
    let folder = Folder::with(&[("a.sok", &ours), ("b.sok", &theirs)]);
    folder.run("convert b.sok --turn 90 -o b.sok").exits(0);
    assert_eq!(
        folder.run("scores a.sok --against b.sok --json").exits(0).column("in_moves"),
        "worse,better,null"
    );
    let text = folder.run("scores a.sok --against b.sok").exits(0).stdout;
    for words in [
        "against 4/2/1/1/1/3 (Player Y)",
        "By pushes: 1 better, 0 equal, 1 worse",
        "collection: 1 level",
    ] {
        assert!(text.contains(words), "{text}");
    }
    folder.run("scores a.sok --against gone.sok").exits(2).complains("gone.sok");
}

#[test]
fn pruning_keeps_each_best_and_all_that_is_no_solution() {
    let room = "#######\n#@    #\n#     #\n#   $.#\n#######";
    let lists = [
        "Crooked\nrdrdR\nThe first that I found.\nDate: today",
        "Straight\nddrrR",
        "Solution 7/1\nlrddrrR",
        "Snapshot\nrr",
        "Solution\nddxrR",
        "A friend's\nrrddR\nAuthor: Friend",
        "Found\nrrddR\nSolver: YASS",
        "Found first\nrlrrddR\nSolver: YASS",
    ];
    let folder = Folder::with(&[("a.sok", &format!("{room}\n\n{}\n", lists.join("\n\n")))]);
    assert!(
        folder
            .run("convert a.sok --prune -o a.sok")
            .exits(0)
            .stdout
            .contains("pruning 2 solutions")
    );
    assert_eq!(
        folder.run("verify a.sok --json").column("name"),
        "Straight,Solution 7/1,Snapshot,Solution,A friend's,Found"
    );
    assert!(folder.read("a.sok").contains("On the pruned Crooked: The first that I found.\n"));
}

#[test]
fn optimize_passes_over_what_it_has_had_for_as_long() {
    let folder = Folder::with(&[("a.xsb", &collection(&[TURN, EASY]))]);
    let skipped = |options: &str| {
        folder.run(&format!("optimize a.xsb -o b.sok --resume --json {options}")).column("skipped")
    };
    folder.run("optimize a.xsb --level 1 -o b.sok --time-limit 20").exits(0);
    assert_eq!(skipped("--time-limit 20"), "true,false");
    assert_eq!(skipped("--time-limit 10"), "true,true");
    assert_eq!(skipped("--time-limit 30"), "false,false");
    assert_eq!(skipped("--time-limit 10 --for box-lines"), "false,false");
    assert_eq!(folder.read("b.sok").matches("Optimized by pushpeg: pushes, 30000 ms").count(), 2);
    assert_eq!(folder.read("b.sok").matches("Optimized by pushpeg").count(), 4);
    let text = folder.run("optimize b.sok -o b.sok --resume --time-limit 30").exits(0).stdout;
    assert!(text.contains("; 0 improved, 2 passed over"), "{text}");

    // A level that was not solved has had its time too, until a solution comes from elsewhere.
    let folder = Folder::with(&[("a.sok", HARD)]);
    let hurried = "optimize a.sok -o a.sok --resume --json --work-limit 0.0001";
    assert_eq!(folder.run(hurried).exits(3).column("skipped"), "false");
    assert_eq!(folder.run(hurried).exits(3).column("skipped"), "true");
    folder.run("solve a.sok -o a.sok").exits(0);
    assert_eq!(folder.run(hurried).exits(0).column("skipped"), "false");
}

#[test]
fn a_pack_is_ordered_numbered_and_credited() {
    let text = format!(
        "Collection: Draft\n\nBend\n{TURN}\nAuthor: Guest\n\nLevel 2\n{EASY}\n\nTwins\n{PAIR}\n"
    );
    let folder = Folder::with(&[("a.sok", &text)]);
    folder.run("convert a.sok --level 3,1 -o a.sok").exits(2).complains("leaves out");
    folder.run("convert a.sok --level 3,1-2 --renumber --title Pack --author Me -o a.sok").exits(0);
    let listed = folder.run("list a.sok --json");
    assert_eq!(
        ["title", "author", "boxes"].map(|it| listed.column(it)),
        ["1,2,3", "Me,Guest,Me", "2,1,1"]
    );
    let text = folder.read("a.sok");
    assert!(
        text.starts_with("Collection: Pack\nAuthor: Me\n") && text.contains("Also titled: Twins"),
        "{text}"
    );
    assert_eq!(text.matches("Also titled").count(), 2);
}

#[test]
fn reverse_solutions_are_replayed_and_turned_forward() {
    let lists = "Reverse Solution\n[ld]UU\nA note.\n\nReverse Snapshot\n[ld]U\n";
    let folder = Folder::with(&[("a.sok", &format!("{TURN}\n\n{lists}"))]);
    assert_eq!(folder.run("verify a.sok --json").exits(1).column("status"), "solved,unfinished");
    folder.run("convert a.sok --forward -o a.sok").exits(0).complains("1 reverse list kept");
    assert!(
        folder.read("a.sok").contains("Solution 4/2\nulDD\nA note.\n\nReverse Snapshot\n[ld]U\n")
    );
}

#[test]
fn a_position_can_be_a_target_and_a_part_is_saved_as_a_snapshot() {
    let folder = Folder::with(&[("a.xsb", TURN), ("pair.xsb", PAIR)]);
    let board = folder.run("position a.xsb --solution ulDD --at 3").exits(0).stdout;
    assert_eq!(board, "#####\n#   #\n# @ #\n# $ #\n# . #\n#####\n");
    assert_eq!(
        folder.run_on("solve a.xsb --target - --json", &board).exits(0).column("solution"),
        "ulD"
    );
    folder.run("solve pair.xsb --within 1,4,3,7 -o b.sok").exits(0);
    assert!(folder.read("b.sok").contains("Snapshot 1/1\nR\nSolver: pushpeg\n"));
    assert_eq!(folder.run("position b.sok").exits(0).stdout, "#######\n#.$ @*#\n#######\n");
}

#[test]
fn a_part_or_a_step_that_does_not_fit_is_told_why() {
    let folder = Folder::with(&[("a.xsb", TURN)]);
    for (options, target, cause) in [
        ("--within 4,1,6,5", "", "too few boxes: 0 boxes for 1 goal"),
        ("--within 1,1,3,5", "", "holds no goal"),
        (
            "--target -",
            "#####\n##  #\n# $@#\n#   #\n# . #\n#####",
            "other walls than the level, first at row 2, column 2",
        ),
        ("--target -", EASY, "it is 7 by 3 squares, and the level 5 by 6"),
        ("--target -", "#####\n# $ #\n# $@#\n#   #\n#   #\n#####", "has 2 boxes, and the level 1"),
    ] {
        let ran = folder.run_on(&format!("solve a.xsb --json {options}"), target).exits(2);
        assert!(ran.column("message").contains(cause), "{}", ran.stdout);
    }
    let ran = folder.run_on("solve - --within 1,5,3,8", "########\n#@$. $.#\n########").exits(1);
    assert!(
        ran.stdout.contains("keep the worker from the goal at row 2, column 7"),
        "{}",
        ran.stdout
    );
    for (command, cause) in [
        ("solve a.xsb --within 0,0,3,3", "counted from 1"),
        ("solve a.xsb --within 1,1,6,5 --optimal moves", "cannot be proved optimal"),
        ("solve a.xsb --target gone.xsb", "gone.xsb"),
        ("position a.xsb --solution ulD --at 4", "no step 4: the moves have 3 steps"),
        ("position a.xsb --solution uu", "illegal at step 2"),
        ("position a.xsb", "none are saved"),
    ] {
        folder.run(command).exits(2).complains(cause);
    }
}
