//! The recursive method: the definition of the solution, written down.

use std::ops::ControlFlow;

use crate::{Move, Peg};

/// Moves a tower from `from` to `to`. Each `?` stops the lot as soon as `visit` has had enough.
pub(crate) fn move_tower<B>(
    discs: u16,
    from: Peg,
    to: Peg,
    spare: Peg,
    visit: &mut impl FnMut(Move) -> ControlFlow<B>,
) -> ControlFlow<B> {
    if discs == 0 {
        return ControlFlow::Continue(());
    }
    // Move the smaller discs aside, move the largest, then put the smaller ones back on top of it.
    move_tower(discs - 1, from, spare, to, visit)?;
    visit(Move { disc: discs, from, to })?;
    move_tower(discs - 1, spare, to, from, visit)
}
