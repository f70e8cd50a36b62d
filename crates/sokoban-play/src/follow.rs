//! Joining a known solution part of the way along.

use sokoban_model::{Level, Moves, Position};

use crate::walk::Walker;

/// The moves that finish a game by way of `solution`: a walk, and then the solution from one of
/// its pushes on. `None` unless the boxes stand as they do before that push and the worker can get
/// behind it, or if `solution` does not solve the level.
pub fn follow(level: &Level, position: &Position, solution: &Moves) -> Option<Moves> {
    let mut guide = Position::new(level);
    // How many of the guide's boxes stand where the player has none.
    let mut astray = guide.boxes().filter(|&square| !position.has_box(square)).count();
    let mut joins = Vec::new();
    for (index, direction) in solution.directions().enumerate() {
        let stand = guide.worker();
        if guide.step(direction).ok()?.push {
            if astray == 0 {
                joins.push((index, stand));
            }
            astray += usize::from(!position.has_box(guide.worker().neighbor(direction)));
            astray -= usize::from(!position.has_box(guide.worker()));
        }
    }
    if !guide.is_solved() {
        return None;
    }

    let mut stands = Vec::new();
    for (_, stand) in &joins {
        if !stands.contains(stand) {
            stands.push(*stand);
        }
    }
    let mut walker = Walker::new(level, position);
    walker.flood(position.worker(), &stands);
    // A solution may pass through these boxes more than once. The last time leaves least to do.
    let (index, walk) =
        joins.iter().rev().find_map(|&(index, stand)| Some((index, walker.path(stand)?)))?;
    Some(walk.iter().chain(&guide.moves().steps()[index..]).copied().collect())
}
