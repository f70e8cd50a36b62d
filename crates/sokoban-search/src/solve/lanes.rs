//! The lanes: what each one searches, when it joins, and how much of the work it gets.

use super::fess::{self, Partners, Recipe, Style};
use super::lane::{Helpers, Lane, Team};
use super::methods::{CONNECTED, CURIOUS, LEARNED, STEPWISE, USUAL_PLAN, near, plan};
use super::profile::{SHORT_DISTANCE, Shares, is_huge};
use super::{decomposition, greedy, lns, relay, subgoal};
use crate::board::{Board, Grid, Way};
use crate::runtime::Restart;
use crate::runtime::cost::MS;

/// A row of the table of lanes.
pub(super) struct LaneSpec {
    pub name: &'static str,
    pub kind: Kind,
    /// The lane joins when the others have done this much work for each unit of their shares.
    pub joins: u64,
    /// The same on a crowded level, if it differs.
    pub joins_if_crowded: Option<u64>,
    shares: Shares,
    /// What its share is multiplied by on the first of these kinds of level that applies.
    boosts: &'static [(LevelKind, u64)],
}

/// The search that a lane runs.
pub(super) enum Kind {
    Greedy,
    Fess(Recipe),
    Lns,
    Subgoal,
    Relay,
    Decomposition,
}

/// A kind of level on which one lane gets much farther than the others.
#[derive(Clone, Copy)]
enum LevelKind {
    /// A long row of boxes must shift by one square.
    Train,
    /// Huge, with boxes far from the goals.
    HugeAndFar,
    /// Huge, with boxes among the goals.
    HugeAndNear,
}

impl LaneSpec {
    pub fn start<'s, const N: usize>(
        &'static self,
        team: Team<'s, N>,
        first: Restart,
    ) -> Box<dyn Lane<'s, N> + 's> {
        match &self.kind {
            Kind::Fess(recipe) => fess::lane(self.name, recipe, team, first),
            Kind::Greedy => greedy::lane(team),
            Kind::Lns => lns::lane(team, first),
            Kind::Subgoal => subgoal::lane(team, first),
            Kind::Relay => relay::lane(team, first),
            Kind::Decomposition => decomposition::lane(team, first),
        }
    }

    pub fn suits<const N: usize>(&self, board: &Board<N>) -> bool {
        match &self.kind {
            Kind::Fess(recipe) => recipe.suits(board),
            Kind::Subgoal => subgoal::is_nearly_packed(board),
            Kind::Decomposition => board.goals.count() <= decomposition::MAX_BOXES,
            _ => true,
        }
    }

    /// The lane's share of the work on a board whose boxes are at this mean `distance` from the goals.
    pub fn share<const N: usize>(&self, board: &Board<N>, distance: u64) -> u64 {
        let applies = |kind| match kind {
            LevelKind::Train => subgoal::is_train(board),
            LevelKind::HugeAndFar => is_huge(board) && distance > SHORT_DISTANCE,
            LevelKind::HugeAndNear => is_huge(board) && distance <= SHORT_DISTANCE,
        };
        let boost = self.boosts.iter().find(|boost| applies(boost.0));
        self.shares.on(board, distance) * boost.map_or(1, |boost| boost.1)
    }
}

/// The lanes that run on a derived `level`.
pub(super) fn helpers(helpers: Helpers, level: &Grid) -> Vec<&'static LaneSpec> {
    let may_run = |lane: &&LaneSpec| match (&lane.kind, helpers) {
        (Kind::Fess(recipe), Helpers::ForRows) => {
            recipe.methods.iter().all(|(steering, style)| style.is_learned && !steering.has_plan())
        }
        (Kind::Fess(_), _) | (Kind::Greedy, Helpers::AllBut(_)) => true,
        (Kind::Decomposition, _) | (_, Helpers::ForRows) => false,
        // These take no notice of exits.
        (_, Helpers::AllBut(parent)) => lane.name != parent && level.exits.is_empty(),
    };
    LANES.iter().filter(may_run).collect()
}

/// What most recipes have in common.
const FORWARD: Recipe = Recipe {
    way: Way::Push,
    methods: &[],
    small_range: u16::MAX,
    partners: None,
    restart_unit: None,
};
const BACKWARD: Recipe = Recipe { way: Way::Pull, ..FORWARD };

/// What most lanes have in common.
const LANE: LaneSpec = LaneSpec {
    name: "",
    kind: Kind::Fess(FORWARD),
    joins: 11 * MS / 20,
    joins_if_crowded: None,
    shares: Shares { small: 1, near: 1, crowded: 1, far: 1 },
    boosts: &[],
};

/// What the two lanes that follow the policy from end to end have in common.
const LEARNED_RECIPE: Recipe =
    Recipe { methods: &[(CONNECTED, LEARNED)], restart_unit: Some(30 * MS), ..FORWARD };
const LEARNED_SHARES: Shares = Shares { small: 48, near: 48, crowded: 48, far: 36 };

/// What the two lanes that aim at each other have in common.
const RETARGETING: Recipe =
    Recipe { methods: &[(near(1, false), LEARNED)], restart_unit: Some(17 * MS), ..FORWARD };
const RETARGETING_SHARES: Shares = Shares { small: 80, near: 132, crowded: 100, far: 100 };

pub(super) const LANES: &[LaneSpec] = &[
    // Needs next to no preparation, and settles most small levels within its one slice.
    LaneSpec { name: "greedy", kind: Kind::Greedy, joins: 0, ..LANE },
    // These two meet in the middle of small, dense levels. Where there is more floor, single pushes
    // leave the forward search on plateaus that a few pushes at once get over.
    LaneSpec {
        name: "backward",
        kind: Kind::Fess(Recipe { methods: &[(near(1, true), STEPWISE)], ..BACKWARD }),
        joins: 2 * MS / 5,
        shares: Shares { small: 30, near: 3, crowded: 1, far: 1 },
        ..LANE
    },
    LaneSpec {
        name: "forward",
        kind: Kind::Fess(Recipe {
            methods: &[(near(2, true), Style { range: 3, ..STEPWISE })],
            small_range: 1,
            ..FORWARD
        }),
        joins: 2 * MS / 5,
        shares: Shares { small: 50, near: 4, crowded: 1, far: 10 },
        ..LANE
    },
    // Goal rooms. A plan can be wrong, so many short attempts try different ones.
    LaneSpec {
        name: "packing",
        kind: Kind::Fess(Recipe {
            methods: &[
                (USUAL_PLAN, CURIOUS),
                (USUAL_PLAN, CURIOUS),
                (plan(50, false, false), CURIOUS),
                (USUAL_PLAN, CURIOUS),
                (USUAL_PLAN, CURIOUS),
                (plan(90, false, true), CURIOUS),
                (USUAL_PLAN, CURIOUS),
                (plan(10, true, false), CURIOUS),
            ],
            restart_unit: Some(85 * MS),
            ..FORWARD
        }),
        joins: 2 * MS / 5,
        shares: Shares { small: 20, near: 48, crowded: 42, far: 180 },
        boosts: &[(LevelKind::HugeAndFar, 5)],
        ..LANE
    },
    // Many boxes in loosely coupled corners: a few at a time are planned afresh among the others' moves.
    LaneSpec {
        name: "lns",
        kind: Kind::Lns,
        joins_if_crowded: Some(MS / 10),
        shares: Shares { small: 1, near: 18, crowded: 90, far: 5 },
        // It delivers the boxes of an easy level before a plan could be made.
        boosts: &[(LevelKind::HugeAndNear, 8), (LevelKind::HugeAndFar, 24)],
        ..LANE
    },
    // Their best positions are those with the floor in fewest pieces, which are good ones to aim at.
    LaneSpec {
        name: "learned-forward",
        kind: Kind::Fess(LEARNED_RECIPE),
        shares: LEARNED_SHARES,
        ..LANE
    },
    LaneSpec {
        name: "learned-backward",
        kind: Kind::Fess(Recipe { way: Way::Pull, ..LEARNED_RECIPE }),
        shares: LEARNED_SHARES,
        ..LANE
    },
    // Hard levels of any kind: many short searches, each from where the other direction's last aimed.
    LaneSpec {
        name: "retarget-forward",
        kind: Kind::Fess(Recipe {
            partners: Some(Partners { usual: "retarget-backward", sources: &["learned-backward"] }),
            ..RETARGETING
        }),
        joins: 7 * MS / 10,
        shares: RETARGETING_SHARES,
        ..LANE
    },
    LaneSpec {
        name: "retarget-backward",
        kind: Kind::Fess(Recipe {
            way: Way::Pull,
            partners: Some(Partners {
                usual: "retarget-forward",
                sources: &["learned-forward", "packing"],
            }),
            ..RETARGETING
        }),
        joins: 7 * MS / 10,
        shares: RETARGETING_SHARES,
        ..LANE
    },
    // Nearly packed starts, where an empty goal must travel a long way to a stray box.
    LaneSpec {
        name: "subgoal",
        kind: Kind::Subgoal,
        joins: MS / 10,
        shares: Shares { small: 2, near: 7, crowded: 12, far: 5 },
        boosts: &[(LevelKind::Train, 30)],
        ..LANE
    },
    // Levels of several stages, once another lane has got through the first.
    LaneSpec {
        name: relay::NAME,
        kind: Kind::Relay,
        joins: 7 * MS,
        shares: Shares { small: 8, near: 14, crowded: 12, far: 20 },
        ..LANE
    },
    // Parts that only get in each other's way. On a level of one part it retires.
    LaneSpec {
        name: decomposition::NAME,
        kind: Kind::Decomposition,
        joins: 7 * MS / 10,
        shares: Shares { small: 10, near: 36, crowded: 36, far: 48 },
        ..LANE
    },
];

#[cfg(test)]
mod tests {
    use super::*;

    fn recipe(name: &str) -> Option<&'static Recipe> {
        match &LANES.iter().find(|lane| lane.name == name).unwrap().kind {
            Kind::Fess(recipe) => Some(recipe),
            _ => None,
        }
    }

    #[test]
    fn lanes_aim_only_at_the_other_direction() {
        for aiming in LANES.iter().filter_map(|lane| recipe(lane.name)) {
            let Some(Partners { usual, sources }) = aiming.partners else { continue };
            for &name in sources.iter().chain([&usual]) {
                assert_eq!(recipe(name).unwrap().way, aiming.way.reverse());
            }
        }
    }

    #[test]
    fn each_source_of_the_relay_is_a_lane_that_goes_that_way() {
        for (name, way) in relay::SOURCES {
            assert_eq!(recipe(name).unwrap().way, way);
        }
    }
}
