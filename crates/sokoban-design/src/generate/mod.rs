//! New levels, each with a proved optimum.
//!
//! `schedule` runs one `job` for each level. A job draws rooms (`room`, `draw`) and looks for starts
//! in them: with a distance table (`trial`), or in `scramble` if the room is too large for one.
//! `evolve` and `hardest` breed rooms from a `pool`. `quality` says which start a player would like.

mod draw;
mod evolve;
mod hardest;
mod job;
mod pool;
mod quality;
mod request;
mod room;
mod schedule;
mod scramble;
mod trial;

use std::fmt;
use std::ops::ControlFlow;

use sokoban_model::{Level, Moves};
use sokoban_search::{Limit, Options};

use crate::Fingerprint;
pub use request::{Request, RequestError, parse_range};

/// Its stream is the same on every platform and in every version of `rand`.
type Random = rand::rngs::Xoshiro256PlusPlus;

/// Makes the levels that `request` asks for.
///
/// Of the `options`, the time and node limits hold for each level, and `memory_limit`, `threads`
/// and `cancel` for the whole call. The same request gives the same levels on any number of
/// threads, unless the clock or the memory limit cuts a level short. The clock always does with
/// [`Request::hardest`], unless there is only a node limit.
///
/// ```
/// use sokoban_design::{Request, generate};
///
/// let mut request = Request::default();
/// (request.count, request.moves) = (2, Some(50..=70));
/// let batch = generate(&request, &Default::default())?;
/// assert_eq!(batch.levels.len(), 2);
/// assert!((50..=70).contains(&batch.levels[0].solution.len()));
/// # Ok::<(), sokoban_design::RequestError>(())
/// ```
///
/// # Errors
/// If the request makes no sense. One that proves too hard gives a [`Shortfall`] instead.
pub fn generate(request: &Request, options: &Options) -> Result<Batch, RequestError> {
    let mut levels = Vec::new();
    let shortfall = generate_each(request, options, |event| {
        if let Event::Level(level) = event {
            levels.push(level);
        }
        ControlFlow::Continue(())
    })?;
    Ok(Batch { levels, shortfall })
}

/// As [`generate`], but tells `each` of the levels as they are made, on the calling thread.
///
/// If `each` breaks, it is not called again. To stop but still be given the levels that are being
/// evolved, use [`Options::cancel`].
///
/// # Errors
/// As [`generate`].
pub fn generate_each(
    request: &Request,
    options: &Options,
    mut each: impl FnMut(Event) -> ControlFlow<()>,
) -> Result<Option<Shortfall>, RequestError> {
    request.check(options)?;
    Ok(schedule::run(request, options, &mut each))
}

/// What [`generate_each`] tells of.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Event {
    /// The next level.
    Level(Generated),
    /// The work goes on. This comes up to ten times a second.
    Progress {
        /// The longest optimum seen so far in the search for the next level.
        longest: Option<u32>,
    },
}

/// What [`generate`] made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Batch {
    /// The levels, no two with one fingerprint.
    pub levels: Vec<Generated>,
    /// Why there are fewer than were asked for.
    pub shortfall: Option<Shortfall>,
}

/// A new level. With the `serde` feature it serializes to the fields of `generate --json`, but for
/// `file`, `level`, `title` and `seed`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Generated {
    /// The board.
    #[cfg_attr(feature = "serde", serde(rename = "board", serialize_with = "as_text"))]
    pub level: Level,
    /// The board's fingerprint.
    pub fingerprint: Fingerprint,
    /// A solution with exactly the fewest moves and the fewest pushes that are given here.
    #[cfg_attr(feature = "serde", serde(serialize_with = "as_text"))]
    pub solution: Moves,
    /// The proved fewest moves, if [`Request::moves`] is set.
    pub fewest_moves: Option<u32>,
    /// The proved fewest pushes, unless only moves were asked for.
    pub fewest_pushes: Option<u32>,
    /// The difficulty, if [`Request::difficulty`] is set.
    pub difficulty: Option<u8>,
}

#[cfg(feature = "serde")]
fn as_text<S: serde::Serializer>(value: &impl fmt::Display, to: S) -> Result<S::Ok, S::Error> {
    to.collect_str(value)
}

impl Generated {
    /// What is known of the level, for people: `52 moves, difficulty 40`.
    pub fn measures(&self) -> String {
        let count = |number: u32, one: &str, many: &str| {
            format!("{number} {}", if number == 1 { one } else { many })
        };
        let measures = [
            self.fewest_moves.map(|moves| count(moves, "move", "moves")),
            self.fewest_pushes.map(|pushes| count(pushes, "push", "pushes")),
            self.difficulty.map(|score| format!("difficulty {score}")),
        ];
        Vec::from_iter(measures.into_iter().flatten()).join(", ")
    }
}

/// Why a request was not met in full. It prints as a message for people.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Shortfall {
    /// What ended the search for the next level.
    pub limit: Limit,
    /// How many levels were made before that.
    pub made: usize,
    /// The new level that came nearest to the ranges asked for.
    pub nearest: Option<Generated>,
    /// Whether that search met levels that would have done, had they been new.
    pub met_repeats: bool,
}

impl fmt::Display for Shortfall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at level {}", self.limit, self.made + 1)?;
        if self.met_repeats {
            f.write_str("; every level that fitted was a repeat")?;
        }
        match &self.nearest {
            Some(nearest) => write!(f, "; the nearest new one has {}", nearest.measures()),
            None if self.met_repeats => Ok(()),
            None => f.write_str("; no level with that size and that many boxes was proved"),
        }
    }
}
