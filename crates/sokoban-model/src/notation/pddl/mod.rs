//! The `sokoban-sequential` domain of the International Planning Competitions of 2008 and 2011.

mod plan;
mod read;
mod write;

use std::borrow::Cow;
use std::collections::BTreeMap;

pub(super) use plan::{read_plan, write_plan};
pub(super) use read::read_problem;
pub(super) use write::write_problem;

use crate::{Direction, Level, Square};

/// What a problem calls its objects. A plan must call them the same.
#[derive(Clone, Debug)]
pub(crate) struct Names {
    player: String,
    /// By the square on which each starts.
    stones: BTreeMap<Square, String>,
    /// In the order of [`Direction::ALL`].
    directions: [String; 4],
    /// Every square but the walls has one.
    locations: BTreeMap<Square, String>,
}

impl Names {
    /// The names `given` if they suit `level`, which a caller may have replaced, or else the usual.
    pub(super) fn or_usual<'a>(given: Option<&'a Names>, level: &Level) -> Cow<'a, Names> {
        let fits = |names: &&Names| {
            let is_named = |square| names.locations.contains_key(&square);
            let is_used = |&square: &Square| level.is_floor(square) || level.is_goal(square);
            level.boxes().iter().all(|square| names.stones.contains_key(square))
                && names.stones.len() == level.boxes().len()
                && level
                    .squares()
                    .filter(is_used)
                    .chain(level.boxes().iter().copied())
                    .all(is_named)
        };
        given.filter(fits).map_or_else(|| Cow::Owned(Names::usual(level)), Cow::Borrowed)
    }

    fn usual(level: &Level) -> Names {
        let location = |square: Square| (square, format!("pos-{}-{}", square.x + 1, square.y + 1));
        let stone = |(number, &square)| (square, format!("stone-{number:02}"));
        Names {
            player: "player-01".into(),
            stones: (1..).zip(level.boxes()).map(stone).collect(),
            directions: usual_directions(),
            locations: level.squares().map(location).collect(),
        }
    }
}

fn usual_directions() -> [String; 4] {
    Direction::ALL.map(|direction| format!("dir-{direction}"))
}
