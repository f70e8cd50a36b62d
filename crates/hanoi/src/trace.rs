//! Why each move is made: what a [`Method`] has in hand at that moment.
//!
//! ```
//! use hanoi::trace::Trace;
//! use hanoi::{Method, Puzzle};
//!
//! let trace = Trace::new(&Puzzle::classic(3)?, Method::Recursive)?;
//! let line = trace.at(2).unwrap();
//! assert_eq!(line.step.to_string(), "A -> B");
//! assert_eq!(line.reason.lines(), ["tower(3, A -> C)", "tower(2, A -> B)"]);
//! # Ok::<(), hanoi::Error>(())
//! ```

use std::fmt;

use crate::rules::PegSet;
use crate::{Error, Method, Move, Peg, Puzzle, Rules};

/// A method at work on a classic tower. It iterates over its moves, and can jump to any.
#[derive(Clone, Debug)]
pub struct Trace {
    whole: Call,
    method: Method,
    /// How many moves the iterator has given.
    made: u64,
}

/// One move, and why it is made.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Line {
    /// The number of the move, from 1.
    pub number: u64,
    /// The move.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub step: Move,
    /// What the method has in hand.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub reason: Reason,
}

/// What a method has in hand as it makes a move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "lowercase"))]
pub enum Reason {
    /// [`Method::Recursive`]: the calls under way, the outermost first. The last makes the move.
    Calls(Vec<Call>),
    /// [`Method::Stack`]: the tasks still waiting, the next first. Towers of no discs are left out.
    Tasks(Vec<Task>),
    /// [`Method::Pattern`]: the rule that fired.
    Rule(Rule),
}

/// A tower to be moved. It prints as `tower(3, A -> C)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Call {
    /// How many of the smallest discs make the tower.
    pub discs: u16,
    /// The peg that it leaves.
    pub from: Peg,
    /// The peg that it goes to.
    pub to: Peg,
}

/// An entry of the stack. It prints as `tower(2, B -> C)` or `disc(3, A -> C)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(untagged))]
pub enum Task {
    /// Move a tower.
    Tower(Call),
    /// Move one disc.
    Disc(Move),
}

/// One of the pattern's two rules, which take turns. It prints as a clause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(untagged))]
pub enum Rule {
    /// The smallest disc goes one peg further round.
    Circle {
        /// The pegs in the order in which it visits them.
        circle: [Peg; 3],
    },
    /// The one move that leaves the smallest disc alone.
    OnlyOther {
        /// Where the smallest disc is.
        smallest: Peg,
    },
}

impl Trace {
    /// The trace of a method. [`Method::Auto`] unfolds the recursion, and is traced as that.
    ///
    /// Fails unless the puzzle is the classic one on three pegs, from a tower to a tower.
    pub fn new(puzzle: &Puzzle, method: Method) -> Result<Trace, Error> {
        let (from, to) = match (puzzle.start.tower_peg(), puzzle.goal.tower_peg()) {
            _ if puzzle.rules != Rules::default() => return Err(Error::CannotTrace),
            (Some(from), Some(to)) => (from, to),
            _ if puzzle.discs() == 0 => (Peg::A, Peg::A),
            _ => return Err(Error::CannotTrace),
        };
        let discs = if from == to { 0 } else { puzzle.discs() as u16 };
        Ok(Trace { whole: Call { discs, from, to }, method, made: 0 })
    }

    /// The move with this number, counted from 1, if the solution is that long.
    pub fn at(&self, number: u64) -> Option<Line> {
        let (mut calls, mut tasks) = (Vec::new(), Vec::new());
        let (mut call, mut left) = (self.whole, u128::from(number));
        // The move is a call's own, or else lies in the call before or after that.
        let step = loop {
            let (before, own, after) = call.parts()?;
            calls.push(call);
            let middle = 1 << before.discs.min(u64::BITS as u16);
            if left > middle {
                (call, left) = (after, left - middle);
                continue;
            }
            tasks.extend((after.discs > 0).then_some(Task::Tower(after)));
            if left == middle {
                break own;
            }
            tasks.push(Task::Disc(own));
            call = before;
        };
        tasks.reverse();
        let reason = match self.method {
            Method::Auto | Method::Recursive => Reason::Calls(calls),
            Method::Stack => Reason::Tasks(tasks),
            Method::Pattern => Reason::Rule(self.rule(step)),
        };
        Some(Line { number, step, reason })
    }

    fn rule(&self, step: Move) -> Rule {
        let Call { discs, from, to } = self.whole;
        match step.disc {
            1 if discs.is_multiple_of(2) => Rule::Circle { circle: [from, third(from, to), to] },
            1 => Rule::Circle { circle: [from, to, third(from, to)] },
            _ => Rule::OnlyOther { smallest: third(step.from, step.to) },
        }
    }
}

impl Iterator for Trace {
    type Item = Line;

    fn next(&mut self) -> Option<Line> {
        self.nth(0)
    }

    fn nth(&mut self, skipped: usize) -> Option<Line> {
        self.made = self.made.checked_add(skipped as u64)?.checked_add(1)?;
        self.at(self.made)
    }
}

impl Call {
    /// The three steps of the recursion, or `None` for a tower of no discs.
    fn parts(self) -> Option<(Call, Move, Call)> {
        let Call { discs: disc, from, to } = self;
        let (discs, spare) = (disc.checked_sub(1)?, third(from, to));
        Some((
            Call { discs, from, to: spare },
            Move { disc, from, to },
            Call { discs, from: spare, to },
        ))
    }
}

fn third(from: Peg, to: Peg) -> Peg {
    PegSet::all(Rules::default()).spare(from, to)
}

impl Reason {
    /// What kind of reason it is, as a heading.
    pub fn heading(&self) -> &'static str {
        match self {
            Reason::Calls(_) => "Calls under way",
            Reason::Tasks(_) => "Tasks waiting, next first",
            Reason::Rule(_) => "Rule",
        }
    }

    /// A line of text for each call or task, or for the rule.
    pub fn lines(&self) -> Vec<String> {
        match self {
            Reason::Calls(calls) => calls.iter().map(Call::to_string).collect(),
            Reason::Tasks(tasks) => tasks.iter().map(Task::to_string).collect(),
            Reason::Rule(rule) => vec![rule.to_string()],
        }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}. disc {}, {}: {}", self.number, self.step.disc, self.step, self.reason)
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Reason::Calls(_) => f.write_str(&self.lines().join(" > ")),
            Reason::Tasks(tasks) if tasks.is_empty() => f.write_str("none"),
            _ => f.write_str(&self.lines().join("  ")),
        }
    }
}

impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "tower({}, {} -> {})", self.discs, self.from, self.to)
    }
}

impl fmt::Display for Task {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Task::Tower(call) => call.fmt(f),
            Task::Disc(step) => write!(f, "disc({}, {step})", step.disc),
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Rule::Circle { circle: [first, second, third] } => {
                write!(f, "disc 1 goes on round its circle {first}, {second}, {third}")
            }
            Rule::OnlyOther { smallest } => {
                write!(f, "the only move that leaves disc 1 on {smallest}")
            }
        }
    }
}
