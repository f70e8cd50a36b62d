//! Deciding which parts of a reply are an answer, and handing their lines to the grammar.

use crate::cue::{self, Cue};
use crate::lex::{self, Lexeme};
use crate::{Found, Grammar, Kind, Line, MAX_CARRIED_TOKENS, Progress};

/// A longer line goes to the grammar in pieces.
const LINE_TOKENS: usize = 1024;
/// Brackets nested deeper than this are not kept track of.
const MAX_DEPTH: usize = 64;

/// Whether the text in hand is part of the answer, and if not, what would end that.
#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Reading,
    /// A marked list has closed. It goes on if `+`, `×` or a comma and another list come next.
    Closing,
    /// `Reason: ...`, up to the end of its line or its object.
    Remark,
    /// Until the next answer.
    Closed,
    /// After `</answer>`, until the next `<answer>`.
    Sealed,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Bracket {
    Square,
    Curly,
    /// The bracket of `moves = [`.
    List,
    Boxed,
    Latex,
}

pub(crate) struct Finder<G, F> {
    fresh: F,
    current: G,
    /// The answer that stands if the current one turns out to hold no move.
    earlier: Option<G>,
    state: State,
    line: Line,
    /// How many of the line's tokens were left over from the line before.
    carried: usize,
    number: u64,
    brackets: Vec<Bracket>,
    spaced: bool,
    after_comma: bool,
    /// Whether nothing but space has been seen on this line of the file.
    is_blank: bool,
    in_comment: bool,
    in_reasoning: bool,
    had_reasoning: bool,
    /// Whether the last tokens were `moves =`.
    list_is_due: bool,
    /// Whether the answer in hand has a label or a tag.
    is_marked: bool,
    tag_line: Option<u64>,
}

impl<G: Grammar, F: Fn() -> G> Finder<G, F> {
    pub fn new(fresh: F) -> Self {
        Self {
            current: fresh(),
            fresh,
            earlier: None,
            state: State::Reading,
            line: Line::default(),
            carried: 0,
            number: 1,
            brackets: Vec::new(),
            spaced: false,
            after_comma: false,
            is_blank: true,
            in_comment: false,
            in_reasoning: false,
            had_reasoning: false,
            list_is_due: false,
            is_marked: false,
            tag_line: None,
        }
    }

    pub fn progress(&self) -> Progress {
        self.current.progress()
    }

    /// Reads everything that starts before `end`, and returns where it stopped.
    pub fn scan(&mut self, text: &[u8], end: usize) -> usize {
        let mut rest = text;
        while text.len() - rest.len() < end {
            let is_open = self.state == State::Reading && !self.in_reasoning;
            if self.is_blank && is_open && self.line.tokens.is_empty() && self.line.indent == 0 {
                let (bytes, lines) = self.current.skim(rest, self.number);
                if bytes > 0 {
                    rest = &rest[bytes..];
                    self.number += lines;
                    self.list_is_due = false;
                    continue;
                }
            }
            if self.line.is_continued && self.after_comma && is_open && !self.in_comment {
                let bytes = self.skim_items(rest);
                if bytes > 0 {
                    rest = &rest[bytes..];
                    continue;
                }
            }
            let source = rest;
            let lexeme = lex::next(&mut rest);
            self.see(lexeme, &source[..source.len() - rest.len()], rest);
        }
        text.len() - rest.len()
    }

    /// Lets the grammar take items straight from a very long list, and says how many bytes it took.
    fn skim_items(&mut self, text: &[u8]) -> usize {
        if let [.., before, _] = &self.line.tokens[..]
            && before.kind == Kind::Mark(']')
            && self.current.can_skim_items(text)
        {
            (self.line.is_cut, self.line.is_between_items) = (true, true);
            self.deliver();
        }
        if self.line.tokens.is_empty() { self.current.skim_items(text, self.number) } else { 0 }
    }

    pub fn finish(mut self, gave_up: bool) -> Found<G> {
        self.end_answer();
        let answer = match self.earlier {
            Some(earlier) if earlier.progress().weight() > self.current.progress().weight() => {
                earlier
            }
            _ => self.current,
        };
        Found { answer, had_reasoning: self.had_reasoning, tag_line: self.tag_line, gave_up }
    }

    #[inline]
    fn see(&mut self, lexeme: Lexeme, source: &[u8], rest: &[u8]) {
        let at_start = self.line.tokens.len() == self.carried && !self.line.is_continued;
        match lexeme {
            Lexeme::Newline => {
                self.end_line();
                self.number += 1;
                if self.state == State::Remark {
                    self.state = State::Reading;
                }
                self.is_blank = true;
                return;
            }
            Lexeme::Space => {
                self.line.indent += if self.is_blank { source.len() } else { 0 };
                self.spaced = true;
                return;
            }
            Lexeme::Think { opens } => self.think(opens),
            _ if self.in_reasoning => {}
            Lexeme::Answer { opens: true } => {
                self.forget();
                self.tag_line = Some(self.number);
            }
            Lexeme::Answer { opens: false } => {
                self.end_answer();
                self.state = State::Sealed;
            }
            Lexeme::Break => {
                self.is_blank = false;
                self.end_line();
            }
            _ if self.in_comment || self.state == State::Sealed => {}
            Lexeme::Token(kind) => self.token(kind, source),
            Lexeme::Hash if at_start && !self.in_list() => self.line.is_heading = true,
            Lexeme::Hash if self.hash_means_number() => {}
            Lexeme::Hash | Lexeme::Comment => self.in_comment = true,
            Lexeme::Star if self.star_is_operator(at_start, rest) => {
                self.token(Kind::Mark('×'), source)
            }
            Lexeme::Star if at_start && rest.starts_with(b" ") => {
                self.token(Kind::Mark('•'), source)
            }
            Lexeme::Bold | Lexeme::Star | Lexeme::Markup => {
                self.line.is_bold |= at_start && lexeme == Lexeme::Bold;
                self.spaced = true;
            }
            Lexeme::Group => self.open(Bracket::Latex),
            Lexeme::Boxed => {
                self.start_answer();
                self.open(Bracket::Boxed);
            }
        }
        self.is_blank = false;
    }

    fn in_list(&self) -> bool {
        self.brackets.iter().any(|bracket| matches!(bracket, Bracket::Square | Bracket::List))
    }

    /// As in `Step # 2`, or a table's `| # |`.
    fn hash_means_number(&self) -> bool {
        self.line.tokens.last().is_some_and(|last| {
            last.kind == Kind::Mark('|')
                || self.line.is_word(last, &["step", "move", "disk", "disc", "peg"])
        })
    }

    /// As in `R * 3` and `3*R`, but not `*R* 3`.
    fn star_is_operator(&self, at_start: bool, rest: &[u8]) -> bool {
        let after_number =
            self.line.tokens.last().is_some_and(|last| matches!(last.kind, Kind::Number(_)));
        match rest {
            _ if at_start => false,
            [b' ', next, ..] => self.spaced && (next.is_ascii_digit() || after_number),
            [next, ..] => next.is_ascii_digit() || !self.spaced && next.is_ascii_alphabetic(),
            [] => false,
        }
    }

    fn think(&mut self, opens: bool) {
        if opens {
            self.end_line();
        } else if !self.in_reasoning {
            // A chat template has written the opening tag, so all so far was reasoning.
            self.forget();
        }
        (self.in_reasoning, self.had_reasoning) = (opens, true);
    }

    #[inline]
    fn token(&mut self, kind: Kind, source: &[u8]) {
        if self.state == State::Closing {
            match kind {
                Kind::Mark(',') => {}
                Kind::Mark('+' | '×') if !self.is_blank => self.state = State::Reading,
                Kind::Mark('[') if self.after_comma => self.state = State::Reading,
                _ => self.close_if_answered(),
            }
        }
        let mut closed = None;
        match kind {
            Kind::Mark('[') if self.list_is_due && !self.in_list() => {
                self.start_answer();
                self.open(Bracket::List);
            }
            Kind::Mark('[') => self.open(Bracket::Square),
            Kind::Mark('{') => self.open(Bracket::Curly),
            Kind::Mark(']' | '}') => closed = self.brackets.pop(),
            _ => {}
        }
        (self.list_is_due, self.after_comma) = (false, kind == Kind::Mark(','));
        match closed {
            Some(Bracket::Latex) => return self.spaced = true,
            Some(Bracket::Boxed) => return self.close_if_answered(),
            Some(Bracket::Curly) if self.state == State::Remark => {
                self.line.truncate(self.carried);
                self.state = State::Reading;
            }
            _ => {}
        }
        self.line.push(kind, source, self.number, std::mem::take(&mut self.spaced));
        if closed == Some(Bracket::List) && self.state == State::Reading {
            self.state = State::Closing;
        }
        if matches!(kind, Kind::Mark(':' | '=')) || source == b"is" {
            self.list_is_due = cue::names_list(&self.line, self.brackets.contains(&Bracket::Curly));
            if let Some(cue) = cue::label(&self.line) {
                self.obey(cue, State::Remark);
            }
        }
        if self.line.tokens.len() >= LINE_TOKENS {
            self.line.is_cut = true;
            self.deliver();
        }
    }

    fn open(&mut self, bracket: Bracket) {
        if self.brackets.len() < MAX_DEPTH {
            self.brackets.push(bracket);
        }
    }

    /// `commentary` is the state for what follows a label such as `Explanation`.
    fn obey(&mut self, cue: Cue, commentary: State) {
        match cue {
            Cue::Answer if self.in_list() => {}
            Cue::Answer => self.start_answer(),
            Cue::Commentary if self.state == State::Reading => {
                self.deliver();
                let progress = self.progress();
                let ends_section = self.is_marked && self.line.is_heading && progress.weight() > 1;
                if commentary == State::Remark || progress.may_end || ends_section {
                    self.state = commentary;
                }
            }
            Cue::Commentary => {}
        }
    }

    fn end_line(&mut self) {
        self.in_comment = false;
        if self.line.tokens.len() > self.carried {
            match cue::heading(&self.line) {
                Some(cue) => self.obey(cue, State::Closed),
                None => self.deliver(),
            }
        } else if self.is_blank || self.line.is_continued {
            self.deliver();
        } else if self.state == State::Remark && !self.in_list() && self.progress().may_end {
            // The label stood alone, as a heading.
            self.state = State::Closed;
        }
        let line = &mut self.line;
        (line.is_heading, line.is_bold, line.indent) = (false, false, 0);
    }

    /// Shows the grammar the tokens in hand, if they are part of the answer.
    fn deliver(&mut self) {
        let line = &mut self.line;
        let is_open = matches!(self.state, State::Reading | State::Closing) && !self.in_reasoning;
        if self.state == State::Remark && !self.in_reasoning && self.carried == 0 {
            self.current.remark(line);
        }
        if !is_open {
            line.truncate(self.carried);
        }
        let length = line.tokens.len();
        if is_open || line.is_last && length > 0 {
            let used =
                self.current.read(line).clamp(length.saturating_sub(MAX_CARRIED_TOKENS), length);
            line.advance(if line.is_last { length } else { used });
        }
        self.carried = line.tokens.len();
        line.is_continued = line.is_cut;
        (line.is_cut, line.is_between_items, line.is_last) = (false, false, false);
    }

    fn earlier_weight(&self) -> u8 {
        self.earlier.as_ref().map_or(0, |earlier| earlier.progress().weight())
    }

    fn end_answer(&mut self) {
        self.in_reasoning = false;
        self.line.is_last = true;
        self.deliver();
    }

    /// `moves = [disk, from, to]` and `\boxed{7}` are no answers, and what follows them may be.
    fn close_if_answered(&mut self) {
        self.end_answer();
        let is_answered = self.progress().weight().max(self.earlier_weight()) > 1;
        self.state = if is_answered { State::Closed } else { State::Reading };
    }

    /// Starts an answer that replaces the last one if it turns out to hold a move.
    fn start_answer(&mut self) {
        self.end_answer();
        let last = std::mem::replace(&mut self.current, (self.fresh)());
        if last.progress().weight() >= self.earlier_weight().max(1) {
            self.earlier = Some(last);
        }
        (self.state, self.is_marked) = (State::Reading, true);
    }

    /// Starts an answer that replaces the last one in any case.
    fn forget(&mut self) {
        self.start_answer();
        self.brackets.clear();
        (self.earlier, self.tag_line, self.in_comment) = (None, None, false);
    }
}
