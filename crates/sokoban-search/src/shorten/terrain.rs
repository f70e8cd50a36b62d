//! What all the passes over one level have in common.

use std::collections::VecDeque;
use std::sync::OnceLock;

use crate::board::{Bits, Board, Course, Dir, PerSquare, Sq, Way};
use crate::bound::Potential;
use crate::deadlock::Freeze;
use crate::outcome::Limit;
use crate::runtime::{Lease, Meter, cost};

/// Heights are cut off here, so that no sum of a pass overflows.
const MAX_HEIGHT: i32 = 1 << 13;

/// The tables of a level, each built when a pass first needs it.
pub(super) struct Terrain<'a, const N: usize> {
    pub board: &'a Board<N>,
    pub potential: &'a Potential,
    /// By [`Way`].
    slopes: [OnceLock<Slope<N>>; 2],
    walks: PerSquare<OnceLock<PerSquare<u16>>>,
    lease: Lease,
}

/// The level as the passes in one direction see it.
pub(super) struct Slope<const N: usize> {
    /// The boxes at the beginning, and at the end.
    pub sources: Bits<N>,
    pub targets: Bits<N>,
    /// The squares from which a lone box can reach a target.
    pub live: Bits<N>,
    pub freeze: Freeze<N>,
    /// The pushes or pulls that a box on each square has yet to make, with its target's price.
    pub heights: PerSquare<i32>,
}

impl<'a, const N: usize> Terrain<'a, N> {
    pub fn new(board: &'a Board<N>, potential: &'a Potential, lease: Lease) -> Self {
        let walks = board.grid.squares().map(|_| OnceLock::new()).collect();
        Self { board, potential, slopes: Default::default(), walks, lease }
    }

    pub fn slope(&self, way: Way) -> &Slope<N> {
        self.slopes[way as usize].get_or_init(|| {
            let (board, grid) = (self.board, &self.board.grid);
            let Course { live, targets, .. } = Course::new(board, way);
            let forward = |square| self.potential.height(square).clamp(-MAX_HEIGHT, MAX_HEIGHT);
            let (sources, heights) = match way {
                Way::Push => (board.start.boxes, grid.squares().map(forward).collect()),
                Way::Pull => (board.goals, heights_backward(board, &forward)),
            };
            Slope {
                sources,
                targets,
                live,
                freeze: Freeze::new(board, way, live, targets),
                heights,
            }
        })
    }

    /// The steps from each square to `end` if no box were in the way.
    pub fn walks_to(&self, end: Sq, meter: &mut Meter) -> Result<&[u16], Limit> {
        let (board, len) = (self.board, self.board.grid.len());
        if self.walks[end].get().is_none() {
            self.lease.claim(len * size_of::<u16>())?;
        }
        let walks = self.walks[end].get_or_init(|| {
            let (mut walks, floor) = (PerSquare::new(len, 0), board.floor);
            let waves =
                board.ripple(end, floor, floor, |square, steps| walks[square] = steps as u16);
            meter.work(cost::RIPPLE.times(N, waves as usize) + cost::HEIGHT.each(floor.len()));
            walks
        });
        Ok(walks.as_slice())
    }
}

/// The fewest pulls from each square to where a box starts, less the `forward` height of that start.
/// The forward heights alone would call any pull away from the goals progress.
fn heights_backward<const N: usize>(
    board: &Board<N>,
    forward: &dyn Fn(Sq) -> i32,
) -> PerSquare<i32> {
    let grid = &board.grid;
    let mut heights = PerSquare::new(grid.len(), MAX_HEIGHT);
    grid.boxes.iter().for_each(|&square| heights[square] = -forward(square));
    let mut open = VecDeque::from_iter(grid.boxes.iter().copied());
    while let Some(from) = open.pop_front() {
        for dir in Dir::ALL {
            let (to, stand) = (grid.next(from, dir), grid.next(from, dir.opposite()));
            if board.live.contains(to) && grid.is_floor(stand) && heights[from] + 1 < heights[to] {
                heights[to] = heights[from] + 1;
                open.push_back(to);
            }
        }
    }
    heights
}
