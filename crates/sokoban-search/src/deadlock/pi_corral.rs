//! PI-corral pruning.
//!
//! A corral is floor that the worker cannot reach, with the boxes that fence it. Suppose that work
//! remains there, that the first push of any of its boxes must go inward, and that the worker can
//! make each such push now. Every solution makes one of them, and making it first hinders
//! nothing, so the other pushes can wait. This keeps the fewest pushes, but not the fewest moves.

use super::{Freeze, crowding};
use crate::board::{Bits, Board, Dir, Way};
use crate::moves::legal;
use crate::runtime::vectorized_for;

/// Passing over a corral is always sound. These keep one test short on a board full of boxes.
const MAX_REGIONS: usize = 16;
const MAX_FENCE: u32 = 48;

/// Narrows the legal `pushes`, by direction, to those of the corral that has the fewest.
/// None are left if some corral can never be opened.
#[inline]
pub(crate) fn restrict_to_corral<const N: usize>(
    board: &Board<N>,
    freeze: &Freeze<N>,
    boxes: Bits<N>,
    reach: Bits<N>,
    pushes: &mut [Bits<N>; 4],
) {
    restrict_to_corral_filling(board, freeze, (boxes, reach), board.goals, pushes);
}

/// As [`restrict_to_corral`], where only the goals in `to_fill` must end up with a box.
#[inline]
pub(super) fn restrict_to_corral_filling<const N: usize>(
    board: &Board<N>,
    freeze: &Freeze<N>,
    position: (Bits<N>, Bits<N>),
    to_fill: Bits<N>,
    pushes: &mut [Bits<N>; 4],
) {
    vectorized_for::<N, _>(
        #[inline(always)]
        || restrict(board, freeze, position, to_fill, pushes),
    );
}

#[inline(always)]
fn restrict<const N: usize>(
    board: &Board<N>,
    freeze: &Freeze<N>,
    (boxes, reach): (Bits<N>, Bits<N>),
    to_fill: Bits<N>,
    pushes: &mut [Bits<N>; 4],
) {
    let unreached = board.floor - boxes - reach;
    if unreached.is_empty() {
        return;
    }
    // Most regions fail at once: a box of their fence can be pushed into the open, clear of all
    // others, where it cannot freeze.
    let crowded = crowding(board, boxes);
    let loose = Dir::each(
        #[inline(always)]
        |dir| pushes[dir as usize] & board.shift(reach - crowded[dir as usize], dir.opposite()),
    );
    let hopeless = board.beside(Bits::union(loose)) & unreached;
    if hopeless == unreached {
        return;
    }
    let candidates = unreached - board.flood(hopeless, unreached);
    let mut fewest = u32::MAX;
    for region in board.regions(candidates).take(MAX_REGIONS) {
        if let Some(inward) = inward_pushes(board, freeze, (boxes, reach), to_fill, region)
            && let count =
                inward[0].count() + inward[1].count() + inward[2].count() + inward[3].count()
            && count < fewest
        {
            fewest = count;
            *pushes = inward;
            if fewest <= 1 {
                return;
            }
        }
    }
}

/// Grows a corral from `inside` until it meets the conditions, or a box can be pushed along or out.
#[inline(always)]
fn inward_pushes<const N: usize>(
    board: &Board<N>,
    freeze: &Freeze<N>,
    (boxes, reach): (Bits<N>, Bits<N>),
    to_fill: Bits<N>,
    mut inside: Bits<N>,
) -> Option<[Bits<N>; 4]> {
    let unreached = board.floor - boxes - reach;
    let mut fence = boxes & board.beside(inside);
    while fence.count() <= MAX_FENCE {
        let outside = board.floor - inside - fence;
        let (possible, inward) = (
            legal(board, Way::Push, fence, outside, board.live),
            legal(board, Way::Push, fence, reach, board.live & inside),
        );
        // Boxes and unreached squares that a push of the fence would need: the corral absorbs them.
        let mut absorbed = Bits::EMPTY;
        for dir in Dir::ALL {
            let back = dir.opposite();
            for from in (possible[dir as usize] - inward[dir as usize]).iter() {
                let (behind, to) = (board.grid.next(from, back), board.grid.next(from, dir));
                if freeze.is_dead_after(board, fence.moved(from, to), to) {
                    continue;
                }
                match (reach.contains(behind), reach.contains(to)) {
                    (true, true) => return None,
                    (true, false) => absorbed.insert(to),
                    (false, _) => absorbed.insert(behind),
                }
            }
        }
        if absorbed.is_empty() {
            let work_remains = !fence.is_subset(board.goals) || inside.intersects(to_fill);
            return work_remains.then_some(inward);
        }
        if absorbed.intersects(unreached) {
            inside |= board.flood(absorbed & unreached, unreached);
        }
        fence |= boxes & (absorbed | board.beside(inside));
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::grid;

    /// The number of legal pushes before and after pruning.
    fn counts(level: &str) -> (u32, u32) {
        let grid = grid(level);
        let board = Board::<2>::new(&grid);
        let (boxes, reach) = (board.start.boxes, board.reach(&board.start));
        let mut pushes = legal(&board, Way::Push, boxes, reach, board.live);
        let before = pushes.iter().map(Bits::count).sum();
        restrict_to_corral(&board, &Freeze::forward(&board), boxes, reach, &mut pushes);
        (before, pushes.iter().map(Bits::count).sum())
    }

    #[test]
    fn a_box_in_a_doorway_is_pushed_first() {
        let level = "##########\n#     ####\n# .$ @$ .#\n#     ####\n##########";
        assert_eq!(counts(level), (3, 1));
    }

    #[test]
    fn a_finished_corral_forces_nothing() {
        let level = "##########\n#     ####\n# .$ @*  #\n#     ####\n##########";
        assert_eq!(counts(level), (3, 3));
    }
}
