//! Sets of boxes that were proved dead, in a trie that finds any of them inside a position.

use crate::board::{Bits, Sq, State};
use crate::budget::Lease;
use crate::cost;
use crate::outcome::Limit;

/// Any position that has these boxes, and the worker in this region, is dead.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pattern<const N: usize> {
    pub boxes: Bits<N>,
    pub region: Bits<N>,
}

#[derive(Default)]
struct Branch<const N: usize> {
    /// The squares that continue some pattern from here.
    next: Bits<N>,
    /// The worker's squares for which the boxes on the way here are dead.
    dead: Bits<N>,
    /// The branch for each of `next`.
    children: Vec<(Sq, u32)>,
}

/// Each pattern is filed once under each of its squares, and then by the rest in rising order, so
/// that the patterns that hold a box just moved are found without looking at any others.
#[derive(Default)]
pub(crate) struct Patterns<const N: usize> {
    branches: Vec<Branch<N>>,
}

impl<const N: usize> Patterns<N> {
    pub fn insert(&mut self, pattern: &Pattern<N>, lease: &Lease) -> Result<(), Limit> {
        pattern.boxes.iter().try_for_each(|first| self.insert_under(first, pattern, lease))
    }

    fn insert_under(
        &mut self,
        first: Sq,
        pattern: &Pattern<N>,
        lease: &Lease,
    ) -> Result<(), Limit> {
        // The first branches are the squares' own.
        lease.reserve(&mut self.branches, 64 * N + pattern.boxes.count() as usize)?;
        if self.branches.is_empty() {
            self.branches.resize_with(64 * N, Branch::default);
        }
        let mut at = usize::from(first);
        for square in pattern.boxes.without(first).iter() {
            let fresh = self.branches.len();
            let branch = &mut self.branches[at];
            at = match branch.children.binary_search_by_key(&square, |child| child.0) {
                Ok(index) => branch.children[index].1 as usize,
                Err(index) => {
                    let room = branch.children.len().max(2);
                    if branch.children.len() == branch.children.capacity() {
                        lease.reserve_exact(&mut branch.children, room)?;
                    }
                    branch.children.insert(index, (square, fresh as u32));
                    branch.next.insert(square);
                    self.branches.push(Branch::default());
                    fresh
                }
            };
        }
        self.branches[at].dead |= pattern.region;
        Ok(())
    }

    /// Whether `state` holds a pattern. Adds an estimate of the work done to `work`.
    pub fn matches(&self, state: &State<N>, work: &mut u64) -> bool {
        let mut rest = *state;
        state.boxes.iter().any(|lowest| {
            rest.boxes = rest.boxes.without(lowest);
            self.matches_with(&rest, lowest, work)
        })
    }

    /// Whether `state` holds a pattern that includes a box on `square`.
    #[inline]
    pub fn matches_with(&self, state: &State<N>, square: Sq, work: &mut u64) -> bool {
        self.branches
            .get(usize::from(square))
            .is_some_and(|root| self.matches_from(root, state, work))
    }

    #[inline]
    fn matches_from(&self, branch: &Branch<N>, state: &State<N>, work: &mut u64) -> bool {
        branch.dead.contains(state.worker)
            || branch.next.intersects(state.boxes) && self.matches_below(branch, state, work)
    }

    fn matches_below(&self, branch: &Branch<N>, state: &State<N>, work: &mut u64) -> bool {
        (branch.next & state.boxes).iter().any(|square| {
            *work += cost::PATTERN_BRANCH.each(1);
            let child = branch.children[branch.next.rank(square)].1;
            self.matches_from(&self.branches[child as usize], state, work)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::budget::Budget;

    #[test]
    fn a_pattern_matches_supersets_with_the_worker_in_its_region() {
        let set = |squares: &[Sq]| squares.iter().copied().collect::<Bits<2>>();
        let (budget, mut patterns) = (Budget::unlimited(), Patterns::default());
        for boxes in [set(&[3, 70, 90]), set(&[3, 5]), set(&[1, 100])] {
            patterns.insert(&Pattern { boxes, region: set(&[20, 21]) }, &budget.lease()).unwrap();
        }
        let matches =
            |boxes, worker| patterns.matches(&State { boxes: set(boxes), worker }, &mut 0);
        assert!(matches(&[1, 3, 4, 70, 80, 90], 21) && matches(&[3, 5], 20));
        assert!(!matches(&[3, 70, 90], 22) && !matches(&[1, 3, 70], 20));
    }
}
