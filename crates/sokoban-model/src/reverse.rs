//! Reverse mode: the boxes start on the goals, and the worker pulls them to where the level has them.
//!
//! A list opens with a jump in brackets, perhaps an empty one, from where the level has the worker:
//! `[rrd]uLL`. Capitals are pulls. Before the first pull the worker may jump anywhere. After it a
//! jump only saves a walk, since the list could not be played forward otherwise.

use std::fmt;
use std::str::FromStr;

use crate::level::cell;
use crate::limits::MAX_JUMPS;
use crate::moves::expand;
use crate::{Blocked, Direction, Level, Moves, MovesError, Position, Scores, Square, Step};

/// One move in reverse mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ReverseStep {
    /// A step that moves no box.
    Walk(Direction),
    /// A step that takes along the box behind the worker.
    Pull(Direction),
    /// A jump over anything in the way.
    Jump {
        /// The columns to the right, or below 0 to the left.
        right: i32,
        /// The rows down, or below 0 up.
        down: i32,
    },
}

/// A move list in reverse mode. It prints and parses as in SOK files: `[rrd]uLL`.
///
/// ```
/// use sokoban_model::{Level, ReverseMoves};
///
/// let level: Level = "#######\n#@ $ .#\n#######".parse()?;
/// let moves: ReverseMoves = "[3r]LL".parse()?;
/// assert_eq!(moves.replay(&level)?.to_forward().unwrap().to_string(), "rRR");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ReverseMoves {
    steps: Vec<ReverseStep>,
}

impl ReverseMoves {
    /// The steps, in order. Jumps that follow each other in the text are one, and empty ones none.
    pub fn steps(&self) -> &[ReverseStep] {
        &self.steps
    }

    /// The scores, with a pull counted as a push. A jump counts as the steps that it spans, as it
    /// does in the titles that other programs write.
    pub fn scores(&self) -> Scores {
        let (mut worker, mut last_box) = ((0, 0), None);
        Scores::count(&mut self.steps.iter().flat_map(|step| step.letters()).map(|step| {
            let (from, (dx, dy)) = (worker, step.direction.offset());
            worker = (from.0 + dx, from.1 + dy);
            (step, step.push && last_box.replace(from) != Some((from.0 - dx, from.1 - dy)))
        }))
    }

    /// Plays the list on `level`.
    ///
    /// # Errors
    /// At the first step that cannot be made.
    pub fn replay(&self, level: &Level) -> Result<ReversePosition, IllegalReverseStep> {
        let mut position = ReversePosition::new(level);
        for &step in &self.steps {
            if let Err(reason) = position.play(step) {
                let (from, before) = (position.position.worker(), position.moves);
                return Err(IllegalReverseStep {
                    step: before.steps.len() + 1,
                    from,
                    reason,
                    before,
                });
            }
        }
        Ok(position)
    }
}

impl ReverseStep {
    fn offset(self) -> (i32, i32) {
        match self {
            Self::Walk(direction) | Self::Pull(direction) => direction.offset(),
            Self::Jump { right, down } => (right, down),
        }
    }

    /// The steps that it is written as: those of a jump go across, and then up or down.
    fn letters(self) -> impl Iterator<Item = Step> {
        let ((right, down), push) = (self.offset(), matches!(self, Self::Pull(_)));
        let run = |by: i32, back, on| {
            let direction = if by < 0 { back } else { on };
            std::iter::repeat_n(Step { direction, push }, by.unsigned_abs() as usize)
        };
        run(right, Direction::Left, Direction::Right).chain(run(
            down,
            Direction::Up,
            Direction::Down,
        ))
    }

    fn on_foot(self) -> Option<Step> {
        match self {
            Self::Walk(direction) => Some(Step { direction, push: false }),
            Self::Pull(direction) => Some(Step { direction, push: true }),
            Self::Jump { .. } => None,
        }
    }
}

impl FromIterator<ReverseStep> for ReverseMoves {
    fn from_iter<I: IntoIterator<Item = ReverseStep>>(steps: I) -> ReverseMoves {
        ReverseMoves { steps: steps.into_iter().collect() }
    }
}

impl fmt::Display for ReverseMoves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let opens_with_jump = matches!(self.steps.first(), Some(ReverseStep::Jump { .. }));
        let mut text = String::from(if opens_with_jump { "" } else { "[]" });
        for &step in &self.steps {
            let is_jump = step.on_foot().is_none();
            text.extend(is_jump.then_some('['));
            text.extend(step.letters().map(Step::letter));
            text.extend(is_jump.then_some(']'));
        }
        f.write_str(&text)
    }
}

/// As for [`Moves`], the text may be wrapped or run-length coded, and ends at a `*`. Old files have
/// their jumps in `< >`.
impl FromStr for ReverseMoves {
    type Err = MovesError;

    fn from_str(text: &str) -> Result<ReverseMoves, MovesError> {
        let letters = expand(text, "[]<>")?;
        let (mut steps, mut jump, mut is_in_jump) = (Vec::new(), (0, 0), false);
        let mut played = None;
        // A last mark lands the last jump.
        for &letter in letters.iter().chain(b"*") {
            let step = Step::from_letter(letter);
            match (letter, step) {
                (b'[' | b'<', _) if !is_in_jump => is_in_jump = true,
                (b']' | b'>', _) if is_in_jump => is_in_jump = false,
                (b'[' | b'<' | b']' | b'>', _) => return Err(MovesError::Jump),
                (_, Some(step)) if is_in_jump => {
                    let (dx, dy) = step.direction.offset();
                    jump = (jump.0 + dx, jump.1 + dy);
                }
                _ => {
                    let (right, down) = std::mem::take(&mut jump);
                    steps.extend(
                        ((right, down) != (0, 0)).then_some(ReverseStep::Jump { right, down }),
                    );
                    match step {
                        Some(Step { direction, push: true }) => {
                            steps.push(ReverseStep::Pull(direction))
                        }
                        Some(Step { direction, .. }) => steps.push(ReverseStep::Walk(direction)),
                        None => _ = played.get_or_insert(steps.len()),
                    }
                }
            }
        }
        steps.truncate(played.unwrap_or(0));
        if steps.iter().filter(|step| step.on_foot().is_none()).count() > MAX_JUMPS {
            return Err(MovesError::TooManyJumps);
        }
        let opens_with_jump = matches!(letters.first(), Some(b'[' | b'<'));
        if opens_with_jump && !is_in_jump {
            Ok(ReverseMoves { steps })
        } else {
            Err(MovesError::Jump)
        }
    }
}

/// The first step of a reverse list that cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("step {step} (in reverse, from {from}): {reason}")]
#[non_exhaustive]
pub struct IllegalReverseStep {
    /// The number of the step, from 1. A jump is one step.
    pub step: usize,
    /// Where the worker stood.
    pub from: Square,
    /// What is in the way.
    pub reason: Blocked,
    /// The legal moves before it.
    pub before: ReverseMoves,
}

/// A level in reverse play.
///
/// ```
/// use sokoban_model::{Direction, Level, ReversePosition, ReverseStep, Square};
///
/// let level: Level = "#######\n#@ $ .#\n#######".parse()?;
/// let mut game = ReversePosition::new(&level);
/// game.jump_to(Square::new(4, 1))?;
/// game.play(ReverseStep::Pull(Direction::Left))?;
/// game.play(ReverseStep::Pull(Direction::Left))?;
/// assert_eq!(game.moves().to_string(), "[rrr]LL");
/// assert_eq!(game.to_forward().unwrap().to_string(), "rRR");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReversePosition {
    /// The level with its boxes and goals swapped.
    swapped: Level,
    /// Its own moves are the walks and pulls.
    position: Position,
    moves: ReverseMoves,
}

impl ReversePosition {
    /// Every box on a goal, and the worker where `level` has it. If that is a goal, the worker
    /// stands on a box, and can only jump.
    pub fn new(level: &Level) -> ReversePosition {
        let swap = |&content: &u8| match content & (cell::BOX | cell::GOAL) {
            cell::BOX | cell::GOAL => content ^ (cell::BOX | cell::GOAL),
            _ => content,
        };
        let swapped = Level::from_cells(level.width(), level.cells.iter().map(swap).collect());
        ReversePosition {
            position: Position::new(&swapped),
            swapped,
            moves: ReverseMoves::default(),
        }
    }

    /// The board as a player sees it: its goals are where the level has the boxes.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The steps made so far and not undone.
    pub fn moves(&self) -> &ReverseMoves {
        &self.moves
    }

    /// Makes one step.
    ///
    /// # Errors
    /// If it is blocked. The position is then unchanged.
    pub fn play(&mut self, step: ReverseStep) -> Result<(), Blocked> {
        let (worker, to) = (self.position.worker(), self.beyond(step.offset()));
        let is_free = self.swapped.is_floor(to) && !self.position.has_box(to);
        match step {
            ReverseStep::Jump { .. } if !is_free => return Err(Blocked::Landing),
            ReverseStep::Jump { .. }
                if self.position.pulls() > 0 && self.walk(worker, to).is_none() =>
            {
                return Err(Blocked::LateJump);
            }
            ReverseStep::Jump { .. } => self.position.place_worker(to),
            _ if self.position.has_box(worker) => return Err(Blocked::OnBox),
            ReverseStep::Walk(_) if self.position.has_box(to) => return Err(Blocked::Box),
            ReverseStep::Walk(direction) => _ = self.position.step(direction)?,
            ReverseStep::Pull(direction) => _ = self.position.pull(direction)?,
        }
        self.moves.steps.push(step);
        Ok(())
    }

    /// Jumps to a square.
    ///
    /// # Errors
    /// If it is not free floor, or after a pull if the worker could not walk there.
    pub fn jump_to(&mut self, to: Square) -> Result<(), Blocked> {
        let (from, by) =
            (self.position.worker(), |from: u16, to: u16| i32::from(to) - i32::from(from));
        self.play(ReverseStep::Jump { right: by(from.x, to.x), down: by(from.y, to.y) })
    }

    /// Takes back the last step and returns it, or `None` at the start.
    pub fn undo(&mut self) -> Option<ReverseStep> {
        let step = self.moves.steps.pop()?;
        match step {
            ReverseStep::Jump { right, down } => {
                self.position.place_worker(self.beyond((-right, -down)))
            }
            _ => _ = self.position.undo(),
        }
        Some(step)
    }

    /// Whether the boxes are where the level has them, and the worker can walk to its own start.
    pub fn is_solved(&self) -> bool {
        self.position.is_solved()
            && self.walk(self.swapped.worker(), self.position.worker()).is_some()
    }

    /// The same solution played forward, if the level [is solved](Self::is_solved). The walk before
    /// the first pull is left out. The walk after the last is kept if it ends at the worker's start.
    pub fn to_forward(&self) -> Option<Moves> {
        self.is_solved().then_some(())?;
        let (mut game, start) = (self.clone(), self.swapped.worker());
        if game.position.worker() != start {
            while game.moves.steps.last().is_some_and(|last| !matches!(last, ReverseStep::Pull(_)))
            {
                game.undo();
            }
        }
        let mut forward = game.walk(start, game.position.worker())?;
        while game.position.pulls() > 0 {
            let from = game.position.worker();
            match game.undo()?.on_foot() {
                Some(step) => forward.push(Step { direction: step.direction.opposite(), ..step }),
                None => forward.extend(game.walk(from, game.position.worker())?),
            }
        }
        Some(Moves { steps: forward })
    }

    /// The square at an offset from the worker. It may be on no board.
    fn beyond(&self, (right, down): (i32, i32)) -> Square {
        let moved =
            |from: u16, by| u16::try_from(i32::from(from).saturating_add(by)).unwrap_or(u16::MAX);
        let Square { x, y } = self.position.worker();
        Square::new(moved(x, right), moved(y, down))
    }

    /// A shortest walk among the boxes.
    fn walk(&self, mut from: Square, to: Square) -> Option<Vec<Step>> {
        let board = &self.swapped;
        let mut onward = vec![None; board.cells.len()];
        let (mut queue, mut done) = (vec![to], 0);
        // Searching from the end leaves directions that read forward.
        while from != to && onward[board.index(from)].is_none() {
            let square = *queue.get(done)?;
            done += 1;
            for direction in Direction::ALL {
                let next = square.neighbor(direction);
                let is_free = board.is_floor(next) && !self.position.has_box(next);
                if is_free && onward[board.index(next)].is_none() {
                    onward[board.index(next)] = Some(direction.opposite());
                    queue.push(next);
                }
            }
        }
        let mut steps = Vec::new();
        while from != to {
            let direction = onward[board.index(from)]?;
            steps.push(Step { direction, push: false });
            from = from.neighbor(direction);
        }
        Some(steps)
    }
}
