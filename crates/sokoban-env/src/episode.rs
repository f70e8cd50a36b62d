//! One episode, and its rewards.

use std::cmp::Ordering;
use std::num::NonZeroU32;

use sokoban_model::{Action, Level, Position, Square, Tile};

/// What an action earns: the sum of those that apply. The default is gym-sokoban's.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rewards {
    /// For any action, a blocked one too. Default: -0.1.
    pub step: f64,
    /// For one more box on the goals. Default: 1.
    pub box_on_goal: f64,
    /// For one fewer. Default: -1.
    pub box_off_goal: f64,
    /// For the solved level. Default: 10.
    pub solved: f64,
}

impl Default for Rewards {
    fn default() -> Rewards {
        Rewards { step: -0.1, box_on_goal: 1.0, box_off_goal: -1.0, solved: 10.0 }
    }
}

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
    /// What it earned, by the batch's [`Rewards`].
    pub reward: f64,
    /// Whether the level is solved.
    pub terminated: bool,
    /// Whether the steps have run out.
    pub truncated: bool,
    /// Whether the next episode was started instead, and the action ignored.
    pub restarted: bool,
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
        rewards: &Rewards,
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
        let for_box = match position.boxes_off_goal().cmp(&astray) {
            Ordering::Less => rewards.box_on_goal,
            Ordering::Equal => 0.0,
            Ordering::Greater => rewards.box_off_goal,
        };
        let reward = rewards.step + for_box + if terminated { rewards.solved } else { 0.0 };
        Outcome { reward, terminated, truncated, restarted: false }
    }
}
