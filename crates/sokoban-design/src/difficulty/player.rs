//! A careless player. It sees only the plainest deadlocks, picks among the other pushes at random,
//! and favours those that bring the boxes nearer to the goals.

use sokoban_model::{Direction, Level};

use crate::floor_plan::{Cell, FAR, FloorPlan, Push, Reach};

/// How strongly the player is drawn to the goals. At 0 every push is as likely as any other.
const GREED: f64 = 0.5;

pub(super) struct Player {
    pub plan: FloorPlan,
    /// For each cell, the fewest pushes to any goal.
    pub to_goal: Vec<i32>,
}

impl Player {
    pub fn new(level: &Level) -> Player {
        let plan = FloorPlan::new(level);
        Player { to_goal: plan.push_distances(&plan.goals), plan }
    }

    /// The pushes from each box to its nearest goal, in all.
    pub fn distance(&self) -> usize {
        self.plan.boxes.iter().map(|&cell| self.to_goal[cell] as usize).sum()
    }

    /// The weight of a push after which the boxes are `further` from the goals by so many pushes.
    pub fn appeal(further: i32) -> f64 {
        (-GREED * f64::from(further.clamp(-2, 2))).exp()
    }

    /// The pushes that the player would think of, each with the index of its box.
    pub fn choices<'a>(
        &'a self,
        boxes: &'a [Cell],
        is_free: &'a [bool],
        reach: &'a Reach,
    ) -> impl Iterator<Item = (usize, Push)> {
        let pushes = boxes.iter().enumerate().flat_map(|(index, &from)| {
            Direction::ALL.map(|direction| (index, Push { from, direction }))
        });
        pushes.filter(|&(_, push)| {
            let to = self.plan.target(push);
            reach.contains(self.plan.stand(push))
                && is_free[to]
                && self.to_goal[to] != FAR
                && !self.jams(push, is_free)
        })
    }

    /// Whether `push` fills a block of two by two with walls and boxes, one of them off the goals.
    fn jams(&self, push: Push, is_free: &[bool]) -> bool {
        let (plan, to) = (&self.plan, self.plan.target(push));
        let ahead = plan.next(to, push.direction);
        [1, 3].into_iter().any(|turn| {
            let side = Direction::ALL[(push.direction as usize + turn) % 4];
            let others = [ahead, plan.next(to, side), plan.next(ahead, side)];
            let is_astray = |cell: Cell| plan.is_floor[cell] && self.to_goal[cell] != 0;
            others.iter().all(|&cell| !is_free[cell])
                && (is_astray(to) || others.into_iter().any(is_astray))
        })
    }
}
