//! The grammar of one sentence of Hanoi moves.
//!
//! ```text
//! sentence = picture | { separator | move { restatement | picture | remark } }
//! move     = [ number ":" ] lead [ disc ] ( route | "(" route ")" ) [ disc ]
//! route    = [ "from" ] peg link peg | "to" peg [ "from" peg ] | pair | triple
//! ```
//!
//! A restatement, as in `Move disk 1 to C (A -> C)`, counts once. In `2: A -> C` and `(2) A -> C`,
//! the 2 may be the disc or the number of the move. One move does not mix pegs' numbers with their
//! other names. Neither pictures alone nor an outline that moves several discs at once is an answer.

use std::collections::HashSet;

use reply::Word::*;
use reply::{Place, Size, Text};

use crate::Notation;

/// A move as it is written, before anything is known of the position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Written {
    /// It may be named twice, as in "disc 1 (the smallest)".
    pub discs: [Option<DiscLabel>; 2],
    /// `None` in "Move disk 1 to C".
    pub from: Option<PegLabel>,
    pub to: PegLabel,
    pub notation: Notation,
}

/// A move, and perhaps the same move in another notation.
pub(super) type Said = (Written, Option<Written>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PegLabel {
    /// An ASCII capital.
    Letter(char),
    /// Counted from 0 or from 1.
    Number(u64),
    Name(Place),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum DiscLabel {
    /// Counted from 1 or from 0.
    Number(u64),
    /// The `2` of `2: A -> C`, which is right as either.
    NumberOrStep(u64),
    Size(Size),
}

/// A disc, if it is named with the pegs, and the pegs that a move leaves and lands on.
type Route = (Option<u64>, Option<PegLabel>, PegLabel);

/// The grammar for so many pegs and discs.
#[derive(Clone, Copy)]
pub(super) struct Parser {
    pub pegs: usize,
    pub discs: usize,
    pub only: Option<Notation>,
}

impl Parser {
    pub fn sentence(self, text: &mut Text, moves: &mut Vec<Said>) -> Option<()> {
        if self.is_picture(*text) {
            return Some(());
        }
        // The brace round a row or an object has no spelling.
        let is_record = (0..text.len().min(3))
            .any(|at| text.at(at) == Mark('{') && text.spelling(at).is_empty());
        while !text.is_empty() {
            if let Some(written) = text.attempt(|text| self.step(text, is_record)) {
                let (mut again, is_alone) = (None, moves.is_empty());
                while text.attempt(|text| self.gloss(text, written, &mut again, is_alone)).is_some()
                {
                }
                moves.push((written, again));
            } else if text.at(0).is("-") && !text.is_joined(1) || text.at(0).is(",;.!|•+[](){}") {
                text.skip(1);
            } else if !text.eat(&[And, Then, Now, Done, Ordinal(1)]) {
                return None;
            }
        }
        moves.first().map(drop)
    }

    fn step(self, text: &mut Text, is_record: bool) -> Option<Written> {
        let (length, label) = match text.peek() {
            [Number(number), Mark(':'), _, _] => (2, Some(number)),
            [Mark('(' | '['), Number(number), Mark(')' | ']'), next] if !next.is(",]") => {
                (3, Some(number))
            }
            [Number(number), Letter(_) | Number(_), Mark('→') | To, _] => (1, Some(number)),
            _ => (0, None),
        };
        text.skip(length);
        let lead = *text;
        let pronoun = if self.pegs < 9 { Letter(b'I') } else { Subject };
        while text.eat(&[Verb, Move, Subject, Me, pronoun, Then, Now, Filler]) {
            text.eat_mark(if lead.at(0) == Move { ":{" } else { "" });
        }
        let has_verb = lead.before(lead.len() - text.len()).has(&[Verb, Move]);
        let named = text.attempt(|text| disc(text, has_verb));
        let mut discs = vec![label.map(DiscLabel::NumberOrStep), named.flatten()];
        discs.push(named.and_then(|_| text.attempt(disc_aside)));
        while named.is_some() && (text.eat(&[Verb, Moves, Filler]) || text.eat_mark(":,-")) {}
        let enclosed = text.attempt(|text| {
            // No route is long, and a bracket that is never closed must not be followed to the end.
            let mut inside = text.before(32).bracketed("([")?;
            text.skip(inside.len() + 2);
            self.route(&mut inside, named.is_some()).filter(|_| inside.is_empty())
        });
        let (third, from, to) = enclosed.or_else(|| self.route(text, named.is_some()))?;
        let is_number = |peg| matches!(peg, PegLabel::Number(_));
        // `1 A C` may be numbered, where `(1, A, C)` is not.
        let is_bare = enclosed.is_none() && length == 0 && !is_number(to);
        discs.push(third.map(match lead.at(0) {
            Number(_) if is_bare => DiscLabel::NumberOrStep,
            _ => DiscLabel::Number,
        }));
        discs.push(text.attempt(disc_aside));
        discs.retain(Option::is_some);
        discs.dedup();
        let notation = match () {
            _ if is_record => Notation::Json,
            _ if third.is_some() => Notation::Triples,
            _ if has_verb => Notation::Sentence,
            _ => Notation::Arrow,
        };
        // `('a', 2)` may name a disc and where it goes.
        let is_whole = from.map_or(!discs.is_empty(), |from| is_number(from) == is_number(to));
        let is_read = is_whole && discs.len() <= 2 && self.only.is_none_or(|only| only == notation);
        let discs = [0, 1].map(|index| discs.get(index).copied().flatten());
        is_read.then_some(Written { discs, from, to, notation })
    }

    fn route(self, text: &mut Text, has_disc: bool) -> Option<Route> {
        let linked = |text: &mut Text| {
            let is_worded = text.eat(&[From]) || has_disc && text.eat(&[On]);
            let from = peg(text)?;
            let length = match text.peek() {
                // "Take it from A and put it on C"
                [And, Verb, Filler, On | To] => 4,
                [Verb | Mark(','), To, ..] if is_worded => 2,
                [Mark(':'), ..] if text.is_joined(1) => 1,
                _ => text.words().take_while(|word| *word == To || word.is("->→")).count(),
            };
            (length > 0).then(|| text.skip(length))?;
            Some((None, Some(from), peg(text)?))
        };
        let to_first = |text: &mut Text| {
            (text.eat(&[To]) || has_disc && text.eat(&[On, Mark('→')])).then_some(())?;
            let to = peg(text)?;
            Some((None, if text.eat(&[From]) { Some(peg(text)?) } else { None }, to))
        };
        (text.attempt(linked).or_else(|| text.attempt(to_first)))
            .or_else(|| self.pair(*text).inspect(|_| text.skip(1)))
            .or_else(|| text.attempt(|text| tuple(text, true)))
            .or_else(|| text.attempt(|text| tuple(text, false)))
    }

    /// The pegs of `AC`.
    fn pair(self, text: Text) -> Option<Route> {
        let letters: [u8; 2] = text.spelling(0).as_bytes().try_into().ok()?;
        let is_peg = |it: &u8| usize::from(it.wrapping_sub(b'A')) < self.pegs;
        let is_pair = letters.iter().all(is_peg) || letters.iter().all(|it| b"abc".contains(it));
        let [from, to] = letters.map(|letter| PegLabel::Letter(letter.to_ascii_uppercase().into()));
        is_pair.then_some((None, Some(from), to))
    }

    /// Takes what may follow `last`: that move `again` in another notation, or the pegs as they then
    /// are, or a remark. Only a move that `is_alone` has one after a dash.
    fn gloss(
        self,
        text: &mut Text,
        last: Written,
        again: &mut Option<Written>,
        is_alone: bool,
    ) -> Option<()> {
        let mut rest = *text;
        let is_opened = rest.eat_mark(":-→=") || text.at(0) == Mark('(') && !text.is_joined(0);
        if is_alone && self.is_picture(rest) {
            text.skip(text.len());
        } else if is_opened
            && again.is_none()
            && let Some(other) =
                self.step(&mut rest, false).filter(|it| it.notation != last.notation)
        {
            (*text, *again) = (rest, Some(other));
        } else {
            let remark = text.remark(is_alone)?;
            let is_route =
                |at| matches!(remark.at(at), From | To) && peg(&mut remark.after(at + 1)).is_some();
            let is_move = (0..remark.len()).any(is_route) || self.names_move(remark);
            let is_prose = remark.has(&[Other, Is, Good, Done, Top, Because]);
            (is_prose && !is_move || remark.is_empty() || self.is_picture(remark)).then_some(())?;
        }
        Some(())
    }

    /// Whether `text` shows where the discs are: `[3] [2, 1] []`, `A: 3 2`, `2 1 |`, or `A B C`.
    fn is_picture(self, text: Text) -> bool {
        let is_key = |at: usize| {
            text.at(at + 1).is(":=") && (text.at(at).is_spelt() || text.before(at).last() == Peg)
        };
        let is_name = |at| {
            is_key(at) && text.spelling(at).len() < 3
                || text.at(at) == Peg
                || text.spelling(at) == "empty"
        };
        let mut content = (0..text.len()).filter(|&at| !is_name(at)).map(|at| text.at(at));
        if content.clone().filter(|word| !word.is("|")).eq((b'A'..).take(self.pegs).map(Letter)) {
            return true;
        }
        let mut discs = HashSet::new();
        let is_discs = content.all(|word| match word {
            Number(disc) => disc > 0 && discs.insert(disc),
            _ => word.is("[](),:=|.;"),
        });
        let after_openers =
            || (0..text.len()).filter(|&at| text.at(at) == Mark('[')).map(|at| text.at(at + 1));
        is_discs
            && match after_openers().filter(|&next| next != Mark('[')).count() {
                _ if is_name(0) && text.before(3).has(&[Mark(':'), Mark('=')]) => true,
                0 => text.has(&[Mark('|')]) && discs.len() <= self.discs,
                stacks => {
                    stacks == self.pegs
                        && (discs.len() == self.discs || after_openers().any(|it| it.is("]")))
                }
            }
    }

    pub fn names_move(self, text: Text) -> bool {
        let (is_order, is_peg) =
            (text.has(&[Verb, Move, Disc]), |at| peg(&mut text.after(at)).is_some());
        let has_to = text.before(text.len().saturating_sub(1)).has(&[To]);
        let is_route = |at: usize| match text.after(at).peek() {
            [Mark('→' | '←'), _, _, _] => is_peg(at.wrapping_sub(1)) || is_peg(at + 1),
            [Mark('[' | '('), Number(_) | Letter(_), Mark(',' | ']'), next] => {
                !next.is_spelt() && at == 0 || text.at(at + 2).is(",")
            }
            [To, Letter(b'a'), next, _] if next.is_spelt() => false,
            [To, ..] => {
                is_peg(at + 1)
                    && (is_order || matches!(text.before(at).last(), Letter(_) | Number(_)))
            }
            [From, Mark(':'), ..] => is_peg(at + 2),
            [From, ..] => is_order && is_peg(at + 1) && !has_to,
            [Letter(b'A'..=b'H'), Letter(b'A'..=b'H') | Mark('-' | '?'), ..] => text.len() < 8,
            [Disc | Peg | Number(_), Number(_), End | To | Number(_), _] => at == 0,
            _ => self.pair(text.after(at)).is_some(),
        };
        (0..text.len()).any(is_route)
    }
}

/// Two pegs, with or without a disc. Unless it `is_loose`, a comma and a space end it.
fn tuple(text: &mut Text, is_loose: bool) -> Option<Route> {
    let mut items = vec![peg(text)?];
    let next = |text: &mut Text| {
        (!text.eat_mark(",|") || text.is_joined(0) || is_loose).then(|| peg(text))?
    };
    items.extend(std::iter::from_fn(|| text.attempt(next)).take(3));
    match items[..] {
        _ if text.at(0).is("→>") || text.at(0).is(",") && text.at(1).is("?…") => None,
        [from, to] => Some((None, Some(from), to)),
        [PegLabel::Number(disc), from, to] | [from, to, PegLabel::Number(disc)] => {
            Some((Some(disc), Some(from), to))
        }
        _ => None,
    }
}

/// `A`, `peg 2`, `the spare peg`, `source (A)`. A letter or a number outranks a name beside it.
fn peg(text: &mut Text) -> Option<PegLabel> {
    let mut rest = text.after((text.at(0) == The).into());
    let name = match rest.peek() {
        [Place(place), _] => Some(PegLabel::Name(place)),
        [Way(0), _] => Some(PegLabel::Name(Place::Leftmost)),
        [Way(2), _] => Some(PegLabel::Name(Place::Rightmost)),
        [Ordinal(place @ 1..=26), Peg] => Some(PegLabel::Letter((b'@' + place as u8).into())),
        _ => None,
    };
    rest.skip(name.is_some().into());
    rest.eat(&[Peg]);
    let (length, own) = match rest.peek() {
        [Letter(own), _, _] if name.is_none() || own != b'a' => (1, Letter(own)),
        [Mark('('), own @ (Letter(_) | Number(_)), Mark(')')] if name.is_some() => (3, own),
        [own @ Number(_), ..] => (1, own),
        _ => (0, End),
    };
    rest.skip(length);
    // `A (source)`, and Chinese, which has the noun last.
    rest.skip(match rest.peek() {
        [Mark('('), Place(_), Mark(')')] => 3,
        [word, ..] => usize::from(word == Peg && !rest.spelling(0).is_ascii()),
    });
    let label = match own {
        Letter(letter) => PegLabel::Letter(letter.to_ascii_uppercase().into()),
        Number(number) => PegLabel::Number(number),
        _ => name?,
    };
    *text = rest;
    Some(label)
}

/// `disk 2`, `D2`, `the small disc`, or `the top disk`, which names none.
fn disc(text: &mut Text, has_verb: bool) -> Option<Option<DiscLabel>> {
    text.skip(usize::from(text.at(0) == The || text.at(0) == Letter(b'a') && text.at(1) == Disc));
    text.eat(&[Top]);
    let (length, label) = match text.peek() {
        [Size(size), Disc, _] => (2, Some(DiscLabel::Size(size))),
        [Size(size), ..] => (1, Some(DiscLabel::Size(size))),
        [Disc, Mark(':' | '='), Number(number)] => (3, Some(DiscLabel::Number(number))),
        [Disc, Number(number), _] | [Number(number), Disc, _] => {
            (2, Some(DiscLabel::Number(number)))
        }
        [Letter(b'D' | b'd'), Number(number), _] if text.is_joined(1) => {
            (2, Some(DiscLabel::Number(number)))
        }
        [Number(number), From, _] if has_verb => (1, Some(DiscLabel::Number(number))),
        [Disc, ..] => (1, None),
        _ => return None,
    };
    text.skip(length);
    Some(label)
}

/// `(disk 2)`, `(2)`, `(the smallest)`, or the `disc 2` that ends a record.
fn disc_aside(text: &mut Text) -> Option<DiscLabel> {
    if text.at(0) == Disc && text.at(2) == Mark('}') {
        text.skip(matches!(text.at(1), Size(_)).into());
        return disc(text, false)?;
    }
    let mut inside = text.before(7).bracketed("(")?;
    text.skip(inside.len() + 2);
    inside.eat(&[Move, Verb]);
    match inside.peek() {
        [Number(number), End] => Some(DiscLabel::NumberOrStep(number)),
        _ => disc(&mut inside, false)?.filter(|_| inside.is_empty()),
    }
}
