//! Move lists and their LURD notation.

use std::fmt;
use std::str::FromStr;

use crate::Direction;
use crate::limits::{MAX_ENTRY_BYTES, MAX_JUMPS, MAX_MOVES, MAX_NESTING};
use crate::run_length::{self, Fault};

/// How a list of no moves is saved: as an empty group, since an empty line would not be seen.
pub(crate) const NO_MOVES: &str = "()";

/// One move of the worker.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    /// The way the worker goes.
    pub direction: Direction,
    /// Whether a box is pushed.
    pub push: bool,
}

impl Step {
    /// The LURD letter: a capital for a push.
    pub const fn letter(self) -> char {
        let letters = if self.push { b"LURD" } else { b"lurd" };
        letters[self.direction as usize] as char
    }

    pub(crate) fn from_letter(letter: u8) -> Option<Step> {
        let direction = match letter.to_ascii_lowercase() {
            b'l' => Direction::Left,
            b'u' => Direction::Up,
            b'r' => Direction::Right,
            b'd' => Direction::Down,
            _ => return None,
        };
        Some(Step { direction, push: letter.is_ascii_uppercase() })
    }
}

/// A list of steps. It prints as plain LURD, and parses from LURD that may be wrapped, spaced or
/// run-length coded. A `*` marks the current position: the steps after it are left out.
///
/// [`Moves::from_answer`] reads other wordings too.
///
/// Parsing takes capitals as pushes on trust; [`replay`](crate::replay) marks the true ones.
///
/// ```
/// let moves: sokoban_model::Moves = "2(ul) 3R".parse()?;
/// assert_eq!(moves.to_string(), "ululRRR");
/// assert_eq!((moves.len(), moves.pushes()), (7, 3));
/// # Ok::<(), sokoban_model::MovesError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Moves {
    pub(crate) steps: Vec<Step>,
}

impl Moves {
    /// The steps, in order.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The number of steps, pushes included.
    pub fn len(&self) -> usize {
        self.steps.len()
    }

    /// Whether there is no step.
    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    /// The number of steps marked as pushes.
    pub fn pushes(&self) -> usize {
        self.steps.iter().filter(|step| step.push).count()
    }

    /// The direction of each step.
    pub fn directions(
        &self,
    ) -> impl DoubleEndedIterator<Item = Direction> + ExactSizeIterator + Clone + '_ {
        self.steps.iter().map(|step| step.direction)
    }
}

impl FromIterator<Step> for Moves {
    fn from_iter<I: IntoIterator<Item = Step>>(steps: I) -> Moves {
        Moves { steps: steps.into_iter().collect() }
    }
}

impl Extend<Step> for Moves {
    fn extend<I: IntoIterator<Item = Step>>(&mut self, steps: I) {
        self.steps.extend(steps);
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.steps.iter().map(|step| step.letter()).collect::<String>())
    }
}

impl FromStr for Moves {
    type Err = MovesError;

    fn from_str(text: &str) -> Result<Moves, MovesError> {
        if is_reverse(text) {
            return Err(MovesError::Reverse);
        }
        Ok(expand(text, "")?.into_iter().map_while(Step::from_letter).collect())
    }
}

/// The letters of LURD `text`, with its `*` and any of the characters `also`.
pub(crate) fn expand(text: &str, also: &str) -> Result<Vec<u8>, MovesError> {
    let allowed = |c: char| {
        c.is_whitespace() || c.is_ascii_digit() || "lurdLURD()*".contains(c) || also.contains(c)
    };
    if let Some((index, character)) = text.chars().enumerate().find(|&(_, c)| !allowed(c)) {
        return Err(MovesError::Character { character, position: index + 1 });
    }
    let letters = run_length::expand(text.bytes().filter(u8::is_ascii_graphic), MAX_MOVES)
        .map_err(|fault| match fault {
            Fault::Unbalanced => MovesError::Unbalanced,
            Fault::BadCount => MovesError::BadCount,
            Fault::TooDeep => MovesError::TooDeep,
            Fault::TooLong => MovesError::TooLong,
        })?;
    let marks = letters.iter().filter(|&&letter| letter == b'*').count();
    if marks > 1 { Err(MovesError::TwoMarks) } else { Ok(letters) }
}

/// Whether `text` opens with the bracketed jump of a reverse-mode move list.
pub(crate) fn is_reverse(text: &str) -> bool {
    let in_jump = |c: char| c.is_whitespace() || c.is_ascii_digit() || "lurdLURD()".contains(c);
    text.trim_start().strip_prefix(['[', '<']).is_some_and(|rest| {
        let rest = rest.trim_start_matches(in_jump);
        rest.is_empty() || rest.starts_with([']', '>'])
    })
}

/// Why some text is not a move list.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MovesError {
    /// A character that LURD does not use.
    #[error("character {position} of the moves is {character:?}, which is not one of l, u, r, d")]
    Character {
        /// The character.
        character: char,
        /// Its place in the text, from 1.
        position: usize,
    },
    /// A parenthesis without its partner.
    #[error("the parentheses in the moves do not match")]
    Unbalanced,
    /// A count of zero, or one with nothing to repeat.
    #[error("a count in the moves is zero or has nothing to repeat")]
    BadCount,
    /// More than one `*`.
    #[error("the moves mark the current position (*) more than once")]
    TwoMarks,
    /// Groups nested deeper than [`MAX_NESTING`].
    #[error("groups in the moves are nested more than {MAX_NESTING} deep")]
    TooDeep,
    /// More steps than [`MAX_MOVES`].
    #[error("the moves are longer than the limit of {MAX_MOVES} steps")]
    TooLong,
    /// A reverse-mode list where forward moves are wanted. See [`ReverseMoves`](crate::ReverseMoves).
    #[error("the moves are in reverse mode, and forward ones are needed here")]
    Reverse,
    /// Something in a worded answer looks like a move, but cannot be read.
    #[error("line {line} of the moves: {reason}")]
    Unreadable {
        /// Its line, from 1.
        line: u64,
        /// The text at fault, and what is wrong with it.
        reason: String,
    },
    /// There is text, but no move in it.
    #[error("{why}: write them as in rrU or \"right, right, up\"")]
    NoMoves {
        /// Where moves were sought.
        why: String,
    },
    /// More bytes than [`MAX_ENTRY_BYTES`].
    #[error("the text is larger than the limit of {} MiB for moves", MAX_ENTRY_BYTES >> 20)]
    TooMuchText,
    /// A reverse-mode list that does not open with a jump, or a bracket without its partner.
    #[error("reverse-mode moves open with a jump, and each jump stands in one pair of brackets")]
    Jump,
    /// More jumps than [`MAX_JUMPS`].
    #[error("the moves have more than the limit of {MAX_JUMPS} jumps")]
    TooManyJumps,
}
