//! Searching and reading files. It runs in workers.

mod design;
mod files;
mod job;
mod options;

pub use design::{Receiver, abandoned_analysis, analyze, generate};
pub use files::{export_progress, import_progress, read};
pub use job::{Detector, Job};
use sokoban_model::{Entry, Level, Moves, Notation, Position, replay};

/// The one level in `text`, in any format that files have. The error is for the user.
fn level(text: &str) -> Result<Level, String> {
    let level = Entry::parse(text, Notation::Xsb).and_then(|entry| entry.level);
    level.map_err(|error| error.to_string())
}

/// The position after some moves, in any wording. The error is for the user.
fn position(level: &Level, after: &str) -> Result<Position, String> {
    let mut position = Position::new(level);
    let played = replay(level, moves(after)?.directions()).map_err(|error| error.to_string())?;
    for direction in played.moves.directions() {
        position.step(direction).map_err(|error| error.to_string())?;
    }
    Ok(position)
}

fn moves(text: &str) -> Result<Moves, String> {
    match text.trim() {
        "" => Ok(Moves::default()),
        text => Moves::from_answer(text).map_err(|error| error.to_string()),
    }
}
