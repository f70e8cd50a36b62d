//! A segment of a long solution, cut out as a small level of its own.
//!
//! The level is the rectangle in which the segment is played. The boxes that it does not push are
//! walls there, and the goals are where it leaves the others. So shortening a segment costs the
//! same however large the board is, and however long the solution.

use std::ops::Range;

use sokoban_model::{Level, Square};

use crate::board::{Dir, Grid, PerSquare, Sq};
use crate::moves::{Length, Push, Solution, Walker};
use crate::outcome::MAX_SQUARES;

/// The squares added on each side of those that a segment uses.
const BORDER: usize = 2;

/// How large a segment may be.
#[derive(Clone, Copy)]
pub(super) struct Size {
    /// Its box lines. Until it has a quarter of them, it may cover any board that a search can take.
    pub lines: usize,
    pub squares: usize,
}

/// The columns and rows of a rectangle of the grid.
#[derive(Clone)]
struct Rectangle {
    columns: Range<usize>,
    rows: Range<usize>,
}

impl Rectangle {
    /// The rectangle round one square.
    fn at(grid: &Grid, square: Sq) -> Self {
        let around = |at: usize, end: usize| at.saturating_sub(BORDER)..end.min(at + BORDER + 1);
        let (column, row) = grid.layout.place(square);
        Self { columns: around(column, grid.layout.columns), rows: around(row, grid.layout.rows) }
    }

    fn join(&self, other: &Self) -> Self {
        let span = |a: &Range<usize>, b: &Range<usize>| a.start.min(b.start)..a.end.max(b.end);
        Self { columns: span(&self.columns, &other.columns), rows: span(&self.rows, &other.rows) }
    }

    /// Its squares as a grid, whichever way that is turned and padded.
    fn squares(&self) -> usize {
        let (columns, rows) = (self.columns.len(), self.rows.len());
        columns * rows + columns.max(rows)
    }
}

/// Cuts a solution into segments, from its start on.
pub(super) struct Cutter<'a> {
    grid: &'a Grid,
    /// The steps not yet cut, and the position before them.
    steps: &'a [Dir],
    worker: Sq,
    has_box: PerSquare<bool>,
}

/// Some pushes in a row, and the walks between them.
pub(super) struct Segment {
    /// Its level, and its own steps there.
    pub grid: Grid,
    pub solution: Solution,
    /// Its box lines.
    pub lines: usize,
    /// Where the worker must go on from, in that grid.
    exit: Sq,
    /// The column and row of the rectangle's corner, in the whole grid.
    corner: (usize, usize),
}

impl<'a> Cutter<'a> {
    pub fn new(grid: &'a Grid, solution: &'a Solution) -> Self {
        let mut has_box = PerSquare::new(grid.len(), false);
        grid.boxes.iter().for_each(|&square| has_box[square] = true);
        Self { grid, steps: &solution.steps, worker: grid.worker, has_box }
    }

    /// The next segment, which has at least one push. The walk to that push is left out.
    pub fn next(&mut self, size: Size) -> Option<Segment> {
        let grid = self.grid;
        let is_push = |cutter: &Self, worker: Sq, dir: Dir| cutter.has_box[grid.next(worker, dir)];
        while !is_push(self, self.worker, *self.steps.first()?) {
            (self.worker, self.steps) = (grid.next(self.worker, self.steps[0]), &self.steps[1..]);
        }
        let (start, mut rectangle) = (self.worker, Rectangle::at(grid, self.worker));
        // Where each box that is pushed starts, and where it is now.
        let (mut boxes, mut goals): (Vec<Sq>, Vec<Sq>) = Default::default();
        let (mut taken, mut lines, mut facing) = (0, 0, None);
        let (mut worker, mut grown) = (start, rectangle.clone());
        for (index, &dir) in self.steps.iter().enumerate() {
            let pushed = is_push(self, worker, dir);
            worker = grid.next(worker, dir);
            let to = if pushed { grid.next(worker, dir) } else { worker };
            grown = grown.join(&Rectangle::at(grid, to));
            let is_new_line = pushed && facing != Some(dir);
            facing = pushed.then_some(dir);
            let squares = if lines < size.lines / 4 { MAX_SQUARES } else { size.squares };
            if lines > 0 && (is_new_line && lines == size.lines || grown.squares() > squares) {
                break;
            }
            if pushed {
                match goals.iter().rposition(|&square| square == worker) {
                    Some(moved) => goals[moved] = to,
                    None => {
                        boxes.push(worker);
                        goals.push(to);
                    }
                }
                (self.has_box[worker], self.has_box[to]) = (false, true);
                (self.worker, rectangle) = (worker, grown.clone());
                (taken, lines) = (index + 1, lines + usize::from(is_new_line));
            }
        }
        let steps = self.steps.split_off(..taken)?;
        // The walk to the next push counts as far as it stays in the rectangle.
        let mut exit = self.worker;
        for &dir in self.steps {
            let next = grid.next(exit, dir);
            if self.has_box[next] || self.place(&rectangle, next).is_none() {
                break;
            }
            exit = next;
        }
        self.segment(&rectangle, [&boxes, &goals], [start, exit], steps, lines)
    }

    /// Where `square` is in the level of `rectangle`, which has a wall all round.
    fn place(&self, rectangle: &Rectangle, square: Sq) -> Option<Square> {
        let within = |at: usize, range: &Range<usize>| {
            range.contains(&at).then(|| (at - range.start + 1) as u16)
        };
        let (column, row) = self.grid.layout.place(square);
        Some(Square::new(within(column, &rectangle.columns)?, within(row, &rectangle.rows)?))
    }

    fn segment(
        &mut self,
        rectangle: &Rectangle,
        [boxes, goals]: [&[Sq]; 2],
        [start, exit]: [Sq; 2],
        steps: &[Dir],
        lines: usize,
    ) -> Option<Segment> {
        let (width, height) = (rectangle.columns.len() as u16 + 2, rectangle.rows.len() as u16 + 2);
        let corner = (rectangle.columns.start, rectangle.rows.start);
        goals.iter().for_each(|&square| self.has_box[square] = false);
        let is_wall = |&Square { x, y, .. }: &Square| {
            x % (width - 1) == 0 || y % (height - 1) == 0 || {
                let square = outer_square(self.grid, corner, Square::new(x, y));
                !self.grid.is_floor(square) || self.has_box[square]
            }
        };
        let walls =
            (0..height).flat_map(|y| (0..width).map(move |x| Square::new(x, y))).filter(is_wall);
        let places = |squares: &[Sq]| {
            Vec::from_iter(squares.iter().filter_map(|&s| self.place(rectangle, s)))
        };
        let level =
            Level::from_squares(walls, places(goals), places(boxes), self.place(rectangle, start)?);
        goals.iter().for_each(|&square| self.has_box[square] = true);

        let grid = Grid::new(&level.ok()?)?;
        let steps = steps.iter().map(|&dir| grid.dir(sokoban_model::Direction::ALL[dir as usize]));
        let solution = Solution::from_steps(&grid, steps.collect());
        Some(Segment {
            exit: grid.square(self.place(rectangle, exit)?),
            grid,
            solution,
            lines,
            corner,
        })
    }
}

/// The square of the whole grid for one of a rectangle's level.
fn outer_square(outer: &Grid, (left, top): (usize, usize), square: Square) -> Sq {
    outer.layout.number(left + usize::from(square.x) - 1, top + usize::from(square.y) - 1)
}

impl Segment {
    /// The length of `pushes` in place of this segment. `None` if they shut the worker in.
    pub fn length_of(&self, pushes: &[Push]) -> Option<Length> {
        let mut walker = Walker::new(&self.grid);
        let is_legal = pushes.iter().all(|&push| walker.push(push)) && walker.walk(self.exit);
        is_legal.then_some(Length { pushes: pushes.len() as u32, moves: walker.steps.len() as u32 })
    }

    /// A push of this segment as one on the whole grid.
    pub fn outer_push(&self, outer: &Grid, push: Push) -> Push {
        Push {
            from: outer_square(outer, self.corner, self.grid.level_square(push.from)),
            dir: Dir::from_index(self.grid.level_direction(push.dir) as usize),
        }
    }
}
