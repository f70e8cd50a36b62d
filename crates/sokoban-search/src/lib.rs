//! Sokoban search.
