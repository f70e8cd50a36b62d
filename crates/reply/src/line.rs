//! What a grammar is shown: a line of words, numbers and marks.

use std::ops::Range;

/// The most characters of a line to quote in a message.
const QUOTED_CHARS: usize = 60;

/// What a token is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A run of ASCII letters, with any apostrophe inside it. A very long one comes in pieces.
    Word,
    /// A run of digits. One too large is `u64::MAX`.
    Number(u64),
    /// Any other character. Every spelling of an arrow is one of `←↑→↓`, of a dash `-`, of a
    /// multiplication sign `×`, of an ellipsis `…`, and of a bullet `•`.
    Mark(char),
}

/// A word, a number or a mark.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    /// What it is.
    pub kind: Kind,
    /// Its line in the reply, from 1.
    pub line: u64,
    /// Whether space or markup comes before it.
    pub spaced: bool,
    span: Range<usize>,
}

/// A line of a reply, without its markup.
#[derive(Clone, Debug, Default)]
pub struct Line {
    /// Its tokens.
    pub tokens: Vec<Token>,
    /// Whether it starts with a Markdown heading's `#`.
    pub is_heading: bool,
    /// Whether it starts in bold.
    pub is_bold: bool,
    /// How many bytes of space it starts with.
    pub indent: usize,
    /// Whether its first tokens are not the start of a line, but follow an earlier piece.
    pub is_continued: bool,
    /// Whether it is a piece of a long line, with more to come.
    pub is_cut: bool,
    /// Whether the piece is cut between two items of a list, so that no token need be carried.
    pub is_between_items: bool,
    /// Whether the answer ends with it.
    pub is_last: bool,
    text: String,
}

impl Line {
    /// How one of its tokens is spelt.
    pub fn text(&self, token: &Token) -> &str {
        self.text.get(token.span.clone()).unwrap_or_default()
    }

    /// Whether `token` is one of `words`, in any case.
    pub fn is_word(&self, token: &Token, words: &[&str]) -> bool {
        token.kind == Kind::Word
            && words.iter().any(|word| word.eq_ignore_ascii_case(self.text(token)))
    }

    /// Whether it ends in a colon.
    pub fn ends_in_colon(&self) -> bool {
        !self.is_cut && self.tokens.last().is_some_and(|token| token.kind == Kind::Mark(':'))
    }

    /// The text from the token at `index` on, cut to a length that suits a message.
    pub fn quote(&self, index: usize) -> String {
        let start = self.tokens.get(index).map_or(self.text.len(), |token| token.span.start);
        self.text.get(start..).unwrap_or_default().chars().take(QUOTED_CHARS).collect()
    }

    pub(crate) fn push(&mut self, kind: Kind, source: &[u8], line: u64, spaced: bool) {
        if spaced {
            self.text.push(' ');
        }
        let start = self.text.len();
        match kind {
            Kind::Mark(mark) if !source.is_ascii() => self.text.push(mark),
            _ => self.text.extend(source.iter().map(|&byte| char::from(byte))),
        }
        self.tokens.push(Token { kind, line, spaced, span: start..self.text.len() });
    }

    /// Drops all but the first `count` tokens.
    pub(crate) fn truncate(&mut self, count: usize) {
        self.tokens.truncate(count);
        self.text.truncate(self.tokens.last().map_or(0, |token| token.span.end));
    }

    /// Drops the first `count` tokens.
    pub(crate) fn advance(&mut self, count: usize) {
        self.tokens.drain(..count);
        let start = self.tokens.first().map_or(self.text.len(), |token| token.span.start);
        self.text.drain(..start);
        for Token { span, .. } in &mut self.tokens {
            *span = span.start - start..span.end - start;
        }
    }
}
