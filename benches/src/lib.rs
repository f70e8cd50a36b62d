//! What the criterion benchmarks in `benches/` share.

use sokoban_levels::{GOAL_ROOMS, PUZZLES};
use sokoban_model::{Collection, Level};

/// The embedded level with this title.
///
/// # Panics
///
/// If there is none.
pub fn level(title: &str) -> Level {
    [PUZZLES, GOAL_ROOMS]
        .into_iter()
        .flat_map(|text| Collection::parse(text).expect("the embedded levels parse").entries)
        .find(|entry| entry.title.as_deref() == Some(title))
        .and_then(|entry| entry.level.ok())
        .unwrap_or_else(|| panic!("no embedded level is called {title}"))
}
