//! All that can be said of one level within the limits.

mod record;
mod trim;

use sokoban_model::{Level, Moves};
use sokoban_search::record::Record;
use sokoban_search::{Error, Metric, Options, Status, solve};

use crate::deadline::Deadline;
use crate::difficulty::rate;
use crate::fingerprint;
use crate::upright::Upright;
pub use record::{Analysis, Length, Question};

/// Solves a level or says why it cannot be solved, rates it, proves its optima, and finds what it
/// could do without.
///
/// [`Options::time_limit`] is for all of that together, and the other limits for each search in
/// turn. What they leave open is listed in [`Analysis::undecided`]. [`Options::algorithm`] and
/// [`Options::optimal`] are not used.
///
/// ```
/// use sokoban_design::analyze;
/// use sokoban_model::Square;
/// use sokoban_search::Options;
///
/// let analysis = analyze(&"########\n# @$ .*#\n########".parse()?, &Options::default());
/// assert_eq!((analysis.fewest_moves(), analysis.fewest_pushes()), (Some(2), Some(2)));
/// assert_eq!(analysis.idle_boxes, [Square::new(6, 1)]);
/// assert_eq!(analysis.spare_floor, [Square::new(1, 1)]);
/// # Ok::<(), sokoban_model::LevelError>(())
/// ```
pub fn analyze(level: &Level, options: &Options) -> Analysis {
    let (deadline, upright) = (Deadline::start(options), Upright::new(level));
    // One thread, so that the rating starts from the same solution as in `difficulty`.
    let first = deadline.options().with_threads(1);
    let mut analysis = match solve(&upright.level, &first) {
        Ok(outcome) if outcome.status == Status::Solved => {
            let solution = outcome.solution.unwrap_or_default();
            study(&upright, solution, &deadline).unwrap_or_else(|error| Record::from(error).into())
        }
        // Only its status is used, so the outcome serves for the level as it was drawn.
        other => Record::of_solve(other, level, &first).into(),
    };
    (analysis.fingerprint, analysis.elapsed) = (Some(fingerprint(level)), deadline.elapsed());
    analysis
}

/// The analysis of a level that `solution` solves. Each step leaves some time for those after it.
fn study(upright: &Upright, solution: Moves, deadline: &Deadline) -> Result<Analysis, Error> {
    let level = &upright.level;
    let (difficulty, measured) = rate(level, solution.clone(), &deadline.part(0.5))?;
    let mut analysis = Analysis { difficulty: Some(difficulty), ..Analysis::default() };
    let mut known = vec![solution, measured];

    let pushes = prove(level, Metric::Pushes, &mut known, &deadline.part(0.6))?;
    if let Some(optimal) = known.iter().find(|solution| solution.pushes() == pushes) {
        let trimmed = trim::trim(level, optimal, &deadline.part(0.6))?;
        analysis.idle_boxes = upright.original_squares(&trimmed.idle_boxes);
        analysis.spare_floor = upright.original_squares(&trimmed.spare_floor);
        analysis.undecided = trimmed.undecided;
    } else {
        analysis.undecided = vec![Question::IdleBoxes, Question::SpareFloor];
    }
    let moves = match difficulty.is_estimate {
        true => prove(level, Metric::Moves, &mut known, deadline)?.max(pushes),
        false => difficulty.measures.moves,
    };

    let best = known.iter().min_by_key(|solution| (solution.pushes(), solution.len()));
    analysis.solution = best.map(|best| upright.original_moves(best));
    analysis.pushes = best.map(|best| Length { at_least: pushes, at_most: best.pushes() });
    let shortest = known.iter().map(Moves::len).min();
    analysis.moves = shortest.map(|at_most| Length { at_least: moves, at_most });
    let open = [
        analysis.fewest_moves().is_none().then_some(Question::FewestMoves),
        analysis.fewest_pushes().is_none().then_some(Question::FewestPushes),
    ];
    analysis.undecided.splice(..0, open.into_iter().flatten());
    Ok(analysis)
}

/// A lower bound in `metric`. The best solution found on the way is added to those `known`.
fn prove(
    level: &Level,
    metric: Metric,
    known: &mut Vec<Moves>,
    deadline: &Deadline,
) -> Result<usize, Error> {
    let outcome = solve(level, &deadline.options().with_optimal(metric))?;
    known.extend(outcome.solution);
    Ok(outcome.lower_bound.unwrap_or(0) as usize)
}
