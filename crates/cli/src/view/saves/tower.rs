//! The Tower of Hanoi is saved as JSON, with moves such as `AB AC BC`, which `verify` reads.

use std::path::PathBuf;
use std::sync::Arc;

use hanoi::{Move, Peg, Position, Puzzle};
use serde::{Deserialize, Serialize};

use super::format::{Attempt, Format, Saveable, Saved};
use crate::view::game::Tower;

#[derive(Serialize, Deserialize)]
struct Content {
    game: Option<List>,
    solutions: Vec<List>,
}

#[derive(Serialize, Deserialize)]
struct List {
    moves: String,
    assisted: bool,
}

struct Json(Puzzle);

impl Saveable for Tower {
    fn format(&self, _: &str) -> Arc<dyn Format<Move>> {
        Arc::new(Json(self.puzzle.clone()))
    }
}

impl Json {
    /// The list, if its moves are legal and solve the puzzle or not, as `solves` says.
    fn replay(&self, list: &List, solves: bool) -> Option<Attempt<Move>> {
        let mut position = Position::new(&self.0);
        let play = |pair: &str| {
            let mut pegs = pair.chars().map(Peg::from_letter);
            position.play(pegs.next()??, pegs.next()??).ok().filter(|_| pegs.next().is_none())
        };
        let moves = list.moves.split_whitespace().map(play).collect::<Option<_>>()?;
        (position.is_solved() == solves).then_some(Attempt { moves, assisted: list.assisted })
    }
}

impl Format<Move> for Json {
    fn name(&self) -> PathBuf {
        let (rules, start, goal) = (self.0.rules(), self.0.start(), self.0.goal());
        let name = format!("{}-{}-{start}-{goal}.json", rules.variant(), rules.pegs().len());
        PathBuf::from("hanoi").join(name)
    }

    fn read(&self, text: &str) -> (Saved<Move>, Option<String>) {
        let Content { game, solutions } = match serde_json::from_str(text) {
            Ok(content) => content,
            Err(error) => return (Saved::default(), Some(error.to_string())),
        };
        let saved = Saved {
            game: game.as_ref().and_then(|game| self.replay(game, false)),
            solutions: solutions.iter().filter_map(|list| self.replay(list, true)).collect(),
        };
        let is_whole =
            saved.game.is_some() == game.is_some() && saved.solutions.len() == solutions.len();
        (saved, (!is_whole).then(|| "some of its moves do not replay".to_owned()))
    }

    fn write(&self, Saved { game, mut solutions }: Saved<Move>) -> String {
        // The player's own best, and before it an assisted one if that is shorter.
        solutions.sort_by_key(|solution| (solution.moves.len(), solution.assisted));
        solutions.truncate(solutions.iter().take_while(|solution| solution.assisted).count() + 1);
        solutions.dedup_by_key(|solution| solution.assisted);
        let list = |Attempt { moves, assisted }: Attempt<Move>| {
            let pairs: Vec<_> =
                moves.iter().map(|step| format!("{}{}", step.from, step.to)).collect();
            List { moves: pairs.join(" "), assisted }
        };
        let content =
            Content { game: game.map(list), solutions: solutions.into_iter().map(list).collect() };
        serde_json::to_string_pretty(&content).expect("the content has only string keys") + "\n"
    }
}
