//! What the generator can be asked for.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use sokoban_model::Level;
use sokoban_search::{Metric, Options};

use crate::fingerprint::{Fingerprint, room_fingerprint};

/// The largest square board whose inside the provers take.
const MAX_SIDE: usize = 64;

/// The levels to make. Start from [`Request::default`], and set the fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// How many. Default: 1.
    pub count: usize,
    /// The columns of each, with the outer wall: 3 to 64. Default: 10.
    pub width: usize,
    /// The rows, likewise. Default: 10.
    pub height: usize,
    /// The boxes in each. Default: 4.
    pub boxes: usize,
    /// Another seed gives other levels. Default: 0.
    pub seed: u64,
    /// Where the fewest moves must lie.
    pub moves: Option<RangeInclusive<u32>>,
    /// Where the fewest pushes must lie.
    pub pushes: Option<RangeInclusive<u32>>,
    /// Where the difficulty must lie, within 0 to 100.
    pub difficulty: Option<RangeInclusive<u32>>,
    /// Spend each level's whole limit on making its optimum long: in moves if
    /// [`moves`](Self::moves) is set, and otherwise in pushes.
    pub hardest: bool,
    /// Levels that are not to be made.
    pub exclude: HashSet<Fingerprint>,
    /// Rooms that no level is to be made in, each by its
    /// [`room_fingerprint`](crate::room_fingerprint).
    pub exclude_rooms: HashSet<Fingerprint>,
}

impl Default for Request {
    fn default() -> Request {
        Request {
            count: 1,
            width: 10,
            height: 10,
            boxes: 4,
            seed: 0,
            moves: None,
            pushes: None,
            difficulty: None,
            hardest: false,
            exclude: HashSet::new(),
            exclude_rooms: HashSet::new(),
        }
    }
}

impl Request {
    /// Finds what [`generate`](crate::generate()) would refuse, without making a level.
    ///
    /// # Errors
    /// The first fault.
    pub fn check(&self, options: &Options) -> Result<(), RequestError> {
        let Request { width, height, boxes, .. } = *self;
        let (short, long) = (width.min(height), width.max(height));
        if short < 3 || !(5..=MAX_SIDE).contains(&long) {
            return Err(RequestError::Size { width, height });
        }
        // The worker needs a square, and a box one to move to.
        let most = (width - 2) * (height - 2) - 2;
        if !(1..=most).contains(&boxes) {
            return Err(RequestError::Boxes { boxes, most });
        }
        for (name, range) in [("moves", &self.moves), ("pushes", &self.pushes)] {
            if range.as_ref().is_some_and(|range| range.is_empty() || *range.end() == 0) {
                return Err(RequestError::Length(name));
            }
        }
        if self.difficulty.as_ref().is_some_and(|range| range.is_empty() || *range.start() > 100) {
            return Err(RequestError::Difficulty);
        }
        if self.hardest
            && options.time_limit.is_none()
            && options.node_limit.or(options.work_limit).is_none()
        {
            return Err(RequestError::Endless);
        }
        Ok(())
    }

    /// Whether `level`, which has that `fingerprint`, is not to be made.
    pub(super) fn excludes(&self, level: &Level, fingerprint: Fingerprint) -> bool {
        self.exclude.contains(&fingerprint)
            || !self.exclude_rooms.is_empty()
                && self.exclude_rooms.contains(&room_fingerprint(level))
    }

    /// What a level's length is counted in.
    pub(super) fn metric(&self) -> Metric {
        if self.moves.is_some() { Metric::Moves } else { Metric::Pushes }
    }

    /// The lengths that will do.
    pub(super) fn lengths(&self) -> RangeInclusive<u32> {
        let asked = self.moves.as_ref().or(self.pushes.as_ref());
        asked.map_or(1..=u32::MAX, |range| (*range.start()).max(1)..=*range.end())
    }
}

/// Reads an inclusive range: `50-70`, `50` alone, or `50-` for all from there.
///
/// # Errors
/// If `text` is none of these, or runs backward.
pub fn parse_range(text: &str) -> Result<RangeInclusive<u32>, RequestError> {
    let range = || {
        // Word processors turn the hyphen into a dash.
        let (first, last) = text.split_once(['-', '\u{2013}']).unwrap_or((text, text));
        let last = if last.trim().is_empty() { u32::MAX } else { last.trim().parse().ok()? };
        Some(first.trim().parse().ok()?..=last)
    };
    range().filter(|range| !range.is_empty()).ok_or(RequestError::Range)
}

/// How far `value` lies outside `range`.
pub(super) fn gap(range: &RangeInclusive<u32>, value: u32) -> u32 {
    range.start().saturating_sub(value).max(value.saturating_sub(*range.end()))
}

/// Why a request makes no sense.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RequestError {
    /// The board is too small or too large.
    #[error(
        "the size is {width}x{height}, and must be from 5x3 to {MAX_SIDE}x{MAX_SIDE}, with the outer wall"
    )]
    Size {
        /// The columns asked for.
        width: usize,
        /// The rows asked for.
        height: usize,
    },
    /// There is no box, or more than fit.
    #[error("{boxes} boxes were asked for, and a board of that size takes from 1 to {most}")]
    Boxes {
        /// The boxes asked for.
        boxes: usize,
        /// The most that leave room to push one.
        most: usize,
    },
    /// Text that is not a range.
    #[error("expected a range from low to high, such as 50-70, 50 or 50-")]
    Range,
    /// The range of moves or of pushes holds no length that a level can have.
    #[error("the range of {0} must hold a number above 0")]
    Length(&'static str),
    /// The range of difficulty holds no score.
    #[error("the range of difficulty must hold a number from 0 to 100")]
    Difficulty,
    /// [`Request::hardest`] was given no limit to end at.
    #[error("the search for the hardest level would never end: give it a time, work or node limit")]
    Endless,
}
