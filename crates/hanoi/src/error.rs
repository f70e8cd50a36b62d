//! What can go wrong with a puzzle or a move.

use crate::{BigUint, MAX_DISCS, MAX_INDEXED_DISCS, MAX_PEGS, Method, Peg, Variant};

/// A puzzle or a request that this crate cannot serve.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// More discs than [`MAX_DISCS`].
    #[error("{0} discs are too many: the most is {MAX_DISCS}")]
    TooManyDiscs(usize),
    /// Fewer than three pegs, or more than [`MAX_PEGS`].
    #[error("a puzzle has 3 to {MAX_PEGS} pegs, not {0}")]
    PegCount(usize),
    /// No longer returned: every variant is played on any number of pegs.
    #[error("the {0} variant is played on three pegs only")]
    VariantNeedsThreePegs(Variant),
    /// A state holds a character that names no peg.
    #[error("{0:?} is not a peg: pegs are the letters A to P")]
    NotAPeg(char),
    /// A state uses a peg that the puzzle does not have.
    #[error("there is no peg {peg}: the pegs are A to {last}")]
    NoSuchPeg {
        /// The peg named.
        peg: Peg,
        /// The puzzle's last peg.
        last: Peg,
    },
    /// The start and the goal differ in their number of discs.
    #[error("the start has {start} discs but the goal has {goal}")]
    DiscCountsDiffer {
        /// Discs in the start.
        start: usize,
        /// Discs in the goal.
        goal: usize,
    },
    /// No longer returned: every puzzle is solved between any two states.
    #[error(
        "with more than three pegs, or the cyclic or adjacent variant, \
         the start and the goal must each be one full tower"
    )]
    NeedsTowers,
    /// The three teaching methods know only the classic three-peg puzzle.
    #[error("the {0} method solves only the classic puzzle on three pegs: use auto")]
    MethodNeedsClassic(Method),
    /// More discs than [`MAX_INDEXED_DISCS`].
    #[error("jumping to a move works for up to {MAX_INDEXED_DISCS} discs, not {0}")]
    TooManyDiscsToIndex(usize),
    /// A move number beyond the solution, or zero where moves count from 1.
    #[error("move {number} is out of range: the solution's length is {count}")]
    OutOfRange {
        /// The number asked for.
        number: BigUint,
        /// The length of the solution.
        count: BigUint,
    },
    /// A name that is no [`Method`], [`Notation`](crate::Notation) or [`Variant`].
    #[error("there is no {what} called {name:?}")]
    UnknownName {
        /// The kind of thing that was to be named.
        what: &'static str,
        /// The name given.
        name: String,
    },
    /// A start or a goal that [`Puzzle::between`](crate::Puzzle::between) cannot read.
    #[error("the {end}: {reason}")]
    BadState {
        /// Which it is: `start` or `goal`.
        end: &'static str,
        /// What is wrong with it.
        reason: String,
    },
    /// A [`Trace`](crate::trace::Trace) was asked of a puzzle that the methods do not solve alone.
    #[error(
        "the methods are traced only on the classic three pegs, from one full tower to another"
    )]
    CannotTrace,
    /// A search may need more memory than its [`SearchOptions`](crate::SearchOptions) allow.
    #[error("this puzzle takes a search that needs {}, and the limit is {}", size(*needed), size(*limit))]
    TooLarge {
        /// The most bytes that it would take. `u64::MAX` stands for more than any machine has.
        needed: u64,
        /// The bytes allowed.
        limit: u64,
    },
    /// A search was stopped by its progress callback.
    #[error("the search was cancelled")]
    Cancelled,
}

/// Rounded up, so that a limit of the size shown is enough.
fn size(bytes: u64) -> String {
    let power = (bytes.max(1).ilog2() / 10).min(4);
    // A few of a unit are too coarse, unless they are exact.
    let is_coarse = power > 0 && bytes >> (10 * power) < 10 && bytes.trailing_zeros() < 10 * power;
    let power = power - u32::from(is_coarse);
    let unit = ["bytes", "KiB", "MiB", "GiB", "TiB"][power as usize];
    match bytes {
        u64::MAX => "more memory than any machine has".to_owned(),
        _ => format!("{} {unit}", bytes.div_ceil(1 << (10 * power))),
    }
}

/// Why a move may not be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The puzzle does not have this peg.
    #[error("there is no peg {0}")]
    NoSuchPeg(Peg),
    /// The move starts and ends on this peg.
    #[error("a disc cannot move from peg {0} to itself")]
    SamePeg(Peg),
    /// There is no disc on this peg to move.
    #[error("peg {0} is empty")]
    EmptyPeg(Peg),
    /// The move names a disc other than the one on top.
    #[error("disc {named} is not on top of peg {peg}: disc {top} is")]
    NotOnTop {
        /// The disc that the move names.
        named: u16,
        /// The peg that the move starts from.
        peg: Peg,
        /// The disc on top of that peg.
        top: u16,
    },
    /// The disc would land on a smaller one.
    #[error("disc {disc} cannot go on top of the smaller disc {smaller} on peg {peg}")]
    OntoSmaller {
        /// The disc moved.
        disc: u16,
        /// The disc that it would land on.
        smaller: u16,
        /// The peg that the move ends on.
        peg: Peg,
    },
    /// The variant has no move between these pegs in this direction.
    #[error("the {variant} variant allows no move from peg {from} to peg {to}")]
    Forbidden {
        /// The variant being played.
        variant: Variant,
        /// The peg that the move starts from.
        from: Peg,
        /// The peg that the move ends on.
        to: Peg,
    },
}
