//! On which side of its board a file puts the heading of a level.
//!
//! Text between two boards could be about either. The two ends of the file tell: whether the first
//! board has a heading above it, whether the last has one below, and where the numbers start.

use super::heading::{Serial, first_in_series};
use super::notes::Notes;
use super::scan::Block;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Layout {
    /// A title line above, and keys and notes below, as SOK has it.
    Usual,
    /// The whole paragraph above a board is its heading.
    Above,
    /// The title line is below the board too.
    Below,
}

/// The text between one board and the next.
#[derive(Default)]
struct Gap {
    /// Up to the first move list, without that list's title.
    below: Notes,
    /// After the last move list, if there is one.
    after_moves: Option<Notes>,
}

impl Gap {
    fn above_next(&self) -> &Notes {
        self.after_moves.as_ref().unwrap_or(&self.below)
    }
}

/// The text of the start of a file, by where it stands.
pub(super) struct Survey {
    preamble: Notes,
    gaps: Vec<Gap>,
    /// Whether the last gap is the end of the file.
    pub is_whole: bool,
}

impl Survey {
    pub(super) fn new() -> Survey {
        Survey { preamble: Notes::at_start(), gaps: Vec::new(), is_whole: true }
    }

    pub(super) fn add(&mut self, block: &Block) {
        let notes = match self.gaps.last_mut() {
            Some(gap) => gap.after_moves.as_mut().unwrap_or(&mut gap.below),
            None => &mut self.preamble,
        };
        match block {
            Block::Board(_) => self.gaps.push(Gap::default()),
            Block::Line(line) => notes.push_line(line.clone()),
            Block::Comment(_) => notes.push_comment(vec!["Comment:".to_owned()]),
            Block::Moves { title, .. } => {
                if title.is_none()
                    && notes.last_paragraph().is_some_and(|paragraph| paragraph.detached)
                {
                    notes.take_title_line(true);
                }
                if let Some(gap) = self.gaps.last_mut() {
                    gap.after_moves = Some(Notes::default());
                }
            }
        }
    }

    /// Where the first level's heading starts in the preamble and which line is its title, if its
    /// number comes just before the second level's.
    pub(super) fn first_heading(&self) -> Option<(usize, usize)> {
        let [gap, _, ..] = &self.gaps[..] else { return None };
        first_in_series(&self.preamble, gap.above_next())
    }

    /// Whether the text round the first board settles the layout, so that no more need be seen.
    pub(super) fn is_plainly_usual(&self) -> bool {
        let [gap, _] = &self.gaps[..] else { return false };
        self.first_heading().is_some() && self.preamble.title_line(false).is_some()
            || gap.above_next().last_paragraph().is_none() && gap.below.title_below().is_none()
    }

    pub(super) fn layout(&self) -> Layout {
        if self.has_titles_below() || self.has_title_keys_below() {
            Layout::Below
        } else if self.has_headings_above() {
            Layout::Above
        } else {
            Layout::Usual
        }
    }

    fn tail(&self) -> Option<&Gap> {
        self.gaps.last().filter(|_| self.is_whole)
    }

    fn has_titles_below(&self) -> bool {
        fn title(gap: &Gap) -> Option<&str> {
            gap.below.title_below().map(|index| gap.below.0[index].text.as_str())
        }
        let number = |gap: &Gap| Serial::of(title(gap)?).map(|serial| serial.number);
        let Some((first, text)) = self.gaps.first().and_then(|gap| Some((gap, title(gap)?))) else {
            return false;
        };
        let above = self.preamble.title_line(false).and(self.preamble.last_paragraph());
        let Some(second) = self.gaps.get(1) else {
            return above.is_none()
                && first.below.paragraph_count() == 1
                && text.len() <= 60
                && (text.starts_with(';') || number(first).is_some());
        };
        let counts_from_start = number(first).is_some_and(|start| {
            start <= 1 && (title(second).is_none() || number(second) == Some(start + 1))
        });
        let next_has_its_own = first.above_next().last_paragraph().is_some_and(|paragraph| {
            let is_other = first.after_moves.is_some() || !paragraph.alone;
            paragraph.detached && paragraph.touches_next
                || is_other
                    && first.above_next().title_line(false).is_some()
                    && (above.is_some() || !counts_from_start)
        });
        let titled = self.gaps.iter().filter_map(title).count();
        if next_has_its_own || self.first_heading().is_some() || titled * 2 < self.gaps.len() - 1 {
            return false;
        }
        let touches = |gap: &Gap| gap.below.touches_above();
        let hangs = touches(first)
            && (first.after_moves.is_some() || first.below.0.iter().any(|note| !note.is_prose()));
        let last_is_titled =
            self.tail().map(|tail| title(tail).is_some() && touches(tail) == touches(first));
        match (above, last_is_titled) {
            // The line above the first board may be the name of the file.
            (Some(above), Some(true)) => {
                let is_name = Serial::of(&self.preamble.0[above.lines.start].text).is_none();
                let counts = counts_from_start
                    || is_name
                        && number(first).is_some_and(|start| number(second) == Some(start + 1));
                hangs && !above.touches_next || counts && self.tail().and_then(number).is_some()
            }
            (Some(above), None) => {
                let is_comment = |text: &str| text.starts_with(';');
                let is_unlike = is_comment(text)
                    != is_comment(&self.preamble.0[above.lines.start].text)
                    || text.contains(':');
                hangs && !above.touches_next && is_unlike || counts_from_start && touches(first)
            }
            (Some(_), Some(false)) => hangs && counts_from_start,
            (None, Some(true)) => true,
            (None, last) => {
                let is_bare = last.is_none() && self.preamble.last_paragraph().is_none();
                counts_from_start || (hangs || is_bare) && number(first) != Some(2)
            }
        }
    }

    /// Whether every board has `Title:` below it, so that the one at the top is the file's.
    fn has_title_keys_below(&self) -> bool {
        let is_apart = |notes: &Notes| {
            notes.has("title") && notes.last_paragraph().is_some_and(|last| !last.touches_next)
        };
        let is_all_text = |gap: &Gap| gap.after_moves.is_none() && gap.below.paragraph_count() == 1;
        self.tail().is_some_and(|tail| tail.below.has("title"))
            && is_apart(&self.preamble)
            && self.preamble.title_line(false).is_none()
            && self.gaps.split_last().is_some_and(|(_, others)| {
                !others.is_empty()
                    && others.iter().all(|gap| is_apart(&gap.below) && is_all_text(gap))
            })
    }

    /// Whether each heading is a title and then, set apart from it, a paragraph of keys.
    pub(super) fn has_parted_headings(&self) -> bool {
        let is_parted = |notes: &Notes| notes.title_above_keys().is_some();
        self.layout() == Layout::Above
            && is_parted(&self.preamble)
            && is_parted(self.gaps[0].above_next())
    }

    fn has_headings_above(&self) -> bool {
        let [gap, _, ..] = &self.gaps[..] else { return false };
        let (ours, theirs) = (&self.preamble, gap.above_next());
        let (Some(first), Some(second)) = (ours.last_paragraph(), theirs.last_paragraph()) else {
            return false;
        };
        let has = |key| ours.find(key, first.lines.clone()).is_some();
        if ours.title_line(false).is_some()
            || theirs.title_line(false).is_some()
            || has("collection")
            || has("set")
            || second.hangs()
            || first.touches_next != second.touches_next
        {
            return false;
        }
        let alike = first.lines.len() == second.lines.len()
            || ["title", "author"]
                .into_iter()
                .any(|key| has(key) && theirs.find(key, second.lines.clone()).is_some());
        let ends_bare = self.tail().is_some_and(|tail| {
            tail.below.last_paragraph().is_none() && tail.above_next().last_paragraph().is_none()
        });
        second.detached && second.touches_next || alike && ends_bare
    }
}
