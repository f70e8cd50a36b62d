//! Questions about a level other than how to solve it.

mod diagnosis;
mod distance;
mod explain;

pub(crate) use diagnosis::{Exchange, Mailbox, serve, serve_oversized};
pub use distance::{DistanceTable, Farthest, StateGroup, farthest_layout};
pub use explain::{Cause, Explanation, explain};
