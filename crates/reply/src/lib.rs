//! Finds the answer in a reply by a person or a language model. It knows no puzzle.
//!
//! [`read`] strips Markdown, LaTeX, HTML and JSON quoting, leaves out reasoning and comments, and
//! shows what is left to a puzzle's [`Grammar`], a [`Line`] of tokens at a time. Wherever the reply
//! starts its answer afresh, so does the grammar, and the last answer is the one returned.
//!
//! ```
//! use reply::{Grammar, Kind, Line, Progress};
//!
//! #[derive(Default)]
//! struct Numbers(Vec<u64>);
//!
//! impl Grammar for Numbers {
//!     fn read(&mut self, line: &Line) -> usize {
//!         for token in &line.tokens {
//!             if let Kind::Number(number) = token.kind {
//!                 self.0.push(number);
//!             }
//!         }
//!         line.tokens.len()
//!     }
//!
//!     fn progress(&self) -> Progress {
//!         Progress { moves: self.0.len() as u64, ..Progress::default() }
//!     }
//! }
//!
//! let text = r"<think>1, or 2?</think> Not 3. <answer>**4**, $\text{5}$</answer>";
//! assert_eq!(reply::read(text.as_bytes(), Numbers::default)?.answer.0, [4, 5]);
//! # Ok::<(), std::io::Error>(())
//! ```

mod cue;
mod finder;
mod lex;
mod line;

use std::io::{self, Read};

pub use line::{Kind, Line, Token};

/// How many bytes may go by without a move before the reply is given up.
pub const MAX_IDLE_BYTES: usize = 16 << 20;

/// How many bytes are read past a bad move, in case it was a draft and another answer follows.
pub const PATIENCE_BYTES: usize = 1 << 20;

/// A grammar may leave this many tokens of a line for its next call.
pub const MAX_CARRIED_TOKENS: usize = 128;

const BUFFER_BYTES: usize = 1 << 17;

/// Reads the moves of one answer.
pub trait Grammar {
    /// Reads a line, or a piece of a long one, and returns how many tokens it is done with.
    ///
    /// The rest, up to [`MAX_CARRIED_TOKENS`], come again at the start of the next call, unless the
    /// line [`is_last`](Line::is_last). A blank line has no tokens.
    fn read(&mut self, line: &Line) -> usize;

    /// How far the answer has got.
    fn progress(&self) -> Progress;

    /// A short cut for bulk input: reads whole lines of a form that needs no tokens from the start
    /// of `text`, which starts line number `line`. Returns how many bytes and lines that was.
    fn skim(&mut self, _text: &[u8], _line: u64) -> (usize, u64) {
        (0, 0)
    }

    /// Whether `text`, which follows `],` in a very long line, goes on with items that
    /// [`skim_items`](Self::skim_items) would take. The tokens before it then come as a line that
    /// [`is_between_items`](Line::is_between_items).
    fn can_skim_items(&self, _text: &[u8]) -> bool {
        false
    }

    /// As [`skim`](Self::skim), in the middle of line number `line`: reads whole items of a list,
    /// each with its comma, and returns how many bytes that was.
    fn skim_items(&mut self, _text: &[u8], _line: u64) -> usize {
        0
    }

    /// Shows what follows a label such as `Check:` on its line. It is no part of the answer, but
    /// the grammar may object if it looks too much like one.
    fn remark(&mut self, _line: &Line) {}
}

/// How far an answer has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// How many moves have been given, a bad one included.
    pub moves: u64,
    /// Whether the moves were only talked of, in prose. They then replace no list of moves.
    pub is_talk: bool,
    /// Whether a move was bad, so that reading on cannot mend this answer.
    pub failed: bool,
    /// Whether the answer could end here, so that an explanation below it is no part of it.
    pub may_end: bool,
}

impl Progress {
    /// An answer replaces an earlier one of no more weight.
    fn weight(self) -> u8 {
        if self.moves == 0 { 0 } else { 2 - u8::from(self.is_talk) }
    }
}

/// The result of [`read`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Found<G> {
    /// The grammar that read the last answer.
    pub answer: G,
    /// Whether the reply had reasoning in tags such as `<think>`, which was left out.
    pub had_reasoning: bool,
    /// The line of the answer's `<answer>` tag, if it has one.
    pub tag_line: Option<u64>,
    /// Whether reading stopped after [`MAX_IDLE_BYTES`] without a move.
    pub gave_up: bool,
}

impl<G> Found<G> {
    /// Says why there is no answer, for when the grammar found no move.
    pub fn why_empty(&self) -> String {
        match self.tag_line {
            _ if self.gave_up => {
                format!("the text goes on for over {} MiB with no moves", MAX_IDLE_BYTES >> 20)
            }
            Some(line) => format!("the <answer> at line {line} holds no moves"),
            None if self.had_reasoning => "the text holds no moves outside its reasoning".into(),
            None => "the text holds no moves".into(),
        }
    }
}

/// Reads a reply in UTF-8, in linear time and constant memory. `input` needs no buffering.
///
/// `fresh` makes the grammar for each answer that is begun. The only errors are those of `input`.
pub fn read<G: Grammar>(mut input: impl Read, fresh: impl Fn() -> G) -> io::Result<Found<G>> {
    let mut finder = finder::Finder::new(fresh);
    let mut buffer = Vec::new();
    let (mut progress, mut idle) = (Progress::default(), 0);
    loop {
        // Always a full buffer, so that the result cannot depend on how the text arrives.
        let room = BUFFER_BYTES - buffer.len();
        let is_last = input.by_ref().take(room as u64).read_to_end(&mut buffer)? < room;
        let used = finder.scan(&buffer, buffer.len() - if is_last { 0 } else { lex::LOOKAHEAD });
        buffer.drain(..used);
        let before = std::mem::replace(&mut progress, finder.progress());
        idle = if progress == before { idle + used } else { 0 };
        if is_last || progress.failed && idle >= PATIENCE_BYTES {
            return Ok(finder.finish(false));
        }
        if idle > MAX_IDLE_BYTES {
            return Ok(finder.finish(true));
        }
    }
}
