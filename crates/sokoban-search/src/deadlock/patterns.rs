//! Sets of boxes that were proved dead, in a trie that finds any of them inside a position.

use crate::board::{Bits, Sq, State};
use crate::outcome::Limit;
use crate::runtime::{Lease, cost, vectorized, vectorized_for};

/// Up to this many new patterns for each box are tested one by one, and more through the trie.
const SCANNED_PER_BOX: usize = 6;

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
    /// The branch for each of `next`, in rising order. The trie outgrows the caches, so they are
    /// held in place: a step down then waits for memory once, not twice.
    children: Vec<Branch<N>>,
}

/// Each pattern is filed once under each of its squares, and then by the rest in rising order, so
/// that the patterns that hold a box just moved are found without looking at any others.
#[derive(Default)]
pub(crate) struct Patterns<const N: usize> {
    /// The branch of each square.
    roots: Vec<Branch<N>>,
    /// The same patterns, in the order that they came.
    list: Vec<Pattern<N>>,
}

impl<const N: usize> Patterns<N> {
    pub fn insert(&mut self, pattern: &Pattern<N>, lease: &Lease) -> Result<(), Limit> {
        pattern.boxes.iter().try_for_each(|first| self.insert_under(first, pattern, lease))?;
        lease.push(&mut self.list, *pattern)
    }

    pub fn len(&self) -> usize {
        self.list.len()
    }

    fn insert_under(
        &mut self,
        first: Sq,
        pattern: &Pattern<N>,
        lease: &Lease,
    ) -> Result<(), Limit> {
        if self.roots.is_empty() {
            lease.reserve_exact(&mut self.roots, 64 * N)?;
            self.roots.resize_with(64 * N, Branch::default);
        }
        let mut branch = &mut self.roots[first.index()];
        for square in pattern.boxes.without(first).iter() {
            let (index, len) = (branch.next.rank(square), branch.children.len());
            if !branch.next.contains(square) {
                if len == branch.children.capacity() {
                    lease.reserve_exact(&mut branch.children, 1 + len / 2)?;
                }
                branch.children.insert(index, Branch::default());
                branch.next.insert(square);
            }
            branch = &mut branch.children[index];
        }
        branch.dead |= pattern.region;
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

    /// As [`matches`](Self::matches), one move after a position that held none of the first `known`
    /// patterns. Only one that is newer, or that includes the box just `moved`, can match now.
    pub fn matches_after(&self, state: &State<N>, moved: Sq, known: usize, work: &mut u64) -> bool {
        let new = self.list.get(known..).unwrap_or_default();
        if !new.is_empty() && new.len() > SCANNED_PER_BOX * state.boxes.len() {
            return self.matches(state, work);
        }
        *work += cost::PATTERN_SCAN.times(N, new.len());
        self.matches_with(state, moved, work) || holds_any(state, new)
    }

    /// Whether `state` holds a pattern that includes a box on `square`.
    #[inline]
    pub fn matches_with(&self, state: &State<N>, square: Sq, work: &mut u64) -> bool {
        self.roots.get(square.index()).is_some_and(|root| root.matches(state, work))
    }
}

fn holds_any<const N: usize>(state: &State<N>, patterns: &[Pattern<N>]) -> bool {
    vectorized_for::<N, _>(
        #[inline(always)]
        || {
            for pattern in patterns {
                if pattern.boxes.is_subset(state.boxes) && pattern.region.contains(state.worker) {
                    return true;
                }
            }
            false
        },
    )
}

impl<const N: usize> Branch<N> {
    #[inline(always)]
    fn matches(&self, state: &State<N>, work: &mut u64) -> bool {
        self.dead.contains(state.worker)
            || self.next.intersects(state.boxes) && self.matches_below(state, work)
    }

    fn matches_below(&self, state: &State<N>, work: &mut u64) -> bool {
        vectorized(
            #[inline(always)]
            || {
                for square in (self.next & state.boxes).iter() {
                    *work += cost::PATTERN_BRANCH.each(1);
                    if self.children[self.next.rank(square)].matches(state, work) {
                        return true;
                    }
                }
                false
            },
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::Budget;
    use crate::testing::squares;

    #[test]
    fn a_pattern_matches_supersets_with_the_worker_in_its_region() {
        let set = squares::<2>;
        let (budget, mut patterns) = (Budget::unlimited(), Patterns::default());
        for boxes in [set(&[3, 70, 90]), set(&[3, 5]), set(&[1, 100])] {
            patterns.insert(&Pattern { boxes, region: set(&[20, 21]) }, &budget.lease()).unwrap();
        }
        let matches = |boxes, worker| {
            patterns.matches(&State { boxes: set(boxes), worker: Sq::new(worker) }, &mut 0)
        };
        assert!(matches(&[1, 3, 4, 70, 80, 90], 21) && matches(&[3, 5], 20));
        assert!(!matches(&[3, 70, 90], 22) && !matches(&[1, 3, 70], 20));

        let state = State { boxes: set(&[3, 5, 9]), worker: Sq::new(20) };
        let after = |moved, known| patterns.matches_after(&state, Sq::new(moved), known, &mut 0);
        assert_eq!([after(5, 3), after(9, 1), after(9, 2)], [true, true, false]);
    }
}
