//! The moves that may stand for one or more lines of a box.

use std::ops::Range;

use super::super::lines::{Line, Move};
use crate::board::{Bits, Dir, Grid, PerSquare, Sq};
use crate::moves::Push;

/// A set of the lines of one stretch, a bit for each.
pub(super) type LineSet = u64;

/// The most lines in a stretch.
pub(super) const STRETCH: usize = LineSet::BITS as usize;

/// The most lines that one leap stands for.
const MAX_LINES: usize = 4;

/// Some pushes in one direction, and then some in another. Either may be none.
type Legs = [(Dir, u16); 2];

/// A box goes from where one of its lines starts to where that or a later one ends.
pub(super) struct Leap<const N: usize> {
    pub from: Sq,
    pub to: Sq,
    legs: Legs,
    /// Where the worker stands before it and after it. With no push, the first is off the floor.
    pub stand: Sq,
    pub worker: Sq,
    /// The squares that must have no box.
    pub path: Bits<N>,
    /// The steps that it walks round the box, and the pushes that it saves.
    pub walk: i32,
    pub saved: i32,
    /// The lines that it stands for, their count, and the sum of their numbers.
    pub lines: LineSet,
    pub count: usize,
    pub lateness: i32,
    /// The next line of its box, if there is one.
    pub readies: LineSet,
    /// The earlier lines that need the square that it leaves, and the square that it enters.
    pub frees: LineSet,
    pub blocks: LineSet,
}

impl<const N: usize> Leap<N> {
    /// Adds its pushes, the last first.
    pub fn push_in_reverse(&self, grid: &Grid, pushes: &mut Vec<Push>) {
        let mut from = self.to;
        for &(dir, length) in self.legs.iter().rev() {
            for _ in 0..length {
                from = grid.next(from, dir.opposite());
                pushes.push(Push { from, dir });
            }
        }
    }
}

/// The leaps of one stretch of a solution.
pub(super) struct Leaps<const N: usize> {
    pub all: Vec<Leap<N>>,
    /// Those that start as each line does.
    pub of_line: Vec<Range<usize>>,
    /// The first line of each box.
    pub ready: LineSet,
}

impl<const N: usize> Leaps<N> {
    /// The `steps` of the stretch take the `worker` through its `lines`.
    pub fn new(grid: &Grid, lines: &[Line], worker: Sq, steps: &[Dir]) -> Self {
        let blocks = blocked_by_each(grid, lines, worker, steps);
        // The next line of each line's box, and what the box blocks before the line.
        let (mut next, mut frees) = ([None; STRETCH], [0; STRETCH]);
        let mut ready = LineSet::MAX >> (STRETCH - lines.len());
        for (index, line) in lines.iter().enumerate() {
            let later = (index + 1..lines.len()).find(|&it| lines[it].play.from == line.play.to);
            if let Some(later) = later {
                (next[index], frees[later]) = (Some(later as u8), blocks[index]);
                ready ^= 1 << later;
            }
        }

        let (mut all, mut of_line) =
            (Vec::with_capacity(4 * lines.len()), Vec::with_capacity(lines.len()));
        for (first, line) in lines.iter().enumerate() {
            let (start, from) = (all.len(), line.play.from);
            let (mut offset, mut set, mut given, mut lateness) = ([0; 2], 0, 0, 0);
            let journey = std::iter::successors(Some(first), |&it| next[it].map(usize::from));
            for (count, last) in (1..=MAX_LINES).zip(journey) {
                let (Move { to, dir, .. }, length) = (lines[last].play, lines[last].pushes.len());
                offset[dir as usize % 2] += length as i32 * (dir as i32 / 2 * 2 - 1);
                (set, given, lateness) = (set | 1 << last, given + length, lateness + last);
                let [across, along] = [0, 1].map(|axis| {
                    let dir = Dir::from_index(axis + 2 * usize::from(offset[axis] > 0));
                    (dir, offset[axis].unsigned_abs() as u16)
                });
                let turns = across.1 > 0 && along.1 > 0;
                for &legs in &[[across, along], [along, across]][..=usize::from(turns)] {
                    // These would be just the two lines.
                    if count == 2 && turns && legs[0].0 == line.play.dir {
                        continue;
                    }
                    let Some((stand, worker, path)) = trace(grid, from, legs) else { continue };
                    all.push(Leap {
                        from,
                        to,
                        legs,
                        stand,
                        worker,
                        path,
                        walk: 2 * i32::from(turns),
                        saved: given as i32 - i32::from(across.1 + along.1),
                        lines: set,
                        count,
                        lateness: lateness as i32,
                        readies: next[last].map_or(0, |next| 1 << next),
                        frees: frees[first],
                        blocks: blocks[last],
                    });
                }
            }
            of_line.push(start..all.len());
        }
        Self { all, of_line, ready }
    }
}

/// For each line, the earlier ones in which the worker or a box enters the square where it ends.
fn blocked_by_each(
    grid: &Grid,
    lines: &[Line],
    mut worker: Sq,
    steps: &[Dir],
) -> [LineSet; STRETCH] {
    let (mut users, mut steps) = (PerSquare::<LineSet>::new(grid.len(), 0), steps.iter());
    let mut blocked = [0; STRETCH];
    for (index, line) in lines.iter().enumerate() {
        blocked[index] = users[line.play.to];
        for &dir in steps.by_ref().take(line.moves()) {
            worker = grid.next(worker, dir);
            users[worker] |= 1 << index;
        }
        users[line.play.to] |= 1 << index;
    }
    blocked
}

/// Where the worker starts and ends if he takes a box along `legs`, and the squares that he or it
/// enters. Between them he takes two steps round the box. `None` if a wall is in the way.
fn trace<const N: usize>(grid: &Grid, mut square: Sq, legs: Legs) -> Option<(Sq, Sq, Bits<N>)> {
    let (mut stand, mut worker, mut path) = (None, square, Bits::EMPTY);
    let mut enter = |square: Sq| grid.is_floor(square).then(|| path.insert(square));
    for (dir, length) in legs.into_iter().filter(|&(_, length)| length > 0) {
        let behind = grid.next(square, dir.opposite());
        enter(behind)?;
        if *stand.get_or_insert(behind) != behind {
            enter(grid.next(worker, dir.opposite()))?;
        }
        for _ in 0..length {
            (worker, square) = (square, grid.next(square, dir));
            enter(square)?;
        }
    }
    Some((stand.unwrap_or(grid.layout.outside()), worker, path))
}
