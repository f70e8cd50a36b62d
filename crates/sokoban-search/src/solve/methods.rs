//! The ways to steer a feature-space search, from which the lanes are made.

use super::fess::{
    CellOrder, Loosening, MatchingStyle, Method, PlanStyle, Steering, Style, Weighting,
};

/// Single pushes or pulls, always the best-looking one.
pub(super) const STEPWISE: Style = Style {
    range: 1,
    weighting: Weighting::None,
    staleness_weight: 0,
    delays_familiar: false,
    hasty: false,
};
/// The same over macro moves.
pub(super) const GREEDY: Style = Style { range: u16::MAX, ..STEPWISE };
/// Feature-space search as Shoham and Schaeffer describe it.
pub(super) const ADVISED: Style = Style { weighting: Weighting::WholePath, ..GREEDY };
/// Forgets old detours at each advance, so that a late arrival in a cell is not kept waiting.
pub(super) const FORGIVING: Style = Style { weighting: Weighting::SinceProgress, ..GREEDY };
/// Also puts off positions that only rearrange the boxes on targets.
pub(super) const RESTLESS: Style = Style { staleness_weight: 2, ..FORGIVING };

/// `style`, putting off positions that are not novel.
pub(super) const fn curious(style: Style) -> Style {
    Style { delays_familiar: true, ..style }
}

pub(super) const fn near(cell_order: CellOrder, region_cost: u32, seeks_novelty: bool) -> Steering {
    Steering::Near(MatchingStyle { cell_order, region_cost, seeks_novelty })
}
pub(super) const PLACED: Steering = near(CellOrder::PlacedFirst, 1, false);
pub(super) const CONNECTED: Steering = near(CellOrder::ConnectedFirst, 1, false);

pub(super) const fn plan(supply_percent: u32, layered: bool, prefers_far: bool) -> Steering {
    Steering::Plan { plan: PlanStyle { supply_percent, layered }, prefers_far }
}

/// The kind that most often works.
pub(super) const USUAL_PLAN: Steering = plan(50, true, true);

pub(super) const LOOSENING: &[Method] = &[
    (Steering::Open(Loosening::RegionsFirst), ADVISED),
    (Steering::Open(Loosening::BoxesFirst), ADVISED),
    (Steering::Open(Loosening::RegionsFirst), FORGIVING),
];
