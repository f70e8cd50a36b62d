//! The grammar of one sentence of Sokoban moves.
//!
//! ```text
//! sentence = { separator | item { remark } } [ total ]
//! item     = lead [ count ] lead ( direction | letters | arrow | "(" sentence ")" ) [ count ]
//! lead     = { "then" | "I" | "push" | "the box" | ... }
//! ```

use std::cell::Cell;

use reply::Text;
use reply::Word::*;

use crate::limits::{MAX_MOVES, MAX_NESTING};
use crate::{Action, Direction, MovesError, Notation, Step as LurdStep};

/// A move as it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Written {
    /// A letter or an arrow. Only a capital of LURD is marked as a push.
    Sign(LurdStep),
    /// A word, or an environment's own action.
    Named(Action),
    Own(Action),
    /// The number that a line starts with, which numbers or counts the next move.
    Lead(u32),
}

impl Written {
    pub fn direction(self) -> Option<Direction> {
        match self {
            Self::Sign(step) => Some(step.direction),
            Self::Named(action) | Self::Own(action) => action.direction(),
            Self::Lead(_) => None,
        }
    }
}

/// The ways to write a direction. One sentence keeps to one of them.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Script {
    Words,
    Lurd,
    Compass,
    Arrows,
}

/// So small a count is free, so that no draft can spoil a later answer.
const FREE_STEPS: usize = 32;

/// How many more steps counts may stand for, and the limit that a sentence went past, if one did.
pub(super) struct Budget {
    pub left: Cell<usize>,
    pub exceeded: Cell<Option<MovesError>>,
}

struct Parser<'a> {
    notation: Notation,
    budget: &'a Budget,
    moves: &'a mut Vec<Written>,
    script: Option<Script>,
    /// Whether the sentence is as `U1R3` and not as `u3Rd`.
    counts_follow: bool,
}

pub(super) fn sentence(
    notation: Notation,
    budget: &Budget,
    text: &mut Text,
    moves: &mut Vec<Written>,
) -> Option<()> {
    if notation.action(1).is_some() && is_numbers(*text) {
        return numbers(notation, text, moves);
    }
    let touches = |at| text.is_joined(at) && (text.at(at).is_spelt() || text.at(at) == Mark('('));
    let is_letter = |at| text.at(at).is_spelt() && text.at(at) != Letter(b'x');
    let is_count = |at| matches!(text.at(at), Number(_)) && text.is_joined(at);
    let counts_follow =
        (1..text.len()).any(|at| is_count(at) && is_letter(at - 1) && !touches(at + 1));
    // Only the other lines show whether the `2` of `2 R` numbers the move or counts it.
    if let [Number(number), Way(_) | Letter(_) | Number(_) | Mark('←'..='↓')] = text.peek()
        && text.starts_line()
        && !text.is_joined(1)
        && text.at(1) != Letter(b'x')
    {
        moves.push(Written::Lead(number.try_into().ok()?));
        text.skip(1);
    }
    let mut parser = Parser { notation, budget, moves, script: None, counts_follow };
    parser.list(text, 0)?;
    parser.script.filter(|_| text.is_empty()).map(drop)
}

fn is_numbers(text: Text) -> bool {
    text.words().all(|word| !word.is_spelt()) && text.words().any(|word| matches!(word, Number(_)))
}

/// An environment's numbers, which run together unless they are in a list.
fn numbers(notation: Notation, text: &mut Text, moves: &mut Vec<Written>) -> Option<()> {
    let is_list = text.has(&[Mark(','), Mark('[')]);
    while !text.is_empty() {
        let is_fraction = matches!(text.peek(), [Mark('.'), Number(_)]) && text.is_joined(1);
        if !text.at(0).is(",;|[](){}.→") || is_fraction {
            let digits = Some(text.spelling(0).trim_end_matches(".0"));
            for digit in digits.filter(|digits| digits.len() == 1 || !is_list)?.chars() {
                moves.push(Written::Own(notation.action(digit.to_digit(10)?.into())?));
            }
        }
        text.skip(1);
    }
    Some(())
}

impl Parser<'_> {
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
                _ if self.is_total(*text) => text.skip(text.len()),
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

    /// Whether `text` only counts the moves so far, as `(6 moves, 3 pushes)` does.
    fn is_total(&self, text: Text) -> bool {
        let count = text.at(text.at(0).is("(").into());
        self.moves.len() > 1 && count == Number(self.moves.len() as u64) && text.is_total()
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
                [Then | And | Now | Ordinal(_) | Subject | Me | Letter(b'I') | Filler, _]
                | [The, Subject] => {}
                // Without a verb, "the box to the right" only says where it is.
                [The | Crate | To | Letter(b'a'), _] if has_verb || before.is_some() => {}
                [first, _]
                    if before.is_none()
                        && !first.is("(")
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
        self.directions(text, depth, push)?;
        let rest = self.moves.split_off(if is_coded { start + 1 } else { self.moves.len() });
        self.repeat(start, before.unwrap_or(1))?;
        self.moves.extend(rest);
        // Chinese has the verb after the direction.
        while matches!(text.at(0), Verb | Push | Crate) && !text.spelling(0).is_ascii() {
            text.skip(1);
        }
        let is_counted = before.is_some() || matches!(self.moves[..], [Written::Lead(_), _]);
        let mut rest = text.after(matches!(text.at(0), Mark(':') | Filler).into());
        match (text.peek(), count(&mut rest)) {
            ([Number(count), _], _)
                if text.is_joined(0) && self.counts_follow && spelling != "(" =>
            {
                self.repeat(self.moves.len().checked_sub(1)?, count)?;
                text.skip(1);
            }
            // The count of the next move. In `right 2 up`, it could belong to either.
            ([Number(_), next], _) if text.is_joined(1) && next.is("(") => {}
            ([Number(_), _], _) if way(rest).is_some() => {
                (is_counted || text.is_joined(1)).then_some(())?
            }
            (_, Some(count)) if before.is_none() && !self.is_total(*text) => {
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
        let key =
            ["a", "w", "d", "s"].iter().position(|it| it.eq_ignore_ascii_case(text.spelling(1)));
        let has_keys = matches!(self.notation, Notation::TextArena | Notation::Ragen);
        let (script, steps) = match (text.peek(), key) {
            // Elsewhere `[d]` is LURD's down.
            ([Mark('['), _, Mark(']')], Some(way)) if way != 2 || has_keys => {
                text.skip(2);
                (Script::Words, vec![step(way)])
            }
            ([Mark('(' | '[' | '{'), ..], _) if depth >= MAX_NESTING => {
                self.budget.exceeded.set(Some(MovesError::TooDeep));
                return None;
            }
            ([Mark(open @ ('(' | '[' | '{')), ..], _) => {
                text.skip(1);
                self.list(text, depth + 1)?;
                // A list in square brackets may go on in the next line.
                return (text.eat_mark(")]}") || open != '(').then_some(());
            }
            ([NoOp, ..], _) if self.notation == Notation::Lmgame => {
                self.moves.push(Written::Own(Action::Wait));
                (Script::Words, Vec::new())
            }
            _ => way(*text)?,
        };
        (*self.script.get_or_insert(script) == script).then(|| text.skip(1))?;
        self.moves.extend(steps.into_iter().map(|step| match script {
            Script::Words if push => Written::Named(Action::Push(step.direction)),
            Script::Words => Written::Named(Action::Walk(step.direction)),
            _ => Written::Sign(step),
        }));
        Some(())
    }

    /// Takes the remarks on the item at `start`, whose direction is `spelt` so. One may name that
    /// direction again in other words, as in `R (right)`. One after a dash must end the sentence, and
    /// the item be `alone` in it, as a dash also parts two moves.
    fn remarks(&self, text: &mut Text, start: usize, spelt: &str, alone: bool) -> Option<()> {
        let own = || self.moves[start..].iter().map(|written| written.direction());
        let is_remark = |remark: Text, opener: reply::Word| {
            let mut ways = (0..remark.len()).filter_map(|at| named(remark.after(at)));
            let is_reworded = remark.len() > 1 || remark.spelling(0).len() != spelt.len();
            match (ways.next(), ways.next()) {
                (Some(steps), None) if opener.is("(-:→") && is_reworded => {
                    steps.iter().map(|it| Some(it.direction)).eq(own())
                }
                (way, _) => way.is_none(),
            }
        };
        while let Some(()) = text.attempt(|text| {
            let opener = text.at(0);
            let remark = text.remark(alone && self.script != Some(Script::Arrows))?;
            let is_last = text.words().all(|word| word.is(".,;!]}"));
            (is_remark(remark, opener) && (is_last || !opener.is("-:→"))).then_some(())
        }) {}
        // A group that follows with no comma and no count would seem to restate the move.
        let mut rest = *text;
        let is_group =
            !text.is_joined(0) && rest.bracketed("(").is_some() && count(&mut rest).is_none();
        (!is_group || self.is_total(*text)).then_some(())
    }

    /// Makes the moves from `start` on occur `count` times in all.
    fn repeat(&mut self, start: usize, count: u64) -> Option<()> {
        let more = usize::try_from(count.checked_sub(1)?).unwrap_or(usize::MAX);
        let more = more.saturating_mul(self.moves.len() - start);
        let Budget { left, exceeded } = self.budget;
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

/// As [`way`], in prose, where `→`, `see` and the `L` of `Lösung` mean something else.
pub(super) fn named(text: Text) -> Option<Vec<LurdStep>> {
    let is_word = text.spelling(0).bytes().any(|letter| b"wnes".contains(&letter))
        && !matches!(text.at(0), Way(_));
    let is_prefix = text.at(1) == Other && text.is_joined(1) && !matches!(text.at(0), Way(_));
    way(text).filter(|_| !is_word && !is_prefix && !text.at(0).is("→")).map(|way| way.1)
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

/// Whether `text` has a direction or what is nearly LURD, or is a count and no square's place.
pub(super) fn names_move(text: Text) -> bool {
    let is_slip = |at| {
        let count = |letters: &str| text.spelling(at).matches(|it| letters.contains(it)).count();
        count("LURD") > 1 && count("lurdLURD") * 3 >= text.spelling(at).len() * 2
    };
    let is_place = matches!(text.peek(), [Mark('('), Number(_), Mark(','), Number(_), Mark(')')]);
    (0..text.len()).any(|at| named(text.after(at)).is_some() || is_slip(at))
        || is_numbers(text) && !is_place
}
