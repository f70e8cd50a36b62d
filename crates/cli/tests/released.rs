//! Files that a release wrote still open whole, with the same results.
//!
//! Each folder in `released/` is named for a release. Its `expected.jsonl` holds what that release's
//! `list --json` and `verify --json` said of the other files.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// A scratch copy of one release's files.
struct Release(TempDir);

impl Release {
    fn all() -> Vec<Release> {
        let folders = paths_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released"));
        assert!(!folders.is_empty());
        folders.iter().map(|folder| Release::copy(folder)).collect()
    }

    fn copy(folder: &Path) -> Release {
        let release = Release(tempfile::tempdir().unwrap());
        for path in paths_in(folder) {
            fs::copy(&path, release.0.path().join(path.file_name().unwrap())).unwrap();
        }
        release
    }

    fn level_files(&self) -> BTreeSet<String> {
        paths_in(self.0.path())
            .iter()
            .map(|path| path.file_name().unwrap().to_str().unwrap().to_owned())
            .filter(|name| name != "expected.jsonl" && !name.ends_with(".journal"))
            .collect()
    }

    /// What the release said of `file`: first `list`, then `verify`.
    fn expected(&self, file: &str) -> Vec<Value> {
        let mut records = records(&fs::read(self.0.path().join("expected.jsonl")).unwrap());
        records.retain(|record| record["file"] == file);
        records
    }

    fn run(&self, arguments: &[&str]) -> Vec<Value> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pushpeg"));
        command.current_dir(&self.0).arg("sokoban").args(arguments).arg("--json");
        let output = command.output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(matches!(output.status.code(), Some(0 | 1 | 3)), "{arguments:?}: {errors}");
        records(&output.stdout)
    }

    /// Later releases may add fields, but every released one must keep its value.
    #[track_caller]
    fn assert_opens_as_released(&self, file: &str) {
        let found = [self.run(&["list", file]), self.run(&["verify", file])].concat();
        let expected = self.expected(file);
        assert_eq!(found.len(), expected.len(), "{file}");
        for (found, expected) in found.iter().zip(&expected) {
            for (field, value) in expected.as_object().unwrap() {
                assert_eq!(found.get(field), Some(value), "{field} of {expected}");
            }
        }
    }
}

fn paths_in(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

fn records(lines: &[u8]) -> Vec<Value> {
    serde_json::Deserializer::from_slice(lines).into_iter().map(Result::unwrap).collect()
}

#[test]
fn every_file_opens_with_the_same_results() {
    for release in Release::all() {
        let files = release.level_files();
        assert!(!files.is_empty());
        files.iter().for_each(|file| release.assert_opens_as_released(file));
    }
}

#[test]
fn a_killed_batch_resumes_whole() {
    for release in Release::all() {
        let journal = release.0.path().join("killed.sok.journal");
        let recorded = fs::read_to_string(&journal).unwrap();
        let recorded: Vec<_> =
            recorded.lines().filter_map(|line| line.rsplit('\t').next()).collect();

        // The node limit leaves the journal as the only source of a solution.
        let mut results =
            release.run(&["solve", "killed.sok", "-o", "killed.sok", "--resume", "--node-limit=1"]);
        results.sort_by_key(|result| result["level"].as_u64());
        let (solved, left): (Vec<_>, Vec<_>) =
            results.iter().partition(|result| result["status"] == "solved");
        assert_eq!(solved.iter().map(|result| &result["solution"]).collect::<Vec<_>>(), recorded);
        assert!(solved.iter().all(|result| result["nodes"] == 0));
        assert_eq!(left.iter().map(|result| &result["status"]).collect::<Vec<_>>(), ["limit"]);

        // The file alone now says what the two said together.
        assert!(!journal.exists());
        release.assert_opens_as_released("killed.sok");
    }
}
