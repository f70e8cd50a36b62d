//! What a game needs: a warning when the player has gone wrong, and a hint on request.
//!
//! Run it with `cargo run -p sokoban-search --example game`.

use std::time::Duration;

use sokoban_model::{Direction, Level, Position};
use sokoban_search::{DeadlockDetector, Hint, Options, hint};

const LEVEL: &str = "\
#######
#     #
# $ $ #
#.@  .#
#######";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let level: Level = LEVEL.parse()?;
    let mut position = Position::new(&level);
    let mut detector = DeadlockDetector::new(&level);

    position.step(Direction::Up)?;
    if let Some(deadlock) = detector.check(&position) {
        println!("Stuck: {deadlock}. See {:?}. Undoing.", deadlock.boxes);
        position.undo();
    }

    let mut options = Options::default();
    options.time_limit = Some(Duration::from_millis(200));
    match hint(&position, &options)? {
        Hint::Next { push, rest } => println!("Try {push}; {} moves remain after it.", rest.len()),
        other => println!("No hint: {other:?}"),
    }
    Ok(())
}
