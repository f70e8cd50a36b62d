//! Tools for those who make Sokoban levels.
//!
//! | To | Use |
//! |---|---|
//! | Tell whether two levels are the same puzzle | [`fingerprint()`] |
//! | Make new levels | [`generate()`], [`generate_each`] |
//!
//! With the `serde` feature, results implement `Serialize`.

mod fingerprint;
mod generate;

pub use fingerprint::{Fingerprint, fingerprint};
pub use generate::{
    Batch, Event, Generated, Request, RequestError, Shortfall, generate, generate_each, parse_range,
};
