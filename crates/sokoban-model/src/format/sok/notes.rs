//! The text between two blocks: which of it heads the next block, and which is notes on the last.

use std::ops::Range;

use super::heading::Serial;
use super::line::{Kind, Line, has_known_key, key_value};
use super::saved::announces_moves;
use crate::format::one_line;

/// A line of text. Hidden comments and `Comment:` blocks are never titles or keys.
pub(super) struct Note {
    pub text: String,
    pub is_comment: bool,
}

impl Note {
    /// Whether it says something. A rule parts paragraphs as a blank line does.
    pub(super) fn is_prose(&self) -> bool {
        !self.is_comment && !self.text.is_empty() && !is_rule(&self.text)
    }

    pub(super) fn is_commented_key(&self) -> bool {
        self.uncommented_key().is_some()
    }

    /// `Author: A`, for `;Author: A` or `;AUTHOR A`, and likewise for the title.
    fn uncommented_key(&self) -> Option<String> {
        let text =
            self.text.trim_start().strip_prefix([';', '#', '/']).filter(|_| !self.is_comment)?;
        let text = text.trim_start_matches([';', '/', ' ', '\t']);
        [("Title", "TITLE "), ("Author", "AUTHOR ")].into_iter().find_map(|(key, word)| {
            let value = key_value(text, key).or(text.strip_prefix(word))?.trim();
            (!value.is_empty()).then(|| format!("{key}: {value}"))
        })
    }

    fn value(&self, key: &str) -> Option<&str> {
        key_value(&self.text, key).filter(|value| !self.is_comment && !value.is_empty())
    }
}

/// Lines of text, blank ones included.
#[derive(Default)]
pub(super) struct Notes(pub Vec<Note>);

/// The last paragraph before a block.
pub(super) struct Paragraph {
    pub lines: Range<usize>,
    /// A blank line, or a comment, parts it from the block above.
    pub detached: bool,
    /// No blank line parts it from the block below.
    pub touches_next: bool,
    /// There is no other text since the block above.
    pub alone: bool,
}

impl Paragraph {
    /// Whether it touches the block above and not the one below.
    pub(super) fn hangs(&self) -> bool {
        !self.detached && !self.touches_next
    }
}

impl Notes {
    /// The start of a file counts as a blank line.
    pub(super) fn at_start() -> Notes {
        let mut notes = Notes::default();
        notes.push_blank();
        notes
    }

    pub(super) fn push_blank(&mut self) {
        self.0.push(Note { text: String::new(), is_comment: false });
    }

    pub(super) fn push_line(&mut self, line: Line) {
        match line.kind {
            Kind::Blank => self.push_blank(),
            kind => self.0.push(Note { text: line.into_text(), is_comment: kind == Kind::Hidden }),
        }
    }

    pub(super) fn push_comment(&mut self, lines: Vec<String>) {
        self.0.extend(lines.into_iter().map(|text| Note { text, is_comment: true }));
    }

    pub(super) fn touches_above(&self) -> bool {
        self.0.first().is_some_and(Note::is_prose)
    }

    pub(super) fn paragraph_count(&self) -> usize {
        self.0.split(|note| !note.is_prose()).filter(|lines| !lines.is_empty()).count()
    }

    /// Makes keys of the `Title:` and `Author:` lines that are written as comments.
    pub(super) fn uncomment_keys(&mut self) {
        for note in &mut self.0 {
            if let Some(text) = note.uncommented_key() {
                note.text = text;
            }
        }
    }

    /// The line that would name the board above, in a file with its titles below the boards.
    pub(super) fn title_below(&self) -> Option<usize> {
        let start = self.0.iter().position(Note::is_prose)?;
        let lines =
            start..start + self.0[start..].iter().take_while(|note| note.is_prose()).count();
        if self.find("title", lines.clone()).is_some() {
            return None;
        }
        let is_keyed = |note: &Note| {
            note.is_commented_key()
                || has_known_key(&note.text)
                || note.text.contains(": ") && Serial::of(&note.text).is_none()
        };
        let mut plain = lines
            .clone()
            .filter(|&index| !is_keyed(&self.0[index]) && !announces_moves(&self.0[index].text));
        let Some(first) = plain.next() else {
            let is_title = |key: String| key.starts_with("Title");
            return lines
                .into_iter()
                .find(|&index| self.0[index].uncommented_key().is_some_and(is_title));
        };
        (plain.next().is_none() || Serial::of(&self.0[first].text).is_some()).then_some(first)
    }

    pub(super) fn last_paragraph(&self) -> Option<Paragraph> {
        let end = self.0.iter().rposition(|note| {
            !note.text.is_empty()
                && !note.text.trim_start().starts_with("::")
                && !is_rule(&note.text)
        })? + 1;
        let start =
            self.0[..end].iter().rposition(|note| !note.is_prose()).map_or(0, |index| index + 1);
        (start < end).then(|| Paragraph {
            lines: start..end,
            detached: start > 0,
            touches_next: self.0[end..].iter().all(|note| is_rule(&note.text)),
            alone: !self.0[..start].iter().any(Note::is_prose),
        })
    }

    /// A line that stands alone above a last paragraph of keys, as a Markdown heading does.
    pub(super) fn title_above_keys(&self) -> Option<usize> {
        let keys = self.last_paragraph()?.lines;
        let title = self.0[..keys.start].iter().rposition(Note::is_prose)?;
        let is_alone = !self.0[title.checked_sub(1)?].is_prose();
        let is_key = |index: usize| has_known_key(&self.0[index].text);
        (is_alone && is_key(keys.start) && !is_key(title) && self.find("title", keys).is_none())
            .then_some(title)
    }

    /// The first of `lines` that gives a value for `key`.
    pub(super) fn find(&self, key: &str, mut lines: Range<usize>) -> Option<usize> {
        lines.find(|&index| self.0[index].value(key).is_some())
    }

    pub(super) fn has(&self, key: &str) -> bool {
        self.find(key, 0..self.0.len()).is_some()
    }

    /// Whether a paragraph that touches the block above, and not the one below, has `key`.
    pub(super) fn opens_with(&self, key: &str) -> bool {
        self.0
            .iter()
            .position(|note| !note.is_prose())
            .is_some_and(|end| self.find(key, 0..end).is_some())
    }

    /// Removes the first `key` line and returns its value.
    pub(super) fn take_value(&mut self, key: &str) -> Option<String> {
        let index = self.find(key, 0..self.0.len())?;
        self.0.remove(index).value(key).map(str::to_owned)
    }

    pub(super) fn take_lines(&mut self, lines: Range<usize>) -> Notes {
        Notes(self.0.drain(lines).collect())
    }

    /// The line, or the two, that name the next block.
    pub(super) fn title_line(&self, for_moves: bool) -> Option<Range<usize>> {
        let paragraph = self.last_paragraph()?;
        let lines = paragraph.lines.clone();
        match &self.0[lines.clone()] {
            [.., last] if for_moves && announces_moves(&last.text) => {
                Some(lines.end - 1..lines.end)
            }
            [only] if is_title(&only.text, &paragraph) => Some(lines),
            // A number, then a name in quotes.
            [number, name]
                if !for_moves
                    && number.text.starts_with(';')
                    && name.text.starts_with(['\'', '"']) =>
            {
                Some(lines)
            }
            _ => None,
        }
    }

    /// Removes the line that names the next block, if there is one.
    pub(super) fn take_title_line(&mut self, for_moves: bool) -> Option<String> {
        let lines = self.title_line(for_moves)?;
        self.0.drain(lines).map(|note| note.text).reduce(|number, name| format!("{number} {name}"))
    }

    /// Removes the first line if it is a title and not a `Key: value` note.
    pub(super) fn take_first_as_title(&mut self) -> Option<String> {
        self.0.first().is_some_and(|note| !has_known_key(&note.text)).then(|| self.0.remove(0).text)
    }

    /// The lines, without blank ones at either end.
    pub(super) fn into_lines(self) -> Vec<String> {
        let mut lines: Vec<String> =
            self.0.into_iter().map(|note| note.text).skip_while(String::is_empty).collect();
        while lines.pop_if(|line| line.is_empty()).is_some() {}
        lines
    }
}

fn is_title(text: &str, paragraph: &Paragraph) -> bool {
    !(has_known_key(text) || paragraph.hangs() && text.contains(": "))
}

/// Whether `text` only parts one thing from another: `---`, `* * *`, `~`.
pub(super) fn is_rule(text: &str) -> bool {
    let text = text.trim();
    let marks = if text.len() >= 2 { "-=*_#~ " } else { "~=" };
    !text.is_empty() && text.chars().all(|c| marks.contains(c))
}

/// The title that a title line gives. A leading `;` is not part of it.
pub(super) fn title_of(line: &str) -> Option<String> {
    let line = line.trim_start();
    one_line(line.strip_prefix(';').unwrap_or(line))
}
