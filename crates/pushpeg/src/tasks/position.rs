//! The board at some step of a move list.

use sokoban_model::{Entry, Level, Measure, MoveList, Position, ReverseMoves, replay};

use crate::report::Snapshot;
use crate::request::Locate;
use crate::saved::{self, Best};
use crate::text::count;

/// The position at a step of some moves. The error is for the user.
///
/// ```
/// use pushpeg::{Entry, Locate};
///
/// let entry = Entry::new("#######\n#@ $ .#\n#######".parse()?);
/// let request = Locate { solution: Some("rRR".into()), at: Some(2) };
/// assert_eq!(pushpeg::position(&entry, &request)?.board.to_string(), "#######\n#  @$.#\n#######");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn position(entry: &Entry, request: &Locate) -> Result<Snapshot, String> {
    let level = entry.level.as_ref().map_err(ToString::to_string)?;
    let list = match &request.solution {
        Some(text) => MoveList::from_answer(text).map_err(|error| error.to_string())?,
        None if request.at == Some(0) => MoveList::Forward(Default::default()),
        None => saved_list(entry)?,
    };
    let length = match &list {
        MoveList::Forward(moves) => moves.len(),
        MoveList::Reverse(moves) => moves.steps().len(),
    };
    let step = request.at.unwrap_or(length);
    if step > length {
        return Err(format!("there is no step {step}: the moves have {}", count(length, "step")));
    }
    let illegal = |step: &dyn std::fmt::Display| format!("the moves are illegal at {step}");
    let (board, pushes) = match list {
        MoveList::Forward(moves) => {
            let played =
                replay(level, moves.directions().take(step)).map_err(|it| illegal(&it))?.moves;
            let mut position = Position::new(level);
            played.directions().for_each(|direction| _ = position.step(direction));
            (position.to_level(), played.pushes())
        }
        MoveList::Reverse(moves) => {
            let made = ReverseMoves::from_iter(moves.steps()[..step].iter().copied());
            let game = made.replay(level).map_err(|it| illegal(&it))?;
            // With the level's own goals, the board can be a target of forward play.
            let (walls, now) = (level.squares().filter(|&it| level.is_wall(it)), game.position());
            let board =
                Level::from_squares(walls, level.goals().to_vec(), now.boxes(), now.worker());
            (board.map_err(|_| "the worker stands on a box until its first jump")?, now.pulls())
        }
    };
    Ok(Snapshot { solved: board.starts_solved(), board, step, pushes })
}

fn saved_list(entry: &Entry) -> Result<MoveList, String> {
    match Best::preferring_a_push(saved::solutions(entry, None)).record(Measure::Moves) {
        Some(best) => Ok(MoveList::Forward(best.moves.clone())),
        None => {
            let last = entry.solutions.last().ok_or("no moves are given, and none are saved")?;
            last.list().map_err(|error| error.to_string())
        }
    }
}
