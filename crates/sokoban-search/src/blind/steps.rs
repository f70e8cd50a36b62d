//! The naive graph: one worker step per edge.

use super::{Rules, Space};
use crate::board::Dir;
use crate::runtime::cost;
use crate::store::{Batch, Link};

pub(super) struct StepSpace<'a, const N: usize>(pub Rules<'a, N>);

impl<const N: usize> Space for StepSpace<'_, N> {
    fn root(&self) -> Vec<u64> {
        self.0.layout.pack(&self.0.board.start)
    }

    fn expand(&self, key: &[u64], batch: &mut Batch) -> Option<Link> {
        let Rules { board, layout, allowed, freeze, .. } = &self.0;
        let worker = layout.worker(key);
        for dir in Dir::ALL {
            let next = board.grid.next(worker, dir);
            if !board.grid.is_floor(next) {
                continue;
            }
            // A plain step needs only the key; the boxes are unpacked for a push.
            if !layout.has_box(key, next) {
                layout.set_worker(batch.add(key, Link::new(next, dir, false)), next);
                continue;
            }
            let beyond = board.grid.next(next, dir);
            if !allowed.contains(beyond) || layout.has_box(key, beyond) {
                continue;
            }
            let boxes = layout.unpack::<N>(key).boxes.moved(next, beyond);
            let link = Link::new(next, dir, true);
            if board.is_solved(boxes) {
                return Some(link);
            }
            if !freeze.as_ref().is_some_and(|freeze| freeze.is_dead_after(board, boxes, beyond)) {
                let child = batch.add(key, link);
                layout.move_box(child, next, beyond);
                layout.set_worker(child, next);
            }
        }
        None
    }

    fn gain(&self, key: &[u64]) -> u32 {
        self.0.gain(key)
    }

    fn cost(&self) -> u64 {
        cost::STEP_EXPANSION.once(N)
    }

    fn undo(&self, key: &mut [u64], link: Link) {
        let Rules { board, layout, .. } = &self.0;
        if link.pushed() {
            layout.move_box(key, board.grid.next(link.worker(), link.dir()), link.worker());
        }
        layout.set_worker(key, board.grid.next(link.worker(), link.dir().opposite()));
    }

    fn steps(&self, path: &[Link]) -> Vec<Dir> {
        path.iter().map(|link| link.dir()).collect()
    }
}
