//! Finding the last position of a game that can still be solved.

use sokoban_model::Moves;

/// A bisection over the pushes of a game, which the caller drives with a solver of its choice.
///
/// No position after a dead one is solvable, and walking changes nothing, so a game of a thousand
/// pushes takes ten searches.
///
/// ```
/// let mut rewind = sokoban_play::Rewind::new(&"rRRuRld".parse()?);
/// while let Some(kept) = rewind.probe() {
///     rewind.answer(kept <= 4); // Here the third push is the fatal one.
/// }
/// assert_eq!(rewind.result(), Some(4));
/// # Ok::<(), sokoban_model::MovesError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Rewind {
    /// How many moves come before each push, and then how many there are in all.
    stops: Vec<usize>,
    /// The stops before this one are solvable.
    low: usize,
    /// This stop and those after it are not.
    high: usize,
}

impl Rewind {
    /// Starts on the moves made, whose pushes are marked as a `Position` marks them.
    pub fn new(moves: &Moves) -> Rewind {
        let pushes = moves.steps().iter().enumerate().filter(|(_, step)| step.push);
        let stops: Vec<_> = pushes.map(|(index, _)| index).chain([moves.len()]).collect();
        Rewind { low: 0, high: stops.len(), stops }
    }

    /// The next question: is the position after this many moves solvable? `None` when finished.
    pub fn probe(&self) -> Option<usize> {
        (self.low < self.high).then(|| self.stops[self.low.midpoint(self.high)])
    }

    /// Answers [`probe`](Self::probe). Say no if the search gave up: the result may then be
    /// earlier than it need be, but it is always solvable.
    pub fn answer(&mut self, solvable: bool) {
        let middle = self.low.midpoint(self.high);
        match solvable {
            _ if self.low == self.high => {}
            true => self.low = middle + 1,
            false => self.high = middle,
        }
    }

    /// How many moves to keep, by the answers so far. `None` if no position was solvable.
    pub fn result(&self) -> Option<usize> {
        Some(self.stops[self.low.checked_sub(1)?])
    }
}
