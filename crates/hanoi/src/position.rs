//! A puzzle being played, one checked move at a time.

use crate::{
    BigUint, Error, IllegalMove, MAX_PEGS, Move, Peg, Puzzle, SearchOptions, Solution, State,
};

/// Stands for the base of a peg: larger than every disc, so that any disc may land on it.
const BASE: u16 = u16::MAX;

/// A puzzle being played. It keeps no history, so any number of moves take no more memory.
///
/// ```
/// use hanoi::{Peg, Position, Puzzle};
///
/// let mut position = Position::new(&Puzzle::classic(2)?);
/// position.play(Peg::A, Peg::B)?;
/// assert!(position.play(Peg::A, Peg::B).is_err());
/// assert_eq!(position.hint().moves().next().unwrap().to_string(), "A -> C");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Position {
    /// What is left to do: its start is where the discs are now.
    rest: Puzzle,
    /// The top disc of each peg.
    tops: [u16; MAX_PEGS],
    /// What each disc lies on, smallest disc first.
    under: Vec<u16>,
}

impl Position {
    /// The start of a puzzle.
    pub fn new(puzzle: &Puzzle) -> Self {
        let mut tops = [BASE; MAX_PEGS];
        let mut under = vec![BASE; puzzle.discs()];
        for (index, peg) in puzzle.start.pegs().iter().enumerate().rev() {
            under[index] = std::mem::replace(&mut tops[peg.index()], index as u16 + 1);
        }
        Self { rest: puzzle.clone(), tops, under }
    }

    /// Where the discs are now.
    pub fn state(&self) -> &State {
        &self.rest.start
    }

    /// Whether every disc is at its goal.
    pub fn is_solved(&self) -> bool {
        self.rest.start == self.rest.goal
    }

    /// The disc on top of a peg, if it has any.
    pub fn top(&self, peg: Peg) -> Option<u16> {
        Some(self.tops[peg.index()]).filter(|&disc| disc != BASE)
    }

    /// Moves the top disc of `from` to `to`. An illegal move changes nothing.
    #[inline]
    pub fn play(&mut self, from: Peg, to: Peg) -> Result<Move, IllegalMove> {
        let (disc, target) = (self.tops[from.index()], self.tops[to.index()]);
        if disc >= target || !self.rest.rules.allows(from, to) {
            return Err(self.objection(from, to));
        }
        let step = Move { disc, from, to };
        self.shift(step);
        Ok(step)
    }

    /// As [`play`](Self::play), and checks as well that the disc named is the one on top.
    #[inline]
    pub fn apply(&mut self, step: Move) -> Result<(), IllegalMove> {
        match self.top(step.from) {
            Some(top) if top != step.disc => {
                Err(IllegalMove::NotOnTop { named: step.disc, peg: step.from, top })
            }
            _ => self.play(step.from, step.to).map(drop),
        }
    }

    /// Takes back the last move, even where the variant has no move in that direction.
    ///
    /// Fails, changing nothing, if `step` cannot have been the last move.
    pub fn undo(&mut self, step: Move) -> Result<(), IllegalMove> {
        let Move { disc, from, to } = step;
        if !self.rest.rules.allows(from, to) {
            return Err(self.rule_against(from, to));
        }
        match (self.top(to), self.tops[from.index()]) {
            (None, _) => Err(IllegalMove::EmptyPeg(to)),
            (Some(top), _) if top != disc => {
                Err(IllegalMove::NotOnTop { named: disc, peg: to, top })
            }
            (_, smaller) if smaller < disc => {
                Err(IllegalMove::OntoSmaller { disc, smaller, peg: from })
            }
            _ => {
                self.shift(Move { disc, from: to, to: from });
                Ok(())
            }
        }
    }

    /// A way from here to the goal, under any rules. Its first move is the hint.
    ///
    /// It is the shortest on three pegs, and wherever a [quick](SearchOptions::quick) search will
    /// do; [`Solution::is_optimal`] tells. No position is a dead end.
    pub fn hint(&self) -> Solution {
        self.hint_with(&SearchOptions::quick())
    }

    /// As [`hint`](Self::hint), with other limits on the search.
    pub fn hint_with(&self, options: &SearchOptions) -> Solution {
        self.rest.solve_somehow(options)
    }

    /// The fewest moves from here to the goal, as [`Puzzle::distance`] finds them.
    pub fn distance(&self, options: &SearchOptions) -> Result<BigUint, Error> {
        self.rest.distance(options)
    }

    #[inline]
    fn shift(&mut self, Move { disc, from, to }: Move) {
        let index = usize::from(disc) - 1;
        let target = std::mem::replace(&mut self.tops[to.index()], disc);
        self.tops[from.index()] = std::mem::replace(&mut self.under[index], target);
        self.rest.start.0[index] = to;
    }

    #[cold]
    fn objection(&self, from: Peg, to: Peg) -> IllegalMove {
        match self.top(from) {
            _ if !self.rest.rules.allows(from, to) => self.rule_against(from, to),
            None => IllegalMove::EmptyPeg(from),
            Some(disc) => {
                IllegalMove::OntoSmaller { disc, smaller: self.tops[to.index()], peg: to }
            }
        }
    }

    /// Why the rules have no move between these pegs.
    fn rule_against(&self, from: Peg, to: Peg) -> IllegalMove {
        let rules = self.rest.rules;
        match [from, to].into_iter().find(|&peg| peg > rules.last_peg()) {
            Some(peg) => IllegalMove::NoSuchPeg(peg),
            None if from == to => IllegalMove::SamePeg(from),
            None => IllegalMove::Forbidden { variant: rules.variant(), from, to },
        }
    }
}
