//! The exact table of two-box positions that can be solved, by retrograde search.

use crate::board::{Bits, Course, Dir, Grid, PerSquare, Sides, Sq, Way, splits_locally};
use crate::outcome::Limit;
use crate::runtime::{Lease, Meter, cost};

/// Larger tables take longer to build than they save.
const MAX_BYTES: usize = 8 << 20;

/// Which pairs of boxes are dead, and with the worker where.
pub(crate) struct Pairs<const N: usize> {
    live: Bits<N>,
    index: PerSquare<u16>,
    /// For each pair, the worker's squares from which both boxes can reach targets.
    alive: Vec<Bits<N>>,
    /// For each square, the squares that make a dead pair with it wherever the worker is.
    always: PerSquare<Bits<N>>,
    /// The same with the worker on each side of it, as he is when he has just moved that box.
    by_side: PerSquare<[Bits<N>; 4]>,
}

impl<const N: usize> Pairs<N> {
    /// Returns `None` if the board is too large.
    pub async fn new(
        course: Course<'_, N>,
        lease: &Lease,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self>, Limit> {
        let (board, live) = (course.board, course.live);
        let (len, squares) = (board.grid.len(), live.count() as usize);
        if squares * squares / 2 * size_of::<Bits<N>>() > MAX_BYTES {
            return Ok(None);
        }
        lease.claim(5 * len * size_of::<Bits<N>>())?;
        let mut pairs = Self {
            live,
            index: PerSquare::new(len, 0),
            alive: lease.filled(squares * (squares + 1) / 2, Bits::EMPTY)?,
            always: PerSquare::new(len, Bits::EMPTY),
            by_side: PerSquare::new(len, [Bits::EMPTY; 4]),
        };
        live.iter().zip(0..).for_each(|(square, index)| pairs.index[square] = index);
        let each_pair = |set: Bits<N>| {
            set.into_iter()
                .flat_map(move |a| set.into_iter().take_while(move |&b| b < a).map(move |b| (a, b)))
        };

        // Each entry is a pair and worker's squares, in one region or several, newly found alive.
        let mut open = Vec::new();
        for (a, b) in each_pair(course.targets & live) {
            let free = board.floor.without(a).without(b);
            let end = match course.way {
                Way::Pull if free.contains(board.start.worker) => {
                    board.flood(Bits::single(board.start.worker), free)
                }
                _ => free,
            };
            let slot = pairs.slot(a, b);
            pairs.alive[slot] = end;
            lease.push(&mut open, (a, b, end))?;
        }
        let back = course.way.reverse();
        while let Some((a, b, reach)) = open.pop() {
            meter.work(cost::PAIR.once(N));
            meter.checkpoint().await?;
            for (from, other) in [(a, b), (b, a)] {
                for dir in Dir::ALL {
                    let (to, side) = (board.grid.next(from, dir), back.worker_side(dir));
                    let (stand, worker) = (board.grid.next(from, side), board.grid.next(to, side));
                    let has_room =
                        if back == Way::Push { to != other } else { reach.contains(worker) };
                    if !(has_room & reach.contains(stand) & live.contains(to)) {
                        continue;
                    }
                    let slot = pairs.slot(to, other);
                    if !pairs.alive[slot].contains(worker) {
                        let mut region = board.floor.without(to).without(other);
                        if may_split(&board.grid, to, other) {
                            meter.work(cost::PAIR_FLOOD.once(N));
                            region = board.flood(Bits::single(worker), region);
                        }
                        pairs.alive[slot] |= region;
                        lease.push(&mut open, (to, other, region))?;
                    }
                }
            }
        }
        lease.free(open);

        for (a, b) in each_pair(live) {
            let alive = pairs.alive[pairs.slot(a, b)];
            if alive == board.floor.without(a).without(b) {
                continue;
            }
            for (square, other) in [(a, b), (b, a)] {
                if alive.is_empty() {
                    pairs.always[square].insert(other);
                }
                for side in Sides(!board.sides_in(square, &alive).0 & Sides::ALL.0).iter() {
                    pairs.by_side[square][side as usize].insert(other);
                }
            }
        }
        Ok(Some(pairs))
    }

    #[inline]
    fn slot(&self, a: Sq, b: Sq) -> usize {
        let (high, low) = (usize::from(self.index[a.max(b)]), usize::from(self.index[a.min(b)]));
        high * (high + 1) / 2 + low
    }

    /// The squares that make a dead pair with `square` wherever the worker is.
    #[inline]
    pub fn forbidden_by(&self, square: Sq) -> Bits<N> {
        self.always[square]
    }

    /// The squares that make a dead pair with `square` when the worker is on this `side` of it.
    #[inline(always)]
    pub fn forbidden_from(&self, square: Sq, side: Dir) -> Bits<N> {
        self.by_side[square][side as usize]
    }

    /// Another of `boxes` that makes a dead pair with the one on `square`.
    pub fn dead_partner(&self, boxes: Bits<N>, square: Sq, worker: Sq) -> Option<Sq> {
        let is_dead = |&other: &Sq| !self.alive[self.slot(square, other)].contains(worker);
        let others = if self.live.contains(square) { boxes & self.live } else { Bits::EMPTY };
        others.without(square).iter().find(is_dead)
    }
}

/// Whether boxes on these two squares could cut the floor in pieces. On an open board few do.
fn may_split(grid: &Grid, first: Sq, second: Sq) -> bool {
    let around_second = grid.walls_around(second) | grid.ring_mask(second, |next| next == first);
    splits_locally(grid.walls_around(first)) | splits_locally(around_second)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;
    use crate::runtime::{Budget, complete};
    use crate::testing::{is_solvable, random_level};

    #[test]
    fn the_table_is_exact_on_two_box_levels() {
        let mut verdicts = [0; 2];
        for seed in 0..3000 {
            let level = random_level(seed, 8, 7, 2);
            let grid = Grid::new(&level).unwrap();
            let (board, budget) = (Board::<2>::new(&grid), Budget::unlimited());
            if board.start.boxes.is_subset(board.live) {
                let course = Course::new(&board, Way::Push);
                let pairs = complete(Pairs::new(course, &budget.lease(), &mut budget.meter()));
                let pairs = pairs.unwrap().unwrap();
                let alive =
                    pairs.dead_partner(board.start.boxes, grid.boxes[0], grid.worker).is_none();
                assert_eq!(alive, is_solvable(&level), "{level}");
                verdicts[usize::from(alive)] += 1;
            }
        }
        assert!(verdicts.iter().all(|&count| count > 50), "{verdicts:?}");
    }
}
