//! Shortening a solution by local search. Nothing here is a proof.
//!
//! A `pass` follows a solution with a beam search, and keeps the most promising positions that have a
//! few boxes astray from it. Its `beam` says what it counts and how widely it looks, and `terrain` holds
//! what the passes share. `vicinity` runs pass after pass, forward and backward and of many widths, and
//! `tolls` keep them from finding the same solution each time. When they stop saving pushes, it has the
//! default solver make a `rival`.
//!
//! A solution that wanders first takes its `shortcuts`, and a long one is shortened a `segment` at a time, by a
//! `sweep`. Much quicker than a pass is to `reorder` a solution's own `lines`. Every solution of the default
//! solver gets that, and some get a few passes too, in `polish`.
//!
//! All that counts only moves and pushes. `replan` is a slower search that counts all six measures.

mod beam;
mod lines;
mod pass;
mod polish;
mod reorder;
mod replan;
mod report;
mod rival;
mod segment;
mod shortcuts;
mod sweep;
mod terrain;
#[cfg(test)]
mod testing;
mod tolls;
mod vicinity;

pub(crate) use polish::polish;
pub(crate) use replan::{End, replan};
pub(crate) use shortcuts::take_shortcuts;
pub(crate) use sweep::Sweeper;
pub(crate) use vicinity::VicinitySearch;
