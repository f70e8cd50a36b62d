//! Recognising one move at the start of some text.
//!
//! Each reader tells plain text, which is skipped, from a move that is begun and then botched, which
//! must be reported: skipping that would put the blame on a later move.

use crate::Notation;

/// A move as it is written, before anything is known of the puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Written {
    pub disc: Option<u64>,
    pub from: Label,
    pub to: Label,
}

/// A peg as it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Label {
    /// An ASCII capital.
    Letter(u8),
    FromZero(u64),
    FromOne(u64),
}

/// What some text starts with.
pub(super) enum Reading {
    /// A move, and how many bytes it takes.
    Move(Notation, Written, usize),
    Broken(Notation),
    Text,
}

/// Reads `A -> C`, or `Move disk 1 from Peg 1 to Peg 3`, at the start of a word.
pub(super) fn word(text: &[u8]) -> Reading {
    let mut cursor = Cursor { text, at: 0 };
    if let Some(from) = cursor.letter() {
        if !cursor.arrow() {
            return Reading::Text;
        }
        cursor.peg_word();
        let written = cursor.letter().map(|to| Written { disc: None, from, to });
        return cursor.finish(Notation::Arrow, written);
    }
    if !cursor.keyword(&["move"]) {
        return Reading::Text;
    }
    cursor.keyword(&["the"]);
    if !cursor.keyword(&["disk", "disc"]) {
        return Reading::Text;
    }
    let disc = cursor.number();
    cursor.symbol(":");
    let has_from = cursor.keyword(&["from"]);
    let written = (|| {
        let from = cursor.sentence_peg()?;
        (cursor.keyword(&["to", "onto"]) || cursor.arrow()).then_some(())?;
        Some(Written { disc: Some(disc?), from, to: cursor.sentence_peg()? })
    })();
    // "We must move disk 3 first" is only talk.
    if written.is_none() && !has_from && text[0] != b'M' {
        return Reading::Text;
    }
    cursor.finish(Notation::Sentence, written)
}

/// Reads an arrow that no peg comes before. If one comes after, a move has lost its start.
pub(super) fn stray_arrow(text: &[u8]) -> Reading {
    let mut cursor = Cursor { text, at: 0 };
    let broken = cursor.arrow()
        && cursor.letter().is_some()
        && text[cursor.at - 1].is_ascii_uppercase()
        && !cursor.arrow();
    if broken { Reading::Broken(Notation::Arrow) } else { Reading::Text }
}

/// Reads `[1, 0, 2]`. Where a triple is `due`, nothing else in brackets will do.
pub(super) fn triple(text: &[u8], due: bool) -> Reading {
    let mut cursor = Cursor { text, at: 1 };
    let disc = cursor.across_lines().number();
    let begun = disc.is_some() && cursor.across_lines().symbol(",");
    if !begun && !due {
        return Reading::Text;
    }
    let written = (|| {
        begun.then_some(())?;
        let from = Label::FromZero(cursor.across_lines().number()?);
        cursor.across_lines().symbol(",").then_some(())?;
        let to = Label::FromZero(cursor.across_lines().number()?);
        cursor.across_lines().symbol("]").then_some(Written { disc, from, to })
    })();
    cursor.finish(Notation::Triples, written)
}

/// Reads `{"disc":1,"from":"A","to":"C"}`, with its keys in any order and any plain others.
pub(super) fn object(text: &[u8]) -> Reading {
    let mut cursor = Cursor { text, at: 1 };
    let (mut disc, mut from, mut to) = (None, None, None);
    let mut begun = false;
    let written = (|| {
        loop {
            let key = cursor.across_lines().quoted()?;
            begun |= matches!(key, b"disc" | b"disk" | b"from" | b"to");
            cursor.across_lines().symbol(":").then_some(())?;
            cursor.across_lines();
            match key {
                b"disc" | b"disk" => disc = Some(cursor.number()?),
                b"from" => from = Some(cursor.quoted_letter()?),
                b"to" => to = Some(cursor.quoted_letter()?),
                _ if cursor.quoted().is_some() || !cursor.token().is_empty() => {}
                _ => {
                    // A nested value: this object wraps the moves and is not one.
                    begun = false;
                    return None;
                }
            }
            if !cursor.across_lines().symbol(",") {
                return cursor.symbol("}").then_some(Written { disc, from: from?, to: to? });
            }
        }
    })();
    if begun { cursor.finish(Notation::Json, written) } else { Reading::Text }
}

/// The length of `moves = [` or `moves": [`, if the text starts with either.
pub(super) fn answer_opening(text: &[u8]) -> Option<usize> {
    let mut cursor = Cursor { text, at: 0 };
    let opened = cursor.keyword(&["moves"])
        && (cursor.symbol("=") || cursor.symbol("\":"))
        && cursor.across_lines().symbol("[");
    let length = cursor.at;
    // In `moves = [1, 0, 2], ...` the bracket belongs to the first move.
    (opened && cursor.across_lines().number().is_none()).then_some(length)
}

/// Whether the text starts with `[]`.
pub(super) fn is_empty_list(text: &[u8]) -> bool {
    let mut cursor = Cursor { text, at: 0 };
    cursor.symbol("[") && cursor.across_lines().symbol("]")
}

/// The length of the no-break space or the terminal's colour code that the text starts with. Pasted
/// text has them where a plain space, or nothing, is seen.
#[cold]
pub(super) fn unseen(text: &[u8]) -> Option<usize> {
    match text {
        // U+00A0, and its narrow form U+202F.
        [0xC2, 0xA0, ..] => Some(2),
        [0xE2, 0x80, 0xAF, ..] => Some(3),
        [0x1B, b'[', rest @ ..] => {
            let end = rest.iter().position(|byte| !matches!(byte, b'0'..=b'9' | b';'))?;
            (rest[end] == b'm').then_some(end + 3)
        }
        _ => None,
    }
}

/// Whether a byte can be part of a word or a number.
pub(super) fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric()
}

/// A place in some text. Each reader skips padding, and takes nothing more unless it matches.
struct Cursor<'a> {
    text: &'a [u8],
    at: usize,
}

impl<'a> Cursor<'a> {
    fn finish(&self, notation: Notation, written: Option<Written>) -> Reading {
        match written {
            Some(written) => Reading::Move(notation, written, self.at),
            None => Reading::Broken(notation),
        }
    }

    fn skip(&mut self, wanted: impl Fn(u8) -> bool) -> &'a [u8] {
        let start = self.at;
        while self.text.get(self.at).is_some_and(|&byte| wanted(byte)) {
            self.at += 1;
        }
        &self.text[start..self.at]
    }

    /// Skips spaces, colour codes and Markdown's emphasis marks.
    fn padding(&mut self) {
        loop {
            self.at += match self.text.get(self.at) {
                Some(b' ' | b'\t' | b'*' | b'`') => 1,
                Some(b'!'..=b'~') | None => return,
                Some(_) => match unseen(&self.text[self.at..]) {
                    Some(length) => length,
                    None => return,
                },
            };
        }
    }

    fn across_lines(&mut self) -> &mut Self {
        self.skip(|byte| byte.is_ascii_whitespace());
        self
    }

    fn symbol(&mut self, symbol: &str) -> bool {
        self.padding();
        let found = self.text[self.at..].starts_with(symbol.as_bytes());
        self.at += if found { symbol.len() } else { 0 };
        found
    }

    fn arrow(&mut self) -> bool {
        ["->", "-->", "=>", "→"].iter().any(|arrow| self.symbol(arrow))
    }

    fn token(&mut self) -> &'a [u8] {
        self.padding();
        self.skip(is_word_byte)
    }

    fn token_as<T>(&mut self, read: impl FnOnce(&[u8]) -> Option<T>) -> Option<T> {
        let start = self.at;
        let value = read(self.token());
        if value.is_none() {
            self.at = start;
        }
        value
    }

    fn keyword(&mut self, words: &[&str]) -> bool {
        let is = |token: &[u8], word: &str| token.eq_ignore_ascii_case(word.as_bytes());
        self.token_as(|token| words.iter().find(|word| is(token, word))).is_some()
    }

    fn number(&mut self) -> Option<u64> {
        self.token_as(|token| std::str::from_utf8(token).ok()?.parse().ok())
    }

    fn letter(&mut self) -> Option<Label> {
        self.token_as(letter)
    }

    fn peg_word(&mut self) {
        self.keyword(&["peg", "rod", "pole", "tower"]);
    }

    fn sentence_peg(&mut self) -> Option<Label> {
        self.peg_word();
        self.number().map(Label::FromOne).or_else(|| self.letter())
    }

    fn quoted(&mut self) -> Option<&'a [u8]> {
        let quote = *self.text.get(self.at).filter(|byte| matches!(byte, b'"' | b'\''))?;
        let inside = &self.text[self.at + 1..];
        let length = inside.iter().position(|&byte| byte == quote)?;
        self.at += length + 2;
        Some(&inside[..length])
    }

    fn quoted_letter(&mut self) -> Option<Label> {
        letter(self.quoted()?)
    }
}

fn letter(token: &[u8]) -> Option<Label> {
    match token {
        [byte] if byte.is_ascii_alphabetic() => Some(Label::Letter(byte.to_ascii_uppercase())),
        _ => None,
    }
}
