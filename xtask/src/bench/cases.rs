//! The levels of a run.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::ValueEnum;
use sokoban_model::{Collection, Direction, Format, Level, Moves, Symmetry, replay};

/// One level of one set.
#[derive(Clone)]
pub struct Case {
    /// The name of the set: the file's name without its extension.
    pub set: String,
    /// The position in the set, from 1.
    pub number: usize,
    /// The title, if the level has one.
    pub title: Option<String>,
    /// The board.
    pub level: Level,
    /// The saved move lists that do solve it.
    pub solutions: Vec<Moves>,
}

impl Case {
    /// This level, with its solutions, as seen in `view`.
    pub fn seen(&self, view: View) -> Case {
        let symmetry = Symmetry::ALL[view as usize];
        let level = self.level.transformed(symmetry);
        let turn = |moves: &Moves| {
            solution(&level, moves.directions().map(|step| symmetry.direction(step)))
        };
        let solutions = self.solutions.iter().filter_map(turn).collect();
        Case { level, solutions, ..self.clone() }
    }
}

/// A clockwise turn of the board, with or without swapping left and right first.
// In the order of `Symmetry::ALL`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum View {
    Plain,
    Turn90,
    Turn180,
    Turn270,
    Mirror,
    Mirror90,
    Mirror180,
    Mirror270,
}

/// The embedded levels that breadth-first search can finish.
pub fn puzzles() -> Result<Vec<Case>> {
    Ok(from_collection("puzzles", Collection::parse(sokoban_levels::PUZZLES)?))
}

/// The embedded levels that it cannot.
pub fn goal_rooms() -> Result<Vec<Case>> {
    Ok(from_collection("goal-rooms", Collection::parse(sokoban_levels::GOAL_ROOMS)?))
}

/// All the embedded levels.
pub fn embedded() -> Result<Vec<Case>> {
    Ok([puzzles()?, goal_rooms()?].concat())
}

/// `paths`, with the level files in each folder in its place.
pub fn files_in(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        let first = files.len();
        for entry in path.read_dir().with_context(|| format!("cannot read {}", path.display()))? {
            let file = entry?.path();
            if file.extension().and_then(|end| Format::from_extension(end.to_str()?)).is_some() {
                files.push(file);
            }
        }
        files[first..].sort();
    }
    Ok(files)
}

/// Whether a file is named as a set of the Large Test Suite.
pub fn is_in_large_test_suite(file: &Path) -> bool {
    const SETS: &str =
        "aymeric grigr holland microban murase sasquatch sokevo sokhard sven xsokoban";
    let name = file.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    SETS.split(' ').any(|set| name.starts_with(set))
}

/// The levels of a file.
pub fn read(path: &Path) -> Result<Vec<Case>> {
    let load = || -> Result<Collection> { Ok(Collection::read(std::fs::File::open(path)?)?) };
    let collection = load().with_context(|| format!("cannot read {}", path.display()))?;
    Ok(from_collection(&path.file_stem().unwrap_or_default().to_string_lossy(), collection))
}

/// The valid levels of a collection. An invalid one is reported and keeps its number.
fn from_collection(set: &str, collection: Collection) -> Vec<Case> {
    let mut cases = Vec::new();
    for (number, entry) in (1..).zip(collection.entries) {
        match entry.level {
            Ok(level) => {
                let saved = entry.solutions.iter().filter_map(|saved| saved.moves().ok());
                let solutions =
                    saved.filter_map(|moves| solution(&level, moves.directions())).collect();
                cases.push(Case {
                    set: set.to_owned(),
                    number,
                    title: entry.title,
                    level,
                    solutions,
                });
            }
            Err(error) => eprintln!("skipping {set} {number}: {error}"),
        }
    }
    cases
}

/// The moves with their pushes marked, if they solve `level`.
pub fn solution(level: &Level, directions: impl IntoIterator<Item = Direction>) -> Option<Moves> {
    let played = replay(level, directions).ok()?;
    played.solved.then_some(played.moves)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_gives_its_level_files_in_order() {
        let folder = tempfile::tempdir().unwrap();
        let paths =
            ["drafts.xsb", "sasquatch2.sok", "README.md"].map(|name| folder.path().join(name));
        paths.iter().rev().for_each(|path| std::fs::write(path, "").unwrap());
        assert_eq!(files_in(&[folder.path().into()]).unwrap(), paths[..2]);
        assert_eq!(paths.map(|path| is_in_large_test_suite(&path)), [false, true, false]);
    }

    #[test]
    fn every_view_differs_and_keeps_the_saved_solution() {
        let mut case = puzzles().unwrap().swap_remove(1);
        let found = sokoban_search::solve(&case.level, &Default::default()).unwrap();
        case.solutions.extend(found.solution);
        let seen = Vec::from_iter(View::value_variants().iter().map(|&view| case.seen(view)));
        assert!(seen.iter().all(|case| case.solutions.len() == 1));
        let boards: std::collections::HashSet<_> = seen.iter().map(|case| &case.level).collect();
        assert_eq!(boards.len(), Symmetry::ALL.len());
    }
}
