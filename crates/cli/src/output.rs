//! What every command needs in order to print: colour, safe text, JSON lines and errors.
//!
//! Write results with `writeln!` and pass errors up: `main` ends quietly on a closed pipe.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::LazyLock;

use clap::builder::styling::{AnsiColor, Style};
pub use pushpeg::count;
use pushpeg::input::Unsure;
use pushpeg::store::WouldLose;
use serde::Serialize;
use sokoban_model::ReadError;

use crate::exit::Exit;

/// What to tell of a file that may have its own characters for the squares.
pub const SYMBOLS_HINT: &str = "if the file has its own characters, name them with --symbols";

/// Whether `stream` is a terminal that colour is welcome on.
pub fn wants_colour(stream: &impl IsTerminal) -> bool {
    stream.is_terminal()
        && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
}

/// `text` in the colour of `exit`, if standard output takes colour.
pub fn paint(exit: Exit, text: impl Display) -> String {
    static COLOUR: LazyLock<bool> = LazyLock::new(|| wants_colour(&io::stdout()));
    let style = match exit {
        _ if !*COLOUR => Style::new(),
        Exit::Success => AnsiColor::Green.on_default(),
        Exit::Limit | Exit::Interrupted => AnsiColor::Yellow.on_default(),
        Exit::No | Exit::Error => AnsiColor::Red.on_default(),
    };
    format!("{style}{text}{style:#}")
}

/// Characters that a terminal obeys, or that reorder or break the line around them.
fn is_unsafe(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Text from a file, made safe to show on one line of a terminal.
pub fn sanitize(text: &str) -> Cow<'_, str> {
    match text.contains(is_unsafe) {
        true => text.replace('\t', " ").replace(is_unsafe, "\u{fffd}").into(),
        false => text.into(),
    }
}

/// Shows text of many lines on a terminal, with nothing in it that the terminal would obey. Each
/// write must be of whole characters.
pub struct Sanitized<W>(pub W);

impl<W: Write> Write for Sanitized<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let is_obeyed = |c| is_unsafe(c) && c != '\n' && c != '\t';
        let text = String::from_utf8_lossy(bytes).replace(is_obeyed, "\u{fffd}");
        self.0.write_all(text.as_bytes()).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Writes `text` to standard output, unless nobody reads that any more. It is for commands whose
/// real product is a file.
pub fn print_if_read(text: &str) -> io::Result<()> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

/// `value` as one line of JSON, newline included, with nothing in it that a terminal would obey.
pub fn json_line(value: &impl Serialize) -> String {
    let mut json = serde_json::to_string(value).expect("our records have only string keys");
    if json.bytes().any(|byte| byte >= 0x7f) {
        let escape = |c: char| {
            if is_unsafe(c) { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() }
        };
        json = json.chars().map(escape).collect();
    }
    json + "\n"
}

/// Whether `error` comes of a reader that has gone away, as `head` does.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.chain().any(|cause| {
        let from_json = || cause.downcast_ref::<serde_json::Error>()?.io_error_kind();
        cause.downcast_ref::<io::Error>().map(io::Error::kind).or_else(from_json)
            == Some(io::ErrorKind::BrokenPipe)
    })
}

/// Tells of an error on standard error, and of the option that would get past it.
pub fn error(error: &anyhow::Error) {
    let hint = match error.downcast_ref() {
        Some(ReadError::NoLevel) => format!("; {SYMBOLS_HINT}"),
        Some(ReadError::Notation(other)) => format!("; read it with --notation {other}"),
        _ if error.is::<WouldLose>() => "; --force replaces it all the same".to_owned(),
        _ if error.is::<Unsure>() => {
            "; if this board is right, --accept-unsure uses it, and if not, convert writes it to a file to correct".to_owned()
        }
        _ => String::new(),
    };
    tell("error", format_args!("{error:#}{hint}"));
    if let Some(unsure) = error.downcast_ref() {
        show_reading(unsure);
    }
}

/// Tells that the unsure reading of a picture is used.
pub fn warn_unsure(name: &str, unsure: &Unsure) {
    warn(format_args!("{name}: {unsure}"));
    show_reading(unsure);
}

/// Shows the board, and beside it the same with a `?` on each doubtful square.
fn show_reading(Unsure(reading): &Unsure) {
    let columns = reading.columns;
    for (row, squares) in reading.squares.chunks(columns).enumerate() {
        let plain: String = squares.iter().map(|square| square.symbol()).collect();
        let is_doubtful = |column: usize| reading.doubtful.contains(&(row * columns + column));
        let marked =
            plain.char_indices().map(|(column, it)| if is_doubtful(column) { '?' } else { it });
        let marked: String = marked.filter(|_| !reading.doubtful.is_empty()).collect();
        let _ = writeln!(io::stderr(), "{}", format!("{plain}    {marked}").trim_end());
    }
}

/// Tells of something on standard error that does not change the exit code.
pub fn warn(message: impl Display) {
    tell("warning", message);
}

fn tell(label: &str, message: impl Display) {
    // If standard error fails too, there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{label}: {}", sanitize(&message.to_string()));
}
