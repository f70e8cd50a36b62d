//! Answers that list an environment's actions, by number or by lmgame's names.

use reply::{Grammar, Kind, Line, Progress, Token};

use super::{Action, Notation};
use crate::limits::MAX_MOVES;
use crate::{Direction, MovesError};

type Read = Result<Vec<Action>, MovesError>;

/// Reads the list in `answer`, or else calls `worded`.
pub(super) fn read(notation: Notation, answer: &str, worded: impl Fn() -> Read) -> Read {
    let found =
        reply::read(answer.as_bytes(), || List::new(notation)).expect("a slice can be read");
    let mut list = found.answer;
    list.end_block();
    // Bare directions are lmgame's walks only to a writer who also names its pushes.
    if list.last.is_empty() || list.has_names && !list.has_own_names {
        return worded();
    }
    // A number after a label may be a count or a square, so worded moves outrank it.
    if !list.has_bare_line
        && let Ok(actions) = worded()
    {
        return Ok(actions);
    }
    list.fault.map_or(Ok(list.last), Err)
}

struct List {
    notation: Notation,
    /// The actions of the lines since the last prose, and those of the block before.
    block: Vec<Action>,
    last: Vec<Action>,
    line: u64,
    has_bare_line: bool,
    has_names: bool,
    has_own_names: bool,
    /// How far the last tokens have gone into a number such as `4.0`, which a long line may cut.
    decimal: Decimal,
    fault: Option<MovesError>,
}

#[derive(Clone, Copy, PartialEq)]
enum Decimal {
    Outside,
    AfterDigits,
    AfterPoint,
}

impl List {
    fn new(notation: Notation) -> List {
        List {
            notation,
            block: Vec::new(),
            last: Vec::new(),
            line: 1,
            has_bare_line: false,
            has_names: false,
            has_own_names: false,
            decimal: Decimal::Outside,
            fault: None,
        }
    }

    fn refuse(&mut self, reason: String) {
        self.fault.get_or_insert(MovesError::Unreadable { line: self.line, reason });
    }

    fn end_block(&mut self) {
        if self.block.is_empty() {
            return;
        }
        if !self.last.is_empty() && self.last != self.block {
            self.refuse("a second list of actions: mark the one meant with <answer>".into());
        }
        self.last = std::mem::take(&mut self.block);
    }

    fn is_name(&self, line: &Line, token: &Token) -> bool {
        const NAMES: &[&str] = &["push", "move", "no", "op", "left", "up", "right", "down"];
        self.notation == Notation::Lmgame && line.is_word(token, NAMES)
    }

    /// Whether `tokens` are all numbers or all names, apart from punctuation.
    fn is_list(&self, line: &Line, tokens: &[Token]) -> bool {
        let is_mark = |token: &&Token| matches!(token.kind, Kind::Mark(mark) if ",;|[](){}.→•".contains(mark));
        let items = tokens.iter().filter(|token| !is_mark(token));
        items.clone().all(|token| matches!(token.kind, Kind::Number(_)))
            || items.clone().all(|token| self.is_name(line, token))
    }

    fn add(&mut self, line: &Line, tokens: &[Token]) {
        let mut pushes = false;
        let has_items = tokens.iter().any(|token| matches!(token.kind, Kind::Mark(',' | '[')));
        for token in tokens {
            let is_joined = !token.spaced && token.line == self.line;
            let before = if is_joined { self.decimal } else { Decimal::Outside };
            self.decimal = match token.kind {
                Kind::Number(_) => Decimal::AfterDigits,
                Kind::Mark('.') if before == Decimal::AfterDigits => Decimal::AfterPoint,
                _ => Decimal::Outside,
            };
            self.line = token.line;
            let text = line.text(token);
            match token.kind {
                // A data frame turns whole numbers into `4.0`.
                Kind::Number(0) if before == Decimal::AfterPoint => {}
                Kind::Number(_) if before == Decimal::AfterPoint => {
                    self.refuse("an action is a whole number".into());
                }
                Kind::Number(_) if has_items && text.len() > 1 => self.add_unknown(text),
                // Every action is one digit, and some write them with nothing between.
                Kind::Number(_) => text.bytes().for_each(|digit| self.add_number(digit - b'0')),
                Kind::Word => {
                    let is_named = |way: &Direction| text.eq_ignore_ascii_case(&way.to_string());
                    self.has_names = true;
                    if let Some(way) = Direction::ALL.into_iter().find(is_named) {
                        self.block.push(if pushes { Action::Push(way) } else { Action::Walk(way) });
                    } else if line.is_word(token, &["op"]) {
                        self.block.push(Action::Wait);
                    }
                    pushes = line.is_word(token, &["push"]);
                    self.has_own_names |= line.is_word(token, &["push", "op"]);
                }
                Kind::Mark(_) => {}
            }
        }
        if self.block.len() > MAX_MOVES {
            self.fault = Some(MovesError::TooLong);
            self.block.truncate(MAX_MOVES);
        }
    }

    fn add_number(&mut self, number: u8) {
        match self.notation.action(number.into()) {
            Some(action) => self.block.push(action),
            None => self.add_unknown(&number.to_string()),
        }
    }

    fn add_unknown(&mut self, number: &str) {
        self.refuse(format!("{number:.20} is not an action in {} notation", self.notation));
        self.block.push(Action::Inapplicable);
    }
}

impl Grammar for List {
    fn read(&mut self, line: &Line) -> usize {
        let all = &line.tokens[..];
        // A name of two words may straddle the pieces of a long line.
        let is_open = line.is_cut && all.last().is_some_and(|last| line.is_word(last, &["push"]));
        let all = &all[..all.len() - usize::from(is_open)];
        let kind = |index: usize| all.get(index).map(|token| token.kind);
        let is_decimal = kind(1) == Some(Kind::Mark('.'))
            && matches!(all.get(2), Some(Token { kind: Kind::Number(_), spaced: false, .. }));
        let is_numbered = !line.is_continued
            && !is_decimal
            && matches!(
                (kind(0), kind(1)),
                (Some(Kind::Number(_)), Some(Kind::Mark('.' | ')' | ':')))
            );
        let start = match kind(0) {
            _ if is_numbered && all.len() > 2 => 2,
            Some(Kind::Mark('-')) if all.get(1).is_some_and(|next| next.spaced) => 1,
            _ => 0,
        };
        let label_end = all.iter().rposition(|token| {
            matches!(token.kind, Kind::Mark(':' | '=')) || line.is_word(token, &["is", "are"])
        });
        let before = self.block.len();
        if self.is_list(line, &all[start..]) {
            self.add(line, &all[start..]);
            self.has_bare_line |= self.block.len() > before;
        } else if let Some(rest) = label_end.map(|end| &all[end + 1..])
            && !rest.is_empty()
            && self.is_list(line, rest)
        {
            if self.has_bare_line {
                // `Total: 6` below a list is about it.
                self.end_block();
            } else {
                self.add(line, rest);
            }
        } else {
            self.end_block();
        }
        all.len()
    }

    fn progress(&self) -> Progress {
        let moves = (self.block.len() + self.last.len()) as u64;
        Progress { moves, is_talk: false, failed: self.fault.is_some(), may_end: moves > 0 }
    }
}
