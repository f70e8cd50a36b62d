//! One episode, and its rewards.

use std::num::NonZeroU32;

use sokoban_model::{Action, Level, Position, Square, Tile};

const STEP_REWARD: f64 = -0.1;
/// For a box that comes onto a goal. One that leaves costs as much.
const BOX_REWARD: f64 = 1.0;
const SOLVED_REWARD: f64 = 10.0;

/// A level in play in one environment.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Episode {
    /// Where the worker and the boxes are.
    pub position: Position,
    /// The level's place in the batch's list, if it was drawn from there.
    pub level: Option<usize>,
    /// The actions taken, blocked ones included.
    pub steps: u32,
    /// Whether the last step terminated or truncated it.
    pub is_over: bool,
}

/// What one action led to.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// -0.1, with 1 for a box onto a goal, -1 for one off, and 10 for the solved level.
    pub reward: f64,
    /// Whether the level is solved.
    pub terminated: bool,
    /// Whether the steps have run out.
    pub truncated: bool,
}

impl Episode {
    /// An episode at the start of `start`, which is at place `level` in the list.
    pub fn new(start: &Level, level: Option<usize>) -> Episode {
        Episode { position: Position::new(start), level, steps: 0, is_over: false }
    }

    /// Takes `action`, and tells `redraw` of each square that changes.
    #[inline]
    pub(crate) fn step(
        &mut self,
        action: Action,
        max_steps: Option<NonZeroU32>,
        mut redraw: impl FnMut(Square, Tile),
    ) -> Outcome {
        let position = &mut self.position;
        let (from, astray) = (position.worker(), position.boxes_off_goal());
        if let Ok(Some(step)) = position.act(action) {
            let to = position.worker();
            for square in
                [from, to, to.neighbor(step.direction)].into_iter().take(2 + usize::from(step.push))
            {
                redraw(square, position.tile(square));
            }
        }
        self.steps = self.steps.saturating_add(1);
        let terminated = position.is_solved();
        let truncated = max_steps.is_some_and(|most| self.steps >= most.get());
        self.is_over = terminated || truncated;
        let placed = astray as f64 - position.boxes_off_goal() as f64;
        let reward =
            STEP_REWARD + placed * BOX_REWARD + if terminated { SOLVED_REWARD } else { 0.0 };
        Outcome { reward, terminated, truncated }
    }
}
