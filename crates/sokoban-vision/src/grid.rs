//! A grid of tiles over the picture, and where its lines fall.

use std::ops::Range;

/// A run of tiles along one side of the picture.
#[derive(Clone, Copy, Debug)]
pub struct Axis {
    pub start: f32,
    pub period: f32,
    pub count: usize,
}

impl Axis {
    /// The tiles that are mostly in `span`, given that one begins at `line`.
    pub fn covering(span: &Range<f32>, line: f32, period: f32) -> Axis {
        let start = line - ((line - span.start) / period + 0.4).floor() * period;
        Axis { start, period, count: ((span.end - start) / period + 0.4) as usize }
    }

    /// Where tile `index` begins.
    pub fn at(&self, index: usize) -> f32 {
        self.start + index as f32 * self.period
    }

    pub fn span(&self) -> Range<f32> {
        self.start..self.at(self.count)
    }

    pub fn part(&self, tiles: Range<usize>) -> Axis {
        Axis { start: self.at(tiles.start), period: self.period, count: tiles.len() }
    }
}

/// Cells are numbered row by row.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    pub x: Axis,
    pub y: Axis,
}

impl Grid {
    pub fn len(&self) -> usize {
        self.x.count * self.y.count
    }

    pub fn is_border(&self, cell: usize) -> bool {
        let (x, y) = (cell % self.x.count, cell / self.x.count);
        x == 0 || y == 0 || x + 1 == self.x.count || y + 1 == self.y.count
    }

    /// The cells that share a side with `cell`.
    pub fn beside(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        self.steps(cell, &[(-1, 0), (1, 0), (0, -1), (0, 1)])
    }

    /// The cells that share a side or a corner with `cell`.
    pub fn around(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        self.steps(cell, &[(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1)])
    }

    fn steps(
        &self,
        cell: usize,
        steps: &'static [(isize, isize)],
    ) -> impl Iterator<Item = usize> + use<> {
        let (columns, rows) = (self.x.count, self.y.count);
        let (x, y) = (cell % columns, cell / columns);
        steps.iter().filter_map(move |&(dx, dy)| {
            let (x, y) = (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy));
            (x < columns && y < rows).then(|| y * columns + x)
        })
    }

    /// `from`, and the cells that can be walked to from it over those that are `open`.
    pub fn flood(&self, from: &[usize], open: impl Fn(usize) -> bool) -> Vec<usize> {
        let mut seen = vec![false; self.len()];
        let mut cells = from.to_vec();
        from.iter().for_each(|&cell| seen[cell] = true);
        let (columns, mut done) = (self.x.count, 0);
        while let Some(&cell) = cells.get(done) {
            done += 1;
            let x = cell % columns;
            let (left, right) = (cell - usize::from(x > 0), cell + usize::from(x + 1 < columns));
            for next in [left, right, cell.wrapping_sub(columns), cell + columns] {
                if seen.get(next) == Some(&false) && open(next) {
                    seen[next] = true;
                    cells.push(next);
                }
            }
        }
        cells
    }

    /// The columns and rows that hold `cells`, and `margin` more on each side where there are any.
    pub fn bounds(&self, cells: &[usize], margin: usize) -> (Range<usize>, Range<usize>) {
        let extent = |places: &mut dyn Iterator<Item = usize>, count: usize| {
            let (low, high) =
                places.fold((count, 0), |(low, high), at| (at.min(low), at.max(high)));
            low.saturating_sub(margin)..count.min(high + 1 + margin)
        };
        let columns = self.x.count;
        (
            extent(&mut cells.iter().map(|cell| cell % columns), columns),
            extent(&mut cells.iter().map(|cell| cell / columns), self.y.count),
        )
    }
}
