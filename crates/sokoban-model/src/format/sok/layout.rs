//! On which side of its board a file puts the heading of a level.
//!
//! Text between two boards could be about either. The two ends of the file tell: whether the first
//! board has a heading above it, whether the last has one below, and where the numbers start.

use super::heading::{Serial, first_in_series};
use super::notes::Notes;
use super::scan::Block;

/// If so many boards at the start have a line below them, most of the others are taken to have one.
const TITLED_RUN: usize = 3;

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

    /// The line that would be the title of the board above.
    fn title(&self) -> Option<&str> {
        self.below.title_below().map(|index| self.below.0[index].text.as_str())
    }

    fn number(&self) -> Option<u64> {
        Serial::of(self.title()?).map(|serial| serial.number)
    }

    /// Whether it is one paragraph, which has `Title:` and does not touch the next board.
    fn is_title_key_below(&self) -> bool {
        has_title_apart(&self.below)
            && self.after_moves.is_none()
            && self.below.paragraph_count() == 1
    }
}

fn has_title_apart(notes: &Notes) -> bool {
    notes.has("title") && notes.last_paragraph().is_some_and(|last| !last.touches_next)
}

/// All that the layout depends on in the text past the second board.
#[derive(Clone, Copy)]
struct Later {
    /// Whether the title below the second board has the number after the first's, if it has a title.
    counts_on: Option<bool>,
    /// Whether half the boards have a line below that could be a title.
    is_mostly_titled: bool,
    /// `None` if the end is too far off.
    end: Option<End>,
}

/// What is below the last board.
#[derive(Clone, Copy)]
struct End {
    /// A title, set as the first board's is.
    is_titled: bool,
    /// A title with a number.
    is_numbered: bool,
    /// A `Title:` line, as below every other board.
    is_keyed: bool,
    /// No text.
    is_bare: bool,
}

impl Later {
    fn every() -> impl Iterator<Item = Later> {
        let end = |bits: u8| {
            let [is_titled, is_numbered, is_keyed, is_bare] =
                [1, 2, 4, 8].map(|bit| bits & bit > 0);
            Some(End { is_titled, is_numbered, is_keyed, is_bare })
        };
        (0..16).map(end).chain([None]).flat_map(|end| {
            [None, Some(false), Some(true)].into_iter().flat_map(move |counts_on| {
                [false, true].map(|is_mostly_titled| Later { counts_on, is_mostly_titled, end })
            })
        })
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
        Survey { preamble: Notes::at_start(), gaps: Vec::new(), is_whole: false }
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

    pub(super) fn boards(&self) -> usize {
        self.gaps.len()
    }

    /// As [`is_settled`](Self::is_settled), for the commonest cases, and quick on a long text.
    pub(super) fn is_plainly_usual(&self) -> bool {
        let [gap, _] = &self.gaps[..] else { return false };
        self.first_heading().is_some() && self.preamble.title_line(false).is_some()
            || gap.above_next().last_paragraph().is_none() && gap.title().is_none()
    }

    /// Just after a board: whether the layout is the same whatever follows, so that a pipe need not
    /// be waited for. It goes through the text a hundred times.
    pub(super) fn is_settled(&self) -> bool {
        if !(2..=TITLED_RUN + 1).contains(&self.boards()) {
            return false;
        }
        let seen = self.later();
        let has_run = self.gaps.iter().filter_map(Gap::title).count() == TITLED_RUN;
        let is_possible = |later: &Later| {
            (self.boards() == 2 || later.counts_on == seen.counts_on)
                && (later.is_mostly_titled || !has_run)
        };
        let layout = self.layout_if(seen);
        Later::every().filter(is_possible).all(|later| self.layout_if(later) == layout)
    }

    pub(super) fn layout(&self) -> Layout {
        self.layout_if(self.later())
    }

    fn layout_if(&self, later: Later) -> Layout {
        if self.has_titles_below(later)
            || later.end.is_some_and(|end| end.is_keyed) && self.opens_with_title_keys()
        {
            Layout::Below
        } else if self.has_headings_above(later) {
            Layout::Above
        } else {
            Layout::Usual
        }
    }

    fn later(&self) -> Later {
        let first = self.gaps.first();
        let next = first.and_then(Gap::number).map(|number| number + 1);
        let second = self.gaps.get(1).filter(|gap| gap.title().is_some());
        let titled = self.gaps.iter().filter_map(Gap::title).count();
        let end = |(last, others): (&Gap, &[Gap])| End {
            is_titled: last.title().is_some()
                && first.is_some_and(|it| it.below.touches_above() == last.below.touches_above()),
            is_numbered: last.number().is_some(),
            is_keyed: last.below.has("title") && others.iter().all(Gap::is_title_key_below),
            is_bare: last.below.last_paragraph().is_none()
                && last.above_next().last_paragraph().is_none(),
        };
        Later {
            counts_on: second.map(|gap| next.is_some() && gap.number() == next),
            is_mostly_titled: titled * 2 + 1 >= self.boards(),
            end: self.gaps.split_last().filter(|_| self.is_whole).map(end),
        }
    }

    fn has_titles_below(&self, later: Later) -> bool {
        let Some((first, text)) = self.gaps.first().and_then(|gap| Some((gap, gap.title()?)))
        else {
            return false;
        };
        let above = self.preamble.title_line(false).and(self.preamble.last_paragraph());
        if self.boards() == 1 {
            return above.is_none()
                && first.below.paragraph_count() == 1
                && text.len() <= 60
                && (text.starts_with(';') || first.number().is_some());
        }
        let counts_from_start =
            first.number().is_some_and(|start| start <= 1 && later.counts_on != Some(false));
        let next_has_its_own = first.above_next().last_paragraph().is_some_and(|paragraph| {
            let is_other = first.after_moves.is_some() || !paragraph.alone;
            paragraph.detached && paragraph.touches_next
                || is_other
                    && first.above_next().title_line(false).is_some()
                    && (above.is_some() || !counts_from_start)
        });
        if next_has_its_own || self.first_heading().is_some() || !later.is_mostly_titled {
            return false;
        }
        let touches = first.below.touches_above();
        let hangs = touches
            && (first.after_moves.is_some() || first.below.0.iter().any(|note| !note.is_prose()));
        match (above, later.end.map(|end| end.is_titled)) {
            // The line above the first board may be the name of the file.
            (Some(above), Some(true)) => {
                let is_name = Serial::of(&self.preamble.0[above.lines.start].text).is_none();
                let counts = counts_from_start || is_name && later.counts_on == Some(true);
                hangs && !above.touches_next
                    || counts && later.end.is_some_and(|end| end.is_numbered)
            }
            (Some(above), None) => {
                let is_comment = |text: &str| text.starts_with(';');
                let is_unlike = is_comment(text)
                    != is_comment(&self.preamble.0[above.lines.start].text)
                    || text.contains(':');
                hangs && !above.touches_next && is_unlike || counts_from_start && touches
            }
            (Some(_), Some(false)) => hangs && counts_from_start,
            (None, Some(true)) => true,
            (None, last) => {
                let is_bare = last.is_none() && self.preamble.last_paragraph().is_none();
                counts_from_start || (hangs || is_bare) && first.number() != Some(2)
            }
        }
    }

    /// Whether the file and its first board both have `Title:`. If every board has it below, the one
    /// at the top is the file's.
    fn opens_with_title_keys(&self) -> bool {
        let [first, _, ..] = &self.gaps[..] else { return false };
        has_title_apart(&self.preamble)
            && self.preamble.title_line(false).is_none()
            && first.is_title_key_below()
    }

    /// Whether each heading is a title and then, set apart from it, a paragraph of keys.
    pub(super) fn has_parted_headings(&self) -> bool {
        let is_parted = |notes: &Notes| notes.title_above_keys().is_some();
        self.layout() == Layout::Above
            && is_parted(&self.preamble)
            && is_parted(self.gaps[0].above_next())
    }

    fn has_headings_above(&self, later: Later) -> bool {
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
        let ends_bare = later.end.is_some_and(|end| end.is_bare);
        second.detached && second.touches_next || alike && ends_bare
    }
}
