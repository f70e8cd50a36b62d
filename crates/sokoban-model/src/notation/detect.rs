//! Telling which notation a file is in, once it has failed to read in another. This only words a
//! message: the notations clash, so none is ever chosen for the user.

use std::io::{self, Read};
use std::sync::{Arc, Mutex, PoisonError};

use super::{Notation, Splitter, arrays};
use crate::{Level, decode};

/// Enough for the largest board.
const HEAD_BYTES: usize = 160 << 10;

/// A copy of the start of a file. Clones share it.
#[derive(Clone, Default)]
pub(crate) struct Head(Arc<Mutex<Vec<u8>>>);

struct Tee<R>(R, Head);

impl<R: Read> Read for Tee<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let amount = self.0.read(buffer)?;
        let mut head = self.1.0.lock().unwrap_or_else(PoisonError::into_inner);
        let room = HEAD_BYTES - head.len();
        head.extend_from_slice(&buffer[..amount.min(room)]);
        Ok(amount)
    }
}

impl Head {
    /// `input`, with its start copied here as it is read.
    pub(crate) fn watch<R: Read>(&self, input: R) -> impl Read + use<R> {
        Tee(input, self.clone())
    }

    /// The notation that the file seems to be in.
    pub(crate) fn notation(&self) -> Option<Notation> {
        let bytes = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        Notation::detect(&io::read_to_string(decode(&bytes[..])).ok()?)
    }
}

impl Notation {
    /// The notation that the start of `text` seems to be in.
    pub(crate) fn detect(text: &str) -> Option<Notation> {
        let text = &text[..text.floor_char_boundary(HEAD_BYTES)];
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        Notation::ALL.iter().copied().find(|&notation| is_in(&text, notation))
    }
}

fn is_in(text: &str, notation: Notation) -> bool {
    let has_key = |keys: [&str; 2]| keys.iter().any(|key| text.contains(&format!("\"{key}\"")));
    match notation {
        // `ragen` reads TextArena's boards too.
        Notation::Xsb | Notation::TextArena => false,
        Notation::ReasoningGym | Notation::Ragen => {
            Splitter::split(text, notation).first().is_some_and(|entry| entry.level.is_ok())
        }
        Notation::Lmgame => {
            let is_row = |line: &&str| line.trim_start().starts_with('#');
            let rows = text.lines().skip_while(|line| !is_row(line)).take_while(is_row);
            let board = rows.collect::<Vec<_>>().join("\n");
            board.contains('?') && board.replace('?', ".").parse::<Level>().is_ok()
        }
        Notation::Gym => has_key(arrays::GYM.keys),
        Notation::Jumanji => has_key(arrays::JUMANJI.keys),
        Notation::Pddl => {
            let text = text.to_ascii_lowercase();
            text.contains("(define") && text.contains("(problem")
        }
    }
}
