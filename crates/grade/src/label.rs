//! Exact labels for the states in and near a shortest solution.

use std::collections::{HashSet, VecDeque};

use sokoban_model::{Direction, Level, Position, State};
use sokoban_search::{Limit, Metric, Options};

use crate::{Inquiry, Oracle};

/// A state and the truth about it. With the `serde` feature it has the fields of `sokoban label
/// --json`, but for `file`, `level` and `title`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Label {
    /// The state, as a level that starts there.
    #[cfg_attr(feature = "serde", serde(serialize_with = "as_text"))]
    pub board: Level,
    /// The fewest moves or pushes that solve it, or `None` if it is dead.
    pub distance: Option<u32>,
    /// The first move of every shortest solution, as small letters in the order `lurd`.
    pub best: String,
    /// The fewest moves that lead to it from a state of the solution.
    pub offset: u32,
}

#[cfg(feature = "serde")]
fn as_text<S: serde::Serializer>(level: &Level, to: S) -> Result<S::Ok, S::Error> {
    to.collect_str(level)
}

/// Labels the states of one shortest solution of `level`, in order, and then those that up to
/// `radius` moves lead to from them, nearest first. Each state comes once. An unsolvable level has
/// its start in the place of a solution.
///
/// The result depends on nothing but `level`, `metric` and `radius`.
///
/// ```
/// use sokoban_search::Metric;
///
/// let level = "#######\n#@ $ .#\n#######".parse()?;
/// let labels = grade::label(&level, Metric::Moves, 0, &Default::default(), &Default::default())?;
/// assert_eq!((labels.len(), labels[0].distance, &*labels[0].best), (4, Some(3), "r"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// The limit in `options` that was reached. There is no label for a state that is not known.
pub fn label(
    level: &Level,
    metric: Metric,
    radius: u32,
    oracle: &Oracle,
    options: &Options,
) -> Result<Vec<Label>, Limit> {
    // A state is held twice, as a level and in the set of those seen.
    let label_bytes =
        4 * size_of::<Label>() + level.width() * level.height() + 16 * level.boxes().len();
    let most = options.memory_limit.map_or(usize::MAX, |bytes| bytes / label_bytes);
    oracle.ask(level, metric, options, |room| {
        let mut seen = HashSet::new();
        let unlabelled = |position: &Position, offset| Label {
            board: position.to_level(),
            distance: None,
            best: String::new(),
            offset,
        };
        let mut labels = Vec::new();
        for position in solution(level, room)? {
            seen.insert(position.state());
            labels.push(unlabelled(&position, 0));
        }
        // The list is its own queue.
        let mut next = 0;
        while let Some(label) = labels.get_mut(next) {
            room.time_left()?;
            let (mut position, offset) = (Position::new(&label.board), label.offset);
            let (distance, best) = room.best_steps(&position)?;
            label.distance = distance;
            label.best = best.iter().map(|step| step.letter().to_ascii_lowercase()).collect();
            for direction in Direction::ALL {
                if offset < radius && position.step(direction).is_ok() {
                    if seen.insert(position.state()) {
                        labels.push(unlabelled(&position, offset + 1));
                    }
                    position.undo();
                }
            }
            if labels.len() > most {
                return Err(Limit::Memory);
            }
            next += 1;
        }
        Ok(labels)
    })
}

/// The positions of the shortest solution that always takes the nearest way down, and of those the
/// first in LURD order. Whichever one a search finds would depend on what was asked before.
fn solution(level: &Level, room: &mut Inquiry) -> Result<Vec<Position>, Limit> {
    let mut path = vec![Position::new(level)];
    for wanted in (0..room.distance(&path[0])?.unwrap_or(0)).rev() {
        let mut position = path[path.len() - 1].clone();
        for direction in way_down(&position, wanted, room)? {
            position.step(direction).expect("it was just played");
            path.push(Position::new(&position.to_level()));
        }
    }
    Ok(path)
}

/// The fewest moves from `start` to a state at distance `wanted`, which is one less than its own.
fn way_down(start: &Position, wanted: u32, room: &mut Inquiry) -> Result<Vec<Direction>, Limit> {
    let (mut seen, mut open) = (HashSet::<State>::new(), VecDeque::from([start.clone()]));
    while let Some(mut position) = open.pop_front() {
        for direction in Direction::ALL {
            let Ok(step) = position.step(direction) else { continue };
            if room.distance(&position)? == Some(wanted) {
                return Ok(position.moves().directions().collect());
            }
            // In moves, one of the first four steps goes down. In pushes, the worker may walk first.
            if !step.push && seen.insert(position.state()) {
                open.push_back(position.clone());
            }
            position.undo();
        }
    }
    unreachable!("a state at a proved distance has a way down")
}
