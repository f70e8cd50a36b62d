//! Best-first searches over macro moves: one engine, steered by different guides.

mod advice;
mod expansion;
mod fess;
mod loosening;
mod matching;
mod novelty;
mod open_list;
mod outlines;
mod packing;
mod score;

pub(crate) use fess::{Fess, Step, Style, Weighting};
pub(crate) use loosening::{Loosening, LooseningGuide};
pub(crate) use matching::{Layout, MatchingGuide, MatchingStyle};
pub(crate) use packing::PackingGuide;
pub(crate) use score::Score;

use advice::Advice;

use crate::board::{Bits, PerSquare, State, Way};
use crate::moves::MacroMove;

/// The position being expanded.
pub(crate) struct Position<const N: usize> {
    pub way: Way,
    pub state: State<N>,
    pub reach: Bits<N>,
    /// The regions of free floor.
    pub regions: u16,
    /// The ways round an island of wall that boxes close.
    pub loops: u16,
}

/// Judges positions and moves for a [`Fess`]. A guide orders moves and never removes one, so
/// it cannot make the search incomplete. Each method adds an estimate of its work to `work`.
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
