//! The solutions saved with a level: finding the best, and writing down what was proved of one.

use sokoban_model::limits::MAX_MOVES;
use sokoban_model::{Entry, Level, Moves, MovesError, SavedMoves, replay};
use sokoban_search::Metric;

/// The memory that a step takes, over all the copies that parsing, replaying, shortening and
/// printing make.
const BYTES_PER_STEP: usize = 16;
/// The most steps to expand for one level. It is more than a level's text can hold in plain
/// letters, so only run lengths, which pack millions of steps into a line, can reach it.
const MAX_EXPANDED: usize = 4 * MAX_MOVES;

/// A move list that solves its level.
#[derive(Clone)]
pub struct Solution {
    /// The moves, with exactly the pushes marked.
    pub moves: Moves,
    /// The measures by which it is proved best. If it pushes on a level that starts solved, it is
    /// best only among those that do.
    pub proofs: Vec<Metric>,
}

impl Solution {
    /// The solution of `level` as it is written to a file.
    pub fn to_saved(&self, level: &Level) -> SavedMoves {
        let mut saved = SavedMoves::new(&self.moves);
        saved.title = Some(format!("Solution {}/{}", self.moves.len(), self.moves.pushes()));
        let key = proof_key(level, &self.moves);
        saved.notes.extend(self.proofs.iter().map(|metric| format!("{key} {metric}")));
        saved
    }
}

/// The start of the note that records a proof, as in `Optimal: pushes`.
fn proof_key(level: &Level, moves: &Moves) -> &'static str {
    if level.starts_solved() && moves.pushes() > 0 { "Optimal with a push:" } else { "Optimal:" }
}

/// The saved move lists of `entry` that solve it, expanded one at a time and the shortest first.
/// Those that are too long to handle in `memory` bytes are passed over.
pub fn solutions(entry: &Entry, memory: Option<usize>) -> impl Iterator<Item = Solution> {
    readings(entry, memory).flatten()
}

/// As [`solutions`], with a clause on each list that is passed over. A game that was saved
/// unfinished is no fault, and is left out.
pub fn readings(
    entry: &Entry,
    memory: Option<usize>,
) -> impl Iterator<Item = Result<Solution, String>> {
    let longest = most_steps(memory);
    let mut lists: Vec<_> =
        entry.solutions.iter().map(|saved| (steps_in(saved.text()), saved)).collect();
    lists.sort_by_key(|&(steps, _)| steps);
    let too_long = move |steps| match steps {
        ..=MAX_MOVES => format!("it is too long for --memory-limit, which allows {longest} steps"),
        _ => MovesError::TooLong.to_string(),
    };
    let mut expanded = 0;
    let mut expand = move |steps, saved: &SavedMoves| {
        if steps > longest {
            return Err(too_long(steps));
        } else if expanded >= MAX_EXPANDED {
            return Err("the lists before it are too long".to_owned());
        }
        let moves = saved.moves();
        expanded += match &moves {
            Ok(moves) => moves.len(),
            Err(MovesError::TooLong) => MAX_MOVES,
            Err(_) => steps,
        };
        let moves = moves.map_err(|error| error.to_string())?;
        if moves.len() > longest { Err(too_long(moves.len())) } else { Ok(moves) }
    };
    lists.into_iter().filter_map(move |(steps, saved)| {
        let level = entry.level.as_ref().ok()?;
        let title = saved.title.as_deref().unwrap_or_default().to_lowercase();
        let is_game = ["snapshot", "game"].iter().any(|word| title.contains(word));
        let reason = match expand(steps, saved).map(|moves| solution(level, &moves, &saved.notes)) {
            Ok(Some(solution)) => return Some(Ok(solution)),
            _ if is_game => return None,
            Ok(None) => "it does not solve the level".to_owned(),
            Err(reason) => reason,
        };
        let name = saved
            .title
            .as_ref()
            .map_or("a saved move list".to_owned(), |title| format!("the saved {title:?}"));
        Some(Err(format!("{name} is passed over: {reason}")))
    })
}

/// Whether [`solutions`] passes over a list of `entry` for want of `memory`.
pub fn has_too_long(entry: &Entry, memory: Option<usize>) -> bool {
    entry.solutions.iter().any(|saved| steps_in(saved.text()) > most_steps(memory))
}

fn most_steps(memory: Option<usize>) -> usize {
    memory.map_or(MAX_MOVES, |bytes| (bytes / BYTES_PER_STEP).min(MAX_MOVES))
}

fn solution(level: &Level, moves: &Moves, notes: &[String]) -> Option<Solution> {
    let moves = solving(level, moves)?;
    let key = proof_key(level, &moves);
    let proof = |note: &String| note.strip_prefix(key)?.trim().parse().ok();
    Some(Solution { moves, proofs: notes.iter().filter_map(proof).collect() })
}

/// The steps that LURD `text` expands to, found without expanding it. In other wordings a number
/// need not be a count, so their length stands in.
pub fn steps_in(text: &str) -> usize {
    if !text.bytes().all(|byte| b"lurdLURD0123456789()* \t\r\n".contains(&byte)) {
        return text.len();
    }
    // For each open group: the steps before it, and its count.
    let mut groups = Vec::new();
    let (mut steps, mut count) = (0usize, 0usize);
    for byte in text.bytes() {
        match byte {
            b'0'..=b'9' => count = count.saturating_mul(10).saturating_add((byte - b'0').into()),
            b'(' => groups.push((std::mem::take(&mut steps), std::mem::take(&mut count).max(1))),
            b')' => {
                let (before, times) = groups.pop().unwrap_or((0, 1));
                steps = steps.saturating_mul(times).saturating_add(before);
            }
            b'A'.. => steps = steps.saturating_add(std::mem::take(&mut count).max(1)),
            _ => {}
        }
    }
    steps
}

/// The shortest of `solutions` by `metric`, the other measure breaking ties.
pub fn shortest(solutions: impl IntoIterator<Item = Solution>, metric: Metric) -> Option<Solution> {
    solutions.into_iter().min_by_key(|solution| lengths(&solution.moves, metric))
}

/// The length of `moves` by `metric`, and by the other measure.
pub fn lengths(moves: &Moves, metric: Metric) -> (usize, usize) {
    match metric {
        Metric::Moves | Metric::MovesPushes => (moves.len(), moves.pushes()),
        _ => (moves.pushes(), moves.len()),
    }
}

/// `moves` with exactly the pushes marked, if they solve `level`.
pub fn solving(level: &Level, moves: &Moves) -> Option<Moves> {
    replay(level, moves.directions()).ok().filter(|played| played.solved).map(|played| played.moves)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_are_counted_as_they_would_be_expanded() {
        for text in ["", "()", "rRR", "12r 3(u2(lR)d)\nL", "1\n0(ud)"] {
            assert_eq!(steps_in(text), text.parse::<Moves>().unwrap().len(), "{text}");
        }
        assert_eq!(steps_in("99999999999(99999999999(99999999999r))"), usize::MAX);
    }
}
