//! Files that a release wrote still open whole, with the same results.
//!
//! Each folder in `released/` is named for a release. Its `expected.jsonl` holds what that release's
//! `list --json` and `verify --json` said of the other files, and `fingerprints.tsv` what `analyze` said.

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
        for name in files_in(folder) {
            let copy = release.0.path().join(&name);
            fs::create_dir_all(copy.parent().unwrap()).unwrap();
            fs::copy(folder.join(name), copy).unwrap();
        }
        release
    }

    fn level_files(&self) -> BTreeSet<String> {
        let is_level_file =
            |name: &String| [".sok", ".xsb", ".slc"].iter().any(|it| name.ends_with(it));
        files_in(self.0.path()).into_iter().filter(is_level_file).collect()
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

/// The names of the files in `folder` and below it.
fn files_in(folder: &Path) -> Vec<String> {
    let names = |path: PathBuf| {
        let name = path.file_name().unwrap().to_str().unwrap();
        match path.is_dir() {
            true => files_in(&path).iter().map(|inner| format!("{name}/{inner}")).collect(),
            false => vec![name.to_owned()],
        }
    };
    paths_in(folder).into_iter().flat_map(names).collect()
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
        let recorded: Vec<_> = recorded
            .lines()
            .filter(|line| !line.contains("\ttried\t"))
            .filter_map(|line| line.rsplit('\t').next())
            .collect();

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

#[test]
fn fingerprints_are_the_same() {
    let mut checked = 0;
    for release in Release::all() {
        let table =
            fs::read_to_string(release.0.path().join("fingerprints.tsv")).unwrap_or_default();
        for row in table.lines().skip(1) {
            let [file, level, fingerprint] = row.split('\t').collect::<Vec<_>>()[..] else {
                panic!()
            };
            let found = release.run(&["analyze", file, "--level", level, "--node-limit=1"]);
            assert_eq!(found[0]["fingerprint"], fingerprint, "{row}");
            checked += 1;
        }
    }
    assert!(checked > 0);
}

#[test]
fn their_proofs_are_made_again_and_every_line_stays() {
    let release =
        Release::copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released/9a886f0"));
    let read = || fs::read_to_string(release.0.path().join("proved.sok")).unwrap();
    let resume = ["solve", "proved.sok", "-o", "proved.sok", "--resume", "--optimal=pushes-moves"];
    let proved = |limit: &str| {
        let results = release.run(&[&resume[..], &[limit]].concat());
        results.iter().filter(|result| result["status"] == "solved").count()
    };
    let before = read();
    assert!(proved("--node-limit=0") < 6);
    assert_eq!((proved("--time-limit=0"), proved("--node-limit=0")), (6, 6));
    assert_eq!(
        Vec::from_iter(read().lines().filter(|it| !it.contains("checksum"))),
        Vec::from_iter(before.lines())
    );
}
