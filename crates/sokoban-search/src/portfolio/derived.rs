//! Running lanes on a level that is derived from the real one.
//!
//! It gets tables of its own, and what is proved of it holds for nothing else.

use std::sync::Arc;

use super::lanes::LANES;
use super::spec::{LaneSpec, Nest};
use crate::board::Grid;
use crate::budget::Budget;
use crate::moves::Push;
use crate::outcome::{Limit, Status};
use crate::strategy::{Context, Scoreboard};
use crate::tables::Tables;
use crate::task::Coroutine;

/// The pushes of a solution, or `None` if there is none.
pub(super) type Answer = Result<Option<Vec<Push>>, Limit>;

/// The lanes that `parent` runs on a `level` of its own making.
pub(super) fn lanes_for(parent: Nest, level: &Grid) -> Vec<&'static LaneSpec> {
    let may_run = |lane: &&LaneSpec| match lane.nest {
        None => true,
        Some(Nest::Factor) => false,
        // The nested lanes take no notice of exits.
        Some(nest) => nest != parent && level.exits.is_empty(),
    };
    LANES.iter().filter(may_run).collect()
}

/// A search of `grid` by `lanes`, at the expense of `budget`.
pub(super) fn search<const N: usize>(
    grid: Grid,
    lanes: Vec<&'static LaneSpec>,
    budget: &Budget,
) -> Coroutine<'static, Answer> {
    Coroutine::new(Arc::new(budget.nested_on_another_level()), |budget| {
        Box::pin(async move {
            let (tables, scoreboard) = (&Tables::<N>::new(&grid), &Scoreboard::default());
            let board = &*tables.board;
            if !board.start.boxes.is_subset(board.live) {
                return Ok(None);
            }
            let context = Context { tables, board, budget: &budget, scoreboard, threads: 1 };
            let finding = super::run(context, lanes, 0).await;
            match finding.status {
                Status::Limit(limit) => Err(limit),
                _ => Ok(finding.solution.map(|solution| solution.pushes)),
            }
        })
    })
}
