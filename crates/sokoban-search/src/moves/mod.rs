//! Pushes, pulls and macro moves, and turning them into the worker's steps.

mod macros;
mod single;
mod solution;
mod walk;

pub(crate) use macros::{MacroMove, MacroMoves, pushes_along};
pub(crate) use single::{Push, legal, play, reach_after_push};
pub(crate) use solution::{Length, Order, Solution, replayed};
pub(crate) use walk::{Walker, steps_for};
