//! The solutions saved with a level: finding the best, and adding more without doubling any.

use sokoban_model::{Entry, Level, Moves, SavedMoves, replay};
use sokoban_search::Metric;

/// The note that records what was proved of a solution, as in `Optimal: pushes`.
const PROOF_KEY: &str = "Optimal:";

/// A move list that solves its level.
#[derive(Clone)]
pub struct Solution {
    /// The moves, with exactly the pushes marked.
    pub moves: Moves,
    /// The measure by which it is proved best.
    pub proof: Option<Metric>,
}

impl Solution {
    /// The solution as it is written to a file.
    pub fn to_saved(&self) -> SavedMoves {
        let mut saved = SavedMoves::new(&self.moves);
        saved.title = Some(format!("Solution {}/{}", self.moves.len(), self.moves.pushes()));
        saved.notes.extend(self.proof.map(|metric| format!("{PROOF_KEY} {metric}")));
        saved
    }
}

/// The saved move lists of `entry` that solve it. One saved with several proofs comes once for each.
pub fn solutions(entry: &Entry) -> Vec<Solution> {
    let mut found = Vec::new();
    for saved in &entry.solutions {
        let Some(moves) =
            entry.level.as_ref().ok().and_then(|level| solving(level, &saved.moves().ok()?))
        else {
            continue;
        };
        let proofs =
            saved.notes.iter().filter_map(|note| note.strip_prefix(PROOF_KEY)?.trim().parse().ok());
        found.extend(
            proofs.map(Some).chain([None]).map(|proof| Solution { moves: moves.clone(), proof }),
        );
    }
    found
}

/// The shortest of `solutions` by `metric`, the other measure breaking ties.
pub fn shortest(solutions: impl IntoIterator<Item = Solution>, metric: Metric) -> Option<Solution> {
    solutions.into_iter().min_by_key(|Solution { moves, .. }| match metric {
        Metric::Moves | Metric::MovesPushes => (moves.len(), moves.pushes()),
        _ => (moves.pushes(), moves.len()),
    })
}

/// `moves` with exactly the pushes marked, if they solve `level`.
pub fn solving(level: &Level, moves: &Moves) -> Option<Moves> {
    replay(level, moves.directions()).ok().filter(|played| played.solved).map(|played| played.moves)
}

/// Adds a move list to `entry`. If the same moves are there already, only new notes are added.
pub fn add(entry: &mut Entry, saved: SavedMoves) {
    fn letters(saved: &SavedMoves) -> impl Iterator<Item = u8> {
        saved.text().bytes().filter(|byte| !byte.is_ascii_whitespace())
    }
    match entry.solutions.iter_mut().find(|old| letters(old).eq(letters(&saved))) {
        Some(old) => {
            old.title = old.title.take().or(saved.title);
            add_notes(&mut old.notes, saved.notes);
        }
        None => entry.solutions.push(saved),
    }
}

/// Adds the lines of `more` that `notes` lacks.
pub fn add_notes(notes: &mut Vec<String>, mut more: Vec<String>) {
    more.retain(|note| !notes.contains(note));
    notes.append(&mut more);
}
