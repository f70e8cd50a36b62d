//! Shortest paths, by searching from both ends until the two meet.
//!
//! No state remembers where it was reached from. The search yields only a state half way along,
//! and each half of the path is then found in the same way. Those searches are far smaller.

use super::flood::Flood;
use super::layout::Layout;
use super::prefix::Symmetry;
use super::tables::{Course, Tables};
use super::{Progress, SearchOptions};
use crate::{Error, Move, Peg, Puzzle, Variant};

/// The search of one puzzle that is not yet solved.
pub(crate) struct TwoWay<'a> {
    puzzle: &'a Puzzle,
    options: &'a SearchOptions,
    forward: Tables,
    /// Only if they differ from the forward ones.
    backward: Option<Tables>,
    /// What the first search came to. It stays on show while the path is filled in.
    progress: Option<Progress>,
}

impl<'a> TwoWay<'a> {
    /// Fails if the puzzle may need more memory than is allowed.
    pub fn new(puzzle: &'a Puzzle, options: &'a SearchOptions) -> Result<Self, Error> {
        let layout = Layout::new(puzzle.rules, puzzle.discs());
        let symmetry = Symmetry::fixing(puzzle.rules, &[puzzle.start.pegs(), puzzle.goal.pegs()]);
        options.admit(layout.most_bytes(symmetry).saturating_mul(2))?;
        let is_one_way = puzzle.rules.variant() == Variant::Cyclic;
        let backward = is_one_way.then(|| Tables::new(layout, Course::Backward));
        let forward = Tables::new(layout, Course::Forward);
        Ok(Self { puzzle, options, forward, backward, progress: None })
    }

    /// The fewest moves.
    pub fn distance(mut self) -> Result<u64, Error> {
        Ok(self.meet(self.puzzle.start.pegs(), self.puzzle.goal.pegs())?.0)
    }

    /// A shortest solution.
    pub fn path(mut self) -> Result<Vec<Move>, Error> {
        let mut moves = Vec::new();
        self.extend(self.puzzle.start.pegs(), self.puzzle.goal.pegs(), &mut moves)?;
        Ok(moves)
    }

    fn extend(&mut self, start: &[Peg], goal: &[Peg], moves: &mut Vec<Move>) -> Result<(), Error> {
        let (length, middle) = self.meet(start, goal)?;
        if length > 1 {
            self.extend(start, &middle, moves)?;
            return self.extend(&middle, goal, moves);
        }
        let discs = (1..).zip(start.iter().zip(goal));
        let steps = discs.map(|(disc, (&from, &to))| Move { disc, from, to });
        moves.extend(steps.filter(|step| step.from != step.to));
        Ok(())
    }

    /// The distance between two states, and a state half way along a shortest path.
    fn meet(&mut self, start: &[Peg], goal: &[Peg]) -> Result<(u64, Vec<Peg>), Error> {
        let symmetry = Symmetry::fixing(self.puzzle.rules, &[start, goal]);
        let backward = self.backward.as_ref().unwrap_or(&self.forward);
        let mut last = Flood::new(backward, symmetry, goal);
        let mut next = Flood::new(&self.forward, symmetry, start);
        loop {
            let (depth, total) = (last.depth + next.depth, self.forward.layout.states());
            let progress =
                Progress { depth, states: last.states.saturating_add(next.states), total };
            if let Some(middle) = last.meeting(&next) {
                self.progress.get_or_insert(progress);
                return Ok((depth, middle));
            }
            self.options.admit(last.bytes() + next.bytes())?;
            self.options.report(self.progress.unwrap_or(progress))?;
            next.advance();
            std::mem::swap(&mut last, &mut next);
        }
    }
}
