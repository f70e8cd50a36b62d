//! What a game needs: a warning when the player has gone wrong, and a hint on request.
//!
//! Run it with `cargo run -p sokoban-search --example game`.

use sokoban_model::{Direction, Level, Position};
use sokoban_search::{DeadlockDetector, Hint, LevelTables, Options, Search};

const LEVEL: &str = "\
#######
#     #
# $ $ #
#.@  .#
#######";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let level: Level = LEVEL.parse()?;
    let mut position = Position::new(&level);
    // Kept while the level is in play, so that checks and hints share what they work out.
    let tables = LevelTables::new(&level);
    let mut detector = DeadlockDetector::with_tables(&tables);

    position.step(Direction::Up)?;
    if let Some(deadlock) = detector.check(&position) {
        println!("Stuck: {deadlock}. See {:?}. Undoing.", deadlock.boxes);
        position.undo();
    }

    let mut search = tables.search(&position, &Options::default())?;
    let outcome = loop {
        // A game would make one such call in each frame.
        if let Some(outcome) = search.advance(4 * Search::MILLISECOND)? {
            break outcome;
        }
    };
    match Hint::from(outcome) {
        Hint::Next { push, rest } => println!("Try {push}; {} moves remain after it.", rest.len()),
        other => println!("No hint: {other:?}"),
    }
    Ok(())
}
