//! A run's folder under `target/bench`, and the per-level ledger in it.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::record::Record;
use super::{report, solver};
use crate::paths;

/// The name of a run that was given none.
pub const LATEST_RUN: &str = "latest";

/// The name that a run takes when a new one replaces it.
pub const PREVIOUS_RUN: &str = "previous";

const LEDGER_FILE: &str = "ledger.jsonl";

/// The results of the run in progress. Each reaches the file at once, so an interrupted run keeps what it finished.
pub struct Ledger {
    folder: PathBuf,
    file: File,
    records: Vec<Record>,
}

impl Ledger {
    /// Starts the run `name`. An earlier run of that name becomes [`PREVIOUS_RUN`].
    pub fn create(name: &str) -> Result<Ledger> {
        Self::create_in(&runs(), name)
    }

    /// As [`Ledger::create`], among the runs in the folder `runs`.
    pub fn create_in(runs: &Path, name: &str) -> Result<Ledger> {
        let is_plain = |c: char| c.is_alphanumeric() || c == '-' || c == '_';
        ensure!(
            !name.is_empty() && name.chars().all(is_plain) && name != PREVIOUS_RUN,
            "a run's name is made of letters, digits, - and _, and is not {PREVIOUS_RUN:?}"
        );
        let (folder, previous) = (runs.join(name), runs.join(PREVIOUS_RUN));
        if folder.exists() {
            if previous.exists() {
                fs::remove_dir_all(&previous)?;
            }
            fs::rename(&folder, previous)?;
        }
        fs::create_dir_all(&folder)
            .with_context(|| format!("cannot create {}", folder.display()))?;
        let file = File::create(folder.join(LEDGER_FILE))?;
        Ok(Ledger { folder, file, records: Vec::new() })
    }

    /// Adds a result.
    pub fn append(&mut self, record: Record) -> Result<()> {
        let line = serde_json::to_string(&record)? + "\n";
        self.file.write_all(line.as_bytes()).context("cannot write the ledger")?;
        self.records.push(record);
        Ok(())
    }

    /// Every result so far.
    pub fn records(&self) -> &[Record] {
        &self.records
    }

    /// Where another file of this run belongs.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    /// Writes `report.json` and returns the run's folder.
    pub fn finish(self, hanoi: Option<Value>) -> Result<PathBuf> {
        let arguments = std::env::args_os().skip(1).map(|text| text.to_string_lossy().into_owned());
        let report = json!({
            "arguments": Vec::from_iter(arguments),
            "cores": solver::cores(),
            "totals": report::totals_per_set(&super::record::by_solver(&self.records)),
            "levels": self.records,
            "hanoi": hanoi,
        });
        fs::write(self.path("report.json"), format!("{report:#}\n"))?;
        Ok(self.folder)
    }
}

/// The records of an earlier run, given by its name, its folder or its ledger file.
pub fn read(run: &str) -> Result<Vec<Record>> {
    let candidates =
        [runs().join(run).join(LEDGER_FILE), Path::new(run).join(LEDGER_FILE), run.into()];
    let path = (candidates.iter().find(|path| path.is_file()))
        .with_context(|| format!("{run} is neither a ledger nor a run in {}", runs().display()))?;
    serde_json::Deserializer::from_slice(&fs::read(path)?)
        .into_iter()
        .collect::<Result<_, _>>()
        .with_context(|| format!("cannot read {}", path.display()))
}

fn runs() -> PathBuf {
    paths::target().join("bench")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bench::record::Verdict;

    #[test]
    fn an_unfinished_run_is_readable_and_survives_being_replaced() {
        let runs = tempfile::tempdir().unwrap();
        let record = Record::sample("auto", 3, Verdict::Solved, 0.25);
        Ledger::create_in(runs.path(), "a").unwrap().append(record.clone()).unwrap();
        let read_run = |name| read(runs.path().join(name).to_str().unwrap()).unwrap();
        assert_eq!(read_run("a"), std::slice::from_ref(&record));

        Ledger::create_in(runs.path(), "a").unwrap();
        assert_eq!(read_run("a"), []);
        assert_eq!(read_run(PREVIOUS_RUN), [record]);
    }

    #[test]
    fn a_name_cannot_leave_the_folder() {
        let runs = tempfile::tempdir().unwrap();
        for name in ["", "..", "a/b", PREVIOUS_RUN] {
            assert!(Ledger::create_in(&runs.path().join("bench"), name).is_err(), "{name}");
        }
    }
}
