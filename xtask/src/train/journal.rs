//! The lessons gathered so far: a line of JSON for each search of a level, so a run can be resumed.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use sokoban_search::training::Lesson;

/// What one search of a level gave.
pub struct Search {
    /// The level's place in the corpus, from 1.
    pub level: usize,
    pub round: u16,
    pub lessons: Vec<Lesson>,
}

impl Search {
    pub fn is_solved(&self) -> bool {
        self.lessons.iter().any(|lesson| lesson.is_solution)
    }
}

#[derive(Serialize, Deserialize)]
struct Line {
    level: usize,
    round: u16,
    solved: bool,
    /// A board and its moves.
    lessons: Vec<(String, String)>,
}

pub struct Journal {
    file: File,
    pub searches: Vec<Search>,
}

impl Journal {
    /// Reads the journal at `path`, or begins one. A last line that was cut short is dropped.
    pub fn open(path: &Path) -> Result<Self> {
        let file = File::options().create(true).append(true).open(path)?;
        let text = fs::read_to_string(path)?;
        let whole = text.rfind('\n').map_or(0, |end| end + 1);
        file.set_len(whole as u64)?;
        let read = |line: &str| {
            let Line { level, round, solved, lessons } = serde_json::from_str(line)?;
            let lesson = |(board, moves): &(String, String)| {
                Ok(Lesson { level: board.parse()?, moves: moves.parse()?, is_solution: solved })
            };
            Ok(Search { level, round, lessons: lessons.iter().map(lesson).collect::<Result<_>>()? })
        };
        let searches = text[..whole].lines().map(read).collect::<Result<_>>();
        Ok(Self { file, searches: searches.with_context(|| format!("in {}", path.display()))? })
    }

    pub fn add(&mut self, search: Search) -> Result<()> {
        let text = |lesson: &Lesson| (lesson.level.to_string(), lesson.moves.to_string());
        let line = Line {
            level: search.level,
            round: search.round,
            solved: search.is_solved(),
            lessons: search.lessons.iter().map(text).collect(),
        };
        self.file.write_all((serde_json::to_string(&line)? + "\n").as_bytes())?;
        self.searches.push(search);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_journal_that_was_cut_short_goes_on_from_its_last_whole_line() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("journal.jsonl");
        let search = |level| {
            let (board, moves) = ("#####\n#@$.#\n#####".parse().unwrap(), "R".parse().unwrap());
            Search {
                level,
                round: 1,
                lessons: vec![Lesson { level: board, moves, is_solution: true }],
            }
        };
        let mut journal = Journal::open(&path).unwrap();
        journal.add(search(1)).unwrap();
        journal.file.write_all(b"{\"level\":2,").unwrap();
        Journal::open(&path).unwrap().add(search(3)).unwrap();
        let read = Journal::open(&path).unwrap().searches;
        assert_eq!(Vec::from_iter(read.iter().map(|search| search.level)), [1, 3]);
        assert!(read[1].is_solved() && read[1].lessons[0].level == search(3).lessons[0].level);
    }
}
