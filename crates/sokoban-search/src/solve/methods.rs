//! The ways to steer a feature-space search, from which the lanes are made.

use super::fess::{CellOrder, MatchingStyle, PlanStyle, Steering, Style};

/// Single pushes or pulls, always the best-looking one.
pub(super) const STEPWISE: Style = Style { range: 1, is_learned: false, delays_familiar: false };
/// Macro moves, as the policy weighs them.
pub(super) const LEARNED: Style = Style { range: u16::MAX, is_learned: true, ..STEPWISE };
/// The same, putting off positions that are not novel.
pub(super) const CURIOUS: Style = Style { delays_familiar: true, ..LEARNED };

/// One cell, in which one more region is as bad as `region_cost` pushes.
pub(super) const fn near(region_cost: u32, seeks_novelty: bool) -> Steering {
    Steering::Near(MatchingStyle { cell_order: CellOrder::Flat, region_cost, seeks_novelty })
}
pub(super) const CONNECTED: Steering = Steering::Near(MatchingStyle {
    cell_order: CellOrder::ConnectedFirst,
    region_cost: 1,
    seeks_novelty: false,
});

pub(super) const fn plan(supply_percent: u32, layered: bool, prefers_far: bool) -> Steering {
    Steering::Plan { plan: PlanStyle { supply_percent, layered }, prefers_far }
}

/// The kind that most often works.
pub(super) const USUAL_PLAN: Steering = plan(50, true, true);
