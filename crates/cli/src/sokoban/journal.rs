//! The journal beside an output file: solutions that are safe on disk but not yet folded in.
//!
//! Each line is a board with `|` between its rows, a tab, what was proved or `-`, a tab, and the
//! moves. It needs no checksum, since every solution is replayed before it is believed.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::Context;
use sokoban_model::{Entry, Level};

use super::index::{BoardIndex, board_key};
use super::saved::{self, Solution};

/// The journal's path, given the canonical path of its file.
pub fn path_for(file: &Path) -> PathBuf {
    file.with_added_extension("journal")
}

/// The line that records `solution`.
pub fn record(level: &Level, solution: &Solution) -> String {
    format!(
        "{}\t{}\t{}\n",
        board_key(level),
        solution.proof.map_or("-", |metric| metric.name()),
        solution.moves
    )
}

/// A journal opened for reading.
pub struct Recovered(BoardIndex);

impl Recovered {
    /// The journal beside `file`, if there is one with anything in it.
    pub fn open(file: &Path) -> anyhow::Result<Option<Recovered>> {
        let Some(path) =
            file.canonicalize().ok().map(|file| path_for(&file)).filter(|path| path.is_file())
        else {
            return Ok(None);
        };
        match File::open(&path).and_then(BoardIndex::new) {
            Ok(index) => Ok((!index.is_empty()).then_some(Recovered(index))),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(error).with_context(|| format!("cannot read {}", path.display())),
        }
    }

    /// Adds the solutions recorded for the board of `entry`. Doing so twice changes nothing.
    pub fn apply(&mut self, entry: &mut Entry) -> io::Result<()> {
        let Ok(level) = &entry.level else {
            return Ok(());
        };
        let parse = |(_, value): (usize, String)| {
            let (proof, moves) = value.split_once('\t')?;
            Some(Solution {
                moves: saved::solving(level, &moves.parse().ok()?)?,
                proof: proof.parse().ok(),
            })
        };
        let solutions: Vec<Solution> = self.0.find(level)?.into_iter().filter_map(parse).collect();
        solutions.iter().for_each(|solution| saved::add(entry, solution.to_saved()));
        Ok(())
    }
}
