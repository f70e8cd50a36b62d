//! A level as one direction of search sees it.

use super::{Bits, Board, State, Way};

/// Where a search starts and must end. Backward, the start squares of the boxes are its targets.
#[derive(Clone, Copy)]
pub(crate) struct Course<'a, const N: usize> {
    pub board: &'a Board<N>,
    pub way: Way,
    pub targets: Bits<N>,
    /// The squares from which a lone box can reach a target.
    pub live: Bits<N>,
}

impl<'a, const N: usize> Course<'a, N> {
    pub fn new(board: &'a Board<N>, way: Way) -> Self {
        let (targets, live) = match way {
            Way::Push => (board.goals, board.live),
            Way::Pull => (board.start.boxes, board.sources(way, board.start.boxes) & board.live),
        };
        Self { board, way, targets, live }
    }

    /// The first positions: backward, the solved board with the worker in each region.
    pub fn roots(&self) -> Vec<State<N>> {
        let (board, boxes) = (self.board, self.board.goals);
        match self.way {
            Way::Push => vec![board.start],
            Way::Pull => (board.regions(board.floor - boxes))
                .filter(|region| region.intersects(board.exits))
                .filter_map(|region| Some(State { boxes, worker: region.first()? }))
                .collect(),
        }
    }

    /// Whether the search has arrived, given the worker's region.
    #[inline]
    pub fn is_finished(&self, boxes: Bits<N>, reach: Bits<N>) -> bool {
        boxes == self.targets
            && match self.way {
                Way::Push => reach.intersects(self.board.exits),
                Way::Pull => reach.contains(self.board.start.worker),
            }
    }
}
