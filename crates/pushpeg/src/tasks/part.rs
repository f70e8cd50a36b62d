//! The part of a level that a request names.

use sokoban_model::{Entry, Level, Notation, Square, Tile};
use sokoban_search::Part;

use crate::request::Solve;

/// The part of `level` that `request` asks for, if any. The error is for the user.
pub(super) fn part_of(level: &Level, request: &Solve) -> Result<Option<Part>, String> {
    request.check_part().map_err(|error| error.to_string())?;
    let at = |place: usize| u16::try_from(place).unwrap_or(u16::MAX);
    Ok(match (request.within.as_deref(), &request.target) {
        (Some(&[top, left, bottom, right]), _) => {
            Some(Part::Within(Square::new(at(left), at(top)), Square::new(at(right), at(bottom))))
        }
        (_, Some(board)) => Some(target(level, board)?),
        _ => None,
    })
}

/// A target needs neither goals nor a worker, so it need not be a level.
fn target(level: &Level, board: &str) -> Result<Part, String> {
    let (target, draft);
    let (size, tile): (_, &dyn Fn(Square) -> Tile) = match Entry::parse(board, Notation::Xsb)
        .and_then(|it| it.level)
    {
        Ok(level) => {
            target = level;
            ((target.width(), target.height()), &|square| target.tile(square))
        }
        Err(error) => {
            draft = error.draft().ok_or_else(|| format!("the target cannot be read: {error}"))?;
            ((draft.width(), draft.height()), &|square| draft.tile(square))
        }
    };
    let (width, height) = (level.width(), level.height());
    if size != (width, height) {
        return Err(format!(
            "the target has other walls: it is {} by {} squares, and the level {width} by {height}",
            size.0, size.1
        ));
    }
    if let Some(square) = level.squares().find(|&it| level.is_wall(it) != (tile(it) == Tile::Wall))
    {
        return Err(format!("the target has other walls than the level, first at {square}"));
    }
    let mut workers = level.squares().filter(|&square| tile(square).has_worker());
    let boxes = level.squares().filter(|&square| tile(square).has_box()).collect();
    match (workers.next(), workers.next()) {
        (_, Some(second)) => Err(format!("the target has a second worker, at {second}")),
        (worker, None) => Ok(Part::Target { boxes, worker }),
    }
}

/// Why there is no way to solve `part`.
pub(super) fn impossible(part: &Part) -> &'static str {
    match part {
        Part::Target { .. } => "no sequence of moves leads to the target",
        _ => "the rectangle's boxes cannot fill its goals, or only in ways that lose the level",
    }
}
