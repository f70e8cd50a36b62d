//! Deciding which of the moves in a text are the answer, and playing them.

use super::syntax::{Label, Written};
use super::{Status, Verdict};
use crate::{BigUint, Move, Notation, Peg, Position, Puzzle};

/// The most characters of a broken move to quote.
const QUOTED_CHARS: usize = 40;

pub(super) struct Judge<'p> {
    puzzle: &'p Puzzle,
    only: Option<Notation>,
    position: Position,
    played: u64,
    /// The moves played, if they are wanted.
    pub record: Option<Vec<Move>>,
    fault: Option<Fault>,
    answer: Answer,
    line: u64,
    /// The notation of the last move played, and its line.
    last: Option<(Notation, u64)>,
    saw_text: bool,
    saw_empty_list: bool,
}

struct Fault {
    status: Status,
    notation: Notation,
    line: u64,
    reason: String,
}

/// Where the text stands with `moves = [...]`. The last such list with a move in it is the answer,
/// and whatever lies round it is working.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Answer {
    /// There has been no such list, so every move counts.
    Unmarked,
    /// A list has opened, and replaces what came before if it turns out to hold a move.
    Opened {
        after_another: bool,
    },
    Inside,
    Closed,
}

impl<'p> Judge<'p> {
    pub fn new(puzzle: &'p Puzzle, only: Option<Notation>) -> Self {
        Self {
            puzzle,
            only,
            position: Position::new(puzzle),
            played: 0,
            record: None,
            fault: None,
            answer: Answer::Unmarked,
            line: 1,
            last: None,
            saw_text: false,
            saw_empty_list: false,
        }
    }

    pub fn has_fault(&self) -> bool {
        self.fault.is_some()
    }

    pub fn new_line(&mut self) {
        self.line += 1;
    }

    pub fn see_text(&mut self) {
        self.saw_text = true;
    }

    pub fn see_empty_list(&mut self, seen: bool) {
        self.saw_empty_list |= seen;
    }

    pub fn open_answer(&mut self) {
        let after_another =
            !matches!(self.answer, Answer::Unmarked | Answer::Opened { after_another: false });
        self.answer = Answer::Opened { after_another };
    }

    pub fn close_answer(&mut self) {
        self.answer = match self.answer {
            Answer::Opened { after_another: false } => Answer::Unmarked,
            _ => Answer::Closed,
        };
    }

    #[inline(always)]
    pub fn see_move(&mut self, notation: Notation, written: Written) {
        if !self.counts(notation) {
            return;
        }
        match self.play(written) {
            Ok(step) => {
                self.played += 1;
                if let Some(record) = &mut self.record {
                    record.push(step);
                }
                self.last = Some((notation, self.line));
            }
            Err(reason) => {
                self.fault =
                    Some(Fault { status: Status::Illegal, notation, line: self.line, reason })
            }
        }
    }

    pub fn see_broken(&mut self, notation: Notation, text: &[u8]) {
        if !self.counts(notation) {
            return;
        }
        let text = String::from_utf8_lossy(text);
        let quote: String =
            text.lines().next().unwrap_or_default().chars().take(QUOTED_CHARS).collect();
        let reason = format!("cannot read {:?} as a move in {notation} notation", quote.trim_end());
        self.fault = Some(Fault { status: Status::Malformed, notation, line: self.line, reason });
    }

    /// Whether a move met now, in this notation, is part of the answer.
    #[inline(always)]
    fn counts(&mut self, notation: Notation) -> bool {
        if self.only.is_some_and(|only| only != notation) {
            return false;
        }
        match self.answer {
            Answer::Closed => return false,
            Answer::Opened { .. } => self.start_again(),
            Answer::Unmarked | Answer::Inside => {}
        }
        let Some((last, line)) = self.last else {
            self.forgive_opening_state(notation);
            return self.fault.is_none();
        };
        // Another notation on the same line, or after the end, says the same thing again. Numbers
        // in brackets between moves of another kind show what is on a peg.
        let is_aside = last != notation
            && (line == self.line || notation == Notation::Triples || self.position.is_solved());
        self.fault.is_none() && !is_aside
    }

    /// If moves of another kind follow, a `[3, 2, 1]` that was no legal first move showed a peg.
    #[cold]
    fn forgive_opening_state(&mut self, notation: Notation) {
        if notation != Notation::Triples && self.answer == Answer::Unmarked {
            self.fault
                .take_if(|fault| fault.notation == Notation::Triples && fault.line < self.line);
        }
    }

    #[cold]
    fn start_again(&mut self) {
        *self = Self {
            answer: Answer::Inside,
            record: self.record.as_ref().map(|_| Vec::new()),
            line: self.line,
            ..Self::new(self.puzzle, self.only)
        };
    }

    #[inline(always)]
    fn play(&mut self, written: Written) -> Result<Move, String> {
        let (from, to) = (self.peg(written.from)?, self.peg(written.to)?);
        let played = match written.disc {
            None => self.position.play(from, to),
            Some(disc) if (1..=self.puzzle.discs() as u64).contains(&disc) => {
                let step = Move { disc: disc as u16, from, to };
                self.position.apply(step).map(|()| step)
            }
            Some(disc) => return Err(format!("there is no disc {disc}")),
        };
        played.map_err(|illegal| illegal.to_string())
    }

    #[inline(always)]
    fn peg(&self, label: Label) -> Result<Peg, String> {
        let index = match label {
            Label::Letter(letter) => u64::from(letter - b'A'),
            Label::FromZero(number) => number,
            Label::FromOne(number) => number.wrapping_sub(1),
        };
        if index <= u64::from(self.puzzle.rules.last_peg().0) {
            Ok(Peg(index as u8))
        } else {
            Err(no_such_peg(label, self.puzzle.rules.last_peg()))
        }
    }

    pub fn verdict(self) -> Verdict {
        let moves = self.played;
        let verdict =
            |status, message| Verdict { status, moves, step: None, optimal: None, message };
        if let Some(Fault { status, line, reason, .. }) = self.fault {
            let message = format!("move {} (line {line}): {reason}", moves + 1);
            return Verdict { step: Some(moves + 1), ..verdict(status, Some(message)) };
        }
        if moves == 0 && self.saw_text && !self.saw_empty_list {
            let message = "the text holds no moves in a known notation, such as A -> C".to_owned();
            return Verdict { step: Some(1), ..verdict(Status::Malformed, Some(message)) };
        }
        if !self.position.is_solved() {
            let pairs = self.position.state().pegs().iter().zip(self.puzzle.goal.pegs());
            let message = match pairs.filter(|(peg, goal)| peg != goal).count() {
                1 => "the moves end with 1 disc out of place".to_owned(),
                astray => format!("the moves end with {astray} discs out of place"),
            };
            return verdict(Status::Unfinished, Some(message));
        }
        let best = self.puzzle.solve_somehow();
        let optimal = if BigUint::from(moves) > *best.count() {
            Some(false)
        } else {
            best.is_optimal().then_some(true)
        };
        Verdict { optimal, ..verdict(Status::Solved, None) }
    }
}

#[cold]
fn no_such_peg(label: Label, last: Peg) -> String {
    match label {
        Label::Letter(letter) => {
            format!("there is no peg {}: the pegs are A to {last}", char::from(letter))
        }
        Label::FromZero(number) => {
            format!("there is no peg {number}: the pegs are 0 to {}", last.0)
        }
        Label::FromOne(number) => {
            format!("there is no peg {number}: the pegs are 1 to {}", last.0 + 1)
        }
    }
}
