//! Deadlocks that span the board, found by searching a position's stuck core.
//!
//! The core is what remains after taking away, again and again, any box that can be brought to a
//! target while the rest stay put. Positions that differ only in their free boxes share one core,
//! so one proof about it does the work of many.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::corral_search::{Verdict, generalising_limit};
use super::patterns::Pattern;
use super::quick::QuickTests;
use super::sightings::Sightings;
use crate::board::{Bits, Dir, Obstacles, Router, State};
use crate::outcome::Limit;
use crate::runtime::{Boxed, Lease, Meter, cost};
use crate::store::StateSet;

/// A core's search may store this many positions for each time that the core has been met.
const POSITIONS_PER_SIGHTING: usize = 200;

pub(super) struct Cores<'g, const N: usize> {
    sightings: Sightings<N>,
    seen: StateSet<N>,
    /// Positions to expand: fewest boxes and regions first, then the newest.
    open: BinaryHeap<(Reverse<(u16, u16)>, u32)>,
    obstacles: Obstacles<'g>,
    router: Router,
}

impl<'g, const N: usize> Cores<'g, N> {
    pub fn new(tests: &QuickTests<'g, N>) -> Self {
        let grid = &tests.course.board.grid;
        Self {
            sightings: Sightings::default(),
            seen: StateSet::default(),
            open: BinaryHeap::new(),
            obstacles: Obstacles::new(grid),
            router: Router::new(grid),
        }
    }

    /// A dead pattern within the core of `state`, if one can be proved.
    pub async fn find_dead(
        &mut self,
        tests: &QuickTests<'_, N>,
        state: &State<N>,
        (lease, meter): (&Lease, &mut Meter<'_>),
    ) -> Result<Option<Pattern<N>>, Limit> {
        let mut core = self.strip(tests, *state, meter).await?;
        if core.boxes.is_subset(tests.course.targets) {
            return Ok(None);
        }
        let Some((group, sightings)) = self.sightings.meet(&core, lease)? else { return Ok(None) };
        let limit = POSITIONS_PER_SIGHTING * sightings;
        match self.prove(tests, core, limit, (lease, meter)).boxed().await? {
            Verdict::Dead => {}
            Verdict::Undecided => return Ok(None),
            Verdict::Escapes => {
                self.sightings.mark_alive(group);
                return Ok(None);
            }
        }
        let limit = generalising_limit(self.seen.len());
        for square in core.boxes {
            if core.boxes.contains(square) {
                let fewer = self
                    .strip(tests, State { boxes: core.boxes.without(square), ..core }, meter)
                    .await?;
                if self.prove(tests, fewer, limit, (lease, meter)).boxed().await? == Verdict::Dead {
                    core = fewer;
                }
            }
        }
        Ok(Some(Pattern { boxes: core.boxes, region: tests.course.board.reach(&core) }))
    }

    /// The core of `state`, normalised.
    async fn strip(
        &mut self,
        tests: &QuickTests<'_, N>,
        mut state: State<N>,
        meter: &mut Meter<'_>,
    ) -> Result<State<N>, Limit> {
        let (course, board) = (&tests.course, tests.course.board);
        loop {
            let reach;
            (state, reach) = board.normalise(state);
            let movable = Bits::union(tests.moves(state.boxes, reach, false));
            let mut free = movable & course.targets;
            meter.work(cost::CORE_STRIP.once(N));
            if free.is_empty() && !movable.is_empty() {
                self.obstacles.set_boxes(&state.boxes);
                let count = state.boxes.len();
                meter.work(cost::OBSTACLE.each(count));
                for from in movable.iter() {
                    let start = (from, board.sides_in(from, &reach));
                    let (live, targets) = (course.live.words(), course.targets.words());
                    self.obstacles.without(from, |others| {
                        let stops =
                            self.router.explore_until(others, course.way, start, live, targets);
                        meter.work(
                            cost::ROUTE.each(1) + cost::STOP.each(stops.len()) + cost::LIFT.each(1),
                        );
                        if stops.last().is_some_and(|stop| course.targets.contains(stop.square)) {
                            free.insert(from);
                        }
                    });
                    meter.checkpoint().await?;
                }
            }
            meter.checkpoint().await?;
            if free.is_empty() {
                return Ok(state);
            }
            state.boxes -= free;
        }
    }

    /// Searches at most about `limit` positions from a core.
    async fn prove(
        &mut self,
        tests: &QuickTests<'_, N>,
        core: State<N>,
        limit: usize,
        (lease, meter): (&Lease, &mut Meter<'_>),
    ) -> Result<Verdict, Limit> {
        let (course, board) = (&tests.course, tests.course.board);
        self.seen.clear();
        self.open.clear();
        meter.node()?;
        self.seen.insert(&core, lease)?;
        lease.push_heap(&mut self.open, (Reverse((0, 0)), 0))?;
        while let Some((_, number)) = self.open.pop() {
            if self.seen.len() > limit {
                return Ok(Verdict::Undecided);
            }
            let reached = *self.seen.get(number);
            let state = self.strip(tests, reached, meter).await?;
            if state.boxes.is_subset(course.targets) {
                return Ok(Verdict::Escapes);
            }
            if state != reached {
                if !self.seen.insert(&state, lease)?.1 {
                    continue;
                }
                meter.node()?;
            }
            let mut work = 0;
            let moves = tests.moves(state.boxes, board.reach(&state), true);
            for dir in Dir::ALL {
                for from in moves[dir as usize].iter() {
                    let child = tests.moved(state.boxes, from, dir);
                    meter.work(std::mem::take(&mut work) + cost::CORE_MOVE.once(N));
                    meter.checkpoint().await?;
                    if tests.is_dead_after(&child, board.grid.next(from, dir), &mut work) {
                        continue;
                    }
                    let (child, reach) = board.normalise(child);
                    if let (number, true) = self.seen.insert(&child, lease)? {
                        meter.node()?;
                        let corrals = board.regions(board.floor - child.boxes - reach).count();
                        let rank = Reverse((child.boxes.count() as u16, corrals as u16));
                        lease.push_heap(&mut self.open, (rank, number))?;
                    }
                }
            }
            meter.work(work);
        }
        Ok(Verdict::Dead)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Board, Course, Grid, Way};
    use crate::runtime::{Budget, complete};
    use crate::testing::{is_solvable, random_level};

    #[test]
    fn a_core_is_proved_dead_only_on_unsolvable_levels() {
        let mut proofs = 0;
        for level in (0..4000).map(|seed| random_level(seed, 8, 8, 3)) {
            let grid = Grid::new(&level).unwrap();
            let (board, budget) = (Board::<2>::new(&grid), Budget::unlimited());
            let tests = QuickTests::new(Course::new(&board, Way::Push));
            if board.start.boxes.is_subset(board.live) {
                let spend = (&budget.lease(), &mut budget.meter());
                if let Some(pattern) =
                    complete(Cores::new(&tests).find_dead(&tests, &board.start, spend)).unwrap()
                {
                    assert!(
                        pattern.boxes.is_subset(board.start.boxes) && !is_solvable(&level),
                        "{level}"
                    );
                    proofs += 1;
                }
            }
        }
        assert!(proofs > 20, "{proofs}");
    }
}
