//! The store behind a distance table, and the backward search that fills it.
//!
//! As in the two-way prover, all the worker's squares in one layout of the boxes share a bitboard,
//! so a wave of steps is a few shifts. The search's queue is kept, and is the table: the waves lie
//! in order of distance, and those of one layout are chained.

use crate::board::{Bits, Board, Dir, Grid, Sides, Sq, Way};
use crate::moves::legal;
use crate::outcome::Limit;
use crate::runtime::{Budget, Lease, Meter, Stopwatch, cost, mix_words};

const NONE: u32 = u32::MAX;

/// About a tenth of a millisecond.
const WAVES_PER_CHECK: usize = 2048;

/// [`Waves`] of any width. Sets of squares are given as their words.
pub(super) trait Store: Send + Sync {
    /// The index of the first wave at each distance, and then the number of waves.
    fn layers(&self) -> &[u32];

    /// The boxes and the worker's squares of a wave.
    fn wave(&self, index: usize) -> (&[u64], &[u64]);

    /// The index of the wave that holds a state.
    fn find(&self, worker: Sq, boxes: &mut dyn Iterator<Item = Sq>) -> Option<u32>;

    fn layouts(&self) -> usize;

    fn states(&self) -> usize;

    fn memory(&self) -> usize;
}

struct Layout<const N: usize> {
    boxes: Bits<N>,
    /// The worker's squares from which it can be solved, as far as is known.
    solvable: Bits<N>,
    latest_wave: u32,
}

/// The worker's squares in one layout that are at one distance.
struct Wave<const N: usize> {
    workers: Bits<N>,
    layout: u32,
    /// The layout's wave before this one.
    earlier: u32,
}

pub(super) struct Waves<const N: usize> {
    layouts: Vec<Layout<N>>,
    /// Open addressing, at most a third full: each slot is the number of a layout, or [`NONE`].
    slots: Vec<u32>,
    waves: Vec<Wave<N>>,
    layers: Vec<u32>,
    lease: Lease,
}

impl<const N: usize> Waves<N> {
    pub fn empty(budget: &Budget) -> Self {
        let lease = budget.lease();
        Self { layouts: Vec::new(), slots: Vec::new(), waves: Vec::new(), layers: vec![0], lease }
    }

    /// Pulls the boxes off the goals in every possible way, breadth first.
    pub fn fill(
        &mut self,
        grid: &Grid,
        counts_steps: bool,
        budget: &Budget,
        stopwatch: &mut Stopwatch,
    ) -> Result<(), Limit> {
        let (board, meter) = (&Board::<N>::new(grid), &mut budget.meter());
        let solved = self.layout(board.goals, meter)?;
        for region in board.regions(board.floor - board.goals) {
            self.add(solved, region, counts_steps)?;
        }
        let mut next = 0;
        while next < self.waves.len() {
            let end = self.waves.len();
            self.layers.push(end as u32);
            for index in next..end {
                if index % WAVES_PER_CHECK == 0 {
                    meter.report();
                    stopwatch.check(budget)?;
                }
                meter.work(cost::TABLE_WAVE.once(N));
                self.expand(index, board, counts_steps, meter)?;
            }
            next = end;
        }
        Ok(())
    }

    /// Searches the other way instead: pushes the boxes from the start over `allowed`, breadth
    /// first. Returns the last layout to be met.
    pub fn sweep(
        &mut self,
        grid: &Grid,
        allowed: Bits<N>,
        budget: &Budget,
        stopwatch: &mut Stopwatch,
    ) -> Result<Bits<N>, Limit> {
        let (board, meter) = (&Board::<N>::new(grid), &mut budget.meter());
        let start = self.layout(board.start.boxes, meter)?;
        self.add(start, board.reach(&board.start), false)?;
        let mut next = 0;
        while let Some(&Wave { workers, layout, .. }) = self.waves.get(next) {
            if next % WAVES_PER_CHECK == 0 {
                meter.report();
                stopwatch.check(budget)?;
            }
            next += 1;
            meter.work(cost::TABLE_WAVE.once(N));
            let boxes = self.layouts[layout as usize].boxes;
            let movable = legal(board, Way::Push, boxes, workers, allowed & board.floor);
            for (dir, movable) in Dir::ALL.into_iter().zip(movable) {
                for from in movable.iter() {
                    let boxes = boxes.moved(from, grid.next(from, dir));
                    let child = self.layout(boxes, meter)?;
                    if !self.layouts[child as usize].solvable.contains(from) {
                        let region = board.flood(Bits::single(from), board.floor - boxes);
                        self.add(child, region, false)?;
                    }
                }
            }
        }
        Ok(self.layouts.last().map_or(board.start.boxes, |layout| layout.boxes))
    }

    /// Makes every step and pull from a wave.
    #[inline]
    fn expand(
        &mut self,
        index: usize,
        board: &Board<N>,
        counts_steps: bool,
        meter: &mut Meter,
    ) -> Result<(), Limit> {
        let Wave { workers, layout, .. } = self.waves[index];
        let Layout { boxes, solvable, .. } = self.layouts[layout as usize];
        let free = board.floor - boxes;
        let onward = board.beside(workers) & (free - solvable);
        if !onward.is_empty() {
            self.add(layout, onward, counts_steps)?;
        }
        let pullers = Dir::each(
            #[inline(always)]
            |dir| workers & board.shift(boxes, dir) & board.shift(free, dir.opposite()),
        );
        for to in Bits::union(pullers).iter() {
            for dir in Sides::matching(|dir| pullers[dir as usize].contains(to)).iter() {
                let (from, worker) =
                    (board.grid.next(to, dir.opposite()), board.grid.next(to, dir));
                let boxes = boxes.moved(from, to);
                let child = self.layout(boxes, meter)?;
                if !self.layouts[child as usize].solvable.contains(worker) {
                    let mut reached = Bits::single(worker);
                    if !counts_steps {
                        reached = board.flood(reached, board.floor - boxes);
                    }
                    self.add(child, reached, counts_steps)?;
                }
            }
        }
        Ok(())
    }

    /// Puts new states in the layer being filled. If it `merges`, a layout has one wave there.
    #[inline(always)]
    fn add(&mut self, number: u32, workers: Bits<N>, merges: bool) -> Result<(), Limit> {
        let layout = &mut self.layouts[number as usize];
        layout.solvable |= workers;
        let earlier = layout.latest_wave;
        if merges && earlier != NONE && Some(&earlier) >= self.layers.last() {
            self.waves[earlier as usize].workers |= workers;
            return Ok(());
        }
        if self.waves.len() == NONE as usize {
            return Err(Limit::Memory);
        }
        layout.latest_wave = self.waves.len() as u32;
        self.lease.push(&mut self.waves, Wave { workers, layout: number, earlier })
    }

    /// The number of a layout, which is added if it is new.
    #[inline(always)]
    fn layout(&mut self, boxes: Bits<N>, meter: &mut Meter) -> Result<u32, Limit> {
        if 3 * self.layouts.len() >= self.slots.len() {
            self.grow()?;
        }
        self.probe(boxes).or_else(|slot| {
            meter.node()?;
            self.slots[slot] = self.layouts.len() as u32;
            let layout = Layout { boxes, solvable: Bits::EMPTY, latest_wave: NONE };
            self.lease.push(&mut self.layouts, layout).map(|()| self.slots[slot])
        })
    }

    /// The number of a layout, or the empty slot where it belongs.
    #[inline(always)]
    fn probe(&self, boxes: Bits<N>) -> Result<u32, usize> {
        let mask = self.slots.len().wrapping_sub(1);
        let mut slot = mix_words(0, boxes.words()) as usize & mask;
        loop {
            match self.slots.get(slot) {
                None | Some(&NONE) => return Err(slot),
                Some(&number) if self.layouts[number as usize].boxes == boxes => return Ok(number),
                Some(_) => slot = (slot + 1) & mask,
            }
        }
    }

    #[cold]
    fn grow(&mut self) -> Result<(), Limit> {
        // Small tables are built by the thousand, so they grow in few steps.
        let factor = if self.slots.len() < 1 << 16 { 4 } else { 2 };
        let len = self.slots.len().checked_mul(factor).ok_or(Limit::Memory)?.max(2048);
        self.lease.free(std::mem::take(&mut self.slots));
        self.slots = self.lease.filled(len, NONE)?;
        for (number, layout) in (0..).zip(&self.layouts) {
            let mut slot = mix_words(0, layout.boxes.words()) as usize & (len - 1);
            while self.slots[slot] != NONE {
                slot = (slot + 1) & (len - 1);
            }
            self.slots[slot] = number;
        }
        Ok(())
    }
}

impl<const N: usize> Store for Waves<N> {
    fn layers(&self) -> &[u32] {
        &self.layers
    }

    fn wave(&self, index: usize) -> (&[u64], &[u64]) {
        let wave = &self.waves[index];
        (self.layouts[wave.layout as usize].boxes.words(), wave.workers.words())
    }

    fn find(&self, worker: Sq, boxes: &mut dyn Iterator<Item = Sq>) -> Option<u32> {
        let layout = &self.layouts[self.probe(boxes.collect()).ok()? as usize];
        let mut index = layout.solvable.contains(worker).then_some(layout.latest_wave)?;
        while !self.waves[index as usize].workers.contains(worker) {
            index = self.waves[index as usize].earlier;
        }
        Some(index)
    }

    fn layouts(&self) -> usize {
        self.layouts.len()
    }

    fn states(&self) -> usize {
        self.layouts.iter().map(|layout| layout.solvable.len()).sum()
    }

    fn memory(&self) -> usize {
        self.lease.held()
    }
}
