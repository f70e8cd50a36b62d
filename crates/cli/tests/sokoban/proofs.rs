//! Saved proofs, and saved solutions as upper bounds.

use crate::*;

const EDITED: &str = include_str!("../reported/edited-board.sok");
/// The board of `edited-board.sok` with the wall that made its four pushes the fewest.
const WALLED: &str = "#######\n#     #\n#     #\n#@$#. #\n#     #\n#######";
const PROVE: &str = "solve a.sok --optimal pushes --resume -o a.sok --json";

/// The pushes proved, and whether that took a search.
#[track_caller]
fn prove(folder: &Folder) -> (String, bool) {
    let ran = folder.run(PROVE).exits(0);
    assert_eq!(ran.column("optimal"), "pushes");
    let with_no_search = folder.run(&format!("{PROVE} --node-limit 0")).exits(0);
    assert_eq!(with_no_search.column("pushes"), ran.column("pushes"));
    (ran.column("pushes"), ran.column("nodes") != "0")
}

#[test]
fn a_note_with_no_checksum_is_proved_again_and_kept() {
    let folder = Folder::with(&[("a.sok", EDITED)]);
    assert_eq!(prove(&folder).0, "2");
    assert!(folder.read("a.sok").contains("drUluRRurD\nOptimal: pushes\n"));

    let journal =
        format!("{}\tpushes\tdrUluRRurD\n", WALLED.replace("$#", "$ ").replace('\n', "|"));
    let folder =
        Folder::with(&[("a.sok", &WALLED.replace("$#", "$ ")), ("a.sok.journal", &journal)]);
    assert_eq!(prove(&folder).0, "2");
}

#[test]
fn a_proof_follows_its_board_through_a_turn_but_not_through_an_edit() {
    let folder = Folder::with(&[("a.sok", WALLED)]);
    assert_eq!(prove(&folder).0, "4");
    let proved = folder.read("a.sok");
    folder.run("convert a.sok --mirror --turn 90 -o a.sok").exits(0);
    assert_eq!(prove(&folder), ("4".into(), false));

    fs::write(folder.path("a.sok"), proved.replace("$#", "$ ")).unwrap();
    assert_eq!(prove(&folder).0, "2");
}

/// Users store these notes, so the checksum must never change.
#[test]
fn a_proof_is_of_one_score() {
    let folder = Folder::with(&[("a.sok", TURN)]);
    folder.run("solve a.sok --optimal moves -o a.sok").exits(0);
    let proved = folder.read("a.sok");
    assert!(proved.contains("ulDD\nOptimal: moves (checksum 46cb37ec)\n"), "{proved}");
    fs::write(folder.path("a.sok"), proved.replace("ulDD", "duulDD")).unwrap();
    let ran = folder.run("solve a.sok --optimal moves --resume -o a.sok --json").exits(0);
    assert_eq!(ran.column("moves"), "4");
}

#[test]
fn a_saved_solution_is_the_first_upper_bound() {
    let folder = Folder::with(&[("hard.xsb", HARD)]);
    let best =
        folder.run("optimize hard.xsb --for moves --work-limit 200ms -o a.sok --json").exits(0);
    let saved = folder.read("a.sok");
    for input in ["a.sok", "hard.xsb"] {
        let prove = format!("solve {input} --optimal moves --node-limit 9 -o a.sok --json");
        assert_eq!(folder.run(&prove).exits(3).column("solution"), best.column("solution"));
        assert_eq!(folder.read("a.sok"), saved);
    }
    let analysis = folder.run("analyze a.sok --node-limit 9 --json").exits(0).results().remove(0);
    assert!(analysis["moves_between"][1].as_u64() <= best.results()[0]["moves"].as_u64());
}

#[test]
fn no_claim_contradicts_the_saved_solution_of_a_long_detour() {
    let folder = Folder::with(&[("a.sok", include_str!("../reported/false-optimal.sok"))]);
    let analysis =
        folder.run("analyze a.sok --work-limit 300ms --json").exits(0).results().remove(0);
    let [least, most] = [0, 1].map(|end| analysis["pushes_between"][end].as_u64().unwrap());
    assert!(least <= most && most <= 288, "{analysis}");
}

#[test]
fn a_work_limit_gives_one_result_on_any_threads() {
    let folder = Folder::with(&[("a.xsb", HARD)]);
    for command in ["solve --optimal moves", "optimize", "analyze"] {
        let results = [1, 3].map(|threads| {
            let ran =
                folder.run(&format!("{command} a.xsb --work-limit 0.1 --threads {threads} --json"));
            let mut result = ran.results().remove(0);
            result["seconds"].take();
            result
        });
        assert_eq!(results[0], results[1]);
    }
    let hardest = "generate --size 7 --boxes 2 --seed 1 --hardest --work-limit 30ms --threads";
    let [one, many] =
        [1, 3].map(|threads| folder.run(&format!("{hardest} {threads}")).exits(0).stdout);
    assert_eq!(one, many);
}
