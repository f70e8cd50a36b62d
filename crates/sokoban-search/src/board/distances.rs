//! How many pushes or pulls a lone box needs to each target, given the worker's side.

use super::{Bits, Board, Dir, Obstacles, PerSquare, Router, Sides, Sq, Way};
use crate::outcome::Limit;
use crate::runtime::{Lease, Meter, cost};

/// The distance to a target that a box cannot reach. No real one is as long: a shortest way passes
/// a square at most once for each side of it, and the squares on the rim have at most three.
pub(crate) const UNREACHABLE: u16 = 0x3fff;

/// Rows are padded with [`UNREACHABLE`] to a multiple of this many entries: one vector of AVX2.
pub(crate) const ROW_CHUNK: usize = 16;

/// Distances from every square to each of a set of targets.
///
/// A box in a doorway splits even an empty board, and the worker cannot change sides without
/// moving it, so such a square has one row of distances per side.
#[derive(Clone)]
pub(crate) struct Distances<const N: usize> {
    targets: usize,
    /// The entries in a row, with its padding.
    width: usize,
    /// The row for each side of each square.
    row_by_side: PerSquare<[u16; 4]>,
    /// The first row of each square.
    first_row: PerSquare<u16>,
    /// The worker's squares to which each row applies.
    regions: Vec<Bits<N>>,
    rows: Vec<u16>,
    longest: u16,
}

impl<const N: usize> Distances<N> {
    /// Columns follow `targets` in rising order of square.
    pub async fn new(
        board: &Board<N>,
        way: Way,
        targets: Bits<N>,
        lease: &Lease,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Limit> {
        let grid = &board.grid;
        let obstacles = Obstacles::new(grid);
        let mut table = Self {
            targets: targets.count() as usize,
            width: targets.len().next_multiple_of(ROW_CHUNK),
            row_by_side: PerSquare::new(grid.len(), [0; 4]),
            first_row: PerSquare::new(grid.len(), 0),
            regions: Vec::new(),
            rows: Vec::new(),
            longest: 0,
        };
        for square in board.floor.iter() {
            let first = table.regions.len() as u16;
            table.first_row[square] = first;
            table.row_by_side[square] = [first; 4];
            if obstacles.floor().cut(square).regions <= 0 {
                lease.push(&mut table.regions, board.floor)?;
                continue;
            }
            for region in board.regions(board.floor.without(square)) {
                for side in board.sides_in(square, &region).iter() {
                    table.row_by_side[square][side as usize] = table.regions.len() as u16;
                }
                lease.push(&mut table.regions, region)?;
            }
            meter.work(cost::DOORWAY.once(N));
            meter.checkpoint().await?;
        }
        lease.reserve(&mut table.rows, table.regions.len() * table.width)?;
        table.rows.resize(table.regions.len() * table.width, UNREACHABLE);
        let mut router = Router::new(grid);
        for (column, target) in targets.iter().enumerate() {
            let stops =
                router.explore(&obstacles, way.reverse(), [(target, Sides::ALL)], Router::ANYWHERE);
            for stop in stops {
                let row = usize::from(table.row_by_side[stop.square][stop.side as usize]);
                table.rows[row * table.width + column] = stop.distance;
            }
            table.longest = table.longest.max(stops.last().map_or(0, |stop| stop.distance));
            meter.work(cost::STOP.each(stops.len()));
            meter.checkpoint().await?;
        }
        Ok(table)
    }

    /// The row for a box on `square` with the worker anywhere else, on `worker`.
    #[inline]
    pub fn row_index(&self, square: Sq, worker: Sq) -> u16 {
        let mut row = self.first_row[square];
        while !self.regions[usize::from(row)].contains(worker) {
            row += 1;
        }
        row
    }

    /// The row for a box on `square` with the worker beside it.
    #[inline]
    pub fn row_index_beside(&self, square: Sq, side: Dir) -> u16 {
        self.row_by_side[square][side as usize]
    }

    /// The distance to each target.
    #[inline]
    pub fn row(&self, index: u16) -> &[u16] {
        &self.rows[usize::from(index) * self.width..][..self.targets]
    }

    /// Every row with its padding, end to end.
    pub fn table(&self) -> &[u16] {
        &self.rows
    }

    /// The greatest distance but for [`UNREACHABLE`].
    pub fn longest(&self) -> u16 {
        self.longest
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.regions.len()
    }

    /// The number of targets.
    pub fn targets(&self) -> usize {
        self.targets
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::{Budget, complete};
    use crate::testing::grid;

    #[test]
    fn a_box_in_a_corridor_moves_only_away_from_the_worker() {
        let grid = grid("########\n#@ $ . #\n########");
        let board = Board::<2>::new(&grid);
        let budget = Budget::unlimited();
        let table = complete(Distances::new(
            &board,
            Way::Push,
            board.goals,
            &budget.lease(),
            &mut budget.meter(),
        ))
        .unwrap();
        assert_eq!(table.row(table.row_index(grid.boxes[0], grid.worker)), [2]);
        assert_eq!(table.row(table.row_index(grid.boxes[0], grid.goals[0])), [UNREACHABLE]);
    }
}
