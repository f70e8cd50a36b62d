//! Playing written moves, with their pegs numbered from 0 and from 1 until it is clear which is meant.

use super::word::Size;
use super::written::{DiscLabel, PegLabel, Written};
use super::{Status, Verdict};
use crate::{Move, Notation, Peg, Position, Puzzle};

/// A status other than solved, and its reason.
type Objection = (Status, String);

#[derive(Clone)]
struct Fault {
    status: Status,
    line: u64,
    reason: String,
}

/// The moves played under one way of numbering the pegs.
#[derive(Clone)]
struct Game<'p> {
    puzzle: &'p Puzzle,
    /// Whether pegs count the other way than is usual in their notation.
    is_unusual: bool,
    /// Whether a peg has been named that only this numbering has.
    is_attested: bool,
    position: Position,
    played: u64,
    last: Option<Move>,
    /// The last number that may have been a disc's or a step's.
    last_step: Option<u64>,
    /// The moves played, if they are wanted.
    record: Option<Vec<Move>>,
    fault: Option<Fault>,
}

#[derive(Clone)]
pub(super) struct Judge<'p> {
    usual: Game<'p>,
    /// The other numbering, from the first numbered peg on.
    unusual: Option<Game<'p>>,
    /// Whether only the usual numbering will do.
    is_strict: bool,
    /// Whether the notation is one that benchmarks use, with a numbering of its own.
    has_convention: bool,
}

impl<'p> Judge<'p> {
    pub fn new(start: &Position, puzzle: &'p Puzzle, is_strict: bool, records: bool) -> Self {
        let usual = Game {
            puzzle,
            is_unusual: false,
            is_attested: false,
            position: start.clone(),
            played: 0,
            last: None,
            last_step: None,
            record: records.then(Vec::new),
            fault: None,
        };
        Self { usual, unusual: None, is_strict, has_convention: false }
    }

    fn games(&self) -> impl Iterator<Item = &Game<'p>> {
        std::iter::once(&self.usual).chain(&self.unusual)
    }

    fn live_games(&self) -> impl Iterator<Item = &Game<'p>> {
        self.games().filter(|game| game.fault.is_none())
    }

    /// How many moves have been given, a bad one included.
    pub fn given(&self) -> u64 {
        self.games().map(|game| game.played + u64::from(game.fault.is_some())).max().unwrap_or(0)
    }

    pub fn has_failed(&self) -> bool {
        self.live_games().next().is_none()
    }

    pub fn is_solved(&self) -> bool {
        self.live_games().any(|game| game.played > 0 && game.position.is_solved())
    }

    /// Whether `written` would be legal now.
    pub fn allows(&self, written: Written) -> bool {
        self.live_games().any(|game| {
            [0, 1].into_iter().any(|first| {
                game.resolve(written, first).is_ok_and(|step| {
                    let top = |peg| game.position.top(peg).unwrap_or(u16::MAX);
                    top(step.from) == step.disc && step.disc < top(step.to)
                })
            })
        })
    }

    /// Whether `written` could be the last move again.
    pub fn is_last(&self, written: Written) -> bool {
        self.live_games().any(|game| {
            let Some(last) = game.last else { return false };
            let is_at = |label, peg, first| game.peg(label, first) == Ok(peg);
            let has_pegs = |first| {
                is_at(written.to, last.to, first)
                    && written.from.is_none_or(|from| is_at(from, last.from, first))
            };
            (has_pegs(0) || has_pegs(1))
                && game
                    .named_disc(written.disc)
                    .is_ok_and(|disc| disc.is_none_or(|disc| disc == last.disc))
        })
    }

    /// Whether `written` goes from where the tower starts to where it must end.
    pub fn is_task(&self, written: Written) -> bool {
        let game = &self.usual;
        let is_at = |label, peg, first| game.peg(label, first).ok() == peg;
        let (from, to) = (game.puzzle.start.tower_peg(), game.puzzle.goal.tower_peg());
        [0, 1].into_iter().any(|first| {
            is_at(written.to, to, first)
                && written.from.is_none_or(|label| is_at(label, from, first))
        })
    }

    /// Plays a move if that needs no thought, and says whether it did.
    #[inline(always)]
    pub fn play_letters(&mut self, from: u8, to: u8) -> bool {
        let game = &mut self.usual;
        let (Some(from), Some(to)) =
            (Peg::new(usize::from(from - b'A')), Peg::new(usize::from(to - b'A')))
        else {
            return false;
        };
        self.unusual.is_none()
            && game.fault.is_none()
            && game.position.play(from, to).map(|step| game.count(step)).is_ok()
    }

    /// As [`play`](Self::play), and quickly once it is settled that pegs count from 0.
    #[inline(always)]
    pub fn play_triple(&mut self, written: Written, line: u64) {
        let is_settled = self.usual.is_attested
            && self.usual.fault.is_none()
            && self.unusual.as_ref().is_none_or(|game| game.fault.is_some());
        let step = written.as_zero_based().filter(|_| is_settled);
        match step.filter(|&step| self.usual.position.apply(step).is_ok()) {
            Some(step) => self.usual.count(step),
            None => self.play(written, Notation::Triples, line),
        }
    }

    pub fn play(&mut self, written: Written, notation: Notation, line: u64) {
        let is_triple = notation == Notation::Triples && written.names_disc();
        if written.peg_numbers().next().is_some() && self.unusual.is_none() && !self.is_strict {
            self.has_convention =
                is_triple || notation == Notation::Sentence && written.names_disc();
            self.unusual = Some(Game { is_unusual: true, ..self.usual.clone() });
        }
        for game in std::iter::once(&mut self.usual).chain(&mut self.unusual) {
            let first = u64::from(is_triple == game.is_unusual);
            let own = if first == 0 { 0 } else { game.puzzle.rules.pegs().len() as u64 };
            game.is_attested |= written.peg_numbers().any(|number| number == own);
            if game.fault.is_none()
                && let Err((status, reason)) = game.play(written, first)
            {
                game.fault = Some(Fault { status, line, reason });
            }
        }
    }

    /// Ends the moves at one that cannot be read.
    pub fn refuse(&mut self, line: u64, reason: impl Fn() -> String) {
        for game in std::iter::once(&mut self.usual).chain(&mut self.unusual) {
            game.fault.get_or_insert_with(|| Fault {
                status: Status::Malformed,
                line,
                reason: reason(),
            });
        }
    }

    /// The legal moves, if they were recorded, and the verdict.
    pub fn finish(self) -> (Vec<Move>, Verdict) {
        let Self { mut usual, unusual: Some(unusual), has_convention, .. } = self else {
            return self.usual.finish();
        };
        let is_solved = |game: &Game| game.fault.is_none() && game.position.is_solved();
        let solves = is_solved(&unusual) && !is_solved(&usual);
        // One move against a notation's own numbering is a slip, but more are a habit.
        let is_further = unusual.played > usual.played + u64::from(has_convention);
        if unusual.is_attested && (solves || is_further || !usual.is_attested && !has_convention) {
            return unusual.finish();
        }
        if solves && !has_convention {
            let line = usual
                .fault
                .take()
                .map(|fault| format!(" (line {})", fault.line))
                .unwrap_or_default();
            let message = format!(
                "the peg numbers are ambiguous{line}: the moves solve the puzzle if pegs count \
                 from 0, but not if they count from 1; write the pegs as letters"
            );
            return (Vec::new(), Verdict::unread(message));
        }
        usual.finish()
    }
}

impl Game<'_> {
    #[inline(always)]
    fn count(&mut self, step: Move) {
        self.played += 1;
        self.last = Some(step);
        if let Some(record) = &mut self.record {
            record.push(step);
        }
    }

    fn play(&mut self, written: Written, first: u64) -> Result<(), Objection> {
        let step = self.resolve(written, first)?;
        self.position.apply(step).map_err(|illegal| (Status::Illegal, illegal.to_string()))?;
        if let DiscLabel::NumberOrStep(number) = written.disc {
            self.last_step = Some(number);
        }
        self.count(step);
        Ok(())
    }

    /// The move meant, if pegs count from `first`. Its disc is 0 if its peg is empty.
    fn resolve(&self, written: Written, first: u64) -> Result<Move, Objection> {
        let from = written.from.map(|label| self.peg(label, first)).transpose()?;
        let (to, disc) = (self.peg(written.to, first)?, self.named_disc(written.disc)?);
        let from = from.or_else(|| Some(self.position.state().pegs()[usize::from(disc?) - 1]));
        let from = from.ok_or_else(|| {
            (
                Status::Malformed,
                "the move names neither its disc nor the peg that it leaves".to_owned(),
            )
        })?;
        Ok(Move { disc: disc.or(self.position.top(from)).unwrap_or(0), from, to })
    }

    fn named_disc(&self, label: DiscLabel) -> Result<Option<u16>, Objection> {
        let discs = self.puzzle.discs() as u64;
        let is_step = |number: u64| {
            let follows = |last: u64| number.checked_sub(1) == Some(last);
            follows(self.played)
                || self
                    .last_step
                    .map_or(number == 0, |last| follows(last) && last + 1 >= self.played)
        };
        let number = match label {
            DiscLabel::Any => return Ok(None),
            DiscLabel::NumberOrStep(number) if is_step(number) => return Ok(None),
            DiscLabel::Number(number)
            | DiscLabel::NumberOrStep(number)
            | DiscLabel::Size(Size::Small(number)) => number,
            DiscLabel::Size(Size::Large(place)) => (discs + 1).saturating_sub(place),
            DiscLabel::Size(Size::Medium) if discs == 3 => 2,
            DiscLabel::Size(Size::Smaller) if discs == 2 => 1,
            DiscLabel::Size(Size::Larger) if discs == 2 => 2,
            DiscLabel::Size(_) => {
                return Err((
                    Status::Malformed,
                    format!("that size names no one disc of {discs}: give its number"),
                ));
            }
        };
        match (1..=discs).contains(&number) {
            true => Ok(Some(number as u16)),
            false => Err((Status::Illegal, format!("there is no disc {number}"))),
        }
    }

    fn peg(&self, label: PegLabel, first: u64) -> Result<Peg, Objection> {
        let Puzzle { rules, start, goal } = self.puzzle;
        let last = rules.last_peg();
        let at = |index: u64| (index <= u64::from(last.0)).then_some(Peg(index as u8));
        match label {
            // Left, middle and right.
            PegLabel::Letter(b'L') if last == Peg::C => Ok(Peg::A),
            PegLabel::Letter(b'M') if last == Peg::C => Ok(Peg::B),
            PegLabel::Letter(b'R') if last == Peg::C => Ok(Peg::C),
            PegLabel::Letter(letter) => at(u64::from(letter - b'A')).ok_or_else(|| {
                (
                    Status::Illegal,
                    format!("there is no peg {}: the pegs are A to {last}", char::from(letter)),
                )
            }),
            PegLabel::Number(number) => number.checked_sub(first).and_then(at).ok_or_else(|| {
                let last = u64::from(last.0) + first;
                (
                    Status::Illegal,
                    format!("there is no peg {number}: the pegs are {first} to {last}"),
                )
            }),
            PegLabel::Name(name) => {
                name.peg(*rules, (start.tower_peg(), goal.tower_peg())).ok_or_else(|| {
                    (
                        Status::Malformed,
                        "that name fits no one peg of this puzzle: give its letter".to_owned(),
                    )
                })
            }
        }
    }

    fn finish(mut self) -> (Vec<Move>, Verdict) {
        (self.record.take().unwrap_or_default(), self.verdict())
    }

    fn verdict(self) -> Verdict {
        let moves = self.played;
        let verdict =
            |status, message| Verdict { status, moves, step: None, optimal: None, message };
        if let Some(Fault { status, line, reason }) = self.fault {
            let message = format!("move {} (line {line}): {reason}", moves + 1);
            return Verdict { step: Some(moves + 1), ..verdict(status, Some(message)) };
        }
        if !self.position.is_solved() {
            let pairs = self.position.state().pegs().iter().zip(self.puzzle.goal.pegs());
            let message = match pairs.filter(|(peg, goal)| peg != goal).count() {
                1 => "the moves end with 1 disc out of place".to_owned(),
                astray => format!("the moves end with {astray} discs out of place"),
            };
            return verdict(Status::Unfinished, Some(message));
        }
        verdict(Status::Solved, None)
    }
}
