//! What a grammar is shown: a run of tokens, which it takes from the front.

use crate::Fault;
use crate::Word::{self, *};

/// The most characters to quote in a message.
const QUOTED_CHARS: usize = 60;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub word: Word,
    /// Whether space or markup comes before it.
    pub spaced: bool,
    pub line: u64,
    /// Its place in the source of its [`Line`].
    pub span: (u32, u32),
}

/// A line of a reply without its markup, or a piece of a long one.
#[derive(Clone, Debug, Default)]
pub(crate) struct Line {
    pub tokens: Vec<Token>,
    pub source: String,
    /// Whether it starts with `#` or in bold.
    pub is_heading: bool,
    pub indent: usize,
}

impl Line {
    pub fn push(&mut self, word: Word, spelling: &str, line: u64, spaced: bool) {
        if spaced && !self.source.is_empty() {
            self.source.push(' ');
        }
        let start = self.source.len() as u32;
        self.source.push_str(spelling);
        self.tokens.push(Token { word, spaced, line, span: (start, self.source.len() as u32) });
    }

    pub fn text(&self) -> Text<'_> {
        Text { tokens: &self.tokens, source: &self.source }
    }
}

/// The tokens of a sentence that are still to be read.
#[derive(Clone, Copy, Debug)]
pub struct Text<'a> {
    pub(crate) tokens: &'a [Token],
    source: &'a str,
}

impl<'a> Text<'a> {
    /// How many tokens are left.
    pub fn len(self) -> usize {
        self.tokens.len()
    }

    /// Whether no token is left.
    pub fn is_empty(self) -> bool {
        self.tokens.is_empty()
    }

    /// The word at `index`, or [`End`].
    pub fn at(self, index: usize) -> Word {
        self.tokens.get(index).map_or(End, |token| token.word)
    }

    /// The last word, or [`End`].
    pub fn last(self) -> Word {
        self.at(self.len().wrapping_sub(1))
    }

    /// The next few words.
    pub fn peek<const N: usize>(self) -> [Word; N] {
        std::array::from_fn(|index| self.at(index))
    }

    /// All the words.
    pub fn words(self) -> impl DoubleEndedIterator<Item = Word> + ExactSizeIterator + Clone {
        self.tokens.iter().map(|token| token.word)
    }

    /// Whether any of `words` is in it.
    pub fn has(self, words: &[Word]) -> bool {
        self.words().any(|word| words.contains(&word))
    }

    /// How the token at `index` is spelt.
    pub fn spelling(self, index: usize) -> &'a str {
        let spelling =
            |token: &Token| self.source.get(token.span.0 as usize..token.span.1 as usize);
        self.tokens.get(index).and_then(spelling).unwrap_or_default()
    }

    /// Whether there is a token at `index`, with nothing between it and the one before.
    pub fn is_joined(self, index: usize) -> bool {
        self.tokens.get(index).is_some_and(|token| !token.spaced)
    }

    /// Whether nothing comes before it on its line.
    pub fn starts_line(self) -> bool {
        self.tokens.first().is_some_and(|token| token.span.0 == 0)
    }

    /// The line of the reply that the next token is on, from 1.
    pub fn line(self) -> u64 {
        self.tokens.first().map_or(0, |token| token.line)
    }

    /// The first `count` tokens, or all that there are.
    pub fn before(self, count: usize) -> Text<'a> {
        Text { tokens: &self.tokens[..count.min(self.len())], ..self }
    }

    /// All but the first `count` tokens.
    pub fn after(self, count: usize) -> Text<'a> {
        Text { tokens: &self.tokens[count.min(self.len())..], ..self }
    }

    /// Takes `count` tokens.
    pub fn skip(&mut self, count: usize) {
        *self = self.after(count);
    }

    /// Takes the next word if it is one of `words`.
    pub fn eat(&mut self, words: &[Word]) -> bool {
        let is_next = words.contains(&self.at(0));
        self.skip(is_next.into());
        is_next
    }

    /// Takes the next word if it is one of `marks`.
    pub fn eat_mark(&mut self, marks: &str) -> bool {
        let is_next = self.at(0).is(marks);
        self.skip(is_next.into());
        is_next
    }

    /// Runs `parser`, and takes nothing if it fails.
    pub fn attempt<T>(&mut self, parser: impl FnOnce(&mut Text<'a>) -> Option<T>) -> Option<T> {
        let mut rest = *self;
        parser(&mut rest).inspect(|_| *self = rest)
    }

    /// The index of the first token outside all brackets for which `test` holds, or the length.
    /// A closing bracket with no partner is outside.
    pub fn find_outside(self, test: impl Fn(usize) -> bool) -> usize {
        let mut depth = 0usize;
        let is_found = |&index: &usize| {
            let (is_found, word) = (depth == 0 && test(index), self.at(index));
            depth += usize::from(word.is("([{"));
            depth = depth.saturating_sub(word.is(")]}").into());
            is_found
        };
        (0..self.len()).find(is_found).unwrap_or(self.len())
    }

    /// Takes a pair of brackets that opens with one of `marks`, and returns what is in it.
    pub fn bracketed(&mut self, marks: &str) -> Option<Text<'a>> {
        let inside = self.at(0).is(marks).then(|| self.after(1))?;
        let end = inside.find_outside(|index| inside.at(index).is(")]}"));
        (end < inside.len()).then(|| self.skip(end + 2))?;
        Some(inside.before(end))
    }

    /// Takes a remark on the move before, and returns it for the grammar to look for moves in: one in
    /// parentheses, or a clause such as `so that it is free`. If it `may_dash`, also one after a dash
    /// or a colon. No remark doubts the move, counts it or goes on to another.
    pub fn remark(&mut self, may_dash: bool) -> Option<Text<'a>> {
        let opens = |word| matches!(word, Because | Which | To | On | From);
        let mut rest = *self;
        let remark = rest.bracketed("(").or_else(|| {
            let has_mark =
                self.at(0) == Mark(',') && opens(self.at(1)) || may_dash && self.at(0).is("-:→");
            let text = (has_mark || opens(self.at(0))).then(|| self.after(has_mark.into()))?;
            let end = text.find_outside(|index| match text.after(index).peek() {
                [Mark(','), next] => !opens(next) && !matches!(next, Other | Peg),
                [And, next] => !matches!(next, Other | The),
                [word, _] => word == Then || word.is(";.)]}"),
            });
            rest = text.after(end);
            (end > 0).then(|| text.before(end))
        })?;
        let is_count = (0..remark.len()).any(|index| remark.after(index).opens_with_count())
            || matches!(remark.peek(), [Number(_), next] if next != Mark(','));
        let is_doubt =
            remark.has(&[Vague, Maybe, Then, Not, Actually, Several, Mark('…'), Mark('?')]);
        (!is_count && !is_doubt && !remark.takes_back()).then(|| *self = rest)?;
        // A relative clause describes the moves, and may name them.
        Some(remark.before(if remark.at(0) == Which { 0 } else { usize::MAX }))
    }

    /// A fault that quotes its start.
    pub(crate) fn fault(self, predicate: &str) -> Fault {
        let spelt = |index| [if self.is_joined(index) { "" } else { " " }, self.spelling(index)];
        let text: String = (0..self.len().min(QUOTED_CHARS)).flat_map(spelt).collect();
        let quote: String = text.trim_start().chars().take(QUOTED_CHARS).collect();
        Fault { line: self.line(), reason: format!("\"{quote}\" {predicate}") }
    }

    pub(crate) fn unread(self) -> Fault {
        self.fault("cannot be read as moves")
    }
}
