//! The lanes: what each one searches, when it joins, and how much of the work it gets.

use super::shares::Shares;
use super::spec::{Forte, LaneSpec, Method, Nest, Steering};
use crate::board::Way;
use crate::plan::PlanStyle;
use crate::strategy::guided::{Layout, Loosening, MatchingStyle, Style, Weighting};

/// About a millisecond of work.
pub(super) const MS: u64 = 1_000_000;

/// Single pushes or pulls, always the best-looking one.
const STEPWISE: Style = Style {
    range: 1,
    weighting: Weighting::None,
    staleness_weight: 0,
    delays_familiar: false,
    thorough: true,
};
/// The same over macro moves.
const GREEDY: Style = Style { range: u16::MAX, ..STEPWISE };
/// Feature-space search as Shoham and Schaeffer describe it.
const ADVISED: Style = Style { weighting: Weighting::WholePath, ..GREEDY };
/// Forgets old detours at each advance, so that a late arrival in a cell is not kept waiting.
const FORGIVING: Style = Style { weighting: Weighting::SinceProgress, ..GREEDY };
/// Also puts off positions that only rearrange the boxes on targets.
const RESTLESS: Style = Style { staleness_weight: 2, ..FORGIVING };

/// `style`, putting off positions that are not novel.
const fn curious(style: Style) -> Style {
    Style { delays_familiar: true, ..style }
}

const fn near(layout: Layout, region_cost: u32, seeks_novelty: bool) -> Steering {
    Steering::Near(MatchingStyle { layout, region_cost, seeks_novelty })
}
const PLACED: Steering = near(Layout::PlacedFirst, 1, false);
const CONNECTED: Steering = near(Layout::ConnectedFirst, 1, false);

const fn plan(supply_percent: u32, layered: bool, prefers_far: bool) -> Steering {
    Steering::Plan { plan: PlanStyle { supply_percent, layered }, prefers_far }
}

const LOOSENING: &[Method] = &[
    (Steering::Open(Loosening::RegionsFirst), ADVISED),
    (Steering::Open(Loosening::BoxesFirst), ADVISED),
    (Steering::Open(Loosening::RegionsFirst), FORGIVING),
];

/// What most lanes have in common.
const LANE: LaneSpec = LaneSpec {
    name: "",
    nest: None,
    way: Way::Push,
    methods: &[],
    small_range: u16::MAX,
    aims_at: None,
    chase_sources: &[],
    joins: 2 * MS,
    joins_if_crowded: None,
    shares: Shares { small: 1, near: 1, crowded: 1, far: 1 },
    fortes: &[],
    restart_unit: None,
};

/// What the two lanes that chase each other have in common.
const CHASE: LaneSpec = LaneSpec {
    methods: &[
        (PLACED, FORGIVING),
        (CONNECTED, FORGIVING),
        (PLACED, GREEDY),
        (near(Layout::Flat, 2, true), Style { range: 3, ..STEPWISE }),
    ],
    joins: 3 * MS,
    shares: Shares { small: 40, near: 66, crowded: 50, far: 64 },
    restart_unit: Some(8 * MS),
    ..LANE
};

/// Heads back for the loosest position that the forward direction has found.
const AIM_BACKWARD: LaneSpec = LaneSpec {
    name: "aim-backward",
    way: Way::Pull,
    methods: &[(PLACED, ADVISED), (PLACED, GREEDY), (CONNECTED, FORGIVING), (PLACED, FORGIVING)],
    aims_at: Some("loosen"),
    joins: 3 * MS,
    shares: Shares { small: 6, near: 20, crowded: 8, far: 14 },
    restart_unit: Some(80 * MS),
    ..LANE
};

pub(super) const LANES: &[LaneSpec] = &[
    // Needs next to no preparation, and settles most small levels within its first slice.
    LaneSpec {
        name: "sprint",
        methods: &[(near(Layout::Flat, 0, false), Style { thorough: false, ..STEPWISE })],
        joins: 0,
        ..LANE
    },
    // These two meet in the middle of small, dense levels. Where there is more floor, single pushes
    // leave the forward search on plateaus that a few pushes at once get over. On a long haul it is
    // also the steadiest lane where plans mislead, and so gets a large share.
    LaneSpec {
        name: "backward",
        way: Way::Pull,
        methods: &[(near(Layout::Flat, 1, true), STEPWISE)],
        joins: MS,
        shares: Shares { small: 30, near: 10, crowded: 3, far: 3 },
        ..LANE
    },
    LaneSpec {
        name: "forward",
        methods: &[(near(Layout::Flat, 2, true), Style { range: 3, ..STEPWISE })],
        small_range: 1,
        joins: MS,
        shares: Shares { small: 50, near: 14, crowded: 3, far: 40 },
        ..LANE
    },
    // Goal rooms. A plan can be wrong, so many short attempts try different ones.
    LaneSpec {
        name: "packing",
        methods: &[
            (plan(50, true, true), curious(ADVISED)),
            (plan(50, false, false), curious(ADVISED)),
            (plan(50, true, true), curious(RESTLESS)),
            (plan(90, false, true), curious(ADVISED)),
            (plan(10, true, false), curious(FORGIVING)),
        ],
        joins: MS,
        shares: Shares { small: 14, near: 14, crowded: 14, far: 48 },
        fortes: &[(Forte::Haulage, 10)],
        restart_unit: Some(150 * MS),
        ..LANE
    },
    // Goal rooms that are easy to fill, where the difficulty lies in freeing the boxes.
    LaneSpec {
        name: "outline",
        methods: &[(plan(50, true, true), Style { staleness_weight: 2, ..GREEDY })],
        joins: 3 * MS,
        shares: Shares { small: 4, near: 2, crowded: 3, far: 24 },
        restart_unit: Some(2000 * MS),
        ..LANE
    },
    // Many boxes in loosely coupled corners: a few at a time are planned afresh among the others' moves.
    LaneSpec {
        name: "splice",
        nest: Some(Nest::Splice),
        joins_if_crowded: Some(MS / 2),
        shares: Shares { small: 1, near: 14, crowded: 60, far: 4 },
        // Its draft settles an easy haulage before a plan could be made.
        fortes: &[(Forte::Lattice, 8), (Forte::Haulage, 24)],
        ..LANE
    },
    // Cramped goals: one lane unpacks them, and the other heads for the loose position it found.
    LaneSpec {
        name: "dive",
        way: Way::Pull,
        methods: LOOSENING,
        shares: Shares { small: 4, near: 8, crowded: 6, far: 10 },
        restart_unit: Some(150 * MS),
        ..LANE
    },
    LaneSpec {
        name: "aim-forward",
        methods: &[
            (CONNECTED, GREEDY),
            (PLACED, FORGIVING),
            (CONNECTED, FORGIVING),
            (near(Layout::ConnectedFirst, 1, true), GREEDY),
        ],
        aims_at: Some("dive"),
        joins: 3 * MS,
        shares: Shares { small: 10, near: 18, crowded: 14, far: 22 },
        restart_unit: Some(80 * MS),
        ..LANE
    },
    // Cramped starts: the same pair the other way round.
    LaneSpec {
        name: "loosen",
        methods: LOOSENING,
        shares: Shares { small: 3, near: 10, crowded: 4, far: 7 },
        restart_unit: Some(150 * MS),
        ..LANE
    },
    AIM_BACKWARD,
    // Hard levels of any kind: many short searches, each from where the other direction's last aimed.
    LaneSpec {
        name: "chase-forward",
        aims_at: Some("chase-backward"),
        chase_sources: &["aim-backward", "dive", "aim-backward", "backward"],
        ..CHASE
    },
    LaneSpec {
        name: "chase-backward",
        way: Way::Pull,
        aims_at: Some("chase-forward"),
        chase_sources: &["aim-forward", "packing", "forward", "loosen"],
        ..CHASE
    },
    // Nearly packed starts, where an empty goal must travel a long way to a stray box.
    LaneSpec {
        name: "ladder",
        nest: Some(Nest::Ladder),
        joins: MS / 2,
        shares: Shares { small: 2, near: 14, crowded: 20, far: 10 },
        fortes: &[(Forte::Train, 16)],
        ..LANE
    },
    // Levels of several stages, once another lane has got through the first.
    LaneSpec {
        name: "relay",
        nest: Some(Nest::Relay),
        joins: 12 * MS,
        shares: Shares { small: 10, near: 24, crowded: 20, far: 36 },
        ..LANE
    },
    // Parts that only get in each other's way. On a level of one part it retires.
    LaneSpec {
        name: "factor",
        nest: Some(Nest::Factor),
        joins: 3 * MS,
        shares: Shares { small: 10, near: 60, crowded: 60, far: 80 },
        ..LANE
    },
];

/// What the ladder runs on a window. A row is shifted fastest by taking it all apart first.
pub(super) const WINDOW_LANES: &[LaneSpec] = &[
    LaneSpec { name: "loosen", methods: LOOSENING, joins: 0, restart_unit: Some(50 * MS), ..LANE },
    LaneSpec {
        joins: 10 * MS,
        shares: Shares { small: 2, near: 2, crowded: 2, far: 2 },
        restart_unit: Some(27 * MS),
        ..AIM_BACKWARD
    },
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lanes_aim_only_at_the_other_direction() {
        for lane in LANES {
            for &name in lane.aims_at.iter().chain(lane.chase_sources) {
                let target = LANES.iter().find(|other| other.name == name).unwrap();
                assert_eq!(target.way, lane.way.reverse());
            }
        }
    }
}
