//! What steers a feature-space search.

use super::Score;
use super::advice::{Advice, Position};
use crate::board::{Bits, PerSquare};
use crate::moves::MacroMove;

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

    /// Names the moves that add no weight.
    fn advise(&mut self, position: &Position<N>, advice: &mut Advice);

    /// The cell of the feature space that a score falls in. Lower is better.
    fn cell(&self, score: Score) -> u64;
}
