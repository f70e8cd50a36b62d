//! Splitting text into words and markup.

use std::collections::HashMap;
use std::sync::LazyLock;

use winnow::combinator::{alt, delimited, dispatch, empty, fail, not, opt, peek, preceded, repeat};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::stream::AsChar;
use winnow::token::{any, one_of, take, take_till, take_while};

use crate::Word::{self, Mark};

/// No lexeme is longer than this, so one that starts in view also ends in view.
pub(crate) const LOOKAHEAD: usize = 1 << 15;
const RUN: usize = 256;
/// What is left of the start of a model's final channel when its special tokens are stripped.
const FINAL_CHANNEL: &[u8] = b"assistantfinal";

type Result<T> = winnow::Result<T, EmptyError>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lexeme {
    Token(Word),
    Space,
    /// Quotes, colour codes and the like, which mean nothing.
    Markup,
    Bold,
    Hash,
    Comment,
    Newline,
    /// The end of a line that is no line of the file: `\n` in a string, `\\` or `<br>`.
    Break,
    /// A fence, or the end of a turn in a chat.
    Paragraph,
    /// The `{` of a LaTeX command.
    Group,
    /// The quote that opens a key of an object, or all of a key that names the answer.
    Key(Option<Word>),
    /// Reasoning, or an answer tag, and whether it opens.
    Think(bool),
    Tag(bool),
}

use Lexeme::*;

/// Every fixed spelling that is not a word. `<name` stands for that tag, opening or closing.
#[rustfmt::skip]
const SYMBOLS: &[(Lexeme, &str)] = &[
    (Think(true), "<think <thinking <thought <reasoning <scratchpad <seed:think [THINK]"),
    (Think(false), "[/THINK] ◁/think▷"),
    (Tag(true), "<answer <final_answer <solution"),
    (Paragraph, "[EOS] <s <eos <eos_token <bos <pad <end_of_turn ~~~"),
    (Break, r"<br <p <li <ol <ul <div <pre <tr <response <move <moves <step <action"),
    (Break, r"\item \newline \par \\ \n \r \r\n"),
    (Markup, "<b <i <em <strong <code <span <table &quot; $ _ ` ~ * ‘ ’ “ ” ✓ ✔ ✅ \x1a"),
    (Markup, "\u{feff} \u{200b} \u{200c} \u{200d} \u{200e} \u{200f} \u{2060} \u{ad} \u{fe0e} \u{fe0f} \u{20e3}"),
    (Space, r"\quad \qquad \left \right \hline \displaystyle &nbsp; & \ \t \, \; \: \! \( \) \[ \]"),
    (Group, r"\text{ \textbf{ \textit{ \texttt{ \textrm{ \mathrm{ \mathbf{ \mathtt{ \mathsf{ \mbox{"),
    (Bold, "**"), (Hash, "#"), (Comment, "//"),
    (Token(Word::Boxed), r"\boxed{ \fbox{"),
    (Token(Mark('→')), r"\to \rightarrow \Rightarrow \longrightarrow \xrightarrow \mapsto \implies &rarr;"),
    (Token(Mark('→')), "⇒ ⟶ ⟹ ➔ ➜ ➝ ➞ ➡ ↦ ⇨ ⭢ ⮕ ▶ ►"),
    (Token(Mark('←')), r"\leftarrow \Leftarrow \longleftarrow \gets &larr; <- <-- <= ⇐ ⟵ ⬅ ⇦ ◀ ◄"),
    (Token(Mark('↑')), r"\uparrow \Uparrow &uarr; ⇑ ⬆ ⇧ ▲"),
    (Token(Mark('↓')), r"\downarrow \Downarrow &darr; ⇓ ⬇ ⇩ ▼"),
    (Token(Mark('×')), r"\times \cdot &times; ✕ ✖"),
    (Token(Mark('…')), r"\dots \ldots \cdots \vdots ⋯"),
    (Token(Mark('|')), "<td <th │"), (Token(Mark('>')), "&gt;"), (Token(Mark('~')), "~~"),
    (Token(Mark('-')), "‐ ‑ ‒ – — ― −"), (Token(Mark('•')), "· ◦ ▪ ‣ ●"), (Token(Mark(',')), "， 、"),
    (Token(Mark('?')), "？ ❓"), (Token(Mark('!')), "！"), (Token(Mark(':')), "："), (Token(Mark(';')), "；"),
    (Token(Mark('.')), "。"), (Token(Mark('(')), "（"), (Token(Mark(')')), "）"),
];

static TABLE: LazyLock<HashMap<&[u8], Lexeme>> = LazyLock::new(|| {
    let rows = SYMBOLS.iter().map(|&(lexeme, all)| all.split(' ').map(move |it| (it, lexeme)));
    rows.flatten().map(|(spelling, lexeme)| (spelling.as_bytes(), lexeme)).collect()
});

/// Takes one lexeme from text that is not empty.
#[inline]
pub(crate) fn next(input: &mut &[u8]) -> Lexeme {
    let arrow = || (take_while(1..=8, (b'-', b'=')), alt((">", "&gt;", "\\u003e")));
    let known = dispatch! {peek(any);
        b' ' | b'\t' => take_while(1..=RUN, (b' ', b'\t')).value(Space),
        b'a'..=b'z' | b'A'..=b'Z' => alt((FINAL_CHANNEL.value(Think(false)), word.map(Token))),
        b'0'..=b'9' => number.map(Token),
        b'\r' | b'\n' => alt(("\r\n", "\r", "\n")).value(Newline),
        b'"' | b'\'' => preceded(any, alt((key, empty.value(Markup)))),
        b'-' | b'=' => arrow().value(Token(Mark('→'))),
        b'.' => take_while(3..=RUN, b'.').value(Token(Mark('…'))),
        b',' | b']' | b':' | b'(' | b')' | b'{' | b'}' | b'|' => fail,
        b'[' => preceded(peek((any, one_of((b'T', b'E', b'/')))), symbol),
        b'`' => alt((backticks, symbol)),
        b'<' => alt((special_token, tag, symbol)),
        b'\\' => alt((backslash, symbol)),
        0x1b => (any, b'[', take_while(0..=RUN, (b'0'..=b'9', b';')), b'm').value(Markup),
        _ => symbol,
    };
    opt(known).parse_next(input).ok().flatten().unwrap_or_else(|| {
        let length = (input[0].leading_ones() as usize).clamp(1, input.len());
        let text = str::from_utf8(&input[..length]).unwrap_or("\u{fffd}");
        *input = &input[if text == "\u{fffd}" { 1 } else { length }..];
        character(text)
    })
}

/// The longest symbol, or word of Chinese, that comes next.
fn symbol(input: &mut &[u8]) -> Result<Lexeme> {
    let word = |text: &[u8]| (!text[0].is_ascii()).then(|| Word::of(text).map(Token))?;
    let known = |length| {
        Some((length, TABLE.get(&input[..length]).copied().or_else(|| word(&input[..length]))?))
    };
    let longest = match **input {
        [b'<', b'a'..=b'z', ..] => 0,
        [b'\\' | b'&' | b'[' | 0x80.., ..] => 16,
        _ => 3,
    };
    let (length, lexeme) =
        (1..=input.len().min(longest)).rev().find_map(known).ok_or(EmptyError)?;
    *input = &input[length..];
    Ok(lexeme)
}

fn character(text: &str) -> Lexeme {
    match (TABLE.get(text.as_bytes()), text.chars().next().unwrap_or_default()) {
        (Some(&lexeme), _) => lexeme,
        (_, own) if own.is_whitespace() => Space,
        (_, own) => Token(if own.is_alphabetic() { Word::Other } else { Mark(own) }),
    }
}

fn letters<'a>(input: &mut &'a [u8]) -> Result<&'a [u8]> {
    take_while(1..=RUN, AsChar::is_alpha).parse_next(input)
}

fn word(input: &mut &[u8]) -> Result<Word> {
    // The `d` of "I'd" and the `ll` of "we'll" are no moves.
    let spelling = || (letters, opt((alt(("'", "’")), take_while(1..=2, b'a'..=b'z')))).take();
    let two = (spelling(), one_of((b' ', b'_', b'-')), spelling()).take().verify_map(Word::of);
    if let Some(word) = opt(two).parse_next(input)? {
        return Ok(word);
    }
    let all = peek(spelling()).parse_next(input)?;
    let spelling = match all {
        // The `x` of `Rx3` and `3xR` is a word of its own.
        [b'x', b'L' | b'U' | b'R' | b'D'] | [b'L' | b'U' | b'R' | b'D', b'x'] => &all[..1],
        _ => &all[..all.windows(14).position(|it| it == FINAL_CHANNEL).unwrap_or(all.len())],
    };
    *input = &input[spelling.len()..];
    Ok(match *spelling {
        [letter] => Word::Letter(letter),
        _ => Word::of(spelling).unwrap_or(Word::Other),
    })
}

/// `3`, `3rd`, or the `3.0` of a data frame. Among letters, `3rd` is LURD.
fn number(input: &mut &[u8]) -> Result<Word> {
    let digits = take_while(1..=RUN, b'0'..=b'9').parse_next(input)?;
    let value = str::from_utf8(digits).ok().and_then(|it| it.parse().ok()).unwrap_or(u64::MAX);
    let ending = ["th", "st", "nd", "rd"].get(value as usize % 10).copied().unwrap_or("th");
    let ordinal = (alt((ending, "th")), peek(one_of((b' ', b':', b'.', b')'))));
    let whole = opt((".0", not(one_of(AsChar::is_alphanum))));
    alt((ordinal.value(Word::Ordinal(value)), whole.value(Word::Number(value)))).parse_next(input)
}

/// A key of an object, after its first quote. A member such as `"reason": "..."` is left out.
fn key(input: &mut &[u8]) -> Result<Lexeme> {
    let name = take_while(1..=32, (AsChar::is_alphanum, b'_', b' '));
    let colon = (one_of((b'"', b'\'')), opt(b' '), b':', take_while(0..=8, b' '));
    let (value, (name, _)) = (name, colon).parse_peek(*input)?;
    let words = || name.split(|it| !it.is_ascii_alphabetic()).filter_map(Word::of);
    let is_note = words().any(|it| matches!(it, Word::Note | Word::State));
    let is_answer = words().any(|it| matches!(it, Word::Answer | Word::Moves | Word::Unit));
    let content = alt(((b'\\', any).void(), one_of(|it| !b"\"\r\n".contains(&it)).void()));
    let text = repeat::<_, _, (), EmptyError, _>(..LOOKAHEAD / 4, content);
    let (rest, answer) = match value.first() {
        Some(b'"') if is_note => ((b'"', text, b'"').parse_peek(value)?.0, None),
        Some(b'"' | b'\'' | b'[') if is_answer => (value, Some(Word::Answer)),
        _ => (*input, None),
    };
    *input = rest;
    Ok(Key(answer))
}

/// `<|im_end|>` and its kind, with the role or the channel that it may name.
fn special_token(input: &mut &[u8]) -> Result<Lexeme> {
    let name = take_till(1..=40, (b'<', b'>', b' ', b'\r', b'\n'));
    let name =
        String::from_utf8_lossy(delimited(b'<', name, b'>').parse_next(input)?).to_lowercase();
    let has = |parts: &[&str]| parts.iter().any(|part| name.contains(part));
    has(&["|", "｜", "start_of_turn"]).then_some(()).ok_or(EmptyError)?;
    let aside = alt(("analysis", "commentary", "thought", "user", "system")).value(Think(true));
    let role = alt((aside, alt(("final", "assistant", "model")).value(Think(false))));
    Ok(match if has(&["start", "channel"]) { opt(role).parse_next(input)? } else { None } {
        Some(role) => role,
        None if has(&["think", "thought", "channel"]) => Think(!has(&["end", "/", "channel"])),
        None if has(&["_of_box"]) => Tag(!has(&["end"])),
        None => Paragraph,
    })
}

fn backticks(input: &mut &[u8]) -> Result<Lexeme> {
    let is_name = |name: &[u8]| name == b"lurd" || name.iter().any(|it| !b"lurdLURD".contains(it));
    let fence = ("```", opt((letters.verify(is_name), peek(one_of((b'\r', b'\n'))))));
    // `<answer>` in code type speaks of the tag, and is not one.
    alt(((b'`', tag, b'`').value(Token(Word::Other)), fence.value(Paragraph))).parse_next(input)
}

fn tag(input: &mut &[u8]) -> Result<Lexeme> {
    let known = |name: &[u8]| TABLE.get(&*[b"<", name].concat().to_ascii_lowercase()).copied();
    let name = take_while(1..=32, (AsChar::is_alpha, b'_', b':')).verify_map(known);
    let inside = (opt(alt(("/", "\\/"))), name, opt(alt(("/", " /"))));
    Ok(match delimited(b'<', inside, b'>').parse_next(input)? {
        (slash, Think(_), _) => Think(slash.is_none()),
        (None, Tag(_), _) if input.starts_with(b" tag") => Token(Word::Other),
        (slash, Tag(_), _) => Tag(slash.is_none()),
        (Some(_), Token(_), _) => Markup,
        (_, lexeme, _) => lexeme,
    })
}

/// An environment of LaTeX, a character's code, or a command in a JSON string, with two backslashes.
fn backslash(input: &mut &[u8]) -> Result<Lexeme> {
    let argument = (b'{', take_till(0..=32, (b'}', b'\r', b'\n')), b'}');
    let environment = (alt(("begin", "end")), repeat::<_, _, (), _, _>(1..=2, argument));
    let code = |hex| char::from_u32(u32::from_str_radix(str::from_utf8(hex).ok()?, 16).ok()?);
    let code = preceded(b'u', take(4usize)).verify_map(code).map(|it| character(&it.to_string()));
    let command = symbol.with_taken().verify_map(|(it, all)| (all.len() > 2).then_some(it));
    preceded(any, alt((environment.value(Break), code, command))).parse_next(input)
}
