//! Moves as people and language models write them. The `reply` crate finds the answer in a text.

mod list;
mod phrase;
mod sentence;
mod word;

use std::cell::Cell;

use reply::{Found, Grammar, Line, Progress};

use self::list::List;
use self::word::Word;
use crate::limits::{MAX_ENTRY_BYTES, MAX_MOVES};
use crate::{Moves, MovesError};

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
    /// If anything that looks like a move cannot be read, or there is text but no move.
    pub fn from_answer(text: &str) -> Result<Moves, MovesError> {
        if text.len() > MAX_ENTRY_BYTES {
            return Err(MovesError::TooMuchText);
        }
        let strict = text.parse::<Moves>();
        match &strict {
            Ok(_) if !is_list(text) => return strict,
            Err(MovesError::TooLong | MovesError::TooDeep) if !is_list(text) => return strict,
            Err(MovesError::Reverse) if !text.trim_end().ends_with([']', '>']) => return strict,
            _ => {}
        }
        let worded = read(text);
        match strict {
            // In one word of LURD, the place of a slip says more than its line does.
            Err(MovesError::Character { .. } | MovesError::BadCount) if worded.is_ok() => worded,
            Err(error) if is_one_word(text.trim()) => Err(error),
            _ => worded,
        }
    }
}

fn read(text: &str) -> Result<Moves, MovesError> {
    // Drafts are expanded too, so there is one limit for them all.
    let budget = Cell::new(4 * MAX_MOVES);
    let read = |numbered| {
        reply::read(text.as_bytes(), || List::new(numbered, &budget)).expect("a slice can be read")
    };
    let mut found = read(true);
    if found.answer.is_misnumbered() {
        found = read(false);
    }
    let why = found.why_empty();
    let steps =
        found.answer.finish().filter(|_| !found.gave_up).ok_or(MovesError::NoMoves { why })??;
    Ok(Moves { steps })
}

fn is_one_word(text: &str) -> bool {
    !text.starts_with('*')
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "()*".contains(c))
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
    reply::read(line.as_bytes(), Tally::default)
        .is_ok_and(|Found { answer, .. }| answer.moves > 0 && answer.others * 2 <= answer.moves)
}

/// How many words are moves, and how many have no place among moves.
#[derive(Default)]
struct Tally {
    moves: u64,
    others: u64,
}

impl Grammar for Tally {
    fn read(&mut self, line: &Line) -> usize {
        for word in word::words(line).0 {
            self.moves += u64::from(word.is_move());
            self.others += u64::from(matches!(word, Word::Unknown(_) | Word::Describes));
        }
        line.tokens.len()
    }

    fn progress(&self) -> Progress {
        Progress { moves: self.moves, ..Progress::default() }
    }
}
