//! What a line looks like, taken alone.

use crate::board::content_of;
use crate::format::FILE_MARKS;
use crate::moves::NO_MOVES;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// Empty, or a Markdown fence.
    Blank,
    /// Board characters with a wall among them.
    Row,
    /// Board characters but no wall: an empty row, decoration, or a rule such as `---`.
    WallLess,
    /// Like a row, but with something in it that does not belong.
    DamagedRow,
    Moves,
    /// A `::` comment.
    Hidden,
    Text,
}

#[derive(Clone, Debug)]
pub(super) struct Line {
    pub number: usize,
    /// Without trailing space. Mail quotes are turned into spaces, so that columns stay true.
    pub text: String,
    pub kind: Kind,
    pub quoted: bool,
}

impl Line {
    pub(super) fn new(number: usize, mut text: String) -> Line {
        text.truncate(text.trim_end().len());
        let body = without_margin(&text);
        let margin = &text[..text.len() - body.len()];
        let quoted = margin.contains('>');
        if body.is_empty() {
            text.clear();
        } else if has_marks(margin) {
            text = margin.replace('>', " ").replace(FILE_MARKS, "") + body;
        }
        if let Some(bare) = without_markup(&text) {
            text = bare;
        }
        Line { number, kind: classify(&text), text, quoted }
    }

    pub(super) fn may_be_row(&self) -> bool {
        matches!(self.kind, Kind::Row | Kind::WallLess | Kind::DamagedRow)
    }

    pub(super) fn has_worker(&self) -> bool {
        self.kind == Kind::Row && self.text.contains(['@', '+', 'p', 'P'])
    }

    /// Whether it is a row of boxes on goals, as set around a board for show.
    pub(super) fn is_decoration(&self) -> bool {
        self.text.contains('*') && self.text.chars().all(|c| c == '*' || content_of(c) == Some(0))
    }

    pub(super) fn into_text(self) -> String {
        if self.quoted { self.text.trim_start().to_owned() } else { self.text }
    }
}

/// `text` without the space, mail quotes and file marks before it, in whatever order they come. Any
/// that were left would go at the next reading, and the line could then pass for something else.
pub(super) fn without_margin(text: &str) -> &str {
    text.trim_start_matches(|c: char| c.is_whitespace() || c == '>' || FILE_MARKS.contains(&c))
}

/// Whether there is more than space in the margin of `text`.
pub(super) fn has_marks(text: &str) -> bool {
    without_margin(text).len() < text.trim_start().len()
}

/// `text` without what web pages put into and around a board, if that leaves a row, moves or nothing.
pub(super) fn without_markup(text: &str) -> Option<String> {
    const TAGS: [&str; 9] =
        ["<pre>", "</pre>", "<code>", "</code>", "[code]", "[/code]", "<br>", "<br/>", "<br />"];
    if text.is_ascii() && !text.contains(['<', '[', '&']) {
        return None;
    }
    let visible = text.replace(['\u{200b}', '\u{2060}', '\u{ad}'], "").replace("&nbsp;", " ");
    let bare = TAGS.iter().fold(visible, |text, tag| text.replace(tag, ""));
    let is_bare = bare != text && matches!(classify(&bare), Kind::Row | Kind::Moves | Kind::Blank);
    is_bare.then(|| bare.trim_end().to_owned())
}

pub(super) fn classify(text: &str) -> Kind {
    let text = text.trim();
    match text.as_bytes() {
        [] => return Kind::Blank,
        _ if text == NO_MOVES => return Kind::Moves,
        [b';', ..] => return Kind::Text,
        [b':', b':', ..] => return Kind::Hidden,
        [b'`', b'`', b'`', rest @ ..] | [b'~', b'~', b'~', rest @ ..]
            if rest.iter().all(|&byte| byte.is_ascii_alphanumeric() || b"`~".contains(&byte)) =>
        {
            return Kind::Blank;
        }
        _ => {}
    }
    let in_row =
        |c: char| content_of(c).is_some() || c.is_ascii_digit() || matches!(c, '(' | ')' | '|');
    // A number with nothing to repeat, as in the title `#50 (3)`, is no run length.
    let dangling_count = || {
        text.ends_with(|c: char| c.is_ascii_digit())
            || text.as_bytes().windows(2).any(|pair| pair[0].is_ascii_digit() && pair[1] == b')')
    };
    if text.chars().all(in_row) && !dangling_count() {
        let lettered_wall = text.matches('W').count() >= 2
            || text.contains('W') && text.starts_with(|c: char| c.is_ascii_digit());
        return if text.contains('#') || lettered_wall { Kind::Row } else { Kind::WallLess };
    }
    if text.chars().all(in_moves) && (text.contains(is_move_letter) || text.starts_with("[]")) {
        return Kind::Moves;
    }
    let walls = text.matches('#').count();
    let framed = walls >= 2 && text.starts_with('#') && text.ends_with('#');
    let has_piece = text.contains(['$', '@']);
    let strays = text.chars().filter(|&c| content_of(c).is_none()).count();
    let mostly_board = strays * 2 < text.chars().count() && !has_word(text);
    let damaged = walls > 0 && mostly_board && (walls >= 3 || has_piece)
        || framed && (has_piece || !has_word(text));
    if damaged { Kind::DamagedRow } else { Kind::Text }
}

fn is_move_letter(c: char) -> bool {
    matches!(c.to_ascii_lowercase(), 'l' | 'u' | 'r' | 'd')
}

fn in_moves(c: char) -> bool {
    is_move_letter(c) || c.is_ascii_digit() || c.is_whitespace() || "()[]{}<>*".contains(c)
}

/// Whether there are three letters running that are not squares.
fn has_word(text: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic())
        .any(|word| word.chars().filter(|&c| content_of(c).is_none()).count() >= 3)
}

/// Whether a line of this `kind` is part of a move list. `expected` says that it stands where moves
/// would: right below a line of moves, or below a title such as `Solution`.
pub(super) fn is_moves(text: &str, kind: Kind, expected: bool) -> bool {
    kind == Kind::Moves || kind == Kind::Text && is_damaged_moves(text, expected)
}

/// Whether a line of text is most likely moves with a slip in them.
fn is_damaged_moves(text: &str, expected: bool) -> bool {
    let text = text.trim();
    let length = text.chars().count();
    let letters = text.chars().filter(|&c| is_move_letter(c)).count();
    let likely = length >= 16 && letters * 10 >= length * 9;
    let possible = letters >= 2 && letters * 3 >= length * 2 && !text.contains([' ', ':']);
    !text.starts_with(';') && (likely || expected && possible)
}

/// Whether `text` is a title line, with or without a `;`, such as move lists have.
pub(super) fn announces_moves(text: &str) -> bool {
    let text = text.trim_start();
    names_moves(text.strip_prefix(';').unwrap_or(text))
}

/// Whether `text` starts like the usual titles of move lists.
pub(super) fn names_moves(text: &str) -> bool {
    let text = text.trim_start().as_bytes();
    ["solution", "best solution", "snapshot", "savegame"].iter().any(|name| {
        text.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name.as_bytes()))
    })
}

/// The title and the moves of a line such as `Solution: rrD`.
pub(super) fn inline_moves(text: &str) -> Option<(&str, &str)> {
    let (title, moves) = text.split_once(':').filter(|_| names_moves(text))?;
    (classify(moves) == Kind::Moves).then(|| (title.trim(), moves))
}

/// The value of a `Key: value` line whose key is `key`, in any case.
pub(in crate::format) fn key_value<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    let (name, value) = text.split_once(':')?;
    name.trim().eq_ignore_ascii_case(key).then(|| value.trim())
}

/// Whether `text` is a `Key: value` note, as against a title such as `Level 1: The start`.
pub(super) fn has_known_key(text: &str) -> bool {
    const KEYS: &str = "title,author,collection,set,comment,comment-end,comment_end,copyright,date,date created,\
        date of last change,description,difficulty,email,homepage,id,optimal,optimizer,solver,time,url,view,website";
    text.contains(':') && KEYS.split(',').any(|key| key_value(text, key).is_some())
}

pub(super) fn opens_comment(text: &str) -> bool {
    key_value(text, "comment") == Some("")
}

pub(super) fn closes_comment(text: &str) -> bool {
    let text = text.trim().trim_end_matches([':', ' ']);
    ["comment-end", "comment_end"].iter().any(|end| text.eq_ignore_ascii_case(end))
}
