//! From a reply's lexemes to its lines, leaving out reasoning and comments, and seeing to its tags.

use crate::Word::{self, *};
use crate::lex::{self, Lexeme};
use crate::lists::Lists;
use crate::text::Line;
use crate::{Answer, AnswerIn, Fault, FoundIn, Grammar, Text};

/// A longer line is cut between two items.
const PIECE_TOKENS: usize = 1 << 10;

/// Where the scanner is in the text.
#[derive(Default)]
struct Place {
    line: Line,
    /// What opened each `{`: itself, `\boxed`, or another command.
    braces: Vec<Word>,
    /// How many brackets are open, of those on this line or those that it hangs in.
    depth: usize,
    /// The depth of a bracket that ended its line. Until it closes, lines are run together.
    hanging: Option<usize>,
    /// The depth of the key that names the answer in an object.
    member: Option<usize>,
    spaced: bool,
    /// Whether there has been more than space on this line of the file.
    has_text: bool,
    in_comment: bool,
    in_reasoning: bool,
    had_reasoning: bool,
}

pub(crate) struct Scanner<'g, G> {
    /// `None` if the text is all answer.
    answer_in: Option<AnswerIn>,
    outside: Lists<'g, G>,
    /// The lists in the answer tag that is open, and the last tag that holds moves.
    inside: Option<Lists<'g, G>>,
    tagged: Option<Answer<G>>,
    number: u64,
    /// Whether there has been anything but brackets and the label of an answer.
    has_content: bool,
    at: Place,
}

impl<'g, G: Grammar> Scanner<'g, G> {
    /// A scanner at the start of line `number`.
    pub fn new(blank: &'g G, answer_in: Option<AnswerIn>, number: u64) -> Self {
        let outside = Lists::new(blank, answer_in.is_none());
        let (inside, tagged, has_content, at) = Default::default();
        Self { answer_in, outside, inside, tagged, number, has_content, at }
    }

    /// The words that have not been handed on.
    pub fn unread(&self) -> Text<'_> {
        self.at.line.text()
    }

    pub fn lists(&mut self) -> &mut Lists<'g, G> {
        self.inside.as_mut().unwrap_or(&mut self.outside)
    }

    /// Reads everything that starts before `end`, and returns where it stopped.
    pub fn scan(&mut self, text: &[u8], end: usize) -> usize {
        let mut rest = text;
        while text.len() - rest.len() < end {
            let (start, at) = (rest, &self.at);
            if at.line.tokens.is_empty()
                && !at.in_reasoning
                && !at.in_comment
                && at.hanging.is_none()
            {
                // A long line is handed on in pieces, most of which end with a comma.
                let after_comma = at.has_text;
                let list = self.lists().bulk(after_comma);
                self.number += list.map_or(0, |list| list.skim(&mut rest, after_comma));
            }
            if rest.len() == start.len() {
                let lexeme = lex::next(&mut rest);
                self.see(lexeme, &start[..start.len() - rest.len()], rest);
            }
        }
        text.len() - rest.len()
    }

    fn see(&mut self, lexeme: Lexeme, spelling: &[u8], rest: &[u8]) {
        let (last, length) = (self.at.line.text().last(), self.at.line.tokens.len());
        let takes_tags = matches!(self.answer_in, Some(AnswerIn::Any | AnswerIn::Tags));
        let at = &mut self.at;
        match lexeme {
            Lexeme::Newline => return self.newline(rest),
            Lexeme::Space => {
                at.line.indent += if at.has_text || length > 0 { 0 } else { spelling.len() };
                return at.spaced = true;
            }
            // A chat template has written the opening tag, so all so far was reasoning.
            Lexeme::Think(false) if !at.in_reasoning => {
                *self = Self::new(self.outside.blank, self.answer_in, self.number);
                self.at.had_reasoning = true;
            }
            Lexeme::Think(opens) => {
                (at.in_reasoning, at.had_reasoning) = (opens, true);
                self.end_paragraph();
            }
            _ if at.in_reasoning => {}
            Lexeme::Tag(opens) if takes_tags => {
                self.close_tag(!opens);
                self.inside = opens.then(|| Lists::new(self.outside.blank, true));
                self.at.braces.clear();
            }
            Lexeme::Tag(_) | Lexeme::Paragraph => self.end_paragraph(),
            Lexeme::Break => self.end_line(),
            _ if at.in_comment && lexeme != Lexeme::Token(Restart) => {}
            Lexeme::Token(word) => self.token(word, spelling, rest),
            Lexeme::Key(answer) => self.key(answer),
            Lexeme::Hash | Lexeme::Bold if length == 0 && at.depth == 0 => {
                at.line.is_heading = true;
            }
            // As in `Step # 2`, a table's `| # |`, and `1 # A-C`.
            Lexeme::Hash if matches!(last, Step | Move | Disc | Peg | Mark('|')) => {}
            Lexeme::Hash if rest.first().is_some_and(u8::is_ascii_digit) => at.spaced = true,
            Lexeme::Hash if length == 1 && matches!(last, Number(_)) => {
                self.token(Mark(':'), b":", rest)
            }
            Lexeme::Hash | Lexeme::Comment => at.in_comment = true,
            Lexeme::Markup if length == 0 && spelling == b"*" && rest.starts_with(b" ") => {
                self.token(Mark('•'), spelling, rest)
            }
            Lexeme::Bold | Lexeme::Markup => at.spaced = true,
            Lexeme::Group => at.braces.push(Other),
        }
        self.at.has_text = true;
    }

    /// The member of an object that holds the answer gets a line to itself, and the rest are notes.
    fn key(&mut self, answer: Option<Word>) {
        let (depth, is_after) =
            (self.at.depth, self.at.member.is_some_and(|it| self.at.depth <= it));
        if is_after || answer.is_some() && self.at.member.is_none() {
            self.at.line.tokens.truncate(if is_after { usize::MAX } else { 0 });
            self.flush();
            self.at.member = answer.map(|_| depth);
            self.at.line.push(answer.unwrap_or(Note), "answer", self.number, true);
            self.at.line.push(Mark(':'), ":", self.number, false);
        }
        self.at.spaced = true;
    }

    fn token(&mut self, word: Word, spelling: &[u8], rest: &[u8]) {
        self.has_content |= !word.is("[](){},:=") && !matches!(word, Answer | Moves | Boxed);
        let closed = if word == Mark('}') { self.at.braces.pop() } else { None };
        if word == Boxed || closed == Some(Boxed) {
            self.end_line();
        }
        self.at.braces.extend(Some(word).filter(|it| matches!(it, Mark('{') | Boxed)));
        let at = &mut self.at;
        let last = at.line.text().last();
        match (word, closed) {
            (_, Some(Boxed)) => return self.lists().seal(),
            (_, Some(Other)) => return at.spaced = true,
            (Boxed, _) => {
                at.line.push(Boxed, "boxed", self.number, true);
                return at.line.push(Mark(':'), ":", self.number, false);
            }
            // Chinese has no spaces, so a run of it that is not known is one word.
            (Other, _) if last == Other && !at.spaced && !spelling.is_ascii() => return,
            _ => at.line.push(word, &String::from_utf8_lossy(spelling), self.number, at.spaced),
        }
        at.depth = (at.depth + usize::from(word.is("([{"))).saturating_sub(word.is(")]}").into());
        at.hanging = at.hanging.filter(|&depth| at.depth >= depth);
        at.spaced = !spelling.is_ascii() && word.is(".,;:!?");
        if at.line.tokens.len() >= PIECE_TOKENS && is_between_items(at.line.text(), rest) {
            self.flush();
        }
    }

    fn newline(&mut self, rest: &[u8]) {
        let (at, text) = (&self.at, self.at.line.text());
        let indent = rest.iter().take(16).take_while(|&&byte| byte == b' ').count();
        let after_key = rest[indent..].iter().take(16).find(|it| !matches!(it, b'a'..=b'z' | b'_'));
        // A record of YAML: `- disk: 1`, with its other keys indented below.
        let is_yaml = text.at(0) == Mark('-') && text.before(4).has(&[Mark(':')]);
        if !at.has_text {
            self.end_paragraph();
        } else if is_yaml && indent > at.line.indent && after_key == Some(&b':') {
            self.token(Mark(','), b",", rest);
        } else if at.hanging.is_none() && text.last().is("([{") {
            self.at.hanging = Some(at.depth);
        } else if at.hanging.is_none() {
            self.end_line();
        }
        (self.at.has_text, self.at.spaced, self.at.in_comment) = (false, true, false);
        self.number += 1;
    }

    fn end_paragraph(&mut self) {
        (self.at.hanging, self.at.member) = (None, None);
        self.end_line();
        self.lists().end_paragraph();
    }

    fn end_line(&mut self) {
        self.flush();
        let at = &mut self.at;
        at.depth = if at.hanging.or(at.member).is_some() { at.depth } else { 0 };
        at.braces.truncate(64);
        at.in_comment = false;
    }

    /// Hands on the tokens in hand as a line.
    fn flush(&mut self) {
        let line = std::mem::take(&mut self.at.line);
        self.lists().line(&line);
    }

    /// Ends the tag that is open, if any. One that is never closed and holds prose was only spoken of.
    fn close_tag(&mut self, is_closed: bool) {
        self.end_paragraph();
        let Some(lists) = self.inside.take() else { return };
        let prose = lists.prose.clone();
        match (lists.finish(), prose) {
            (_, Some(_)) if !is_closed && self.tagged.is_some() => {}
            (Some(answer), _) => {
                self.tagged = Some(Answer { found_in: Some(FoundIn::Tags), ..answer })
            }
            (None, Some(Fault { line, .. })) => {
                let reason = format!("the <answer> at line {line} holds no moves");
                self.outside.take_back(Fault { line: 0, reason: reason.clone() });
                self.outside.excuse = Some(Fault { line: 0, reason });
            }
            (None, None) => {}
        }
    }

    pub fn finish(mut self) -> Answer<G> {
        self.close_tag(false);
        if self.at.in_reasoning || self.at.braces.contains(&Boxed) {
            self.outside.cut_off = Some(self.number);
        }
        let (found_in, why) = match self.answer_in {
            Some(AnswerIn::Tags) => (Some(FoundIn::Tags), "no moves stand in <answer> tags"),
            Some(AnswerIn::Boxed) => (Some(FoundIn::Boxed), r"the answer is not moves in \boxed{}"),
            _ if self.at.had_reasoning => (None, "the text holds no moves outside its reasoning"),
            _ => (None, "the text holds no moves"),
        };
        // An empty list is an answer of no moves, if nothing else is said.
        let is_empty = found_in.is_none() && !self.has_content && !self.at.had_reasoning;
        let none = Answer::new(
            self.outside.blank,
            (!is_empty).then(|| Fault { line: 0, reason: why.into() }),
        );
        let answer = self.tagged.or_else(|| self.outside.finish());
        answer.filter(|answer| found_in.is_none() || answer.found_in == found_in).unwrap_or(none)
    }
}

/// Whether `line` may be cut before `rest`, with no move cut in two.
fn is_between_items(line: Text, rest: &[u8]) -> bool {
    let tail = line.after(line.len() - 16);
    let is_end = matches!(
        (tail.after(13).peek(), rest),
        ([_, _, Mark(',' | ';')] | [Mark('→') | To | Peg, _, Mark('.')], [b' ', ..])
            | ([_, Mark(')' | ']' | '}'), Mark(',')] | [Mark('→'), _, Mark(',')], _)
    );
    is_end && tail.words().rfind(|it| it.is("([{)]}")).is_none_or(|it| it.is(")]}"))
}
