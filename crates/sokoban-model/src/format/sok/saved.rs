//! What a saved move list looks like, and its title.

use reply::Word::{self, *};

use super::line::{Kind, classify, has_known_key, is_move_letter};

/// Whether a line of this `kind` opens a move list. `expected` says that it stands where moves
/// would, below a title such as `Solution`.
pub(super) fn is_moves(text: &str, kind: Kind, expected: bool) -> bool {
    is_lurd(text, kind, expected)
        || kind == Kind::Text && (directions(text) >= 3 || expected && is_worded(text))
}

/// Whether a line is moves in letters, perhaps with a slip in them.
pub(super) fn is_lurd(text: &str, kind: Kind, expected: bool) -> bool {
    kind == Kind::Moves || kind == Kind::Text && is_damaged_lurd(text, expected)
}

fn is_damaged_lurd(text: &str, expected: bool) -> bool {
    let text = text.trim();
    let length = text.chars().count();
    let letters = text.chars().filter(|&c| is_move_letter(c)).count();
    let likely = length >= 16 && letters * 10 >= length * 9;
    let possible = letters >= 2 && letters * 3 >= length * 2 && !text.contains([' ', ':']);
    !text.starts_with(';') && (likely || expected && possible)
}

/// Whether a line of text reads as moves, such as `Right, Right` or `2. push up`.
pub(super) fn is_worded(text: &str) -> bool {
    may_be_in_list(text) && is_move_line(text)
}

/// Whether at least two words in three are moves, not counting such words as `then` and `push`.
fn is_move_line(line: &str) -> bool {
    let (mut moves, mut others) = (0, 0);
    for part in line.split(|c: char| !c.is_alphabetic() && !"'←↑↓".contains(c)) {
        match Word::of(part.trim_matches('\'').as_bytes()) {
            _ if matches!(part, "" | "x" | "'") => {}
            Some(Way(_)) => moves += 1,
            _ if part.chars().all(|c| "'lurdLURD←↑↓上下左右".contains(c)) => moves += 1,
            Some(
                Verb | Move | Moves | Step | Push | Crate | Subject | The | Filler | And | Then,
            ) => {}
            Some(Now | Ordinal(_) | Number(_) | To | Unit | Repeats(_) | Count) => {}
            _ => others += 1,
        }
    }
    moves > 0 && others * 2 <= moves
}

/// Whether a line of text is anything but a comment, a key or the title of another list.
pub(super) fn may_be_in_list(text: &str) -> bool {
    !text.trim_start().starts_with(';')
        && !has_known_key(text)
        && !names_moves(text)
        && inline_moves(text).is_none()
}

/// The number of words in `text` if each is a direction, and otherwise 0.
pub(super) fn directions(text: &str) -> usize {
    const WORDS: [&str; 8] = ["l", "u", "r", "d", "left", "up", "right", "down"];
    let mut words =
        text.split(|c: char| !c.is_alphabetic() && c != ';').filter(|word| !word.is_empty());
    let is_direction = |word: &str| {
        WORDS.iter().any(|known| word.trim_end_matches(';').eq_ignore_ascii_case(known))
    };
    words.try_fold(0, |count, word| is_direction(word).then_some(count + 1)).unwrap_or(0)
}

/// Whether `text` is a title line, with or without a `;`, such as move lists have.
pub(super) fn announces_moves(text: &str) -> bool {
    names_moves(without_semicolon(text))
}

/// Whether `text` is `Solution` and no more but for scores and brackets. Whatever follows such a
/// title is meant as moves, however it is worded.
pub(super) fn promises_moves(text: &str) -> bool {
    let text = without_semicolon(text).trim_end_matches(':');
    let name = text.split(['(', '/']).next().unwrap_or(text);
    let name = name.trim_matches(|c: char| !c.is_alphabetic() && c != ':');
    announces_moves(text)
        && ["solution", "best solution"].iter().any(|known| name.eq_ignore_ascii_case(known))
}

fn without_semicolon(text: &str) -> &str {
    let text = text.trim_start();
    text.strip_prefix(';').unwrap_or(text)
}

/// Whether `text` starts like the usual titles of move lists.
pub(super) fn names_moves(text: &str) -> bool {
    let text = text.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, '#' | '*'));
    let word = text.trim_end_matches([':', '*', ' ']);
    ["solution", "best solution", "snapshot", "savegame"].iter().any(|name| {
        text.as_bytes()
            .get(..name.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(name.as_bytes()))
    }) || ["moves", "answer", "lurd"].iter().any(|name| word.eq_ignore_ascii_case(name))
}

/// The title and the moves of a line such as `Solution: rrD`.
pub(super) fn inline_moves(text: &str) -> Option<(&str, &str)> {
    let (title, moves) = text.split_once(':').filter(|(title, _)| names_moves(title))?;
    let kind = classify(moves);
    // One key at a time, or `Solution:Solution:...` would be read as deep as it is long.
    let is_plain = !moves.split_once(':').is_some_and(|(key, _)| names_moves(key));
    (kind == Kind::Moves || is_plain && is_moves(moves, kind, true)).then(|| (title.trim(), moves))
}
