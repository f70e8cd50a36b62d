//! Move lists and their LURD notation.

use std::fmt;
use std::str::FromStr;

use crate::Direction;
use crate::limits::{MAX_ENTRY_BYTES, MAX_MOVES, MAX_NESTING};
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

    /// The scores that players compare. They rest on the push marks, so take them from a replay.
    pub fn scores(&self) -> Scores {
        let mut scores = Scores { moves: self.len(), ..Scores::default() };
        // Places are relative to the start, so no board is needed.
        let mut worker = (0i64, 0i64);
        let mut last_box = None;
        let mut previous: Option<Step> = None;
        for &step in &self.steps {
            let (dx, dy) = [(-1, 0), (0, -1), (1, 0), (0, 1)][step.direction as usize];
            worker = (worker.0 + dx, worker.1 + dy);
            if step.push {
                scores.pushes += 1;
                scores.box_lines += usize::from(previous != Some(step));
                scores.box_changes += usize::from(last_box != Some(worker));
                scores.pushing_sessions += usize::from(!previous.is_some_and(|step| step.push));
                last_box = Some((worker.0 + dx, worker.1 + dy));
            }
            previous = Some(step);
        }
        scores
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
        let allowed =
            |c: char| c.is_whitespace() || c.is_ascii_digit() || "lurdLURD()*".contains(c);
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
        if letters.iter().filter(|&&letter| letter == b'*').count() > 1 {
            return Err(MovesError::TwoMarks);
        }
        Ok(letters.into_iter().map_while(Step::from_letter).collect())
    }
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
    /// A reverse-mode list, which pulls boxes away from the goals.
    #[error("reverse-mode moves are not replayed")]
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
}

/// The five measures of a move list. It prints as Sokoban programs show them: `230/97/27/15/27`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Scores {
    /// Steps, pushes included.
    pub moves: usize,
    /// Steps that push a box.
    pub pushes: usize,
    /// Unbroken runs of pushes in one direction.
    pub box_lines: usize,
    /// Pushes of a box other than the one pushed last, the first push included.
    pub box_changes: usize,
    /// Unbroken runs of pushes.
    pub pushing_sessions: usize,
}

impl fmt::Display for Scores {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Scores { moves, pushes, box_lines, box_changes, pushing_sessions } = self;
        write!(f, "{moves}/{pushes}/{box_lines}/{box_changes}/{pushing_sessions}")
    }
}
