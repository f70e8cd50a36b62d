//! The grammar of one sentence of moves: directions, counts, groups, and the words round them.

use std::cell::Cell;
use std::mem::discriminant;

use winnow::combinator::{alt, delimited, eof, not, opt, peek, preceded, repeat, terminated};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::token::{any, one_of};

use super::word::Word::{self, *};
use crate::limits::{MAX_MOVES, MAX_NESTING};
use crate::{Direction, Step as Stride};

pub(super) type Input<'a> = &'a [Word<'a>];
type Parsed<T> = winnow::Result<T, EmptyError>;

/// The most words of a remark that are looked through.
const REMARK_WORDS: usize = 64;

/// Why a sentence cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    /// The reason, and how many words are left from the one at fault.
    At(&'static str, usize),
    TooDeep,
    TooLong,
}

pub(super) fn mark<'a>(marks: &'static str) -> impl Parser<Input<'a>, (), EmptyError> {
    one_of(move |word| matches!(word, Mark(mark) if marks.contains(mark))).void()
}

fn is<'a>(wanted: Word<'static>) -> impl Parser<Input<'a>, (), EmptyError> {
    one_of(move |word: Word<'a>| word == wanted).void()
}

pub(super) fn number(input: &mut Input) -> Parsed<u64> {
    any.verify_map(|word| if let Number(number) = word { Some(number) } else { None })
        .parse_next(input)
}

fn unit(input: &mut Input) -> Parsed<()> {
    one_of(|word| matches!(word, Unit | Step | Move)).void().parse_next(input)
}

fn a_move(input: &mut Input) -> Parsed<()> {
    one_of(Word::is_move).void().parse_next(input)
}

/// `1.`, `2)`, `(3)`, `Step 4:`, `Moves 5-7:`, and the number of the first move.
pub(super) fn label(input: &mut Input) -> Parsed<u64> {
    let range = || terminated(number, opt((mark("-"), number)));
    alt((
        delimited(opt(unit), range(), (mark(".):|-→"), not(number_then_end))),
        delimited(mark("(["), number, mark(")]")),
        delimited(is(Step), number, not(unit)),
    ))
    .parse_next(input)
}

fn number_then_end(input: &mut Input) -> Parsed<()> {
    (number, eof).void().parse_next(input)
}

/// `x3`, `3x`, `3 times`, `3 more squares`, `twice`, `"count": 3`
fn count(input: &mut Input) -> Parsed<u64> {
    let repeats = any.verify_map(|word| if let Repeats(times) = word { Some(times) } else { None });
    alt((
        delimited(is(Times), number, opt(is(Unit))),
        terminated(number, alt((is(Times), (opt(is(Filler)), is(Unit)).void()))),
        terminated(number, (opt(is(Filler)), unit, not(mark(":")))),
        repeats,
        preceded((alt((is(Count), is(Unit))), mark(":=")), number),
    ))
    .parse_next(input)
}

/// A count that belongs to the move before it: any [`count`], `(x3)` or `: 3`.
fn count_after(input: &mut Input) -> Parsed<u64> {
    let fillers = repeat::<_, _, (), _, _>(0..=3, one_of(|word| matches!(word, Filler | Then)));
    let ends = || peek(alt((mark(",;)]}"), eof.void())));
    alt((
        preceded(repeat::<_, _, (), _, _>(0..=3, is(Filler)), count),
        delimited(mark("(["), alt((count, number)), mark(")]")),
        delimited(mark(":=-"), alt((count, number)), ends()),
        delimited((mark(","), fillers), count, ends()),
    ))
    .parse_next(input)
}

/// The name of a field, with its value if that is no move: `"dir":`, `"step": 1`, `"push": true`.
fn key(input: &mut Input) -> Parsed<()> {
    let name = one_of(|word| {
        matches!(word, Unknown(_) | Step | Move | Verb | Filler | Subject | To | Because)
    });
    let value = alt((
        terminated(number, peek(mark(",}"))).void(),
        is(Unknown("true")),
        is(Unknown("false")),
    ));
    (name, mark(":="), opt(value)).void().parse_next(input)
}

/// Reads a sentence. Every step made is charged to `budget`.
pub(super) fn steps(
    words: Input,
    label: Option<u64>,
    budget: &Cell<usize>,
) -> Result<Vec<Stride>, Fault> {
    // In `R2 U3` the counts follow their moves, as the last one shows, but not in `R 2U L`.
    let counts_follow = (0..words.len()).any(|at| {
        let next = alt((a_move, mark("(.:"), unit, is(Times)));
        (a_move, number, not(next)).parse_peek(&words[at..]).is_ok()
    });
    let mut phrase = Phrase {
        input: words,
        budget,
        steps: Vec::new(),
        groups: Vec::new(),
        count: None,
        label,
        counts_follow,
        last: None,
        said: 0,
    };
    while !phrase.input.is_empty() {
        phrase.item()?;
    }
    if phrase.count.is_some() || phrase.groups.iter().any(|&(_, times)| times != 1) {
        return Err(Fault::At("has a count with nothing to repeat", words.len()));
    }
    Ok(phrase.steps)
}

struct Phrase<'a> {
    input: Input<'a>,
    budget: &'a Cell<usize>,
    steps: Vec<Stride>,
    /// For each open bracket: where it starts in `steps`, and its count.
    groups: Vec<(usize, u64)>,
    /// A count that waits for its move, and whether it is a bare run length.
    count: Option<(u64, bool)>,
    /// The last number that labelled a move.
    label: Option<u64>,
    counts_follow: bool,
    /// The last move as it was written, and its count.
    last: Option<(Word<'a>, u64)>,
    /// Where in `steps` the moves start that no remark has been made on.
    said: usize,
}

impl<'a> Phrase<'a> {
    fn take<T>(&mut self, mut parser: impl Parser<Input<'a>, T, EmptyError>) -> Option<T> {
        let value;
        (self.input, value) = parser.parse_peek(self.input).ok()?;
        Some(value)
    }

    fn fault<T>(&self, reason: &'static str) -> Result<T, Fault> {
        Err(Fault::At(reason, self.input.len()))
    }

    /// The label of the next move in `1. R 2. R`.
    fn next_label(&self) -> impl Parser<Input<'a>, u64, EmptyError> + use<'a> {
        let next = self.label.map_or(1, |last| last.saturating_add(1));
        let may_be_next = self.label.is_some() || self.steps.is_empty();
        terminated(label.verify(move |&number| may_be_next && number == next), not(eof))
    }

    fn item(&mut self) -> Result<(), Fault> {
        if let Some(number) = self.take(self.next_label()) {
            (self.label, self.said) = (Some(number), self.steps.len());
            return Ok(());
        }
        if self.take(alt((key, (is(Because), is(Square)).void()))).is_some() {
            return Ok(());
        }
        if self.count.is_none() {
            self.count = self
                .take(alt((count.map(|times| (times, false)), number.map(|times| (times, true)))));
            if self.count.is_some() {
                return Ok(());
            }
        }
        let word = self.input[0];
        match word {
            Letters(_) | Way(_) | Arrow(_) => return self.a_move(word),
            Because | To if self.last.is_some() && self.count.is_none() => return self.reason(),
            Mark('(' | '[' | '{') if self.groups.len() == MAX_NESTING => {
                return Err(Fault::TooDeep);
            }
            Mark('(' | '[' | '{') => {
                let times = self.count.take().map_or(1, |(times, _)| times);
                self.groups.push((self.steps.len(), times));
            }
            Mark(')' | ']' | '}') if self.count.is_none() => return self.close_group(),
            Mark(',' | ';' | '|' | ')' | ']' | '}') if self.count.is_some_and(|(_, bare)| bare) => {
                return self.fault("follows a number that is no count: moves are letters or words");
            }
            Mark(',' | ';' | ':' | '.' | '!' | '|' | '/' | '-' | '+' | '→' | '>' | '•') => {}
            Verb | Step | Move | Unit | Then | Subject | Filler | To | Square => {}
            Number(_) | Repeats(_) | Times => {
                return self.fault("is a count with nothing to repeat");
            }
            Qualifies => return self.fault("leaves the moves in doubt"),
            _ => return self.fault("is not a direction: use l, u, r, d or left, up, right, down"),
        }
        self.input = &self.input[1..];
        Ok(())
    }

    fn a_move(&mut self, word: Word<'a>) -> Result<(), Fault> {
        let start = self.steps.len();
        let mut steps = word.steps();
        let before = self.count.take();
        // A run length repeats one letter, and any other count the whole word.
        self.steps.extend(steps.next());
        if let Some((times, true)) = before {
            self.repeat(start, times)?;
        }
        self.steps.extend(steps);
        if let Some((times, false)) = before {
            self.repeat(start, times)?;
        }
        self.input = &self.input[1..];
        let after = if before.is_none() { self.count_after(word, start)? } else { None };
        self.last = Some((word, after.or(before.map(|(times, _)| times)).unwrap_or(1)));
        self.remark(word)
    }

    fn count_after(&mut self, word: Word<'a>, start: usize) -> Result<Option<u64>, Fault> {
        if self.next_label().parse_peek(self.input).is_ok() {
            return Ok(None);
        }
        // `(3 moves)` may sum up the list.
        let total = delimited(mark("("), terminated(number, unit), mark(")"));
        let (length, is_long) = (self.steps.len() as u64, self.steps.len() - start > 1);
        if self.take(total.verify(|&total| is_long || total == length)).is_some() {
            return Ok(None);
        }
        let last_word = delimited(mark(",-=:"), terminated(number, is(Move)), eof);
        if self.take(last_word.verify(|&total| is_long || total == length)).is_some() {
            return Ok(None);
        }
        let in_group = !self.groups.is_empty();
        let in_pair = delimited(mark(","), number, peek(mark(")]"))).verify(|_| in_group);
        if let Some(times) = self.take(alt((count_after, in_pair))) {
            return self.repeat(start, times).map(|()| Some(times));
        }
        let Ok((rest, times)) = number.parse_peek(self.input) else { return Ok(None) };
        if !self.counts_follow && alt((a_move, mark("("))).parse_peek(rest).is_ok() {
            return match word {
                Letters(_) => Ok(None),
                _ => self.fault("may count the move before it or the one after: add a comma"),
            };
        }
        self.input = rest;
        self.repeat(self.steps.len() - 1, times).map(|()| Some(times))
    }

    fn close_group(&mut self) -> Result<(), Fault> {
        self.input = &self.input[1..];
        // The bracket may have opened on another line.
        let Some((start, before)) = self.groups.pop() else { return Ok(()) };
        self.repeat(start, before)?;
        let after = self.take(count.verify(|_| before == 1));
        self.repeat(start, after.unwrap_or(1))
    }

    /// Makes `steps[start..]` occur `times` times in all.
    fn repeat(&mut self, start: usize, times: u64) -> Result<(), Fault> {
        let Some(again) = times.checked_sub(1) else {
            return self.fault("follows a count of zero");
        };
        let length = self.steps.len() - start;
        let more = length.saturating_mul(again.try_into().unwrap_or(usize::MAX));
        let left =
            self.budget.get().checked_sub(more).filter(|_| self.steps.len() + more <= MAX_MOVES);
        self.budget.set(left.ok_or(Fault::TooLong)?);
        let end = self.steps.len() + more;
        while self.steps.len() < end {
            let more = (self.steps.len() - start).min(end - self.steps.len());
            self.steps.extend_from_within(start..start + more);
        }
        Ok(())
    }

    /// Skips what says a move again or remarks on it: `R (right)`, `Up - the box is freed`.
    fn remark(&mut self, word: Word<'a>) -> Result<(), Fault> {
        let near = &self.input[..self.input.len().min(REMARK_WORDS)];
        let (remark, length) = match *near {
            [Mark('('), ref rest @ ..] => match rest.iter().position(|&word| word == Mark(')')) {
                Some(end) => (&rest[..end], end + 2),
                None => return Ok(()),
            },
            [Arrow(_), ..] if !matches!(word, Arrow(_)) && self.agrees(&near[..1]) => {
                (&near[..1], 1)
            }
            [Mark(sign @ ('-' | ':' | '|' | '→' | '=')), ref rest @ ..]
                if near.len() == self.input.len()
                    && self.said == 0
                    && (sign == '|' || !rest.contains(&Mark(sign))) =>
            {
                (rest, near.len())
            }
            _ => return Ok(()),
        };
        let is_other_form =
            |other: &Word| other.is_move() && discriminant(other) != discriminant(&word);
        let is_aside = near[0] == Mark('(') && matches!(remark, [Way(_)]);
        if !is_aside
            && remark.iter().all(|other| other.is_terse() && !is_other_form(other))
            && remark.iter().any(|word| word.is_move())
        {
            return Ok(());
        }
        if self.agrees(remark) {
            (self.input, self.said) = (&self.input[length..], self.steps.len());
        } else if near[0] == Mark('(') {
            return self.fault("does not agree with the move before it");
        }
        Ok(())
    }

    /// Skips `to reach the goal`, up to the end of the clause or the next move.
    fn reason(&mut self) -> Result<(), Fault> {
        let near = &self.input[..self.input.len().min(REMARK_WORDS)];
        let mut end = near
            .iter()
            .position(|word| matches!(word, Mark(',' | ';' | ')' | ']' | '}' | '|')))
            .unwrap_or(near.len());
        if let Some(next) = near[..end].iter().position(|word| word.is_move()) {
            // "Then to the left", "and push the box to the left"
            if near[1..next].iter().all(|&word| word == Filler) {
                self.input = &self.input[1..];
                return Ok(());
            }
            end = near[..next].iter().rposition(|&word| word == Then).unwrap_or(end);
        }
        if let Some(next) = (1..end).find(|&at| self.next_label().parse_peek(&near[at..]).is_ok()) {
            end = next;
        }
        if !self.agrees(&near[..end]) {
            return self.fault("does not agree with the move before it");
        }
        self.input = &self.input[end..];
        Ok(())
    }

    /// Whether `remark` names no other moves or counts than those just read.
    fn agrees(&self, remark: Input) -> bool {
        let turns = |steps: &mut dyn Iterator<Item = Stride>| {
            let mut turns: Vec<Direction> = steps.map(|step| step.direction).collect();
            turns.dedup();
            turns
        };
        let named = turns(&mut remark.iter().flat_map(|word| word.steps()));
        let recent = &self.steps[self.said.max(self.steps.len().saturating_sub(REMARK_WORDS))..];
        let is_last = self.steps.last().is_some_and(|last| named == [last.direction]);
        let fits = |times| {
            self.last.is_some_and(|(_, last)| last == times) || times == self.steps.len() as u64
        };
        (named.is_empty() || is_last || named == turns(&mut recent.iter().copied()))
            && !remark.contains(&Qualifies)
            && (0..remark.len())
                .filter_map(|at| count.parse_peek(&remark[at..]).ok())
                .all(|(_, times)| fits(times))
    }
}
