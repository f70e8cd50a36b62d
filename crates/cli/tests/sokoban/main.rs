//! Tests of `pushpeg sokoban`, run on the real binary in scratch folders.

mod analyze;
mod collections;
mod compare;
mod files;
mod generate;
mod grade;
mod label;
mod limits;
mod lost_work;
mod notations;
mod optimize;
mod output_file;
mod pictures;
mod proofs;
mod records;
mod replacing;
mod requests;
mod require_push;
mod shared;
#[cfg(unix)]
mod signals;
mod solve;
#[cfg(target_os = "linux")]
mod terminal;

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;

/// Solved by `rRR`.
const EASY: &str = "#######\n#@ $ .#\n#######";
/// Solved by `ulDD` at best.
const TURN: &str = "#####\n#   #\n# $@#\n#   #\n# . #\n#####";
const CORNERED: &str = "######\n#$ @.#\n#    #\n######";
const NO_WORKER: &str = "#######\n#  $ .#\n#######";
/// Far beyond `step-bfs`.
const HARD: &str = "16#|#@13-#|#-6($-)-#|#14-#|#-6($-)-#|4(#14-#|)#-12.-#|#14-#|16#";

/// A collection of `boards`, titled `Level 1` and so on.
fn collection(boards: &[&str]) -> String {
    (1..).zip(boards).map(|(number, board)| format!("Level {number}\n{board}\n\n")).collect()
}

/// `count` easy levels, all different.
fn corridors(count: usize) -> String {
    let board = |index: usize| {
        let (before, after) = (index % 40, index / 40);
        let wall = "#".repeat(before + after + 5);
        format!("{wall}\n#@{}${}.#\n{wall}", " ".repeat(before), " ".repeat(after))
    };
    (0..count).map(|index| format!("Corridor {index}\n{}\n\n", board(index))).collect()
}

struct Folder(tempfile::TempDir);

struct Ran {
    code: i32,
    stdout: String,
    stderr: String,
}

impl Folder {
    fn with(files: &[(&str, &str)]) -> Folder {
        let folder = Folder(tempfile::tempdir().unwrap());
        for (name, text) in files {
            fs::create_dir_all(folder.path(name).parent().unwrap()).unwrap();
            fs::write(folder.path(name), text).unwrap();
        }
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn names(&self) -> Vec<String> {
        let mut names: Vec<_> = fs::read_dir(self.0.path())
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// `pushpeg sokoban` with `arguments`, split at spaces.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pushpeg"));
        command
            .arg("sokoban")
            .args(arguments.split_whitespace())
            .current_dir(self.0.path())
            .env_remove("RUST_LOG");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn run(&self, arguments: &str) -> Ran {
        self.run_on(arguments, "")
    }

    fn run_on(&self, arguments: &str, input: &str) -> Ran {
        let mut child = self.command(arguments).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        child.wait_with_output().unwrap().into()
    }
}

impl From<std::process::Output> for Ran {
    fn from(output: std::process::Output) -> Ran {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran {
            code: output.status.code().unwrap_or(-1),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

impl Ran {
    #[track_caller]
    fn exits(self, code: i32) -> Ran {
        assert_eq!(self.code, code, "{}{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    fn complains(self, words: &str) -> Ran {
        assert!(self.stderr.contains(words), "{}", self.stderr);
        self
    }

    /// The JSON results, in order of file and level.
    fn results(&self) -> Vec<Value> {
        let mut results: Vec<Value> =
            self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        results.sort_by_key(|result| (result["file"].to_string(), result["level"].as_u64()));
        results
    }

    /// One field of every result, joined by commas.
    fn column(&self, field: &str) -> String {
        let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        self.results().iter().map(|result| text(&result[field])).collect::<Vec<_>>().join(",")
    }
}
