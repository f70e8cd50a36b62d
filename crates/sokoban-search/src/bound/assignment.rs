//! The cheapest way to give every box a target of its own.
//!
//! Positions that a search visits one after another differ in a few boxes, so the matching and its
//! dual prices are kept, and only the boxes that changed are matched again.

use crate::board::{Distances, Sq, State, UNREACHABLE};
use crate::outcome::Limit;
use crate::runtime::{Meter, cost};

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
    /// Scratch for shortest paths.
    path: Vec<i32>,
    via: Vec<u16>,
    done: Vec<i32>,
    /// See [`lift`](Self::lift).
    rest: Vec<i16>,
    rest_base: i32,
}

/// Added to the path length of a finished target, so that a plain minimum skips it.
const DONE: i32 = 1 << 30;

impl Assignment {
    pub fn new<const N: usize>(distances: &Distances<N>) -> Self {
        Self::sized(distances.targets(), distances.len())
    }

    /// For a distance table with `n` targets and so many `rows`.
    fn sized(n: usize, rows: usize) -> Self {
        Self {
            owner: vec![NONE; n],
            price: vec![0; n],
            target: vec![NONE; rows],
            total: 0,
            has_failed: false,
            rows: Vec::with_capacity(n),
            path: vec![0; n],
            via: vec![0; n],
            done: vec![0; n],
            rest: vec![0; n],
            rest_base: 0,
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
        self.rows
            .extend(state.boxes.iter().map(|square| distances.row_index(square, state.worker)));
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
        self.done.fill(0);
        for &row in &self.rows {
            if let Some(kept) = self.done.get_mut(usize::from(self.target[usize::from(row)])) {
                *kept = 1;
            }
        }
        for (owner, &kept) in self.owner.iter_mut().zip(&self.done) {
            if kept == 0 && *owner != NONE {
                self.target[usize::from(std::mem::replace(owner, NONE))] = NONE;
            }
        }
        for index in 0..self.rows.len() {
            if self.target[usize::from(self.rows[index])] == NONE {
                *work += self.augment(table, self.rows[index]);
            }
        }
        *work += cost::MATCH_BOX.each(n);
        // Prices only fall; shifting them all alike keeps them small and changes nothing else.
        let highest = self.price.iter().copied().max().unwrap_or(0);
        self.price.iter_mut().for_each(|price| *price -= highest);
        let costs = self.owner.iter().enumerate().map(|(t, &row)| table[usize::from(row) * n + t]);
        let (total, worst) = costs.fold((0, 0), |(sum, max), c| (sum + i32::from(c), c.max(max)));
        self.total = total;
        self.has_failed = worst >= UNREACHABLE;
        (!self.has_failed).then_some(total as u32)
    }

    /// Matches `first` along a shortest augmenting path. Returns the work done.
    fn augment(&mut self, table: &[u16], first: u16) -> u64 {
        let n = self.owner.len();
        let (price, owner) = (&mut self.price[..n], &mut self.owner[..n]);
        let (path, via, done) = (&mut self.path[..n], &mut self.via[..n], &mut self.done[..n]);
        path.fill(DONE / 2);
        done.fill(0);
        let (mut row, mut offset, mut scanned) = (first, 0, 0);
        let mut end = loop {
            scanned += 1;
            let costs = &table[usize::from(row) * n..][..n];
            // Among equally near targets a free one ends the search soonest.
            let mut nearest = (i32::MAX, 0);
            for t in 0..n {
                let length = offset + i32::from(costs[t]) - price[t];
                if length < path[t] {
                    (path[t], via[t]) = (length, row);
                }
                let rank = (2 * path[t] + i32::from(owner[t] != NONE)).max(done[t]);
                if rank < nearest.0 {
                    nearest = (rank, t);
                }
            }
            let t = nearest.1;
            if owner[t] == NONE {
                break t;
            }
            done[t] = DONE;
            row = owner[t];
            offset = path[t] - (i32::from(table[usize::from(row) * n + t]) - price[t]);
        };
        let length = path[end];
        for t in (0..n).filter(|&t| done[t] != 0) {
            price[t] += path[t] - length;
        }
        loop {
            let row = via[end];
            owner[end] = row;
            let previous = std::mem::replace(&mut self.target[usize::from(row)], end as u16);
            if row == first {
                return cost::MATCH_ROW.each(scanned) + cost::MATCH_ENTRY.each(scanned * n);
            }
            end = usize::from(previous);
        }
    }

    /// Prepares [`after_move`](Self::after_move) for the box on `square` of the solved position:
    /// the prices bound what the other boxes cost if this one takes each target.
    pub fn lift<const N: usize>(&mut self, distances: &Distances<N>, square: Sq, worker: Sq) {
        let row = distances.row_index(square, worker);
        let own = usize::from(self.target[usize::from(row)]);
        self.rest_base = self.total - (i32::from(distances.row(row)[own]) - self.price[own]);
        for (rest, price) in self.rest.iter_mut().zip(&self.price) {
            *rest = (-price).min(i32::from(UNREACHABLE)) as i16;
        }
    }

    /// A lower bound on the total once the lifted box has these distances to the targets.
    #[inline]
    pub fn after_move(&self, distances: &[u16]) -> u32 {
        let costs = distances.iter().zip(&self.rest).map(|(&cost, &rest)| cost as i16 + rest);
        (self.rest_base + i32::from(costs.min().unwrap_or(0))).max(0) as u32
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
        let (n, step) = (100, 200);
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
        assert_eq!(bound(&table, 2), Some(200));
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
                let estimate = assignment.after_move(row(to));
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
