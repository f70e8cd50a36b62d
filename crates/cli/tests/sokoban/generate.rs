//! `generate`.

use crate::*;

const SMALL: &str = "generate --size 8x7 --boxes 2 --seed 5";

#[test]
fn the_file_the_json_and_the_printed_levels_agree() {
    let folder = Folder::with(&[]);
    let request = format!("{SMALL} --count 4 --moves 20-30");
    let made = folder.run(&format!("{request} --json -o new.sok --threads 2")).exits(0);
    assert_eq!(made.column("level"), "1,2,3,4");
    assert_eq!(made.column("fewest_pushes"), "null,null,null,null");
    assert_eq!(folder.names(), ["new.sok"]);
    assert_eq!(
        folder.run(&format!("{request} --threads 1")).exits(0).stdout,
        folder.read("new.sok")
    );

    let listed = folder.run("list new.sok --json").exits(0);
    for field in ["file", "title", "board"] {
        assert_eq!(listed.column(field), made.column(field));
    }
    assert_eq!([listed.column("width"), listed.column("height")], ["8,8,8,8", "7,7,7,7"]);
    for check in ["verify new.sok --json", "solve new.sok --algorithm step-bfs --json"] {
        assert_eq!(folder.run(check).exits(0).column("moves"), made.column("fewest_moves"));
    }
}

#[test]
fn the_saved_solutions_do_not_wander() {
    let folder = Folder::with(&[]);
    folder.run("generate --size 9x8 --boxes 3 --seed 1 --count 6 -o new.sok").exits(0);
    let shortest = folder.run("optimize new.sok --json").exits(0);
    assert_eq!(shortest.column("moves"), shortest.column("moves_before"));
}

#[test]
fn the_file_says_how_to_make_it_again() {
    let folder = Folder::with(&[]);
    let levels = folder.run("generate --size 7 --boxes 2 --pushes 8-").exits(0).stdout;
    let command = levels.lines().find_map(|line| line.split_once("pushpeg sokoban "));
    assert_eq!(folder.run(command.unwrap().1).exits(0).stdout, levels);
}

#[test]
fn excluded_levels_are_not_made_even_if_turned() {
    let folder = Folder::with(&[]);
    let old = folder.run(&format!("{SMALL} --count 3 --json -o old.sok")).exits(0);
    folder.run("convert old.sok --turn 90 -o old.sok").exits(0);
    let new = folder.run(&format!("{SMALL} --count 3 --json --exclude old.sok")).exits(0);
    assert!(new.column("fingerprint").split(',').all(|print| !old.stdout.contains(print)));
    folder.run("generate --exclude old.sok -o old.sok").exits(2).complains("would lose its levels");
    folder.run("generate --exclude missing.sok").exits(2).complains("missing.sok");
}

#[test]
fn excluded_rooms_are_not_used() {
    // A board of three rows has only one room.
    let folder = Folder::with(&[("old.xsb", "#######\n#@ $ .#\n#######\n")]);
    let request = "generate --size 7x3 --boxes 1 --seed 1 --node-limit 50000";
    folder.run(&format!("{request} --exclude old.xsb")).exits(0);
    folder.run(&format!("{request} --exclude-rooms old.xsb")).exits(3).complains("repeat");
    folder.run("generate --exclude-rooms old.xsb -o old.xsb").exits(2).complains("would lose");
}

#[test]
fn a_request_that_cannot_be_met_gives_what_there_is() {
    let folder = Folder::with(&[("old.sok", EASY)]);
    let ran =
        folder.run(&format!("{SMALL} --pushes 900- --node-limit 5000 --force -o old.sok")).exits(3);
    ran.complains("made 0 of 1 level").complains("the nearest new one has").complains("Solution");
    assert_eq!(folder.read("old.sok"), EASY);

    // Only three such levels exist. With few nodes, some seeds miss one of them.
    let request = "generate --size 6x3 --boxes 1 --count 9 --seed 5 --node-limit 30000 -o all.sok";
    folder.run(request).exits(3).complains("made 3 of 9 levels").complains("repeat");
    assert_eq!(folder.run("verify all.sok --json").exits(0).results().len(), 3);
}

#[test]
fn senseless_requests_are_refused() {
    let folder = Folder::with(&[]);
    for (arguments, cause) in [
        ("--size 300x300", "64x64"),
        ("--size big", "such as 10x8"),
        ("--size 5x5 --boxes 20", "from 1 to 7"),
        ("--count 0", "--count"),
        ("--moves 70-50", "from low to high"),
        ("--difficulty 120", "0 to 100"),
        ("--hardest --time-limit 0", "never end"),
        ("-o levels.png", "end its name in .sok"),
        ("-o missing/levels.sok", "cannot write"),
    ] {
        folder.run(&format!("generate {arguments}")).exits(2).complains(cause);
    }
    assert!(folder.names().is_empty());
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_every_level_that_was_printed() {
    use rustix::process::{Pid, Signal, kill_process};
    use std::io::{BufRead, BufReader};

    let folder = Folder::with(&[]);
    let mut child =
        folder.command(&format!("{SMALL} --count 1000000 --json -o new.sok")).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert_eq!(lines.by_ref().take(3).count(), 3);
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let printed = 3 + lines.count();
    Ran::from(child.wait_with_output().unwrap()).exits(130);
    assert_eq!(folder.run("verify new.sok --json").exits(0).results().len(), printed);
    assert_eq!(folder.names(), ["new.sok"]);
}
