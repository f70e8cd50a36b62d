//! Cutting the lines of a file into boards, for the notations that the reader of XSB cannot read.

use std::collections::VecDeque;

use super::rows::{self, Alphabet};
use super::{Notation, arrays, pddl};
use crate::Entry;

/// Takes lines, and gives each level as soon as its last line is known.
pub(crate) struct Splitter {
    notation: Notation,
    /// The lines of the board in hand, and the number of the first.
    held: String,
    first: usize,
    /// How many brackets are open in `held`.
    depth: isize,
    /// The levels that are complete.
    pub ready: VecDeque<Entry>,
}

impl Splitter {
    pub(crate) fn new(notation: Notation) -> Splitter {
        Splitter { notation, held: String::new(), first: 1, depth: 0, ready: VecDeque::new() }
    }

    /// The levels of a whole text.
    pub(super) fn split(text: &str, notation: Notation) -> Vec<Entry> {
        let mut splitter = Splitter::new(notation);
        (1..).zip(text.lines()).for_each(|(number, line)| splitter.push(number, line));
        splitter.end_board();
        splitter.ready.into()
    }

    /// The size of the board in hand.
    pub(crate) fn held_bytes(&self) -> usize {
        self.held.len()
    }

    pub(crate) fn push(&mut self, number: usize, line: &str) {
        if let Some(alphabet) = self.alphabet() {
            match alphabet.is_row(line, !self.held.is_empty()) {
                true => self.hold(number, line),
                false => self.end_board(),
            }
            return;
        }
        let is_pddl = self.notation == Notation::Pddl;
        let line = if is_pddl { line.split(';').next().unwrap_or_default() } else { line };
        let opens: &[char] = if is_pddl { &['('] } else { &['[', '{'] };
        // One line of JSON that is cut short must not swallow the lines after it.
        if line.starts_with("{\"") && self.held.starts_with("{\"") {
            self.end_board();
        }
        if self.held.is_empty() && !line.trim_start().starts_with(opens) {
            return;
        }
        self.hold(number, line);
        self.depth += nesting(line);
        if self.depth <= 0 {
            self.end_board();
        }
    }

    /// Reads the lines that are held.
    pub(crate) fn end_board(&mut self) {
        let (first, text) = (self.first, self.held.as_str());
        match (self.alphabet(), self.notation) {
            _ if text.is_empty() => {}
            (Some(alphabet), _) => self.ready.push_back(alphabet.read(first, text)),
            (_, Notation::Gym) => self.ready.extend(arrays::GYM.read(first, text)),
            (_, Notation::Jumanji) => self.ready.extend(arrays::JUMANJI.read(first, text)),
            _ => self.ready.extend(pddl::read_problem(first, text)),
        }
        self.held.clear();
        self.depth = 0;
    }

    fn alphabet(&self) -> Option<&'static Alphabet> {
        match self.notation {
            Notation::ReasoningGym => Some(&rows::REASONING_GYM),
            Notation::Ragen => Some(&rows::RAGEN),
            Notation::TextArena => Some(&rows::TEXT_ARENA),
            _ => None,
        }
    }

    fn hold(&mut self, number: usize, line: &str) {
        if self.held.is_empty() {
            self.first = number;
        }
        self.held.extend([line, "\n"]);
    }
}

/// How many more brackets `line` opens than it closes, outside JSON strings.
fn nesting(line: &str) -> isize {
    let (mut depth, mut in_string, mut bytes) = (0, false, line.bytes());
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' => in_string = !in_string,
            b'\\' => drop(bytes.next()),
            b'(' | b'[' | b'{' if !in_string => depth += 1,
            b')' | b']' | b'}' if !in_string => depth -= 1,
            _ => {}
        }
    }
    depth
}
