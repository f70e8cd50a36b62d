//! Tools for those who make Sokoban levels.
//!
//! | To | Use |
//! |---|---|
//! | Learn all that can be said of a level | [`analyze()`] |
//! | Rate a level for people; rate it from a known solution | [`difficulty()`]; [`Difficulty::estimate`] |
//! | Tell whether two levels are the same puzzle, or in the same room | [`fingerprint()`], [`room_fingerprint`] |
//! | Make new levels | [`generate()`], [`generate_each`], with a [`Request`] |
//!
//! [`sokoban_search::explain()`] says why a level is unsolvable, and [`sokoban_model::LevelError::draft`]
//! shows why a board is invalid. `picture::sokoban::marked` and `picture::sokoban::draft` draw those
//! faults. A [`sokoban_search::DistanceTable`] has the distance and the best moves of every state of a
//! small level.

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
