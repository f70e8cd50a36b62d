//! The part of a level that a request names.

use std::collections::HashSet;

use sokoban_model::{Direction, Entry, Level, Notation, Square, Tile};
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

/// Why there is no way to solve `part` of `level`.
pub(super) fn impossible(level: &Level, part: &Part) -> String {
    if let Part::Target { .. } = part {
        return "no sequence of moves leads to the target".to_owned();
    }
    let is_fixed = |square| level.tile(square).has_box() && !part.covers(square);
    let (mut open, mut reached) = (vec![level.worker()], HashSet::new());
    while let Some(square) = open.pop() {
        if level.is_floor(square) && !is_fixed(square) && reached.insert(square) {
            open.extend(Direction::ALL.map(|direction| square.neighbor(direction)));
        }
    }
    let squares_with = |tile, is_reached| {
        let squares = level.squares().filter(|&it| part.covers(it) && level.is_floor(it));
        Vec::from_iter(
            squares.filter(|it| level.tile(*it) == tile && reached.contains(it) == is_reached),
        )
    };
    let blocked = "boxes outside the rectangle, which may not move, keep the worker from";
    let empty = squares_with(Tile::Goal, true).len() + squares_with(Tile::WorkerOnGoal, true).len();
    match (squares_with(Tile::Goal, false).first(), squares_with(Tile::Box, false).first()) {
        (Some(goal), _) => format!("{blocked} the goal at {goal}"),
        (_, Some(square)) if squares_with(Tile::Box, true).len() < empty => {
            format!("{blocked} the box at {square}")
        }
        _ => "the rectangle's boxes cannot fill its goals, or only in ways that lose the level"
            .into(),
    }
}
