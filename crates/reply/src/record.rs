//! Tables and objects. Each row or object is rewritten as the sentence that it stands for, so that
//! a grammar need know nothing of them.

use crate::Place::{Source, Target};
use crate::Text;
use crate::Word::{self, *};
use crate::text::Line;

/// A name of a column or a key, and its value. The name is `Step`, `Move`, `Moves`, `Count`, `From`, `To`,
/// `Disc`, `Note`, or `Other` if it is not known.
type Field<'a> = (Word, Text<'a>);

fn role(name: Text) -> Word {
    let is_peg = matches!(name.peek(), [Letter(b'A'..=b'H'), End] | [Peg, Letter(_) | Number(_)]);
    match [name.has(&[From, Place(Source)]), name.has(&[To, Place(Target)])] {
        _ if is_peg || name.has(&[Note, State, Subject, Crate, Several]) => Note,
        [true, true] if name.has(&[From]) => Move,
        [true, _] => From,
        [_, true] => To,
        _ if name.has(&[Disc]) => Disc,
        // `"skip": true` too changes how often the move is made.
        _ if name.has(&[Count, Unit, Wrong, Vague]) => Count,
        _ if name.has(&[Moves]) => Moves,
        _ if name.has(&[Move]) => Move,
        _ if name.has(&[Step, Not]) || !name.words().any(Word::is_spelt) => Step,
        _ => Other,
    }
}

/// The separator and the columns of the table in hand, if there is one.
#[derive(Default)]
pub(crate) struct Records(Option<(char, Vec<Word>)>);

impl Records {
    /// The sentence that `line` stands for, if it is a row or holds objects. A table's head is a label.
    pub fn rewrite(&mut self, line: Text, after_blank: bool) -> Option<Line> {
        let mut sentence = Line::default();
        if line.words().all(|word| word.is("|-:+")) {
            return Some(sentence);
        }
        if let Some((separator, columns)) = &self.0
            && line.has(&[Mark(*separator)])
        {
            if write_row(columns, cells(line, *separator), &mut sentence).is_some() {
                return Some(sentence);
            }
            // No grammar reads a row that does not fit. But prose has commas too.
            if !after_blank || *separator == '|' {
                sentence.push(Mark('?'), "", line.line(), false);
                copy(line, &mut sentence);
                return Some(sentence);
            }
        }
        self.0 = head(line);
        sentence.push(Count, "", line.line(), false);
        sentence.push(Mark(':'), ":", line.line(), false);
        if self.0.is_some() { Some(sentence) } else { without_objects(line) }
    }
}

/// The separator and the columns, if `line` is the head of a table.
fn head(line: Text) -> Option<(char, Vec<Word>)> {
    let separator = if line.has(&[Mark('|')]) { '|' } else { ',' };
    let is_value = |word| matches!(word, Number(_) | Letter(_) | Is | Mark(':'));
    let is_name = |name: &Text| {
        name.len() < 7
            && !matches!(name.peek(), [Place(_), To | Mark('→')])
            && (role(*name) == Note || !name.words().any(is_value))
    };
    let names = (line.len() < 200 && !line.names_way()).then(|| cells(line, separator))?;
    let mut columns: Vec<_> = names.iter().copied().map(role).collect();
    // After the first column, a step may be a count.
    columns.iter_mut().skip(1).filter(|it| **it == Step).for_each(|column| *column = Other);
    let has_move = [Move, Moves, To].iter().any(|it| columns.contains(it));
    let known = columns.iter().filter(|&&column| column != Other || separator == '|').count();
    (known > 1 && has_move && names.iter().all(is_name)).then_some((separator, columns))
}

fn write_row(columns: &[Word], cells: Vec<Text>, sentence: &mut Line) -> Option<()> {
    // Pictures of the pegs may hold commas, and may be left out.
    let more = std::iter::repeat(if columns.last() == Some(&Note) { Note } else { Other });
    let fields: Vec<_> = columns.iter().copied().chain(more).zip(cells).collect();
    columns.iter().skip(fields.len()).all(|&column| column == Note).then_some(())?;
    let is_idle = |word| matches!(word, Mark('-') | State | Place(Source));
    let is_start = fields[0].1.peek() == [Number(0), End]
        && fields[1..].iter().all(|field| field.0 == Note || field.1.words().all(is_idle));
    if is_start { Some(()) } else { write(&fields, sentence, true) }
}

fn cells(mut line: Text, separator: char) -> Vec<Text> {
    let mut cells = Vec::new();
    line.eat_mark("|");
    while !line.is_empty() || cells.is_empty() {
        cells.push(line.before(line.find_outside(|index| line.at(index) == Mark(separator))));
        line.skip(cells[cells.len() - 1].len() + 1);
    }
    cells
}

/// `line` with each object in it rewritten, if it has any: `{"from": "A", "to": "C"}`, or the same
/// in parentheses with `=`, or with no brackets.
fn without_objects(mut line: Text) -> Option<Line> {
    let (mut sentence, mut has_object, mut failures) = (Line::default(), false, 0);
    let bare = line.has(&[Mark(':'), Mark('=')]).then(|| line.after(line.at(0).is("-•").into()))?;
    if fields(bare).is_some_and(|all| all.len() > 1 && write(&all, &mut sentence, true).is_some()) {
        return Some(sentence);
    }
    while !line.is_empty() {
        // Each try may read to the end of the line, so there are only so many.
        let may_open = line.at(0).is("{(") && line.at(1).is_spelt() && failures < 32;
        let object = |line: &mut Text| write(&fields(line.bracketed("{(")?)?, &mut sentence, false);
        if may_open && line.attempt(object).is_some() {
            has_object = true;
        } else {
            failures += usize::from(may_open);
            sentence.push(line.at(0), line.spelling(0), line.line(), !line.is_joined(0));
            line.skip(1);
        }
    }
    has_object.then_some(sentence)
}

fn fields<'a>(object: Text<'a>) -> Option<Vec<Field<'a>>> {
    let field = |member: Text<'a>| {
        let name = member.before(member.before(5).words().position(|word| word.is(":="))?);
        let is_name = name.words().all(|word| word.is_spelt() && !matches!(word, Way(_) | Verb));
        is_name.then(|| (role(name), member.after(name.len() + 1)))
    };
    cells(object, ',').into_iter().filter(|member| !member.is_empty()).map(field).collect()
}

/// Writes `step 1 { MOVE × COUNT from FROM to TO disc DISC }`, or as much as there is, and nothing
/// if a field cannot be accounted for. The step is left out unless the record `is_line`.
fn write(fields: &[Field], sentence: &mut Line, is_line: bool) -> Option<()> {
    const ORDER: [Word; 6] = [Step, Move, Count, From, To, Disc];
    let is_number = |value: Text| matches!(value.peek(), [Number(_), End]);
    let has_move = fields
        .iter()
        .any(|&(name, it)| name == To || matches!(name, Move | Moves) && !is_number(it));
    let mut values = [None; 6];
    for &(name, value) in fields.iter().filter(|field| !field.1.is_empty()) {
        let name = match (name, value.peek()) {
            (Move, _) if has_move && is_number(value) => Step,
            (Moves, _) if has_move && is_number(value) => Count,
            (Moves, _) => Move,
            // `"action": "push"` beside `"direction": "up"`, or `"is_push": true`.
            (Move, [Move | Verb | Push, End]) => continue,
            (Other, [Other | Not | Push | Verb | Move | Good | Done | Mark('-'), End]) => continue,
            (Note, _) if !value.takes_back() && !value.goes_on() && !value.opens_with_count() => {
                continue;
            }
            _ => name,
        };
        let slot = &mut values[ORDER.iter().position(|&known| known == name)?];
        slot.replace(value.after((name == Disc && value.at(0) == Disc).into()))
            .is_none()
            .then_some(())?;
    }
    let line = values[1].or(values[4])?.line();
    values[0] = values[0].filter(|_| is_line);
    let leads = [
        (Step, "step"),
        (Mark('{'), ""),
        (Mark('×'), "×"),
        (From, "from"),
        (To, "to"),
        (Disc, "disc"),
    ];
    for (value, (word, spelling)) in values.into_iter().zip(leads) {
        if value.is_some() || word == Mark('{') {
            sentence.push(word, spelling, line, true);
        }
        value.into_iter().for_each(|value| copy(value, sentence));
    }
    sentence.push(Mark('}'), "", line, true);
    Some(())
}

fn copy(text: Text, to: &mut Line) {
    for (index, token) in text.tokens.iter().enumerate() {
        to.push(token.word, text.spelling(index), token.line, token.spaced || index == 0);
    }
}
