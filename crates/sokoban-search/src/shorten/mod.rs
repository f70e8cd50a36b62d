//! Shortening a solution by local search. Nothing here is a proof.
//!
//! A solution is cut into `legs`, each one box's unbroken journey, and a `pass` follows them with a
//! beam search. Beside the solution's own layout it keeps the most promising positions with one to
//! five boxes astray. A stray box may go anywhere, or wait. Boxes have no names, so this one search
//! merges legs, drops detours, reorders independent pushes and swaps goals. `vicinity` runs pass after
//! pass, forward and backward and of many widths, and `bias` keeps them from finding the same solution
//! each time. `walking` is a like search by single pushes that counts every step.
//!
//! A long solution is shortened a `segment` at a time, by a `sweep`. Every solution of the default
//! solver gets a little of all this, in `polish`.
//!
//! All that counts only moves and pushes. `replan` is a slower search that counts all six measures.

mod beam;
mod bias;
mod counts;
mod legs;
mod pass;
mod polish;
mod ranking;
mod replan;
mod routes;
mod segment;
mod sweep;
mod vicinity;
mod walking;

pub(crate) use polish::polish;
pub(crate) use replan::{End, replan};
pub(crate) use sweep::Sweeper;
pub(crate) use vicinity::VicinitySearch;
