//! Finds the answer in a reply by a person or a language model.
//!
//! [`read`] chooses one span of the reply: the last answer tag that holds moves, or else the last
//! marked answer, or else the last list. A puzzle's [`Grammar`] must then parse every sentence of
//! it. The choice never depends on whether the moves are legal.

mod lex;
mod lists;
mod prose;
mod record;
mod scanner;
mod text;
#[rustfmt::skip]
mod words;

use std::io::{self, Read};
use std::str::FromStr;

use self::scanner::Scanner;
pub use self::text::Text;
pub use self::words::{Place, Size, WORDS, Word};

/// How many bytes may go by without a good move before the reply is given up.
pub const MAX_IDLE_BYTES: usize = 16 << 20;

const BUFFER_BYTES: usize = 1 << 18;

/// A puzzle's closed grammar, together with the moves of one list.
pub trait Grammar: Clone {
    /// A move as it is written.
    type Move;

    /// Parses a sentence into `moves`, and says whether that took all of `text`. If not, `text` is
    /// left at the fault. A sentence may hold no moves, as a picture of the puzzle does. The result
    /// must not depend on the moves that were pushed.
    fn parse(&self, text: &mut Text, moves: &mut Vec<Self::Move>) -> bool;

    /// How many moves a sentence gives, where some of what was parsed is not one.
    fn count(moves: &[Self::Move]) -> usize {
        moves.len()
    }

    /// How much a sentence that does not parse looks like moves.
    fn likeness(&self, text: Text) -> Likeness;

    /// Adds the moves of a sentence on `line` to the list.
    fn push(&mut self, moves: Vec<Self::Move>, line: u64);

    /// How many good moves the list has. Reading stops if this stands still for too long.
    fn progress(&self) -> u64;

    /// Whether two lists are the same moves.
    fn is_same(&self, other: &Self) -> bool;

    /// Whether the list has all the moves of a `sketch`, in their order.
    fn includes(&self, sketch: &Self) -> bool {
        self.is_same(sketch)
    }

    /// A short cut for bulk input: takes moves of a form that needs no tokens, adds them, and
    /// returns how many lines ended. It takes whole lines or, `after_comma`, items with their commas.
    fn skim(&mut self, _text: &mut &[u8], _after_comma: bool) -> u64 {
        0
    }
}

/// How much a sentence looks like moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// It names no move.
    None,
    /// It names a move among other words.
    Talk,
    /// It is a list of moves with a slip in it.
    List,
    /// It is moves, which only [`Grammar::parse`] can tell.
    Moves,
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
    /// Its line, from 1, or 0 if the fault is that there are no moves.
    pub line: u64,
    /// What is wrong.
    pub reason: String,
}

impl Fault {
    fn quoting(text: Text, predicate: &str) -> Fault {
        Fault { line: text.line(), reason: format!("\"{}\" {predicate}", text.quote()) }
    }

    fn no_moves(reason: &str) -> Fault {
        Fault { line: 0, reason: reason.into() }
    }

    fn unread(text: Text) -> Fault {
        Fault::quoting(text, "cannot be read as moves")
    }
}

/// The span that was chosen.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer<G> {
    /// Its moves, as far as they could be read.
    pub moves: G,
    /// How it was chosen, unless none was.
    pub found_in: Option<FoundIn>,
    /// What makes the reply malformed, if anything does.
    pub fault: Option<Fault>,
}

impl<G: Clone> Answer<G> {
    fn new(blank: &G, found_in: Option<FoundIn>, fault: Option<Fault>) -> Self {
        Answer { moves: blank.clone(), found_in, fault }
    }
}

/// Shows `look` the words of one line, without its markup.
pub fn with_text<T>(line: &str, look: impl FnOnce(Text) -> T) -> T {
    let (mut rest, mut words) = (line.as_bytes(), text::Line::default());
    while !rest.is_empty() {
        let start = rest;
        if let lex::Lexeme::Token(word) = lex::next(&mut rest) {
            words.push(word, &String::from_utf8_lossy(&start[..start.len() - rest.len()]), 1, true);
        }
    }
    look(words.text())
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
    let (mut scanner, mut buffer, mut progress, mut idle) =
        (Scanner::new(blank, answer_in), vec![], 0, 0);
    while idle <= MAX_IDLE_BYTES {
        // Always a full buffer, so that the result cannot depend on how the text arrives.
        let room = BUFFER_BYTES - buffer.len();
        let is_last = input.by_ref().take(room as u64).read_to_end(&mut buffer)? < room;
        let used = scanner.scan(&buffer, buffer.len() - if is_last { 0 } else { lex::LOOKAHEAD });
        if is_last {
            return Ok(scanner.finish());
        }
        buffer.drain(..used);
        let before =
            std::mem::replace(&mut progress, scanner.lists().moves().map_or(0, G::progress));
        idle = if progress == before { idle + used } else { 0 };
    }
    let reason = format!("the text goes on for over {} MiB with no moves", MAX_IDLE_BYTES >> 20);
    Ok(Answer { fault: Some(Fault::no_moves(&reason)), ..scanner.finish() })
}
