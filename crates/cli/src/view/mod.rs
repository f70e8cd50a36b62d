//! Watching, playing and drawing.
//!
//! `sokoban` and `tower` turn arguments into [`game`]s. The views know only those: [`tui`] for the
//! terminal, [`plain`] for a pipe, and [`render`] for files.

mod args;
mod faults;
mod game;
mod plain;
mod render;
mod round;
mod saves;
mod session;
mod sheet;
mod sokoban;
mod tower;
mod tui;

pub use self::sokoban::{Command as SokobanCommand, run as run_sokoban};
pub use self::tower::{Command as HanoiCommand, run as run_hanoi};
