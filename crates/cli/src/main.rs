//! The `pushpeg` command.

fn main() {}
