//! One run of a lane, and how it is set up.

use super::plan::find_plan;
use super::{Expander, Fess, Guide, MatchingGuide, PackingGuide, Recipe, Steering};
use crate::board::Way;
use crate::context::Context;
use crate::outcome::Limit;
use crate::policy::Network;
use crate::runtime::cost::MS;
use crate::runtime::{Boxed, Meter, Restart};

/// The share of an attempt's work that the search for its plan may take, and the most: while it
/// plans, its thread runs no other lane.
const PLANNING_PERCENT: u64 = 60;
const MAX_PLANNING: u64 = 240 * MS;

pub(super) struct Attempt<'s, const N: usize> {
    pub search: Fess<'s, N>,
    /// The work that it may still take.
    pub allowance: u64,
    /// What its allowance is raised to whenever it reaches a better cell.
    pub patience: u64,
    pub restart: Restart,
}

impl<'s, const N: usize> Attempt<'s, N> {
    /// Prepares a lane's attempt at `restart`.
    pub async fn begin(
        recipe: &Recipe,
        restart: Restart,
        context: Context<'s, N>,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Limit> {
        let Context { tables, board, budget, .. } = context;
        let (lease, seed) = (budget.lease(), restart.seed());
        let (steering, style) = recipe.method(restart, board);
        context.build_pairs_when_due(recipe.way, meter).boxed().await?;
        let length = restart.length(recipe.methods) * steering.scale(board);
        let allowance = recipe.restart_unit.map_or(u64::MAX, |unit| unit * length);

        let targets = tables.course(recipe.way).targets;
        let moves = (style.range, style.is_learned.then(|| Network::shipped(recipe.way)));
        let expander =
            Expander::new(tables, (recipe.way, targets), moves, &lease, meter).boxed().await?;
        let guide: Box<dyn Guide<N>> = match steering {
            Steering::Near(style) => {
                Box::new(MatchingGuide::new(board, targets, (style, seed), &lease))
            }
            Steering::Plan { plan, prefers_far } => {
                let (lone_box, backward) =
                    (tables.lone_box(meter).boxed().await?, &tables.course(Way::Pull));
                let effort = (allowance / 100 * PLANNING_PERCENT).min(MAX_PLANNING);
                let order = find_plan(backward, lone_box, (plan, seed), effort, &lease, meter)
                    .boxed()
                    .await?;
                Box::new(PackingGuide::new(board, lone_box, order, prefers_far, seed))
            }
        };
        let search = Fess::new(expander, guide, style, lease);
        // Starting again would throw away a plan that still works.
        let patience = if steering.has_plan() { allowance } else { 0 };
        Ok(Self { search, allowance, patience, restart })
    }
}
