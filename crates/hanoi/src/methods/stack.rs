//! The stack method: the recursion, with the call stack made into a list of things to do.

use std::ops::ControlFlow;

use crate::{Move, Peg};

enum Task {
    MoveTower { discs: u16, from: Peg, to: Peg, spare: Peg },
    MoveDisc(Move),
}

/// Moves a tower from `from` to `to`. The stack never holds more than `2 * discs + 1` tasks.
pub(crate) fn move_tower<B>(
    discs: u16,
    from: Peg,
    to: Peg,
    spare: Peg,
    visit: &mut impl FnMut(Move) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let mut tasks = vec![Task::MoveTower { discs, from, to, spare }];
    while let Some(task) = tasks.pop() {
        match task {
            Task::MoveDisc(step) => visit(step)?,
            Task::MoveTower { discs: 0, .. } => {}
            Task::MoveTower { discs, from, to, spare } => {
                // The last task pushed is the first done, so the three steps go on in reverse.
                tasks.push(Task::MoveTower { discs: discs - 1, from: spare, to, spare: from });
                tasks.push(Task::MoveDisc(Move { disc: discs, from, to }));
                tasks.push(Task::MoveTower { discs: discs - 1, from, to: spare, spare: to });
            }
        }
    }
    ControlFlow::Continue(())
}
