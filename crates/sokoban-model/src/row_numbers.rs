//! Boards with their rows and columns numbered. A row number must never pass for a run length.
//!
//! Row numbers must count up or down by one. To differ from run lengths, they also need a mark such
//! as `:`, a number below 2, or three walls written in full.

use crate::board::parse_unnumbered;
use crate::{Level, LevelError, LevelFault, Square};

type Parsed = Result<Level, LevelError>;

/// The number at the start of a line: `7`, `07:`, `7 |`, `[7]`, `Row 7:`.
#[derive(Clone, Copy)]
pub(crate) struct Label<'a> {
    number: u32,
    /// It has a word or punctuation, so it is no count.
    pub marked: bool,
    /// The characters that it takes up.
    width: usize,
    /// The rest of the line.
    pub row: &'a str,
}

impl<'a> Label<'a> {
    pub(crate) fn of(line: &'a str) -> Option<Label<'a>> {
        let start = line.trim_start();
        let start = start.strip_prefix('|').map_or(start, str::trim_start);
        let after_word = ["row", "line", "r", "y=", "y"].iter().find_map(|word| {
            let (head, rest) = start.split_at_checked(word.len())?;
            head.eq_ignore_ascii_case(word).then(|| rest.trim_start())
        });
        let digits = after_word.or(start.strip_prefix(['[', '('])).unwrap_or(start);
        let after = digits.trim_start_matches(|c: char| c.is_ascii_digit());
        let number = digits[..digits.len() - after.len()].parse().ok()?;
        let closed =
            after.strip_prefix([')', ']', '.']).filter(|rest| !rest.starts_with(['.', '-']));
        if closed.is_none() && start.starts_with(['[', '(']) {
            return None;
        }
        let bar = closed.unwrap_or(after).trim_start_matches(' ');
        let after_mark = bar.strip_prefix([':', '|', '│', '\t']).or(closed);
        let row = after_mark.unwrap_or(after);
        let width = line[..line.len() - row.len()].chars().count();
        Some(Label { number, marked: after_word.or(after_mark).is_some(), width, row })
    }

    fn stands_apart(&self) -> bool {
        self.marked || self.row.starts_with(char::is_whitespace)
    }

    fn gap(&self) -> usize {
        self.row.chars().take_while(|c| c.is_whitespace()).count()
    }
}

/// Reads `lines` as a board with numbered rows, if that is what they are.
pub(crate) fn parse<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> Option<Parsed> {
    let mut lines: Vec<_> = lines.filter(|(_, text)| !text.trim().is_empty()).collect();
    if lines.len() < 2 {
        return None;
    }
    let on_right = cut_numbers_on_right(&mut lines);
    let labels: Vec<_> = lines.iter().map(|(_, text)| Label::of(text)).collect();
    let rows =
        || lines.iter().zip(&labels).map(|(line, label)| label.map_or(line.1, |label| label.row));
    let has_counts = rows().any(|row| row.contains(|c: char| c.is_ascii_digit()));
    // Whoever writes run lengths writes neither three walls in full nor a count below two.
    let in_full = !has_counts && rows().any(|row| row.contains("###"));
    let from_start = labels.iter().flatten().any(|label| label.number <= 1);
    let apart = labels.iter().flatten().filter(|label| label.stands_apart()).count();

    let Some(index) = first_out_of_step(labels.iter().map(|label| label.map(|label| label.number)))
    else {
        let labels: Vec<_> = labels.iter().flatten().copied().collect();
        let are_numbers = in_full
            || labels.iter().all(|label| label.marked)
            || from_start && (!has_counts || apart == labels.len());
        return are_numbers.then(|| parse_labelled(&lines, &labels));
    };
    if in_full && (apart >= 2 || from_start && labels.iter().flatten().count() >= 2) {
        return Some(Err(LevelError::on_line(lines[index].0, LevelFault::RowNumbers)));
    }
    on_right.then(|| parse_unnumbered(lines.iter().copied()))
}

/// The first place at which `numbers` fail to count up, or down, by one.
fn first_out_of_step(numbers: impl Iterator<Item = Option<u32>>) -> Option<usize> {
    let (mut previous, mut step) = (None, None);
    numbers.map(|number| number.map(i64::from)).position(|number| {
        let Some(number) = number else { return true };
        previous.replace(number).is_some_and(|previous| {
            let change = number - previous;
            change.abs() != 1 || *step.get_or_insert(change) != change
        })
    })
}

fn cut_numbers_on_right(lines: &mut [(usize, &str)]) -> bool {
    fn split(text: &str) -> (&str, Option<u32>) {
        let text = text.trim_end();
        let row = text.trim_end_matches(|c: char| c.is_ascii_digit());
        (row.trim_end(), text[row.len()..].parse().ok())
    }
    let are_numbered = first_out_of_step(lines.iter().map(|(_, text)| split(text).1)).is_none();
    if are_numbered {
        lines.iter_mut().for_each(|(_, text)| *text = split(text).0);
    }
    are_numbered
}

/// Where `10` is wider than `9`, either the rows still line up or each has been pushed along by
/// its number. The gap after the numbers may tell which, and otherwise the shape of the wall.
fn parse_labelled(lines: &[(usize, &str)], labels: &[Label]) -> Parsed {
    let widest = labels.iter().map(|label| label.width).max().unwrap_or(0);
    let read = |margin: &dyn Fn(&Label) -> usize| {
        let rows: Vec<_> =
            labels.iter().map(|label| " ".repeat(margin(label).min(80)) + label.row).collect();
        parse_unnumbered(lines.iter().zip(&rows).map(|(line, row)| (line.0, row.as_str())))
    };
    let lined_up = read(&|label| label.width);
    let gap = |wide: bool| {
        labels.iter().filter(|label| (label.width == widest) == wide).map(Label::gap).min()
    };
    let (Some(narrow), Some(wide)) = (gap(false), gap(true)) else {
        return lined_up;
    };
    let pushed = read(&|_| widest);
    let has_tabs = lines.iter().all(|(_, text)| text.contains('\t'));
    // Had the narrow numbers been padded, there would be a wider gap after them.
    if has_tabs || narrow == 0 || narrow == 1 && wide > 0 {
        return pushed;
    }
    match (lined_up, pushed) {
        (Ok(lined_up), Ok(pushed)) => match (flaws(&lined_up), flaws(&pushed)) {
            (0, 1..) => Ok(lined_up),
            (1.., 0) => Ok(pushed),
            (fewer, more) if fewer < more && narrow == wide + 1 => Ok(lined_up),
            _ => {
                let index = labels.iter().position(|label| label.width != labels[0].width);
                Err(LevelError::on_line(lines[index.unwrap_or(0)].0, LevelFault::RowNumberWidth))
            }
        },
        (Err(_), Ok(pushed)) if narrow != wide + 1 || flaws(&pushed) == 0 => Ok(pushed),
        (lined_up, _) => lined_up,
    }
}

/// The missing corners of the wall, and the walls that touch no floor. Rows out of line leave both.
fn flaws(level: &Level) -> usize {
    let touches_floor = |Square { x, y }| {
        (y.saturating_sub(1)..=y + 1)
            .any(|y| (x.saturating_sub(1)..=x + 1).any(|x| level.is_floor(Square::new(x, y))))
    };
    let squares = (0..level.height() as u16)
        .flat_map(|y| (0..level.width() as u16).map(move |x| Square::new(x, y)));
    let is_inside = |square: Square| {
        let row =
            || (0..level.width() as u16).filter(|&x| level.is_floor(Square::new(x, square.y)));
        row().next().is_some_and(|first| first < square.x)
            && row().next_back().is_some_and(|last| square.x < last)
    };
    squares
        .filter(|&square| {
            !level.is_floor(square)
                && level.is_wall(square) != touches_floor(square)
                && !is_inside(square)
        })
        .count()
}

/// Whether `line` numbers the columns of a board: `0123456`, `1 2 3 4` or `ABCDEF`.
pub(crate) fn is_ruler(line: &str) -> bool {
    let body = line.rsplit([':', '|']).find(|part| !part.is_empty()).unwrap_or(line);
    let body = ["cols", "col", "Col", "x "]
        .iter()
        .find_map(|word| body.trim_start().strip_prefix(word))
        .unwrap_or(body);
    let marks = || body.chars().filter(|c| !c.is_whitespace());
    let length = match marks().next() {
        Some(first @ ('a' | 'A')) if marks().zip(first..).all(|(mark, due)| mark == due) => {
            marks().count()
        }
        Some(first @ ('0' | '1')) => {
            let numbers = || usize::from(first == '1')..;
            let last_digits = marks()
                .zip(numbers())
                .all(|(mark, due)| mark.to_digit(10) == Some(due as u32 % 10));
            let whole = || {
                body.split_whitespace().zip(numbers()).all(|(word, due)| word.parse() == Ok(due))
            };
            let hexadecimal =
                || marks().zip(numbers()).all(|(mark, due)| mark.to_digit(36) == Some(due as u32));
            if last_digits || whole() || hexadecimal() { marks().count() } else { 0 }
        }
        _ => 0,
    };
    // `123` and `ABC` are titles.
    length >= 7 || length >= 3 && (body.starts_with('0') || body.contains(char::is_whitespace))
}
