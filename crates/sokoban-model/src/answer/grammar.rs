//! The grammar of one sentence of Sokoban moves.
//!
//! ```text
//! sentence = { separator | item { remark } } [ total ]
//! item     = lead [ count ] lead ( direction | letters | arrow | "(" sentence ")" ) [ count ]
//! lead     = { "then" | "I" | "push" | "the box" | ... }
//! ```

use std::cell::Cell;

use reply::Word::*;
use reply::{Likeness, Text};

use crate::limits::{MAX_MOVES, MAX_NESTING};
use crate::{Action, Direction, MovesError, Notation, Step as LurdStep};

/// A move as it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Written {
    /// A letter or an arrow. Only a capital of LURD is marked as a push.
    Sign(LurdStep),
    /// A word, marked as a push if it has "push" before it.
    Named(LurdStep),
    /// An environment's own action.
    Action(Action),
    /// The number that a line starts with, and whether it can be the count of the next move.
    Lead(u32, bool),
}

impl Written {
    pub fn direction(self) -> Option<Direction> {
        match self {
            Self::Sign(step) | Self::Named(step) => Some(step.direction),
            _ => None,
        }
    }
}

/// The ways to write a direction. One sentence keeps to one of them, but for words among letters.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Script {
    Words,
    Lurd,
    Compass,
    Keys,
    Arrows,
}

const FREE_STEPS: usize = 32;

/// How many more steps counts may stand for. Drafts are expanded too, so they all share this.
pub(super) struct Budget {
    pub left: Cell<usize>,
    /// The limit that a sentence went past, if one did.
    pub exceeded: Cell<Option<MovesError>>,
}

pub(super) struct Parser<'a> {
    notation: Notation,
    budget: &'a Budget,
    moves: &'a mut Vec<Written>,
    script: Option<Script>,
    /// Whether the sentence is as `U1R3` and not as `u3Rd`.
    counts_follow: bool,
}

impl<'a> Parser<'a> {
    pub fn new(notation: Notation, budget: &'a Budget, moves: &'a mut Vec<Written>) -> Self {
        Parser { notation, budget, moves, script: None, counts_follow: false }
    }

    pub fn sentence(mut self, text: &mut Text) -> Option<()> {
        if is_numbers(self.notation, *text) {
            return self.numbers(text);
        }
        let touches =
            |at| text.is_joined(at) && (text.at(at).is_spelt() || text.at(at) == Mark('('));
        let is_letter = |at| text.at(at).is_spelt() && text.at(at) != Letter(b'x');
        let is_count = |at| matches!(text.at(at), Number(_)) && text.is_joined(at);
        self.counts_follow =
            (1..text.len()).any(|at| is_count(at) && is_letter(at - 1) && !touches(at + 1));
        // Only the other lines show whether the `2` of `2 R` numbers the move or counts it.
        let (mut rest, is_spaced) = (*text, text.starts_line() && !text.is_joined(1));
        if let [Number(number), next] = text.peek()
            && count(&mut rest).is_some_and(|_| rest.len() + 1 == text.len())
            && (is_spaced || next.is(",|"))
        {
            *text = rest;
            let is_word = matches!(next, Way(_) | Letter(_) | Mark('←'..='↓'));
            self.moves.push(Written::Lead(number.try_into().ok()?, is_word));
        }
        self.list(text, 0)?;
        self.script.filter(|_| text.is_empty()).map(drop)
    }

    /// An environment's numbers, which run together unless they are in a list.
    fn numbers(&mut self, text: &mut Text) -> Option<()> {
        let is_list = text.has(&[Mark(','), Mark('[')]);
        while !text.is_empty() {
            let is_fraction = matches!(text.peek(), [Mark('.'), Number(_)]) && text.is_joined(1);
            if !text.at(0).is(",;|[](){}.→") || is_fraction {
                let digits = Some(text.spelling(0).trim_end_matches(".0"));
                for digit in digits.filter(|digits| digits.len() == 1 || !is_list)?.chars() {
                    let action = self.notation.action(digit.to_digit(10)?.into())?;
                    self.moves.push(Written::Action(action));
                }
            }
            text.skip(1);
        }
        Some(())
    }

    /// Items, up to the end or a closing bracket.
    fn list(&mut self, text: &mut Text, depth: usize) -> Option<()> {
        let (first, mut items) = (self.moves.len(), 0);
        loop {
            let has_words = self.script.is_some_and(|script| script != Script::Arrows);
            match text.peek() {
                [End, _, _] => return Some(()),
                [Mark(')' | ']' | '}'), ..] if depth > 0 => return Some(()),
                // `("U", 2)`
                [Mark(','), Number(count), Mark(')' | ']')] if depth > 0 && items == 1 => {
                    self.repeat(first, count)?;
                    text.skip(2);
                }
                _ if let Some(length) = total(*text, self.moves.len()) => text.skip(length),
                // Between words or letters, an arrow only leads from one to the next.
                [Mark('→'), next, _] if has_words && (next.is_spelt() || next.is("([")) => {
                    text.skip(1)
                }
                [Mark(mark), ..] if ",;.!|/>-+•]}".contains(mark) => text.skip(1),
                [Then | And | Now | Ordinal(_) | Done, End | Mark(',' | '.' | '!' | ':'), _] => {
                    text.skip(2)
                }
                _ => {
                    let start = self.moves.len();
                    let spelling = text.attempt(|text| self.item(text, depth))?;
                    self.remarks(text, start, spelling, items == 0)?;
                    items += 1;
                }
            }
        }
    }

    /// Takes a move or a group, with its count, and returns how its direction is spelt.
    fn item<'t>(&mut self, text: &mut Text<'t>, depth: usize) -> Option<&'t str> {
        let (start, lead, mut has_verb, mut before) = (self.moves.len(), *text, false, None);
        loop {
            match text.peek() {
                [Verb | Move | Moves | Step | Push, Mark(':')] | [Then | Ordinal(_), Is] => {
                    text.skip(1)
                }
                [Verb | Move | Moves | Step | Push, _] => has_verb = true,
                [Then | And | Now | Ordinal(_) | Subject | Letter(b'I') | Filler, _]
                | [The, Subject] => {}
                // Without a verb, "the box to the right" only says where it is.
                [The | Crate | To | Letter(b'a'), _] if has_verb || before.is_some() => {}
                [Mark('('), _] => break,
                _ if before.is_none()
                    && let Some(count) = text.attempt(count) =>
                {
                    before = Some(count);
                    continue;
                }
                _ => break,
            }
            text.skip(1);
        }
        let (push, spelling) =
            (lead.before(lead.len() - text.len()).has(&[Push]), text.spelling(0));
        // In LURD a count goes with the letter that it touches.
        let is_coded = text.is_joined(0) && text.at(0) == Other;
        // `U for up` and `D down` explain a letter.
        let gloss = text.after(1 + usize::from(text.at(1) == Filler));
        if matches!([text.at(0), gloss.at(0)], [Letter(_), Way(_)])
            && way(*text).zip(way(gloss)).is_some_and(|(a, b)| a.1[0].direction == b.1[0].direction)
        {
            return None;
        }
        self.directions(text, depth, push)?;
        let rest = self.moves.split_off(if is_coded { start + 1 } else { self.moves.len() });
        self.repeat(start, before.unwrap_or(1))?;
        self.moves.extend(rest);
        // Chinese has the verb after the direction.
        while matches!(text.at(0), Verb | Push | Crate) && !text.spelling(0).is_ascii() {
            text.skip(1);
        }
        let is_counted = before.is_some() || matches!(self.moves[..], [Written::Lead(_, true), _]);
        let mut rest = text.after(matches!(text.at(0), Mark(':') | Filler).into());
        match (text.peek(), count(&mut rest)) {
            ([Number(count), _], _)
                if text.is_joined(0) && self.counts_follow && spelling != "(" =>
            {
                self.repeat(self.moves.len().checked_sub(1)?, count)?;
                text.skip(1);
            }
            // The count of the next move.
            ([Number(_), next], _)
                if text.is_joined(1) && (way(text.after(1)).is_some() || next.is("(")) => {}
            ([Number(_), _], _) if is_counted && way(rest).is_some() => {}
            // In `right 2 up`, the count could belong to either move.
            ([Number(_), _], _) if way(rest).is_some() => return None,
            (_, Some(count)) if before.is_none() && total(*text, self.moves.len()).is_none() => {
                self.repeat(start, count)?;
                *text = rest;
            }
            ([Is, Then | Ordinal(_)], _) => text.skip(2),
            _ => text.skip(text.spelling(0).eq_ignore_ascii_case("again").into()),
        }
        Some(spelling)
    }

    /// A direction, a run of letters, or a group.
    fn directions(&mut self, text: &mut Text, depth: usize, push: bool) -> Option<()> {
        let bracketed = if text.at(0) == Mark('[') {
            text.before(3).quote().to_lowercase()
        } else {
            String::new()
        };
        let key = ["[a]", "[w]", "[d]", "[s]"].iter().position(|&key| key == bracketed);
        let has_keys = matches!(self.notation, Notation::TextArena | Notation::Ragen);
        let (script, steps) = match (text.at(0), key) {
            // Elsewhere `[d]` is LURD's down.
            (_, Some(way)) if way != 2 || has_keys || self.script == Some(Script::Keys) => {
                text.skip(2);
                (Script::Keys, vec![step(way)])
            }
            (Mark(open @ ('(' | '[' | '{')), _) => {
                if depth >= MAX_NESTING {
                    self.budget.exceeded.set(Some(MovesError::TooDeep));
                    return None;
                }
                text.skip(1);
                self.list(text, depth + 1)?;
                // A list in square brackets may go on in the next line.
                return (text.eat_mark(")]}") || open != '(').then_some(());
            }
            (NoOp, _) if self.notation == Notation::Lmgame => {
                self.moves.push(Written::Action(Action::Wait));
                (Script::Words, Vec::new())
            }
            _ => way(*text)?,
        };
        text.skip(1);
        self.moves.extend(steps.into_iter().map(|step| match script {
            Script::Words => Written::Named(LurdStep { push, ..step }),
            _ => Written::Sign(step),
        }));
        let [low, high] =
            [self.script.unwrap_or(script).min(script), self.script.unwrap_or(script).max(script)];
        self.script = Some(high);
        (low == high || low == Script::Words && high != Script::Arrows).then_some(())
    }

    /// Takes the remarks on the item at `start`, whose direction is `spelt` so. One may name that
    /// direction again in other words, as in `R (right)`. One after a dash must end the sentence, and
    /// the item be `alone` in it, as a dash also parts two moves.
    fn remarks(&self, text: &mut Text, start: usize, spelt: &str, alone: bool) -> Option<()> {
        let own = Vec::from_iter(self.moves[start..].iter().map(|written| written.direction()));
        let restates = |remark: Text| {
            let mut ways =
                (0..remark.len()).filter(|&at| tally(remark.after(at).before(1), true).0 > 0);
            let (Some(at), None) = (ways.next(), ways.next()) else { return false };
            let is_same = |(_, steps): (_, Vec<LurdStep>)| {
                steps.iter().map(|it| Some(it.direction)).eq(own.iter().copied())
            };
            way(remark.after(at)).is_some_and(is_same)
                && (remark.len() > 1 || remark.spelling(0).len() != spelt.len())
        };
        loop {
            let (mut rest, opener) = (*text, text.at(0));
            let is_remark =
                rest.remark(alone && self.script != Some(Script::Arrows)).is_some_and(|remark| {
                    likeness(self.notation, remark) == Likeness::None
                        || opener.is("(-:→") && restates(remark)
                });
            if is_remark && (!opener.is("-:→") || rest.words().all(|word| word.is(".,;!]}"))) {
                *text = rest;
                continue;
            }
            // A group that follows with no comma and no count would seem to restate the move.
            let mut rest = *text;
            let is_group =
                !text.is_joined(0) && rest.bracketed("(").is_some() && count(&mut rest).is_none();
            return (!is_group || total(*text, self.moves.len()).is_some()).then_some(());
        }
    }

    /// Makes the moves from `start` on occur `count` times in all.
    fn repeat(&mut self, start: usize, count: u64) -> Option<()> {
        let more = usize::try_from(count.checked_sub(1)?).unwrap_or(usize::MAX);
        let more = more.saturating_mul(self.moves.len() - start);
        let Budget { left, exceeded } = self.budget;
        // Small counts are free, so that no draft can spoil a later answer.
        if more.saturating_add(self.moves.len()) > MAX_MOVES || more > left.get().max(FREE_STEPS) {
            exceeded.set(Some(MovesError::TooLong));
            return None;
        }
        left.set(left.get().saturating_sub(more));
        (0..more).for_each(|index| self.moves.push(self.moves[start + index]));
        Some(())
    }
}

fn step(way: usize) -> LurdStep {
    LurdStep { direction: Direction::ALL[way], push: false }
}

/// The steps of the next token.
fn way(text: Text) -> Option<(Script, Vec<LurdStep>)> {
    let letters = text.spelling(0).bytes();
    let compass =
        |letter: u8| b"wnes".iter().position(|it| it.eq_ignore_ascii_case(&letter)).map(step);
    Some(match text.at(0) {
        Way(way) => (Script::Words, vec![step(way.into())]),
        Mark(arrow @ '←'..='↓') => (Script::Arrows, vec![step(arrow as usize - '←' as usize)]),
        Letter(_) | Other => match letters.clone().map(LurdStep::from_letter).collect() {
            Some(steps) => (Script::Lurd, steps),
            None => (Script::Compass, letters.map(compass).collect::<Option<_>>()?),
        },
        _ => return None,
    })
}

/// `3`, `x3`, `3x`, `three more times`, `twice`, or any of them in parentheses.
fn count(text: &mut Text) -> Option<u64> {
    let is_enclosed = text.eat_mark("(");
    let (length, count) = match text.peek() {
        [Mark('×') | Letter(b'x'), Number(count), _] => (2, count),
        [Number(count), Mark('×') | Letter(b'x') | Unit | Step | Moves | Move, _] => (2, count),
        [Number(count), Filler, Unit | Step] => (3, count),
        [Number(count) | Repeats(count), ..] => (1, count),
        _ => return None,
    };
    text.skip(length);
    (!is_enclosed || text.eat_mark(")")).then_some(count)
}

/// The length of `text`, if it is as `(6 moves, 3 pushes)` and ends a sentence of so many `moves`.
fn total(text: Text, moves: usize) -> Option<usize> {
    let inside = text.after(text.at(0).is("(").into());
    let rest = inside.after(if matches!(inside.after(2).peek(), [Mark(','), Number(_), Push]) {
        5
    } else {
        2
    });
    let is_total = moves > 1
        && matches!(inside.peek(), [Number(count), Moves | Unit] if count == moves as u64);
    (is_total && rest.words().all(|word| word == Total || word.is(")."))).then_some(text.len())
}

/// Whether `text` is numbers alone, in a notation that has numbers for its actions.
fn is_numbers(notation: Notation, text: Text) -> bool {
    notation.action(1).is_some()
        && text.words().all(|word| matches!(word, Number(_) | Mark(_)))
        && text.words().any(|word| matches!(word, Number(_)))
}

/// How many moves `text` seems to name, and how many of its words are something else. A word that is
/// nearly LURD, or compass letters, counts as moves if the tally `guesses`.
pub(super) fn tally(text: Text, guesses: bool) -> (usize, usize) {
    let (mut moves, mut others) = (0, 0);
    for (index, word) in text.words().enumerate() {
        let spelling = text.spelling(index);
        let count =
            |letters: &[u8]| spelling.bytes().filter(|letter| letters.contains(letter)).count();
        let (lurd, length) = (count(b"lurdLURD"), spelling.len());
        let is_slip =
            lurd * 3 >= length * 2 && count(b"aeio") == 0 && (count(b"LURD") > 1 || length > 4);
        match word {
            Way(_) | Mark('←' | '↑' | '↓') => moves += 1,
            Letter(_) | Other if lurd == length && !guesses => moves += 1,
            Letter(_) | Other
                if guesses && (lurd == length || is_slip || count(b"NSEW") == length) =>
            {
                moves += length.min(2)
            }
            Verb | Move | Moves | Step | Push | Crate | Subject | The | Filler | And | Then
            | Now | Ordinal(_) | To | Unit | Repeats(_) | Count | Letter(b'x') => {}
            _ => others += usize::from(word.is_spelt()),
        }
    }
    (moves, others)
}

pub(super) fn likeness(notation: Notation, text: Text) -> Likeness {
    let (moves, others) = tally(text, true);
    let is_count = text
        .words()
        .all(|word| matches!(word, Number(_) | Repeats(_) | Unit | Letter(b'x') | Mark(_)))
        && text.words().any(|word| matches!(word, Number(_) | Repeats(_) | Mark('→')))
        && !matches!(
            text.after((text.at(0) == Mark('(')).into()).peek(),
            [Number(_), Mark(','), Number(_), End | Mark(')')]
        );
    match moves {
        _ if is_numbers(notation, text) && is_count => Likeness::List,
        0 if !is_count => Likeness::None,
        2.. if others * 2 <= moves && !text.describes() && !text.has(&[Subject, To, The]) => {
            Likeness::List
        }
        _ => Likeness::Talk,
    }
}
