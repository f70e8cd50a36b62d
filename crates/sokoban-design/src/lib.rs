//! Tools for those who make Sokoban levels.
//!
//! | To | Use |
//! |---|---|
//! | Learn all that can be said of a level | [`analyze()`] |
//! | Rate a level for people | [`difficulty()`] |
//! | Tell whether two levels are the same puzzle, or in the same room | [`fingerprint()`], [`room_fingerprint`] |
//! | Make new levels | [`generate()`], [`generate_each`] |

mod analysis;
mod deadline;
mod difficulty;
mod fingerprint;
mod floor_plan;
mod generate;
mod upright;

pub use analysis::{Analysis, Length, Question, Verdict, analyze, analyze_from};
pub use deadline::Deadline;
pub use difficulty::{Difficulty, Measures, Unrated, difficulty};
pub use fingerprint::{Fingerprint, alignment, fingerprint, room_fingerprint};
pub use generate::{
    Batch, Event, Generated, Request, RequestError, Shortfall, generate, generate_each, parse_range,
};
