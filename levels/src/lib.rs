//! The Sokoban levels embedded in pushpeg. All of them are model-made or generated.

/// The default levels as XSB text, easiest first.
pub const COLLECTION: &str = include_str!("../puzzles.xsb");
