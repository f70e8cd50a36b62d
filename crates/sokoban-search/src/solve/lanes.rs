//! The lanes: what each one searches, when it joins, and how much of the work it gets.

use super::fess::{self, Method, Recipe, Style, retarget};
use super::lane::{Lane, Team};
use super::methods::{CONNECTED, CURIOUS, LEARNED, STEPWISE, USUAL_PLAN, near, plan};
use super::profile::{SHORT_DISTANCE, Shares, is_huge};
use super::{greedy, lns, subgoal};
use crate::board::{Board, Way};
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
    /// What its share is multiplied by on one kind of level.
    boost: Option<(LevelKind, u64)>,
}

/// The search that a lane runs.
pub(super) enum Kind {
    Greedy,
    Fess(Recipe),
    Retarget,
    Lns,
    Subgoal,
}

/// A kind of level on which one lane gets much farther than the others.
#[derive(Clone, Copy)]
enum LevelKind {
    /// A long row of boxes must shift by one square.
    Train,
    /// Huge, with boxes far from the goals.
    HugeAndFar,
}

impl LaneSpec {
    pub fn start<'s, const N: usize>(
        &'static self,
        team: Team<'s, N>,
        first: Restart,
    ) -> Box<dyn Lane<'s, N> + 's> {
        match &self.kind {
            Kind::Fess(recipe) => fess::lane(self.name, recipe, team, first),
            Kind::Retarget => retarget::lane(team, first),
            Kind::Greedy => greedy::lane(team),
            Kind::Lns => lns::lane(team, first),
            Kind::Subgoal => subgoal::lane(team, first),
        }
    }

    pub fn suits<const N: usize>(&self, board: &Board<N>) -> bool {
        match &self.kind {
            Kind::Fess(recipe) => recipe.suits(board),
            // These take no notice of where the worker must end.
            Kind::Lns | Kind::Subgoal if !board.grid.exits.is_empty() => false,
            Kind::Subgoal => subgoal::is_nearly_packed(board),
            _ => true,
        }
    }

    /// Whether it follows the policy, and nothing else.
    pub fn is_learned(&self) -> bool {
        let is_learned = |(steering, style): &Method| style.is_learned && !steering.has_plan();
        match &self.kind {
            Kind::Fess(recipe) => recipe.methods.iter().all(is_learned),
            Kind::Retarget => true,
            _ => false,
        }
    }

    /// Whether it takes the best-looking push or pull each time, with no policy.
    #[cfg(feature = "training")]
    pub fn is_stepwise(&self) -> bool {
        matches!(&self.kind, Kind::Fess(recipe) if !recipe.methods[0].1.is_learned)
    }

    /// The lane's share of the work on a board whose boxes are at this mean `distance` from the goals.
    pub fn share<const N: usize>(&self, board: &Board<N>, distance: u64) -> u64 {
        let applies = |kind| match kind {
            LevelKind::Train => subgoal::is_train(board),
            LevelKind::HugeAndFar => is_huge(board) && distance > SHORT_DISTANCE,
        };
        let boost = self.boost.filter(|boost| applies(boost.0));
        self.shares.on(board, distance) * boost.map_or(1, |boost| boost.1)
    }
}

/// What most recipes have in common.
const FORWARD: Recipe =
    Recipe { way: Way::Push, methods: &[], small_range: u16::MAX, restart_unit: None };
const BACKWARD: Recipe = Recipe { way: Way::Pull, ..FORWARD };

/// What most lanes have in common.
const LANE: LaneSpec = LaneSpec {
    name: "",
    kind: Kind::Fess(FORWARD),
    joins: 11 * MS / 20,
    joins_if_crowded: None,
    shares: Shares { small: 1, near: 1, crowded: 1, far: 1 },
    boost: None,
};

/// What the two lanes that follow the policy from end to end have in common.
const LEARNED_RECIPE: Recipe =
    Recipe { methods: &[(CONNECTED, LEARNED)], restart_unit: Some(30 * MS), ..FORWARD };
const LEARNED_SHARES: Shares = Shares { small: 48, near: 48, crowded: 48, far: 36 };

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
        boost: Some((LevelKind::HugeAndFar, 5)),
        ..LANE
    },
    // Many boxes in loosely coupled corners: a few at a time are planned afresh among the others' moves.
    LaneSpec {
        name: "lns",
        kind: Kind::Lns,
        joins_if_crowded: Some(MS / 10),
        shares: Shares { small: 1, near: 18, crowded: 90, far: 5 },
        // It delivers the boxes of an easy level before a plan could be made.
        boost: Some((LevelKind::HugeAndFar, 24)),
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
    // Hard levels of any kind: a forward and a backward path are mended until they meet.
    LaneSpec {
        name: retarget::NAME,
        kind: Kind::Retarget,
        joins: MS / 2,
        shares: Shares { small: 240, near: 720, crowded: 540, far: 130 },
        ..LANE
    },
    // Nearly packed starts, where an empty goal must travel a long way to a stray box.
    LaneSpec {
        name: "subgoal",
        kind: Kind::Subgoal,
        joins: MS / 10,
        shares: Shares { small: 2, near: 7, crowded: 12, far: 5 },
        boost: Some((LevelKind::Train, 30)),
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
    fn each_source_is_a_lane_that_goes_that_way() {
        for (name, way) in retarget::SOURCES {
            assert_eq!(recipe(name).unwrap().way, way);
        }
    }
}
