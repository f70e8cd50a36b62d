//! Tools for those who make Sokoban levels.
//!
//! | To | Use |
//! |---|---|
//! | Tell whether two levels are the same puzzle | [`fingerprint()`] |
//!
//! With the `serde` feature, results implement `Serialize`.

mod fingerprint;

pub use fingerprint::{Fingerprint, fingerprint};
