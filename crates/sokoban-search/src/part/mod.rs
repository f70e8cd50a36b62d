//! Solving a part of a level: the goals in a rectangle, or the way to a position.
//!
//! The boxes that may not move become walls. Once it is chosen where each of the others is to end,
//! the rest is a level like any other, and the default solver takes it. A rectangle with boxes to
//! spare leaves that choice open. There a [`Greedy`] search runs as well, which accepts any end and
//! whose positions, with the level's other goals, suggest the choices. It is complete, so it also
//! proves a part impossible.
//!
//! Every end must pass the [`Judge`].

mod greedy;
mod judge;
mod run;

use std::sync::Arc;

use greedy::Greedy;
use judge::Judge;
pub(crate) use run::solve_part;
use sokoban_model::{Direction, Level, Moves, Position, Square};

use crate::board::{Dir, Grid};
use crate::context::Scoreboard;
use crate::outcome::Error;
use crate::runtime::Budget;

/// What the searches of a part run with.
pub(crate) struct Means {
    pub budget: Arc<Budget>,
    pub scoreboard: Arc<Scoreboard>,
    pub threads: usize,
}

/// Less than a whole level to solve.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Part {
    /// Fill the goals in the rectangle that has these two corners. Only the boxes that start in it
    /// may move, though they and the worker may leave it. The position left is not one that the
    /// deadlock tests, or a short search, prove lost.
    Within(Square, Square),
    /// Reach a position. The level's goals play no part.
    Target {
        /// Where the boxes are to stand.
        boxes: Vec<Square>,
        /// A square that the worker must then be able to walk to.
        worker: Option<Square>,
    },
}

impl Part {
    /// Whether a box that starts on `square` may move.
    pub fn covers(&self, square: Square) -> bool {
        let Square { x, y } = square;
        let Part::Within(one, other) = self else { return true };
        (one.x.min(other.x)..=one.x.max(other.x)).contains(&x)
            && (one.y.min(other.y)..=one.y.max(other.y)).contains(&y)
    }

    /// The squares that must end with a box.
    fn wanted(&self, level: &Level) -> Vec<Square> {
        match self {
            Part::Target { boxes, .. } => boxes.clone(),
            _ => level.goals().iter().copied().filter(|&goal| self.covers(goal)).collect(),
        }
    }

    /// Fails, with the cause, if this is no part of `level`.
    pub(crate) fn check(&self, level: &Level) -> Result<(), Error> {
        let boxes = level.boxes().iter().filter(|&&square| self.covers(square)).count();
        let wanted = self.wanted(level);
        let boxes_of = |count| format!("{count} {}", if count == 1 { "box" } else { "boxes" });
        let is_out =
            |square: &&Square| !level.is_floor(**square) && !level.tile(**square).has_box();
        let cause = match *self {
            Part::Within(..) if wanted.is_empty() => format!(
                "the rectangle holds no goal; the board has {} rows and {} columns",
                level.height(),
                level.width()
            ),
            Part::Within(..) if boxes < wanted.len() => format!(
                "the rectangle has too few boxes: {} for {} {}",
                boxes_of(boxes),
                wanted.len(),
                if wanted.len() == 1 { "goal" } else { "goals" }
            ),
            Part::Within(..) => return Ok(()),
            Part::Target { .. } if boxes != wanted.len() => {
                format!("the target has {}, and the level {boxes}", boxes_of(wanted.len()))
            }
            Part::Target { worker: Some(worker), .. } if !level.is_floor(worker) => {
                format!("the target's worker, at {worker}, is outside the worker's area")
            }
            Part::Target { .. } => match wanted.iter().find(is_out) {
                Some(square) => {
                    format!("the target's box at {square} is outside the worker's area")
                }
                None => return Ok(()),
            },
        };
        Err(Error::Part(cause))
    }

    /// Checks a solution with the model, which shares no move code with the search.
    pub(crate) fn replayed(
        &self,
        level: &Level,
        grid: &Grid,
        steps: &[Dir],
    ) -> Result<Moves, Error> {
        let mut position = Position::new(level);
        let is_fixed = |square| level.tile(square).has_box() && !self.covers(square);
        let mut is_right = steps.iter().all(|&dir| {
            position.step(grid.level_direction(dir)).is_ok() && !is_fixed(position.worker())
        });
        is_right &= self.wanted(level).into_iter().all(|square| position.has_box(square));
        if let Part::Target { worker: Some(worker), .. } = *self {
            let place =
                |square: Square| usize::from(square.y) * level.width() + usize::from(square.x);
            let (mut open, mut seen) =
                (vec![position.worker()], vec![false; level.squares().count()]);
            while let Some(square) = open.pop() {
                if level.is_floor(square) && !position.has_box(square) && !seen[place(square)] {
                    seen[place(square)] = true;
                    open.extend(Direction::ALL.map(|direction| square.neighbor(direction)));
                }
            }
            is_right &= seen[place(worker)];
        }
        let fault = || Error::Internal("the moves found do not solve the part".into());
        is_right.then(|| position.moves().clone()).ok_or_else(fault)
    }
}
