//! Playing written moves.

use reply::{Fault, Grammar, Likeness, Size, Text};

use super::Status::{self, Illegal, Malformed, Solved, Unfinished};
use super::Verdict;
use super::grammar::{DiscLabel, Parser, PegLabel, Written};
use super::plain::{self, Plain, Step};
use crate::{Move, Notation, Peg, Position, Puzzle, naming};

/// How many moves are held back, to see from them how the pegs and discs are numbered.
const MOVES_HELD: usize = 64;

/// A status other than solved, and its reason.
type Objection = (Status, String);

/// The moves of one list.
#[derive(Clone)]
pub(super) struct Judge<'p> {
    puzzle: &'p Puzzle,
    parser: Parser,
    /// The first moves and their lines, until they settle the numbers of the first peg and disc.
    held: Vec<(Written, u64)>,
    first: Option<(u64, u64)>,
    position: Position,
    played: u64,
    last: Option<Move>,
    notation: Option<Notation>,
    /// A hash of the moves played, to tell two lists apart.
    digest: u64,
    /// The legal moves, and the text of every move, if they are wanted.
    record: Option<(Vec<Move>, String)>,
    /// The line of the first bad move, and what is wrong with it.
    fault: Option<(u64, Objection)>,
}

impl<'p> Judge<'p> {
    pub fn new(puzzle: &'p Puzzle, only: Option<Notation>, records: bool) -> Self {
        let parser = Parser { pegs: puzzle.rules.pegs().len(), discs: puzzle.discs(), only };
        let (position, record) = (Position::new(puzzle), records.then(Default::default));
        let (held, first, played, last, notation, digest, fault) = Default::default();
        Self {
            puzzle,
            parser,
            held,
            first,
            position,
            played,
            last,
            notation,
            digest,
            record,
            fault,
        }
    }

    /// Plays the moves that are held. Pegs count from 0 in triples and from 1 elsewhere, unless the
    /// moves name a peg that only the other numbering has. Discs count from 0 if one is 0.
    fn settle(&mut self) {
        let held = std::mem::take(&mut self.held);
        let moves = held.iter().map(|held| held.0);
        let numbered = moves.clone().find(|it| matches!(it.to, PegLabel::Number(_)));
        let usual = u64::from(numbered.is_none_or(|it| it.notation != Notation::Triples));
        let shows = |peg| {
            [0, self.parser.pegs as u64].into_iter().position(|it| peg == PegLabel::Number(it))
        };
        let shown = moves.clone().flat_map(|it| [it.from, Some(it.to)]).flatten().find_map(shows);
        let has_zero = moves.take(3).any(|it| it.discs.contains(&Some(DiscLabel::Number(0))));
        let own = (shown.map_or(usual, |first| first as u64), u64::from(!has_zero));
        self.first.get_or_insert(if self.parser.only.is_some() { (usual, 1) } else { own });
        held.into_iter().for_each(|(written, line)| self.play(written, line));
    }

    fn play(&mut self, written: Written, line: u64) {
        if let Some(text) =
            self.record.is_some().then(|| self.spell(written)).filter(|_| !written.restates)
        {
            let all = &mut self.record.get_or_insert_default().1;
            all.extend([if all.is_empty() { "" } else { ", " }, &text]);
        }
        if self.fault.is_none() {
            self.fault = self.try_play(written).err().map(|objection| (line, objection));
        }
    }

    fn try_play(&mut self, written: Written) -> Result<(), Objection> {
        let (from, to) =
            (written.from.map(|from| self.peg(from)).transpose()?, self.peg(written.to)?);
        let disc = self.disc(written, self.played + u64::from(!written.restates))?;
        let route = |it: Move| (disc.unwrap_or(it.disc), from.unwrap_or(it.from), to);
        let is_last = self.last.is_some_and(|it| route(it) == (it.disc, it.from, it.to));
        match (self.notation.replace(written.notation), written.notation, written.to) {
            _ if written.restates && is_last => return Ok(()),
            _ if written.restates => return Err((Malformed, "two forms of a move differ".into())),
            (Some(Notation::Sentence), Notation::Arrow | Notation::Triples, _) if is_last => {
                return Err((Malformed, "the move before is given again".into()));
            }
            (Some(Notation::Triples), Notation::Arrow, PegLabel::Number(_)) => {
                return Err((Malformed, "a triple lacks a number".into()));
            }
            _ => {}
        }
        let from = from.or_else(|| Some(self.position.state().pegs()[usize::from(disc?) - 1]));
        let from = from.ok_or((Malformed, "the move does not say which disc is to go".into()))?;
        let step = Move { disc: disc.or(self.position.top(from)).unwrap_or(0), from, to };
        self.position.apply(step).map_err(|illegal| (Illegal, illegal.to_string()))?;
        self.count(step);
        Ok(())
    }

    #[inline(always)]
    fn count(&mut self, step: Move) {
        (self.played, self.last) = (self.played + 1, Some(step));
        let pegs = u64::from(step.from.0 << 4 | step.to.0);
        self.digest = (self.digest.rotate_left(5) ^ pegs).wrapping_mul(0x517c_c1b7_2722_0a95);
        self.record.iter_mut().for_each(|record| record.0.push(step));
    }

    /// Plays the moves that `take` finds, up to a bad one, and returns how many lines ended.
    fn skim_with(&mut self, text: &mut &[u8], take: impl Fn(&mut Plain) -> Option<Step>) -> u64 {
        let Some((first_peg, 1)) = self.first else { return 0 };
        let mut plain =
            Plain { text, lines: 0, first_peg: first_peg as u16, pegs: self.parser.pegs };
        let mut lines = 0;
        while let Some((disc, from, to)) = take(&mut plain)
            && disc.is_none_or(|disc| self.position.top(from) == Some(disc))
            && let Ok(step) = self.position.play(from, to)
        {
            self.count(step);
            (*text, lines) = (plain.text, plain.lines);
        }
        lines
    }

    /// The disc that move number `step` names, if it names one.
    fn disc(&self, written: Written, step: u64) -> Result<Option<u16>, Objection> {
        let labels =
            written.discs.into_iter().flatten().filter(|&it| it != DiscLabel::NumberOrStep(step));
        labels.map(|label| self.disc_number(label)).try_fold(None, |named, number| match number {
            None => Err((Malformed, "that size names no one disc: give its number".into())),
            Some(number) if number == 0 || number > self.parser.discs as u64 => {
                Err((Illegal, format!("there is no disc {number}")))
            }
            Some(number) if named.is_none_or(|named| named == number as u16) => {
                Ok(Some(number as u16))
            }
            Some(_) => Err((Illegal, "the move names two discs".into())),
        })
    }

    /// The number from 1 of the disc that is meant, even if the puzzle has none such.
    fn disc_number(&self, label: DiscLabel) -> Option<u64> {
        match (label, self.parser.discs as u64) {
            (DiscLabel::Number(number), _) => Some(number.saturating_add(1 - self.first?.1)),
            (DiscLabel::NumberOrStep(number), _) | (DiscLabel::Size(Size::Largest), number) => {
                Some(number)
            }
            (DiscLabel::Size(Size::Smallest), _) | (DiscLabel::Size(Size::Smaller), 2) => Some(1),
            (DiscLabel::Size(Size::Medium), 3) | (DiscLabel::Size(Size::Larger), 2) => Some(2),
            _ => None,
        }
    }

    fn peg(&self, label: PegLabel) -> Result<Peg, Objection> {
        let Puzzle { rules, start, goal } = self.puzzle;
        let (last, first) = (u64::from(rules.last_peg().0), self.first.map_or(1, |first| first.0));
        let index = match label {
            // Left, middle and right.
            PegLabel::Letter(letter)
                if last == 2
                    && let Some(at) = "LMR".find(letter) =>
            {
                Some(at as u64)
            }
            PegLabel::Letter(letter) => Some(u64::from(letter) - u64::from('A')),
            PegLabel::Number(number) => number.checked_sub(first),
            PegLabel::Name(place) => {
                let peg = naming::place(place, *rules, (start.tower_peg(), goal.tower_peg()));
                return peg.ok_or((Malformed, "that name fits no one peg: give its letter".into()));
            }
        };
        index.filter(|&index| index <= last).map(|index| Peg(index as u8)).ok_or_else(|| {
            let pegs = match label {
                PegLabel::Number(_) => format!("{first} to {}", last + first),
                _ => format!("A to {}", rules.last_peg()),
            };
            (Illegal, format!("there is no peg {label}: the pegs are {pegs}"))
        })
    }

    /// `A->C`, `A->C (disc 2)` or `disc 2->C`.
    fn spell(&self, written: Written) -> String {
        let peg = |label| self.peg(label).map_or_else(|_| label.to_string(), |peg| peg.to_string());
        let disc = written
            .discs
            .into_iter()
            .flatten()
            .find(|it| !matches!(it, DiscLabel::NumberOrStep(_)));
        match (disc.and_then(|it| self.disc_number(it)), written.from.map(peg), peg(written.to)) {
            (Some(disc), Some(from), to) => format!("{from}->{to} (disc {disc})"),
            (Some(disc), None, to) => format!("disc {disc}->{to}"),
            (None, from, to) => format!("{}->{to}", from.unwrap_or_default()),
        }
    }

    /// The record, if one was kept, and the verdict. The moves end at `fault`, if there is one.
    pub fn finish(mut self, fault: Option<Fault>) -> (Vec<Move>, String, Verdict) {
        self.settle();
        let fault = self.fault.or(fault.map(|fault| (fault.line, (Malformed, fault.reason))));
        let (moves, step) = (self.played, fault.as_ref().map(|_| self.played + 1));
        let pairs = self.position.state().pegs().iter().zip(self.puzzle.goal.pegs());
        let (status, message) = match (fault, pairs.filter(|(peg, goal)| peg != goal).count()) {
            (Some((0, objection)), _) => objection,
            (Some((line, (status, why))), _) => {
                (status, format!("move {} (line {line}): {why}", moves + 1))
            }
            (None, 0) => (Solved, String::new()),
            (None, 1) => (Unfinished, "the moves end with 1 disc out of place".into()),
            (None, astray) => {
                (Unfinished, format!("the moves end with {astray} discs out of place"))
            }
        };
        let (message, (legal, text)) =
            ((status != Solved).then_some(message), self.record.unwrap_or_default());
        (legal, text, Verdict { status, moves, step, optimal: None, message })
    }
}

impl Grammar for Judge<'_> {
    type Move = Written;

    fn parse(&self, text: &mut Text, moves: &mut Vec<Written>) -> bool {
        self.parser.sentence(text, moves).is_some()
    }

    fn count(moves: &[Written]) -> usize {
        moves.iter().filter(|written| !written.restates).count()
    }

    fn likeness(&self, text: Text) -> Likeness {
        self.parser.likeness(text)
    }

    fn push(&mut self, moves: Vec<Written>, line: u64) {
        self.held.extend(moves.into_iter().map(|written| (written, line)));
        if self.first.is_some() || self.held.len() >= MOVES_HELD {
            self.settle();
        }
    }

    fn progress(&self) -> u64 {
        self.played
    }

    fn is_same(&self, other: &Self) -> bool {
        let [own, other] = [self.clone(), other.clone()].map(|mut judge| {
            judge.settle();
            (judge.played, judge.digest, judge.fault.is_some())
        });
        own == other
    }

    /// Takes legal moves that go on in the notation of the last, exactly as `solve` writes it.
    fn skim(&mut self, text: &mut &[u8], after_comma: bool) -> u64 {
        match (self.notation, after_comma) {
            _ if self.fault.is_some() || self.record.is_some() => 0,
            (Some(Notation::Arrow), false) => self.skim_with(text, plain::arrow),
            (Some(Notation::Sentence), false) => self.skim_with(text, plain::sentence),
            (Some(Notation::Json), false) => self.skim_with(text, plain::json),
            (Some(Notation::Triples), true) => self.skim_with(text, plain::triple),
            _ => 0,
        }
    }
}
