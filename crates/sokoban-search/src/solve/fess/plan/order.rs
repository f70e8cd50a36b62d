//! A packing order, and how far a position has come along it.

use crate::board::{Bits, Board, Dir, Obstacles, PerSquare, Router, Sides, Sq, Way};
use crate::outcome::Limit;
use crate::runtime::{Boxed, Lease, Meter, cost};

/// Squares to fill, in any order, once the boxes of earlier stages are in place.
pub(crate) struct Stage<const N: usize> {
    /// The squares that must already hold boxes.
    pub kept: Bits<N>,
    kept_count: u32,
    pub fresh: Bits<N>,
    /// Those of `kept` that are never emptied again.
    pub permanent: Bits<N>,
    /// The number of placements in earlier stages.
    pub before: u16,
    /// The squares that the plan is about to cut off: boxes there are out of plan.
    pub doomed: Bits<N>,
    /// The worker's steps from each square to a fresh one.
    pub steps_to_fresh: PerSquare<u16>,
    /// The worker's steps from each square to a doomed one.
    pub steps_to_doomed: PerSquare<u16>,
}

/// The stages of a plan in playing order. The last is the solved board, with nothing to fill.
pub(crate) struct PackingOrder<const N: usize> {
    stages: Vec<Stage<N>>,
    /// For each number of placements made, the stage being filled.
    stage_after: Vec<u16>,
    /// Every square that the plan uses.
    squares: Bits<N>,
}

impl<const N: usize> PackingOrder<N> {
    /// Reverses the planner's `boards`, the first of which is the solved one.
    pub(super) async fn new(
        board: &Board<N>,
        boards: &[Bits<N>],
        lease: &Lease,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Limit> {
        let len = board.grid.len();
        let mut order = Self { stages: Vec::new(), stage_after: Vec::new(), squares: Bits::EMPTY };
        let mut earlier = Bits::EMPTY;
        let forward = boards.iter().rev().filter(|boxes| !boxes.is_empty());
        for &boxes in forward.chain([&board.goals]) {
            let (kept, fresh) = (boxes & earlier, boxes - earlier);
            let before = order.stage_after.len() as u16;
            order.stage_after.extend((0..fresh.count().max(1)).map(|_| order.stages.len() as u16));
            lease.claim(4 * len)?;
            meter.work(cost::PLAN_SQUARE.each(len));
            meter.checkpoint().await?;
            let steps_to_fresh = steps_to(board, fresh, kept);
            let steps_to_doomed = PerSquare::new(0, 0);
            let stage = Stage {
                kept,
                kept_count: kept.count(),
                fresh,
                permanent: kept,
                before,
                doomed: Bits::EMPTY,
                steps_to_fresh,
                steps_to_doomed,
            };
            lease.push(&mut order.stages, stage)?;
            order.squares |= boxes;
            earlier = boxes;
        }
        order.mark_doomed(board, meter).boxed().await?;
        Ok(order)
    }

    /// Each stage is warned of the next change in the squares that no later stage can draw on.
    async fn mark_doomed(&mut self, board: &Board<N>, meter: &mut Meter<'_>) -> Result<(), Limit> {
        let (mut obstacles, mut router) = (Obstacles::new(&board.grid), Router::new(&board.grid));
        let (mut wanted, mut permanent) = (Bits::EMPTY, board.goals);
        let (mut coming, mut last) = (Bits::EMPTY, Bits::EMPTY);
        for stage in self.stages.iter_mut().rev() {
            permanent &= stage.kept;
            stage.permanent = permanent;
            wanted |= stage.fresh;
            obstacles.set_boxes(&permanent);
            let starts = (wanted - permanent).into_iter().map(|square| (square, Sides::ALL));
            let stops = router.explore(&obstacles, Way::Pull, starts, Router::ANYWHERE);
            let useful = stops.iter().map(|stop| stop.square).collect::<Bits<N>>() | wanted;
            let cut_off =
                if wanted.is_empty() { Bits::EMPTY } else { board.live - useful - self.squares };
            if cut_off != last {
                coming = last;
            }
            last = cut_off;
            stage.doomed = cut_off | coming;
            stage.steps_to_doomed = steps_to(board, stage.doomed, Bits::EMPTY);
            meter.work(cost::PLAN_SQUARE.each(board.grid.len()));
            meter.checkpoint().await?;
        }
        Ok(())
    }

    /// The number of placements in the whole plan.
    pub fn len(&self) -> u16 {
        self.stage_after.len() as u16 - 1
    }

    /// The stage being filled after `packed` placements.
    #[inline]
    pub fn stage(&self, packed: u16) -> &Stage<N> {
        &self.stages[usize::from(self.stage_after[usize::from(packed)])]
    }

    /// The stages, the last first, but for those that surely need more than `spare` boxes added.
    #[inline]
    fn stages_within(&self, boxes: Bits<N>, spare: u32) -> impl Iterator<Item = &Stage<N>> {
        let most = (boxes & self.squares).count() + spare;
        self.stages.iter().rev().filter(move |stage| stage.kept_count <= most)
    }

    /// The number of placements that `boxes` have made.
    #[inline]
    pub fn packed(&self, boxes: Bits<N>) -> u16 {
        let is_begun =
            |stage: &&Stage<N>| stage.fresh.intersects(boxes) && stage.kept.is_subset(boxes);
        let stage = self.stages_within(boxes, 0).find(is_begun);
        stage.map_or(0, |stage| stage.before + (stage.fresh & boxes).count() as u16)
    }

    /// As [`packed`](Self::packed), and lists in `gains` the squares on which one more box would
    /// make more placements, each with that number, the highest first.
    #[inline]
    pub fn packed_and_gains(&self, boxes: Bits<N>, gains: &mut Vec<(Bits<N>, u16)>) -> u16 {
        gains.clear();
        for stage in self.stages_within(boxes, 1) {
            let missing = stage.kept - boxes;
            let is_begun = stage.fresh.intersects(boxes);
            if missing.iter().nth(usize::from(is_begun)).is_some() {
                continue;
            }
            let packed = stage.before + (stage.fresh & boxes).count() as u16;
            if !missing.is_empty() {
                gains.push((missing, packed));
                continue;
            }
            gains.push((stage.fresh - boxes, packed + 1));
            if is_begun {
                return packed;
            }
        }
        0
    }
}

/// The steps from each square to the nearest of `ends`, round `walls`.
fn steps_to<const N: usize>(board: &Board<N>, ends: Bits<N>, walls: Bits<N>) -> PerSquare<u16> {
    const FAR: u16 = 4095;
    let mut steps = PerSquare::new(board.grid.len(), FAR);
    let mut queue: Vec<Sq> = ends.iter().collect();
    queue.iter().for_each(|&square| steps[square] = 0);
    let (open, mut head) = (board.floor - walls, 0);
    while let Some(&square) = queue.get(head) {
        head += 1;
        for next in Dir::each(|dir| board.grid.next(square, dir)) {
            if open.contains(next) && steps[next] == FAR {
                steps[next] = (steps[square] + 1).min(FAR - 1);
                queue.push(next);
            }
        }
    }
    steps
}
