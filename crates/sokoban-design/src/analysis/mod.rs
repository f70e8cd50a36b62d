//! All that can be said of one level within the limits.

mod record;
mod trim;

use sokoban_model::{Level, Moves, replay};
use sokoban_search::{Error, Metric, Options, Outcome, Status, explain, solve, solve_from};

use crate::deadline::Deadline;
use crate::difficulty::rate;
use crate::fingerprint::fingerprint;
use crate::upright::Upright;
pub use record::{Analysis, Length, Question, Verdict};

/// Solves a level or says why it cannot be solved, rates it, proves its optima, and finds what it
/// could do without.
///
/// The limits of time and work are for all of that together, and the other limits for each search in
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
    analyze_from(level, &[], options)
}

/// As [`analyze`], for a level of which some solutions are `known`. They are the first upper bounds,
/// and a proof that one of them refutes is a [`Verdict::Error`].
pub fn analyze_from(level: &Level, known: &[Moves], options: &Options) -> Analysis {
    let deadline = Deadline::start(options);
    let analysis = examine(level, known, &deadline);
    let analysis = analysis.unwrap_or_else(|error| Analysis::failed(Verdict::Error, error));
    Analysis { fingerprint: Some(fingerprint(level)), elapsed: deadline.elapsed(), ..analysis }
}

fn examine(level: &Level, given: &[Moves], deadline: &Deadline) -> Result<Analysis, Error> {
    let upright = Upright::new(level);
    let mut known = Vec::new();
    for moves in given {
        let played = replay(&upright.level, upright.upright_moves(moves).directions());
        let played = played.map_err(Error::IllegalStep)?;
        if !played.solved {
            return Err(Error::Unfinished { boxes_off_goal: played.boxes_off_goal });
        }
        let counts = played.moves.pushes() > 0 || !deadline.options().require_push;
        known.extend(counts.then_some(played.moves));
    }
    // One thread, so that the rating starts from the same solution as in `difficulty`.
    let first = deadline.part(if known.is_empty() { 1.0 } else { 0.25 }).options().with_threads(1);
    let outcome = search(&upright.level, known.first(), &first, deadline)?;
    let found = outcome.solution.as_ref().or(known.iter().min_by_key(|moves| moves.len()));
    Ok(match (found.cloned(), outcome.status) {
        (Some(solution), _) => study(&upright, solution, known, deadline)?,
        (None, Status::Limit(limit)) => Analysis::stopped(limit),
        // Only its status is used, so the outcome serves for the level as it was drawn.
        (None, _) => match explain(level, &outcome, &first) {
            Some(why) => Analysis {
                culprits: why.culprits.clone(),
                ..Analysis::failed(Verdict::Unsolvable, why)
            },
            None => Analysis::failed(Verdict::Unsolvable, "the level has no solution"),
        },
    })
}

/// The analysis of a level that `solution` solves. Each step leaves some time for those after it.
fn study(
    upright: &Upright,
    solution: Moves,
    mut known: Vec<Moves>,
    deadline: &Deadline,
) -> Result<Analysis, Error> {
    let level = &upright.level;
    let (difficulty, measured) = rate(level, solution.clone(), &deadline.part(0.5))?;
    let mut analysis = Analysis { difficulty: Some(difficulty), ..Analysis::default() };
    known.extend([solution, measured]);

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
    if [analysis.moves, analysis.pushes].iter().flatten().any(|it| it.at_least > it.at_most) {
        return Err(Error::Internal(
            "a proof was wrong: a known solution is below its bound".into(),
        ));
    }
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
    let best = known.iter().min_by_key(|moves| match metric {
        Metric::Moves => (moves.len(), moves.pushes()),
        _ => (moves.pushes(), moves.len()),
    });
    let outcome = search(level, best, &deadline.options().with_optimal(metric), deadline)?;
    known.extend(outcome.solution);
    Ok(outcome.lower_bound.unwrap_or(0) as usize)
}

fn search(
    level: &Level,
    known: Option<&Moves>,
    options: &Options,
    deadline: &Deadline,
) -> Result<Outcome, Error> {
    let outcome =
        known.map_or_else(|| solve(level, options), |it| solve_from(level, it, options))?;
    deadline.spend(outcome.work);
    Ok(outcome)
}
