//! Lanes that run a feature-space search (FESS) over macro moves: one `engine`, and several guides.
//!
//! 1. The guide scores a position by a few features, and the leading ones name its **cell**. A node is
//!    filed under the best cell on its path, so bad moves create no cells.
//! 2. Half of the turns go round all cells. The rest go to the k-th best cell in proportion to 1/k.
//! 3. In a cell, the next move has the least **weight**, then the best score. The policy's first choice
//!    adds no weight, and any other move adds the more, the less the policy likes it. A path's weight
//!    fades with each move, and is wiped when the path enters a better cell.
//!    Only the moves of the likelier boxes are listed at first. The rest wait until those have been tried.
//! 4. Only now is the child built, looked up and tested for deadlock. If an advised move leads nowhere,
//!    the advisor's next choice takes its place.
//!
//! | Guide | Steers by |
//! |---|---|
//! | `matching` | The cheapest assignment of boxes to targets, and `novelty` |
//! | `packing` | A `plan` for filling the goals, the regions of the floor, and boxes that bar each other. The moves that its advisors name add no weight |
//!
//! A [`Recipe`] says which guides a lane uses. The lane that [retargets](retarget) has a guide of its own.

mod advice;
mod attempt;
mod engine;
mod expansion;
mod guide;
mod lane;
mod matching;
mod novelty;
mod open_list;
mod packing;
mod plan;
#[cfg(feature = "training")]
mod pupil;
mod recipe;
pub(super) mod retarget;
mod score;

use advice::Advice;
pub(super) use engine::Style;
use engine::{Fess, Step};
use expansion::{Expander, Listing, Position, Shortlist};
use guide::Guide;
pub(super) use lane::lane;
use matching::MatchingGuide;
pub(super) use matching::{CellOrder, MatchingStyle};
use packing::PackingGuide;
pub(super) use plan::PlanStyle;
#[cfg(feature = "training")]
pub(crate) use pupil::Pupil;
pub(super) use recipe::{Method, Recipe, Steering};
use score::Score;
