//! The packing order: in which order to fill the goals, and where to park boxes meanwhile. It is no proof.
//!
//! The `planner` empties the goals backward. A box leaves the board once it can be pulled to a given
//! share of the start squares that could supply it, and uses up the farthest that the other boxes can
//! spare. When no box can leave, boxes are pulled aside until one can: played forward, these are the
//! boxes to park. If the search stalls, it takes back half of its pulls and goes on with half the share,
//! since the boxes still on the goals may bar the way to most starts.
//!
//! `tidy` drops parking that proves needless, and in the `order` goals that could be emptied at the
//! same moment may be filled either way round. The `gate` counts a placement only while the other
//! boxes can still be matched to the other goals.

mod choices;
mod gate;
mod order;
mod planner;
mod puller;
mod tidy;

pub(crate) use gate::Gate;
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
