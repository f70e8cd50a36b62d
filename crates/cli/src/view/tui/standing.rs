//! How far a player has got with a level.

use ratatui::style::Stylize;
use ratatui::text::Span;

use crate::view::game::Game;
use crate::view::saves::Saved;

/// The measure of a solution. Less is better, and the player's own beats any that had help.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score {
    pub assisted: bool,
    moves: usize,
    pushes: Option<usize>,
}

impl Score {
    /// The score of a solution.
    pub fn of<G: Game>(moves: &[G::Move], assisted: bool) -> Score {
        Score { assisted, moves: moves.len(), pushes: G::pushes(moves) }
    }

    /// `33/8`, as players write moves and pushes.
    pub fn brief(self) -> String {
        match self.pushes {
            Some(pushes) => format!("{}/{pushes}", self.moves),
            None => self.moves.to_string(),
        }
    }
}

/// What the list of levels says of one.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Standing {
    pub best: Option<Score>,
    /// Whether there is an unfinished game.
    pub is_begun: bool,
}

impl Standing {
    /// What the marks mean.
    pub const LEGEND: &str = "✓ solved   * solved with help   … begun";

    /// The standing that a saved file shows.
    pub fn of<G: Game>(saved: &Saved<G::Move>) -> Standing {
        let scores =
            saved.solutions.iter().map(|known| Score::of::<G>(&known.moves, known.assisted));
        Standing { best: scores.min(), is_begun: saved.game.is_some() }
    }

    /// One character for the list.
    pub fn mark(self) -> Span<'static> {
        match self.best {
            Some(Score { assisted: false, .. }) => "✓".green().bold(),
            Some(_) => "*".yellow().bold(),
            None if self.is_begun => "…".into(),
            None => " ".into(),
        }
    }
}
