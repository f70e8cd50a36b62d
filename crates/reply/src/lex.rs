//! Splitting text into tokens and markup.

use winnow::combinator::{alt, delimited, dispatch, empty, not, opt, peek, preceded, repeat};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::stream::AsChar;
use winnow::token::{any, one_of, take, take_till, take_while};

use crate::Kind::{self, Mark};

/// No lexeme is longer than this, so one that starts in view also ends in view.
pub(crate) const LOOKAHEAD: usize = 1 << 10;
const RUN: usize = 256;

type Result<T> = winnow::Result<T, EmptyError>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lexeme {
    Token(Kind),
    Space,
    /// Quotes, colour codes and the like, which mean nothing.
    Markup,
    Bold,
    /// A lone `*`: a bullet, emphasis or multiplication.
    Star,
    /// A `#`: a heading or a comment.
    Hash,
    Comment,
    Newline,
    /// The end of a line that is no line of the file: `\n` in a string, `\\` or `<br>`.
    Break,
    /// The `{` of a LaTeX command.
    Group,
    Boxed,
    Think {
        opens: bool,
    },
    Answer {
        opens: bool,
    },
}

use Lexeme::{Break, Markup, Space, Token};

/// Takes one lexeme from text that is not empty.
#[inline]
pub(crate) fn next(input: &mut &[u8]) -> Lexeme {
    let start = *input;
    lexeme(input).unwrap_or_else(|EmptyError| {
        *input = &start[1..];
        Token(Mark(if start[0].is_ascii() { start[0].into() } else { '\u{fffd}' }))
    })
}

#[inline]
fn lexeme(input: &mut &[u8]) -> Result<Lexeme> {
    dispatch! {peek(any);
        b' ' | b'\t' | 0x0b | 0x0c => take_while(1..=RUN, (b' ', b'\t', 0x0b, 0x0c)).value(Space),
        b'a'..=b'z' | b'A'..=b'Z' => word.value(Token(Kind::Word)),
        b'0'..=b'9' => number.map(|number| Token(Kind::Number(number))),
        b'\n' => any.value(Lexeme::Newline),
        b'\r' => (any, opt(b'\n')).value(Lexeme::Newline),
        b'"' | b'\'' | b'$' | b'_' | b'~' | 0x1a => any.value(Markup),
        b'-' | b'=' => (take_while(1..=3, (b'-', b'=')), alt((">", "&gt;", "\\u003e"))).value(Token(Mark('→'))),
        b'.' => take_while(3..=RUN, b'.').value(Token(Mark('…'))),
        b'*' => alt((take_while(2..=RUN, b'*').value(Lexeme::Bold), any.value(Lexeme::Star))),
        b'#' => alt(((any, peek(number)).value(Markup), any.value(Lexeme::Hash))),
        b'/' => "//".value(Lexeme::Comment),
        b'`' => backticks,
        b'[' => delimited(any, opt(b'/'), "THINK]").map(|slash| Lexeme::Think { opens: slash.is_none() }),
        b'<' => alt((move_element, tag, (any, take_while(1..=3, b'-'), not(b'>')).value(Token(Mark('←'))))),
        b'&' => preceded(any, alt((entity, empty.value(Space)))),
        b'\\' => backslash,
        0x1b => (any, b'[', take_while(0..=RUN, (b'0'..=b'9', b';')), b'm').value(Markup),
        0x80.. => character.map(symbol),
        _ => any.map(|byte: u8| Token(Mark(byte.into()))),
    }
    .parse_next(input)
}

fn letters<'a>(input: &mut &'a [u8]) -> Result<&'a [u8]> {
    take_while(1..=RUN, AsChar::is_alpha).parse_next(input)
}

/// The `d` of "I'd" and the `ll` of "we'll" are no moves.
fn word(input: &mut &[u8]) -> Result<()> {
    let ending = (alt(("'", "’")), take_while(1..=2, b'a'..=b'z'));
    (letters, opt(ending)).void().parse_next(input)
}

fn number(input: &mut &[u8]) -> Result<u64> {
    let digits = take_while(1..=RUN, b'0'..=b'9').parse_next(input)?;
    Ok(digits
        .iter()
        .fold(0u64, |sum, digit| sum.saturating_mul(10).saturating_add((digit - b'0').into())))
}

fn backticks(input: &mut &[u8]) -> Result<Lexeme> {
    // `<answer>` in code type speaks of the tag, and is not one.
    let quoted_tag = (b'`', tag, b'`');
    let language =
        ("```", letters, peek(one_of((b'\r', b'\n')))).verify(|(_, name, _): &(_, &[u8], _)| {
            *name == b"lurd" || name.iter().any(|letter| !b"lurdLURD".contains(letter))
        });
    alt((quoted_tag.void(), language.void(), any.void())).value(Markup).parse_next(input)
}

/// The start of `<move from="A" to="C"/>`, whose attributes are the move.
fn move_element(input: &mut &[u8]) -> Result<Lexeme> {
    (
        b'<',
        alt(("move", "step", "action")),
        peek((b' ', letters, b'=', any, not(number_attribute_ends))),
    )
        .value(Break)
        .parse_next(input)
}

/// As in `<step n="1">`.
fn number_attribute_ends(input: &mut &[u8]) -> Result<()> {
    (number, any, b'>').void().parse_next(input)
}

fn tag(input: &mut &[u8]) -> Result<Lexeme> {
    let attributes = (one_of((b' ', b'/')), take_till(0..=RUN, (b'<', b'>', b'\r', b'\n')));
    let name = take_while(1..=32, (AsChar::is_alpha, b'_'));
    let (slash, name, _) =
        delimited(b'<', (opt(alt(("/", "\\/"))), name, opt(attributes)), b'>').parse_next(input)?;
    let opens = slash.is_none();
    match name.to_ascii_lowercase().as_slice() {
        b"think" | b"thinking" | b"thought" | b"reasoning" | b"scratchpad" => {
            Ok(Lexeme::Think { opens })
        }
        b"answer" | b"final_answer" | b"solution" => Ok(Lexeme::Answer { opens }),
        b"br" | b"p" | b"li" | b"ol" | b"ul" | b"div" | b"pre" | b"tr" | b"move" | b"moves"
        | b"step" | b"action" => Ok(Break),
        b"td" | b"th" if opens => Ok(Token(Mark('|'))),
        b"b" | b"i" | b"em" | b"strong" | b"code" | b"span" | b"table" | b"td" | b"th" => {
            Ok(Markup)
        }
        _ => Err(EmptyError),
    }
}

fn entity(input: &mut &[u8]) -> Result<Lexeme> {
    let character = |name: &[u8]| match name {
        b"nbsp" => Some(' '),
        b"quot" => Some('“'),
        b"gt" => Some('>'),
        b"rarr" | b"rArr" => Some('→'),
        b"larr" => Some('←'),
        b"uarr" => Some('↑'),
        b"darr" => Some('↓'),
        b"times" => Some('×'),
        _ => None,
    };
    (letters.verify_map(character), b';').map(|(character, _)| symbol(character)).parse_next(input)
}

/// A LaTeX command, or an escape in a JSON string. A command in such a string has two backslashes.
fn backslash(input: &mut &[u8]) -> Result<Lexeme> {
    let count = take_while(1..=4, b'\\').parse_next(input)?.len();
    let code = preceded(b'u', take(4usize))
        .verify_map(|hex| char::from_u32(u32::from_str_radix(str::from_utf8(hex).ok()?, 16).ok()?));
    alt((
        command,
        code.map(symbol),
        alt(("r\\n", "n", "r")).value(Break),
        b't'.value(Space),
        one_of((b',', b';', b':', b'!', b'(', b')', b'[', b']')).value(Space),
        // An unknown command is left as a word.
        empty.value(if count == 1 { Space } else { Break }),
    ))
    .parse_next(input)
}

fn command(input: &mut &[u8]) -> Result<Lexeme> {
    let mark = |mark| Ok(Token(Mark(mark)));
    match letters.parse_next(input)? {
        b"to" | b"rightarrow" | b"Rightarrow" | b"longrightarrow" | b"Longrightarrow"
        | b"xrightarrow" | b"mapsto" | b"implies" => mark('→'),
        b"leftarrow" | b"Leftarrow" | b"longleftarrow" | b"gets" => mark('←'),
        b"uparrow" | b"Uparrow" => mark('↑'),
        b"downarrow" | b"Downarrow" => mark('↓'),
        b"times" | b"cdot" => mark('×'),
        b"dots" | b"ldots" | b"cdots" | b"vdots" => mark('…'),
        b"item" | b"newline" | b"par" => Ok(Break),
        b"quad" | b"qquad" | b"left" | b"right" | b"hline" | b"displaystyle" => Ok(Space),
        b"boxed" | b"fbox" => b'{'.value(Lexeme::Boxed).parse_next(input),
        b"text" | b"textbf" | b"textit" | b"texttt" | b"textrm" | b"mathrm" | b"mathbf"
        | b"mathtt" | b"mathit" | b"mathsf" | b"mbox" | b"emph" => {
            b'{'.value(Lexeme::Group).parse_next(input)
        }
        b"begin" | b"end" => {
            let argument = (b'{', take_till(0..=32, (b'}', b'\r', b'\n')), b'}');
            repeat(1..=2, argument).map(|()| Break).parse_next(input)
        }
        _ => Err(EmptyError),
    }
}

fn character(input: &mut &[u8]) -> Result<char> {
    let length = input.first().map_or(0, |byte| byte.leading_ones() as usize);
    take(length).verify_map(|bytes| str::from_utf8(bytes).ok()?.chars().next()).parse_next(input)
}

/// What a character stands for, among the many that look alike.
fn symbol(character: char) -> Lexeme {
    Token(Mark(match character {
        _ if character.is_whitespace() => return Space,
        '\u{feff}'
        | '\u{200b}'..='\u{200f}'
        | '\u{2060}'
        | '\u{ad}'
        | '\u{fe0e}'
        | '\u{fe0f}'
        | '\u{20e3}'
        | '‘'
        | '’'
        | '“'
        | '”'
        | '✓'
        | '✔'
        | '✅' => return Markup,
        '⇒' | '⟶' | '⟹' | '➔' | '➜' | '➝' | '➞' | '➡' | '↦' | '⇨' | '⭢' | '⮕' => {
            '→'
        }
        '⇐' | '⟵' | '⬅' | '⇦' => '←',
        '⇑' | '⬆' | '⇧' => '↑',
        '⇓' | '⬇' | '⇩' => '↓',
        '\u{2010}'..='\u{2015}' | '−' => '-',
        '✕' | '✖' => '×',
        '·' | '◦' | '▪' | '‣' | '●' => '•',
        '，' | '、' => ',',
        '？' | '❓' => '?',
        '：' => ':',
        '；' => ';',
        '。' => '.',
        '（' => '(',
        '）' => ')',
        '│' => '|',
        _ => character,
    }))
}
