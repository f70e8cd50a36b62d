//! Three ways to move a tower across three pegs. Each file stands alone, to be read.

pub(crate) mod pattern;
pub(crate) mod recursive;
pub(crate) mod stack;

use std::ops::ControlFlow;

use crate::Peg;

/// How the moves are generated. Every method gives the same moves, and can stop early.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Works for every puzzle, and writes text in blocks that it reuses: by far the fastest to print.
    #[default]
    Auto,
    /// Move all but the largest disc aside, move the largest, and move them back on top of it.
    Recursive,
    /// The same recursion, on an explicit stack of tasks.
    Stack,
    /// The smallest disc circles, taking turns with the only other legal move.
    Pattern,
}

crate::named_choices!(
    Method,
    "method",
    Auto = "auto",
    Recursive = "recursive",
    Stack = "stack",
    Pattern = "pattern"
);

/// What the three share: the discs, the source, the target, the spare peg, and who gets the moves.
pub(crate) type TowerMethod<F, B> = fn(u16, Peg, Peg, Peg, &mut F) -> ControlFlow<B>;
