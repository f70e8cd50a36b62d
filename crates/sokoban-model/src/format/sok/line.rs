//! What a line looks like, taken alone.

use crate::Symbols;
use crate::board::content_of;
use crate::format::{FILE_MARKS, puzzle_type};
use crate::moves::NO_MOVES;
use crate::row_numbers::Label;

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
    /// The line in the file's own symbols, in case it proves to be text and not a row.
    original: Option<String>,
}

impl Line {
    pub(super) fn new(number: usize, text: String, symbols: &Symbols) -> Line {
        if let Some(row) = symbols.walled_row(&text) {
            let original = Some(text.trim_end().to_owned());
            return Line { number, text: row, kind: Kind::Row, quoted: false, original };
        }
        let translated = symbols.occur_in(&text).then(|| symbols.to_xsb(&text));
        let line = Line::of_xsb(number, text);
        let Some(mut translated) =
            translated.filter(|_| line.kind != Kind::Blank || !line.text.is_empty())
        else {
            return line;
        };
        if translated.trim().is_empty() {
            // A blank line would end the board.
            translated = "-".repeat(translated.len());
        }
        let row = Line::of_xsb(number, translated);
        let is_row = match row.kind {
            // With digits for squares, the title `1` would be a piece of wall.
            Kind::Row => line.text.trim().chars().nth(2).is_some() || line.kind == Kind::Row,
            Kind::DamagedRow | Kind::WallLess => line.kind != Kind::Moves,
            _ => false,
        };
        if is_row { Line { original: Some(line.text), ..row } } else { line }
    }

    fn of_xsb(number: usize, mut text: String) -> Line {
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
        Line { number, kind: classify(&text), text, quoted, original: None }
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
        let text = self.original.unwrap_or(self.text);
        if self.quoted { text.trim_start().to_owned() } else { text }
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
    if walls == 0 {
        return Kind::Text;
    }
    if Label::of(text).is_some_and(|label| {
        label.marked && label.row.chars().all(in_row) && label.row.ends_with(['#', '*', '|'])
    }) {
        return Kind::Row;
    }
    let framed = walls >= 2 && text.starts_with('#') && text.ends_with('#');
    let has_piece = text.contains(['$', '@']);
    let strays = text.chars().filter(|&c| content_of(c).is_none()).count();
    let mostly_board = strays * 2 < text.chars().count() && !has_word(text);
    let damaged = mostly_board && (walls >= 3 || has_piece)
        || framed && (has_piece || !has_word(text))
        || is_padded_row(text)
        || is_annotated_row(text);
    if damaged { Kind::DamagedRow } else { Kind::Text }
}

/// Whether `text` is a row with something other than words on either side: `XX#@$.#XX`, `"#  #",`.
fn is_padded_row(text: &str) -> bool {
    let (Some(first), Some(last)) = (text.find('#'), text.rfind('#')) else {
        return false;
    };
    let is_padding = |side: &str| {
        let mut letters = side.chars().filter(|c| c.is_alphabetic());
        letters.next().is_none_or(|first| letters.all(|c| c == first))
    };
    last - first >= 2
        && text[first..last].chars().all(|c| content_of(c).is_some())
        && is_padding(&text[..first])
        && is_padding(&text[last..])
}

/// Whether `text` is a row with a remark after it: `#@$.#  // the start`.
fn is_annotated_row(text: &str) -> bool {
    [" //", " <-", " ←"].iter().filter_map(|mark| text.split_once(mark)).any(|(row, _)| {
        row.matches('#').count() >= 2 && row.chars().all(|c| content_of(c).is_some())
    })
}

pub(super) fn is_move_letter(c: char) -> bool {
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
        || puzzle_type::named_by(text).is_some() && !text.trim_start().starts_with(';')
}

pub(super) fn opens_comment(text: &str) -> bool {
    key_value(text, "comment") == Some("")
}

pub(super) fn closes_comment(text: &str) -> bool {
    let text = text.trim().trim_end_matches([':', ' ']);
    ["comment-end", "comment_end"].iter().any(|end| text.eq_ignore_ascii_case(end))
}
