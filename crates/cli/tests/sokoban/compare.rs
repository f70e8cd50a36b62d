//! `sokoban compare`.

use crate::{CORNERED, EASY, Folder, HARD, NO_WORKER, TURN, collection};

#[test]
fn each_search_gives_what_solve_gives() {
    let folder = Folder::with(&[("a.xsb", TURN)]);
    let compared = folder.run("compare a.xsb --json").exits(0);
    assert_eq!(compared.column("algorithm"), "step-bfs,step-dfs,push-bfs,push-dfs,auto");
    for result in compared.results() {
        let algorithm = result["algorithm"].as_str().unwrap();
        let alone = folder.run(&format!("solve a.xsb --json --threads 1 --algorithm {algorithm}"));
        for field in ["level", "status", "solution", "nodes"] {
            assert_eq!(result[field], alone.results()[0][field], "{algorithm} {field}");
        }
    }
    let text = folder.run("compare a.xsb").exits(0).stdout;
    let row = text.lines().find(|line| line.contains("step-bfs")).unwrap();
    assert!(row.ends_with("4       2  fewest moves"), "{text}");
}

#[test]
fn the_best_answer_to_a_level_decides_the_exit_code() {
    let folder = Folder::with(&[("a.xsb", &collection(&[EASY, CORNERED, HARD, NO_WORKER]))]);
    folder.run("compare a.xsb --level 1-2").exits(1);
    let limited = folder.run("compare a.xsb --level 3 --node-limit 20000 --time-limit 0 --json");
    let statuses = limited.exits(0).column("status");
    assert!(statuses.starts_with("limit,") && statuses.ends_with(",solved"), "{statuses}");
    folder.run("compare a.xsb --level 3 --node-limit 2").exits(3);
    assert!(folder.run("compare a.xsb --level 4").exits(2).stdout.contains("no worker"));
}

#[test]
fn a_picture_is_drawn_or_refused_before_any_search() {
    let folder = Folder::with(&[
        ("a.xsb", &format!("a <b> & c\n{EASY}\n\n{CORNERED}")),
        ("many.xsb", &collection(&[EASY; 101])),
    ]);
    folder.run("compare a.xsb -o out.svg").exits(1);
    let svg = folder.read("out.svg");
    for text in ["a &lt;b&gt; &amp; c<", ">push-dfs<", ">3/2<", ">unsolvable<"] {
        assert!(svg.contains(text), "{text}");
    }
    folder.run("compare a.xsb -o out.png").exits(1);
    assert!(std::fs::read(folder.path("out.png")).unwrap().starts_with(b"\x89PNG"));
    for (arguments, cause) in [
        ("a.xsb -o out.gif", ".png or .svg"),
        ("a.xsb -o missing/out.png", "cannot write"),
        ("many.xsb -o out.png", "at most 100 levels"),
    ] {
        assert_eq!(
            folder.run(&format!("compare {arguments}")).exits(2).complains(cause).stdout,
            ""
        );
    }
}
