//! Packing order, and the tables behind the features that guide a search. Nothing here is a proof.

mod choices;
mod gate;
mod lone_box;
mod order;
mod planner;
mod puller;
mod tidy;

pub(crate) use gate::Gate;
pub(crate) use lone_box::LoneBox;
pub(crate) use order::PackingOrder;
pub(crate) use planner::{PlanStyle, find_plan};

use crate::board::Sq;

/// One move of a plan, told backward: a box is pulled `from` one square `to` another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Pull {
    from: Sq,
    to: Sq,
    /// Where the worker ends.
    worker: Sq,
    /// The box has reached a start square and leaves the board. Otherwise it is parked.
    removes: bool,
}
