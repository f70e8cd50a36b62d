//! Searching and reading files. It runs in workers.

mod design;
mod files;
mod job;
mod records;
mod request;

pub use design::{Receiver, abandoned_analysis, analyze, generate};
pub use files::{import_progress, move_lists, read};
pub use job::{Detector, Guide, Job};
pub use records::{add_solution, convert, position, scores, verify};
