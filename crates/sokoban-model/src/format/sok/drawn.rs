//! What a board looks like when its walls are drawn as lines: `+--+` and `|`, or `┌──┐` and `│`.
//!
//! Headings and tables are framed in the same way, so it is what lies inside that tells.

use super::foreign::has_word;
use super::line::{Kind, Line};

fn is_upright(c: char) -> bool {
    "|│┃║¦!:".contains(c)
}

/// Whether `c` may close a row at either end.
fn is_side(c: char) -> bool {
    is_stroke(c) || is_upright(c)
}

fn is_stroke(c: char) -> bool {
    matches!(c, '+' | '-' | '|' | '=' | '_' | '\u{2500}'..='\u{257f}')
}

/// Whether `text` could be the top or the bottom: strokes alone, between any two corners.
fn is_edge(text: &str) -> bool {
    let inside = text.trim().trim_matches(['.', ',', '\'', '`', '/', '\\', '*', 'o']);
    inside.chars().all(|c| is_stroke(c) || c == ' ') && inside.matches(is_stroke).nth(2).is_some()
}

fn has_uprights(line: &Line) -> bool {
    line.text.matches(is_upright).nth(1).is_some()
}

/// Whether such a board may start with `line`. One drawn as a Markdown table has no top.
pub(super) fn opens(line: &Line) -> bool {
    is_edge(&line.text) || line.text.trim_start().starts_with(|c| is_upright(c) && is_stroke(c))
}

/// Whether `line` could be a row of such a board.
pub(super) fn is_row(line: &Line) -> bool {
    let text = line.text.trim();
    is_edge(text)
        || text.starts_with(is_side)
            && text.ends_with(is_side)
            // That starts a comment in SOK.
            && !text.starts_with("::")
            && !text.split(is_side).any(has_word)
}

/// Whether `rows`, which all pass [`is_row`], hold enough to be a level.
pub(super) fn is_board<'a>(rows: impl DoubleEndedIterator<Item = &'a Line> + Clone) -> bool {
    let filled = rows.clone().filter(|line| !is_edge(&line.text));
    // Rows that all have walls of our own are read, or reported, as any others.
    if !filled.clone().any(has_uprights) || filled.clone().all(|line| line.kind == Kind::Row) {
        return false;
    }
    let squares = filled.clone().flat_map(|line| line.text.chars());
    let mut pieces: Vec<char> =
        squares.filter(|&c| !is_side(c) && !c.is_whitespace() && !c.is_ascii_digit()).collect();
    pieces.sort_unstable();
    pieces.dedup();
    let is_closed = [rows.clone().next(), rows.clone().next_back()]
        .into_iter()
        .all(|line| line.is_some_and(|line| is_edge(&line.text)));
    // A heading stands off from its frame, and has letters side by side.
    let is_heading = |line: &Line| {
        let inside = line.text.trim().trim_matches(is_side);
        let is_short_word = |word: &str| word.matches(char::is_alphanumeric).nth(1).is_some();
        inside.starts_with(' ') && inside.ends_with(' ') && inside.split(' ').any(is_short_word)
    };
    let has = |symbols: &str| pieces.iter().any(|&c| symbols.contains(c));
    // A worker, a box and a goal. As `+`, a worker on a goal passes for a stroke.
    has("$") && has("@.") && !filled.clone().any(is_heading)
        || has("@") && has("$*")
        || is_closed && pieces.len() >= 3 && !filled.clone().any(is_heading)
}

/// The index and the character of the first upright stroke in `line`.
pub(super) fn first_upright(line: &Line) -> Option<(usize, char)> {
    line.text.chars().enumerate().find(|&(_, c)| is_upright(c))
}
