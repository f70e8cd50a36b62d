//! The text between two blocks: which of it heads the next block, and which is notes on the last.

use std::ops::Range;

use super::line::{announces_moves, has_known_key, key_value};
use crate::format::one_line;

/// A line of text. Hidden comments and `Comment:` blocks are never titles or keys.
pub(super) struct Note {
    pub text: String,
    pub is_comment: bool,
}

impl Note {
    fn is_prose(&self) -> bool {
        !self.is_comment && !self.text.is_empty()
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

impl Notes {
    pub(super) fn last_paragraph(&self) -> Option<Paragraph> {
        let end =
            self.0.iter().rposition(|note| {
                !note.text.is_empty() && !note.text.trim_start().starts_with("::")
            })? + 1;
        let start =
            self.0[..end].iter().rposition(|note| !note.is_prose()).map_or(0, |index| index + 1);
        (start < end).then(|| Paragraph {
            lines: start..end,
            detached: start > 0,
            touches_next: end == self.0.len(),
            alone: !self.0[..start].iter().any(Note::is_prose),
        })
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

    /// Removes the line that names the next block, if there is one.
    pub(super) fn take_title_line(&mut self, for_moves: bool) -> Option<String> {
        let paragraph = self.last_paragraph()?;
        let lines = paragraph.lines.clone();
        match &self.0[lines.clone()] {
            [.., last] if for_moves && announces_moves(&last.text) => {
                Some(self.0.remove(lines.end - 1).text)
            }
            [only] if is_title(&only.text, &paragraph) => Some(self.0.remove(lines.start).text),
            // A number, then a name in quotes.
            [number, name]
                if !for_moves
                    && number.text.starts_with(';')
                    && name.text.starts_with(['\'', '"']) =>
            {
                let title = format!("{} {}", number.text, name.text);
                self.0.drain(lines);
                Some(title)
            }
            _ => None,
        }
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
    let is_rule = text.len() >= 3 && text.chars().all(|c| "-=*_#~ ".contains(c));
    let hangs_from_above = !paragraph.detached && !paragraph.touches_next && text.contains(": ");
    !is_rule && !has_known_key(text) && !hangs_from_above
}

/// The title that a title line gives. A leading `;` is not part of it.
pub(super) fn title_of(line: &str) -> Option<String> {
    let line = line.trim_start();
    one_line(line.strip_prefix(';').unwrap_or(line))
}
