//! What steers a feature-space search.

use super::{Advice, Position, Score, Shortlist};
use crate::moves::MacroMove;

/// Judges positions and moves for a [`Fess`](super::engine::Fess). A guide orders moves and never
/// removes one, so it cannot make the search incomplete. Each method adds an estimate of its work to
/// `work`.
pub(crate) trait Guide<const N: usize>: Send {
    /// Scores a position. The other methods then refer to it.
    fn assess(&mut self, position: &Position<N>, work: &mut u64) -> Score;

    /// The boxes whose moves are listed first.
    fn shortlist(&self, position: &Position<N>) -> Shortlist<'_>;

    /// Appends the score after each of `moves`, which are grouped by box. `distances` are the matching's
    /// after each, if the position has one.
    fn score(
        &mut self,
        position: &Position<N>,
        moves: (&[MacroMove], &[u32]),
        scores: &mut Vec<Score>,
        work: &mut u64,
    );

    /// Changes the `logits` that the policy has given `moves`.
    fn sway(&self, _moves: &[MacroMove], _logits: &mut [i32]) {}

    /// Names the moves that add no weight, whatever the policy thinks of them.
    fn advise(&mut self, _position: &Position<N>, _advice: &mut Advice) {}

    /// The weight that puts off all its moves.
    fn delay(&self) -> u16 {
        0
    }

    /// The cell of the feature space that a score falls in. Lower is better.
    fn cell(&self, score: Score) -> u64;
}
