//! The heading of a level, which may have several lines.

use super::line::has_known_key;
use super::notes::{Note, Notes, is_rule};

/// The most lines that a heading is sought among.
const MAX_HEADING_LINES: usize = 40;

/// The text that names a level, from either side of its board.
#[derive(Default)]
pub(super) struct Heading {
    pub title_line: Option<String>,
    pub notes: Notes,
}

impl Heading {
    /// Takes the lines of `gap` from `start` on. The title is line `title`, or else the first.
    pub(super) fn take(gap: &mut Notes, start: usize, title: Option<usize>) -> Heading {
        // Set apart from the board, `; Title: A` is a title that was escaped when it was written.
        let is_key = || {
            gap.0[start].is_commented_key()
                && gap.last_paragraph().is_some_and(|paragraph| paragraph.touches_next)
        };
        if gap.title_line(false).is_some_and(|lines| lines.start == start) && !is_key() {
            return Heading { title_line: gap.take_title_line(false), notes: Notes::default() };
        }
        let mut notes = gap.take_lines(start..gap.0.len());
        notes.uncomment_keys();
        let first = notes.0.iter().position(|note| !is_rule(note.text.trim_start_matches(';')));
        let title = title
            .map(|title| title - start)
            .or(first.filter(|&first| !has_known_key(&notes.0[first].text)));
        let title_line = title.map(|title| notes.0.remove(title).text);
        while notes.0.pop_if(|note| note.text.is_empty()).is_some() {}
        Heading { title_line, notes }
    }
}

/// The number in a title such as `; 7` or `Level 7: Name`, and how it is written.
#[derive(PartialEq)]
pub(super) struct Serial {
    pub number: u64,
    before: String,
    /// With nothing before the number, what follows tells `7.` from `7 boxes`.
    after: Option<char>,
}

impl Serial {
    pub(super) fn of(text: &str) -> Option<Serial> {
        let (before, rest) = text.split_at(text.find(|c: char| c.is_ascii_digit())?);
        let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        if before.len() > 40 || before.contains(':') || has_known_key(text) {
            return None;
        }
        Some(Serial {
            number: rest[..rest.len() - after.len()].parse::<u32>().ok()?.into(),
            before: before.split_whitespace().collect::<String>().to_lowercase(),
            after: after.chars().next().filter(|_| !before.contains(char::is_alphabetic)),
        })
    }

    fn is_followed_by(&self, next: &Serial) -> bool {
        let skips = next.number > self.number && self.before.contains(char::is_alphabetic);
        self.before == next.before
            && self.after == next.after
            && (next.number == self.number + 1 || skips)
    }

    /// Where the heading with the next number starts in `gap`, and which line is its title.
    pub(super) fn find_next(&self, gap: &Notes) -> Option<(usize, usize)> {
        let (title, _) = candidates(gap).find(|(_, next)| self.is_followed_by(next))?;
        Some((start_of_heading(gap, title), title))
    }
}

fn serial_of(note: &Note) -> Option<Serial> {
    (note.is_prose() && !note.is_commented_key()).then(|| Serial::of(&note.text))?
}

/// The numbered lines that could open the next board's heading, the likeliest first: those with no
/// blank line between them and the last text, and the first text if it is set apart.
fn candidates(gap: &Notes) -> impl Iterator<Item = (usize, Serial)> {
    let is_blank = |index: &usize| gap.0[*index].text.is_empty();
    let last =
        (0..gap.0.len()).rev().skip_while(is_blank).take_while(move |index| !is_blank(index));
    let first = gap.0.iter().position(Note::is_prose).filter(|_| gap.0[0].text.is_empty());
    last.take(MAX_HEADING_LINES)
        .chain(first)
        .filter_map(|index| Some((index, serial_of(&gap.0[index])?)))
}

/// A paragraph that touches only the board below is its heading from the first line on.
fn start_of_heading(gap: &Notes, title: usize) -> usize {
    let whole =
        gap.last_paragraph().filter(|paragraph| paragraph.detached && paragraph.touches_next);
    whole.map_or(title, |paragraph| paragraph.lines.start.min(title))
}

/// Where the first heading starts in `preamble` and which line is its title, if its number comes
/// just before one in `gap`, the text above the second board.
pub(super) fn first_in_series(preamble: &Notes, gap: &Notes) -> Option<(usize, usize)> {
    let is_last = |notes: &Notes, index: usize| !notes.0[index + 1..].iter().any(Note::is_prose);
    candidates(gap).find_map(|(second, next)| {
        let mut near = (0..preamble.0.len()).rev().take(MAX_HEADING_LINES);
        let title = near.find(|&index| {
            serial_of(&preamble.0[index]).is_some_and(|serial| {
                serial.number + 1 == next.number && serial.is_followed_by(&next)
            })
        })?;
        // A heading of one line ends the preamble. To be parted from text that it touches, its
        // number must be a word of its own.
        let is_outranked = is_last(gap, second)
            && match preamble.title_line(false) {
                Some(_) => !is_last(preamble, title),
                None => !preamble.0[title].text.split([' ', ';', '#']).any(|word| {
                    word.trim_end_matches(['.', ':', ')']).ends_with(|c: char| c.is_ascii_digit())
                }),
            };
        let lead = second - start_of_heading(gap, second);
        let start = title
            - preamble.0[..title]
                .iter()
                .rev()
                .take(lead)
                .take_while(|note| note.is_prose())
                .count();
        (!is_outranked).then_some((start, title))
    })
}
