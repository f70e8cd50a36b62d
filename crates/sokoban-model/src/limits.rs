//! The most that the readers accept. Each limit is far above anything in a real collection.

/// Squares along either side of a board.
pub const MAX_SIDE: usize = 256;

/// Steps in one move list, after run lengths are expanded.
pub const MAX_MOVES: usize = 10_000_000;

/// Jumps in one reverse-mode list. Each may take a search of the whole board.
pub const MAX_JUMPS: usize = 1000;

/// Depth of parenthesised groups in run-length text, and of elements in XML.
pub const MAX_NESTING: usize = 32;

/// Bytes in one file.
pub const MAX_FILE_BYTES: u64 = 4 << 30;

/// Bytes in one line, and in one level together with its notes and saved moves.
pub const MAX_ENTRY_BYTES: usize = 32 << 20;

/// Lines in one level together with its notes and saved moves.
pub const MAX_ENTRY_LINES: usize = 500_000;
