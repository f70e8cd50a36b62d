//! The words and marks that Sokoban answers are made of.

use reply::{Kind, Line, Token};

use crate::{Direction, Step};

/// A token, by the part that it plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Word<'a> {
    /// `rrU`
    Letters(&'a str),
    /// `right`
    Way(Direction),
    /// `→`, which may only be standing between two moves.
    Arrow(Direction),
    Number(u64),
    /// `twice`
    Repeats(u64),
    /// `x`
    Times,
    /// `times`, `squares`
    Unit,
    /// `step`: a verb, a unit, or the label of a line.
    Step,
    /// `move`, which is used as `step` is.
    Move,
    /// `(2, 3)`
    Square,
    /// `go`, `push`. Which of them it is does not matter, since a replay finds the pushes.
    Verb,
    /// `then`: what follows is the next move.
    Then,
    /// `player`, `we`, `must`: the line tells a story, which a list may tell again.
    Subject,
    /// `the`, `box`
    Filler,
    /// `so`, `onto`: what follows says why or where.
    Because,
    /// `to`, which is a filler or says why.
    To,
    /// `is`, `this`: the line describes something.
    Describes,
    /// `until`, `not`, `or`: the moves are not as they stand.
    Qualifies,
    /// `count`, the key of a number in an object.
    Count,
    Unknown(&'a str),
    Mark(char),
}

impl Word<'_> {
    pub fn is_move(self) -> bool {
        matches!(self, Word::Letters(_) | Word::Way(_) | Word::Arrow(_))
    }

    /// Whether it could stand in a bare list of moves.
    pub fn is_terse(self) -> bool {
        use Word::*;
        self.is_move() || matches!(self, Number(_) | Repeats(_) | Times | Unit | Then | Mark(_))
    }

    /// The steps that it names.
    pub fn steps(self) -> impl Iterator<Item = Step> {
        let (letters, way) = match self {
            Word::Letters(letters) => (letters, None),
            Word::Way(direction) | Word::Arrow(direction) => {
                ("", Some(Step { direction, push: false }))
            }
            _ => ("", None),
        };
        letters.bytes().filter_map(Step::from_letter).chain(way)
    }
}

/// The words of a line, and for each the index of its token.
pub(super) fn words(line: &Line) -> (Vec<Word<'_>>, Vec<usize>) {
    use Kind::{Mark, Number};
    let (mut words, mut places) = (Vec::new(), Vec::new());
    let kind = |index: usize| line.tokens.get(index).map(|token| token.kind);
    let mut index = 0;
    while let Some(token) = line.tokens.get(index) {
        let (text, place) = (line.text(token), index);
        let is_number = |index| matches!(kind(index), Some(Number(_)));
        index += 1;
        match token.kind {
            Mark('(')
                if is_number(index)
                    && kind(index + 1) == Some(Mark(','))
                    && is_number(index + 2)
                    && kind(index + 3) == Some(Mark(')')) =>
            {
                words.push(Word::Square);
                index += 4;
            }
            Mark('?') if stands_for_a_move(line, place) => {
                words.push(Word::Unknown(text));
                index +=
                    line.tokens[index..].iter().take_while(|next| next.kind == token.kind).count();
            }
            Mark(mark) => words.push(from_mark(mark)),
            Number(number) if is_ordinal(line, place) => {
                words.extend([Word::Step, Word::Number(number)]);
                let noun =
                    line.tokens.get(index + 1).filter(|noun| line.is_word(noun, &["move", "step"]));
                index += 1 + usize::from(noun.is_some());
            }
            Number(number) => words.push(Word::Number(number)),
            // `Rx3` and `3xR`
            Kind::Word => {
                match (text.strip_suffix('x').map(from_text), text.strip_prefix('x').map(from_text))
                {
                    (Some(word), _) if word.is_move() && is_number(index) => {
                        words.extend([word, Word::Times])
                    }
                    (_, Some(word)) if word.is_move() && is_number(place.wrapping_sub(1)) => {
                        words.extend([Word::Times, word])
                    }
                    _ => words.push(in_context(line, place)),
                }
            }
        }
        places.resize(words.len(), place);
    }
    // Beside words, an arrow to the right only leads from one thing to the next.
    if words.iter().any(|word| {
        matches!(word, Word::Letters(_) | Word::Way(_) | Word::Square | Word::Unknown(_))
    }) {
        for word in &mut words {
            if *word == Word::Arrow(Direction::Right) {
                *word = Word::Mark('→');
            }
        }
    }
    (words, places)
}

/// Whether the `?` at `index` holds the place of a move, as in `R, ?, U`, and ends no question.
fn stands_for_a_move(line: &Line, index: usize) -> bool {
    let is_mark =
        |token: &Token, marks: &str| matches!(token.kind, Kind::Mark(mark) if marks.contains(mark));
    let before = line.tokens[..index].last();
    let runs_on = |next: &Token| is_mark(next, ",;") || !next.spaced && next.kind == Kind::Word;
    before.is_none_or(|before| is_mark(before, ",;:-→>|/[("))
        || line.tokens[index].spaced && before.is_some_and(|before| !is_prose(line, before))
        || line.tokens.get(index + 1).is_some_and(runs_on)
}

/// Whether `token` is a word that is no move.
fn is_prose(line: &Line, token: &Token) -> bool {
    token.kind == Kind::Word && !from_text(line.text(token)).is_move()
}

/// Whether the number at `index` is that of `2nd`. `3rd` is also LURD, unless it labels a move.
fn is_ordinal(line: &Line, index: usize) -> bool {
    match &line.tokens[index + 1..] {
        [ending, ..] if line.is_word(ending, &["st", "nd", "th"]) => true,
        [ending, next, _, ..] if line.text(ending) == "rd" && !ending.spaced => {
            next.kind == Kind::Mark(':')
                || index == 0
                    && (matches!(next.kind, Kind::Mark('.' | ')' | '-'))
                        || matches!(from_text(line.text(next)), Word::Way(_)))
                || line.is_word(next, &["move", "step"])
        }
        _ => false,
    }
}

fn in_context(line: &Line, index: usize) -> Word<'_> {
    let is = |index: usize, words| {
        line.tokens.get(index).is_some_and(|token| line.is_word(token, words))
    };
    let (text, before) = (line.text(&line.tokens[index]), index.wrapping_sub(1));
    let is_label = line.tokens.get(index + 1).is_some_and(|next| next.kind == Kind::Mark(':'));
    match from_text(text) {
        // A place, as in "left of the box", and no move.
        Word::Way(_) if is(index + 1, PLACES) || is(before, PLACED) => Word::Unknown(text),
        // The name of the notation.
        Word::Letters(_)
            if is(index, &["lurd", "udlr"])
                && (is_label
                    || line.ends_in_colon()
                    || is(index + 1, NOTATION)
                    || is(before, &["in", "as"])) =>
        {
            Word::Filler
        }
        word => word,
    }
}

const PLACES: &[&str] = &["of", "side", "corner", "wall", "edge", "hand"];
const PLACED: &[&str] =
    &["its", "top", "bottom", "upper", "lower", "line", "end", "ends", "all", "that's"];
const NOTATION: &[&str] = &["notation", "format", "string", "form", "solution", "moves"];

fn from_mark(mark: char) -> Word<'static> {
    match mark {
        '←' | '左' | '◀' | '◄' => Word::Arrow(Direction::Left),
        '↑' | '上' | '▲' => Word::Arrow(Direction::Up),
        '→' | '右' | '▶' | '►' => Word::Arrow(Direction::Right),
        '↓' | '下' | '▼' => Word::Arrow(Direction::Down),
        '×' => Word::Times,
        '…' => Word::Qualifies,
        _ => Word::Mark(mark),
    }
}

fn from_text(text: &str) -> Word<'_> {
    if !text.is_empty() && text.bytes().all(|letter| Step::from_letter(letter).is_some()) {
        return Word::Letters(text);
    }
    let lower = text.to_ascii_lowercase();
    // `MoveUp`, `ArrowUp`
    let way = ["move", "push", "arrow"].iter().find_map(|verb| lower.strip_prefix(verb));
    match way.filter(|way| matches!(*way, "left" | "up" | "right" | "down")).unwrap_or(&lower) {
        "left" | "west" | "leftward" | "leftwards" => Word::Way(Direction::Left),
        "up" | "north" | "upward" | "upwards" => Word::Way(Direction::Up),
        "right" | "east" | "rightward" | "rightwards" => Word::Way(Direction::Right),
        "down" | "south" | "downward" | "downwards" => Word::Way(Direction::Down),
        "once" => Word::Repeats(1),
        "twice" => Word::Repeats(2),
        "thrice" => Word::Repeats(3),
        "x" if text == "x" => Word::Times,
        "time" | "times" | "steps" | "square" | "squares" | "cell" | "cells" | "tile" | "tiles"
        | "space" | "spaces" | "spot" | "spots" | "unit" | "units" => Word::Unit,
        "step" => Word::Step,
        "move" | "moves" | "action" => Word::Move,
        "go" | "goes" | "walk" | "walks" | "press" | "head" | "take" | "continue" | "moving"
        | "push" | "pushes" | "pushing" | "shove" | "slide" => Word::Verb,
        "then" | "and" | "first" | "next" | "finally" | "last" | "lastly" | "now" | "again"
        | "also" | "second" | "third" | "fourth" | "fifth" | "afterwards" | "followed" => {
            Word::Then
        }
        "i" | "we" | "you" | "player" | "worker" | "need" | "needs" | "must" | "should" | "can"
        | "will" | "i'll" | "we'll" | "let's" | "i'd" | "would" => Word::Subject,
        "the" | "a" | "box" | "crate" | "it" | "more" | "further" | "by" | "just" | "simply"
        | "direction" | "dir" | "actions" | "back" | "another" | "please" | "sure" | "ok"
        | "okay" | "done" | "solved" | "for" => Word::Filler,
        "so" | "onto" | "into" | "on" | "toward" | "towards" | "because" | "which" | "from"
        | "at" | "behind" | "placing" | "reaching" => Word::Because,
        "to" => Word::To,
        "is" | "are" | "was" | "has" | "have" | "this" | "that" | "there" | "these" | "it's"
        | "here" | "here's" | "each" | "means" | "where" => Word::Describes,
        "until" | "till" | "not" | "don't" | "cannot" | "can't" | "never" | "or" | "way"
        | "repeat" | "undo" | "pull" | "instead" | "several" | "few" | "many" | "if" | "etc" => {
            Word::Qualifies
        }
        "count" | "repeats" | "distance" => Word::Count,
        name => match NUMBERS.iter().position(|&number| number == name) {
            Some(number) => Word::Number(number as u64),
            None => Word::Unknown(text),
        },
    }
}

const NUMBERS: [&str; 21] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
    "twenty",
];
