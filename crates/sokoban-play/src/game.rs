//! A level in play, with redo and an account of what moves.

use sokoban_model::{Blocked, Direction, Level, Position, Square};

/// A level in play, for a program that draws it.
///
/// ```
/// use sokoban_model::{Direction, Square};
///
/// let mut game = sokoban_play::Game::new("#####\n#@$.#\n#####".parse()?);
/// game.play([Direction::Right])?;
/// game.undo(1);
/// game.redo(1);
/// let (index, shift) = game.changes()[0].pushed.unwrap();
/// assert_eq!((game.boxes()[index], shift.from), (Square::new(3, 1), Square::new(2, 1)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    level: Level,
    position: Position,
    boxes: Vec<Square>,
    /// For each square with a box, that box's index in `boxes`.
    indices: Vec<usize>,
    /// The steps to redo, the next last.
    undone: Vec<Direction>,
    changes: Vec<Change>,
}

/// What moved in one step, made or taken back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// The way that the step goes when it is made. In an undo, things move against it.
    pub direction: Direction,
    /// How the worker moved.
    pub worker: Shift,
    /// The box that moved, by its index in [`Game::boxes`], and how.
    pub pushed: Option<(usize, Shift)>,
}

/// A move from one square to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shift {
    /// The square left.
    pub from: Square,
    /// The square reached.
    pub to: Square,
}

impl Game {
    /// The start of `level`.
    pub fn new(level: Level) -> Game {
        let mut game = Game {
            position: Position::new(&level),
            boxes: level.boxes().to_vec(),
            indices: vec![0; level.width() * level.height()],
            undone: Vec::new(),
            changes: Vec::new(),
            level,
        };
        for index in 0..game.boxes.len() {
            *game.index_at(game.boxes[index]) = index;
        }
        game
    }

    /// The level as it starts.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The position, with the moves made.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Where the boxes are. Each keeps its index as it moves.
    pub fn boxes(&self) -> &[Square] {
        &self.boxes
    }

    /// What the last [`play`](Self::play), [`undo`](Self::undo) or [`redo`](Self::redo) moved, in order.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// Whether there is a step to redo.
    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Makes steps. If there are any, those that were undone can no longer be redone.
    ///
    /// # Errors
    /// If one is blocked. Then none is made.
    pub fn play(&mut self, steps: impl IntoIterator<Item = Direction>) -> Result<(), Blocked> {
        self.changes.clear();
        let outcome = steps.into_iter().try_for_each(|direction| self.step(direction));
        if outcome.is_err() {
            let redoable = self.undone.len();
            self.undo(self.changes.len());
            self.undone.truncate(redoable);
            self.changes.clear();
        } else if !self.changes.is_empty() {
            self.undone.clear();
        }
        outcome
    }

    /// Takes back at most `count` steps. To restart, take back `usize::MAX`.
    pub fn undo(&mut self, count: usize) {
        self.changes.clear();
        for _ in 0..count {
            let from = self.position.worker();
            let Some(step) = self.position.undo() else { break };
            self.undone.push(step.direction);
            self.note(step.direction, from, step.push);
        }
    }

    /// Makes again at most `count` of the steps that were taken back.
    pub fn redo(&mut self, count: usize) {
        self.changes.clear();
        for _ in 0..count {
            let Some(Ok(())) = self.undone.pop().map(|direction| self.step(direction)) else {
                break;
            };
        }
    }

    fn step(&mut self, direction: Direction) -> Result<(), Blocked> {
        let from = self.position.worker();
        let step = self.position.step(direction)?;
        self.note(direction, from, step.push);
        Ok(())
    }

    /// Notes that the worker has come from a square. A box that it pushes is always just ahead.
    fn note(&mut self, direction: Direction, from: Square, is_push: bool) {
        let worker = Shift { from, to: self.position.worker() };
        let pushed = is_push.then(|| {
            let (from, to) = (worker.from.neighbor(direction), worker.to.neighbor(direction));
            let index = *self.index_at(from);
            *self.index_at(to) = index;
            self.boxes[index] = to;
            (index, Shift { from, to })
        });
        self.changes.push(Change { direction, worker, pushed });
    }

    fn index_at(&mut self, square: Square) -> &mut usize {
        &mut self.indices[usize::from(square.y) * self.level.width() + usize::from(square.x)]
    }
}
