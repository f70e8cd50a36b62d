//! The embedded levels keep what their documentation promises.
//!
//! The tests are here because the search crate's own tests depend on the levels.

use std::collections::HashSet;

use sokoban_levels::{COLLECTION, GOAL_ROOMS, PUZZLES};
use sokoban_model::{Collection, Level, Symmetry};
use sokoban_search::{Algorithm, Limit, Options, Status, solve};

fn levels(text: &str) -> Vec<(String, Level)> {
    let entries = Collection::parse(text).unwrap().entries.into_iter();
    entries.map(|entry| (entry.title.expect("a title"), entry.level.unwrap())).collect()
}

fn status(level: &Level, algorithm: Algorithm, node_limit: u64) -> Status {
    let mut options = Options::default();
    options.algorithm = algorithm;
    options.node_limit = Some(node_limit);
    solve(level, &options).unwrap().status
}

#[test]
fn titles_and_boards_are_distinct() {
    let levels = levels(COLLECTION);
    assert!(levels.len() >= 30);
    let (mut titles, mut boards) = (HashSet::new(), HashSet::new());
    for (title, level) in levels {
        assert!(!boards.contains(&level), "{title} repeats a board");
        boards.extend(Symmetry::ALL.map(|symmetry| level.transformed(symmetry)));
        assert!(titles.insert(title), "a title is repeated");
    }
}

#[test]
fn push_search_finishes_every_puzzle() {
    for (title, level) in levels(PUZZLES) {
        assert_eq!(status(&level, Algorithm::PushBfs, 2_000_000), Status::Solved, "{title}");
    }
}

#[test]
fn auto_finishes_goal_rooms_that_push_search_does_not() {
    for (title, level) in levels(GOAL_ROOMS) {
        assert!((12..=20).contains(&level.boxes().len()), "{title}");
        assert_eq!(
            status(&level, Algorithm::PushBfs, 50_000),
            Status::Limit(Limit::Nodes),
            "{title}"
        );
        assert_eq!(status(&level, Algorithm::Auto, 5_000_000), Status::Solved, "{title}");
    }
}
