//! The floor of one position. Only this touches a bitboard, so the rest of the lane is compiled once.

use crate::board::{Bits, Board, Dir, Grid, Sq, Way};
use crate::moves::Push;
use crate::runtime::{Meter, cost};

/// A board of any width.
pub(super) trait Ground: Sync {
    fn grid(&self) -> &Grid;
    /// Makes `survey` that of this position.
    fn survey(&self, boxes: &[Sq], worker: Sq, survey: &mut Survey, meter: &mut Meter);
}

#[derive(Default)]
pub(super) struct Survey {
    /// The first square of the worker's region.
    pub corner: Sq,
    /// The regions that he cannot get to.
    pub corrals: u32,
    reach: Vec<u64>,
    free: Vec<u64>,
}

impl<const N: usize> Ground for Board<N> {
    fn grid(&self) -> &Grid {
        &self.grid
    }

    fn survey(&self, boxes: &[Sq], worker: Sq, survey: &mut Survey, meter: &mut Meter) {
        let free = self.floor - boxes.iter().copied().collect();
        let reach = self.flood(Bits::single(worker), free);
        survey.corner = reach.first().unwrap_or(worker);
        survey.corrals = self.regions(free - reach).count() as u32;
        reach.words()[..].clone_into(&mut survey.reach);
        free.words()[..].clone_into(&mut survey.free);
        meter.work(cost::PART_BOX.each(boxes.len()));
        meter.work(cost::PART_REGION.times(N, 2 + survey.corrals as usize));
    }
}

impl Survey {
    pub fn reaches(&self, square: Sq) -> bool {
        has(&self.reach, square)
    }

    /// Whether the worker can move a box on `from` one square in `dir`.
    pub fn allows(&self, grid: &Grid, way: Way, Push { from, dir }: Push) -> bool {
        let to = grid.next(from, dir);
        has(&self.free, to)
            && match way {
                Way::Push => self.reaches(grid.next(from, dir.opposite())),
                Way::Pull => self.reaches(to) && self.reaches(grid.next(to, dir)),
            }
    }

    /// The moves that the worker can make with `boxes`.
    pub fn moves(&self, grid: &Grid, way: Way, boxes: &[Sq]) -> impl Iterator<Item = Push> {
        let moves = boxes.iter().flat_map(|&from| Dir::each(|dir| Push { from, dir }));
        moves.filter(move |&step| self.allows(grid, way, step))
    }

    /// Whether the worker can walk up to one of `boxes`.
    pub fn touches(&self, grid: &Grid, boxes: &[Sq]) -> bool {
        boxes.iter().any(|&square| Dir::ALL.iter().any(|&dir| self.reaches(grid.next(square, dir))))
    }
}

fn has(words: &[u64], square: Sq) -> bool {
    square.is_in(words)
}
