//! Playing written moves.

use reply::{Fault, Grammar, Size, Text};

use super::Status::{self, Illegal, Malformed, Solved, Unfinished};
use super::Verdict;
use super::grammar::{DiscLabel, Parser, PegLabel, Said, Written};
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
    position: Position,
    play: Play,
}

#[derive(Clone, Default)]
struct Play {
    /// The first moves and their lines, until they settle the numbers of the first peg and disc.
    held: Vec<(Said, u64)>,
    first: Option<(u64, u64)>,
    count: u64,
    notation: Option<Notation>,
    /// A hash of the moves played, to tell two lists apart.
    digest: u64,
    /// The legal moves, and the text of every move, if they are wanted.
    record: Option<(Vec<Move>, Vec<String>)>,
    /// The line of the first bad move, and what is wrong with it.
    fault: Option<(u64, Objection)>,
}

impl<'p> Judge<'p> {
    pub fn new(puzzle: &'p Puzzle, only: Option<Notation>, records: bool) -> Self {
        let parser = Parser { pegs: puzzle.rules.pegs().len(), discs: puzzle.discs(), only };
        let play = Play { record: records.then(Default::default), ..Play::default() };
        Self { puzzle, parser, position: Position::new(puzzle), play }
    }

    /// Plays the moves that are held. Pegs count from 0 in triples and from 1 elsewhere, unless the
    /// moves name a peg that only the other numbering has. Discs count from 0 if one is 0.
    fn settle(&mut self) {
        let held = std::mem::take(&mut self.play.held);
        let moves = held.iter().flat_map(|&((written, again), _)| [Some(written), again]).flatten();
        let numbered = moves.clone().find(|it| matches!(it.to, PegLabel::Number(_)));
        let usual = u64::from(numbered.is_none_or(|it| it.notation != Notation::Triples));
        let shows = |peg| {
            [0, self.parser.pegs as u64].into_iter().position(|it| peg == PegLabel::Number(it))
        };
        let shown = moves.clone().flat_map(|it| [it.from, Some(it.to)]).flatten().find_map(shows);
        let has_zero = moves.take(3).any(|it| it.discs.contains(&Some(DiscLabel::Number(0))));
        let own = (shown.map_or(usual, |first| first as u64), u64::from(!has_zero));
        self.play.first.get_or_insert(if self.parser.only.is_some() { (usual, 1) } else { own });
        for (said, line) in held {
            let text = self.play.record.is_some().then(|| self.spell(said.0));
            self.play.record.iter_mut().zip(text).for_each(|(record, text)| record.1.push(text));
            if self.play.fault.is_none() {
                self.play.fault = self.try_play(said).err().map(|objection| (line, objection));
            }
        }
    }

    fn try_play(&mut self, (written, again): Said) -> Result<(), Objection> {
        let step = self.resolve(written)?;
        if again.is_some_and(|again| {
            self.resolve(Written {
                discs: [0, 1].map(|at| again.discs[at].or(written.discs[at])),
                ..again
            }) != Ok(step)
        }) {
            return Err((Malformed, "two forms of a move differ".into()));
        }
        let is_pair =
            written.notation == Notation::Arrow && matches!(written.to, PegLabel::Number(_));
        if self.play.notation.replace(written.notation) == Some(Notation::Triples) && is_pair {
            return Err((Malformed, "a triple lacks a number".into()));
        }
        self.position.apply(step).map_err(|illegal| (Illegal, illegal.to_string()))?;
        self.count(step);
        Ok(())
    }

    /// The move that is meant, whether or not it is legal.
    fn resolve(&self, written: Written) -> Result<Move, Objection> {
        let (from, to) = (written.from.map(|it| self.peg(it)).transpose()?, self.peg(written.to)?);
        let disc = self.disc(written, self.play.count + 1)?;
        let from = from.or_else(|| Some(self.position.state().pegs()[usize::from(disc?) - 1]));
        let from =
            from.ok_or_else(|| (Malformed, "the move does not say which disc is to go".into()))?;
        Ok(Move { disc: disc.or(self.position.top(from)).unwrap_or(0), from, to })
    }

    #[inline(always)]
    fn count(&mut self, step: Move) {
        let (play, pegs) = (&mut self.play, u64::from(step.from.0 << 4 | step.to.0));
        play.count += 1;
        play.digest = (play.digest.rotate_left(5) ^ pegs).wrapping_mul(0x517c_c1b7_2722_0a95);
        play.record.iter_mut().for_each(|record| record.0.push(step));
    }

    /// Plays the moves that `take` finds, up to a bad one, and returns how many lines ended.
    fn skim_with(&mut self, text: &mut &[u8], take: impl Fn(&mut Plain) -> Option<Step>) -> u64 {
        let Some((first_peg, 1)) = self.play.first else { return 0 };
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
            (DiscLabel::Number(number), _) => Some(number.saturating_add(1 - self.play.first?.1)),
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
        let (last, first) =
            (u64::from(rules.last_peg().0), self.play.first.map_or(1, |first| first.0));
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
            (Illegal, format!("there is no peg {}: the pegs are {pegs}", name(label)))
        })
    }

    /// `A->C`, `A->C (disc 2)` or `disc 2->C`.
    fn spell(&self, written: Written) -> String {
        let peg = |label| self.peg(label).map_or_else(|_| name(label), |peg| peg.to_string());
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
        let fault = self.play.fault.or(fault.map(|fault| (fault.line, (Malformed, fault.reason))));
        let (moves, step) = (self.play.count, fault.as_ref().map(|_| self.play.count + 1));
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
            ((status != Solved).then_some(message), self.play.record.unwrap_or_default());
        (legal, text.join(", "), Verdict { status, moves, step, optimal: None, message })
    }
}

fn name(label: PegLabel) -> String {
    match label {
        PegLabel::Letter(letter) => letter.into(),
        PegLabel::Number(number) => number.to_string(),
        PegLabel::Name(_) => "?".into(),
    }
}

impl PartialEq for Judge<'_> {
    fn eq(&self, other: &Self) -> bool {
        let [own, other] = [self.clone(), other.clone()].map(|mut judge| {
            judge.settle();
            (judge.play.count, judge.play.digest, judge.play.fault.is_some())
        });
        own == other
    }
}

impl Grammar for Judge<'_> {
    type Move = Said;

    fn parse(&self, text: &mut Text, moves: &mut Vec<Said>) -> Option<()> {
        self.parser.sentence(text, moves)
    }

    fn names_move(&self, text: Text) -> bool {
        self.parser.names_move(text)
    }

    fn push(&mut self, moves: Vec<Said>, line: u64) {
        self.play.held.extend(moves.into_iter().map(|said| (said, line)));
        if self.play.first.is_some() || self.play.held.len() >= MOVES_HELD {
            self.settle();
        }
    }

    fn progress(&self) -> u64 {
        self.play.count
    }

    /// Takes legal moves that go on in the notation of the last, exactly as `solve` writes it.
    fn skim(&mut self, text: &mut &[u8], after_comma: bool) -> u64 {
        match (self.play.notation, after_comma) {
            _ if self.play.fault.is_some() || self.play.record.is_some() => 0,
            (Some(Notation::Arrow), false) => self.skim_with(text, plain::arrow),
            (Some(Notation::Sentence), false) => self.skim_with(text, plain::sentence),
            (Some(Notation::Json), false) => self.skim_with(text, plain::json),
            (Some(Notation::Triples), true) => self.skim_with(text, plain::triple),
            _ => 0,
        }
    }
}
