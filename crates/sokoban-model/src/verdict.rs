//! Judging a move list: the one result that every front reports.

use std::fmt;

use crate::{Level, Moves, MovesError, ReverseMoves, Scores, replay};

/// What a move list comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum VerdictStatus {
    /// Every step is legal, and every box ends on a goal.
    Solved,
    /// Every step is legal, but the level is not solved.
    Unfinished,
    /// A step is blocked.
    Illegal,
    /// The moves cannot be read.
    Malformed,
    /// The board is no level.
    Invalid,
}

impl fmt::Display for VerdictStatus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Solved => "solved",
            Self::Unfinished => "unfinished",
            Self::Illegal => "illegal",
            Self::Malformed => "malformed",
            Self::Invalid => "invalid",
        })
    }
}

/// The result of [`verify`]. With the `serde` feature, it has the fields of `sokoban verify --json`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Verdict {
    /// What the moves come to.
    pub status: VerdictStatus,
    /// The title of the move list, for the caller to fill in.
    pub name: Option<String>,
    /// The number of the blocked step, from 1.
    pub step: Option<usize>,
    /// The scores of the steps that could be made.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub scores: Scores,
    /// What is wrong, unless the level was solved.
    pub message: Option<String>,
}

impl Verdict {
    /// A verdict for which no move was played.
    pub fn unplayed(status: VerdictStatus, message: impl fmt::Display) -> Verdict {
        let message = Some(message.to_string());
        Verdict { status, name: None, step: None, scores: Scores::default(), message }
    }
}

impl From<&MovesError> for Verdict {
    fn from(error: &MovesError) -> Verdict {
        Verdict::unplayed(VerdictStatus::Malformed, error)
    }
}

/// How [`verify`] judges. Start from the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct VerifyOptions {
    /// Whether a level that starts solved needs at least one push, as players count it.
    pub require_push: bool,
}

impl VerifyOptions {
    /// Sets [`require_push`](Self::require_push).
    pub fn with_require_push(mut self, require_push: bool) -> Self {
        self.require_push = require_push;
        self
    }
}

/// Plays `moves` on `level`, and says what they come to.
///
/// ```
/// use sokoban_model::{Level, Moves, VerdictStatus, VerifyOptions, verify};
///
/// let level: Level = "#####\n#@ *#\n#####".parse()?;
/// let (moves, options) = (Moves::default(), VerifyOptions::default());
/// assert_eq!(verify(&level, &moves, options).status, VerdictStatus::Solved);
/// let options = options.with_require_push(true);
/// assert_eq!(verify(&level, &moves, options).status, VerdictStatus::Unfinished);
/// # Ok::<(), sokoban_model::LevelError>(())
/// ```
pub fn verify(level: &Level, moves: &Moves, options: VerifyOptions) -> Verdict {
    let played = match replay(level, moves.directions()) {
        Ok(played) => played,
        Err(illegal) => {
            let (step, scores) = (Some(illegal.step), illegal.before.scores());
            return Verdict { step, scores, ..Verdict::unplayed(VerdictStatus::Illegal, illegal) };
        }
    };
    let scores = played.moves.scores();
    let message = match played.boxes_off_goal {
        0 if options.require_push && scores.pushes == 0 => {
            Some("the level starts solved, and the moves push no box".to_owned())
        }
        0 => None,
        1 => Some("the moves leave 1 box off the goals".to_owned()),
        boxes => Some(format!("the moves leave {boxes} boxes off the goals")),
    };
    let status = if message.is_none() { VerdictStatus::Solved } else { VerdictStatus::Unfinished };
    Verdict { status, name: None, step: None, scores, message }
}

/// Plays `moves` on `level` in reverse mode, and says what they come to. A solution has the scores
/// of its [forward form](crate::ReversePosition::to_forward), since that is what records count.
pub fn verify_reverse(level: &Level, moves: &ReverseMoves, options: VerifyOptions) -> Verdict {
    let game = match moves.replay(level) {
        Ok(game) => game,
        Err(illegal) => {
            let (step, scores) = (Some(illegal.step), illegal.before.scores());
            return Verdict { step, scores, ..Verdict::unplayed(VerdictStatus::Illegal, illegal) };
        }
    };
    let message = match (game.to_forward(), game.position().boxes_off_goal()) {
        (Some(forward), _) => return verify(level, &forward, options),
        (_, 0) => "the boxes are at their start, but the worker cannot get back to its own".into(),
        (_, 1) => "the pulls leave 1 box off the boxes' start squares".into(),
        (_, boxes) => format!("the pulls leave {boxes} boxes off the boxes' start squares"),
    };
    Verdict { scores: moves.scores(), ..Verdict::unplayed(VerdictStatus::Unfinished, message) }
}
