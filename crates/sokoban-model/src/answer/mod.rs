//! Moves as people and language models write them. The `reply` crate finds the answer in a text.

mod grammar;

use reply::{AnswerIn, Fault, FoundIn, Grammar, Likeness, Text};

use self::grammar::{Budget, Parser, Written};
use crate::limits::{MAX_ENTRY_BYTES, MAX_MOVES};
use crate::{Action, Moves, MovesError, Notation, Reading};

impl Moves {
    /// Reads moves in any usual wording: LURD, words, arrows, counts, numbered lines, Markdown,
    /// JSON or LaTeX, alone or in a model's whole reply.
    ///
    /// Whatever [`str::parse`] reads means the same here, except that lines numbered 1, 2, 3 or
    /// bulleted with `*` are a list. Only capital letters are marked as pushes.
    ///
    /// ```
    /// use sokoban_model::Moves;
    ///
    /// let reply = "<think>Left? No.</think>\n1. Move **up**.\n2. Push the box right twice.";
    /// assert_eq!(Moves::from_answer(reply)?.to_string(), "urr");
    /// assert!(Moves::from_answer("up, rihgt, right").is_err());
    /// # Ok::<(), sokoban_model::MovesError>(())
    /// ```
    ///
    /// # Errors
    /// If any of the answer cannot be read, or there is text but no move.
    pub fn from_answer(text: &str) -> Result<Moves, MovesError> {
        read(text, Notation::Xsb, Some(AnswerIn::Any)).0.map(steps)
    }

    /// Reads a list that is saved in a file. It is all moves, so no part of it is chosen.
    pub(crate) fn from_saved(text: &str) -> Result<Moves, MovesError> {
        read(text, Notation::Xsb, None).0.map(steps)
    }
}

fn steps(moves: Vec<Written>) -> Moves {
    let step = |written| match written {
        Written::Sign(step) => Some(step),
        Written::Named(step) => Some(crate::Step { push: false, ..step }),
        _ => None,
    };
    moves.into_iter().filter_map(step).collect()
}

/// The actions of a reply in `notation`, and where they were found.
pub(crate) fn actions(text: &str, notation: Notation, answer_in: AnswerIn) -> Reading {
    let (moves, found_in) = read(text, notation, Some(answer_in));
    let actions = |moves: Vec<Written>| {
        // Bare directions are lmgame's walks only to a writer who also names its other actions.
        let is_own = |it: &Written| {
            matches!(it, Written::Named(crate::Step { push: true, .. }) | Written::Action(_))
        };
        let is_lmgame = notation == Notation::Lmgame && moves.iter().any(is_own);
        let action = |written| match written {
            Written::Named(step) if is_lmgame && step.push => Some(Action::Push(step.direction)),
            Written::Named(step) if is_lmgame => Some(Action::Walk(step.direction)),
            Written::Named(step) | Written::Sign(step) => Some(Action::Step(step.direction)),
            Written::Action(action) => Some(action),
            Written::Lead(..) => None,
        };
        moves.into_iter().filter_map(action).collect()
    };
    Reading { actions: moves.map(actions), found_in }
}

/// Reads a reply, or without `answer_in` a text that is all moves.
fn read(
    text: &str,
    notation: Notation,
    answer_in: Option<AnswerIn>,
) -> (Result<Vec<Written>, MovesError>, Option<FoundIn>) {
    if text.len() > MAX_ENTRY_BYTES {
        return (Err(MovesError::TooMuchText), None);
    }
    let may_be_bare = answer_in.is_none_or(|place| place == AnswerIn::Any);
    let strict = (may_be_bare && !is_list(text)).then(|| text.parse::<Moves>());
    let strict = match strict {
        Some(Ok(moves)) => {
            let found_in = (!moves.is_empty()).then_some(FoundIn::List);
            return (Ok(moves.steps.into_iter().map(Written::Sign).collect()), found_in);
        }
        Some(Err(error @ (MovesError::TooLong | MovesError::TooDeep))) => {
            return (Err(error), None);
        }
        Some(Err(MovesError::Reverse)) if is_reverse_list(text) => {
            return (Err(MovesError::Reverse), None);
        }
        other => other.and_then(Result::err),
    };
    let budget = Budget { left: (4 * MAX_MOVES).into(), exceeded: None.into() };
    let blank = List { notation, budget: &budget, moves: Vec::new(), lines: 0, line: 1 };
    let answer = reply::read(text.as_bytes(), &blank, answer_in).expect("a slice can be read");
    let moves = match (answer.fault, strict) {
        (None, _) => answer.moves.finish(),
        _ if let Some(error) = budget.exceeded.take() => Err(error),
        // In one word of LURD, the place of a slip says more than its line does.
        (_, Some(error)) if is_one_word(text.trim()) => Err(error),
        (Some(fault), _) => Err(fault.into()),
    };
    (moves, answer.found_in)
}

impl From<Fault> for MovesError {
    fn from(Fault { line, reason }: Fault) -> MovesError {
        match line {
            0 => MovesError::NoMoves { why: reason },
            _ => MovesError::Unreadable { line, reason },
        }
    }
}

/// Whether text that opens with a jump is LURD, and no list in brackets.
fn is_reverse_list(text: &str) -> bool {
    !text.trim_end().ends_with([']', '>'])
        && text.replace(['[', ']', '<', '>'], "").parse::<Moves>().is_ok()
}

fn is_one_word(text: &str) -> bool {
    text.chars().all(|c| c.is_ascii_alphanumeric() || "()*".contains(c))
        && text.chars().filter(|&c| "lurdLURD".contains(c)).count() * 2
            > text.matches(char::is_alphabetic).count()
}

/// Whether text that may be LURD is rather a list: `1 R`, `2 R` on lines of their own, or `* R`.
fn is_list(text: &str) -> bool {
    let lines = || text.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty());
    let numbers = || lines().map(|line| line.split_once([' ', '\t'])?.0.parse::<usize>().ok());
    let counts_from = |first| numbers().zip(first..).all(|(number, due)| number == Some(due));
    lines().nth(1).is_some() && (counts_from(0) || counts_from(1))
        || text.trim_start().starts_with("* ")
}

/// Whether a line is moves and nothing else, in any wording, or such a list with a slip in it.
pub(crate) fn is_move_line(line: &str) -> bool {
    let (moves, others) = reply::with_text(line, |text| grammar::tally(text, false));
    moves > 0 && others * 2 <= moves
}

/// The moves of one list.
#[derive(Clone)]
struct List<'a> {
    notation: Notation,
    budget: &'a Budget,
    moves: Vec<Written>,
    /// How many lines they are on, and the number of the last.
    lines: u32,
    line: u64,
}

impl List<'_> {
    /// The moves, with the numbers that start the lines left out if they count in turn, and
    /// otherwise taken for counts.
    fn finish(&self) -> Result<Vec<Written>, MovesError> {
        let leads = || {
            self.moves.iter().filter_map(|it| {
                if let Written::Lead(number, _) = it { Some(*number) } else { None }
            })
        };
        let is_numbered = leads().eq(1..=self.lines) || leads().eq(0..self.lines);
        let (mut moves, mut count) = (Vec::with_capacity(self.moves.len()), 1);
        for &written in &self.moves {
            match written {
                Written::Lead(..) if is_numbered && self.lines > 1 => {}
                Written::Lead(number @ 1.., true) | Written::Lead(number @ 1, _) => {
                    count = number as usize
                }
                Written::Lead(number, _) => {
                    let reason =
                        format!("{number} neither numbers its line in turn nor counts one move");
                    return Err(MovesError::Unreadable { line: self.line, reason });
                }
                _ if moves.len() + count > MAX_MOVES => return Err(MovesError::TooLong),
                _ => moves.extend(std::iter::repeat_n(written, std::mem::replace(&mut count, 1))),
            }
        }
        Ok(moves)
    }
}

impl Grammar for List<'_> {
    type Move = Written;

    fn parse(&self, text: &mut Text, moves: &mut Vec<Written>) -> bool {
        Parser::new(self.notation, self.budget, moves).sentence(text).is_some()
    }

    fn count(moves: &[Written]) -> usize {
        moves.len() - usize::from(matches!(moves, [Written::Lead(..), _, ..]))
    }

    fn likeness(&self, text: Text) -> Likeness {
        grammar::likeness(self.notation, text)
    }

    fn push(&mut self, moves: Vec<Written>, line: u64) {
        self.lines += u32::from(
            self.moves.is_empty()
                || line != self.line
                || matches!(moves[..], [Written::Lead(..), ..]),
        );
        self.moves.extend(moves);
        self.line = line;
    }

    fn progress(&self) -> u64 {
        self.moves.len() as u64
    }

    fn includes(&self, sketch: &Self) -> bool {
        let (Ok(own), Ok(sketch)) = (self.finish(), sketch.finish()) else { return false };
        let way = |it| if let Written::Action(it) = it { it.direction() } else { it.direction() };
        let mut own = own.into_iter().map(way);
        sketch.into_iter().all(|it| own.any(|next| next == way(it)))
    }

    fn is_same(&self, other: &Self) -> bool {
        let ways = |list: &Self| {
            let way = |it: Written| it.direction().ok_or(it);
            list.finish().map(|moves| Vec::from_iter(moves.into_iter().map(way)))
        };
        ways(self).is_ok_and(|own| ways(other) == Ok(own))
    }
}
