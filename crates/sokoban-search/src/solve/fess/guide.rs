//! What steers a feature-space search.

use super::Score;
use super::advice::{Advice, Position};
use crate::board::{Bits, PerSquare};
use crate::moves::MacroMove;
use crate::policy::History;

/// Judges positions and moves for a [`Fess`](super::engine::Fess). A guide orders moves and never
/// removes one, so it cannot make the search incomplete. Each method adds an estimate of its work to
/// `work`.
pub(crate) trait Guide<const N: usize>: Send {
    /// The steps from each square to where `boxes` must next be brought, if the guide knows of such a
    /// place. Where there are very many moves, those of the boxes nearest to it are tried first.
    fn focus(&self, _boxes: Bits<N>) -> Option<&PerSquare<u16>> {
        None
    }

    /// Scores a position. The other methods then refer to it.
    fn assess(&mut self, position: &Position<N>, work: &mut u64) -> Score;

    /// Appends the score after each of `moves`, which are grouped by box.
    fn score(
        &mut self,
        position: &Position<N>,
        moves: &[MacroMove],
        scores: &mut Vec<Score>,
        work: &mut u64,
    );

    /// Appends the policy's logit for each of the `moves` just scored.
    fn weigh(
        &mut self,
        position: &Position<N>,
        history: &History<N>,
        moves: &[MacroMove],
        logits: &mut Vec<i32>,
        work: &mut u64,
    );

    /// Names the moves that add no weight, whatever the policy thinks of them.
    fn advise(&mut self, _position: &Position<N>, _advice: &mut Advice) {}

    /// The weight that puts off all the moves of the position last assessed.
    fn delay(&self) -> u16 {
        0
    }

    /// The cell of the feature space that a score falls in. Lower is better.
    fn cell(&self, score: Score) -> u64;
}
