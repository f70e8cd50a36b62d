//! The pattern method: no recursion and no tasks, only the pegs as they stand.
//!
//! Every other move takes the smallest disc one peg further round a circle. In between, just one
//! move leaves the smallest disc alone, so make it.

use std::ops::ControlFlow;

use crate::{Move, Peg};

/// Moves a tower from `from` to `to`.
pub(crate) fn move_tower<B>(
    discs: u16,
    from: Peg,
    to: Peg,
    spare: Peg,
    visit: &mut impl FnMut(Move) -> ControlFlow<B>,
) -> ControlFlow<B> {
    // From A to C, the circle is A, B, C for an even tower and A, C, B for an odd one.
    let circle = if discs.is_multiple_of(2) { [from, spare, to] } else { [from, to, spare] };
    // The discs on each peg of the circle, from the bottom up.
    let mut piles = [(1..=discs).rev().collect(), Vec::new(), Vec::new()];

    // Places on the circle: the smallest disc's, and the two that follow it.
    let (mut here, mut next, mut last) = (0, 1, 2);
    while let Some(smallest) = piles[here].pop() {
        piles[next].push(smallest);
        visit(Move { disc: smallest, from: circle[here], to: circle[next] })?;
        (here, next, last) = (next, last, here);

        // Between the other two pegs, the smaller top disc moves. If both are bare, we are done.
        let (disc, source, target) = match (piles[next].last(), piles[last].last()) {
            (None, None) => break,
            (Some(&disc), None) => (disc, next, last),
            (Some(&disc), Some(&other)) if disc < other => (disc, next, last),
            (_, Some(&disc)) => (disc, last, next),
        };
        piles[source].pop();
        piles[target].push(disc);
        visit(Move { disc, from: circle[source], to: circle[target] })?;
    }
    ControlFlow::Continue(())
}
