//! Solutions as each notation's users submit them.

use std::fmt;

use reply::{AnswerIn, FoundIn};

use super::{Notation, pddl};
use crate::Direction::{Down, Left, Right, Up};
use crate::limits::MAX_ENTRY_BYTES;
use crate::{Blocked, Direction, Entry, Moves, MovesError, Position, Step, answer, replay};

/// The order of the directions for gym-sokoban and RAGEN, which count from 1.
const GYM_ORDER: [Direction; 4] = [Up, Down, Left, Right];
/// Jumanji's, which counts from 0.
const JUMANJI_ORDER: [Direction; 4] = [Up, Right, Down, Left];

/// One action of an environment or a plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// A step, which pushes a box that is in the way.
    Step(Direction),
    /// A step that a box blocks.
    Walk(Direction),
    /// No move.
    Wait,
    /// An action of a plan that names a wrong square, stone or operator, and so cannot be taken.
    Inapplicable,
    /// A step that must push a box, as lmgame's `push up` must.
    Push(Direction),
}

impl Action {
    /// The way that it goes, if it has one.
    pub fn direction(self) -> Option<Direction> {
        match self {
            Self::Step(direction) | Self::Walk(direction) | Self::Push(direction) => {
                Some(direction)
            }
            Self::Wait | Self::Inapplicable => None,
        }
    }
}

impl Position {
    /// Takes an action, and returns the step that it made, if any.
    ///
    /// # Errors
    /// If the action is blocked. The position is then unchanged.
    #[inline]
    pub fn act(&mut self, action: Action) -> Result<Option<Step>, Blocked> {
        match action {
            Action::Walk(way) if self.has_box(self.worker().neighbor(way)) => Err(Blocked::NoPush),
            Action::Push(way) if !self.has_box(self.worker().neighbor(way)) => Err(Blocked::NoBox),
            Action::Step(way) | Action::Walk(way) | Action::Push(way) => self.step(way).map(Some),
            Action::Wait => Ok(None),
            Action::Inapplicable => Err(Blocked::Inapplicable),
        }
    }
}

impl Notation {
    /// The action with this number, if the notation has one.
    #[inline]
    pub fn action(self, number: u64) -> Option<Action> {
        let index = number as usize;
        match (self, number) {
            (Self::Gym | Self::Lmgame, 0) => Some(Action::Wait),
            (Self::Lmgame, 1..=4) => Some(Action::Push(GYM_ORDER[index - 1])),
            (Self::Gym | Self::Ragen, 1..=4) => Some(Action::Step(GYM_ORDER[index - 1])),
            (Self::Gym | Self::Lmgame, 5..=8) => Some(Action::Walk(GYM_ORDER[index - 5])),
            (Self::Jumanji, 0..=3) => Some(Action::Step(JUMANJI_ORDER[index])),
            _ => None,
        }
    }
}

/// A solution in one [`Notation`]. With the `serde` feature it is a string or a list.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(untagged))]
pub enum Actions {
    /// The whole answer: LURD, reasoning-gym's letters, RAGEN's tag, or a plan.
    Text(String),
    /// gym-sokoban's or Jumanji's numbers.
    Numbers(Vec<u8>),
    /// lmgame's or TextArena's names.
    Names(Vec<String>),
}

impl fmt::Display for Actions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => f.write_str(text.trim_end()),
            Self::Names(names) => f.write_str(&names.join(", ")),
            Self::Numbers(numbers) => {
                f.write_str(&numbers.iter().map(u8::to_string).collect::<Vec<_>>().join(" "))
            }
        }
    }
}

impl Entry {
    /// `moves` as actions, where `after` has been played first. `None` if the level is invalid or
    /// a move is illegal.
    pub fn actions(&self, notation: Notation, after: &Moves, moves: &Moves) -> Option<Actions> {
        let level = self.level.as_ref().ok()?;
        let whole = replay(level, after.directions().chain(moves.directions())).ok()?.moves;
        let steps = whole.steps()[after.len()..].iter().copied();
        Some(match notation {
            Notation::Xsb => Actions::Text(steps.map(Step::letter).collect()),
            Notation::ReasoningGym => {
                Actions::Text(steps.map(|step| step.letter().to_ascii_uppercase()).collect())
            }
            Notation::Ragen => {
                let name = |step: Step| ["Left", "Up", "Right", "Down"][step.direction as usize];
                let names: Vec<_> = steps.map(name).collect();
                Actions::Text(format!("<answer>{}</answer>", names.join(" || ")))
            }
            Notation::TextArena => {
                Actions::Names(steps.map(|step| format!("[{}]", step.direction)).collect())
            }
            Notation::Lmgame => {
                let verb = |step: Step| if step.push { "push " } else { "" };
                Actions::Names(
                    steps.map(|step| format!("{}{}", verb(step), step.direction)).collect(),
                )
            }
            Notation::Gym | Notation::Jumanji => {
                let number = |step: Step| {
                    let wanted = Some(Action::Step(step.direction));
                    (0..=4u8).find(|&number| notation.action(number.into()) == wanted)
                };
                Actions::Numbers(steps.map(number).collect::<Option<_>>()?)
            }
            Notation::Pddl => {
                let names = pddl::Names::or_usual(self.names.as_deref(), level);
                Actions::Text(pddl::write_plan(level, &names, &whole, after.len()))
            }
        })
    }

    /// Reads an answer to this level: as the numbers, names or plan of `notation` if it has those,
    /// and otherwise as [`Moves::from_answer`] does.
    ///
    /// # Errors
    /// If any of the answer cannot be read, or there is text but no action.
    pub fn read_actions(
        &self,
        notation: Notation,
        answer: &str,
    ) -> Result<Vec<Action>, MovesError> {
        self.read_reply(notation, answer, AnswerIn::Any).actions
    }

    /// As [`read_actions`](Self::read_actions), for an answer that must stand in a certain place.
    pub fn read_reply(&self, notation: Notation, reply: &str, answer_in: AnswerIn) -> Reading {
        let plan = match &self.level {
            Ok(level) if notation == Notation::Pddl && reply.len() <= MAX_ENTRY_BYTES => {
                let names = pddl::Names::or_usual(self.names.as_deref(), level);
                pddl::read_plan(level, &names, reply, answer_in)
            }
            _ => None,
        };
        plan.unwrap_or_else(|| answer::actions(reply, notation, answer_in))
    }
}

/// What was made of a reply.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// The actions of its answer, or why it is malformed.
    pub actions: Result<Vec<Action>, MovesError>,
    /// How the answer was chosen, unless none was.
    pub found_in: Option<FoundIn>,
}
