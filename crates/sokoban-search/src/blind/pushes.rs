//! The push graph: one push per edge, the worker reduced to the first square of its region.

use super::{Pruning, Rules, Space};
use crate::board::{Bits, Dir, Obstacles, Router, State, Way, splits_locally};
use crate::context::Tables;
use crate::deadlock::{Freeze, Supply, crowding, restrict_to_corral};
use crate::moves::{Push, legal, reach_after_push, steps_for};
use crate::outcome::Limit;
use crate::runtime::{Meter, Task, cost};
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
        let Rules { board, pruning, layout, allowed, freeze } = &self.rules;
        let state: State<N> = layout.unpack(key);
        debug_assert!(board.is_whole(&state));
        let reach = board.reach(&state);
        debug_assert_eq!(reach.first(), Some(state.worker));
        let mut pushes = legal(board, Way::Push, state.boxes, reach, *allowed);
        if let Some(freeze) = freeze.as_ref().filter(|_| *pruning == Pruning::Full) {
            restrict_to_corral(board, freeze, state.boxes, reach, &mut pushes);
        }
        let pairs = self.tables.deadlocks(Way::Push).pairs();
        // A push can open up a region only if the box was beside one.
        let doors = board.beside(board.floor - state.boxes - reach);
        let crowded = crowding(board, state.boxes);
        for dir in Dir::ALL {
            for from in pushes[dir as usize].iter() {
                let to = board.grid.next(from, dir);
                let boxes = state.boxes.moved(from, to);
                let link = Link::new(from, dir, true);
                if board.is_solved(boxes) {
                    return Some(link);
                }
                let freezes = |freeze: &Freeze<N>| {
                    crowded[dir as usize].contains(to) && freeze.is_dead_after(board, boxes, to)
                };
                if pairs.is_some_and(|pairs| pairs.dead_partner(boxes, to, from).is_some())
                    || freeze.as_ref().is_some_and(freezes)
                    || self.narrowing[dir as usize].contains(from)
                        && self.supply.as_ref().is_some_and(|supply| !supply.is_met_by(boxes))
                {
                    continue;
                }
                let free = board.floor - boxes;
                // Most pushes only add the box's square to the region, whose first square is then
                // known without building the region at all.
                let is_simple = !doors.contains(from)
                    && to != state.worker
                    && !splits_locally(board.grid.ring_mask(to, |s| !free.contains(s)));
                let worker = match is_simple {
                    true => from.min(state.worker),
                    false => reach_after_push(board, reach, free, from, to).first().unwrap_or(from),
                };
                let child = batch.add(key, link);
                layout.move_box(child, from, to);
                layout.set_worker(child, worker);
            }
        }
        None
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
