//! Lanes that run a feature-space search (FESS) over macro moves: one `engine`, and several guides.
//!
//! 1. The guide scores a position by a few features, and the leading ones name its **cell**. A node is
//!    filed under the best cell on its path, so bad moves create no cells.
//! 2. Half of the turns go round all cells. The rest go to the k-th best cell in proportion to 1/k.
//! 3. In a cell, the next move has the least **weight**, then the best score. A move that an advisor
//!    names adds no weight, and any other adds one.
//! 4. Only now is the child built, looked up and tested for deadlock. If an advised move leads nowhere,
//!    the advisor's next choice takes its place.
//!
//! | Guide | Steers by |
//! |---|---|
//! | `matching` | The cheapest assignment of boxes to targets, and `novelty` |
//! | `packing` | A `plan` for filling the goals, the regions of the floor, and boxes that bar each other |
//! | `loosening` | Room to move, with no target |
//!
//! A [`Recipe`] says which guides a lane uses, and which other lane's best position it aims at.

mod advice;
mod attempt;
mod engine;
mod expansion;
mod guide;
mod lane;
mod loosening;
mod matching;
mod novelty;
mod open_list;
mod outlines;
mod packing;
mod plan;
mod recipe;
mod retarget;
mod score;

use advice::{Advice, Position};
use engine::{Fess, Step};
pub(super) use engine::{Style, Weighting};
use guide::Guide;
pub(super) use lane::lane;
pub(super) use loosening::Loosening;
use loosening::LooseningGuide;
use matching::MatchingGuide;
pub(super) use matching::{CellOrder, MatchingStyle};
use packing::PackingGuide;
pub(super) use plan::PlanStyle;
pub(super) use recipe::{Method, Recipe, Steering};
use score::Score;
