//! The push graph: one push per edge, the worker reduced to the first square of its region.

use std::hint::select_unpredictable;

use super::{Pruning, Rules, Space};
use crate::board::{Bits, Dir, Obstacles, Router, State, Way};
use crate::context::Tables;
use crate::deadlock::{Supply, crowding, restrict_to_corral};
use crate::moves::{Push, legal, steps_for};
use crate::outcome::Limit;
use crate::runtime::{Meter, Task, cost, vectorized};
use crate::store::{Batch, Link};

/// Matching costs time in proportion to the boxes. Beyond this many, no blind search gets far.
const MAX_SUPPLIED_BOXES: usize = 100;

pub(crate) struct PushSpace<'a, const N: usize> {
    rules: Rules<'a, N>,
    tables: &'a Tables<N>,
    supply: Option<Supply<N>>,
    /// For each direction, the squares from which a push puts some goal out of a box's reach.
    /// No other push can spoil the matching.
    narrowing: [Bits<N>; 4],
}

impl<'a, const N: usize> PushSpace<'a, N> {
    pub fn new(rules: Rules<'a, N>, tables: &'a Tables<N>) -> Self {
        let Rules { board, pruning, .. } = rules;
        let grid = &board.grid;
        let supply =
            (pruning == Pruning::Full && grid.boxes.len() <= MAX_SUPPLIED_BOXES).then(|| {
                Supply::new(&Obstacles::new(grid), &mut Router::new(grid), Way::Push, board.goals)
            });
        let narrowing = Dir::ALL.map(|dir| {
            let narrows =
                |from| supply.as_ref().is_some_and(|s| s.narrows(from, grid.next(from, dir)));
            board.live.iter().filter(|&from| narrows(from)).collect()
        });

        Self { rules, tables, supply, narrowing }
    }

    #[inline(always)]
    fn add_children(&self, key: &[u64], batch: &mut Batch) -> Option<Link> {
        let Rules { board, pruning, layout, allowed, freeze } = &self.rules;
        let state: State<N> = layout.unpack(key);
        debug_assert!(board.is_whole(&state));
        let free = board.floor - state.boxes;
        let reach = board.flood(Bits::single(state.worker), free);
        debug_assert_eq!(reach.first(), Some(state.worker));
        let mut pushes = legal(board, Way::Push, state.boxes, reach, *allowed);
        if let Some(freeze) = freeze.as_ref().filter(|_| *pruning == Pruning::Full) {
            restrict_to_corral(board, freeze, state.boxes, reach, &mut pushes);
        }
        let pairs = self.tables.deadlocks(Way::Push).pairs();
        let crowded = crowding(board, state.boxes);
        // Most pushes only add the box's square to the region, whose first square is then known
        // without building the region at all. A push can open another only if the box was beside it.
        let doors = board.beside(free - reach);
        let splitting = Dir::each(
            #[inline(always)]
            |dir| board.splitting_after_push(free, dir) & reach,
        );
        for dir in Dir::ALL {
            for from in pushes[dir as usize].iter() {
                let to = board.grid.next(from, dir);
                let boxes = state.boxes.moved(from, to);
                let link = Link::new(from, dir, true);
                if board.is_solved(boxes) {
                    return Some(link);
                }
                if let Some(pairs) = pairs
                    && pairs.forbidden_from(to, dir.opposite()).intersects(boxes)
                {
                    continue;
                }
                if let Some(freeze) = freeze
                    && crowded[dir as usize].contains(to)
                    && freeze.is_dead_after(board, boxes, to)
                {
                    continue;
                }
                if let Some(supply) = &self.supply
                    && self.narrowing[dir as usize].contains(from)
                    && !supply.is_met_by(boxes)
                {
                    continue;
                }
                let may_split = splitting[dir as usize].contains(to);
                let mut worker = from.min(state.worker);
                if may_split | doors.contains(from) | (to == state.worker) {
                    let kept = select_unpredictable(may_split, Bits::EMPTY, reach.without(to));
                    let region = board.flood(kept.with(from), board.floor - boxes);
                    worker = region.first().unwrap_or(from);
                }
                let child = batch.add(key, link);
                layout.move_box(child, from, to);
                layout.set_worker(child, worker);
            }
        }
        None
    }

    fn normalise(&self, key: &mut [u64]) {
        let Rules { board, layout, .. } = &self.rules;
        layout.set_worker(key, board.normalise(layout.unpack(key)).0.worker);
    }
}

impl<const N: usize> Space for PushSpace<'_, N> {
    fn root(&self) -> Vec<u64> {
        let mut key = self.rules.layout.pack(&self.rules.board.start);
        self.normalise(&mut key);
        key
    }

    fn expand(&self, key: &[u64], batch: &mut Batch) -> Option<Link> {
        vectorized(
            #[inline(always)]
            || self.add_children(key, batch),
        )
    }

    fn prepare_for_more<'s>(
        &'s self,
        meter: &'s mut Meter<'_>,
    ) -> Option<Task<'s, Result<(), Limit>>> {
        match self.rules.pruning {
            Pruning::Full => Some(Box::pin(self.tables.build_pairs(Way::Push, meter))),
            Pruning::None | Pruning::Basic => None,
        }
    }

    fn gain(&self, key: &[u64]) -> u32 {
        self.rules.gain(key)
    }

    fn cost(&self) -> u64 {
        cost::PUSH_EXPANSION.once(N)
    }

    fn undo(&self, key: &mut [u64], link: Link) {
        let Rules { board, layout, .. } = &self.rules;
        layout.move_box(key, board.grid.next(link.worker(), link.dir()), link.worker());
        layout.set_worker(key, board.grid.next(link.worker(), link.dir().opposite()));
        self.normalise(key);
    }

    fn steps(&self, path: &[Link]) -> Vec<Dir> {
        let push = |link: &Link| Push { from: link.worker(), dir: link.dir() };
        steps_for(&self.rules.board.grid, &path.iter().map(push).collect::<Vec<_>>())
    }
}
