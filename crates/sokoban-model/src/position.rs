//! Playing a level: single steps and pulls with undo, and the replay of a whole move list.

use crate::level::cell;
use crate::{Direction, Level, Moves, Square, State, Step, Tile};

/// A level in play.
///
/// ```
/// use sokoban_model::{Direction, Level, Position};
///
/// let level: Level = "#######\n#@ $ .#\n#######".parse()?;
/// let mut position = Position::new(&level);
/// assert!(position.step(Direction::Up).is_err());
/// for _ in 0..3 {
///     position.step(Direction::Right)?;
/// }
/// assert!(position.is_solved());
/// position.undo();
/// assert_eq!(position.moves().to_string(), "rR");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    width: usize,
    /// The level's cells, with the boxes where they are now and no worker.
    cells: Box<[u8]>,
    worker: Square,
    boxes_off_goal: usize,
    history: Moves,
    /// Which steps of `history` are pulls, in order.
    pulls: Vec<usize>,
}

/// Why a step cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Blocked {
    /// A wall is in the worker's way.
    #[error("the worker walks into a wall")]
    Wall,
    /// A wall is behind the box.
    #[error("the box is pushed into a wall")]
    BoxAgainstWall,
    /// Another box is behind the box.
    #[error("the box is pushed into another box")]
    BoxAgainstBox,
    /// A box is in the way of a worker who pulls.
    #[error("the worker backs into a box")]
    Box,
    /// No box is behind a worker who pulls.
    #[error("there is no box to pull")]
    NothingToPull,
    /// A box is in the way of an [`Action::Walk`](crate::Action::Walk).
    #[error("a box is in the way of an action that does not push")]
    NoPush,
    /// The action is [`Action::Inapplicable`](crate::Action::Inapplicable).
    #[error("the action's preconditions do not hold")]
    Inapplicable,
    /// No box is in the way of an [`Action::Push`](crate::Action::Push).
    #[error("there is no box to push")]
    NoBox,
    /// A jump in reverse mode ends on a wall or a box, or outside the worker's area.
    #[error("the jump does not end on free floor")]
    Landing,
    /// A jump after the first pull ends where no walk leads.
    #[error("after the first pull, the worker jumps to a square that it could not walk to")]
    LateJump,
    /// Reverse play starts with a box on the worker's square, and no jump has been made.
    #[error("the worker starts on a box, and must jump off it first")]
    OnBox,
}

impl Position {
    /// The start of `level`.
    pub fn new(level: &Level) -> Position {
        let mut cells = level.cells.clone();
        cells[level.index(level.worker())] &= !cell::WORKER;
        Position {
            width: level.width(),
            cells,
            worker: level.worker(),
            boxes_off_goal: level.boxes().iter().filter(|&&square| !level.is_goal(square)).count(),
            history: Moves::default(),
            pulls: Vec::new(),
        }
    }

    /// Moves the worker, pushing the box in the way if there is one.
    ///
    /// # Errors
    /// If the step is blocked. The position is then unchanged.
    #[inline]
    pub fn step(&mut self, direction: Direction) -> Result<Step, Blocked> {
        // The worker's area is enclosed, so every neighbour of a floor square is on the board.
        let next = self.worker.neighbor(direction);
        let content = self.cells[self.index(next)];
        if content & cell::WALL != 0 {
            return Err(Blocked::Wall);
        }
        let push = content & cell::BOX != 0;
        if push {
            let beyond = next.neighbor(direction);
            match self.cells[self.index(beyond)] {
                content if content & cell::WALL != 0 => return Err(Blocked::BoxAgainstWall),
                content if content & cell::BOX != 0 => return Err(Blocked::BoxAgainstBox),
                _ => self.move_box(next, beyond),
            }
        }
        self.worker = next;
        let step = Step { direction, push };
        self.history.steps.push(step);
        Ok(step)
    }

    /// Moves the worker, and the box behind it into the square that it leaves. In
    /// [`moves`](Position::moves) a pull is marked as a push is, as in reverse-mode move lists.
    ///
    /// # Errors
    /// If the way is blocked or there is no such box. The position is then unchanged.
    pub fn pull(&mut self, direction: Direction) -> Result<Step, Blocked> {
        let (next, behind) =
            (self.worker.neighbor(direction), self.worker.neighbor(direction.opposite()));
        match self.cells[self.index(next)] {
            content if content & cell::WALL != 0 => return Err(Blocked::Wall),
            content if content & cell::BOX != 0 => return Err(Blocked::Box),
            _ if !self.has_box(behind) => return Err(Blocked::NothingToPull),
            _ => self.move_box(behind, self.worker),
        }
        self.worker = next;
        let step = Step { direction, push: true };
        self.pulls.push(self.history.len());
        self.history.steps.push(step);
        Ok(step)
    }

    /// Takes back the last step or pull and returns it, or `None` at the start.
    pub fn undo(&mut self) -> Option<Step> {
        let step = self.history.steps.pop()?;
        let back = step.direction.opposite();
        let previous = self.worker.neighbor(back);
        if self.pulls.pop_if(|index| *index == self.history.len()).is_some() {
            self.move_box(previous, previous.neighbor(back));
        } else if step.push {
            self.move_box(self.worker.neighbor(step.direction), self.worker);
        }
        self.worker = previous;
        Some(step)
    }

    /// Whether every box is on a goal.
    pub fn is_solved(&self) -> bool {
        self.boxes_off_goal == 0
    }

    /// How many boxes are not on a goal.
    #[inline]
    pub fn boxes_off_goal(&self) -> usize {
        self.boxes_off_goal
    }

    /// What `square` shows now. Floor off the board.
    #[inline]
    pub fn tile(&self, square: Square) -> Tile {
        let content =
            self.cells.get(self.index(square)).filter(|_| usize::from(square.x) < self.width);
        let worker = if square == self.worker { cell::WORKER } else { 0 };
        Tile::of(content.map_or(0, |content| content | worker))
    }

    /// Where the worker is.
    pub fn worker(&self) -> Square {
        self.worker
    }

    /// Whether a box is on `square`. False off the board.
    pub fn has_box(&self, square: Square) -> bool {
        usize::from(square.x) < self.width
            && self.cells.get(self.index(square)).is_some_and(|content| content & cell::BOX != 0)
    }

    /// Where the boxes are, row by row, including any outside the worker's area.
    pub fn boxes(&self) -> impl Iterator<Item = Square> + Clone + '_ {
        let boxes = self.cells.iter().enumerate().filter(|(_, content)| *content & cell::BOX != 0);
        boxes
            .map(|(index, _)| Square::new((index % self.width) as u16, (index / self.width) as u16))
    }

    /// The worker and the boxes, without the steps that led here.
    pub fn state(&self) -> State {
        State { worker: self.worker, boxes: self.boxes().collect() }
    }

    /// How many of [`moves`](Position::moves) are pulls. Only a list with none can be replayed.
    pub fn pulls(&self) -> usize {
        self.pulls.len()
    }

    /// The steps made so far and not undone.
    pub fn moves(&self) -> &Moves {
        &self.history
    }

    /// A level that starts from this position.
    pub fn to_level(&self) -> Level {
        let mut cells = self.cells.clone();
        cells[self.index(self.worker)] |= cell::WORKER;
        Level::from_cells(self.width, cells)
    }

    /// Puts the worker on a floor square, and leaves no trace in the moves.
    pub(crate) fn place_worker(&mut self, square: Square) {
        self.worker = square;
    }

    #[inline]
    fn index(&self, square: Square) -> usize {
        usize::from(square.y) * self.width + usize::from(square.x)
    }

    fn move_box(&mut self, from: Square, to: Square) {
        let (from, to) = (self.index(from), self.index(to));
        self.cells[from] &= !cell::BOX;
        self.cells[to] |= cell::BOX;
        self.boxes_off_goal += usize::from(self.cells[to] & cell::GOAL == 0);
        self.boxes_off_goal -= usize::from(self.cells[from] & cell::GOAL == 0);
    }
}

/// The result of replaying legal moves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replay {
    /// The moves, with exactly the pushes marked.
    pub moves: Moves,
    /// Whether every box ends on a goal.
    pub solved: bool,
    /// How many boxes end off the goals.
    pub boxes_off_goal: usize,
}

/// The first step of a move list that cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("step {step} ({direction}, from {from}): {reason}")]
#[non_exhaustive]
pub struct IllegalStep {
    /// The number of the step, from 1.
    pub step: usize,
    /// Its direction.
    pub direction: Direction,
    /// Where the worker stood.
    pub from: Square,
    /// What is in the way.
    pub reason: Blocked,
    /// The legal moves before it, with the pushes marked.
    pub before: Moves,
}

/// Plays `directions` from the start of `level`.
///
/// # Errors
/// At the first step that cannot be made.
pub fn replay(
    level: &Level,
    directions: impl IntoIterator<Item = Direction>,
) -> Result<Replay, IllegalStep> {
    let mut position = Position::new(level);
    let directions = directions.into_iter();
    position.history.steps.reserve(directions.size_hint().0.min(1 << 16));
    for direction in directions {
        if let Err(reason) = position.step(direction) {
            let (from, before) = (position.worker, position.history);
            return Err(IllegalStep { step: before.len() + 1, direction, from, reason, before });
        }
    }
    Ok(Replay {
        solved: position.is_solved(),
        boxes_off_goal: position.boxes_off_goal,
        moves: position.history,
    })
}
