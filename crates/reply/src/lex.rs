//! Splitting text into words and markup.

use winnow::combinator::{alt, delimited, dispatch, empty, not, opt, peek, preceded, repeat};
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
    /// `**`, or the `#` of a heading or a comment.
    Bold,
    Hash,
    Comment,
    /// A lone `*`: a bullet, emphasis or multiplication.
    Star,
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

/// Tags of HTML and of chat templates, commands of LaTeX (`\`), and entities (`&`).
#[rustfmt::skip]
const MARKUP: &[(Lexeme, &str)] = &[
    (Think(true), "think thinking thought reasoning scratchpad seed:think"),
    (Tag(true), "answer final_answer solution"),
    (Paragraph, "s eos eos_token bos pad end_of_turn"),
    (Break, r"br p li ol ul div pre tr response move moves step action \item \newline \par"),
    (Markup, "b i em strong code span table &quot"),
    (Space, r"\quad \qquad \left \right \hline \displaystyle &nbsp"),
    (Group, r"\text \textbf \textit \texttt \textrm \mathrm \mathbf \mathtt \mathit \mathsf"),
    (Group, r"\mbox \emph"),
    (Token(Word::Boxed), r"\boxed \fbox"),
    (Token(Mark('|')), "td th"),
    (Token(Mark('>')), "&gt"),
    (Token(Mark('→')), r"\to \rightarrow \longrightarrow \xrightarrow \mapsto \implies &rarr"),
    (Token(Mark('←')), r"\leftarrow \longleftarrow \gets &larr"),
    (Token(Mark('↑')), r"\uparrow &uarr"),
    (Token(Mark('↓')), r"\downarrow &darr"),
    (Token(Mark('×')), r"\times \cdot &times"),
    (Token(Mark('…')), r"\dots \ldots \cdots \vdots"),
];

/// Characters that stand for the first of their group. Those after the `'` mean nothing.
#[rustfmt::skip]
const LOOKALIKES: [&str; 18] = [
    "'‘’“”✓✔✅\u{feff}\u{200b}\u{200c}\u{200d}\u{200e}\u{200f}\u{2060}\u{ad}\u{fe0e}\u{fe0f}\u{20e3}",
    "→⇒⟶⟹➔➜➝➞➡↦⇨⭢⮕▶►", "←⇐⟵⬅⇦◀◄", "↑⇑⬆⇧▲", "↓⇓⬇⇩▼", "-‐‑‒–—―−", "×✕✖", "•·◦▪‣●", ",，、",
    "?？❓", "!！", ":：", ";；", ".。", "(（", ")）", "|│", "…⋯",
];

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
    let shaft = || take_while(1..=8, (b'-', b'='));
    let entity = (any, letters).take().verify_map(markup);
    let mut entity = alt(((entity, b';').map(|found| found.0), any.value(Space)));
    dispatch! {peek(any);
        b' ' | b'\t' | 0x0b | 0x0c => take_while(1..=RUN, (b' ', b'\t', 0x0b, 0x0c)).value(Space),
        b'a'..=b'z' | b'A'..=b'Z' => alt((FINAL_CHANNEL.value(Think(false)), word.map(Token))),
        b'0'..=b'9' => number.map(Token),
        b'\r' | b'\n' => alt(("\r\n", "\r", "\n")).value(Newline),
        b'"' | b'\'' => preceded(any, alt((key, empty.value(Markup)))),
        b'$' | b'_' | 0x1a => any.value(Markup),
        b'~' => alt(("~~~".value(Paragraph), "~~".value(Token(Mark('~'))), any.value(Markup))),
        b'-' | b'=' => (shaft(), alt((">", "&gt;", "\\u003e"))).value(Token(Mark('→'))),
        b'.' => take_while(3..=RUN, b'.').value(Token(Mark('…'))),
        b'*' => alt((take_while(2..=RUN, b'*').value(Bold), any.value(Star))),
        b'#' => alt(((any, peek(number)).value(Markup), any.value(Hash))),
        b'/' => "//".value(Comment),
        b'`' => backticks,
        b'[' => delimited(any, opt(b'/'), "THINK]").map(|slash| Think(slash.is_none())),
        b'<' => alt((special_token, tag, (any, shaft()).value(Token(Mark('←'))))),
        b'&' => entity.by_ref(),
        b'\\' => backslash,
        0x1b => (any, b'[', take_while(0..=RUN, (b'0'..=b'9', b';')), b'm').value(Markup),
        0x80.. => alt(("◁/think▷".value(Think(false)), chinese, character.map(symbol))),
        _ => any.map(|byte: u8| Token(Mark(byte.into()))),
    }
    .parse_next(input)
}

fn markup(name: &[u8]) -> Option<Lexeme> {
    let has = |names: &str| names.split(' ').any(|it| it.as_bytes().eq_ignore_ascii_case(name));
    MARKUP.iter().find(|row| has(row.1)).map(|row| row.0)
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
    let (rest, all) = spelling().parse_peek(*input)?;
    let is_move = |part: &[u8]| {
        part.iter().all(|it| b"lurdLURD".contains(it))
            || matches!(Word::of(part), Some(Word::Way(_)))
    };
    let spelling = match all {
        // The `x` of `Rx3` and `3xR` is a word of its own.
        [b'x', part @ ..] if is_move(part) => &all[..1],
        [part @ .., b'x'] if rest.first().is_some_and(u8::is_ascii_digit) && is_move(part) => part,
        _ => &all[..all.windows(14).position(|it| it == FINAL_CHANNEL).unwrap_or(all.len())],
    };
    *input = &input[spelling.len()..];
    Ok(match *spelling {
        [letter] => Word::Letter(letter),
        // Compass letters, though they may spell `SEE`.
        _ if spelling.iter().all(|letter| b"NSEW".contains(letter)) => Word::Other,
        _ => Word::of(spelling).unwrap_or(Word::Other),
    })
}

/// The longest word of the table that comes next. Each character of Chinese takes three bytes.
fn chinese(input: &mut &[u8]) -> Result<Lexeme> {
    let known = |length| Some((length, Word::of(input.get(..length)?)?));
    let (length, word) = [9, 6, 3].into_iter().find_map(known).ok_or(EmptyError)?;
    *input = &input[length..];
    Ok(Token(word))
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
    let has =
        |word| name.split(|it| !it.is_ascii_alphabetic()).any(|it| Word::of(it) == Some(word));
    let content = alt(((b'\\', any).void(), one_of(|it| !b"\"\r\n".contains(&it)).void()));
    let mut string =
        delimited(b'"', repeat::<_, _, (), EmptyError, _>(..LOOKAHEAD / 4, content), b'"');
    let (rest, answer) = match value.first() {
        Some(b'"') if has(Word::Note) || has(Word::State) => (string.parse_peek(value)?.0, None),
        Some(b'"' | b'\'' | b'[') if has(Word::Answer) || has(Word::Moves) => {
            (value, Some(Word::Answer))
        }
        Some(b'[') if has(Word::Unit) => (value, Some(Word::Answer)),
        _ => (*input, None),
    };
    *input = rest;
    Ok(Key(answer))
}

/// `<|im_end|>` and its kind, with the role or the channel that it may name.
fn special_token(input: &mut &[u8]) -> Result<Lexeme> {
    let name = delimited(b'<', take_till(1..=40, (b'<', b'>', b' ', b'\r', b'\n')), b'>')
        .parse_next(input)?;
    let name = String::from_utf8_lossy(name).to_ascii_lowercase();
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
    let is_language =
        |name: &[u8]| name == b"lurd" || name.iter().any(|it| !b"lurdLURD".contains(it));
    let fence = ("```", opt((letters.verify(is_language), peek(one_of((b'\r', b'\n'))))));
    // `<answer>` in code type speaks of the tag, and is not one.
    let quoted_tag = (b'`', tag, b'`').value(Token(Word::Other));
    alt((quoted_tag, fence.value(Paragraph), any.value(Markup))).parse_next(input)
}

fn tag(input: &mut &[u8]) -> Result<Lexeme> {
    let attributes = (one_of((b' ', b'/')), take_till(0..=RUN, (b'<', b'>', b'\r', b'\n')));
    let name = take_while(1..=32, (AsChar::is_alpha, b'_', b':')).verify_map(markup);
    let inside = (opt(alt(("/", "\\/"))), name, opt(attributes));
    let (slash, lexeme, attributes) = delimited(b'<', inside, b'>').parse_next(input)?;
    Ok(match lexeme {
        Think(_) => Think(slash.is_none()),
        Tag(_) if slash.is_none() && input.starts_with(b" tag") => Token(Word::Other),
        Tag(_) => Tag(slash.is_none()),
        Token(_) if slash.is_some() => Markup,
        // The attributes of `<move from="A" to="C"/>` must not be passed over.
        Break if attributes.is_some_and(|it| it.1.ends_with(b"\"/")) => return Err(EmptyError),
        _ => lexeme,
    })
}

/// A LaTeX command, or an escape in a JSON string. A command in such a string has two backslashes.
fn backslash(input: &mut &[u8]) -> Result<Lexeme> {
    let count = peek(take_while(1..=4, b'\\')).parse_next(input)?.len();
    *input = &input[count - 1..];
    if let Some(command) = opt((any, letters).take().verify_map(markup)).parse_next(input)? {
        let has_argument = matches!(command, Group | Token(Word::Boxed));
        return if has_argument { b'{'.value(command).parse_next(input) } else { Ok(command) };
    }
    let code = preceded(b'u', take(4usize))
        .verify_map(|hex| char::from_u32(u32::from_str_radix(str::from_utf8(hex).ok()?, 16).ok()?));
    let argument = (b'{', take_till(0..=32, (b'}', b'\r', b'\n')), b'}');
    let environment = (alt(("begin", "end")), repeat::<_, _, (), _, _>(1..=2, argument));
    let spacing = one_of((b't', b',', b';', b':', b'!', b'(', b')', b'[', b']'));
    let breaks = alt((environment.take(), "r\\n", "n", "r")).value(Break);
    // An unknown command is left as a word.
    let unknown = empty.value(if count == 1 { Space } else { Break });
    preceded(any, alt((code.map(symbol), breaks, spacing.value(Space), unknown))).parse_next(input)
}

fn character(input: &mut &[u8]) -> Result<char> {
    let length = input.first().map_or(0, |byte| byte.leading_ones() as usize);
    take(length).verify_map(|bytes| str::from_utf8(bytes).ok()?.chars().next()).parse_next(input)
}

fn symbol(character: char) -> Lexeme {
    match LOOKALIKES.iter().find(|group| group.contains(character)).and_then(|it| it.chars().next())
    {
        Some('\'') => Markup,
        Some(mark) => Token(Mark(mark)),
        None if character.is_whitespace() => Space,
        None => Token(if character.is_alphabetic() { Word::Other } else { Mark(character) }),
    }
}
