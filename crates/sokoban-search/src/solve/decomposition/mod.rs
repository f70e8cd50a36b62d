//! Decomposition: solving the parts of a level one by one, and interleaving their plans.
//!
//! The `parts` are the groups of boxes that can swap goals in some matching. Parts never exchange a
//! box, so they can only get in the worker's way.
//!
//! 1. The other lanes find a plan for each part, with the rest absent. The `layouts` along it become
//!    known, with those that a few pushes bring back to it, so that the part can stand aside for a while.
//! 2. A search of the real level, from the start or from the goals by turns, makes only moves that leave
//!    a part in a known layout (`interleave`).
//! 3. From somewhere on its best path, a part is planned again (`replan`), and step 2 follows.
//!
//! It does badly where a small part is a door that the large one must pass again and again.

mod interleave;
mod layouts;
mod parts;
mod replan;
mod survey;
#[cfg(test)]
mod tests;
mod trail;

use interleave::Interleaving;
use layouts::{Layouts, hash};
use parts::Parts;
use replan::Role;
use survey::Ground;
use trail::{Trail, beside, play, turned};

use super::lane::{Answer, Ending, Helpers, Lane, Report, Team};
use super::nested::Nested;
use crate::board::{Grid, Way};
use crate::bound::Assignment;
use crate::context::Context;
use crate::moves::Push;
use crate::outcome::Limit;
use crate::runtime::cost::MS;
use crate::runtime::{Boxed, Coroutine, Meter, Restart, Rng, cost};

pub(super) const NAME: &str = "decomposition";

/// With more boxes, finding the parts would hold the thread for too long.
pub(super) const MAX_BOXES: u32 = 512;

/// A part with a larger share of the boxes is about as hard as the whole level.
const MAX_PART_PERCENT: usize = 75;

/// What the shortest round gets: work for interleaving, work for a new plan, and layouts round it.
const INTERLEAVING_UNIT: u64 = 20 * MS;
const REPLANNING_UNIT: u64 = 40 * MS;
const DETOURS_UNIT: usize = 8000;

/// Rounds take these in turn: their direction, and how far a part may stray from its plans.
const ROUNDS: [(Way, u32); 8] = [
    (Way::Push, 0),
    (Way::Pull, 1),
    (Way::Push, 2),
    (Way::Pull, 4),
    (Way::Push, 1),
    (Way::Pull, 0),
    (Way::Push, 4),
    (Way::Pull, 2),
];

/// One backward round in this many draws a new square for the worker to end on.
const NEW_END_PERIOD: u32 = 4;

/// The known layouts are forgotten when they take more than one part in this of the memory, and
/// four times what the first plans took.
const MEMORY_PARTS: usize = 16;

pub(super) fn lane<'s, const N: usize>(
    team: Team<'s, N>,
    first: Restart,
) -> Box<dyn Lane<'s, N> + 's> {
    Nested::lane(team, first, |team, restart, _| {
        Box::pin(async move {
            let pushes = search(team, restart).await?;
            Ok(pushes.map_or(Report::Retired, |pushes| Report::Ended(Ending::Pushed(pushes))))
        })
    })
}

/// Searches for a solution part by part. `None` if the level starts solved, has no parts to speak
/// of, or has one that cannot be solved.
async fn search<const N: usize>(
    Team { context, solve_derived, .. }: Team<'_, N>,
    restart: Restart,
) -> Answer {
    let meter = &mut context.budget.meter();
    let parts = find_parts(context, meter).boxed().await?;
    let solve = |level| solve_derived(level, Helpers::AllBut(NAME), context.budget);
    let rng = Rng::new(restart.seed());
    Decomposition { ground: context.board, parts, solve: &solve, rng }
        .run(restart.copy, meter)
        .boxed()
        .await
}

async fn find_parts<const N: usize>(
    Context { board, tables, .. }: Context<'_, N>,
    meter: &mut Meter<'_>,
) -> Result<Parts, Limit> {
    let distances = tables.distances(Way::Push, meter).boxed().await?;
    let mut assignment = Assignment::new(distances);
    assignment.prime(distances, &board.start, meter).boxed().await?;
    meter.work(cost::MATCH_ENTRY.each(distances.targets().pow(2)));
    Ok(Parts::new(&board.grid, &|square| {
        let row = distances.row_index(square, board.start.worker);
        (assignment.target_of(row), distances.row(row))
    }))
}

struct Decomposition<'a> {
    ground: &'a dyn Ground,
    parts: Parts,
    solve: &'a (dyn Fn(Grid) -> Coroutine<'static, Answer> + Sync),
    rng: Rng,
}

impl Decomposition<'_> {
    async fn run(mut self, copy: u32, meter: &mut Meter<'_>) -> Answer {
        let Some(plans) = self.solve_alone(meter).boxed().await? else { return Ok(None) };
        loop {
            if let Some(pushes) = self.attempt(&plans, Restart::first(copy), meter).boxed().await? {
                return Ok(Some(pushes));
            }
        }
    }

    /// Runs rounds from the parts' first `plans`. `None` if the known layouts outgrow their memory.
    async fn attempt(
        &mut self,
        plans: &[Vec<Push>],
        mut next: Restart,
        meter: &mut Meter<'_>,
    ) -> Answer {
        let (grid, mut layouts) = (self.ground.grid(), Layouts::new(meter.budget().lease()));
        for (part, plan) in plans.iter().enumerate() {
            let start = (part, self.parts.boxes_of(part));
            layouts.learn(self.ground, start, plan, DETOURS_UNIT, meter).boxed().await?;
        }
        let room = (meter.budget().memory().limit() / MEMORY_PARTS).max(4 * layouts.lease.held());
        let ends = beside(grid, &self.parts.goals);
        let mut trails = [Way::Push, Way::Pull].map(|way| Trail {
            way,
            root_worker: grid.worker,
            moves: Vec::new(),
        });
        while layouts.lease.held() <= room {
            let round = next.take();
            let ((way, max_detour), length) = (round.method(&ROUNDS), round.length(&ROUNDS));
            let trail = &mut trails[way as usize];
            if way == Way::Pull && (trail.moves.is_empty() || self.rng.below(NEW_END_PERIOD) == 0) {
                trail.root_worker = ends[self.rng.below(ends.len() as u32) as usize];
            }
            let (known, seed) = ((&self.parts, &layouts), self.rng.below(u32::MAX).into());
            let search = Interleaving::new(self.ground, known, trail, (max_detour, seed));
            if search.run(length * INTERLEAVING_UNIT, meter).boxed().await? {
                return Ok(Some(turned(grid, way, std::mem::take(&mut trail.moves))));
            }
            trail.moves = self.replan(trail, &mut layouts, length, meter).boxed().await?;
        }
        Ok(None)
    }

    /// A plan for each part, with the others absent.
    async fn solve_alone(&self, meter: &mut Meter<'_>) -> Result<Option<Vec<Vec<Push>>>, Limit> {
        let Parts { boxes, goals, ranges } = &self.parts;
        let is_too_large = |size: usize| size * 100 > boxes.len() * MAX_PART_PERCENT;
        // A level that starts solved needs a push, which no part would make.
        if ranges.iter().any(|range| is_too_large(range.len())) || hash(boxes) == hash(goals) {
            return Ok(None);
        }
        let mut plans = Vec::new();
        for range in ranges {
            let mut level = self.ground.grid().with_goals(goals[range.clone()].to_vec());
            level.boxes = boxes[range.clone()].to_vec();
            meter.work(cost::SPARSE_SQUARE.each(level.len()));
            meter.checkpoint().await?;
            if hash(&level.boxes) == hash(&level.goals) {
                plans.push(Vec::new());
                continue;
            }
            match (self.solve)(level).advance_within(u64::MAX, meter).await.transpose()? {
                Some(Some(plan)) => plans.push(plan),
                _ => return Ok(None),
            }
        }
        Ok(Some(plans))
    }

    /// Learns a new plan from somewhere on `trail`. Returns the moves to there and those of the
    /// plan, or none if it finds no plan in time.
    async fn replan(
        &mut self,
        trail: &Trail,
        layouts: &mut Layouts,
        length: u64,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<Push>, Limit> {
        let Self { ground, ref parts, solve, ref mut rng } = *self;
        let (grid, way) = (ground.grid(), trail.way);
        let end = meter.work_done() + length * REPLANNING_UNIT;
        while meter.work_done() < end {
            meter.work(cost::SPARSE_SQUARE.each(grid.len()));
            meter.checkpoint().await?;
            let kept = &trail.moves[..rng.below(trail.moves.len() as u32 + 1) as usize];
            let mut boxes = parts.root(way).to_vec();
            kept.iter().for_each(|&step| play(grid, &mut boxes, step));
            let position = (way, &boxes[..], trail.worker_after(grid, kept.last().copied()));
            let roles = replan::cast(grid, parts, rng);
            let Some(level) = replan::level(grid, (parts, &roles), position, rng) else { continue };
            let left = end.saturating_sub(meter.work_done());
            let answer = solve(level).advance_within(left, meter).await.transpose()?;
            let Some(Some(plan)) = answer else { continue };
            let first = if way == Way::Push { &boxes } else { &parts.boxes };
            for part in (0..roles.len()).filter(|&part| roles[part] == Role::Planned) {
                let start = (part, &first[parts.ranges[part].clone()]);
                let detours = length as usize * DETOURS_UNIT;
                layouts.learn(ground, start, &plan, detours, meter).boxed().await?;
            }
            return Ok([kept, &turned(grid, way, plan)].concat());
        }
        Ok(Vec::new())
    }
}
