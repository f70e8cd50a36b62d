//! The four ways to write moves down.

use crate::Move;

/// A way to write moves down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// `A -> C`, one to a line.
    #[default]
    Arrow,
    /// `Move disk 1 from Peg 1 to Peg 3`, one to a line. Pegs count from 1.
    Sentence,
    /// `[[1, 0, 2], [2, 0, 1]]`: one list of disc, from and to. Pegs count from 0.
    Triples,
    /// `{"disc":1,"from":"A","to":"C"}`, one to a line.
    Json,
}

crate::named_choices!(
    Notation,
    "notation",
    Arrow = "arrow",
    Sentence = "sentence",
    Triples = "triples",
    Json = "json"
);

/// The text round and between the moves.
pub(crate) struct Frame {
    pub open: &'static [u8],
    pub separator: &'static [u8],
    pub close: &'static [u8],
}

impl Notation {
    pub(crate) fn frame(self) -> Frame {
        match self {
            Self::Triples => Frame { open: b"[", separator: b", ", close: b"]\n" },
            _ => Frame { open: b"", separator: b"", close: b"" },
        }
    }

    /// Appends the separator and then the move, so that any runs of moves can be joined as they are.
    #[inline]
    pub(crate) fn push(self, Move { disc, from, to }: Move, text: &mut Vec<u8>) {
        let (from_letter, to_letter) = (b'A' + from.0, b'A' + to.0);
        match self {
            Self::Arrow => {
                text.extend_from_slice(&[from_letter, b' ', b'-', b'>', b' ', to_letter, b'\n']);
            }
            Self::Sentence => {
                push_number(b"Move disk ", disc, text);
                push_number(b" from Peg ", u16::from(from.0) + 1, text);
                push_number(b" to Peg ", u16::from(to.0) + 1, text);
                text.push(b'\n');
            }
            Self::Triples => {
                push_number(b", [", disc, text);
                push_number(b", ", from.0.into(), text);
                push_number(b", ", to.0.into(), text);
                text.push(b']');
            }
            Self::Json => {
                push_number(br#"{"disc":"#, disc, text);
                text.extend_from_slice(br#","from":""#);
                text.push(from_letter);
                text.extend_from_slice(br#"","to":""#);
                text.extend_from_slice(&[to_letter, b'"', b'}', b'\n']);
            }
        }
    }
}

#[inline]
fn push_number(prefix: &[u8], number: u16, text: &mut Vec<u8>) {
    text.extend_from_slice(prefix);
    // Nearly every number is one digit.
    if number < 10 {
        text.push(b'0' + number as u8);
    } else {
        text.extend_from_slice(number.to_string().as_bytes());
    }
}
