//! Reading and writing files, and the solutions in them. It runs in workers.

mod read;
mod records;

pub use read::{import_progress, move_lists, read};
pub use records::{add_solution, convert, position, scores, verify};
