//! Splitting a level into parts that can never exchange a box.

use std::ops::Range;

use crate::board::{Grid, Sq, UNREACHABLE, Way};
use crate::runtime::Rng;

/// The boxes and goals of a level, sorted by part.
#[derive(Default)]
pub(super) struct Parts {
    pub boxes: Vec<Sq>,
    pub goals: Vec<Sq>,
    /// Where each part's boxes and goals lie in those lists.
    pub ranges: Vec<Range<usize>>,
}

impl Parts {
    /// `matched` gives a box's goal in some matching, and its distance to each goal. Goals are
    /// numbered in rising order of square.
    ///
    /// A box can take another's goal only if that one can take a third's, and so on back to the
    /// first. So the parts are the strongly connected components of "can reach the goal of".
    pub fn new<'d>(grid: &Grid, matched: &dyn Fn(Sq) -> (usize, &'d [u16])) -> Parts {
        let goals = Vec::from_iter(grid.floor_squares().filter(|at| grid.goals.contains(at)));
        let matched = Vec::from_iter(grid.boxes.iter().map(|&square| matched(square)));
        let reaches = |from: usize, to: usize| matched[from].1[matched[to].0] != UNREACHABLE;
        let (mut parts, mut left) = (Parts::default(), Vec::from_iter(0..matched.len()));
        while let Some(&first) = left.first() {
            let onward = closure(first, left.clone(), &reaches);
            let members = closure(first, onward, &|to, from| reaches(from, to));
            left.retain(|index| !members.contains(index));
            parts.ranges.push(parts.boxes.len()..parts.boxes.len() + members.len());
            for index in members {
                parts.boxes.push(grid.boxes[index]);
                parts.goals.push(goals[matched[index].0]);
            }
        }
        parts
    }

    /// The boxes of the first position of a search that goes `way`.
    pub fn root(&self, way: Way) -> &[Sq] {
        if way == Way::Push { &self.boxes } else { &self.goals }
    }

    /// Where the boxes of `part` start.
    pub fn boxes_of(&self, part: usize) -> &[Sq] {
        &self.boxes[self.ranges[part].clone()]
    }

    /// Any part, in proportion to its boxes.
    pub fn pick(&self, rng: &mut Rng) -> usize {
        let index = rng.below(self.boxes.len() as u32) as usize;
        self.ranges.partition_point(|range| range.end <= index)
    }
}

/// Those of `among` that a chain of links leads to from `first`.
fn closure(
    first: usize,
    mut among: Vec<usize>,
    is_linked: &dyn Fn(usize, usize) -> bool,
) -> Vec<usize> {
    among.retain(|&index| index != first);
    let (mut found, mut head) = (vec![first], 0);
    while let Some(&from) = found.get(head) {
        found.extend(among.extract_if(.., |&mut to| is_linked(from, to)));
        head += 1;
    }
    found
}
