//! The Sokoban levels embedded in pushpeg.
