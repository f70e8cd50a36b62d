//! How hard a level is for people.
//!
//! A weighted sum of the logarithms of the [`Measures`] is the log-odds that a person gives up, and
//! a logistic curve puts that on the scale. Surprise and moves make a level harder. Distance makes it
//! easier, since a long solution is then plain hauling. An estimate has weights of its own.
//! `cargo xtask difficulty LEVELS PLAYS --write` fits them, and docs/design.md credits the data.

mod along_solution;
mod player;
mod weights;
mod whole_level;

use sokoban_model::{Level, Moves, replay};
use sokoban_search::{Error, Limit, Metric, Search, Status, solve};

use crate::deadline::Deadline;
use crate::upright::Upright;
use player::Player;

/// The failure rate that scores 50.
const MIDDLE_RATE: f64 = 1.0 / 3.0;
/// Stretches the log-odds of failure, so that small levels use most of the scale.
const STRETCH: f64 = 1.5;

/// The counted milliseconds spent on shortening the solution behind an estimate.
const SHORTENING: u32 = 100;

/// How hard a level is for people.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Difficulty {
    /// From 0 to 100. At 50, about a third of those who try the level give up.
    pub score: u8,
    /// The level is too large for a distance table, or the limits too tight, so that the measures
    /// come from one solution.
    pub is_estimate: bool,
    /// What the score is worked out from.
    pub measures: Measures,
}

/// The measures behind a [`Difficulty`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Measures {
    /// A careless player, who never takes a push back, wins one game in 2 to this power. In an
    /// estimate, it must follow one solution.
    pub surprise: f64,
    /// The fewest moves. In an estimate, the moves of that solution.
    pub moves: usize,
    /// The pushes that the level seems to need: from each box to its nearest goal, in all.
    pub distance: usize,
}

/// Why a level has no difficulty.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unrated {
    /// It is proved to have no solution.
    #[error("the level has no solution")]
    Unsolvable,
    /// A limit was reached before any solution was found.
    #[error(transparent)]
    Limit(#[from] Limit),
    /// The search went wrong, or the moves given are no solution.
    #[error(transparent)]
    Search(#[from] Error),
}

/// Rates a level. Turned and mirrored copies get the same rating.
///
/// Of the `options`, the limits, `cancel`, `progress` and `require_push` are used. It runs on one
/// thread and counts its work, so the result is the same on every run unless a limit cuts it short.
///
/// ```
/// use sokoban_design::difficulty;
/// use sokoban_search::Options;
///
/// let corridor = "#######\n#@ $ .#\n#######".parse()?;
/// let rating = difficulty(&corridor, &Options::default())?;
/// assert!(rating.score < 10 && !rating.is_estimate);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If no solution is found.
pub fn difficulty(level: &Level, options: &sokoban_search::Options) -> Result<Difficulty, Unrated> {
    let deadline = Deadline::start(options);
    let level = Upright::new(level).level;
    let outcome = solve(&level, &deadline.options().with_threads(1))?;
    deadline.spend(outcome.work);
    match (outcome.solution, outcome.status) {
        (Some(solution), _) => Ok(rate(&level, solution, &deadline)?.0),
        (None, Status::Limit(limit)) => Err(limit.into()),
        (None, _) => Err(Unrated::Unsolvable),
    }
}

/// Rates an upright level, given the default solver's `solution`. Also returns the solution that
/// was measured, which has the fewest moves unless the rating is an estimate.
pub(crate) fn rate(
    level: &Level,
    solution: Moves,
    deadline: &Deadline,
) -> Result<(Difficulty, Moves), Error> {
    let player = Player::new(level);
    // A quarter of the time is kept for the estimate.
    let exact = deadline.part(0.75);
    let surprise = match solution.is_empty() {
        true => Some(0.0),
        false => whole_level::surprise(level, &player, &exact),
    };
    if let Some(surprise) = surprise {
        let outcome = solve(level, &exact.options().with_threads(1).with_optimal(Metric::Moves))?;
        exact.spend(outcome.work);
        if let (Some(_), Some(shortest)) = (outcome.optimal, outcome.solution) {
            let (moves, distance) = (shortest.len(), player.distance());
            return Ok((Difficulty::new(Measures { surprise, moves, distance }, false), shortest));
        }
    }
    let solution = shortened(level, solution, deadline)?;
    Ok((Difficulty::along(&player, &solution, deadline), solution))
}

fn shortened(level: &Level, solution: Moves, deadline: &Deadline) -> Result<Moves, Error> {
    let options = deadline.options().with_threads(1);
    let mut search = Search::optimizing(level, &solution, Metric::Moves, &options)?;
    for _ in 0..SHORTENING {
        if deadline.check().is_err() || search.advance(Search::MILLISECOND)?.is_some() {
            break;
        }
    }
    let outcome = search.stop()?;
    deadline.spend(outcome.work);
    Ok(outcome.solution.unwrap_or(solution))
}

impl Difficulty {
    /// Estimates the difficulty from a known solution, with no search. The shorter the solution, the
    /// better the estimate.
    ///
    /// # Errors
    ///
    /// If `solution` does not solve `level`.
    pub fn estimate(level: &Level, solution: &Moves) -> Result<Difficulty, Error> {
        let played = replay(level, solution.directions()).map_err(Error::IllegalStep)?;
        if !played.solved {
            return Err(Error::Unfinished { boxes_off_goal: played.boxes_off_goal });
        }
        let no_limit = Deadline::start(&sokoban_search::Options::default().with_time_limit(None));
        Ok(Difficulty::along(&Player::new(level), &played.moves, &no_limit))
    }

    fn along(player: &Player, solution: &Moves, deadline: &Deadline) -> Difficulty {
        let surprise = along_solution::surprise(player, solution, deadline);
        let measures = Measures { surprise, moves: solution.len(), distance: player.distance() };
        Difficulty::new(measures, true)
    }

    fn new(measures: Measures, is_estimate: bool) -> Difficulty {
        let weights = if is_estimate { weights::ESTIMATE } else { weights::EXACT };
        let log_odds: f64 = weights.iter().zip(measures.terms()).map(|(w, term)| w * term).sum();
        let stretched = STRETCH * (log_odds - (MIDDLE_RATE / (1.0 - MIDDLE_RATE)).ln());
        let score = if measures.moves == 0 { 0.0 } else { 100.0 / (1.0 + (-stretched).exp()) };
        Difficulty { score: score.round() as u8, is_estimate, measures }
    }
}

impl Measures {
    /// What the model weighs: 1, and then `ln(1 + x)` of each measure. The weighted sum is the
    /// log-odds that a player gives up.
    pub fn terms(&self) -> [f64; 4] {
        [1.0, self.surprise.ln_1p(), (self.moves as f64).ln_1p(), (self.distance as f64).ln_1p()]
    }
}
