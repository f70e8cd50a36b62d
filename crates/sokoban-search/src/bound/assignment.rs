//! The cheapest way to give every box a target of its own.
//!
//! Positions that a search visits one after another differ in a few boxes, so the matching and its
//! dual prices are kept, and only the boxes that changed are matched again.

use std::hint::select_unpredictable;

use crate::board::{Distances, ROW_CHUNK, Sq, State, UNREACHABLE};
use crate::outcome::Limit;
use crate::runtime::{Meter, cost, vectorized};

const NONE: u16 = u16::MAX;

/// A minimum-cost matching between the boxes of the last position given and the targets.
pub(crate) struct Assignment {
    /// Each target's box, as a row of the distance table, or `NONE`.
    owner: Vec<u16>,
    /// The dual price of each target. A box's cheapest target after prices is its own.
    price: Vec<i32>,
    /// For each row of the distance table, the target that it holds, or `NONE`.
    target: Vec<u16>,
    total: i32,
    has_failed: bool,
    rows: Vec<u16>,
    /// Whether each target keeps its box. One more entry stands for none.
    is_kept: Vec<bool>,
    /// Scratch for shortest paths.
    paths: Vec<Paths>,
    /// The prices, as what they add to each distance.
    surcharge: Vec<[u16; ROW_CHUNK]>,
    /// See [`lift`](Self::lift).
    rest: i32,
}

/// The shortest paths to as many targets as fill one vector.
#[derive(Clone, Copy, Default)]
struct Paths {
    length: [i32; LANES],
    /// The row that each path ends through.
    via: [i32; LANES],
    /// 1 for a target that has a box, and [`DONE`] for one whose path is final, or for padding.
    handicap: [i32; LANES],
}

const LANES: usize = ROW_CHUNK / 2;

/// More than any path, so that a plain minimum skips it.
const DONE: i32 = 1 << 30;

impl Assignment {
    pub fn new<const N: usize>(distances: &Distances<N>) -> Self {
        Self::sized(distances.targets(), distances.len())
    }

    /// For a distance table with `n` targets and so many `rows`.
    fn sized(n: usize, rows: usize) -> Self {
        Self {
            owner: vec![NONE; n],
            price: vec![0; n.next_multiple_of(ROW_CHUNK)],
            target: vec![NONE; rows],
            total: 0,
            has_failed: false,
            rows: Vec::with_capacity(n),
            is_kept: vec![false; n + 1],
            paths: vec![Paths::default(); n.div_ceil(LANES)],
            surcharge: vec![[0; ROW_CHUNK]; n.div_ceil(ROW_CHUNK)],
            rest: 0,
        }
    }

    /// The least total distance for `state`, or `None` if it is cheapest to leave a box unmatched at
    /// the price of [`UNREACHABLE`]. Adds an estimate of the work done to `work`.
    pub fn solve<const N: usize>(
        &mut self,
        distances: &Distances<N>,
        state: &State<N>,
        work: &mut u64,
    ) -> Option<u32> {
        self.rows.clear();
        let row = |square| distances.row_index(square, state.worker);
        state.boxes.iter().for_each(|square| self.rows.push(row(square)));
        self.rematch(distances.table(), work)
    }

    /// A lower bound on the pushes from `state`, or `None` if its boxes are proved to have no matching.
    pub fn lower_bound<const N: usize>(
        &mut self,
        distances: &Distances<N>,
        state: &State<N>,
        work: &mut u64,
    ) -> Option<u32> {
        self.solve(distances, state, work).or_else(|| self.doubtful_total(distances.longest()))
    }

    /// With many boxes and long ways, a whole matching may cost more than one that leaves a box
    /// out. Then the cheaper one is only a bound.
    fn doubtful_total(&self, longest: u16) -> Option<u32> {
        let dearest_matching = self.owner.len() as i32 * i32::from(longest);
        (self.total <= dearest_matching).then_some(self.total as u32)
    }

    /// Matches a first position. With thousands of boxes that takes a while, so it can pause.
    pub async fn prime<const N: usize>(
        &mut self,
        distances: &Distances<N>,
        state: &State<N>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Limit> {
        for square in state.boxes.iter() {
            meter.work(self.augment(distances.table(), distances.row_index(square, state.worker)));
            meter.checkpoint().await?;
        }
        Ok(())
    }

    /// The target of the box with this row of the distance table.
    pub fn target_of(&self, row: u16) -> usize {
        usize::from(self.target[usize::from(row)])
    }

    fn rematch(&mut self, table: &[u16], work: &mut u64) -> Option<u32> {
        let n = self.owner.len();
        // A failed matching leaves prices so far apart that later estimates would be useless.
        if self.has_failed {
            self.price.fill(0);
            self.owner.fill(NONE);
            self.target.fill(NONE);
        }
        // The boxes that have not moved keep their targets, and the rest are listed first.
        let mut moved = 0;
        self.is_kept.fill(false);
        for index in 0..self.rows.len() {
            let (row, target) = (self.rows[index], self.target[usize::from(self.rows[index])]);
            self.is_kept[usize::from(target).min(n)] = true;
            self.rows[moved] = row;
            moved += usize::from(target == NONE);
        }
        for (owner, &is_kept) in self.owner.iter_mut().zip(&self.is_kept) {
            if !is_kept && *owner != NONE {
                self.target[usize::from(std::mem::replace(owner, NONE))] = NONE;
            }
        }
        for index in 0..moved {
            *work += self.augment(table, self.rows[index]);
        }
        *work += cost::MATCH_BOX.each(n);
        // Prices only fall; shifting them all alike keeps them small and changes nothing else.
        let (width, prices) = (self.price.len(), &mut self.price[..n]);
        let highest = prices.iter().copied().max().unwrap_or(0);
        for (price, surcharge) in prices.iter_mut().zip(self.surcharge.as_flattened_mut()) {
            *price -= highest;
            *surcharge = (-*price).min(i32::from(UNREACHABLE)) as u16;
        }
        self.surcharge.as_flattened_mut()[n..].fill(UNREACHABLE);
        let cost = |(t, &row): (usize, &u16)| table[usize::from(row) * width + t];
        let costs = self.owner.iter().enumerate().map(cost);
        let (total, worst) = costs.fold((0, 0), |(sum, max), c| (sum + i32::from(c), c.max(max)));
        self.total = total;
        self.has_failed = worst >= UNREACHABLE;
        (!self.has_failed).then_some(total as u32)
    }

    /// Matches `first` along a shortest augmenting path. Returns the work done.
    fn augment(&mut self, table: &[u16], first: u16) -> u64 {
        let (mut end, scanned) = vectorized(
            #[inline(always)]
            || self.shortest_path(table, first),
        );
        loop {
            let row = self.paths[end / LANES].via[end % LANES] as u16;
            self.owner[end] = row;
            let previous = std::mem::replace(&mut self.target[usize::from(row)], end as u16);
            if row == first {
                let entries = scanned * self.owner.len();
                return cost::MATCH_ROW.each(scanned) + cost::MATCH_ENTRY.each(entries);
            }
            end = usize::from(previous);
        }
    }

    /// Finds the nearest free target from the row `first`, and lowers the prices of the nearer ones.
    /// Returns it, and the number of rows scanned.
    #[inline(always)]
    fn shortest_path(&mut self, table: &[u16], first: u16) -> (usize, usize) {
        let Self { owner, price, paths, .. } = self;
        for (paths, owners) in paths.iter_mut().zip(owner.chunks(LANES)) {
            (paths.length, paths.handicap) = ([DONE / 2 - 1; LANES], [DONE; LANES]);
            for (handicap, &owner) in paths.handicap.iter_mut().zip(owners) {
                *handicap = i32::from(owner != NONE);
            }
        }
        let (mut row, mut offset, mut scanned) = (first, 0, 0);
        let (end, length) = loop {
            scanned += 1;
            let costs = &table[usize::from(row) * price.len()..][..price.len()];
            let (costs_by_lane, prices) =
                (costs.as_chunks::<LANES>().0, price.as_chunks::<LANES>().0);
            // Among equally near targets a free one ends the search soonest.
            let (mut least, mut place) = ([i32::MAX; LANES], [0; LANES]);
            for (chunk, ((paths, costs), prices)) in
                (0..).zip(paths.iter_mut().zip(costs_by_lane).zip(prices))
            {
                let (mut own, costs, prices) = (*paths, *costs, *prices);
                for lane in 0..LANES {
                    let length = offset + i32::from(costs[lane]) - prices[lane];
                    let is_shorter = length < own.length[lane];
                    own.via[lane] = select_unpredictable(is_shorter, row.into(), own.via[lane]);
                    own.length[lane] = own.length[lane].min(length);
                    let rank = 2 * own.length[lane] + own.handicap[lane];
                    let target = (LANES * chunk + lane) as i32;
                    place[lane] = select_unpredictable(rank < least[lane], target, place[lane]);
                    least[lane] = least[lane].min(rank);
                }
                (paths.length, paths.via) = (own.length, own.via);
            }
            let (mut rank, mut nearest) = (i32::MAX, i32::MAX);
            (0..LANES).for_each(|lane| rank = rank.min(least[lane]));
            for lane in 0..LANES {
                nearest =
                    nearest.min(select_unpredictable(least[lane] == rank, place[lane], i32::MAX));
            }
            let (t, length) = (nearest as usize, rank >> 1);
            if owner[t] == NONE {
                break (t, length);
            }
            paths[t / LANES].handicap[t % LANES] = DONE;
            row = owner[t];
            offset = length - (i32::from(table[usize::from(row) * price.len() + t]) - price[t]);
        };
        for (paths, prices) in paths.iter().zip(price.as_chunks_mut::<LANES>().0) {
            for (lane, price) in prices.iter_mut().enumerate() {
                *price += (paths.length[lane] - length).min(0);
            }
        }
        // The padding has no price.
        price[owner.len()..].fill(0);
        (end, scanned)
    }

    /// Prepares [`after_move`](Self::after_move) for the box on `square` of the solved position:
    /// the prices bound what the other boxes cost if this one takes each target.
    #[inline]
    pub fn lift<const N: usize>(&mut self, distances: &Distances<N>, square: Sq, worker: Sq) {
        let row = distances.row_index(square, worker);
        let own = usize::from(self.target[usize::from(row)]);
        self.rest = self.total - (i32::from(distances.row(row)[own]) - self.price[own]);
    }

    /// A lower bound on the total once the lifted box has this `row` of distances.
    #[inline(always)]
    pub fn after_move<const N: usize>(&self, distances: &Distances<N>, row: u16) -> u32 {
        let costs = &distances.table().as_chunks::<ROW_CHUNK>().0;
        let mut least = [i16::MAX; ROW_CHUNK];
        for (costs, surcharge) in
            costs[usize::from(row) * self.surcharge.len()..].iter().zip(&self.surcharge)
        {
            for lane in 0..ROW_CHUNK {
                least[lane] = least[lane].min((costs[lane] + surcharge[lane]) as i16);
            }
        }
        (self.rest + i32::from(least.into_iter().fold(i16::MAX, i16::min))).max(0) as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Board, Grid, Way};
    use crate::runtime::{Budget, complete};
    use crate::testing::random_level;

    /// The cheapest matching, by trying them all.
    fn brute_force(rows: &[&[u16]], used: u32) -> Option<u32> {
        let Some((row, rest)) = rows.split_first() else { return Some(0) };
        let open = (0..row.len()).filter(|&t| used >> t & 1 == 0 && row[t] < UNREACHABLE);
        open.filter_map(|t| Some(u32::from(row[t]) + brute_force(rest, used | 1 << t)?)).min()
    }

    #[test]
    fn a_matching_dearer_than_the_mark_for_no_way_is_not_called_impossible() {
        // Every box but the last stands on a target, and must move on to the next to make room.
        let (n, step) = (6 * ROW_CHUNK, 200);
        let distance = |row: usize, target: usize| match target {
            _ if target == (row + 1) % n => step,
            _ if target == row && row + 1 < n => 0,
            _ => UNREACHABLE,
        };
        let mut table: Vec<u16> = (0..n * n).map(|at| distance(at / n, at % n)).collect();
        let bound = |table: &[u16], longest| {
            let mut assignment = Assignment::sized(n, n);
            assignment.rows.extend(0..n as u16);
            assignment.rematch(table, &mut 0).or_else(|| assignment.doubtful_total(longest))
        };
        assert_eq!(bound(&table, step), Some(UNREACHABLE.into()));
        table.iter_mut().filter(|distance| **distance == step).for_each(|distance| *distance = 2);
        assert_eq!(bound(&table, 2), Some(2 * n as u32));
        table[1] = UNREACHABLE;
        assert_eq!(bound(&table, 2), None);
    }

    #[test]
    fn repaired_matchings_are_minimal_and_estimates_hold() {
        let mut matched = 0;
        for seed in 0..100 {
            let grid = Grid::new(&random_level(seed, 12, 11, 4)).unwrap();
            let (board, budget) = (Board::<2>::new(&grid), Budget::unlimited());
            let distances = complete(Distances::new(
                &board,
                Way::Push,
                board.goals,
                &budget.lease(),
                &mut budget.meter(),
            ))
            .unwrap();
            let mut assignment = Assignment::new(&distances);
            let (mut state, worker) = (board.start, grid.worker);
            let row = |square| distances.row(distances.row_index(square, worker));
            let mut before = assignment.solve(&distances, &state, &mut 0);
            for to in (board.live - state.boxes).without(worker).iter() {
                let from = state.boxes.iter().nth(to.index() % 4).unwrap();
                assignment.lift(&distances, from, worker);
                let estimate = assignment.after_move(&distances, distances.row_index(to, worker));
                state.boxes = state.boxes.moved(from, to);
                let total = assignment.solve(&distances, &state, &mut 0);
                assert_eq!(total, brute_force(&state.boxes.iter().map(row).collect::<Vec<_>>(), 0));
                if let (Some(_), Some(total)) = (before, total) {
                    assert!(estimate <= total);
                    matched += 1;
                }
                before = total;
            }
        }
        assert!(matched > 300, "{matched}");
    }
}
