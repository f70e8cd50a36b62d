//! Finds the answer in a reply by a person or a language model.
//!
//! [`read`] chooses one span of the reply: the last answer tag that holds moves, or else the last
//! marked answer, or else the last list. A puzzle's [`Grammar`] must then parse every sentence of
//! it. The choice never depends on whether the moves are legal.
//!
//! # Lists
//!
//! A list may be broken by blank lines, pictures and remarks. It continues after prose only if the
//! prose names no move and the steps' numbers carry on. It continues under a heading such as
//! `Phase 2` only if it began under one. Two attempts are never joined.
//!
//! A table or an object may have columns for the step, the move, its count, the disc, the two pegs,
//! the state and notes. A column of another name may hold only a word that is no move. The state is
//! a picture, and is not checked.
//!
//! After `Reason:`, `Explanation:`, `Check:` or `State:`, the rest of the sentence or JSON string is
//! ignored, unless it is nothing but one more move, which is a fault. All that comes before a closing
//! tag of reasoning that was never opened is ignored too.
//!
//! # Doubt
//!
//! Without tags, a reply has a [`Fault`] if:
//!
//! - what follows the answer takes it back, as `Wait, that's wrong` does, and no other comes after;
//! - what follows leaves it in doubt (see below);
//! - it gives two answers that differ, and nothing shows that the second replaces the first;
//! - its only moves are an example or a guess: `Valid moves: ...`, `Maybe the answer is ...`;
//! - it is cut off in mid-thought;
//! - a sentence in the paragraph of an unmarked list names a move and cannot be read;
//! - an earlier paragraph makes such a move, and the list has no heading;
//! - a list starts at step 2 or with `Then`, or skips a number.
//!
//! A sentence leaves the answer in doubt if it makes a further move, as `Hop left.` does, or is in
//! a language other than English or Chinese. It does so too if it has two of four signs: it is short,
//! names nothing in the puzzle, speaks of the writer, or denies or hedges. So `Uh oh.` is refused,
//! but not a courtesy or a claim of success.
//!
//! # Second answers
//!
//! A second answer replaces the first after words that take it back, such as `Let me start over`.
//! It does so too if its mark is stronger: `Final answer:` or `\boxed` after `Answer:`, or any of
//! these after a bare list. Otherwise it needs about a dozen words of prose between the two, and a
//! mark or numbered steps.
//!
//! A list under a heading such as `Check:` never replaces the answer. Steps or bullets that walk
//! through a marked answer need not give all of it.
//!
//! # The code
//!
//! The text goes through `lex`, `scanner`, `record`, `sentence`, `lists` and `choice`, in that order.

mod choice;
mod lex;
mod lists;
mod prose;
mod record;
mod scanner;
mod sentence;
mod text;
#[rustfmt::skip]
mod words;

use std::io::{self, Read};
use std::str::FromStr;

use self::scanner::Scanner;
pub use self::text::Text;
pub use self::words::{Place, Size, Word};

/// Reading stops after so many bytes without a good move, or words in a line that cannot be cut.
const MAX_IDLE_BYTES: usize = 16 << 20;
const MAX_LINE_WORDS: usize = 1 << 21;
const BUFFER_BYTES: usize = 1 << 18;

/// A puzzle's closed grammar, together with the moves of one list. Equal lists have the same moves.
pub trait Grammar: Clone + PartialEq {
    /// A move as it is written.
    type Move;

    /// Parses a sentence into `moves`, or fails with `text` left at the fault. A sentence may hold
    /// no moves, as a picture of the puzzle does. The result must not depend on what was pushed.
    fn parse(&self, text: &mut Text, moves: &mut Vec<Self::Move>) -> Option<()>;

    /// Whether a sentence that does not parse seems to name a move.
    fn names_move(&self, text: Text) -> bool;

    /// Adds the moves of a sentence on `line` to the list.
    fn push(&mut self, moves: Vec<Self::Move>, line: u64);

    /// How many good moves the list has. Reading stops if this stands still for too long.
    fn progress(&self) -> u64;

    /// A short cut for bulk input: takes moves that need no tokens from the start of a line, or from
    /// after a comma, and adds them. Returns how many lines ended.
    fn skim(&mut self, _text: &mut &[u8], _after_comma: bool) -> u64 {
        0
    }
}

/// Where the answer must stand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum AnswerIn {
    /// Anywhere.
    #[default]
    Any,
    /// In `<answer>` tags.
    Tags,
    /// In `\boxed{...}`.
    Boxed,
}

impl FromStr for AnswerIn {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name {
            "any" => Ok(Self::Any),
            "tags" => Ok(Self::Tags),
            "boxed" => Ok(Self::Boxed),
            _ => Err("the answer can be in any, tags or boxed"),
        }
    }
}

/// How the answer was chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FoundIn {
    /// It is in `<answer>` tags.
    Tags,
    /// It is in `\boxed{...}`.
    Boxed,
    /// It follows a label such as `Answer:`.
    Label,
    /// It is the last list of moves.
    List,
}

impl FoundIn {
    /// `tags`, `boxed`, `label` or `list`.
    pub fn name(self) -> &'static str {
        ["tags", "boxed", "label", "list"][self as usize]
    }
}

/// Why a reply cannot be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// Its line, from 1, or 0 if the fault is of the whole text.
    pub line: u64,
    /// What is wrong.
    pub reason: String,
}

/// The span that was chosen.
#[derive(Clone, Debug)]
pub struct Answer<G> {
    /// Its moves, as far as they could be read.
    pub moves: G,
    /// How it was chosen, unless none was.
    pub found_in: Option<FoundIn>,
    /// What makes the reply malformed, if anything does.
    pub fault: Option<Fault>,
}

impl<G: Clone> Answer<G> {
    fn new(blank: &G, fault: Option<Fault>) -> Self {
        Answer { moves: blank.clone(), found_in: None, fault }
    }
}

/// Reads a reply in UTF-8, in linear time and bounded memory. `input` needs no buffering.
///
/// Each list starts as a clone of `blank`. Without `answer_in` the text is all answer, so that
/// nothing is chosen and nothing is passed over. The only errors are those of `input`.
pub fn read<G: Grammar>(
    mut input: impl Read,
    blank: &G,
    answer_in: Option<AnswerIn>,
) -> io::Result<Answer<G>> {
    let mut scanner = Scanner::new(blank, answer_in, 1);
    let (mut buffer, mut progress, mut idle) = (Vec::new(), 0, 0);
    let (line, reason) = loop {
        // Always a full buffer, so that the result cannot depend on how the text arrives.
        let room = BUFFER_BYTES - buffer.len();
        let is_last = input.by_ref().take(room as u64).read_to_end(&mut buffer)? < room;
        let used = scanner.scan(&buffer, buffer.len() - if is_last { 0 } else { lex::LOOKAHEAD });
        buffer.drain(..used);
        let before = std::mem::replace(&mut progress, scanner.lists().progress());
        idle = if progress == before { idle + used } else { 0 };
        if scanner.unread().len() > MAX_LINE_WORDS {
            let advice = "put commas or line ends between the moves";
            let reason = format!("the line has over {MAX_LINE_WORDS} words: {advice}");
            break (scanner.unread().line(), reason);
        } else if is_last {
            return Ok(scanner.finish());
        } else if idle > MAX_IDLE_BYTES {
            break (0, "the text goes on for over 16 MiB with no moves".into());
        }
    };
    Ok(Answer { fault: Some(Fault { line, reason }), ..scanner.finish() })
}
