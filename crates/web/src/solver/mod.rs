//! Searching. It runs in workers.

mod design;
mod job;

pub use design::{Receiver, abandoned_analysis, analyze, generate};
pub use job::{Detector, Guide, Job};
