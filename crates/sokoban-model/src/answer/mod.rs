//! Moves as people and language models write them. The `reply` crate finds the answer in a text.

mod grammar;

use reply::{AnswerIn, Fault, FoundIn, Grammar, Text};

use self::grammar::{Budget, Written};
use crate::limits::{MAX_ENTRY_BYTES, MAX_MOVES};
use crate::{Action, Moves, MovesError, Notation, Reading, Step};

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
        _ => written.direction().map(|direction| Step { direction, push: false }),
    };
    moves.into_iter().filter_map(step).collect()
}

/// The actions of a reply in `notation`, and where they were found.
pub(crate) fn actions(text: &str, notation: Notation, answer_in: AnswerIn) -> Reading {
    let (moves, found_in) = read(text, notation, Some(answer_in));
    let actions = |moves: Vec<Written>| {
        // Bare directions are lmgame's walks only to a writer who also names its other actions.
        let is_own = |it: &Written| matches!(it, Written::Named(Action::Push(_)) | Written::Own(_));
        let is_lmgame = notation == Notation::Lmgame && moves.iter().any(is_own);
        let action = |written| match written {
            Written::Named(action) if is_lmgame => Some(action),
            Written::Own(action) => Some(action),
            _ => written.direction().map(Action::Step),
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
    let may_be_bare = answer_in.is_none_or(|place| place == AnswerIn::Any) && !is_list(text);
    let slip = match may_be_bare.then(|| text.parse::<Moves>()) {
        Some(Ok(moves)) => {
            let found_in = (!moves.is_empty()).then_some(FoundIn::List);
            return (Ok(moves.steps.into_iter().map(Written::Sign).collect()), found_in);
        }
        Some(Err(error @ (MovesError::TooLong | MovesError::TooDeep))) => {
            return (Err(error), None);
        }
        Some(Err(error @ MovesError::Reverse)) if is_reverse(text) => return (Err(error), None),
        // In one word of LURD, the place of a slip says more than its line does.
        strict => strict.and_then(Result::err).filter(|_| is_one_word(text.trim())),
    };
    // Drafts are expanded too, so they all share one budget.
    let budget = Budget { left: (4 * MAX_MOVES).into(), exceeded: None.into() };
    let blank = List { notation, budget: &budget, moves: Vec::new(), lines: 0, line: 0 };
    let answer = reply::read(text.as_bytes(), &blank, answer_in).expect("a slice can be read");
    let moves = match answer.fault {
        None => answer.moves.finish(),
        Some(fault) => Err(budget.exceeded.take().or(slip).unwrap_or(fault.into())),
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
fn is_reverse(text: &str) -> bool {
    !text.trim_end().ends_with([']', '>'])
        && text.replace(['[', ']', '<', '>'], "").parse::<Moves>().is_ok()
}

fn is_one_word(text: &str) -> bool {
    let letters = text.matches(|c| "lurdLURD".contains(c)).count();
    text.chars().all(|c| c.is_ascii_alphanumeric() || "()*".contains(c))
        && letters * 2 >= text.len()
}

/// Whether text that may be LURD is rather a list: `1 R`, `2 R` on lines of their own, or `* R`.
fn is_list(text: &str) -> bool {
    let lines = || text.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty());
    let numbers = || lines().map(|line| line.split_once([' ', '\t'])?.0.parse::<usize>().ok());
    let counts_from = |first| numbers().zip(first..).all(|(number, due)| number == Some(due));
    lines().nth(1).is_some() && (counts_from(0) || counts_from(1))
        || text.trim_start().starts_with("* ")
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
        let lead = |it: &Written| if let Written::Lead(number) = *it { Some(number) } else { None };
        let counts_from = |first| self.moves.iter().filter_map(lead).eq(first..first + self.lines);
        let is_numbered = self.lines > 1 && (counts_from(0) || counts_from(1));
        let (mut moves, mut count) = (Vec::with_capacity(self.moves.len()), None);
        for &written in &self.moves {
            let times = count.take().unwrap_or(1);
            match written {
                Written::Lead(_) if is_numbered => {}
                Written::Lead(number) => count = Some(number as usize),
                _ if moves.len().saturating_add(times) > MAX_MOVES => {
                    return Err(MovesError::TooLong);
                }
                _ => moves.extend(std::iter::repeat_n(written, times)),
            }
        }
        Ok(moves)
    }
}

impl PartialEq for List<'_> {
    fn eq(&self, other: &Self) -> bool {
        let ways = |list: &Self| {
            Some(Vec::from_iter(list.finish().ok()?.into_iter().map(Written::direction)))
        };
        ways(self) == ways(other)
    }
}

impl Grammar for List<'_> {
    type Move = Written;

    fn parse(&self, text: &mut Text, moves: &mut Vec<Written>) -> Option<()> {
        grammar::sentence(self.notation, self.budget, text, moves)
    }

    fn names_move(&self, text: Text) -> bool {
        grammar::names_move(text)
    }

    fn push(&mut self, moves: Vec<Written>, line: u64) {
        self.lines += u32::from(line != self.line || matches!(moves[..], [Written::Lead(_), ..]));
        self.moves.extend(moves);
        self.line = line;
    }

    fn progress(&self) -> u64 {
        self.moves.len() as u64
    }
}
