//! Sokoban levels, positions, moves and file formats.
