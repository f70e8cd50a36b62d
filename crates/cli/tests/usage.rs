//! Help, and errors in the arguments.

use std::process::Command;

/// The exit code of `pushpeg` with `arguments`, and all that it printed.
fn run(arguments: &[&str]) -> (Option<i32>, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_pushpeg")).args(arguments).output().unwrap();
    (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn a_command_with_a_word_left_out_points_to_the_right_one() {
    for (typed, meant) in [
        ("play", &["sokoban play", "hanoi play"][..]),
        ("play levels.xsb", &["sokoban play levels.xsb"]),
        ("-v play 5", &["hanoi play 5"]),
        ("levels.xsb --level 3", &["sokoban solve levels.xsb --level 3"]),
        ("sokoban levels.xsb", &["sokoban solve levels.xsb"]),
        ("convert a.slc -o b.sok", &["sokoban convert a.slc -o b.sok"]),
        ("hanoi 8", &["hanoi solve 8"]),
        ("sokoban slove", &[]),
    ] {
        let (code, text) = run(&typed.split(' ').collect::<Vec<_>>());
        let tips = text.lines().filter_map(|line| line.split_once("try 'pushpeg "));
        let tips: Vec<_> = tips.map(|(_, tip)| tip.trim_end_matches('\'')).collect();
        assert_eq!((code, &tips[..]), (Some(2), meant), "{text}");
    }
}

#[test]
fn an_argument_cannot_drive_the_terminal() {
    let word = "x\x1b]0;changed\x07\u{9b}31m.sok";
    for arguments in [
        &[word][..],
        &["sokoban", "solve", word],
        &["sokoban", "solve", &format!("--{word}")],
        &["sokoban", "solve", "--algorithm", word],
        &["sokoban", "solve", "--time-limit", word],
        &["sokoban", "solve", "--after", word],
        &["hanoi", "solve", word],
    ] {
        let (code, text) = run(arguments);
        assert_eq!(code, Some(2), "{text}");
        assert!(!text.contains(['\x1b', '\x07', '\u{9b}']), "{text:?}");
    }
    assert!(run(&[word]).1.contains("x\u{fffd}]0;changed"));
}

#[test]
fn help_says_what_each_algorithm_is() {
    let (code, help) = run(&["sokoban", "solve", "--help"]);
    assert_eq!(code, Some(0));
    for algorithm in sokoban_search::Algorithm::ALL {
        let start = format!("- {}:", algorithm.name());
        let about = help.lines().find_map(|line| line.trim().strip_prefix(&start));
        assert!(about.is_some_and(|about| about.trim().len() > 20), "{help}");
    }
}
