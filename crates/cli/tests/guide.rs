//! Runs the commands of `docs/guide.md` in a scratch folder, and holds it to what they print.
//!
//! In a `console` block, `$ cat FILE` makes that file from the lines below it, and `$ pushpeg ...`
//! must print the lines below it, but for times. With `UPDATE_GUIDE=1`, the output that differs is
//! written into the guide instead.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};

const GUIDE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/guide.md");

/// Standard output and standard error together, as a terminal would show them.
fn run(arguments: &str, folder: &Path) -> String {
    // Every second piece is between quotes.
    let words = arguments.split('"').enumerate().flat_map(|(index, piece)| {
        if index % 2 == 1 { vec![piece] } else { piece.split_whitespace().collect() }
    });
    let log = folder.join("output.log");
    let output = File::create(&log).unwrap();
    Command::new(env!("CARGO_BIN_EXE_pushpeg"))
        .args(words)
        .current_dir(folder)
        // One thread, so that results come in the same order and with the same node counts.
        .env("SLURM_CPUS_PER_TASK", "1")
        .env("NO_COLOR", "1")
        .env_remove("RUST_LOG")
        .stdin(Stdio::null())
        .stdout(output.try_clone().unwrap())
        .stderr(output)
        .status()
        .unwrap();
    fs::read_to_string(log).unwrap()
}

/// The words of each line, without the times and so without the spaces that line them up.
fn without_times(text: &str) -> Vec<Vec<&str>> {
    let words_of = |line| {
        let mut words: Vec<&str> = Vec::new();
        for word in str::split_whitespace(line) {
            let is_unit = matches!(word.trim_end_matches([')', ',', ':']), "ms" | "s");
            match words.last_mut() {
                Some(last) if is_unit && last.parse::<f64>().is_ok() => *last = "TIME",
                _ => words.push(word),
            }
        }
        words
    };
    text.trim_end().lines().map(words_of).collect()
}

#[test]
fn the_guide_shows_what_its_commands_print() {
    let guide = fs::read_to_string(GUIDE).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let (mut updated, mut differences, mut commands) = (String::new(), String::new(), 0);
    let mut lines = guide.lines().peekable();
    while let Some(line) = lines.next() {
        updated += &format!("{line}\n");
        let Some(command) = line.strip_prefix("$ ") else { continue };
        let mut shown = String::new();
        while let Some(line) = lines.next_if(|line| !line.starts_with("$ ") && *line != "```") {
            shown += &format!("{line}\n");
        }
        match command.split_once(' ') {
            Some(("cat", file)) => fs::write(folder.path().join(file), &shown).unwrap(),
            Some(("pushpeg", arguments)) => {
                commands += 1;
                let printed = run(arguments, folder.path());
                if without_times(&printed) != without_times(&shown) {
                    differences += &format!("{line}\nThe guide:\n{shown}Printed:\n{printed}\n");
                    shown = printed.trim_end().lines().map(|line| format!("{line}\n")).collect();
                }
            }
            _ => panic!("only cat and pushpeg can be run: {line}"),
        }
        updated += &shown;
    }

    assert!(commands > 0, "the guide has no commands");
    if std::env::var_os("UPDATE_GUIDE").is_some() {
        fs::write(GUIDE, updated).unwrap();
    } else {
        assert!(differences.is_empty(), "{differences}If that is right, set UPDATE_GUIDE=1.");
    }
}
