//! The push graph: one push per edge, the worker reduced to the first square of its region.

use super::{Pruning, Rules, Space};
use crate::board::{Bits, Board, Dir, Obstacles, Router, State, Way};
use crate::deadlock::{Supply, restrict_to_corral};
use crate::moves::{Push, legal, reach_after_push, steps_for};
use crate::table::{Batch, Link};

/// Matching costs time in proportion to the boxes. Beyond this many, no blind search gets far.
const MAX_MATCHED_BOXES: usize = 100;

pub(crate) struct PushSpace<'a, const N: usize> {
    rules: Rules<'a, N>,
    prunes_corrals: bool,
    supply: Option<Supply<N>>,
    /// For each direction, the squares from which a push puts some goal out of a box's reach.
    /// No other push can spoil the matching.
    narrowing: [Bits<N>; 4],
}

impl<'a, const N: usize> PushSpace<'a, N> {
    pub fn new(board: &'a Board<'a, N>, pruning: Pruning) -> Self {
        let grid = board.grid;
        let supply =
            (pruning == Pruning::Full && grid.boxes.len() <= MAX_MATCHED_BOXES).then(|| {
                Supply::new(&Obstacles::new(grid), &mut Router::new(grid), Way::Push, board.goals)
            });
        let narrowing = Dir::ALL.map(|dir| {
            let narrows =
                |from| supply.as_ref().is_some_and(|s| s.narrows(from, grid.next(from, dir)));
            board.live.iter().filter(|&from| narrows(from)).collect()
        });
        let prunes_corrals = pruning == Pruning::Full;
        Self { rules: Rules::new(board, pruning), prunes_corrals, supply, narrowing }
    }

    fn normalise(&self, key: &mut [u64]) {
        let state: State<N> = self.rules.packing.unpack(key);
        let first = self.rules.board.reach(&state).first();
        self.rules.packing.set_worker(key, first.unwrap_or(state.worker));
    }
}

impl<const N: usize> Space for PushSpace<'_, N> {
    fn root(&self) -> Vec<u64> {
        let mut key = self.rules.packing.pack(&self.rules.board.start);
        self.normalise(&mut key);
        key
    }

    fn expand(&self, key: &[u64], batch: &mut Batch) -> Option<Link> {
        let Rules { board, packing, allowed, freeze } = &self.rules;
        let state: State<N> = packing.unpack(key);
        let reach = board.reach(&state);
        let mut pushes = legal(board, Way::Push, state.boxes, reach, *allowed);
        if let Some(freeze) = freeze.as_ref().filter(|_| self.prunes_corrals) {
            restrict_to_corral(board, freeze, state.boxes, reach, &mut pushes);
        }
        for dir in Dir::ALL {
            for from in pushes[dir as usize].iter() {
                let to = board.grid.next(from, dir);
                let boxes = state.boxes.moved(from, to);
                let link = Link::new(from, dir, true);
                if boxes == board.goals {
                    return Some(link);
                }
                if freeze.as_ref().is_some_and(|freeze| freeze.is_dead_after(board, boxes, to))
                    || self.narrowing[dir as usize].contains(from)
                        && self.supply.as_ref().is_some_and(|supply| !supply.is_met_by(boxes))
                {
                    continue;
                }
                let region = reach_after_push(board, reach, board.floor - boxes, from, to);
                let child = batch.add(key, link);
                packing.move_box(child, from, to);
                packing.set_worker(child, region.first().unwrap_or(from));
            }
        }
        None
    }

    fn cost(&self) -> u64 {
        100 * (N * N) as u64
    }

    fn undo(&self, key: &mut [u64], link: Link) {
        let Rules { board, packing, .. } = &self.rules;
        packing.move_box(key, board.grid.next(link.worker(), link.dir()), link.worker());
        packing.set_worker(key, board.grid.next(link.worker(), link.dir().opposite()));
        self.normalise(key);
    }

    fn steps(&self, path: &[Link]) -> Vec<Dir> {
        let push = |link: &Link| Push { from: link.worker(), dir: link.dir() };
        steps_for(self.rules.board.grid, &path.iter().map(push).collect::<Vec<_>>())
    }
}
