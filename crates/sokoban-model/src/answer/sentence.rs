//! Splitting a line into sentences, and telling those that give moves from those that only talk.

use reply::Line;
use winnow::combinator::{alt, not, opt, peek, repeat, terminated};
use winnow::prelude::*;
use winnow::token::one_of;

use super::phrase::{self, Input, mark};
use super::word::Word::{self, *};

/// How moves are written. A list in another form may be the same list again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Letters,
    Words,
    Sentences,
}

/// What a sentence does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stance {
    /// It gives moves: `R, R`, `Push the box up`.
    Lists,
    /// It tells of moves, which a list may give properly: `We need to go right`.
    Tells,
    /// It would be a bad move in the middle of a list, and is nothing elsewhere: `Jump`.
    Strays,
    /// It has no moves: `The box is to the right`.
    Talks,
}

pub(super) struct Sentence<'a> {
    /// The words that give the moves, which run to the end of the sentence.
    pub words: Input<'a>,
    pub stance: Stance,
    pub form: Form,
    /// Whether it starts with a word such as "then".
    pub goes_on: bool,
}

/// What a line starts with.
#[derive(Clone, Copy, Default)]
pub(super) struct Margin {
    pub has_bullet: bool,
    pub label: Option<u64>,
    /// The `1` of `1 R`, which is a label or a count.
    pub bare: Option<u64>,
}

/// Takes the bullets and the label from the start of a line, and a bare number if `numbered`.
pub(super) fn margin(input: &mut Input, numbered: bool) -> Margin {
    let bullets = repeat::<_, _, usize, _, _>(0..=8, mark("•-+>|"));
    let follows = one_of(|word: Word| word.is_move() || matches!(word, Verb | Move | Number(_)));
    let counted = (one_of(|word| word == Move), one_of(Word::is_move));
    let comma = terminated(mark(","), peek(one_of(Word::is_move)));
    let bare =
        terminated(phrase::number, (opt(comma), not(counted), peek(follows))).verify(|_| numbered);
    let label =
        alt((phrase::label.map(|label| (label, None)), bare.map(|bare| (bare, Some(bare)))));
    let (bullets, label) = (bullets, opt(label)).parse_next(input).unwrap_or_default();
    Margin {
        has_bullet: bullets > 0,
        label: label.map(|(label, _)| label),
        bare: label.and_then(|(_, bare)| bare),
    }
}

/// Takes the next sentence. The stop in `2. R` ends none, if `label` is 1.
pub(super) fn split<'a>(input: &mut Input<'a>, mut label: Option<u64>) -> Input<'a> {
    let mut end = 0;
    while end < input.len() {
        let next = label.map_or(1, |last| last.saturating_add(1));
        end += match input[end..] {
            [Number(number), Mark('.'), _, ..]
                if number == next
                    && (label.is_some() || end == 0 || input[end - 1] == Mark(':')) =>
            {
                label = Some(number);
                2
            }
            [Mark('.' | '!'), ..] => break,
            [Mark('?'), ..] => {
                end += 1;
                break;
            }
            _ => 1,
        };
    }
    let sentence = &input[..end];
    *input = &input[end + usize::from(sentence.last() != Some(&Mark('?')) && end < input.len())..];
    sentence
}

/// `is_item` says that the sentence has a bullet or a label before it.
pub(super) fn classify<'a>(whole: Input<'a>, line: &Line, is_item: bool) -> Sentence<'a> {
    let (words, is_told) =
        named_in_turn(whole).map_or_else(|| without_lead(whole), |moves| (moves, false));
    let is_terse = words.iter().all(|word| word.is_terse());
    let form = match words.iter().find(|word| word.is_move()) {
        _ if !is_terse && !words.contains(&Mark('{')) => Form::Sentences,
        Some(Letters(_)) => Form::Letters,
        _ => Form::Words,
    };
    let is_heading = line.ends_in_colon() || line.is_heading;
    let commands = matches!(
        words.iter().find(|&&word| !matches!(word, Then | Mark(_))),
        Some(Verb | Move | Step)
    );
    let unknown =
        |words: Input| words.iter().filter(|word| matches!(word, Unknown(_) | Because)).count();
    let stance = match words.iter().position(|word| word.is_move()) {
        None if is_heading || words.contains(&Describes) => Stance::Talks,
        None => without_moves(words, is_item, commands),
        Some(first) if words[..first].contains(&Describes) => described_before(words, first),
        Some(first) if words.get(first + 1) == Some(&Describes) => {
            described_after(&words[first + 2..])
        }
        Some(first) => {
            let has_subject = words[..first].contains(&Subject);
            let is_prose = !commands
                && (unknown(&words[..first]) >= 2 || words.contains(&Qualifies) && first > 0);
            let is_title = is_heading && form == Form::Sentences;
            let asks = words.last() == Some(&Mark('?'));
            let tells = is_told || asks || !is_item && (has_subject || is_prose || is_title);
            if tells { Stance::Tells } else { Stance::Lists }
        }
    };
    Sentence { words, stance, form, goes_on: whole.first() == Some(&Then) }
}

/// The moves in `Left is next`, `Up is the last move` or `Then it is left`.
fn named_in_turn(words: Input) -> Option<Input> {
    let verb = words.iter().position(|&word| word == Describes)?;
    let is_turn = |words: Input| {
        words.contains(&Then)
            && words.iter().all(|word| matches!(word, Then | Filler | Move | Step | Mark(',')))
            // More would be a thing: "Now the box is up".
            && words.iter().filter(|&&word| word == Filler).count() <= 1
    };
    let is_moves = |words: Input| {
        words.iter().any(|word| word.is_move())
            && words.iter().all(|word| word.is_terse() && *word != Mark('?'))
    };
    let (before, after) = (&words[..verb], &words[verb + 1..]);
    // With "move", it may sum up a list: "The first move is left".
    let is_summary = before.iter().any(|word| matches!(word, Move | Step));
    match is_turn(before) && !is_summary && is_moves(after) {
        true => Some(after),
        false => (is_moves(before) && is_turn(after)).then_some(before),
    }
}

/// `The box is to the right` only talks, but `This time go left` may give the move at `first`.
fn described_before(words: Input, first: usize) -> Stance {
    let describes = words[..first].iter().rposition(|&word| word == Describes).unwrap_or_default();
    // "The next one is left" names a turn, and no thing that could lie there.
    let is_turn = words.contains(&Then)
        && words.iter().filter(|&&word| word == Filler).count() <= 1
        && words.iter().all(|word| {
            word.is_move() || matches!(word, Then | Describes | Filler | Number(1) | Mark(_))
        });
    match &words[describes + 1..first] {
        _ if is_turn => Stance::Strays,
        // "This pushes the box right" goes over the last move.
        [Verb | Move, ..] => Stance::Talks,
        between if between.iter().any(|word| matches!(word, Verb | Move | Step)) => Stance::Strays,
        _ => Stance::Talks,
    }
}

/// `R means right` and `Up is blocked` only talk, but `Left is best` may give a move. `said` is
/// what follows the verb.
fn described_after(said: Input) -> Stance {
    const REFUSALS: &[&str] =
        &["blocked", "wall", "impossible", "illegal", "invalid", "bad", "wrong"];
    let refuses = |word: &Word| match word {
        Unknown(text) => REFUSALS.iter().any(|refusal| text.eq_ignore_ascii_case(refusal)),
        _ => *word == Qualifies,
    };
    let explains = matches!(said, [Way(_) | Letters(_) | Arrow(_), ..]);
    if explains || said.iter().any(refuses) { Stance::Talks } else { Stance::Strays }
}

/// The numbers of a line that has nothing else. Coordinates, as in `[2, 3]`, are not that.
pub(super) fn lone_numbers(words: Input) -> Option<Vec<u64>> {
    let is_plain = |word: &Word| {
        matches!(word, Number(_) | Mark(',' | ';' | '.' | ':' | '-' | '•' | '(' | ')' | '[' | ']'))
    };
    if !words.iter().all(is_plain) {
        return None;
    }
    let number = |word: &Word| if let Number(number) = word { Some(*number) } else { None };
    let numbers: Vec<_> = words.iter().filter_map(number).collect();
    (numbers.len() == 1 || numbers.len() > 1 && !words.contains(&Mark('['))).then_some(numbers)
}

/// Drops the `Here they are:` or `The moves are` before a list. Says if that was the second kind.
fn without_lead(words: Input) -> (Input, bool) {
    let Some(first) = words.iter().position(|word| word.is_move()) else { return (words, false) };
    let is_list = |words: Input| {
        words.iter().all(|word| word.is_terse()) && words.iter().any(|word| word.is_move())
    };
    let in_object = words.contains(&Mark('{'));
    let mut colons = (0..words.len()).filter(|&at| matches!(words[at], Mark(':' | '=')));
    if let Some(colon) = colons.next().filter(|_| !in_object) {
        let (before, after) = (&words[..colon], &words[colon + 1..]);
        // "Push the box right: RRR"
        let sums_up = colons.next().is_none() && !is_list(before) && is_list(after);
        if colon < first && !matches!(before.last(), Some(Number(_))) || sums_up {
            return (after, false);
        }
    }
    if let Some(verb) = words[..first].iter().rposition(|&word| word == Describes) {
        let after = &words[verb + 1..];
        let is_several = after.iter().flat_map(|word| word.steps()).nth(1).is_some();
        if is_list(after)
            && (is_several || words[..verb].iter().any(|word| matches!(word, Move | Step)))
        {
            return (after, true);
        }
    }
    // "Now that the way is clear, move left"
    let commands = |at: &usize| {
        let mut rest = words[at + 1..].iter().skip_while(|word| matches!(word, Because | Then));
        words[*at] == Mark(',')
            && matches!(rest.next(), Some(Verb | Move))
            && rest.any(|word| word.is_move())
    };
    let described = words[..first].iter().position(|&word| word == Describes);
    match described.and_then(|from| (from..words.len()).find(commands)) {
        Some(comma) => (&words[comma + 1..], true),
        None => (words, false),
    }
}

fn without_moves(words: Input, is_item: bool, commands: bool) -> Stance {
    let mut said = words.iter().filter(|word| !matches!(word, Mark(_)));
    // Other marks are the squares of a board.
    let is_plain = words.iter().all(|word| !matches!(word, Mark(mark) if !",;[]".contains(*mark)));
    match (said.next(), said.next()) {
        (Some(&Unknown(text)), None) if is_plain && (is_item || is_slip(text)) => Stance::Lists,
        (Some(Times | Repeats(_)), _) | (Some(Number(_)), Some(Times | Unit))
            if words.len() <= 2 =>
        {
            Stance::Lists
        }
        (Some(Unknown(_) | Qualifies), None) => Stance::Strays,
        // "Then teleport", "Do the same"
        (Some(Then), Some(Unknown(_))) if is_plain => Stance::Strays,
        _ if words.len() <= 4 && words.contains(&Unknown("same")) => Stance::Strays,
        // "Repeat that twice"
        _ if words.iter().any(|word| matches!(word, Repeats(2..)))
            && words.contains(&Qualifies) =>
        {
            Stance::Lists
        }
        (Some(Qualifies), Some(Number(_))) => Stance::Lists,
        (Some(Verb | Move), _)
            if commands && !words.contains(&Mark(':')) && !words.contains(&Mark('|')) =>
        {
            if is_item { Stance::Lists } else { Stance::Strays }
        }
        _ => Stance::Talks,
    }
}

/// Whether a word is most likely LURD with a wrong letter in it.
fn is_slip(text: &str) -> bool {
    let letters = text.bytes().filter(|letter| b"lurdLURD".contains(letter)).count();
    text.len() == 1 || letters * 3 >= text.len() * 2
}
