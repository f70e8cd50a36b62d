//! Reading and writing collections, one level at a time.

mod decode;
mod lines;
mod puzzle_type;
mod reader;
mod slc;
mod sok;
mod writer;

pub use decode::{assumed_encoding, decode};
pub use reader::{ReadError, Reader};
pub use writer::{Losses, Writer};

/// A file format to write. Reading needs no such choice: the content decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Text with everything: titles, authors, notes and saved moves.
    Sok,
    /// Text without saved moves.
    Xsb,
    /// XML, without saved moves or notes on single levels.
    Slc,
}

impl Format {
    /// The format that a file name's extension (without the dot, in any case) stands for.
    pub fn from_extension(extension: &str) -> Option<Format> {
        match extension.to_ascii_lowercase().as_str() {
            "sok" => Some(Format::Sok),
            "xsb" => Some(Format::Xsb),
            "slc" => Some(Format::Slc),
            _ => None,
        }
    }
}

/// The byte-order mark and the DOS end-of-file mark. Files joined end to end have them in the middle.
const FILE_MARKS: [char; 2] = ['\u{feff}', '\x1a'];

/// `text` as a title or a name: on one line, trimmed, and `None` if nothing is left.
fn one_line(text: &str) -> Option<String> {
    let text = text.trim_start().trim_end_matches(is_filler);
    (!text.is_empty()).then(|| text.replace(['\n', '\r'], " "))
}

/// What means nothing at the end of a line: space, the DOS end-of-file mark, and padding.
fn is_filler(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\x1a' | '\0')
}
