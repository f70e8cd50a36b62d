//! Tools for those who make Sokoban levels.
//!
//! | To | Use |
//! |---|---|
//! | Learn all that can be said of a level | [`analyze()`] |
//! | Rate a level for people | [`difficulty()`] |
//! | Tell whether two levels are the same puzzle, or in the same room | [`fingerprint()`], [`room_fingerprint`] |
//! | Make new levels | [`generate()`], [`generate_each`] |
//!
//! With the `serde` feature, results implement `Serialize`.

mod analysis;
mod deadline;
mod difficulty;
mod fingerprint;
mod floor_plan;
mod generate;
mod upright;

pub use analysis::{Analysis, Length, Question, analyze};
pub use difficulty::{Difficulty, Measures, Unrated, difficulty};
pub use fingerprint::{Fingerprint, fingerprint, room_fingerprint};
pub use generate::{
    Batch, Event, Generated, Request, RequestError, Shortfall, generate, generate_each, parse_range,
};
