//! The words and marks that Hanoi answers are made of.

use reply::{Kind, Line};
use winnow::stream::ContainsToken;

use crate::naming::PegName;

/// A disc by its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Size {
    /// Counted from 1 at the smallest.
    Small(u64),
    /// Counted from 1 at the largest.
    Large(u64),
    Medium,
    /// One of two.
    Smaller,
    Larger,
}

/// A token, by the part that it plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Word {
    /// One letter, as it is written.
    Letter(u8),
    /// `AC`, in capitals.
    Pair(u8, u8),
    Number(u64),
    Ordinal(u64),
    Name(PegName),
    Size(Size),
    Disc,
    /// `disks`, `both`: more than one disc is meant.
    Several,
    Peg,
    /// A peg, or all that is on it.
    Tower,
    /// `move`, `put`
    Verb,
    Step,
    From,
    To,
    On,
    The,
    Top,
    And,
    /// `then`, `we`: a move is no less a move for it.
    Filler,
    Using,
    /// `is`, `holds`: the clause describes something.
    Describes,
    /// `so`, `because`: what follows says why.
    Because,
    /// `not`, `if`: what follows is not done.
    Denies,
    /// `swap`, `repeat`, `...`: moves are meant, but not given.
    Vague,
    Unknown,
    Mark(char),
}

impl<const N: usize> ContainsToken<Word> for [Word; N] {
    fn contains_token(&self, word: Word) -> bool {
        self.contains(&word)
    }
}

/// A word for each token of a line, in a puzzle of so many pegs.
pub(super) fn read(line: &Line, pegs: usize, words: &mut Vec<Word>) {
    words.clear();
    words.extend(line.tokens.iter().map(|token| match token.kind {
        Kind::Number(number) => Word::Number(number),
        Kind::Mark('>') => Word::Mark('→'),
        Kind::Mark('…') => Word::Vague,
        Kind::Mark(mark) => Word::Mark(mark),
        Kind::Word => from_text(line.text(token), pegs),
    }));
    for at in 1..words.len() {
        if let Some(pair) = in_context(line, words, at) {
            words[at - 1..=at].copy_from_slice(&pair);
        }
    }
    read_digit_pairs(words, pegs);
}

/// The words at `at - 1` and `at`, if together they mean what neither does alone.
fn in_context(line: &Line, words: &[Word], at: usize) -> Option<[Word; 2]> {
    use Word::*;
    let is = |at: usize, spellings| line.is_word(&line.tokens[at], spellings);
    let before = at.checked_sub(2).map(|before| words[before]);
    let opens = matches!(before, None | Some(Mark('.' | ':' | '•' | '!')));
    let next = words[at];
    let word = match (words[at - 1], next) {
        (Letter(letter), Unknown | Size(_) | Name(_) | Disc | Peg | Tower)
            if letter == b'a' || letter == b'A' && opens =>
        {
            The
        }
        (Number(place), Unknown) if is(at, &["st", "nd", "rd", "th"]) => {
            return Some([Ordinal(place), Filler]);
        }
        (Several, Letter(_) | Number(_)) if is(at - 1, &["stack", "pile"]) => Peg,
        (Unknown, Disc | The) if is(at - 1, &["moving", "placing", "transferring"]) && opens => {
            Verb
        }
        (Unknown, Disc) if is(at - 1, &["moving"]) && matches!(before, Some(Letter(_))) => Verb,
        (Unknown, Mark(':'))
            if is(at - 1, &["size"]) && matches!(before, Some(Mark('{' | ','))) =>
        {
            Disc
        }
        _ => return None,
    };
    Some([word, next])
}

/// Reads `12 13 23` as moves. One such number alone is more likely a count.
fn read_digit_pairs(words: &mut [Word], pegs: usize) {
    let pair = |word| {
        let Word::Number(number @ 11..=99) = word else { return None };
        let letter = |digit| (1..=pegs as u64).contains(&digit).then_some(b'@' + digit as u8);
        Some(Word::Pair(letter(number / 10)?, letter(number % 10)?))
    };
    let values = || words.iter().filter(|word| !matches!(word, Word::Mark(',' | ';')));
    if pegs < 10 && values().all(|&word| pair(word).is_some()) && values().count() > 1 {
        words.iter_mut().for_each(|word| *word = pair(*word).unwrap_or(*word));
    }
}

fn from_text(text: &str, pegs: usize) -> Word {
    let is_peg = |letter: u8| usize::from(letter.wrapping_sub(b'A')) < pegs;
    match *text.as_bytes() {
        [b'I'] if !is_peg(b'I') => return Word::Filler,
        [letter] => return Word::Letter(letter),
        _ => {}
    }
    let mut buffer = [0; 16];
    let Some(lower) = buffer.get_mut(..text.len()) else { return Word::Unknown };
    lower.copy_from_slice(text.as_bytes());
    lower.make_ascii_lowercase();
    match str::from_utf8(lower).unwrap_or_default() {
        "disk" | "disc" | "ring" | "plate" => Word::Disc,
        "disks" | "discs" | "rings" | "plates" | "both" | "all" | "them" | "everything"
        | "stack" | "pile" | "subtower" | "hanoi" => Word::Several,
        "peg" | "rod" | "pole" | "post" | "pillar" | "column" | "needle" | "pin" | "stick"
        | "spindle" => Word::Peg,
        "tower" => Word::Tower,
        "move" | "put" | "place" | "take" | "transfer" | "shift" | "pick" | "lift" | "bring"
        | "drop" | "slide" | "send" | "movedisk" | "movedisc" => Word::Verb,
        "step" | "turn" => Word::Step,
        "from" | "off" | "frompeg" => Word::From,
        "to" | "onto" | "into" | "topeg" => Word::To,
        "on" => Word::On,
        "the" => Word::The,
        "top" | "topmost" | "upper" | "uppermost" => Word::Top,
        "and" => Word::And,
        "then" | "now" | "next" | "finally" | "lastly" | "again" | "also" | "we" | "you" | "it"
        | "moves" | "moved" | "goes" | "go" | "steps" | "back" | "over" | "up" | "of" | "just"
        | "simply" | "directly" | "action" | "let's" | "i'll" | "we'll" => Word::Filler,
        "using" | "via" | "with" => Word::Using,
        "is" | "are" | "was" | "has" | "have" | "holds" | "contains" | "empty" | "state"
        | "remains" | "stays" | "sits" => Word::Describes,
        "so" | "because" | "since" | "allowing" | "allows" | "freeing" | "which" | "before" => {
            Word::Because
        }
        "not" | "cannot" | "can't" | "don't" | "never" | "if" | "couldn't" => Word::Denies,
        "swap" | "undo" | "repeat" | "reverse" | "etc" => Word::Vague,
        "small" | "smallest" | "little" | "tiny" => Word::Size(Size::Small(1)),
        "large" | "largest" | "big" | "biggest" => Word::Size(Size::Large(1)),
        "medium" => Word::Size(Size::Medium),
        "smaller" => Word::Size(Size::Smaller),
        "larger" | "bigger" => Word::Size(Size::Larger),
        lower => {
            let place = |names: &[&str]| {
                names.iter().position(|&name| name == lower).map(|at| at as u64 + 1)
            };
            let other = match *text.as_bytes() {
                [from, to] if is_peg(from) && to.is_ascii_uppercase() => Word::Pair(from, to),
                [from @ b'a'..=b'c', to @ b'a'..=b'c'] => Word::Pair(from - 32, to - 32),
                _ => Word::Unknown,
            };
            (PegName::from_word(lower).map(Word::Name))
                .or_else(|| {
                    place(&["first", "second", "third", "fourth", "fifth"]).map(Word::Ordinal)
                })
                .or_else(|| {
                    place(&["one", "two", "three", "four", "five", "six", "seven", "eight"])
                        .map(Word::Number)
                })
                .unwrap_or(other)
        }
    }
}
