//! What a board looks like when its characters are not ours. Taken for text, it would vanish.

use super::line::{Kind, Line};

/// What lies outside the walls, or between the squares, of such boards.
const FILLER: &str = " \t.-_0,[]\"'\u{fe0f}\u{2b1c}";
/// What the frames round headings are made of.
const FRAMES: &str = "+*=~/\\;:|<>`";

/// The wall, if `text` could be the top or bottom row of a board: one character, many times.
pub(super) fn edge(text: &str) -> Option<char> {
    let mut marks = text.chars().filter(|&c| !FILLER.contains(c));
    let wall = marks.next().filter(|&c| c != ';' && c != ':' && !"lurdLURD".contains(c))?;
    let others = marks.try_fold(0, |count, c| (c == wall).then_some(count + 1))?;
    (others >= 2).then_some(wall)
}

/// Whether `line` could be a row of a board with this `wall`.
pub(super) fn is_row(line: &Line, wall: char) -> bool {
    !matches!(line.kind, Kind::Blank | Kind::Hidden | Kind::Moves)
        && !line.text.trim_start().starts_with(';')
        && line.text.matches(wall).nth(1).is_some()
        && !line.text.split(wall).any(has_word)
}

/// Whether `rows`, which have an edge at top and bottom, hold enough to be a level.
pub(super) fn is_board<'a>(rows: impl Iterator<Item = &'a Line> + Clone, wall: char) -> bool {
    let mut seen = Vec::new();
    let squares = rows.clone().flat_map(|line| line.text.chars());
    let has_pieces = squares.filter(|&c| c != wall && !" \t,[]\"'".contains(c)).any(|c| {
        if !seen.contains(&c) {
            seen.push(c);
        }
        // A worker, a box and a goal.
        seen.len() >= 3
    });
    // A frame is a plain rectangle that stands off from the heading in it.
    let width = |line: &Line| line.text.chars().count();
    let frame_width = rows.clone().next().map(width);
    let is_framed = |line: &Line| {
        let inside = line.text.trim().trim_matches(wall);
        (Some(width(line)) == frame_width || !line.text.is_ascii())
            && (inside.is_empty()
                || inside.starts_with(' ') && inside.ends_with(' ') && !inside.contains(wall))
    };
    let filled = rows.clone().filter(|line| line.text.contains(|c| c != wall && c != ' '));
    has_pieces && !(FRAMES.contains(wall) && rows.clone().all(is_framed) && filled.count() <= 2)
}

/// Whether `text` has a word, as against letters that stand for squares side by side.
pub(super) fn has_word(text: &str) -> bool {
    text.split_whitespace().any(|spaced| {
        spaced.split(|c: char| !c.is_alphabetic()).any(|word| {
            let mut letters: Vec<char> = word.chars().take(16).collect();
            letters.sort_unstable();
            letters.dedup();
            let is_set_off = text.starts_with(' ') && text.ends_with(' ');
            let is_spoken =
                !word.is_ascii() || word.contains(['a', 'e', 'i', 'o', 'u', 'A', 'E', 'I', 'U']);
            is_spoken && letters.len() >= if is_set_off { 3 } else { 5 }
        })
    })
}
