//! The solutions saved with a level, and the notes that record what was proved of them.
//!
//! Such a note is `Optimal: pushes (checksum 1f3a9c07)`. The checksum ties it to the board, in any
//! orientation, and to the solution's score. A note without the right one proves nothing.

use std::collections::BinaryHeap;

use sokoban_model::limits::MAX_MOVES;
use sokoban_model::{Entry, Level, MoveList, Moves, MovesError, SavedMoves, Symmetry, replay};
use sokoban_search::Metric;

/// The memory that a step takes, over all the copies that parsing, replaying, shortening and
/// printing make.
const BYTES_PER_STEP: usize = 16;
/// The most steps to expand for one level. It is more than a level's text can hold in plain
/// letters, so only run lengths, which pack millions of steps into a line, can reach it.
const MAX_EXPANDED: usize = 4 * MAX_MOVES;

/// The notes that mark what pushpeg found, under the keys that other Sokoban programs use.
pub(crate) const SOLVER: &str = "Solver: pushpeg";
pub(crate) const OPTIMIZER: &str = "Optimizer: pushpeg";

/// A move list that solves its level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The moves, with exactly the pushes marked.
    pub moves: Moves,
    /// The measures by which it is proved best. If it pushes on a level that starts solved, it is
    /// best only among those that do.
    pub proofs: Vec<Metric>,
    /// The note that names the program which found it, such as `Solver: pushpeg`. A player's own
    /// solution has none.
    pub mark: Option<String>,
}

impl From<Moves> for Solution {
    fn from(moves: Moves) -> Solution {
        Solution { moves, proofs: Vec::new(), mark: None }
    }
}

impl Solution {
    /// The solution of `level` as it is written to a file.
    pub fn to_saved(&self, level: &Level) -> SavedMoves {
        let mut saved = SavedMoves::new(&self.moves);
        saved.title = Some(format!("Solution {}/{}", self.moves.len(), self.moves.pushes()));
        let key = proof_key(level, &self.moves);
        saved.notes.extend(
            self.proofs
                .iter()
                .map(|&metric| format!("{key} {}", proof_text(level, &self.moves, metric))),
        );
        saved.notes.extend(self.mark.clone());
        saved
    }
}

/// The start of the note that records a proof, as in `Optimal: pushes`.
pub(super) fn proof_key(level: &Level, moves: &Moves) -> &'static str {
    if level.starts_solved() && moves.pushes() > 0 { "Optimal with a push:" } else { "Optimal:" }
}

/// The rest of that note. Users store these, so nothing here may ever change a value.
pub(super) fn proof_text(level: &Level, moves: &Moves, metric: Metric) -> String {
    let board = Symmetry::ALL.map(|view| level.transformed(view).to_string()).into_iter().min();
    let claim =
        format!("{} {metric} {}/{}", board.unwrap_or_default(), moves.len(), moves.pushes());
    // FNV-1a. The standard library's hashes may change from one version to the next.
    let mix = |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    format!("{metric} (checksum {:08x})", claim.bytes().fold(0x811c_9dc5, mix))
}

/// Whether `note` records a proof, and has a checksum.
pub(super) fn is_checked_proof(note: &str) -> bool {
    note.starts_with("Optimal") && note.contains(" (checksum ")
}

/// Whether a title says no more than what a thing is and its number or score, as `Level 7` and
/// `Solution 33/8` do.
pub(crate) fn is_usual_title(title: &str) -> bool {
    let word = title.trim_matches(|c: char| !c.is_alphabetic());
    ["", "level", "solution", "snapshot"].iter().any(|usual| word.eq_ignore_ascii_case(usual))
}

/// The saved move lists of `entry` that solve it, expanded one at a time and the shortest first.
/// A reverse solution comes in its forward form.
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
    placed_readings(entry, memory).map(|reading| reading.map(|(_, solution)| solution))
}

/// As [`solutions`], each with its place among the entry's move lists.
pub(super) fn placed_solutions(entry: &Entry) -> impl Iterator<Item = (usize, Solution)> {
    placed_readings(entry, None).flatten()
}

fn placed_readings(
    entry: &Entry,
    memory: Option<usize>,
) -> impl Iterator<Item = Result<(usize, Solution), String>> {
    let longest = most_steps(memory);
    // A heap sort takes far less room in the WebAssembly than the usual one.
    let lengths = entry.solutions.iter().map(|saved| steps_in(saved.text()));
    let lists = BinaryHeap::from_iter(lengths.zip(0..)).into_sorted_vec();
    let too_long = move |steps| match steps {
        ..=MAX_MOVES => {
            format!("it is too long for the memory limit, which allows {longest} steps")
        }
        _ => MovesError::TooLong.to_string(),
    };
    let mut expanded = 0;
    let mut expand = move |steps, saved: &SavedMoves| {
        if steps > longest {
            return Err(too_long(steps));
        } else if expanded >= MAX_EXPANDED {
            return Err("the lists before it are too long".to_owned());
        }
        let list = saved.list();
        let steps = match &list {
            Ok(MoveList::Forward(moves)) => moves.len(),
            Err(MovesError::TooLong) => MAX_MOVES,
            _ => steps,
        };
        expanded += steps;
        let list = list.map_err(|error| error.to_string())?;
        if steps > longest { Err(too_long(steps)) } else { Ok(list) }
    };
    lists.into_iter().filter_map(move |(steps, index): (usize, usize)| {
        let (level, saved) = (entry.level.as_ref().ok()?, &entry.solutions[index]);
        let reason = match expand(steps, saved).map(|list| solution(level, &list, saved)) {
            Ok(Some(solution)) => return Some(Ok((index, solution))),
            _ if saved.is_snapshot() => return None,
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

/// One move list with its proofs, if it solves `level`.
pub(super) fn read(saved: &SavedMoves, level: &Level) -> Option<Solution> {
    solution(level, &MoveList::Forward(saved.moves().ok()?), saved)
}

fn solution(level: &Level, list: &MoveList, saved: &SavedMoves) -> Option<Solution> {
    let moves = list.solution(level)?;
    let key = proof_key(level, &moves);
    let mut proofs = Vec::new();
    for text in saved.notes.iter().filter(|note| is_checked_proof(note)) {
        let text = text.strip_prefix(key).unwrap_or_default().trim();
        let metric = text.split(' ').next().and_then(|name| name.parse().ok());
        let is_new = |metric: &Metric| !proofs.contains(metric);
        proofs.extend(metric.filter(is_new).filter(|&it| text == proof_text(level, &moves, it)));
    }
    let mark = saved.program().map(|name| match saved.notes.iter().any(|note| note == OPTIMIZER) {
        true => OPTIMIZER.to_owned(),
        false => format!("Solver: {name}"),
    });
    Some(Solution { moves, proofs, mark })
}

/// The steps that LURD `text` expands to, found without expanding it. In other wordings a number
/// need not be a count, so their length stands in.
pub(crate) fn steps_in(text: &str) -> usize {
    if !text.bytes().all(|byte| b"lurdLURD0123456789()[]<>* \t\r\n".contains(&byte)) {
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
            b'[' | b']' => {}
            b'A'.. => steps = steps.saturating_add(std::mem::take(&mut count).max(1)),
            _ => {}
        }
    }
    steps
}

/// The length of `moves` by `metric`, and by the other measure.
pub fn lengths(moves: &Moves, metric: Metric) -> (usize, usize) {
    match metric {
        Metric::Moves | Metric::MovesPushes => (moves.len(), moves.pushes()),
        _ => (moves.pushes(), moves.len()),
    }
}

/// As [`lengths`], but a measure that `metric` does not ask about is 0.
pub(super) fn score(moves: &Moves, metric: Metric) -> (usize, usize) {
    let (first, second) = lengths(moves, metric);
    (first, if matches!(metric, Metric::Moves | Metric::Pushes) { 0 } else { second })
}

/// `moves` with exactly the pushes marked, if they solve `level`.
pub(crate) fn solving(level: &Level, moves: &Moves) -> Option<Moves> {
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
