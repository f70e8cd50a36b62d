//! A bound on the walking: the shortest tour of the errands that are left.
//!
//! An **errand** is a square that a box must be pushed off, or a goal that one must be pushed onto.
//! Forget all else about the boxes, and a position is just the worker's square and a set of errands.
//! There are few enough of those to solve them all, as Held and Karp solve a travelling salesman's
//! problem. A step that could be a push costs no more than that push's reduced cost, so the tour
//! bounds what the potential leaves out, and the two add up.

use std::collections::VecDeque;

use crate::board::{Dir, Grid, PerSquare, Sq, Way};
use crate::outcome::Limit;
use crate::runtime::{Lease, Meter, cost};

/// The reduced cost of a push from each square in each direction, in half moves, or [`NEVER`].
pub(super) type PushCosts = PerSquare<[i32; 4]>;

pub(super) const NEVER: i32 = 1 << 29;
/// Longer tours are taken to be this long, so that a table has 16 bits for each.
const LONGEST: i16 = 10_000;
/// A step, in half moves.
const STEP: i32 = 2;

pub(super) struct Tours {
    /// Each errand's square, and whether it has a box once the errand is done.
    errands: Vec<(Sq, bool)>,
    /// The errand on each square, as a set of one or none.
    pub errand_at: PerSquare<u16>,
    squares: usize,
    /// For each set of errands left and each square of the worker: the tour of those, less the tour
    /// that leads from the start through the others.
    balance: Vec<i16>,
}

impl Tours {
    /// With no errands, every balance is 0.
    pub fn none(grid: &Grid) -> Self {
        let (errand_at, balance) = (PerSquare::new(grid.len(), 0), vec![0; grid.len()]);
        Self { errands: Vec::new(), errand_at, squares: grid.len(), balance }
    }

    /// The tours of at most so many errands.
    pub async fn new(
        grid: &Grid,
        costs: &PushCosts,
        most: usize,
        lease: &Lease,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Limit> {
        let mut tours = Self { errands: far_apart(grid, most), ..Self::none(grid) };
        for (index, errand) in tours.errands.iter().enumerate() {
            tours.errand_at[errand.0] = 1 << index;
        }
        let mut ahead = tours.solve(grid, costs, Way::Push, lease, meter).await?;
        let behind = tours.solve(grid, costs, Way::Pull, lease, meter).await?;
        // The complement of a set is as far from the last as the set is from the first.
        for (ahead, behind) in ahead.chunks_mut(grid.len()).zip(behind.rchunks(grid.len())) {
            ahead.iter_mut().zip(behind).for_each(|(ahead, behind)| *ahead -= behind);
        }
        lease.free(behind);
        Ok(Self { balance: ahead, ..tours })
    }

    /// The errands that are left, given the words of a set of boxes.
    #[inline]
    pub fn left(&self, boxes: &[u64]) -> u16 {
        let is_left = |&(square, is_goal): &(Sq, bool)| u16::from(square.is_in(boxes) != is_goal);
        self.errands.iter().rfold(0, |set, errand| set << 1 | is_left(errand))
    }

    /// No move lowers it by more than twice that move's cost in half moves.
    #[inline]
    pub fn balance(&self, left: u16, worker: Sq) -> i32 {
        self.balance[usize::from(left) * self.squares + worker.index()].into()
    }

    /// The cheapest tour of every set from every square: forward to anywhere, or back to the start.
    async fn solve(
        &self,
        grid: &Grid,
        costs: &PushCosts,
        way: Way,
        lease: &Lease,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<i16>, Limit> {
        let capped = |cost: i32| cost.min(LONGEST.into()) as i16;
        let step = |from, dir| STEP.min(costs[grid.next(from, dir)][dir as usize]);
        let walks_to = |end: Sq| {
            let mut walks = vec![NEVER; grid.len()];
            walks[end.index()] = 0;
            relax(grid, &mut walks, [end], &|near, dir| match way {
                Way::Push => step(grid.next(near, dir), dir.opposite()),
                Way::Pull => step(near, dir),
            });
            Vec::from_iter(walks.into_iter().map(capped))
        };
        // Each push that does errands: those, its cost, where it starts and ends, and the walks to it.
        let mut pushes = Vec::new();
        let errand = |square, is_goal| match self.errand_at[square] {
            set if set != 0 && self.errands[set.trailing_zeros() as usize].1 == is_goal => set,
            _ => 0,
        };
        for from in grid.floor_squares() {
            for dir in Dir::ALL.into_iter().filter(|&dir| costs[from][dir as usize] < NEVER) {
                let done = usize::from(errand(from, false) | errand(grid.next(from, dir), true));
                let behind = grid.next(from, dir.opposite());
                let (start, end) = if way == Way::Push { (behind, from) } else { (from, behind) };
                if done != 0 {
                    pushes.push((
                        done,
                        capped(costs[from][dir as usize]),
                        start,
                        end,
                        walks_to(start),
                    ));
                    meter.work(cost::TOUR_WALK.each(grid.len()));
                }
            }
        }
        let mut table = lease.filled(grid.len() << self.errands.len(), LONGEST)?;
        let last = if way == Way::Push { vec![0; grid.len()] } else { walks_to(grid.worker) };
        table[..grid.len()].copy_from_slice(&last);
        for set in 1..1 << self.errands.len() {
            let (smaller, tours) = table.split_at_mut(set * grid.len());
            for (done, cost, start, end, walks) in pushes.iter().filter(|push| push.0 & set != 0) {
                let rest = cost + smaller[(set & !done) * grid.len() + end.index()];
                if rest < tours[start.index()] {
                    tours.iter_mut().zip(walks).for_each(|(it, walk)| *it = (walk + rest).min(*it));
                }
            }
            meter.work(cost::TOUR_ENTRY.each(grid.len()));
            meter.checkpoint().await?;
        }
        Ok(table)
    }
}

/// At most so many errands, each the farthest from the worker and those before it.
fn far_apart(grid: &Grid, most: usize) -> Vec<(Sq, bool)> {
    let unmatched = |own: &[Sq], others: &[Sq], is_goal| {
        Vec::from_iter(own.iter().filter(|it| !others.contains(it)).map(|&it| (it, is_goal)))
    };
    let mut all = unmatched(&grid.boxes, &grid.goals, false);
    all.extend(unmatched(&grid.goals, &grid.boxes, true));
    let (mut chosen, mut gaps, mut last) = (Vec::new(), vec![NEVER; grid.len()], grid.worker);
    while chosen.len() < most {
        gaps[last.index()] = 0;
        relax(grid, &mut gaps, [last], &|_, _| 1);
        let Some(farthest) = (0..all.len()).max_by_key(|&at| gaps[all[at].0.index()]) else {
            break;
        };
        last = all[farthest].0;
        chosen.push(all.swap_remove(farthest));
    }
    chosen
}

/// Lowers `values`, starting from `seeds`, until none exceeds a neighbour's by more than the `cost`
/// of the step from that neighbour.
pub(super) fn relax(
    grid: &Grid,
    values: &mut [i32],
    seeds: impl IntoIterator<Item = Sq>,
    cost: &dyn Fn(Sq, Dir) -> i32,
) {
    let mut queue = VecDeque::from_iter(seeds);
    while let Some(near) = queue.pop_front() {
        for dir in Dir::ALL {
            let next = grid.next(near, dir);
            if grid.is_floor(next) && values[near.index()] + cost(near, dir) < values[next.index()]
            {
                values[next.index()] = values[near.index()] + cost(near, dir);
                queue.push_back(next);
            }
        }
    }
}
