//! Finding the moves in a stream of text, through a window of fixed size.

use std::io::{self, Read};

use super::judge::Judge;
use super::syntax::{self, Label, Reading, Written};
use crate::Notation;

const BUFFER_BYTES: usize = 1 << 17;
/// No move is written in more bytes than this, so a move that starts in view also ends in view.
const LOOKAHEAD: usize = 1 << 10;
/// How far to read past a bad move, in case it was a draft and a final `moves = [...]` follows.
const PATIENCE: usize = 1 << 20;

/// Shows the judge every move in `input`.
pub(super) fn scan(mut input: impl Read, judge: &mut Judge) -> io::Result<()> {
    let mut scanner = Scanner { judge, depth: 0, in_word: false, triple: AfterTriple::No };
    let mut buffer = vec![0; BUFFER_BYTES];
    let (mut filled, mut past_fault) = (0, 0);
    while past_fault < PATIENCE {
        let read = match input.read(&mut buffer[filled..]) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            result => result?,
        };
        filled += read;
        let end = if read == 0 { filled } else { filled.saturating_sub(LOOKAHEAD) };
        let used = scanner.scan(&buffer[..filled], end);
        if read == 0 {
            break;
        }
        buffer.copy_within(used..filled, 0);
        filled -= used;
        past_fault = if scanner.judge.has_fault() { past_fault + used } else { 0 };
    }
    Ok(())
}

struct Scanner<'a, 'p> {
    judge: &'a mut Judge<'p>,
    /// How many brackets are open, counting from the one in `moves = [`.
    depth: u64,
    /// Whether the last byte was part of a word: the `A` that ends `DATA` is no peg.
    in_word: bool,
    triple: AfterTriple,
}

/// Whether the last things read were a triple and a comma, so that another triple is due.
#[derive(Clone, Copy, PartialEq, Eq)]
enum AfterTriple {
    No,
    Yes,
    AndComma,
}

impl Scanner<'_, '_> {
    /// Reads everything that starts before `end`, and returns where it stopped.
    fn scan(&mut self, text: &[u8], end: usize) -> usize {
        let mut at = 0;
        while at < end {
            // Nearly all bulk input is exactly what `solve` prints.
            if let [from @ b'A'..=b'Z', b' ', b'-', b'>', b' ', to @ b'A'..=b'Z', b'\n', ..] =
                text[at..]
                && !self.in_word
            {
                let written =
                    Written { disc: None, from: Label::Letter(from), to: Label::Letter(to) };
                self.judge.see_move(Notation::Arrow, written);
                self.judge.new_line();
                self.triple = AfterTriple::No;
                at += 7;
            } else {
                at += self.read(&text[at..text.len().min(at + LOOKAHEAD)]);
            }
        }
        at
    }

    /// Reads one move or one byte of other text, and returns how many bytes that was.
    fn read(&mut self, text: &[u8]) -> usize {
        if !matches!(text[0], b' '..=b'~')
            && let Some(length) = syntax::unseen(text)
        {
            return self.take(&text[..length], self.triple);
        }
        let starts_word = text[0].is_ascii_alphabetic() && !self.in_word;
        if starts_word && let Some(length) = syntax::answer_opening(text) {
            self.judge.open_answer();
            self.judge.see_empty_list(syntax::is_empty_list(&text[length - 1..]));
            self.depth = 1;
            return self.take(&text[..length], AfterTriple::No);
        }
        let reading = match text[0] {
            _ if starts_word => syntax::word(text),
            b'[' => syntax::triple(text, self.triple == AfterTriple::AndComma),
            b'{' => syntax::object(text),
            b'-' | b'=' | 0xE2 => syntax::stray_arrow(text),
            _ => Reading::Text,
        };
        match reading {
            Reading::Move(notation, written, length) => {
                self.judge.see_move(notation, written);
                let is_triple = notation == Notation::Triples;
                return self.take(
                    &text[..length],
                    if is_triple { AfterTriple::Yes } else { AfterTriple::No },
                );
            }
            Reading::Broken(notation) => self.judge.see_broken(notation, text),
            Reading::Text => {}
        }
        self.other_byte(text);
        1
    }

    fn take(&mut self, text: &[u8], triple: AfterTriple) -> usize {
        text.iter().filter(|&&byte| byte == b'\n').for_each(|_| self.judge.new_line());
        self.in_word = false;
        self.triple = triple;
        text.len()
    }

    fn other_byte(&mut self, text: &[u8]) {
        let byte = text[0];
        self.in_word = syntax::is_word_byte(byte);
        match byte {
            b'\n' => self.judge.new_line(),
            b'[' if self.depth > 0 => self.depth += 1,
            b'[' => self.judge.see_empty_list(syntax::is_empty_list(text)),
            b']' if self.depth > 0 => {
                self.depth -= 1;
                if self.depth == 0 {
                    self.judge.close_answer();
                }
            }
            _ => {}
        }
        if !byte.is_ascii_whitespace() {
            self.judge.see_text();
            self.triple = match (self.triple, byte) {
                (AfterTriple::Yes, b',') => AfterTriple::AndComma,
                _ => AfterTriple::No,
            };
        }
    }
}
